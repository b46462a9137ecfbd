//! Scenarios as they are played: a world, a body, and an input for each tick.

use serde::{Deserialize, Serialize};
use voxrt_physics::{Body, Input, Pose, Rules};

use crate::Failure;

/// All the scenarios of a folder, with their blocks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Suite {
    /// The folder's blocks, as the text of a block pack. Their names begin with `replay:`, so the
    /// pack loads into any table.
    pub pack: String,
    /// The scenarios that can be played, by the name of their file and then in its order.
    pub scenarios: Vec<Scenario>,
    /// Those that cannot, each with its cause. A file that is no list of scenarios counts as one.
    pub unplayable: Vec<Failure>,
}

impl Suite {
    /// The most ticks in all the scenarios of a folder together.
    pub const MAX_TICKS: usize = 250_000;
    /// The most sections that the fills of one scenario may touch, counted for each fill.
    pub const MAX_SECTIONS: usize = 1 << 16;

    /// The suite as JSON for runners in other languages, with the field names of these types. Every
    /// number is exact as an `f64`.
    pub fn to_json(&self) -> String {
        // Going through a `Value` widens each `f32`, so that no reader has to round twice.
        serde_json::to_value(self).expect("plain data always serialises").to_string()
    }
}

/// A world, a body, what it does, and where the game took it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scenario {
    /// Its name.
    pub id: String,
    /// Every rule set under which it must hold. The first is that of `start`.
    pub rules: Vec<Rules>,
    /// Whether lava's current is as strong as in the Nether.
    pub fast_lava: bool,
    /// The blocks, to be placed in this order. All else is air.
    pub fills: Vec<Fill>,
    /// The body before the first tick.
    pub start: Body,
    /// One entry for each tick.
    pub ticks: Vec<Tick>,
}

/// A box of one block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fill {
    /// A name from the suite's pack, or `air`.
    pub block: String,
    /// One corner, included.
    pub from: [i32; 3],
    /// The opposite corner, included.
    pub to: [i32; 3],
}

/// One tick of a scenario.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tick {
    /// A velocity to give the body before the step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set_velocity: Option<[f64; 3]>,
    /// A value for its `frozen_ticks` before the step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set_frozen_ticks: Option<u32>,
    /// The controls, always with a yaw and a pitch.
    pub input: Input,
    /// What must hold after the step. Most ticks have nothing.
    pub expected: Vec<Checkpoint>,
}

/// What the game recorded after one tick. A `None` was not recorded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The number of the tick. The first is 1.
    pub tick: usize,
    /// The centre of the feet.
    #[serde(default)]
    pub position: [Option<f64>; 3],
    /// In blocks per tick.
    #[serde(default)]
    pub velocity: [Option<f64>; 3],
    /// Whether the body is on the ground.
    pub on_ground: Option<bool>,
    /// Whether it sprints.
    pub sprinting: Option<bool>,
    /// Whether it flies.
    pub flying: Option<bool>,
    /// Whether it glides.
    pub gliding: Option<bool>,
    /// How it holds itself.
    pub pose: Option<Pose>,
}
