use voxrt_core::BlockTable;
use voxrt_physics::{BodySize, Collider, Projectile};
use voxrt_runtime::NewBody;

use crate::*;

fn of_kind(kind: &str) -> Actor {
    let mut actor = player();
    actor.kind = kind.into();
    actor.size = BodySize::new(1.0, 0.5);
    actor
}

#[test]
fn a_pack_gives_a_kind_its_boxes_and_any_other_is_its_size() {
    let mut world = floor();
    let pack = r##"{ "entities": { "Crab": [
        { "box": [-4, 2, -4, 4, 6, 4], "colour": "#ff0000" },
        { "box": [4, 0, -1, 8, 2, 1], "moves": "stride", "mirror": true }
    ] } }"##;
    let plain = drawn(&world, &mut Figures::new(), &of_kind("CRAB"));
    assert_eq!(
        [extent(&plain.positions, 0), extent(&plain.positions, 1)],
        [(-0.5, 0.5), (0.0, 0.5)]
    );

    world.load_pack(pack).unwrap();
    let crab = drawn(&world, &mut Figures::new(), &of_kind("CRAB"));
    assert_eq!((crab.positions.len(), crab.colours[0]), (3 * 24, [1.0, 0.0, 0.0]));
    assert_eq!(extent(&crab.positions[48..], 0), (-0.5, -0.25));
    assert!(drawn(&world, &mut Figures::new(), &of_kind("sheep")).positions.len() > 5 * 24);
}

#[test]
fn a_mistake_in_a_shape_is_named() {
    for (shape, words) in [
        (r#"{ "colour": "red" }"#, "give its `box`"),
        (r#"{ "box": [1, 0, 0, 0, 1, 1] }"#, "the least corner"),
        (r#"{ "box": [0, 0, 0, 1, 1, 999] }"#, "from -512 to 512"),
        (r#"{ "box": [0, 0, 0, 1, 1, 1], "moves": "strid" }"#, "did you mean `stride`"),
    ] {
        let pack = format!(r#"{{ "entities": {{ "crab": {shape} }} }}"#);
        let refusal = BlockTable::new().load_pack(&*pack).unwrap_err().to_string();
        assert!(refusal.contains("entities.crab") && refusal.contains(words), "{refusal}");
    }
}

#[test]
fn an_arrow_points_where_it_flies() {
    let mut world = floor();
    let mut body = Body::new([0.0, 5.0, 0.0]).unwrap();
    body.set_velocity([0.0, 2.0, 0.0]).unwrap();
    let arrow = world.add_body(NewBody::from(body).projectile(Projectile::default()).unwrap());
    world.tick().unwrap();
    let mesh = drawn(&world, &mut Figures::new(), &Actor::of(&world, arrow).unwrap());
    let [across, along] =
        [2, 1].map(|axis| extent(&mesh.positions, axis)).map(|(min, max)| max - min);
    assert!(along > 0.6 && across < 0.2);
}

#[test]
fn items_falling_blocks_and_colliders_are_drawn() {
    let mut world = floor();
    let sand = world.blocks().id("sand").unwrap();
    world.set_block_and_update([3, 9, 0], sand).unwrap();
    (0..4).for_each(|_| _ = world.tick().unwrap());
    let ramp = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 1.0]];
    world.add_collider(Collider::new(&[], &[ramp], [10.0, 0.0, 0.0]).unwrap()).unwrap();
    let mut item = of_kind(Actor::ITEM);
    item.held = Some(sand);
    let mesh = drawn(&world, &mut Figures::new(), &item);
    let [dropped, falling] = mesh.blocks[..] else { panic!("{:?}", mesh.blocks) };
    assert_eq!((dropped.block, dropped.matrix[5]), (sand, 0.25));
    assert_eq!((falling.matrix[5], falling.matrix[12]), (1.0, 3.0));
    assert_eq!((mesh.indices.len(), extent(&mesh.positions, 0)), (6, (10.0, 11.0)));
}

#[test]
fn cracks_cover_the_outline_of_their_block_and_grow() {
    let mut world = floor();
    world.set_block([4, 0, 0], "oak_slab").unwrap();
    let mut figures = Figures::new();
    let mut dark_texels = |progress: f32| {
        let mut actor = of_kind("");
        actor.crack = Some(Crack { position: [4, 0, 0].into(), progress });
        let mesh = drawn(&world, &mut figures, &actor);
        assert_near(extent(&mesh.positions[24..], 1).1, 0.5, 0.01);
        let corner =
            |axis: usize| mesh.uvs[24..].iter().map(|uv| (uv[axis] * 64.0) as usize).min().unwrap();
        let sheet = figures.sheet(mesh.batches[1].sheet).unwrap();
        let alpha = |at: usize| sheet[4 * (64 * (corner(1) + at / 16) + corner(0) + at % 16) + 3];
        (0..256).filter(|&at| alpha(at) > 0).count()
    };
    let counts = [0.0, 0.25, 0.5, 1.0].map(&mut dark_texels);
    assert!(counts[0] > 0 && counts.is_sorted_by(|a, b| a < b), "{counts:?}");
}
