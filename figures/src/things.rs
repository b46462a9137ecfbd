//! All that is no avatar: entities of packs, dropped items, plain boxes, colliders and falling blocks.

use glam::{DAffine3, DQuat, DVec3};
use voxrt_core::internal::{EntitiesExt, EntityBox, Limb};
use voxrt_physics::ColliderId;
use voxrt_runtime::World;

use crate::gait::Gait;
use crate::limits::DRAW_DISTANCE;
use crate::mesh::{MeshBuilder, Paint};
use crate::motion::{TEXEL, about, scaling, shift, tip, turn, wave};
use crate::{Actor, SheetId, held};

const CRATE_COLOUR: [u8; 3] = [0xa8, 0x80, 0x50];
const COLLIDER_COLOUR: [u8; 3] = [0xe0, 0xb3, 0x3f];
/// The degrees by which legs swing in a sprint, and a tail at all times.
const LEG_SWING: f64 = 70.0;
const TAIL_SWING: f64 = 18.0;
/// The side of a dropped block.
const ITEM_SIZE: f64 = 0.25;

/// Where a collider is drawn.
#[derive(Clone, Copy, Debug)]
pub struct ColliderPose {
    /// Its id in the world, which has its shape.
    pub id: ColliderId,
    /// Where its origin is.
    pub position: [f64; 3],
    /// The x, y, z and w of a quaternion.
    pub rotation: [f64; 4],
}

/// Adds an actor that is no player.
pub fn draw_actor(mesh: &mut MeshBuilder, world: &World, actor: &Actor, gait: &Gait, paint: Paint) {
    let feet = DAffine3::from_translation(DVec3::from(actor.position) - mesh.origin);
    let scale = f64::from(actor.scale);
    if let (Actor::ITEM, Some(block)) = (&*actor.kind, actor.held) {
        let hovering = shift(0.0, 0.25 + 0.06 * wave(gait.age / 3.0), 0.0) * turn(60.0 * gait.age);
        let placing = feet * scaling(scale) * hovering * scaling(ITEM_SIZE);
        return mesh.add_block(block, placing * held::centred(world.blocks(), block), paint);
    }
    mesh.start(SheetId::PLAIN, paint);
    let Some(boxes) = world.blocks().entity(&actor.kind) else {
        let size = DVec3::splat(actor.size.width.into()).with_y(actor.size.height.into());
        let min = (-size / 2.0).with_y(0.0);
        mesh.set_colour(CRATE_COLOUR);
        return mesh.add_plain_box(&feet, min, min + size, 1.0 / TEXEL);
    };
    let trunk = feet * turn(gait.trunk_yaw) * scaling(scale * TEXEL);
    let widened = |point: [f32; 3]| DVec3::from(point.map(f64::from));
    for &EntityBox { min, max, colour, pivot, moves } in boxes {
        let placing = trunk * about(widened(pivot), turning_of(moves, actor, gait));
        mesh.set_colour(colour);
        mesh.add_plain_box(&placing, widened(min), widened(max), 1.0);
    }
}

fn turning_of(limb: Limb, actor: &Actor, gait: &Gait) -> DAffine3 {
    match limb {
        Limb::Still => DAffine3::IDENTITY,
        Limb::Look => turn(gait.head_yaw(actor)) * tip(actor.pitch.into()),
        Limb::Stride => tip(LEG_SWING * gait.stride()),
        Limb::CounterStride => tip(-LEG_SWING * gait.stride()),
        Limb::Wag => turn(TAIL_SWING * wave(1.5 * gait.age)),
    }
}

pub fn draw_collider(mesh: &mut MeshBuilder, world: &World, pose: &ColliderPose) {
    let Ok(collider) = world.geometry().collider(pose.id) else { return };
    let (min, max) = collider.bounds();
    let (min, max) = (DVec3::from(min), DVec3::from(max));
    if mesh.is_full() || mesh.origin.clamp(min, max).distance(mesh.origin) > DRAW_DISTANCE {
        return;
    }
    let from_camera = DVec3::from(pose.position) - mesh.origin;
    let placing =
        DAffine3::from_rotation_translation(DQuat::from_array(pose.rotation), from_camera);
    mesh.start(SheetId::PLAIN, Paint::lit_at(world, ((min + max) / 2.0).with_y(max.y)));
    mesh.set_colour(COLLIDER_COLOUR);
    for shape in collider.boxes() {
        mesh.add_plain_box(&placing, shape.min.into(), shape.max.into(), 1.0 / TEXEL);
    }
    for triangle in collider.triangles() {
        let [first, second, third] = triangle.map(|corner| placing.transform_point3(corner.into()));
        // Bodies meet a triangle from either side.
        mesh.add_plain_triangle([first, second, third]);
        mesh.add_plain_triangle([first, third, second]);
    }
}

pub fn draw_falling_blocks(mesh: &mut MeshBuilder, world: &World) {
    for falling in world.falling_blocks() {
        let base = DVec3::from(falling.position);
        if base.distance(mesh.origin) <= DRAW_DISTANCE {
            let corner = base - DVec3::new(0.5, 0.0, 0.5) - mesh.origin;
            let paint = Paint::lit_at(world, base + DVec3::Y * 0.5);
            mesh.add_block(falling.block, DAffine3::from_translation(corner), paint);
        }
    }
}
