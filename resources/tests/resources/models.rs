//! The geometry and UVs of models, worked out by hand from the game's rules. The first tests are of
//! the cases that deepslate, the oracle of `cargo xtask resources`, gets wrong or lacks.

use crate::*;

/// The quads of a model of one element, in a variant with these keys.
fn baked(element: Value, mut variant: Value) -> Vec<ModelQuad> {
    variant["model"] = "block/test".into();
    let model = json!({ "textures": { "all": "block/red" }, "elements": [element] });
    let table = Pack::basic().model("test", model).block("flower_pot", variant).table();
    table.model(table.id("flower_pot").unwrap()).quads.clone()
}

fn element(from: [f64; 3], to: [f64; 3], side: &str, mut face: Value) -> Value {
    face["texture"] = "#all".into();
    json!({ "from": from, "to": to, "faces": { side: face } })
}

fn rotated(mut element: Value, rotation: Value) -> Value {
    element["rotation"] = rotation;
    element
}

/// The UV at the corner that lies at a point, both in sixteenths.
fn uv_at(quad: &ModelQuad, point: [f32; 3]) -> [f32; 2] {
    let is_there =
        |corner: &[f32; 3]| (0..3).all(|axis| (corner[axis] * 16.0 - point[axis]).abs() < 1e-3);
    let corner =
        quad.corners.iter().position(is_there).unwrap_or_else(|| panic!("{point:?} in {quad:?}"));
    quad.uvs[corner].map(|part| part * 16.0)
}

#[test]
fn default_uvs_follow_a_faces_position() {
    let (from, to) = ([1.0, 2.0, 3.0], [5.0, 8.0, 12.0]);
    for (side, point, uv) in [
        ("down", [1.0, 2.0, 3.0], [1.0, 13.0]),
        ("up", [5.0, 8.0, 3.0], [5.0, 3.0]),
        ("north", [1.0, 8.0, 3.0], [15.0, 8.0]),
        ("south", [1.0, 2.0, 12.0], [1.0, 14.0]),
        ("west", [1.0, 2.0, 3.0], [3.0, 14.0]),
        ("east", [5.0, 8.0, 12.0], [4.0, 8.0]),
    ] {
        assert_eq!(
            uv_at(&baked(element(from, to, side, json!({})), json!({}))[0], point),
            uv,
            "{side}"
        );
    }
}

#[test]
fn uvlock_keeps_a_texture_aligned_with_the_world_in_every_turn() {
    let by_position = |face, [x, y, z]: [f32; 3]| match face {
        Face::Down => [x, 1.0 - z],
        Face::Up => [x, z],
        Face::North => [1.0 - x, 1.0 - y],
        Face::South => [x, 1.0 - y],
        Face::West => [z, 1.0 - y],
        Face::East => [1.0 - z, 1.0 - y],
    };
    let faces = Value::from_iter(SIDES.map(|side| (side, json!({ "texture": "#all" }))));
    let step = json!({ "from": [1, 2, 3], "to": [5, 8, 12], "faces": faces });
    for [x, y, z] in
        [[0, 90, 0], [180, 270, 0], [90, 0, 0], [270, 180, 0], [0, 0, 90], [90, 90, 270]]
    {
        let quads = baked(step.clone(), json!({ "x": x, "y": y, "z": z, "uvlock": true }));
        assert_eq!(quads.len(), 6);
        for quad in quads {
            assert_eq!(
                quad.uvs,
                quad.corners.map(|corner| by_position(quad.facing.unwrap(), corner))
            );
        }
    }
}

#[test]
fn uvlock_turns_a_faces_own_uvs_about_the_middle_of_the_texture() {
    let top = element([0.0; 3], [16.0, 16.0, 8.0], "up", json!({ "uv": [0, 8, 16, 16] }));
    // The corner at the origin shows (0, 8). A quarter turn takes it to x = 16, and that UV to (8, 0).
    assert_eq!(uv_at(&baked(top.clone(), json!({ "y": 90 }))[0], [16.0, 16.0, 0.0]), [0.0, 8.0]);
    assert_eq!(
        uv_at(&baked(top, json!({ "y": 90, "uvlock": true }))[0], [16.0, 16.0, 0.0]),
        [8.0, 0.0]
    );
}

#[test]
fn rescale_stretches_by_what_the_angle_takes_away() {
    let sheet = element([0.0, 0.0, 8.0], [16.0, 16.0, 8.0], "south", json!({}));
    for degrees in [22.5_f32, 45.0, -30.0] {
        let rotation =
            json!({ "axis": "y", "angle": degrees, "origin": [8, 8, 8], "rescale": true });
        let quad = baked(rotated(sheet.clone(), rotation), json!({}))[0];
        // It still spans the cell along x. A right-handed turn about y takes +x toward −z.
        assert_eq!(uv_at(&quad, [16.0, 16.0, 8.0 - 8.0 * degrees.to_radians().tan()]), [16.0, 0.0]);
    }
}

#[test]
fn faces_with_no_area_are_dropped() {
    let faces = Value::from_iter(SIDES.map(|side| (side, json!({ "texture": "#all" }))));
    let quads = baked(json!({ "from": [0, 1, 0], "to": [16, 1, 16], "faces": faces }), json!({}));
    assert_eq!(
        Vec::from_iter(quads.iter().map(|quad| quad.facing)),
        [Some(Face::Down), Some(Face::Up)]
    );
}

#[test]
fn a_variant_turns_about_x_then_y_then_z_and_its_cull_face_with_it() {
    let top = element([0.0; 3], [16.0; 3], "up", json!({ "cullface": "up" }));
    for (variant, side) in [
        (json!({ "x": 90 }), Face::North),
        (json!({ "x": 90, "y": 90 }), Face::East),
        (json!({ "z": 90 }), Face::East),
        (json!({ "x": 90, "y": 90, "z": 90 }), Face::Down),
        (json!({ "x": -90, "y": "180" }), Face::North),
    ] {
        let quad = baked(top.clone(), variant)[0];
        assert_eq!((quad.facing, quad.cull), (Some(side), Some(side)));
    }
}

#[test]
fn an_element_turns_about_x_then_y_then_z_unless_it_names_an_axis() {
    let top = element([0.0; 3], [16.0; 3], "up", json!({ "cullface": "up" }));
    let turned = |rotation| baked(rotated(top.clone(), rotation), json!({}))[0];
    // Up goes to the south, that to the east, and that up again.
    assert_eq!(turned(json!({ "x": 90, "y": 90, "origin": [8, 8, 8] })).facing, Some(Face::East));
    assert_eq!(turned(json!({ "x": 90, "y": 90, "z": 90 })).facing, Some(Face::Up));
    let named = turned(json!({ "axis": "z", "angle": 90, "x": 90 }));
    assert_eq!((named.facing, named.cull), (Some(Face::West), Some(Face::Up)));
    let [x, y, z] = turned(json!({ "x": 60 })).normal;
    assert!(x == 0.0 && (y - 0.5).abs() < 1e-5 && (z - 0.75_f32.sqrt()).abs() < 1e-5);
}

#[test]
fn a_faces_rotation_turns_its_picture_clockwise() {
    for (degrees, uv) in [(0, [1.0, 2.0]), (90, [1.0, 7.0]), (180, [5.0, 7.0]), (270, [5.0, 2.0])] {
        let face = json!({ "uv": [1, 2, 5, 7], "rotation": degrees });
        let quad = baked(element([0.0; 3], [16.0; 3], "south", face), json!({}))[0];
        assert_eq!(uv_at(&quad, [0.0, 16.0, 16.0]), uv);
    }
}

#[test]
fn a_reversed_box_faces_inward() {
    let quad =
        baked(element([14.0, 0.0, 0.0], [2.0, 16.0, 16.0], "north", json!({})), json!({}))[0];
    assert_eq!((quad.facing, quad.corners[0][2]), (Some(Face::South), 0.0));
}

#[test]
fn shade_emission_and_unknown_cull_faces() {
    let mut side = element([0.0; 3], [16.0; 3], "west", json!({ "cullface": "bottom" }));
    assert_eq!(baked(side.clone(), json!({}))[0].normal, [-1.0, 0.0, 0.0]);
    side["shade"] = false.into();
    side["light_emission"] = 9.into();
    let quad = baked(side.clone(), json!({}))[0];
    assert_eq!(
        (quad.normal, quad.facing, quad.emission, quad.cull),
        ([0.0, 1.0, 0.0], Some(Face::West), 9, None)
    );
    side["shade_direction_override"] = "down".into();
    assert_eq!(baked(side, json!({}))[0].normal, [0.0, -1.0, 0.0]);
}

#[test]
fn the_nearest_elements_and_the_childs_textures_win() {
    let slab = json!([element([0.0; 3], [16.0, 8.0, 16.0], "up", json!({}))]);
    let pack = Pack::basic()
        .model("middle", json!({ "parent": "block/whole", "elements": slab, "textures": { "all": "#x", "x": "block/red" } }))
        .model("child", json!({ "parent": "minecraft:block/middle", "textures": { "x": "block/blue" } }))
        .block("stone", json!({ "model": "block/child" }));
    let table = pack.table();
    assert_eq!(table.model(table.id("stone").unwrap()).quads.len(), 1);
    assert_eq!(worn(&table, "stone"), ["blue"]);
}

#[test]
fn each_face_takes_the_layer_of_the_texels_that_it_shows() {
    let thirds = png(16, 16, |x, _| [RED, CLEAR, [0, 0, 200, 128], RED][x as usize / 4]);
    let face =
        |left: u8, right: u8, texture| json!({ "texture": texture, "uv": [left, 0, right, 16] });
    let faces = json!({ "down": face(0, 4, "#a"), "up": face(0, 5, "#a"), "north": face(12, 7, "#a"), "south": face(12, 16, "a"), "west": face(0, 4, "#b") });
    let textures =
        json!({ "a": "block/thirds", "b": { "sprite": "block/red", "force_translucent": true } });
    let model = json!({ "textures": textures, "elements": [{ "from": [1, 1, 1], "to": [9, 9, 9], "faces": faces }] });
    let pack = Pack::basic().texture("thirds", thirds).model("test", model);
    let mut world = pack.block("flower_pot", json!({ "model": "block/test" })).world();
    world.set_block([0, 0, 0], "flower_pot").unwrap();
    let mesh = mesh_of(&mut world);
    let layer_of =
        |face| Layer::ALL.into_iter().find(|&layer| quads_of(&mesh, layer, face).len() == 1);
    use Layer::*;
    assert_eq!(
        Face::ALL.map(layer_of),
        [Some(Opaque), Some(Cutout), Some(Translucent), Some(Opaque), Some(Translucent), None]
    );
}

#[test]
fn a_block_pack_names_a_model_from_blockbench_and_turns_it() {
    let export = json!({
        "format_version": "1.21.6", "credit": "Made with Blockbench", "texture_size": [32, 32],
        "textures": { "0": "block/red", "particle": "block/red" },
        "elements": [{
            "name": "shade", "color": 3, "from": [4, 0, 0], "to": [12, 8, 4],
            "rotation": { "angle": 0, "axis": "y", "origin": [0, 0, 0] },
            "faces": { "north": { "uv": [0, 0, 4, 4], "texture": "#0" }, "up": { "uv": [0, 0, 1, 1], "texture": "#missing" } }
        }],
        "groups": [{ "name": "all", "children": [0] }], "display": {}
    });
    let blocks = r#"{ "blocks": {
        "sconce": { "resource_model": "mine:sconce", "shape": [4, 0, 0, 12, 8, 4], "turn_y": 90 },
        "other": { "like": "sconce" }, "typo": { "resource_model": "mine:scone" } } }"#;
    let pack = Pack::basic().model("mine:sconce", export);
    let (mut loaded_later, _) = pack.load();
    loaded_later.load_pack(blocks).unwrap();
    let mut loaded_first = BlockTable::builtin();
    loaded_first.load_pack(blocks).unwrap();
    let report = loaded_first.load_resources([pack.lent()]).unwrap();
    let causes = Vec::from_iter(report.problems.iter().map(|problem| &problem.cause));
    assert_eq!(
        causes,
        [
            "the texture variable `#missing` has no value",
            "the model `mine:scone` of `typo` is in no pack, or broken"
        ]
    );
    for (table, name) in
        [(&loaded_first, "sconce"), (&loaded_first, "other"), (&loaded_later, "sconce")]
    {
        let quads = &table.model(table.id(name).unwrap()).quads;
        assert_eq!(worn(table, name), ["", "red"]);
        assert_eq!(uv_at(&quads[1], [16.0, 8.0, 12.0]), [0.0, 0.0]);
    }
}
