//! How the two sides of a race are timed.

use std::time::Instant;

use anyhow::{Result, ensure};

/// The nanoseconds that each side took.
#[derive(Clone, Copy, Debug)]
pub struct Times {
    pub ours: f64,
    pub peer: f64,
}

impl Times {
    pub fn sum(items: &[Times]) -> Result<Self> {
        ensure!(!items.is_empty(), "the scene has nothing for this race to do");
        Ok(Self {
            ours: items.iter().map(|times| times.ours).sum(),
            peer: items.iter().map(|times| times.peer).sum(),
        })
    }

    pub fn mean(items: &[Times]) -> Result<Self> {
        Ok(Self::sum(items)?.per(items.len() as f64))
    }

    /// For each side, the time that this share of the items did not exceed.
    pub fn percentile(items: &[Times], share: f64) -> Result<Self> {
        Self::sum(items)?;
        let of_side = |side: fn(&Times) -> f64| percentile(items.iter().map(side), share);
        Ok(Self { ours: of_side(|times| times.ours), peer: of_side(|times| times.peer) })
    }

    /// The times for one of `count` items.
    pub fn per(self, count: f64) -> Self {
        Self { ours: self.ours / count, peer: self.peer / count }
    }
}

/// The value that this share of some values do not exceed. There must be one.
pub fn percentile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    let rank = (share * values.len() as f64).ceil() as usize;
    values[rank.saturating_sub(1)]
}

/// The nanoseconds that something takes.
pub fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_nanos() as f64
}

/// How often each side is run.
#[derive(Clone, Copy)]
pub struct Repeats {
    /// The sides take turns, so that a change in the machine's speed affects both.
    pub turns: usize,
    /// A turn is several runs: the first brings the inputs into the cache, and some processors take
    /// tens of microseconds to wake their vector units.
    pub runs: usize,
}

impl Repeats {
    /// The least time of each side. Each function does one run, and gives its time.
    pub fn least(self, mut ours: impl FnMut() -> f64, mut peer: impl FnMut() -> f64) -> Times {
        let mut least = Times { ours: f64::INFINITY, peer: f64::INFINITY };
        for _ in 0..self.turns {
            for _ in 0..self.runs {
                least.ours = least.ours.min(ours());
            }
            for _ in 0..self.runs {
                least.peer = least.peer.min(peer());
            }
        }
        least
    }
}
