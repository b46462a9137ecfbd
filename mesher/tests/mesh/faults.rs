//! Faults that users of other meshers have met, and the shapes that most of them get wrong.

use std::collections::BTreeSet;

use voxrt_core::internal::MapSettingsExt;
use voxrt_core::*;
use voxrt_mesher::*;

use crate::{ORIGIN, Scene, cells, exact, sides, triangles_of, unmerged};

fn occlusion(mesh: &PackedMesh, cell: [i32; 3], face: Face) -> [u8; 4] {
    sides(mesh, cell, face)[0].corners().map(|corner| corner.occlusion)
}

#[test]
fn shading_around_a_block_is_the_same_after_a_quarter_turn() {
    let scene = Scene::floor().and([8, 1, 8], "stone");
    let (merged, single) = (scene.mesh(), scene.mesh_with(ORIGIN, unmerged(), &scene.light(false)));
    assert!(merged.quads().len() < single.quads().len() / 2);
    for quad in merged.quads() {
        assert!(cells(*quad).all(|at| sides(&single, at, quad.facing().unwrap())[0].corners() == quad.corners()));
    }
    // The triangles in which shading is not linear must turn with the scene, cut and all.
    let opaque = scene.triangles().opaque;
    let corner = |index: &u32| {
        let [x, y, z] = opaque.positions[*index as usize].map(|at| (at * 2.0) as i32);
        ([x - 17, y, z - 17], opaque.light[*index as usize][2])
    };
    let is_uneven = |quad: &&[u32]| {
        quad.iter().map(|at| at & !3).take(1).any(|first| {
            let [a, b, c, d] =
                [0, 1, 2, 3].map(|at| i32::from(opaque.light[(first + at) as usize][2]));
            a + c != b + d
        })
    };
    let uneven = opaque.indices.chunks(6).filter(is_uneven).flat_map(|quad| quad.chunks(3));
    let triangles: BTreeSet<BTreeSet<_>> = uneven.map(|t| t.iter().map(corner).collect()).collect();
    let turned =
        triangles.iter().map(|t| t.iter().map(|&([x, y, z], open)| ([-z, y, x], open)).collect());
    assert_eq!((triangles.len(), &triangles), (8, &turned.collect()));
}

#[test]
fn see_through_blocks_leave_no_holes() {
    let row = Scene::new().and([0, 0, 0], "stone").with([1, 0, 0], [2, 0, 0], "glass");
    let mesh = row.and([3, 0, 0], "oak_leaves").mesh();
    let drawn = |face| [0, 1, 2, 3].map(|x| sides(&mesh, [x, 0, 0], face).len());
    assert_eq!((drawn(Face::East), drawn(Face::West)), ([1, 0, 1, 1], [1, 0, 0, 1]));
}

#[test]
fn a_partly_covered_face_is_drawn() {
    for partial in ["oak_slab", "water"] {
        let mesh = Scene::new()
            .and([0, 0, 0], partial)
            .and([1, 0, 0], "stone")
            .and([0, 1, 0], "stone")
            .mesh();
        let faces = [
            ([0, 0, 0], Face::Up),
            ([1, 0, 0], Face::West),
            ([0, 1, 0], Face::Down),
            ([0, 0, 0], Face::East),
        ];
        assert_eq!(
            faces.map(|(cell, face)| sides(&mesh, cell, face).len()),
            [1, 1, 1, 0],
            "{partial}"
        );
    }
}

#[test]
fn a_face_is_culled_by_what_really_covers_it() {
    let scene =
        Scene::floor().with([1, 1, 1], [2, 1, 1], "oak_slab").and([3, 1, 1], "oak_slab[type=top]");
    let mesh = scene.mesh();
    let faces = [
        ([1, 0, 1], Face::Up),
        ([3, 0, 1], Face::Up),
        ([1, 1, 1], Face::East),
        ([2, 1, 1], Face::East),
    ];
    assert_eq!(faces.map(|(cell, face)| sides(&mesh, cell, face).len()), [0, 1, 0, 1]);
}

#[test]
fn textures_repeat_upright_and_unmirrored() {
    let opaque = Scene::new().with([4, 4, 4], [6, 5, 6], "stone").mesh_with(
        ORIGIN,
        MeshOptions::GEOMETRY,
        &Scene::new().light(false),
    );
    let opaque = triangles_of(&opaque, &BlockTable::builtin(), &exact()).opaque;
    for face in [Face::North, Face::South, Face::West, Face::East] {
        let (indices, [x, _, z]) = (opaque.facing(Some(face)), face.normal().map(|at| at as f32));
        assert_eq!(indices.len(), 6);
        let first = opaque.indices[indices.start] as usize & !3;
        let along = |at: usize| opaque.positions[at][0] * z - opaque.positions[at][2] * x;
        let (mut width, mut height) = (0f32, 0f32);
        for at in first..first + 4 {
            // Seen from outside, u grows to the right and v downward, one repeat for each block.
            let [u, v] = [0, 1].map(|part| opaque.uvs[at][part] - opaque.uvs[first][part]);
            assert_eq!(
                [u, v],
                [along(at) - along(first), opaque.positions[first][1] - opaque.positions[at][1]]
            );
            (width, height) = (width.max(u.abs()), height.max(v.abs()));
        }
        assert_eq!((width, height), (3.0, 2.0));
    }
}

#[test]
fn no_index_wraps_in_the_fullest_sections() {
    let black = ORIGIN.blocks().cells().filter(|at| (at.x + at.y + at.z) % 2 == 0);
    let checkerboard = black.fold(Scene::new(), |scene, at| scene.and(at.into(), "stone"));
    let leaves = Scene::new().with([0; 3], [15; 3], "oak_leaves");
    for (scene, layer, quads) in
        [(checkerboard, Layer::Opaque, 12_288), (leaves, Layer::Cutout, 24_576)]
    {
        let mesh = scene.mesh_with(ORIGIN, unmerged(), &scene.light(false));
        let mesh = triangles_of(&mesh, scene.0.table(), &TriangleOptions::default());
        let used: BTreeSet<_> = mesh.layer(layer).indices.iter().collect();
        assert_eq!((mesh.layer(layer).positions.len(), used.len()), (quads * 4, quads * 4));
    }
}

#[test]
fn far_meshes_have_the_same_bytes() {
    let far = Scene::new()
        .with([16_000_000, 0, 0], [16_000_015, 0, 15], "stone")
        .and([16_000_008, 1, 8], "stone");
    let mesh =
        far.mesh_with(SectionPos::new(1_000_000, 0, 0), MeshOptions::default(), &far.light(false));
    assert_eq!(mesh, Scene::floor().and([8, 1, 8], "stone").mesh());
}

#[test]
fn smooth_light_does_not_leak_across_an_edge() {
    let scene =
        Scene::new().with([-4; 3], [4; 3], "stone").and([0, 1, 0], "air").and([1, 1, 1], "torch");
    let light = scene.light(false);
    for face in Face::ALL {
        let wall = BlockPos::new(0, 1, 0).neighbour(face);
        let mesh = scene.mesh_with(wall.section(), MeshOptions::default(), &light);
        let corners = sides(&mesh, wall.to_array().map(|at| at & 15), face.opposite())[0].corners();
        assert!(corners.iter().all(|corner| corner.block == 0.0 && corner.sky == 0.0));
    }
}

#[test]
fn occlusion_knows_slabs_and_stairs() {
    let beside =
        |block| occlusion(&Scene::floor().and([8, 1, 8], block).mesh(), [7, 0, 8], Face::Up);
    assert_eq!(["stone", "oak_slab"].map(beside), [[0, 0, 1, 1]; 2]);
    assert_eq!(["oak_slab[type=top]", "torch", "short_grass", "glass"].map(beside), [[0; 4]; 4]);
    let slabs = Scene::new().with([0, 0, 0], [15, 0, 15], "oak_slab").mesh();
    assert!(
        slabs.quads().iter().flat_map(|quad| quad.corners()).all(|corner| corner.occlusion == 0)
    );
    // The tread of a stair is dark where it meets the riser, and nowhere else.
    let stairs =
        Scene::new().with([4, 0, 3], [4, 0, 5], "oak_stairs[facing=east]").triangles().opaque;
    for ((&[x, y, z], normal), light) in
        stairs.positions.iter().zip(&stairs.normals).zip(&stairs.light)
    {
        if normal[1] == 1.0 && (z == 4.0 || z == 5.0) {
            assert_eq!(light[2] < 255, (x, y) == (4.5, 0.5), "at {x} {y} {z}");
        }
    }
}

#[test]
fn a_shape_shades_the_cell_that_it_reaches_into() {
    let mut scene = Scene::new().with([0, 0, 0], [31, 0, 15], "stone");
    let beam =
        r#"{ "blocks": { "beam": { "shape": [[-16, 0, 0, 16, 16, 16]], "shades": true } } }"#;
    scene.0.table_mut().load_pack(beam).unwrap();
    let mesh = scene.and([17, 1, 8], "beam").mesh();
    assert_eq!([14, 15].map(|x| occlusion(&mesh, [x, 0, 8], Face::Up)), [[0; 4], [0, 0, 1, 1]]);
}

#[test]
fn water_slopes_along_its_flow_and_its_surfaces_meet() {
    let walled = Scene::floor().with([0, 1, 3], [15, 1, 5], "stone");
    let stream =
        (0..7).fold(walled, |scene, x| scene.and([x + 1, 1, 4], &format!("water[level={x}]")));
    let water = stream.triangles().translucent;
    let mut heights: Vec<(f32, f32)> = water.positions.iter().map(|&[x, y, _]| (x, y)).collect();
    heights.sort_by(|a, b| a.0.total_cmp(&b.0));
    heights.dedup();
    assert_eq!(heights.len(), 8, "one height at each border between cells");
    assert!(heights.is_sorted_by(|a, b| a.1 >= b.1) && heights[0].1 - heights[7].1 > 0.6);
    assert!(water.flows.iter().all(|&flow| flow == [127, 0]));
}

#[test]
fn a_still_pool_is_one_quad_over_waterlogged_blocks_too() {
    let pool = Scene::new().with([-16, 0, -16], [31, 0, 31], "stone").with(
        [-16, 1, -16],
        [31, 3, 31],
        "water",
    );
    let water = pool.and([5, 2, 5], "oak_fence[waterlogged=true]").triangles().translucent;
    assert_eq!(water.positions.iter().map(|at| at[1]).collect::<Vec<_>>(), [3.0 + 8.0 / 9.0; 4]);
    let lone = Scene::new().and([0, 0, 0], "oak_slab[waterlogged=true]").mesh();
    assert_eq!(lone.layer(Layer::Translucent).len(), 5, "all but the side that the slab covers");
}

#[test]
fn white_light_gives_exactly_the_plain_mesh_and_coloured_light_tints_it() {
    let mut scene = Scene::floor();
    let lamps = r##"{ "blocks": { "white": { "emission": 12, "light_colour": "#ffffff" },
        "red": { "emission": 12, "light_colour": "#ff0000" } } }"##;
    scene.0.table_mut().load_pack(lamps).unwrap();
    let scene = scene.and([4, 1, 4], "white");
    assert_eq!(scene.mesh_with(ORIGIN, MeshOptions::default(), &scene.light(true)), scene.mesh());
    let scene = scene.and([4, 1, 4], "red");
    let mesh = scene.mesh_with(ORIGIN, MeshOptions::default(), &scene.light(true));
    for (at, quad) in mesh.quads().iter().enumerate() {
        assert_eq!(
            mesh.light_colours(at),
            quad.corners().map(|c| [(c.block * 4.0) as u8, 0, 0, 0])
        );
    }
}

#[test]
fn a_section_of_4096_colours_keeps_each() {
    let mut scene = Scene::new();
    for (at, pos) in ORIGIN.blocks().cells().enumerate() {
        scene = scene.and(pos.into(), &format!("#{:06x}", at * 4001));
    }
    let mesh = scene.mesh();
    assert_eq!(mesh.quads().len(), 6 * 256);
    assert!(
        mesh.quads()
            .iter()
            .all(|quad| cells(*quad).all(|at| scene.0.block(at.into()) == quad.block()))
    );
}

#[test]
fn a_fluid_of_a_pack_is_drawn_as_itself_beside_water() {
    let mut scene = Scene::floor();
    let pack = r##"{ "blocks": { "mod:honey": { "like": "water", "colour": "#ffaa00" } } }"##;
    scene.0.table_mut().load_pack(pack).unwrap();
    let scene = scene.with([2, 1, 2], [5, 1, 5], "mod:honey").with([6, 1, 2], [9, 1, 5], "water");
    let mesh = scene.mesh();
    for (x, name) in [(3, "mod:honey"), (5, "mod:honey"), (6, "water"), (8, "water")] {
        let [top] = sides(&mesh, [x, 1, 3], Face::Up)[..] else { panic!("{x} has no one top") };
        assert_eq!(scene.0.table().block_name(top.block()), name);
    }
}
