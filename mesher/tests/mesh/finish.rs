//! What quads get from their place in the world and from their block's glow.

use proptest::prelude::*;
use voxrt_core::internal::{MapBiomesExt, SurfaceExt, TintSampler};
use voxrt_core::*;
use voxrt_mesher::*;

use crate::naive::{build, scene};
use crate::{ORIGIN, Scene, cells, config, sides, unmerged};

/// The height of the fluid in a cell by the game's rule, or −1 for a solid block.
fn height_in(map: &SectionMap, cell: BlockPos) -> f32 {
    let water = |cell| map.table().traits(map.block(cell)).fluid;
    match water(cell) {
        Some(_) if water(cell.neighbour(Face::Up)).is_some() => 1.0,
        Some(fluid) => f32::from(fluid.amount) / 9.0,
        None => -f32::from(map.table().behaviour(map.block(cell)).solid),
    }
}

/// The height of a cell's corner by the game's rule. `x` and `z` are −1 or 1.
fn corner_height(map: &SectionMap, cell: BlockPos, [x, z]: [i32; 2]) -> f32 {
    let mut heights =
        [[0, 0, 0], [x, 0, 0], [0, 0, z]].map(|step| height_in(map, cell.offset(step))).to_vec();
    if heights[1] > 0.0 || heights[2] > 0.0 {
        heights.push(height_in(map, cell.offset([x, 0, z])));
    }
    if heights.contains(&1.0) {
        return 1.0;
    }
    let weight = |height: f32| if height >= 0.8 { 10.0 } else { f32::from(height >= 0.0) };
    heights.iter().map(|&it| it * weight(it)).sum::<f32>()
        / heights.into_iter().map(weight).sum::<f32>()
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn a_fluids_corners_have_the_games_heights(picks in prop::collection::vec(0..16_usize, 2 * 81)) {
        let mut scene = Scene::new();
        for (cell, pick) in BlockBox::new([-1, 0, -1], [7, 1, 7]).cells().zip(picks) {
            let name = match pick {
                _ if cell.y == 1 && pick != 0 => continue,
                0..=8 => format!("water[level={pick}]"),
                _ => ["stone", "oak_fence", "oak_slab[waterlogged=true]", "air", "air", "air", "air"][pick - 9].into(),
            };
            scene = scene.and(cell.to_array(), &name);
        }
        let mesh = scene.mesh_with(ORIGIN, unmerged(), &scene.light(false));
        let water = crate::triangles_of(&mesh, scene.0.table(), &crate::exact()).translucent;
        let quads = &mesh.quads()[mesh.layer(Layer::Translucent)];
        prop_assert!(quads.len() > 20);
        for (quad, corners) in quads.iter().zip(water.positions.chunks(4)) {
            let cell = BlockPos::from(quad.cell().map(|at| at as i32));
            for &[x, y, z] in corners.iter().filter(|corner| corner[1] > cell.y as f32 + 0.01) {
                let toward = [(x, cell.x), (z, cell.z)].map(|(at, least)| if at > least as f32 + 0.5 { 1 } else { -1 });
                let expected = cell.y as f32 + corner_height(&scene.0, cell, toward);
                prop_assert!((y - expected).abs() < 0.0004, "{y} at {cell}, and not {expected}");
            }
        }
    }

    #[test]
    fn each_face_has_its_own_biomes_colour_however_it_has_merged(
        (_, boxes) in scene(),
        picks in prop::collection::vec(0..8_usize, 64),
    ) {
        let mut scene = build((false, boxes)).with([0, 9, 0], [15, 9, 15], "grass_block").and([3, 10, 3], "tall_grass[half=upper]");
        let names = ["plains", "swamp", "desert", "warm_ocean"];
        let indices = Vec::from_iter(picks.iter().map(|&pick| pick.saturating_sub(4) as u8));
        scene.0.set_biomes(ORIGIN, Some(&Biomes::from_palette(&names, indices.as_array().unwrap()).unwrap()));
        let light = scene.light(false);
        let (table, mut sampler) = (scene.0.table(), TintSampler::new(&scene.0, ORIGIN));
        let [merged, single] = [MeshOptions::default(), unmerged()].map(|options| {
            let mesh = scene.mesh_with(ORIGIN, options, &light);
            let mut faces = Vec::new();
            for (index, &quad) in mesh.quads().iter().enumerate() {
                let block = quad.block();
                let surface = quad.model_quad().map_or(0, |number| table.model(block).quads[number].surface);
                let surface = table.surfaces(block)[usize::from(surface)];
                let colour = mesh.extras()[index].tint().unwrap_or(surface.tint_colour);
                for [x, y, z] in cells(quad) {
                    let from_y = y - i32::from(table.block_name(block) == "tall_grass");
                    let in_biome = surface.biome_tint().map(|tint| sampler.colour(tint, x as usize, from_y, z as usize));
                    assert_eq!(colour, in_biome.unwrap_or(surface.tint_colour));
                    faces.push(([x, y, z], quad.facing(), block, quad.model_quad()));
                }
            }
            for layer in Layer::ALL {
                for face in Face::ALL {
                    assert!(mesh.quads()[mesh.facing(layer, Some(face))].iter().all(|quad| quad.facing() == Some(face)));
                }
            }
            faces.sort();
            faces
        });
        prop_assert!(merged == single);
    }
}

#[test]
fn a_lamp_in_a_floor_is_as_bright_as_its_own_light_and_magma_is_full_bright() {
    let roofed = Scene::floor().with([-16, 4, -16], [31, 4, 31], "stone");
    let scene =
        roofed.and([2, 0, 2], "glowstone").and([13, 0, 13], "magma_block").and([3, 1, 2], "stone");
    let mesh = scene.mesh();
    let light =
        |cell| sides(&mesh, cell, Face::Up)[0].corners().map(|it| (it.block, it.sky, it.occlusion));
    assert_eq!(light([2, 0, 2]), [(15.0, 0.0, 0); 4]);
    assert_eq!(light([13, 0, 13]), [(15.0, 15.0, 0); 4]);
    assert!(light([2, 0, 3]).iter().all(|&(block, ..)| block < 14.0));
}

#[test]
fn from_inside_powder_snow_one_sees_the_floor() {
    let mesh = Scene::floor().with([4, 1, 4], [6, 3, 6], "powder_snow").mesh();
    assert_eq!(sides(&mesh, [5, 0, 5], Face::Up).len(), 1);
    assert_eq!(sides(&mesh, [5, 1, 5], Face::Up).len(), 0, "it hides its own kind");
}
