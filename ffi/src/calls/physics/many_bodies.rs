//! Finding a world's bodies by place, and reading many at once.

use crate::calls::prelude::*;

/// Lists the bodies whose boxes overlap or touch a box, oldest first.
pub fn world_bodies_in(world: &World, bounds: ShapeBox, out: List<BodyId>) -> Result {
    out.set(world.bodies_in(bounds.min, bounds.max)?)
}

/// Lists the bodies of whose boxes any part is within a distance of a point, oldest first.
pub fn world_bodies_near(world: &World, point: Vec3, radius: f64, out: List<BodyId>) -> Result {
    out.set(world.bodies_near(point, radius)?)
}

/// Reads many bodies into flat arrays. `positions` gets the x, y and z of each. The rest are optional:
/// `velocities` gets three numbers for each body too, and the others one.
pub fn world_read_bodies(
    world: &World,
    ids: Vec<BodyId>,
    positions: Room<f64>,
    velocities: Room<f64>,
    yaws: Room<f32>,
    pitches: Room<f32>,
    on_ground: Room<u8>,
) -> Result {
    positions.check(3 * ids.len())?;
    velocities.check_optional(3 * ids.len())?;
    yaws.check_optional(ids.len())?;
    pitches.check_optional(ids.len())?;
    on_ground.check_optional(ids.len())?;
    let read = world.read_bodies(&ids)?;
    positions.set(read.positions.into_flattened())?;
    velocities.set_optional(read.velocities.into_flattened())?;
    yaws.set_optional(read.yaws)?;
    pitches.set_optional(read.pitches)?;
    on_ground.set_optional(read.on_ground.into_iter().map(u8::from))
}
