//! Recorded scenarios: positions and velocities taken from the game, and a check against them.
//!
//! A folder holds `blocks.json` and any number of topic files, each a list of scenarios.
//! [`Suite::load`] reads it, and [`Suite::run`] plays it. `docs/movement.md` describes the files.
//!
//! ```no_run
//! let report = voxrt_replay::Suite::load("scenarios")?.run()?;
//! for failure in &report.failures {
//!     println!("{failure}");
//! }
//! println!("{report}"); // "272 passed, 0 failed"
//! # Ok::<(), voxrt_replay::ReplayError>(())
//! ```

mod blocks;
mod error;
mod folder;
mod json;
mod report;
mod run;
mod suite;
mod topic;

pub use error::ReplayError;
pub use report::{Cause, Failure, Report};
pub use suite::{Checkpoint, Fill, Scenario, Suite, Tick};
