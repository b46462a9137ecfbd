//! Many bodies in one world: stepping, resting, searching, shooting and riding.

use criterion::{Criterion, Throughput};
use voxrt::{Body, BodyId, Collider, Input, NewBody, Projectile, Ray, World};

/// The bodies along each side of the square that they stand in, two blocks apart.
const SIDE: u32 = 100;
const BODIES: u32 = SIDE * SIDE;
const LIFTS: u32 = 100;

/// Throughput counts bodies, but for `lifts`, where it counts colliders.
pub fn many_bodies(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bodies/10000");
    group.throughput(Throughput::Elements(BODIES.into()));
    let walking = |(id, index): (&BodyId, u32)| (*id, Input::new().forward(1.0).yaw(index as f32));

    for (name, threads) in [("walk", 1), ("walk-threads", 0)] {
        let (mut world, ids) = crowd(threads, NewBody::from);
        let mut steps = Vec::from_iter(ids.iter().zip(0..).map(walking));
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                // They walk in circles, and so stay on the floor.
                steps
                    .iter_mut()
                    .for_each(|(_, input)| input.yaw = input.yaw.map(|yaw| (yaw + 9.0) % 360.0));
                world.step_all(&steps)
            });
        });
    }

    let (mut world, ids) = crowd(1, |body| NewBody::from(body).passive());
    let idle = Vec::from_iter(ids.iter().map(|&id| (id, Input::new())));
    group.bench_function("rest-listed", |bencher| bencher.iter(|| world.step_all(&idle)));
    group.bench_function("rest-passive", |bencher| bencher.iter(|| world.tick()));
    group.bench_function("read", |bencher| bencher.iter(|| world.read_bodies(&ids)));
    let eyes = Vec::from_iter(world.bodies().map(|(id, body)| (id, body.eye())));
    group.bench_function("near", |bencher| {
        bencher.iter(|| {
            eyes.iter()
                .map(|&(_, eye)| world.bodies_near(eye, 3.0).map_or(0, |near| near.len()))
                .sum::<usize>()
        });
    });
    for (name, meets_bodies) in [("ray-blocks", false), ("ray-bodies", true)] {
        let ray_of = |&(id, eye): &(BodyId, [f64; 3])| {
            let angle = id.0 as f64;
            let ray = Ray::new(eye, [angle.sin(), -0.2, angle.cos()], 5.0);
            if meets_bodies { ray.caster(id) } else { ray }
        };
        let rays = Vec::from_iter(eyes.iter().map(ray_of));
        let is_hit = |ray: &&Ray| matches!(world.raycast(ray), Ok(Some(_)));
        group.bench_function(name, |bencher| bencher.iter(|| rays.iter().filter(is_hit).count()));
    }

    let mut hovering = Projectile::default();
    (hovering.gravity, hovering.drag, hovering.lifetime) = (0.0, 1.0, u32::MAX);
    let (mut sky, _) = crowd(1, |mut body| {
        body.edit(|body| (body.position[1], body.velocity) = (9.0, [0.0, 0.0, 3.0]))
            .expect("in range");
        NewBody::from(body).projectile(hovering).expect("in range")
    });
    group.bench_function("arrows", |bencher| bencher.iter(|| sky.tick()));

    group.throughput(Throughput::Elements(LIFTS.into()));
    let add_lift = |index: u32| {
        let base = [f64::from(index % 10 * 20 + 1), -0.5, f64::from(index / 10 * 20 + 1)];
        let lift = Collider::of_box([3.0, 0.5, 3.0], base).expect("in range");
        (world.add_collider(lift).expect("no limit"), base)
    };
    let lifts = Vec::from_iter((0..LIFTS).map(add_lift));
    let mut height = 0.0;
    group.bench_function("lifts", |bencher| {
        bencher.iter(|| {
            height = (height + 0.05) % 3.0;
            for &(id, [x, _, z]) in &lifts {
                world.move_collider(id, [x, height, z]).expect("in range");
            }
            world.tick()
        });
    });
    group.finish();
}

/// Bodies on a stone floor, once those that can have come to rest.
fn crowd(threads: usize, make: impl Fn(Body) -> NewBody) -> (World, Vec<BodyId>) {
    let builder = World::builder().threads(threads).light(false).meshing(false);
    let mut world = builder.build().expect("no limit");
    let edge = 2 * SIDE as i32 + 16;
    world.fill([-16, -1, -16], [edge, -1, edge], "stone").expect("no limit");
    let place = |index: u32| [f64::from(index % SIDE * 2), 0.0, f64::from(index / SIDE * 2)];
    let add = |index| world.add_body(make(Body::new(place(index)).expect("in range")));
    let ids = Vec::from_iter((0..BODIES).map(add));
    for _ in 0..4 {
        world.tick().expect("no limit");
    }
    (world, ids)
}
