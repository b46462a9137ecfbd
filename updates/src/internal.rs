//! What voxrt's other crates need of this one beyond its API. Any release may change all of it.
//!
//! Each trait whose name ends in `Ext` adds methods to one public type.

pub use crate::falling::FallingBlockExt;
pub use crate::pending::{Pending, PendingExt};
pub use crate::placing::{cell_on_ground, has_body_in_the_way, is_replaceable};
