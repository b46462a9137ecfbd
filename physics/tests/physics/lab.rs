//! A small world with one body in it.

use proptest::test_runner::{Config, RngSeed};
use voxrt_core::{BlockBox, BlockTable, SectionMap};
use voxrt_physics::internal::{BodyExt, StepEventsExt};
use voxrt_physics::{Body, BodyState, HostGeometry, Input, Keys, Rules, Scene, StepEvents};

pub const OLD: Rules = Rules::Java1_19_3;
pub const NEW: Rules = Rules::Java26_2;
pub const BOTH: [Rules; 2] = [OLD, NEW];

/// Half of a player's width.
pub const HALF: f64 = 0.3_f32 as f64;
/// What the air leaves of a vertical speed, and of a horizontal one.
pub const RISE_DRAG: f64 = 0.98_f32 as f64;
pub const AIR_DRAG: f64 = 0.91_f32 as f64;
/// The vertical velocity of a body that stands still.
pub const RESTING: f64 = -0.08 * RISE_DRAG;

#[derive(Clone)]
pub struct Lab {
    pub map: SectionMap,
    pub geometry: HostGeometry,
    pub body: Body,
}

impl Lab {
    /// A body at (0.5, 0, 0.5), in nothing but air.
    pub fn void(rules: Rules) -> Self {
        let map = SectionMap::new(BlockTable::builtin());
        let lab = Self { map, geometry: HostGeometry::new(), body: Body::default() };
        lab.at([0.5, 0.0, 0.5]).with(|body| body.rules = rules)
    }

    /// The same body at rest on a floor of stone.
    pub fn floor(rules: Rules) -> Self {
        Self::void(rules).fill("stone", [-24, -1, -24], [24, -1, 24]).standing()
    }

    pub fn standing(self) -> Self {
        self.with(|body| (body.on_ground, body.velocity) = (true, [0.0, RESTING, 0.0]))
    }

    pub fn fill(mut self, block: &str, from: [i32; 3], to: [i32; 3]) -> Self {
        let block = self.map.table().id(block).unwrap();
        self.map.fill(BlockBox::new(from, to), block).unwrap();
        self
    }

    pub fn put(self, block: &str, cell: [i32; 3]) -> Self {
        self.fill(block, cell, cell)
    }

    pub fn with(self, change: impl FnOnce(&mut BodyState)) -> Self {
        Self { body: self.body.with(change).unwrap(), ..self }
    }

    pub fn at(self, position: [f64; 3]) -> Self {
        self.with(|body| body.position = position)
    }

    pub fn moving(self, velocity: [f64; 3]) -> Self {
        self.with(|body| body.velocity = velocity)
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene::new(&self.map).with_geometry(&self.geometry)
    }

    pub fn step(&mut self, input: &Input) -> StepEvents {
        let mut body = self.body;
        let events = self.scene().step(&mut body, input).unwrap();
        self.body = body;
        events
    }

    /// Holds keys for some ticks, and sums up what happened.
    pub fn hold(&mut self, names: &str, ticks: usize) -> StepEvents {
        (0..ticks).fold(StepEvents::default(), |all, _| all.merged(self.step(&keys(names))))
    }

    /// The body after keys have been held.
    pub fn after(mut self, names: &str, ticks: usize) -> Body {
        self.hold(names, ticks);
        self.body
    }
}

pub fn keys(names: &str) -> Input {
    names.parse::<Keys>().unwrap().into()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(26), failure_persistence: None, ..Config::default() }
}
