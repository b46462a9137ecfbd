//! The guest's side, and raw channels for tests. Any release may change all of it.

pub use crate::channels::Fault;
pub use crate::link::{GuestChannels, GuestSide, HostChannels, HostSide, LinkEvent};
