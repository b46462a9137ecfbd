//! What voxrt's other crates need of this one beyond its API. Any release may change all of it.
//!
//! Each trait whose name ends in `Ext` adds methods to one public type.

pub use crate::falling::FallingBlockExt;
pub use crate::pending::{Pending, PendingExt};
pub use crate::placing::{is_replaceable, upright_form};
