//! The options that a server is made with.

use voxrt_physics::Body;
use voxrt_physics::internal::BodyExt;
use voxrt_runtime::View;
use voxrt_runtime::internal::ViewExt;

use crate::error::Result;
use crate::limits::MAX_ACTION_REACH;
use crate::{Mining, NetError};

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;
pub(super) const DEFAULT_BYTES_PER_TICK: usize = 64 * KIB;

/// How a server treats its players.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ServerOptions {
    /// The most players at once. The default is 256.
    pub max_players: usize,
    /// The greatest radius of a view, in sections. A client that asks for more gets this, which by
    /// default is 64.
    pub max_radius: u32,
    /// The bytes of sections that each client is sent in a tick. The default is 64 KiB.
    pub bytes_per_tick: usize,
    /// How far from the eye a player acts, in blocks. The default is 5.
    pub reach: f64,
    /// How fast a player digs until told otherwise. The default is at once.
    pub mining: Mining,
    /// The body of a new player, but for its position. The default may fly. A saved player's
    /// abilities follow it too, except those that the game has changed.
    pub body: Body,
    /// Whether a name belongs to the first token that it is used with, as it does by default. Turn
    /// it off if [`ServerHooks::admit`](crate::ServerHooks::admit) proves who a player is.
    pub claim_names: bool,
    /// Whether it ticks its worlds, and players' edits follow the rules of block updates, as by
    /// default. Without, nothing flows or falls, and each edit writes just the block that is held.
    pub updates: bool,
}

impl Default for ServerOptions {
    fn default() -> Self {
        Self {
            max_players: 256,
            max_radius: View::MAX_RADIUS,
            bytes_per_tick: DEFAULT_BYTES_PER_TICK,
            reach: 5.0,
            mining: Mining::Instant,
            body: Body::default().with(|body| body.may_fly = true).expect("a valid body"),
            claim_names: true,
            updates: true,
        }
    }
}

impl ServerOptions {
    pub(super) fn check(&self) -> Result {
        View::new(self.max_radius.max(1)).checked()?;
        self.mining.checked()?;
        let Self { reach, bytes_per_tick, .. } = *self;
        if !(0.0..=MAX_ACTION_REACH).contains(&reach) {
            let problem =
                format!("`reach` must be from 0 to {MAX_ACTION_REACH} blocks, not {reach}");
            return Err(NetError::Invalid(problem));
        }
        if !(256..=4 * MIB).contains(&bytes_per_tick) {
            let problem =
                format!("`bytes_per_tick` must be from 256 to 4 MiB, not {bytes_per_tick}");
            return Err(NetError::Invalid(problem));
        }
        Ok(())
    }

    /// The bytes that a client may leave unacknowledged before it is sent no more: a second's worth.
    pub(super) fn window_bytes(&self) -> usize {
        (self.bytes_per_tick * 20).max(256 * KIB)
    }
}

/// How one world of a server treats its players and their items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldRules {
    /// Whether players take any item that they like, and placing spends none, as by default. Otherwise
    /// they gather: breaking a block yields it, and placing one spends it.
    pub creative: bool,
    /// Whether players have another inventory here than in the other worlds. By default they do not.
    pub own_inventory: bool,
    /// Whether players may bring their own ground and move themselves, as one does who plays inside
    /// another game. They can then go anywhere, so it is only for players that you trust. By default
    /// they may not.
    ///
    /// Such a world [awaits regions](voxrt_physics::HostGeometry::await_regions): nothing in it moves
    /// where no player has brought ground, not even a player who brings none.
    pub host_ground: bool,
}

impl Default for WorldRules {
    fn default() -> Self {
        Self { creative: true, own_inventory: false, host_ground: false }
    }
}
