//! A guest: a player who plays inside a game in another process. Only C has it.

#[c_only]
use voxrt::bridge::{Ending, Hit as GuestHit, ToolKind};

#[c_only]
use crate::calls::guest::{GuestHandle, Visiting};

/// A player, its world and its HUD, for a host: a game in another process that uses voxrt_host.h.
/// Its points and directions are in voxrt's space, whatever the host's is.
#[owner] #[c(vxr_guest)] #[holds(GuestHandle)] #[c_only]
struct Visiting;

#[prefix(TOOL)] #[c_only]
enum ToolKind {
    /// A tool that strikes what the player points at.
    Blade,
    /// One that is drawn while the use button is held, and shoots an arrow when that is let go.
    Bow,
    /// One that takes a fluid's source.
    Bucket,
}

/// An item that places no block, which the inventory offers and the host can give.
#[closed] #[input] #[c(vxr_tool)] #[c_only]
struct ToolDef {
    /// What the host calls it, such as `sword`.
    name: String,
    /// The `id` of its vxr_item. No two tools have the same, and only a bucket may have 0.
    id: u32,
    /// How it is used, and so what it looks like.
    kind: ToolKind,
    /// How much a blow with it hurts, or an arrow from it at its full speed, in half hearts.
    strength: f32,
    /// How hard that pushes. A plain blow has 0.4.
    knockback: f32,
}

/// Who a guest's player is, what it has, and where its worlds are. The defaults are all zero.
#[input] #[c(vxr_guest_def)] #[c_only]
struct GuestDef {
    /// Whether it waits for another host when its own has exited. By default it finishes.
    stay: bool,
    /// The player's name, by default `Player`.
    name: Option<String>,
    /// Its view, and how its copy of a world is lit and meshed. The host draws with the resources of
    /// the `blocks` in its `world_def`. With none, the client has the defaults and coloured light.
    client_def: Option<ClientOptions>,
    /// What each server that `open_world` is given starts from.
    server_def: Option<ServerOptions>,
    /// The pixels of the skin that it wears, as vxr_client_set_skin takes them.
    #[count(skin_bytes)] skin: Option<Vec<u8>>,
    /// Its tools, by default a `sword`, a `bow` and a `bucket`.
    #[count(tool_count)] tools: Option<Vec<ToolDef>>,
    /// What a player with nothing gets in a creative world, from the first slot on: up to 9 names of
    /// tools or of blocks, or "" for an empty slot. The default is seven blocks and the first two tools.
    hotbar: Option<Vec<String>>,
    /// Sets up a server in this process for each of the host's world ids. With NULL, the player joins
    /// a server elsewhere: see vxr_guest_connect.
    open_world: vxr_open_world_fn,
    /// It and `open_world` are kept, and must stay valid until the guest is freed.
    userdata: *mut c_void,
}

/// A hit on one of the host's characters. The host applies the damage and the push.
#[input] #[c(vxr_guest_hit)] #[c_only]
struct GuestHit {
    /// The host's id of that character.
    actor: u64,
    /// Where on its box.
    point: Vec3,
    /// Which way it is pushed, of unit length.
    direction: Vec3,
    /// How hard. A plain blow has 0.4.
    knockback: f32,
    /// How much it hurts, in half hearts.
    strength: f32,
    /// What has struck, in the game's own words.
    #[set(value.weapon = weapon)] weapon: Option<String>,
}

#[c_only]
enum Ending {
    /// No link has ended.
    #[nothing] None,
    /// The host has exited or was killed.
    Exit,
    /// The shared memory was overwritten or cut short.
    Broken,
    /// One side was silent for ten seconds.
    Silence,
    /// The guest cannot use the host's version of the protocol.
    Incompatible,
    /// Another process has taken over.
    Replaced,
}

/// Something that has happened to a guest. A later release may add more.
#[c(vxr_guest_event)] #[prefix(GUEST)] #[c_only]
enum GuestNews {
    /// A host is linked.
    Linked,
    /// The host has gone, with this `ending`. The world stays open, and has been saved.
    Unlinked { ending: Ending },
    /// A host is refused, and `text` says why.
    Refused { text: String },
    /// `text` is for the log, such as why a record of the host's was dropped, or a save has failed.
    Problem { text: String },
    /// The host's `world_id` is open, with a new server and a new client. Those before are stale.
    Opened { world_id: u64 },
    /// The host's character `actor`, or none for 0, has hit the player with the weapon `name` and a
    /// `strength` in half hearts. The guest has applied the `knockback` along `direction`.
    Blow { actor: u64, direction: Vec3, knockback: f32, strength: f32, name: String },
    /// The host has sent a message of the game's own, with a `name` and `bytes`.
    Custom { name: String, #[count(size)] bytes: Vec<u8> },
    /// A server elsewhere has turned the player away. Close the connection.
    TurnedAway,
}
