//! The processor time of each call that a game would make in its frames.

use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;
use voxrt::{World, WorldBuilder};

/// What an update is given.
pub const BUDGET: Duration = Duration::from_millis(4);

/// The milliseconds that each of some calls took.
#[derive(Default)]
pub struct Calls(Vec<f64>);

impl Calls {
    pub fn time<R>(&mut self, call: impl FnOnce() -> R) -> R {
        let start = ThreadTime::now();
        let result = call();
        self.0.push(start.elapsed().as_secs_f64() * 1e3);
        result
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn sum(&self) -> f64 {
        self.0.iter().sum()
    }

    /// The time that this share of the calls did not exceed.
    pub fn percentile(&self, share: f64) -> f64 {
        let mut times = self.0.clone();
        times.sort_by(f64::total_cmp);
        let rank = (share * times.len() as f64).ceil() as usize;
        times.get(rank.saturating_sub(1)).copied().unwrap_or(0.0)
    }
}

/// A world that does all its work on the calling thread, whose time is what is measured.
pub fn builder() -> WorldBuilder {
    World::builder().threads(1)
}

/// Lights and meshes all that waits, and takes the meshes.
pub fn settle(world: &mut World) -> Result<()> {
    loop {
        let status = world.update()?;
        world.take_meshes().for_each(drop);
        if status != voxrt::UpdateStatus::MeshesFull {
            return Ok(());
        }
    }
}

/// The side of a square with so many times the area of one with this side.
pub fn scaled_side(side: i32, scale: usize) -> i32 {
    (f64::from(side) * (scale as f64).sqrt()).round() as i32
}
