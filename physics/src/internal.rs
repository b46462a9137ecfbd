//! What voxrt's other crates need of this one beyond its API. Any release may change all of it.
//!
//! Each trait whose name ends in `Ext` adds methods to one public type.

pub use crate::body::BodyExt;
pub use crate::collider::ColliderMoveExt;
pub use crate::collider::ShoveExt;
pub use crate::error::{PhysicsErrorExt, check_area, check_ball};
pub use crate::events::StepEventsExt;
pub use crate::host::HostGeometryExt;
pub use crate::host::{ColliderExt, CopyingExt, RegionPiece, SectionStamp, Stamp};
pub use crate::input::InputExt;
pub use crate::places::{PlaceIndex, shrink_if_mostly_empty};
pub use crate::projectile::StuckExt;
pub use crate::rest::{REST_MARGIN, RestExt, Step, Stepped, is_idle, may_rest, surroundings};
