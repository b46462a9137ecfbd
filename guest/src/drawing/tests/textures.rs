//! The atlas and its animation.

use voxrt_physics::Input;
use voxrt_resources::{LoadResources, Packing, ResourcePack};

use super::*;

fn textured() -> Viewer {
    let mut viewer = Viewer::caught_up();
    viewer.game.load_example_pack();
    viewer
}

#[test]
fn with_no_resources_the_atlas_is_one_white_texel() {
    let viewer = Viewer::caught_up();
    let (texture, levels) = &viewer.textures[&Texture::ATLAS];
    assert_eq!((texture.size, levels), ([1, 1], &vec![vec![255; 4]]));
}

#[test]
fn new_resources_come_in_strips_before_the_meshes_that_wear_them() {
    let mut viewer = textured();
    let records = viewer.frame();
    let image = viewer.game.client.world().resources().unwrap().image(Packing::Atlas).unwrap();
    assert!(viewer.textures[&Texture::ATLAS].1 == image.levels);

    let strips = Vec::from_iter(records[1..].iter().map_while(|record| match record {
        Render::Pixels(pixels) => Some(pixels.bytes.len()),
        _ => None,
    }));
    assert_eq!(strips.iter().sum::<usize>(), image.levels.concat().len());

    let quads = Vec::from_iter(records.iter().filter(|it| is_mesh(it)).flat_map(quads_in));
    assert!(quads.len() >= 32 * 32);
    let mut uvs = quads.iter().flat_map(|quad| quad.0).flat_map(|vertex| vertex.uv);
    assert!(uvs.all(|along| (0.0..=1.0).contains(&along)));

    viewer.game.client.world_mut().load_resources([] as [ResourcePack; 0]).unwrap();
    viewer.frame();
    assert_eq!(viewer.textures[&Texture::ATLAS].0.size, [1, 1]);
}

#[test]
fn a_block_pack_with_a_new_texture_is_drawn_with_the_same_atlas() {
    let mut viewer = textured();
    viewer.frame();
    let pack = r##"{"blocks": {"mat": {"texture": "mat_top", "colour": "#a04030"}}}"##;
    let world = viewer.game.client.world_mut();
    let textures = world.blocks().texture_names().len();
    world.load_pack(pack).unwrap();
    assert!(world.blocks().texture_names().len() > textures);
    world.set_block([8, 24, 8], "mat").unwrap();
    let records = viewer.frame();
    assert!(!records.iter().any(|record| matches!(record, Render::Texture(_))));
    assert!(records.iter().flat_map(quads_in).any(|it| it.0[0].colour == [0xa0, 0x40, 0x30, 255]));
}

#[test]
fn animation_sends_small_rectangles_once_a_tick_and_skips_what_was_missed() {
    let mut viewer = textured();
    viewer.frame();
    let resources = viewer.game.client.world().resources().unwrap();
    for tick in 1..=203 {
        viewer.tick = tick;
        viewer.advance();
    }
    let expected = resources.animate(Packing::Atlas, 0, viewer.tick);
    let records = viewer.frame();
    assert!(!expected.is_empty());
    assert_eq!(records.len(), expected.len());
    for (record, region) in records.into_iter().zip(expected) {
        let [corner, size] = [[region.x, region.y], [region.side; 2]];
        let pixels = Pixels { texture: 0, level: region.level, corner, size, bytes: region.pixels };
        assert_eq!(record, Render::Pixels(pixels));
    }
    assert_eq!(viewer.frame(), []);
}

#[test]
fn with_room_for_one_record_a_frame_nothing_starves() {
    let mut viewer = textured();
    viewer.frame();
    viewer.game.client.world_mut().remesh();
    let mut records = Vec::new();
    for _ in 0..9 {
        viewer.tick += 3;
        viewer.game.tick(&Input::new().forward(1.0));
        viewer.advance();
        records.extend(viewer.take());
    }
    assert_eq!(records.iter().filter(|it| is_avatar(it)).count(), 3);
    assert_eq!(records.iter().filter(|it| is_mesh(it)).count(), 3);
    assert_eq!(records.iter().filter(|it| matches!(it, Render::Pixels(_))).count(), 3);
}
