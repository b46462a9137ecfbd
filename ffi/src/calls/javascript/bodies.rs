//! A body's own methods, which reach it through its world.

use voxrt::Body;

use crate::calls::physics::bodies::{box_of, play};
use crate::calls::prelude::*;

pub fn world_add_saved_body(world: &mut World, bytes: &[u8], id: Out<BodyId>) -> Result {
    id.set(world.add_body(Body::from_bytes(bytes)?))
}

pub fn world_restore_body(world: &mut World, id: BodyId, bytes: &[u8]) -> Result {
    Ok(*world.body_mut(id)? = Body::from_bytes(bytes)?)
}

pub fn world_body_bytes(world: &World, id: BodyId, out: List<u8>) -> Result {
    out.set(world.body(id)?.to_bytes())
}

pub fn world_body_eye(world: &World, id: BodyId, fraction: f64, eye: Out<Vec3>) -> Result {
    eye.set(world.body(id)?.eye_at(fraction))
}

pub fn world_body_bounds(world: &World, id: BodyId, bounds: Out<ShapeBox>) -> Result {
    bounds.set(box_of(world.body(id)?.bounds()))
}

pub fn world_teleport_body(world: &mut World, id: BodyId, position: Vec3) -> Result {
    Ok(world.body_mut(id)?.set_position(position)?)
}

pub fn world_push_body(world: &mut World, id: BodyId, impulse: Vec3) -> Result {
    Ok(world.body_mut(id)?.add_impulse(impulse)?)
}

pub fn world_play_from(
    world: &World,
    start: BodyId,
    lengths: &[u32],
    inputs: Vec<Input>,
    ends: Room<BodyState>,
    ticks: Room<usize>,
    events: Room<StepEvents>,
) -> Result {
    play(world, world.body(start)?, lengths, &inputs, ends, ticks, events)
}

/// What the option `body` of a server changes.
pub fn default_player(body: Out<BodyState>) -> Result {
    body.set(*ServerOptions::default().body)
}
