//! A body as plain data, and the bodies of a world.

use voxrt::Body;

use crate::calls::prelude::*;

pub(crate) fn box_of((min, max): (Vec3, Vec3)) -> ShapeBox {
    ShapeBox { min, max }
}

pub(crate) fn solver_memory(state: &BodyState) -> [u8; 128] {
    let mut bytes = [0; 128];
    postcard::to_slice(&state.memory, &mut bytes).expect("it takes under 110 bytes");
    bytes
}

pub(crate) fn restore_solver_memory(state: &mut BodyState, bytes: &[u8]) -> Result {
    let wrong = |_| Error::invalid("`memory` is not as the solver left it");
    Ok(state.memory = postcard::from_bytes(bytes).map_err(wrong)?)
}

/// Gives a body the state that has come across. JavaScript never sees the solver's memory, which
/// therefore stays as it is.
pub(crate) fn replace(body: &mut Body, mut state: BodyState) -> Result {
    if IS_JAVASCRIPT {
        state.memory = body.memory;
    }
    Ok(body.edit(|old| *old = state)?)
}

/// Teleports a body that the host keeps, which ends its fall and keeps its velocity.
#[cfg(not(target_family = "wasm"))]
pub fn body_set_position(body: InOut<BodyState>, position: Vec3) -> Result {
    let mut moved = Body::try_from(body.get("body")?)?;
    moved.set_position(position)?;
    body.set(*moved)
}

/// Where a body's eyes are between the tick before the last, at 0, and the last, at 1.
#[cfg(not(target_family = "wasm"))]
pub fn body_eye(body: BodyState, fraction: f64, eye: Out<Vec3>) -> Result {
    if !(0.0..=1.0).contains(&fraction) {
        return Err(Error::invalid(format_args!("`fraction` must be from 0 to 1, not {fraction}")));
    }
    eye.set(Body::try_from(body)?.eye_at(fraction))
}

/// Lists the bytes of a whole body, which every later release reads.
#[cfg(not(target_family = "wasm"))]
pub fn body_to_bytes(body: BodyState, out: List<u8>) -> Result {
    out.set(Body::try_from(body)?.to_bytes())
}

/// Restores the body that vxr_body_to_bytes saved.
#[cfg(not(target_family = "wasm"))]
pub fn body_from_bytes(bytes: &[u8], body: Out<BodyState>) -> Result {
    body.set(*Body::from_bytes(bytes)?)
}

/// Adds a copy of a body to a world, and gives its id. It is saved with the world, and unloaded and
/// loaded with its column, unless vxr_world_set_body_info makes it temporary.
#[cfg(not(target_family = "wasm"))]
pub fn world_add_body(world: &mut World, body: BodyState, id: Out<BodyId>) -> Result {
    id.set(world.add_body(Body::try_from(body)?))
}

/// Knocks a body of a world back as a blow does in the game, along the level part of `direction`. It
/// keeps half of its speed, and hops if it is on the ground. A plain blow has the strength 0.4.
pub fn world_knock_back(world: &mut World, id: BodyId, direction: Vec3, strength: f64) -> Result {
    Ok(world.body_mut(id)?.knock_back(direction, strength)?)
}

/// The same for a body that the host keeps.
#[cfg(not(target_family = "wasm"))]
pub fn body_knock_back(body: InOut<BodyState>, direction: Vec3, strength: f64) -> Result {
    let mut struck = Body::try_from(body.get("body")?)?;
    struck.knock_back(direction, strength)?;
    body.set(*struck)
}

/// Removes a body.
pub fn world_remove_body(world: &mut World, id: BodyId) -> Result {
    Ok(world.remove_body(id).map(drop)?)
}

/// Reads a body.
pub fn world_get_body(world: &World, id: BodyId, body: Out<BodyState>) -> Result {
    body.set(**world.body(id)?)
}

/// Replaces a body. To teleport or push one, read it, change its fields and set it.
#[cfg(not(target_family = "wasm"))]
pub fn world_set_body(world: &mut World, id: BodyId, body: BodyState) -> Result {
    replace(world.body_mut(id)?, body)
}

/// Lists the ids of the bodies, oldest first.
pub fn world_bodies(world: &World, out: List<BodyId>) -> Result {
    out.set(world.bodies().map(|(id, _)| id))
}

/// Finds the first thing within a ray's reach. On a miss every field of `hit` is 0.
pub fn world_raycast(world: &World, ray: Ray, hit: OrNull<RayHit>) -> Result {
    hit.set_or_zero(world.raycast(&ray)?)
}

/// Casts many rays on the world's threads. `distances` gets how far each went, which is infinite
/// for a miss. The rest are optional, and get zeros for a miss: `positions` and `normals` three items
/// for each ray, its x, y and z, and the others one. They mean what they do in a vxr_ray_hit.
#[allow(clippy::too_many_arguments, reason = "C takes each array by itself")]
pub fn world_raycast_all(
    world: &World,
    rays: Rays,
    distances: Room<f64>,
    blocks: Room<BlockId>,
    positions: Room<i32>,
    normals: Room<f64>,
    bodies: Room<u64>,
    colliders: Room<u64>,
) -> Result {
    let count = distances.check(rays.directions.len())?;
    blocks.check_optional(count)?;
    positions.check_optional(3 * count)?;
    normals.check_optional(3 * count)?;
    bodies.check_optional(count)?;
    colliders.check_optional(count)?;
    let mut batch = voxrt::Rays::new(&rays.origins, &rays.directions, rays.reach);
    batch.shape = rays.shape;
    batch.fluids = rays.fluids;
    batch.bodies = rays.bodies || rays.caster.is_some();
    batch.caster = rays.caster;
    let hits = world.raycast_all(&batch)?;
    distances.set(hits.distances)?;
    blocks.set_optional(hits.blocks)?;
    let coordinate = |index: usize| hits.positions[index / 3].to_array()[index % 3];
    positions.set_optional((0..3 * count).map(coordinate))?;
    bodies.set_optional(hits.bodies)?;
    colliders.set_optional(hits.colliders)?;
    normals.set_optional(hits.normals.into_flattened())
}

/// Moves a body by one tick. `events` is optional.
pub fn world_step(
    world: &mut World,
    id: BodyId,
    input: Input,
    events: Optional<StepEvents>,
) -> Result {
    events.set(world.step(id, &input)?)
}

/// Moves many bodies by one tick, on the world's threads: all of them, or on an error none. Each
/// array has an item for each body; `events` is optional.
pub fn world_step_all(
    world: &mut World,
    ids: Vec<BodyId>,
    inputs: Vec<Input>,
    events: Room<StepEvents>,
) -> Result {
    if ids.len() != inputs.len() {
        return Err(Error::invalid("there must be as many `inputs` as `ids`"));
    }
    events.check_optional(ids.len())?;
    let mut steps = with_room(ids.len())?;
    steps.extend(ids.into_iter().zip(inputs));
    events.set_optional(world.step_all(&steps)?)
}

/// Plays sequences that lie end to end in `inputs`, each of one of the `lengths`.
pub(crate) fn play(
    world: &World,
    start: &Body,
    lengths: &[u32],
    mut inputs: &[Input],
    ends: Room<BodyState>,
    ticks: Room<usize>,
    events: Room<StepEvents>,
) -> Result {
    ends.check(lengths.len())?;
    ticks.check_optional(lengths.len())?;
    events.check_optional(lengths.len())?;
    let mut sequences = with_room(lengths.len())?;
    for &length in lengths {
        let too_few = || Error::invalid("`lengths` add up to more than the `inputs`");
        sequences.push(inputs.split_off(..length as usize).ok_or_else(too_few)?);
    }
    let playouts = world.play(start, &sequences)?;
    ends.set(playouts.iter().map(|playout| &*playout.body))?;
    ticks.set_optional(playouts.iter().map(|playout| playout.ticks))?;
    events.set_optional(playouts.iter().map(|playout| playout.events))
}

/// Plays sequences of inputs from one start, on the world's threads, for a bot that searches. It
/// changes nothing. The sequences lie end to end in `inputs`, and `lengths` has the ticks of each.
/// `ends` gets where each leads. The optional `ticks` gets how many were played, as a sequence stops
/// early at an unknown section, and the optional `events` all that happened on the way.
#[cfg(not(target_family = "wasm"))]
pub fn world_play(
    world: &World,
    start: BodyState,
    lengths: &[u32],
    inputs: Vec<Input>,
    ends: Room<BodyState>,
    ticks: Room<usize>,
    events: Room<StepEvents>,
) -> Result {
    play(world, &start.try_into()?, lengths, &inputs, ends, ticks, events)
}
