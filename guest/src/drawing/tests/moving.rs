//! The avatar, the other figures and their sheets.

use glam::{DVec3, Vec3};
use voxrt_figures::Skin;
use voxrt_net::{Item, Slot};
use voxrt_physics::{Body, Input};
use voxrt_runtime::BodyId;

use super::super::sheets::KEPT_SECONDS;
use super::*;

fn arrow_at(position: [f64; 3]) -> Actor {
    let mut arrow = Actor::new(BodyId(1), &Body::new(position).unwrap());
    arrow.kind = Actor::ARROW.into();
    arrow
}

fn positions_in(record: &Render) -> impl Iterator<Item = Vec3> {
    quads_in(record).flat_map(|quad| quad.0).map(|vertex| vertex.position.into())
}

#[test]
fn the_avatar_stands_on_its_origin_and_holds_a_block_of_the_atlas() {
    let mut viewer = Viewer::caught_up();
    viewer.game.give(0, Item::block("stone"));
    let records = viewer.frame();
    let avatar = only(&records, is_avatar);
    assert_eq!(records.len(), 1);
    let heights = || positions_in(avatar).map(|position| position.y);
    assert!(heights().fold(f32::MAX, f32::min).abs() < 0.05);
    assert!((heights().fold(0.0, f32::max) - 1.8).abs() < 0.05);
    let [block, body] = batches_in(avatar) else { panic!("it has a block and a body") };
    assert_eq!((block.texture, block.quads.len()), (Texture::ATLAS, 6));
    assert_eq!(block.quads[0].0[0].light, [0, 0, 0, 255]);
    assert_eq!(viewer.textures[&body.texture].1, [Skin::default().pixels()]);
}

#[test]
fn nothing_is_sent_once_the_player_has_come_to_rest() {
    let mut viewer = Viewer::caught_up();
    viewer.game.give(0, Item::block("torch"));
    viewer.arrows.push(arrow_at([3.0, 5.0, 3.0]));
    for _ in 0..10 {
        viewer.game.tick(&Input::new().forward(1.0));
        only(&viewer.frame(), is_avatar);
    }
    for tick in 0..200 {
        viewer.tick += 1;
        assert!(viewer.frame().is_empty() || tick < 50, "in tick {tick}");
    }
}

#[test]
fn arrows_and_dropped_items_are_figures_in_their_places() {
    let mut viewer = Viewer::caught_up();
    let place = [3.25, 6.0, -2.5];
    viewer.arrows.push(arrow_at(place));
    let records = viewer.frame();
    let record @ Render::Figures(figures) = only(&records, is_figures) else { unreachable!() };
    let from_origin = (DVec3::from(place) - DVec3::from(figures.origin)).as_vec3();
    assert!(positions_in(record).count() > 0);
    assert!(positions_in(record).all(|position| position.distance(from_origin) < 1.0));

    viewer.arrows = vec![arrow_at(place)];
    viewer.arrows[0].position[0] = f64::NAN;
    assert_eq!(batches_in(only(&viewer.frame(), is_figures)), []);

    viewer.game.give(1, Item::block("sand"));
    viewer.game.client.drop_items(Slot::try_from(1).unwrap(), 1).unwrap();
    viewer.game.run(5);
    let records = viewer.frame();
    let [item] = batches_in(only(&records, is_figures)) else { panic!("there is one item") };
    assert_eq!((item.texture, item.quads.len()), (Texture::ATLAS, 6));
}

#[test]
fn a_sheet_is_freed_long_after_the_host_has_stopped_showing_it() {
    let mut viewer = Viewer::caught_up();
    let kept_ticks = (KEPT_SECONDS / TICK_SECONDS) as usize;
    let before = viewer.textures.len();
    viewer.arrows.push(arrow_at([3.0, 5.0, 3.0]));
    viewer.frame();
    assert_eq!(viewer.textures.len(), before + 1);

    viewer.arrows.clear();
    (0..2 * kept_ticks).for_each(|_| viewer.advance());
    let records = viewer.frame();
    assert!(matches!(&records[..], [Render::Figures(_)]));
    assert!(matches!(&viewer.frame()[..], [Render::FreeTexture(_)]));
    assert_eq!(viewer.textures.len(), before);

    viewer.arrows.push(arrow_at([3.0, 5.0, 3.0]));
    viewer.advance();
    viewer.arrows.clear();
    (0..2 * kept_ticks).for_each(|_| viewer.advance());
    viewer.frame();
    assert_eq!(viewer.textures.len(), before);
}
