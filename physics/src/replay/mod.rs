//! Recorded scenarios: positions and velocities taken from the game, and a check against them.
//!
//! A folder holds `blocks.json` and any number of topic files, each a list of scenarios.
//! [`Suite::load`] reads it, and [`Suite::run`] plays it.
//!
//! ```no_run
//! let report = voxrt_physics::replay::Suite::load("scenarios")?.run()?;
//! for failure in &report.failures {
//!     println!("{failure}");
//! }
//! println!("{report}"); // "272 passed, 0 failed"
//! # Ok::<(), voxrt_physics::replay::ReplayError>(())
//! ```

mod folder;
mod pack;
mod run;
mod topic;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use run::{Failure, Report};

use crate::{Body, Input, Pose, Rules};

/// All the scenarios of a folder, with their blocks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Suite {
    /// The folder's blocks, as the text of a block pack. Their names begin with `replay:`, so the
    /// pack loads into any table.
    #[doc(hidden)]
    pub pack: String,
    /// By the name of their file, and then in its order.
    #[doc(hidden)]
    pub scenarios: Vec<Scenario>,
}

/// A world, a body, what it does, and where the game took it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[doc(hidden)]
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
#[doc(hidden)]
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
#[doc(hidden)]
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
#[doc(hidden)]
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

/// Why scenarios could not be read or set up. One that runs and differs is a [`Failure`] instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// A file or the folder could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    Io {
        /// Which.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A file is not in the format, or is past a limit.
    #[error("{}: {message}", path.display())]
    Invalid {
        /// The file or the folder.
        path: PathBuf,
        /// What is wrong.
        message: String,
    },
    /// The suite's pack does not load.
    #[error("the scenarios' blocks do not load: {0}")]
    Pack(#[from] voxrt_core::BlockError),
}

impl Suite {
    /// The most ticks in all the scenarios of a folder together.
    pub const MAX_TICKS: usize = 250_000;
    /// The most sections that the fills of one scenario may touch, counted for each fill.
    pub const MAX_SECTIONS: usize = 1 << 16;

    /// The suite as JSON for the tests in other languages, with the field names of these types.
    /// Every number is exact as an `f64`.
    #[doc(hidden)]
    pub fn to_json(&self) -> String {
        // Going through a `Value` widens each `f32`, so that no reader has to round twice.
        serde_json::to_value(self).expect("plain data always serialises").to_string()
    }
}
