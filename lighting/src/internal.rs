//! What voxrt's other crates need of this one beyond its API. Any release may change all of it.
//!
//! Each trait whose name ends in `Ext` adds methods to one public type.

pub use crate::engine::{LightStatusExt, SmallEditsExt, UnloadedShadeExt};
pub use crate::raw::RawTask;
pub use crate::schedule::TasksExt;
pub use crate::shared_flood::free_spare_floods;
pub use crate::steps::{LightStep, StepsExt};
pub use crate::stitch::StitchingExt;
pub use crate::task::{LightResult, LightScratch, LightTask};
