//! What voxrt's other crates need of this one beyond its API. Any release may change all of it.
//!
//! Each trait whose name ends in `Ext` adds methods to one public type.

pub use crate::body::BodyExt;
pub use crate::events::StepEventsExt;
pub use crate::host::HostGeometryExt;
pub use crate::input::InputExt;
