//! Explosions: the blocks that they remove, and the bodies that they push.

use voxrt_core::{BlockId, BlockPos, CellData};
use voxrt_physics::{Body, BodyId, RayShape};
use voxrt_updates::Blast;

use super::World;
use super::obstacles::{length, obstacles_of, ray_between};
use super::ticking::Overwrite;
use crate::error::Result;
use crate::internal::TickingExt;

/// What an explosion has done.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Explosion {
    /// The blocks that its rays have destroyed, and then those that broke as they lost their support.
    pub removed: Vec<RemovedBlock>,
    /// The bodies within twice its power, oldest first.
    pub pushed: Vec<PushedBody>,
}

/// A block that an explosion has removed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RemovedBlock {
    /// Its cell.
    pub position: BlockPos,
    /// The block.
    pub block: BlockId,
    /// The data that it had.
    pub data: Option<CellData>,
}

/// A body that an explosion has reached.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PushedBody {
    /// The body.
    pub body: BodyId,
    /// From 0 to 1: how near it is, times the share of it that nothing shields. The game works out the
    /// damage from this.
    pub impact: f64,
    /// What was added to its velocity. A body that flies, as in creative mode, is not moved.
    pub impulse: [f64; 3],
}

impl World {
    /// Sets off an explosion, which removes blocks and pushes bodies as the game's does.
    ///
    /// ```
    /// # use voxrt_runtime::World;
    /// # use voxrt_updates::Blast;
    /// let mut world = World::new();
    /// world.fill([-9, -9, -9], [9, -1, 9], "dirt")?;
    /// let explosion = world.explode(Blast::new([0.5, 0.5, 0.5], 4.0))?;
    /// assert!(explosion.removed.len() > 30);
    /// # Ok::<(), voxrt_runtime::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// If a number is out of range, or one of its rays reaches an unknown section.
    pub fn explode(&mut self, blast: Blast) -> Result<Explosion> {
        let cells = voxrt_updates::blasted_cells(&self.map, &obstacles_of!(self), &blast)?;
        // Blocks shield a body even from the explosion that destroys them.
        let near = self.bodies_near(blast.centre, f64::from(blast.power * 2.0))?;
        let push_of = |id| self.push_of(&blast, id, self.body(id).ok()?);
        let pushed: Vec<_> = near.into_iter().filter_map(push_of).collect();
        let writes: Vec<_> = cells.into_iter().map(|cell| (cell, BlockId::AIR)).collect();
        let overwrites = self.write_and_update(&writes)?;
        for push in &pushed {
            // A body at the greatest speed gets no faster.
            _ = self.body_mut(push.body)?.add_impulse(push.impulse);
        }
        let table = self.blocks();
        let removed =
            overwrites.into_iter().filter_map(|Overwrite { position, before, after, data }| {
                let is_gone =
                    [BlockId::AIR, voxrt_updates::remains(table, before)].contains(&after);
                is_gone.then_some(RemovedBlock { position, block: before, data })
            });
        Ok(Explosion { removed: removed.collect(), pushed })
    }

    fn push_of(&self, blast: &Blast, id: BodyId, body: &Body) -> Option<PushedBody> {
        let from_centre =
            |point: [f64; 3]| std::array::from_fn(|axis| point[axis] - blast.centre[axis]);
        let range = f64::from(blast.power * 2.0);
        let distance = length(from_centre(body.position));
        if range == 0.0 || distance > range {
            return None;
        }
        let impact = (1.0 - distance / range) * f64::from(self.exposure(blast.centre, body));
        let away: [f64; 3] = from_centre(body.eye());
        let is_moved = !body.flying && length(away) >= 1e-5;
        let impulse = away.map(|part| if is_moved { part / length(away) * impact } else { 0.0 });
        Some(PushedBody { body: id, impact, impulse })
    }

    /// The share of the points of a grid in a body's box from which nothing hides a centre.
    fn exposure(&self, centre: [f64; 3], body: &Body) -> f32 {
        let (min, max) = body.bounds();
        let [xs, ys, zs] = [0, 1, 2].map(|axis| grid_line(min[axis], max[axis], axis != 1));
        let scene = self.scene();
        let mut seen = 0;
        for &x in &xs {
            for &y in &ys {
                for &z in &zs {
                    let mut ray = ray_between([x, y, z], centre);
                    ray.shape = RayShape::Collision;
                    // An explosion on the ground is not hidden by that ground.
                    let is_hidden = matches!(scene.raycast(&ray), Ok(Some(hit)) if hit.distance < ray.reach - 1e-7);
                    seen += u32::from(!is_hidden);
                }
            }
        }
        seen as f32 / (xs.len() * ys.len() * zs.len()) as f32
    }
}

/// Where the grid's points lie along one axis of a box. They are a little under half a block apart.
fn grid_line(min: f64, max: f64, is_level: bool) -> Vec<f64> {
    let step = 1.0 / ((max - min) * 2.0 + 1.0);
    // The game means to centre the level lines, but adds this in blocks and not as a share.
    let shift = if is_level { (1.0 - (1.0 / step).floor() * step) / 2.0 } else { 0.0 };
    let shares = std::iter::successors(Some(0.0), |share| Some(share + step));
    shares
        .take_while(|&share| share <= 1.0)
        .map(|share| min + share * (max - min) + shift)
        .collect()
}
