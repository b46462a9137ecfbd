//! Snowballs, and what they and punches do to creatures.

use anyhow::Result;
use voxrt::physics::BodySize;
use voxrt::{Body, BodyId, NewBody, Projectile, World};

/// The ticks that a throw is meant to take.
const FLIGHT_TICKS: f64 = 16.0;
const GRAVITY: f64 = 0.03;
/// The strength of a plain blow.
const KNOCKBACK: f64 = 0.4;

/// Lobs one from a body's eyes at where another's are now.
pub fn throw(world: &mut World, thrower: BodyId, target: BodyId) -> Result<BodyId> {
    let (from, to) = (world.body(thrower)?.eye(), world.body(target)?.eye());
    let mut velocity = [0, 1, 2].map(|axis| (to[axis] - from[axis]) / FLIGHT_TICKS);
    velocity[1] += GRAVITY * FLIGHT_TICKS / 2.0;
    let mut body = Body::new(from)?;
    body.edit(|body| {
        body.velocity = velocity;
        body.size = Some(BodySize::new(0.25, 0.25));
    })?;
    let mut flight = Projectile::shot_by(thrower);
    flight.gravity = GRAVITY;
    Ok(world.add_body(NewBody::from(body).kind("snowball")?.projectile(flight)?.temporary(true)))
}

/// A blow from straight above has no direction, and does nothing.
pub fn strike(world: &mut World, body: BodyId, direction: [f64; 3]) -> Result<()> {
    _ = world.body_mut(body)?.knock_back(direction, KNOCKBACK);
    Ok(())
}
