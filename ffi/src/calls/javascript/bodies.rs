//! A body's own methods, which reach it through its world.

use voxrt::internal::{BodiesExt, StepEventsExt};
use voxrt::{Body, NewBody};

use crate::calls::physics::bodies::{box_of, play, replace};
use crate::calls::prelude::*;

pub fn world_add_new_body(
    world: &mut World,
    body: BodyState,
    info: BodyInfo,
    id: Out<BodyId>,
) -> Result {
    let mut added = Body::default();
    replace(&mut added, body)?;
    world.check_room_for_body(&info)?;
    id.set(world.add_body(NewBody::from(added).info(info)?))
}

pub fn world_add_saved_body(world: &mut World, bytes: &[u8], id: Out<BodyId>) -> Result {
    id.set(world.add_body(Body::from_bytes(bytes)?))
}

/// Steps bodies whose inputs lie in one array for each control. Each has an item for each body, or one
/// for all, or none. `keys` has jump, sneak and sprint as bits 0, 1 and 2.
#[allow(clippy::too_many_arguments, reason = "each array crosses by itself")]
pub fn world_step_flat(
    world: &mut World,
    ids: Vec<BodyId>,
    forward: &[f32],
    strafe: &[f32],
    yaw: &[f32],
    pitch: &[f32],
    keys: &[u8],
    eventful: Room<BodyEvents>,
) -> Result {
    fn item<T: Copy>(list: &[T], index: usize) -> Option<T> {
        list.get(index).or(list.first()).copied()
    }
    let mut steps = with_room(ids.len())?;
    for (index, &id) in ids.iter().enumerate() {
        let is_held = |bit: u8| item(keys, index).unwrap_or(0) >> bit & 1 != 0;
        let mut input = Input::new().jump(is_held(0)).sneak(is_held(1)).sprint(is_held(2));
        input.forward = item(forward, index).unwrap_or(0.0);
        input.strafe = item(strafe, index).unwrap_or(0.0);
        input.yaw = item(yaw, index);
        input.pitch = item(pitch, index);
        steps.push((id, input));
    }
    let events = ids.into_iter().zip(world.step_all(&steps)?);
    eventful.set(Vec::from_iter(events.filter(|(_, events)| !events.is_quiet())))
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

pub fn world_has_body(world: &World, id: BodyId, is_there: Out<bool>) -> Result {
    is_there.set(world.body(id).is_ok())
}

/// Changes a body's state, and its info too or nothing.
pub fn world_change_body(
    world: &mut World,
    id: BodyId,
    state: BodyState,
    info: Option<BodyInfo>,
) -> Result {
    let mut body = *world.body(id)?;
    replace(&mut body, state)?;
    let before = std::mem::replace(world.body_mut(id)?, body);
    if let Some(Err(error)) = info.map(|info| world.set_body_info(id, info)) {
        *world.body_mut(id)? = before;
        return Err(error.into());
    }
    Ok(())
}
