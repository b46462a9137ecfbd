//! The guest's side, and raw channels for tests. Any release may change all of it.

pub use crate::channels::Fault;
pub use crate::link::{GuestChannels, GuestSide, HostChannels, HostSide, LinkEvent};
use crate::wire::{Record, Wire, Writer};

/// The words of a slot's message, which must be one that the protocol allows.
pub fn words_of(message: &impl Wire) -> Vec<u32> {
    let mut words = Vec::new();
    message.put(&mut Writer::over(&mut words)).expect("a message that is allowed");
    words
}

/// The same for a ring's record, with its kind.
pub fn kind_and_words_of(record: &impl Record) -> (u32, Vec<u32>) {
    let mut words = Vec::new();
    (record.put(&mut Writer::over(&mut words)).expect("a record that is allowed"), words)
}
