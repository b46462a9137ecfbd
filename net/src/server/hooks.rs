//! Where a game adds its rules to a server, and what it hears back.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use voxrt_core::{BlockId, BlockPos, Face};
use voxrt_physics::{Body, StepEvents};
use voxrt_runtime::ProjectileHit;
use voxrt_runtime::{BodyId, World, WorldError};

use super::Server;
use crate::{ClientId, Hand, Item, Slot, WorldId};

/// A game's rules on a server, for [`Server::set_hooks`]. `()` has none.
#[allow(unused_variables, reason = "the names document the arguments")]
pub trait ServerHooks {
    /// Lets a client in, or gives the reason that it is shown. It is asked again when a player
    /// wants another name.
    fn admit(&mut self, joiner: &Joiner<'_>) -> Result<(), String> {
        Ok(())
    }

    /// Whether a player may do a thing that has passed the server's own checks.
    fn allow(&mut self, client: ClientId, world: WorldId, deed: &Deed) -> bool {
        true
    }

    /// Sees a player's body after each of its ticks, and may change it. The client cannot predict
    /// a change, and is corrected.
    fn after_step(
        &mut self,
        client: ClientId,
        world: &World,
        body: &mut Body,
        events: &StepEvents,
    ) {
    }
}

impl ServerHooks for () {}

/// Hooks whose state the game shares. It must not hold the lock while the server ticks.
impl<Hooks: ServerHooks> ServerHooks for Arc<Mutex<Hooks>> {
    fn admit(&mut self, joiner: &Joiner<'_>) -> Result<(), String> {
        self.lock().unwrap_or_else(PoisonError::into_inner).admit(joiner)
    }

    fn allow(&mut self, client: ClientId, world: WorldId, deed: &Deed) -> bool {
        self.lock().unwrap_or_else(PoisonError::into_inner).allow(client, world, deed)
    }

    fn after_step(
        &mut self,
        client: ClientId,
        world: &World,
        body: &mut Body,
        events: &StepEvents,
    ) {
        self.lock().unwrap_or_else(PoisonError::into_inner).after_step(client, world, body, events);
    }
}

impl Server {
    /// Installs a game's hooks, in place of any earlier ones. To go on using their state, give an
    /// `Arc<Mutex<_>>` and keep a clone of it.
    pub fn set_hooks(&mut self, hooks: impl ServerHooks + Send + 'static) {
        self.hooks = InstalledHooks(Mutex::new(Box::new(hooks)));
    }
}

/// A server's hooks. The mutex is never locked: it only lets threads share a `&Server`.
pub struct InstalledHooks(Mutex<Box<dyn ServerHooks + Send>>);

impl InstalledHooks {
    pub fn get(&mut self) -> &mut dyn ServerHooks {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).as_mut()
    }
}

impl Default for InstalledHooks {
    fn default() -> Self {
        Self(Mutex::new(Box::new(())))
    }
}

impl fmt::Debug for InstalledHooks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("InstalledHooks")
    }
}

/// A client that asks to join.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Joiner<'a> {
    /// Its connection.
    pub client: ClientId,
    /// The name that it asks for. It is free, or belongs to this token.
    pub name: &'a str,
    /// The world that it would enter.
    pub world: WorldId,
    /// What its host gave it to prove who it is, if anything.
    pub token: &'a [u8],
}

/// A thing that a player does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Deed {
    /// Starts on a block that takes time to break.
    #[non_exhaustive]
    StartDig {
        /// Its cell.
        position: BlockPos,
    },
    /// Breaks a block, or takes a fluid's source in a bucket.
    #[non_exhaustive]
    Break {
        /// Its cell.
        position: BlockPos,
        /// The block that was there, or the fluid that is taken.
        block: BlockId,
        /// The data that is dropped with the block, such as a chest's contents.
        data: Option<Vec<u8>>,
    },
    /// Places a block.
    #[non_exhaustive]
    Place {
        /// Its cell.
        position: BlockPos,
        /// The state that the cell gets. Where water fills a block, it is that block.
        block: BlockId,
        /// The hand that held it.
        hand: Hand,
        /// The second cell of a door, a bed or a tall plant.
        other_cell: Option<BlockPos>,
    },
    /// Uses an item that places nothing, or an empty hand on a block. Opening a door counts as that.
    #[non_exhaustive]
    Use {
        /// The hand.
        hand: Hand,
        /// The game's id of the item.
        item: u32,
        /// The side of a block that the player pointed at, if any.
        target: Option<(BlockPos, Face)>,
    },
    /// Lets go of an item that stayed in use. It cannot be refused.
    #[non_exhaustive]
    Release {
        /// The hand.
        hand: Hand,
        /// The game's id of the item.
        item: u32,
        /// For how many of the player's ticks it was in use.
        ticks: u64,
    },
    /// Hits a body.
    #[non_exhaustive]
    Hit {
        /// The body, in the player's world.
        body: BodyId,
    },
    /// Puts an item of its own choice in a slot.
    #[non_exhaustive]
    SetItem {
        /// The slot.
        slot: Slot,
        /// The item.
        item: Item,
    },
    /// Says something to everyone.
    #[non_exhaustive]
    Chat {
        /// The line.
        text: String,
    },
    /// Returns to the spawn, by its own wish or after a fall out of the world.
    Respawn,
    /// Goes to another world.
    #[non_exhaustive]
    ChangeWorld {
        /// That world.
        world: WorldId,
    },
    /// Throws items away.
    #[non_exhaustive]
    Drop {
        /// The slot that they are from.
        slot: Slot,
        /// The items.
        item: Item,
    },
    /// Picks up dropped items. If that is refused, it is asked again in each tick that it touches them.
    #[non_exhaustive]
    PickUp {
        /// The body that they are.
        body: BodyId,
        /// Those of them that it has room for.
        item: Item,
    },
    /// Shows others another skin.
    #[non_exhaustive]
    SetSkin {
        /// That skin's 64×64 pixels.
        pixels: Vec<u8>,
    },
}

/// What happened in a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ServerEvent {
    /// A player has joined, or has come from another world.
    #[non_exhaustive]
    Entered {
        /// The player.
        client: ClientId,
        /// Where it is now.
        world: WorldId,
    },
    /// A connection has ended. Send what [`Server::take_outgoing`] has for it
    /// before the next tick, and close it.
    #[non_exhaustive]
    Left {
        /// The connection.
        client: ClientId,
        /// The player's name, if it had joined.
        name: Option<String>,
        /// Why.
        reason: String,
    },
    /// A player has done something.
    #[non_exhaustive]
    Did {
        /// The player.
        client: ClientId,
        /// Where.
        world: WorldId,
        /// What.
        deed: Deed,
    },
    /// A player's edit that [`ServerEvent::Did`] told of could not be saved, and has been undone.
    /// No client has seen it.
    #[non_exhaustive]
    Undone {
        /// The player.
        client: ClientId,
        /// Where.
        world: WorldId,
        /// What.
        deed: Deed,
    },
    /// A passive body has landed, hit something, entered a fluid, or been pushed or crushed.
    #[non_exhaustive]
    Stepped {
        /// The world.
        world: WorldId,
        /// The body.
        body: BodyId,
        /// What has happened.
        events: StepEvents,
    },
    /// A projectile has hit something.
    #[non_exhaustive]
    Hit {
        /// The world.
        world: WorldId,
        /// Which one, and what it has hit.
        arrival: ProjectileHit,
    },
    /// A projectile has been removed at the end of its lifetime.
    #[non_exhaustive]
    Expired {
        /// The world.
        world: WorldId,
        /// The projectile.
        body: BodyId,
    },
    /// A tick that the game has booked with [`World::book_tick`] has come due.
    #[non_exhaustive]
    Due {
        /// The world.
        world: WorldId,
        /// Its cell.
        position: BlockPos,
        /// The state that is there.
        block: BlockId,
    },
    /// A world has failed to load a column, to read a saved player, or to commit.
    #[non_exhaustive]
    Failed {
        /// The world.
        world: WorldId,
        /// Why.
        error: WorldError,
    },
    /// A world refuses its players' edits, because its storage fails or has not answered for ten
    /// seconds. They have been told.
    #[non_exhaustive]
    Paused {
        /// The world.
        world: WorldId,
    },
    /// A world that was paused takes edits again.
    #[non_exhaustive]
    Resumed {
        /// The world.
        world: WorldId,
    },
    /// A client has sent a message of the game's own.
    #[non_exhaustive]
    Custom {
        /// The client.
        client: ClientId,
        /// The message.
        bytes: Vec<u8>,
    },
    /// A player has taken another name, which [`Server::player`] gives.
    #[non_exhaustive]
    Renamed {
        /// The player.
        client: ClientId,
        /// The name that it had.
        old_name: String,
    },
}
