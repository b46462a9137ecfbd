//! Many bodies: those at rest are passed over and the index finds the rest, and no result shows it.

use voxrt_physics::{Body, BodySize, Collider, Input, Ray, Region};
use voxrt_runtime::internal::BodiesExt;

use super::*;

fn item_at(position: [f64; 3]) -> Body {
    let mut body = Body::new(position).unwrap();
    body.edit(|body| body.size = Some(BodySize::new(0.25, 0.25))).unwrap();
    body
}

#[test]
fn passive_bodies_fall_and_then_cost_nothing_until_something_near_them_changes() {
    let mut world = world();
    world.fill([0, -1, 0], [199, -1, 199], "stone").unwrap();
    let place =
        |index: i32| [f64::from(index % 40) * 5.0 + 0.5, 1.0, f64::from(index / 40) * 5.0 + 0.5];
    let ids = Vec::from_iter(
        (0..1600).map(|index| world.add_body(NewBody::from(item_at(place(index))).passive())),
    );
    let landings: usize = (0..12).map(|_| world.tick().unwrap().events.len()).sum();
    assert_eq!((landings, world.take_changed_bodies().len()), (1600, 1600));
    assert_eq!((world.tick().unwrap().awake, world.take_changed_bodies().len()), (0, 0));

    world.set_block([0, -1, 0], "air").unwrap();
    assert!((1..40).contains(&world.tick().unwrap().awake));
    (0..5).for_each(|_| _ = world.tick());
    world.take_changed_bodies();
    assert_eq!((world.tick().unwrap().awake, world.take_changed_bodies()), (1, vec![ids[0]]));
    assert!(world.body(ids[0]).unwrap().position[1] < -1.0);
}

#[test]
fn a_body_that_rests_in_the_middle_of_a_long_run_of_edits_notices_the_rest_of_it() {
    let mut world = world();
    for cell in BlockBox::new([0; 3], [15, 7, 15]).cells() {
        world.set_block(cell, "stone").unwrap();
    }
    let id = world.add_body(item_at([0.5, 8.0, 0.5]));
    (0..5).for_each(|_| _ = world.step(id, &Input::new()));
    world.set_block([0, 7, 0], "air").unwrap();
    world.step(id, &Input::new()).unwrap();
    assert!(!world.body(id).unwrap().on_ground);
}

#[test]
fn a_worlds_bodies_equal_copies_that_are_stepped_in_every_tick() {
    for seed in 0..6 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut world =
            builder().threads(1 + seed as usize % 2).absent(Absent::Unknown).build().unwrap();
        world.fill([-32, -16, -32], [31, 15, 31], "air").unwrap();
        world.fill([-32, -3, -32], [31, -1, 31], "stone").unwrap();
        let pallet = world
            .add_collider(Collider::of_box([5.0, 0.5, 5.0], [0.0, 1.0, 0.0]).unwrap())
            .unwrap();
        let mut copies = Vec::new();
        for _ in 0..200 {
            let body = item_at([dice.f64() * 70.0 - 35.0, 3.0, dice.f64() * 70.0 - 35.0]);
            copies.push((world.add_body(body), body));
        }
        for tick in 0..400 {
            let index = dice.usize(..copies.len());
            let near = BlockPos::containing(copies[index].1.position).offset([
                dice.i32(-1..2),
                dice.i32(-1..1),
                0,
            ]);
            match dice.u8(..24) {
                0 | 1 => _ = world.set_block(near, "air"),
                2 => _ = world.set_block_and_update(near, "water"),
                3 => _ = world.fill(near, near.offset([2, 0, 2]), "slime_block"),
                4 => _ = world.unload_section(near.section()),
                5 => world.load_section(near.section(), Section::default()).unwrap(),
                6 => {
                    let pond = Region::new(near, near.offset([0, 3, 0])).water(&[2.0]);
                    world.geometry_mut().set_region(&pond).unwrap();
                }
                7 => world.geometry_mut().remove_region(BlockBox::new([-99; 3], [99; 3])),
                8 => {
                    let to = near.to_array().map(f64::from);
                    let shove = world.move_collider(pallet, to).unwrap();
                    copies.iter_mut().for_each(|(_, copy)| _ = world.scene().shove(copy, &shove));
                }
                9 => {
                    world.body_mut(copies[index].0).unwrap().add_impulse([0.2, 0.3, 0.0]).unwrap();
                    copies[index].1.add_impulse([0.2, 0.3, 0.0]).unwrap();
                }
                10 => _ = world.remove_body(copies.swap_remove(index).0).unwrap(),
                _ => {}
            }
            world.tick().unwrap();
            let input_of = |id: BodyId| {
                Input::new().forward(if (id.0 + tick / 20).is_multiple_of(17) { 1.0 } else { 0.0 })
            };
            let steps = Vec::from_iter(copies.iter().map(|(id, _)| (*id, input_of(*id))));
            let events = match tick % 3 {
                0 => steps.iter().map(|(id, input)| world.step(*id, input).unwrap()).collect(),
                _ => world.step_all(&steps).unwrap(),
            };
            for ((id, copy), events) in copies.iter_mut().zip(events) {
                assert_eq!(
                    world.scene().step(copy, &input_of(*id)),
                    Ok(events),
                    "seed {seed}, tick {tick}"
                );
                assert_eq!(world.body(*id), Ok(&*copy), "seed {seed}, tick {tick}");
            }
        }
    }
}

#[test]
fn searches_and_rays_equal_a_look_at_every_body() {
    let mut dice = fastrand::Rng::with_seed(4);
    let mut world = world();
    let mut point = move |width: f64| [0; 3].map(|_| (dice.f64() - 0.5) * width);
    for round in 0..300_usize {
        for _ in 0..8 {
            let mut body = Body::new(point(120.0)).unwrap();
            let side = if round % 50 == 0 { 15.0 } else { point(2.0)[0] as f32 + 1.1 };
            body.edit(|body| body.size = Some(BodySize::new(side, side))).unwrap();
            world.add_body(body);
        }
        let ids = Vec::from_iter(world.bodies().map(|(id, _)| id));
        assert!(ids.is_sorted());
        world.body_mut(ids[round * 7 % ids.len()]).unwrap().set_position(point(120.0)).unwrap();
        world.step(ids[round * 5 % ids.len()], &Input::new().forward(1.0)).unwrap();
        world.remove_body(ids[round * 3 % ids.len()]).unwrap();

        let all = Vec::from_iter(world.bodies().map(|(id, body)| (id, *body)));
        let min = point(120.0);
        let max = min.map(|side| side + (round % 20) as f64);
        let touches = |body: &Body| {
            (0..3).all(|axis| {
                body.bounds().0[axis] <= max[axis] && min[axis] <= body.bounds().1[axis]
            })
        };
        let expected = all.iter().filter(|(_, body)| touches(body)).map(|(id, _)| *id);
        assert_eq!(world.bodies_in(min, max).unwrap(), Vec::from_iter(expected));
        for reach in [5.0, 60.0, 9000.0] {
            let mut ray = Ray::new(point(100.0), point(2.0), reach);
            ray.bodies = true;
            assert_eq!(
                world.raycast(&ray).unwrap(),
                world.scene().with_bodies(&all).raycast(&ray).unwrap()
            );
        }
    }
    let everywhere = world.bodies_in([f64::NEG_INFINITY; 3], [f64::INFINITY; 3]).unwrap();
    assert_eq!(everywhere, world.bodies_near([0.0; 3], 1e300).unwrap());
    assert_eq!(
        world.read_bodies(&everywhere).unwrap().positions,
        Vec::from_iter(world.bodies().map(|(_, body)| body.position))
    );
    assert!(
        world.bodies_in([1.0; 3], [0.0; 3]).is_err()
            && world.bodies_near([f64::NAN; 3], 1.0).is_err()
    );
}

#[test]
fn bodies_that_come_and_go_leave_no_memory_behind() {
    let mut world = world();
    let mut sizes = Vec::new();
    for round in 0..40 {
        let at = |index: i32| item_at([f64::from(round * 900 + index), 0.0, 0.0]);
        let ids = Vec::from_iter(
            (0..500).map(|index| world.add_body(NewBody::from(at(index)).passive())),
        );
        for id in ids {
            world.body_mut(id).unwrap();
            world.remove_body(id).unwrap();
        }
        sizes.push(world.memory_bytes());
    }
    assert!(sizes[39] <= sizes[0] && sizes[0] < super::world().memory_bytes() + 4096, "{sizes:?}");
}
