//! Projectiles, and knockback.

use voxrt_physics::{Body, Collider, HitKind, Input, Projectile, Ray};

use super::*;

fn shoot(world: &mut World, from: [f64; 3], velocity: [f64; 3], projectile: Projectile) -> BodyId {
    let mut body = Body::new(from).unwrap();
    body.set_velocity(velocity).unwrap();
    world.add_body(NewBody::from(body).kind("arrow").unwrap().projectile(projectile).unwrap())
}

fn sticking() -> Projectile {
    let mut projectile = Projectile::default();
    projectile.sticks = true;
    projectile
}

fn next_hit(world: &mut World) -> ProjectileHit {
    (0..200).find_map(|_| world.tick().unwrap().hits.pop()).expect("it hits something")
}

#[test]
fn an_arrow_moves_and_is_then_slowed_and_pulled_down() {
    let mut world = world();
    let arrow = shoot(&mut world, [0.0; 3], [3.0, 0.0, 0.0], Projectile::default());
    world.tick().unwrap();
    let body = world.body(arrow).unwrap();
    assert_eq!(
        (body.position, body.velocity),
        ([3.0, 0.0, 0.0], [3.0 * f64::from(0.99_f32), -0.05, 0.0])
    );
    assert_eq!(body.look().direction().map(f64::round), [1.0, 0.0, 0.0]);

    // It nears the speed at which drag takes what gravity gives, and then its time is up.
    (0..1199).for_each(|_| assert_eq!(world.tick().unwrap().expired, []));
    assert!((world.body(arrow).unwrap().velocity[1] + 5.0).abs() < 1e-3);
    assert_eq!(world.tick().unwrap().expired, [arrow]);
    assert_eq!(world.bodies().len(), 0);
}

#[test]
fn water_slows_it() {
    let mut world = world();
    world.fill([-2, -2, -2], [20, 2, 2], "water").unwrap();
    let arrow = shoot(&mut world, [0.0; 3], [1.0, 0.0, 0.0], Projectile::default());
    world.tick().unwrap();
    assert_eq!(world.body(arrow).unwrap().velocity[0], f64::from(0.6_f32));
}

#[test]
fn it_reports_the_block_collider_or_body_that_it_hits_at_any_speed() {
    for speed in [2.0, 900.0] {
        let mut world = world();
        let shooter = world.add_body(Body::new([0.5, 0.0, 0.5]).unwrap());
        world.fill([0, -3, 12], [0, 3, 12], "glass_pane[east=true,west=true]").unwrap();
        world.set_block([0, 1, 2], "short_grass").unwrap();
        let sheet = world
            .add_collider(Collider::of_box([2.0, 5.0, 0.01], [0.5, -2.0, 8.0]).unwrap())
            .unwrap();
        let target = world.add_body(Body::new([0.5, 0.0, 5.0]).unwrap());
        let shot = |world: &mut World| {
            let arrow =
                shoot(world, [0.5, 1.6, 0.5], [0.0, 0.0, speed], Projectile::shot_by(shooter));
            let arrival = next_hit(world);
            assert_eq!(
                (arrival.projectile, arrival.info.kind.as_str(), arrival.is_stuck),
                (arrow, "arrow", false)
            );
            assert!(world.body(arrow).is_err() && arrival.velocity[2] > speed * 0.9);
            arrival.hit
        };
        assert_eq!(shot(&mut world).body, Some(target));
        world.remove_body(target).unwrap();
        assert_eq!(shot(&mut world).collider, Some(sheet));
        world.remove_collider(sheet).unwrap();
        let hit = shot(&mut world);
        assert_eq!((hit.kind, hit.position.z, hit.face), (HitKind::Block, 12, Face::North));
    }
}

#[test]
fn one_that_sticks_rests_until_its_block_has_gone_and_is_in_the_way_of_nothing() {
    let mut world = world();
    world.fill([-4, -5, -4], [4, -5, 9], "stone").unwrap();
    world.set_block([0, 0, 5], "oak_planks").unwrap();
    let arrow = shoot(&mut world, [0.5, 0.6, 0.0], [0.0, 0.0, 3.0], sticking());
    assert!(next_hit(&mut world).is_stuck);
    world.tick().unwrap();
    assert_eq!(world.tick().unwrap().awake, 0);
    assert_eq!(world.body(arrow).unwrap().position[2], 5.0);
    assert_eq!(world.bodies_near([0.5, 0.6, 5.0], 1.0).unwrap(), [arrow]);
    let mut ray = Ray::new([0.5, 0.7, 0.0], [0.0, 0.0, 1.0], 9.0);
    ray.bodies = true;
    assert_eq!(world.raycast(&ray).unwrap().unwrap().kind, HitKind::Block);
    assert_eq!(world.step(arrow, &Input::new()), Err(WorldError::SteppedProjectile(arrow)));

    world.set_block([0, 0, 5], "air").unwrap();
    assert_eq!(next_hit(&mut world).hit.point[1], -4.0);
}

#[test]
fn one_that_sticks_in_a_collider_goes_with_it() {
    let mut world = world();
    let target = world.add_collider(Collider::of_box([2.0; 3], [0.0, -1.0, 5.0]).unwrap()).unwrap();
    let arrow = shoot(&mut world, [0.0; 3], [0.0, 0.0, 5.0], sticking());
    next_hit(&mut world);
    for tick in 1..=10 {
        world.move_collider(target, [f64::from(tick), -1.0, 5.0]).unwrap();
        assert_eq!(world.tick().unwrap().hits, []);
    }
    assert_eq!(world.body(arrow).unwrap().position, [10.0, 0.0, 4.0]);
}

#[test]
fn it_waits_at_what_is_unknown_and_flies_on_once_that_is_loaded() {
    for speed in [3.0, 7.0] {
        let mut world = builder().absent(Absent::Unknown).build().unwrap();
        world.load_section([0, 0, 0], Section::default()).unwrap();
        let arrow = shoot(&mut world, [8.0, 12.0, 2.0], [0.0, 0.0, speed], Projectile::default());
        (0..2000).for_each(|_| assert_eq!(world.tick().unwrap().hits, []));
        assert!(world.body(arrow).unwrap().position[2] < 16.0);
        world.fill([0, 0, 16], [15, 15, 31], "stone").unwrap();
        assert_eq!(next_hit(&mut world).hit.point[2], 16.0);
    }
}

#[test]
fn knockback_halves_the_speed_and_lifts_only_a_body_on_the_ground() {
    let mut world = world();
    world.fill([-9, -1, -9], [9, -1, 9], "stone").unwrap();
    let id = world.add_body(Body::new([0.0; 3]).unwrap());
    (0..3).for_each(|_| _ = world.step(id, &Input::new()));
    let mut body = *world.body(id).unwrap();
    body.knock_back([0.0, 9.0, -2.0], 0.4_f32.into()).unwrap();
    assert_eq!(body.velocity, [0.0, 0.36080000519752503, -0.4000000059604645]);
    body.knock_back([3.0, 0.0, 4.0], 0.5).unwrap();
    assert_eq!(body.velocity, [0.3, 0.4, 0.4 - 0.4000000059604645 / 2.0]);

    world.scene().step(&mut body, &Input::new()).unwrap();
    let before = body;
    assert!(
        body.knock_back([0.0, 1.0, 0.0], 0.4).is_err()
            && body.knock_back([1.0; 3], f64::NAN).is_err()
    );
    assert_eq!(body, before);
    body.knock_back([1.0, 0.0, 0.0], 0.4).unwrap();
    assert_eq!(body.velocity[1], before.velocity[1]);
}
