//! What voxrt's other crates need of this one beyond its API. Any release may change all of it.

pub use crate::client::{HostedExt, Touch};
pub use crate::server::ServerWorkExt;
pub use crate::server::saving::ServerSavingExt;
pub use crate::server::worlds::HostGroundExt;
