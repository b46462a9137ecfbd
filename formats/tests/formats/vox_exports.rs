//! Writing `.vox` files. dot_vox reads them, besides our own reader.

use voxrt_core::{BlockBox, Material};
use voxrt_formats::{ModelFormat, WorldFiles};
use voxrt_runtime::World;

use crate::exports::{imported, names};

/// A row of blocks, what its export has lost, and the row that comes back.
fn round_trip(blocks: &[([u8; 4], Material)]) -> (World, Vec<String>, World) {
    let mut world = World::new();
    for (x, &block) in (0..).zip(blocks) {
        world.set_block([x, 0, 0], block).unwrap();
    }
    let exported = world.export(ModelFormat::Vox, None).unwrap();
    (world, exported.lost, imported(&exported.bytes, [0; 3]))
}

#[test]
fn every_alpha_of_glass_and_every_level_of_light_comes_back() {
    let glass = (32..=255).map(|alpha| ([alpha, 7, 200, alpha], Material::Glass));
    let lamps = (0..=15).map(|level| ([255, level, 0, 255], Material::Emissive(level)));
    let mattes = (1..=15).map(|blue| ([0, 0, blue, 255], Material::Matte));
    let (world, lost, back) = round_trip(&Vec::from_iter(glass.chain(lamps).chain(mattes)));
    let row = BlockBox::new([0; 3], [255, 0, 0]);
    assert_eq!((names(&back, row), lost), (names(&world, row), vec![]));

    let (_, lost, _) = round_trip(&[([1; 4], Material::Glass), ([1; 4], Material::Matte)]);
    assert!(lost[0].starts_with("Changed the colour of 2 blocks"));
}

#[test]
fn more_colours_than_a_palette_holds_become_near_ones_of_the_same_material() {
    let shade = |at: u32| [at % 10, at / 10 % 10, at / 100].map(|step| step as u8 * 28);
    let matte =
        (0..1000).map(shade).map(|[red, green, blue]| ([red, green, blue, 255], Material::Matte));
    let others = [([9, 9, 9, 99], Material::Glass), ([9, 9, 9, 255], Material::Emissive(4))];
    let (world, lost, back) = round_trip(&Vec::from_iter(matte.chain(others)));
    assert!(lost[0].starts_with("Changed the colour of 747 blocks"), "{lost:?}");
    let colour = |world: &World, x| world.blocks().surfaces(world.get_block([x, 0, 0]))[0].colour;
    for x in 0..1000 {
        let pairs = colour(&world, x).into_iter().zip(colour(&back, x));
        assert!(pairs.map(|(one, other)| one.abs_diff(other)).all(|error| error <= 56), "{x}");
    }
    let ends = BlockBox::new([1000, 0, 0], [1001, 0, 0]);
    assert_eq!(names(&back, ends), names(&world, ends));
}

#[test]
fn a_box_of_over_256_a_side_is_a_scene_of_several_models() {
    let cells = [[0, 0, 0], [255, 1, 2], [256, 256, 44], [600, 3, 300], [1, 258, 45]];
    let mut world = World::new();
    for (red, cell) in (1..).zip(cells) {
        world.set_block(cell, ([red, 0, 0, 255], Material::Matte)).unwrap();
    }
    let file = world.export(ModelFormat::Vox, None).unwrap().bytes;
    let back = imported(&file, [0; 3]);
    for cell in cells.map(|cell| BlockBox::new(cell, cell)) {
        assert_eq!(names(&back, cell), names(&world, cell));
    }

    let parsed = dot_vox::load_bytes(&file).unwrap();
    let mut reds = Vec::new();
    for dot_vox::Model { size, voxels } in &parsed.models {
        assert!(size.x.max(size.y).max(size.z) <= 256);
        for voxel in voxels {
            assert!(
                u32::from(voxel.x) < size.x
                    && u32::from(voxel.y) < size.y
                    && u32::from(voxel.z) < size.z
            );
            reds.push(parsed.palette[usize::from(voxel.i)].r);
        }
    }
    reds.sort_unstable();
    assert_eq!((parsed.models.len(), parsed.scenes.len(), reds), (4, 10, vec![1, 2, 3, 4, 5]));
}

#[test]
fn a_block_takes_the_colour_and_the_material_that_its_pack_gives_it() {
    let mut world = World::new();
    world
        .load_pack(r##"{ "blocks": { "ruby": { "colour": "#e0115f", "emission": 6 } } }"##)
        .unwrap();
    for (x, block) in (0..).zip(["ruby", "glass", "water", "poppy", "structure_void", "stone"]) {
        world.set_block([x, 0, 0], block).unwrap();
    }
    let exported = world.export(ModelFormat::Vox, None).unwrap();
    let back = names(&imported(&exported.bytes, [0; 3]), BlockBox::new([0; 3], [5, 0, 0]));
    assert_eq!((exported.blocks, &*back[0], &*back[4]), (5, "#e0115f[emission=6]", "air"));
    let is_glass = Vec::from_iter(back.iter().map(|name| name.ends_with("[material=glass]")));
    assert_eq!(is_glass, [false, true, true, false, false, false]);
}
