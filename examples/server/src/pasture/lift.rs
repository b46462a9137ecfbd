//! A platform that rises from the ground, waits, and comes down again.

use anyhow::Result;
use voxrt::{Collider, ColliderId, World};

const SIZE: [f64; 3] = [3.0, 0.5, 3.0];
/// In blocks per tick.
const SPEED: f64 = 0.1;
/// The ticks that it takes each way, and those that it waits at each end.
const TRIP_TICKS: u32 = 120;
const WAIT_TICKS: u32 = 60;
/// How far above the top of its way there must be room, for a rider.
const HEADROOM: f64 = 3.0;

pub struct Lift {
    id: ColliderId,
    base: [f64; 3],
    /// How far it is in its round: waiting below, rising, waiting above, and sinking.
    ticks: u32,
}

impl Lift {
    pub fn has_room(world: &World, base: [f64; 3]) -> bool {
        let (min, max) = shaft(base, base[1], base[1] + SPEED * f64::from(TRIP_TICKS) + HEADROOM);
        world.scene().is_free(min, max).unwrap_or(false)
    }

    pub fn new(world: &mut World, base: [f64; 3]) -> Result<Self> {
        Ok(Self { id: world.add_collider(Collider::of_box(SIZE, base)?)?, base, ticks: 0 })
    }

    pub fn tick(&mut self, world: &mut World) -> Result<()> {
        let half_round = WAIT_TICKS + TRIP_TICKS;
        let next = (self.ticks + 1) % (2 * half_round);
        let travelled = (next % half_round).saturating_sub(WAIT_TICKS);
        let is_sinking = next >= half_round;
        let raised = if is_sinking { TRIP_TICKS - travelled } else { travelled };
        let [x, ground, z] = self.base;
        let y = ground + SPEED * f64::from(raised);

        // It waits for whoever is under it, and so crushes no one.
        let (min, max) = shaft(self.base, y - SPEED, y);
        if is_sinking && !world.bodies_in(min, max)?.is_empty() {
            return Ok(());
        }
        self.ticks = next;
        world.move_collider(self.id, [x, y, z])?;
        Ok(())
    }
}

/// The corners of the space that a lift passes through between two heights.
fn shaft([x, _, z]: [f64; 3], bottom: f64, top: f64) -> ([f64; 3], [f64; 3]) {
    let half = SIZE[0] / 2.0;
    ([x - half, bottom, z - half], [x + half, top, z + half])
}
