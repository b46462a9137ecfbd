//! When one player is next sent each of the moving bodies that it sees.
//!
//! Each body waits in the queue of a *tier*. The first tier comes round in every tick, the second in
//! every other, and so on. A body gets a later tier the further away it is, and the more bodies are
//! nearer. Nothing is sorted for that: bodies are only counted, in *rings* around the player.

use std::collections::VecDeque;

use crate::protocol::Handle;

pub const TIERS: usize = 6;
/// The rings to each doubling of the distance.
const RINGS_PER_DOUBLING: usize = 4;
/// The last ring starts at about 900 blocks, and has no end.
const RINGS: usize = 10 * RINGS_PER_DOUBLING;
/// The rings at 32, 64 and 128 blocks. From each on, a body is one tier later however few there are.
const FAR_RINGS: [usize; 3] =
    [5 * RINGS_PER_DOUBLING, 6 * RINGS_PER_DOUBLING, 7 * RINGS_PER_DOUBLING];
/// With this many bodies nearer, a body is one tier later. A crowd of 1,000 makes about 70 moves a tick.
const CROWDED_RANKS: [u32; TIERS - 1] = [12, 28, 60, 140, 320];

/// A body that may have something new to be sent.
#[derive(Clone, Copy, Debug)]
pub struct Watched {
    pub handle: Handle,
    /// The tick as of which the client has it, or 0.
    pub sent_at: u64,
    ring: u8,
    /// Whether it has had no turn yet, and so is due at once.
    is_new: bool,
}

#[derive(Debug)]
pub struct Tiers {
    queues: [VecDeque<Watched>; TIERS],
    /// Those that are in no queue yet.
    arrivals: Vec<Watched>,
    bodies_in_ring: [u32; RINGS],
    tier_of_ring: [u8; RINGS],
}

impl Default for Tiers {
    fn default() -> Self {
        Self {
            queues: Default::default(),
            arrivals: Vec::new(),
            bodies_in_ring: [0; RINGS],
            tier_of_ring: [0; RINGS],
        }
    }
}

impl Tiers {
    /// Adds a body, which is due as soon as [`Self::plan`] has given it a tier.
    pub fn add(&mut self, handle: Handle, sent_at: u64, distance_squared: f64) {
        let ring = self.count_in_ring(distance_squared);
        self.arrivals.push(Watched { handle, sent_at, ring, is_new: true });
    }

    /// Works out each ring's tier for this tick, and queues the bodies that have been added.
    pub fn plan(&mut self, tick: u64) {
        let mut nearer = 0;
        let mut tier_by_rank = 0;
        for (ring, &count) in self.bodies_in_ring.iter().enumerate() {
            let middle_rank = nearer + count / 2;
            while CROWDED_RANKS.get(tier_by_rank).is_some_and(|&rank| middle_rank >= rank) {
                tier_by_rank += 1;
            }
            let tier_by_distance = FAR_RINGS.iter().filter(|&&far| ring >= far).count();
            self.tier_of_ring[ring] = tier_by_rank.max(tier_by_distance) as u8;
            nearer += count;
        }
        if self.arrivals.is_empty() {
            return;
        }
        // New bodies jump a queue only while it keeps up, or a flood of them would starve the rest.
        let is_behind = self.due_at(tick - 1);
        for watched in std::mem::take(&mut self.arrivals).into_iter().rev() {
            let tier = usize::from(self.tier_of_ring[usize::from(watched.ring)]);
            if is_behind[tier] {
                self.queues[tier].push_back(watched);
            } else {
                self.queues[tier].push_front(watched);
            }
        }
    }

    /// Takes out the next body of a tier, if its turn has come.
    pub fn take_due(&mut self, tier: usize, tick: u64) -> Option<Watched> {
        let watched = self.queues[tier].pop_front_if(|watched| watched.due_at(tier) <= tick)?;
        self.bodies_in_ring[usize::from(watched.ring)] -= 1;
        Some(watched)
    }

    /// Queues a body that has just had its turn, and gives its new tier.
    pub fn put_back(&mut self, handle: Handle, tick: u64, distance_squared: f64) -> usize {
        let ring = self.count_in_ring(distance_squared);
        let tier = usize::from(self.tier_of_ring[usize::from(ring)]);
        self.queues[tier].push_back(Watched { handle, sent_at: tick, ring, is_new: false });
        tier
    }

    /// For each tier, whether the turn of any of its bodies has come.
    pub fn due_at(&self, tick: u64) -> [bool; TIERS] {
        let is_due = |tier: usize, first: &Watched| first.due_at(tier) <= tick;
        std::array::from_fn(|tier| {
            self.queues[tier].front().is_some_and(|first| is_due(tier, first))
        })
    }

    /// The ticks between two turns of a tier's bodies. They are more while its queue is behind.
    pub fn interval(&self, tier: usize, tick: u64) -> u8 {
        let oldest = self.queues[tier].front().filter(|watched| !watched.is_new);
        let waited = oldest.map_or(0, |watched| tick - watched.sent_at);
        u8::try_from(waited.max(period(tier))).unwrap_or(u8::MAX)
    }

    fn count_in_ring(&mut self, distance_squared: f64) -> u8 {
        // A float's exponent with the first bit of its fraction is a logarithm, in half doublings.
        let half_doublings = |value: f32| value.to_bits() >> (f32::MANTISSA_DIGITS - 2);
        let ring = half_doublings(distance_squared as f32).saturating_sub(half_doublings(1.0));
        let ring = (ring as usize).min(RINGS - 1);
        self.bodies_in_ring[ring] += 1;
        ring as u8
    }
}

impl Watched {
    fn due_at(&self, tier: usize) -> u64 {
        if self.is_new { 0 } else { self.sent_at + period(tier) }
    }
}

/// The ticks in which a tier comes round.
fn period(tier: usize) -> u64 {
    1 << tier
}
