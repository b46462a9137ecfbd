//! What voxrt's other crates need of this one beyond its API. Any release may change all of it.

pub use crate::figures::FiguresExt;
pub use crate::figures::apart::{ApartExt, FirstPerson, StageExt};
pub use crate::things::ColliderPose;
