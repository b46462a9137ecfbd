//! What each side keeps up to date of the things around the player.

use super::Bounds;
use crate::limits::{MAX_ACTORS, MAX_ENTITIES, MAX_FLOAT};
use crate::wire::{Flaw, require, wire_enum, wire_struct};

wire_struct! {
    /// The host's still water in 16×16 columns around the player.
    #[derive(Copy)]
    pub struct Water {
        /// The epoch that it belongs to.
        pub epoch: u32,
        /// The least x and z of the columns.
        pub corner: [i32; 2],
        /// The y of the surface in each column, with x changing fastest.
        pub surfaces: [f64; 256],
    }
}

impl Water {
    /// The columns along each side.
    pub const SIDE: usize = 16;
    /// The surface of a column with no water.
    pub const DRY: f64 = -MAX_FLOAT;
}

wire_struct! {
    /// One of the host's characters. The guest gives it a *stand-in*: an unseen body that can be hit.
    #[derive(Copy, Default)]
    pub struct Actor {
        /// The host's own number for it, which is not 0.
        pub id: u64,
        /// The middle of its base.
        pub position: [f64; 3],
        /// Of its box.
        pub width: f32,
        /// Of its box.
        pub height: f32,
        /// From 0 to 1, for the HUD.
        pub health: f32,
        /// A sum of the constants below.
        pub flags: u32,
    }
}

impl Actor {
    /// Blows and arrows stop at it, and are not reported.
    pub const PEACEFUL: u32 = 1;
}

wire_struct! {
    /// The host's characters near the player.
    #[derive(Default)]
    pub struct Actors {
        /// In no particular order.
        pub actors: Vec<Actor>,
    }
    where check_actors
}

fn check_actors(table: &Actors) -> Result<(), Flaw> {
    require(table.actors.len() <= MAX_ACTORS, "it has over 256 actors")?;
    require(table.actors.iter().all(|actor| actor.id != 0), "an actor has the id 0")?;
    let has_size = |actor: &Actor| actor.width > 0.0 && actor.height > 0.0;
    require(table.actors.iter().all(has_size), "an actor's width or height is not above 0")
}

wire_enum! {
    /// What an entity is.
    pub enum EntityKind {
        /// Anything else, such as a server's creature.
        Other = 0,
        /// Another player.
        Player = 1,
        /// A dropped item.
        Item = 2,
        /// An arrow or the like.
        Projectile = 3,
    }
}

wire_struct! {
    /// A body in the guest's world other than its own player.
    #[derive(Default)]
    pub struct Entity {
        /// What tells it from the others.
        pub id: u64,
        /// What it is.
        pub kind: EntityKind,
        /// Of its box.
        pub width: f32,
        /// Of its box.
        pub height: f32,
        /// Where it looks, of unit length.
        pub direction: [f32; 3],
        /// The middle of its base.
        pub position: [f64; 3],
        /// A player's name, or for any other its kind, such as `sheep`.
        pub name: String,
    }
}

wire_struct! {
    /// A block that is being broken.
    #[derive(Copy, Default)]
    pub struct Crack {
        /// Its cell.
        pub bounds: Bounds,
        /// From 0 to 1.
        pub progress: f32,
    }
}

wire_struct! {
    /// What is around the guest's player.
    #[derive(Default)]
    pub struct Entities {
        /// The boxes of the block that it points at, if any.
        pub outline: Vec<Bounds>,
        /// The block that it is breaking, if any.
        pub cracks: Vec<Crack>,
        /// The nearest first.
        pub entities: Vec<Entity>,
    }
    where check_entities
}

fn check_entities(table: &Entities) -> Result<(), Flaw> {
    require(table.entities.len() <= MAX_ENTITIES, "it has over 256 entities")
}
