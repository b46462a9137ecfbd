//! Where a game has its say in what a player's hands do.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use voxrt_core::{BlockPos, Face};
use voxrt_physics::RayHit;

use super::Client;
use crate::{Button, Hand};

/// A game's rules on a client, for [`Client::set_hooks`]. `()` has none.
#[allow(unused_variables, reason = "the names document the arguments")]
pub trait ClientHooks {
    /// Sees each attempt to act, and may cancel it or its swing.
    fn attempt(&mut self, attempt: &Attempt) -> Verdict {
        Verdict::Allow
    }

    /// Whether a step of a dig goes ahead. If not, nothing is sent, and the dig stays as it was.
    fn mining(&mut self, step: &MiningStep) -> bool {
        true
    }
}

impl ClientHooks for () {}

/// Hooks whose state the game shares. It must not hold the lock while the client runs a frame.
impl<Hooks: ClientHooks> ClientHooks for Arc<Mutex<Hooks>> {
    fn attempt(&mut self, attempt: &Attempt) -> Verdict {
        self.lock().unwrap_or_else(PoisonError::into_inner).attempt(attempt)
    }

    fn mining(&mut self, step: &MiningStep) -> bool {
        self.lock().unwrap_or_else(PoisonError::into_inner).mining(step)
    }
}

impl Client {
    /// Installs a game's hooks, in place of any earlier ones. To go on using their state, give an
    /// `Arc<Mutex<_>>` and keep a clone of it.
    pub fn set_hooks(&mut self, hooks: impl ClientHooks + Send + 'static) {
        self.hooks = InstalledHooks(Box::new(hooks));
    }
}

/// A try at acting, as [`ClientHooks::attempt`] sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attempt {
    /// The button.
    pub button: Button,
    /// The hand. Use tries the main hand and then the other.
    pub hand: Hand,
    /// Whether the button is being held, and not newly pressed.
    pub held: bool,
    /// What the player points at.
    pub target: Option<RayHit>,
}

/// What [`ClientHooks::attempt`] makes of an attempt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It goes ahead.
    #[default]
    Allow,
    /// It goes ahead, but the hand does not swing.
    NoSwing,
    /// Nothing happens. For the main hand's use, the other hand is not tried.
    Cancel,
}

/// A step of a dig, as [`ClientHooks::mining`] sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MiningStep {
    /// The block's cell.
    pub position: BlockPos,
    /// The side pointed at.
    pub face: Face,
    /// Whether it would start the dig, and not advance it.
    pub starts: bool,
    /// The progress that it would bring, from 0 to 1, at which the block breaks.
    pub progress: f32,
}

pub struct InstalledHooks(pub Box<dyn ClientHooks + Send>);

impl Default for InstalledHooks {
    fn default() -> Self {
        Self(Box::new(()))
    }
}

impl fmt::Debug for InstalledHooks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("InstalledHooks")
    }
}
