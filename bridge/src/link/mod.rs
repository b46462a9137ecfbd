//! A *link* is one mapping, with a host at one end and a guest at the other. Every reconnection makes a new one.

mod folder;
mod guest_side;
mod host_side;
mod layout;
mod lock;
mod mapping;
mod pulse;

use std::fmt;

pub use guest_side::{GuestChannels, GuestSide};
pub use host_side::{HostChannels, HostSide};

use crate::BridgeError;

/// One of the two ends of a bridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Host,
    Guest,
}

impl Side {
    fn name(self) -> &'static str {
        match self {
            Self::Host => "host",
            Self::Guest => "guest",
        }
    }

    fn peer(self) -> Self {
        match self {
            Self::Host => Self::Guest,
            Self::Guest => Self::Host,
        }
    }
}

/// Why a link has ended. A side that ends one tells its peer this, in its *goodbye*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// One side has exited or was killed.
    Exit = 1,
    /// The mapping was overwritten or cut short.
    Broken = 2,
    /// One side has had no heartbeat for ten seconds.
    Silence = 3,
    /// The guest cannot use this host's version of the protocol.
    Incompatible = 4,
    /// Another host or guest has taken over.
    Replaced = 5,
}

impl Ending {
    /// What a goodbye word says, if anything.
    fn from_word(word: u32) -> Option<Self> {
        let all = [Self::Exit, Self::Broken, Self::Silence, Self::Incompatible, Self::Replaced];
        let known = all.into_iter().find(|&ending| ending as u32 == word);
        (word != 0).then(|| known.unwrap_or(Self::Broken))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Exit => "the other side has exited",
            Self::Broken => "the shared memory was damaged",
            Self::Silence => "one side was silent for ten seconds",
            Self::Incompatible => "the two sides have different versions of the protocol",
            Self::Replaced => "another process has taken over",
        })
    }
}

/// What has become of a side's link.
#[derive(Debug)]
pub enum LinkEvent {
    /// There is a new one, whose channels are empty.
    Linked,
    /// It has ended.
    Unlinked(Ending),
    /// None could be made.
    Failed(BridgeError),
}
