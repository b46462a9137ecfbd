//! A host's own physics engine, here Rapier, on the colliders of a world and its feed of changes.

use std::collections::BTreeMap;

use rapier3d::prelude::*;
use voxrt::mesh::{SectionCollider, SectionColliderKind};
use voxrt::{Feed, SectionPos, World};

/// Keeps an engine's static ground in step with a world.
struct Host {
    engine: PhysicsWorld,
    feed: Feed,
    ground: BTreeMap<SectionPos, Vec<ColliderHandle>>,
    fluids: BTreeMap<SectionPos, Vec<SectionCollider>>,
}

impl Host {
    fn of(world: &World) -> Self {
        let (ground, fluids) = Default::default();
        Self { engine: PhysicsWorld::new(), feed: world.watch(), ground, fluids }
    }

    fn follow(&mut self, world: &World) {
        for section in self.feed.take().iter().filter_map(|change| change.section()) {
            for old in self.ground.remove(&section).unwrap_or_default() {
                self.engine.remove_collider(old);
            }
            let is_solid = |part: &SectionCollider| part.kind == SectionColliderKind::Solid;
            let (solids, fluids) = world.colliders(section).into_iter().partition(is_solid);
            let add = |solid| self.engine.insert_collider(cuboid_of(world, solid), None);
            self.ground.insert(section, Vec::into_iter(solids).map(add).collect());
            self.fluids.insert(section, fluids);
        }
    }

    /// A cube of one block and one kilogram, which takes its friction and its bounce from the ground.
    fn add_crate(&mut self, position: [f32; 3], velocity: [f32; 3]) -> RigidBodyHandle {
        let body = RigidBodyBuilder::dynamic().translation(position.into()).linvel(velocity.into());
        let shape = ColliderBuilder::cuboid(0.5, 0.5, 0.5)
            .friction(1.0)
            .friction_combine_rule(CoefficientCombineRule::Multiply)
            .restitution_combine_rule(CoefficientCombineRule::Max);
        self.engine.insert(body.lock_rotations(), shape).0
    }

    /// Runs some seconds, and gives where a crate was after each step.
    fn run(&mut self, handle: RigidBodyHandle, seconds: usize) -> Vec<Vector> {
        let step = |_| {
            let body = &mut self.engine.bodies[handle];
            let middle = body.translation().to_array().map(f64::from);
            let holds = |fluid: &SectionCollider| {
                (0..3).all(|axis| (fluid.min[axis]..fluid.max[axis]).contains(&middle[axis]))
            };
            if self.fluids.values().flatten().any(holds) {
                body.apply_impulse(Vector::Y * 0.3 - body.linvel() * 0.1, true);
            }
            self.engine.step();
            self.engine.bodies[handle].translation()
        };
        (0..60 * seconds).map(step).collect()
    }
}

fn cuboid_of(world: &World, solid: SectionCollider) -> ColliderBuilder {
    let [min, max] = [solid.min, solid.max].map(|corner| Vector::from(corner.map(|at| at as f32)));
    let half = (max - min) / 2.0;
    let behaviour = world.blocks().behaviour(solid.block);
    // The game's friction is the share of the speed that is kept: 0.6 on stone, and 0.98 on ice.
    ColliderBuilder::cuboid(half.x, half.y, half.z)
        .translation(min + half)
        .friction(1.0 - behaviour.friction)
        .restitution(behaviour.bounce)
}

#[test]
fn a_crate_slides_on_ice_stops_on_stone_and_falls_when_its_floor_has_gone() {
    let mut world = World::new();
    let mut host = Host::of(&world);
    world.fill([0, -1, 0], [9, -1, 15], "ice").unwrap();
    world.fill([10, -1, 0], [15, -1, 15], "stone").unwrap();
    host.follow(&world);
    let handle = host.add_crate([1.0, 0.5, 8.0], [4.0, 0.0, 0.0]);

    let on_ice = host.run(handle, 2)[119];
    assert!(on_ice.x > 8.0 && host.engine.bodies[handle].linvel().x > 3.4, "{on_ice}");
    let on_stone = host.run(handle, 4)[239];
    assert!((10.0..13.0).contains(&on_stone.x) && (on_stone.y - 0.5).abs() < 0.05, "{on_stone}");
    assert!(host.engine.bodies[handle].linvel().length() < 0.01);

    world.fill([9, -1, 6], [14, -1, 10], "air").unwrap();
    host.follow(&world);
    assert!(host.run(handle, 1)[59].y < -3.0);
}

#[test]
fn a_crate_bounces_on_slime_and_floats_on_water() {
    let mut world = World::new();
    let mut host = Host::of(&world);
    world.fill([0, -1, 0], [3, -1, 3], "slime_block").unwrap();
    world.fill([4, -8, 0], [9, -1, 3], "water").unwrap();
    host.follow(&world);

    let bouncing = host.add_crate([2.0, 4.0, 2.0], [0.0; 3]);
    let heights = host.run(bouncing, 2);
    assert!(heights[..60].iter().any(|at| at.y < 0.7) && heights[60..].iter().any(|at| at.y > 3.0));

    let floating = host.add_crate([7.0, 2.0, 2.0], [0.0; 3]);
    let afloat = host.run(floating, 8)[479];
    assert!((afloat.y + 1.0 / 9.0).abs() < 0.2, "{afloat}");
}
