//! What becomes of a pack's models in a mesh.

use voxrt_mesher::{MeshOptions, Mesher};

use crate::*;

fn our_world() -> World {
    let mut world = World::builder().threads(1).build().unwrap();
    assert_eq!(world.load_resources([OUR_PACK]).unwrap().problems, []);
    world
}

#[test]
fn cubes_that_the_game_turns_by_position_merge_and_their_tiles_turn_as_its_variants_do() {
    let mut world = our_world();
    world.fill([0, 0, 0], [15, 0, 15], "stone").unwrap();
    let tops = triangles_of(&mut world, None).opaque;
    assert_eq!(tops.facing(Some(Face::Up)).len(), 6, "one quad");
    let tile_facing = |face| {
        let first_vertex = tops.facing(Some(face)).start / 6 * 4;
        world.blocks().tiles()[tops.textures[first_vertex] as usize]
    };
    let tile = tile_facing(Face::Up);
    for (cell, quarter_turns, ..) in DRAWS {
        // A clockwise quarter turn brings the texture's bottom left to the top left.
        let expected = [[0.25, 0.0], [0.0, 0.75], [0.75, 1.0], [1.0, 0.25]][quarter_turns];
        assert_eq!(tile.turned(cell.into(), [0.25, 0.0]), expected, "{cell:?}");
    }
    assert!(!tile_facing(Face::North).is_turned(), "the sides are all alike");
}

#[test]
fn in_an_atlas_each_face_has_its_own_turn() {
    let mut world = our_world();
    world.fill([0, 0, 0], [1, 0, 0], "stone").unwrap();
    let rectangles = world.resources().unwrap().atlas_rectangles();
    let opaque = triangles_of(&mut world, Some(rectangles.clone())).opaque;
    let first_top = opaque.facing(Some(Face::Up)).start / 6 * 4;
    let [left, top, right, bottom] = rectangles[opaque.textures[first_top] as usize];
    // The game turns the first cell by half, and the second not at all.
    assert_eq!([opaque.uvs[first_top], opaque.uvs[first_top + 4]], [[right, bottom], [left, top]]);
}

#[test]
fn an_overlay_has_the_very_corners_of_its_side_also_where_biomes_cut_it() {
    let mut world = our_world();
    world.fill([0, 0, 0], [15, 0, 3], "grass_block").unwrap();
    let in_plains = triangles_of(&mut world, None);
    assert_eq!(in_plains.cutout.indices.len(), 4 * 6, "one quad on each side");
    world.fill_biome([8, 0, 0], [15, 15, 15], "desert").unwrap();
    let TriangleMesh { opaque, cutout, .. } = triangles_of(&mut world, None);
    let first_side = opaque.facing(Some(Face::North)).start / 6 * 4;
    assert!(cutout.positions.len() > 4 * 4);
    assert_eq!(opaque.positions[first_side..], cutout.positions);
    assert!(opaque.tint_colours[first_side..].iter().all(|&tint| tint == [u16::MAX; 4]));
    assert!(cutout.tint_colours.iter().all(|tint| tint[2] < tint[1] && tint[3] == u16::MAX));
}

#[test]
fn a_solid_block_with_a_relief_hides_its_neighbours_and_draws_nothing_where_it_is_buried() {
    let knob =
        json!({ "from": [4, 16, 4], "to": [12, 17, 12], "faces": { "up": { "texture": "#all" } } });
    let relief =
        json!({ "textures": { "all": "block/red" }, "elements": [whole_cell("#all"), knob] });
    let mut world = Pack::basic()
        .model("relief", relief)
        .block("stone", json!({ "model": "block/relief" }))
        .world();
    world.fill([1, 1, 1], [3, 3, 3], "stone").unwrap();
    world.set_block([4, 2, 2], "dirt").unwrap();
    let mesh = mesh_of(&mut world);
    let count = |name| {
        mesh.quads().iter().filter(|quad| quad.block() == world.blocks().id(name).unwrap()).count()
    };
    // Nine faces on each side, less the one behind the dirt, and a knob on each block that shows a face.
    assert_eq!([count("stone"), count("dirt")], [6 * 9 - 1 + 25, 5]);
}

#[test]
fn a_cube_that_shows_part_of_its_texture_does_not_merge() {
    let mut cell = whole_cell("#all");
    cell["faces"]["up"]["uv"] = json!([0, 0, 8, 8]);
    let model = json!({ "textures": { "all": "block/red" }, "elements": [cell] });
    let mut world =
        Pack::basic().model("part", model).block("stone", json!({ "model": "block/part" })).world();
    world.fill([0, 0, 0], [3, 0, 0], "stone").unwrap();
    let opaque = triangles_of(&mut world, None).opaque;
    let tops = opaque.facing(Some(Face::Up));
    assert_eq!(tops.len(), 4 * 6);
    assert!(opaque.indices[tops].iter().all(|&index| opaque.uvs[index as usize][0] <= 0.5));
}

#[test]
fn plants_are_moved_by_their_cell_with_a_pack_and_bamboo_without_one_too() {
    let middle = |world: &mut World, name: &str, cell: [i32; 3]| {
        world.set_block(cell, name).unwrap();
        let TriangleMesh { opaque, cutout, .. } = triangles_of(world, None);
        world.set_block(cell, "air").unwrap();
        let points = [opaque.positions, cutout.positions].concat();
        let least = points.iter().map(|point| point[1]).fold(f32::MAX, f32::min);
        let mean =
            |axis: usize| points.iter().map(|point| point[axis]).sum::<f32>() / points.len() as f32;
        [mean(0) - 0.5, least, mean(2) - 0.5]
    };
    let (mut dressed, mut own) = (our_world(), World::new());
    for cell in [[0, 0, 0], [3, 5, 9], [14, 2, 1]] {
        let check = |found: [f32; 3], offset: Option<Offset>| {
            let offset = offset.map_or([0.0; 3], |offset| offset.at(cell.into()));
            let is_near = |axis: usize| {
                (f64::from(found[axis] - cell[axis] as f32) - offset[axis]).abs() < 1e-4
            };
            assert!((0..3).all(is_near), "{found:?} in {cell:?}, {offset:?}");
        };
        check(middle(&mut dressed, "short_grass", cell), Some(Offset::Xyz));
        check(middle(&mut dressed, "poppy", cell), Some(Offset::Xz));
        check(middle(&mut own, "poppy", cell), None);
        check(middle(&mut own, "bamboo", cell), Some(Offset::Xz));
        check(middle(&mut own, "pointed_dripstone", cell), Some(Offset::NarrowXz));
    }
}

#[test]
fn a_glowing_element_is_lit_in_the_dark_and_lights_nothing() {
    let mut world = World::builder().sky(false).build().unwrap();
    world.load_pack(r#"{ "blocks": { "lamp": { "shape": [4, 0, 4, 12, 14, 12], "resource_model": "example:paper_lamp" } } }"#).unwrap();
    world.load_resources([OUR_PACK]).unwrap();
    world.set_block([5, 5, 5], "lamp").unwrap();
    let mesh = mesh_of(&mut world);
    let levels = mesh
        .quads()
        .iter()
        .map(|quad| (quad.corners()[0].block as u8, quad.corners()[2].sky as u8));
    let mut levels = Vec::from_iter(levels);
    levels.sort();
    assert_eq!(levels, [[(0, 0); 6], [(15, 15); 6]].concat());
    assert_eq!(world.get_light([5, 6, 5]).unwrap().block, 0);
}

#[test]
fn a_flowing_fluids_texture_runs_along_its_flow() {
    let mut world = our_world();
    world.fill([0, 0, 0], [4, 1, 2], "stone").unwrap();
    for level in 0..3 {
        world.set_block([1 + level, 1, 1], &format!("water[level={level}]")).unwrap();
    }
    let water = triangles_of(&mut world, None).translucent;
    assert_eq!(water.positions.len(), 3 * 4);
    for (position, uv) in water.positions.iter().zip(&water.uvs).skip(4).take(4) {
        assert_eq!(*uv, [0.75 - (position[2] - 1.0) / 2.0, 0.25 + (position[0] - 2.0) / 2.0]);
    }
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    use voxrt_core::internal::MapSettingsExt;
    let mut world = our_world();
    let names = [
        "stone",
        "grass_block",
        "poppy",
        "oak_fence[north=true]",
        "oak_leaves",
        "water[level=2]",
        "air",
        "glass",
    ];
    for (number, cell) in BlockBox::new([-1; 3], [16, 5, 16]).cells().enumerate() {
        world.set_block(cell, names[number * number / 7 % names.len()]).unwrap();
    }
    world.fill_biome([4, 0, 4], [11, 3, 11], "swamp").unwrap();
    let meshes = Vec::from_iter(Simd::available().map(|simd| {
        let mut mesh = PackedMesh::default();
        let map = world.map().clone().with_simd(simd);
        Mesher::new().mesh(&map, None, SectionPos::default(), MeshOptions::default(), &mut mesh);
        mesh
    }));
    assert!(!meshes[0].extras().is_empty() && meshes.iter().all(|mesh| *mesh == meshes[0]));
}
