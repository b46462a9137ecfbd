//! Shared worlds: a server and a client.

use voxrt::WorldError;
use voxrt::internal::Coded;
use voxrt::net::{Attempt, Button, ClientEvent, ClientId, ClientOptions, ClientStats, Deed, Dig};
use voxrt::net::{Hand, Item, MiningStep, OtherBody, Prediction, ServerEvent, ServerOptions, Slot};
use voxrt::net::{Verdict, WorldId, WorldRules};

use voxrt::net::DrawnCollider;
use crate::calls::physics::quaternion_of;
use crate::calls::net::{Playing, Serving};

type UseTarget = (BlockPos, Face);

#[id(u64)]
struct ClientId;

#[id(u64)]
struct WorldId;

#[id(u32)] #[get(value.index())] #[make(slot_of(number)?)]
struct Slot;

/// Owns worlds and the bodies in them, and keeps its clients in step. It opens no socket: carry its
/// messages over anything that keeps them whole and, for the best play, in order.
#[owner] #[c(vxr_server)] #[holds(SharedServer)]
struct Serving;

/// One player's side of a shared world: a copy of what it sees, and its predicted body.
#[owner] #[c(vxr_client)] #[holds(SharedClient)]
struct Playing;

/// The bytes of one message between a server and a client.
#[closed] #[output] #[internal]
struct Message { #[count(size)] data: Vec<u8> }

enum Hand {
    /// The hand that holds the selected slot of the hotbar, whose slots are 0 to 8.
    Main,
    /// The hand that holds slot 9.
    Off,
}

enum Button {
    /// The button that breaks a block, or hits a body.
    Attack,
    /// The one that opens a door, places a block, or uses an item.
    Use,
    /// The one that picks the block pointed at.
    Pick,
}

/// What is in a slot: a stack of equal items, or by default nothing.
#[input] #[output]
struct Item {
    /// The game's own number for it. voxrt only passes it on.
    id: u32,
    /// The name of the block that using it places.
    block: Option<String>,
    /// Whether it stays in use until the button is let go, as a bow does.
    sustained: bool,
    /// Whether using it takes a fluid's source, as an empty bucket does. A full one is an item that
    /// places the fluid.
    takes_fluid: bool,
    /// How many there are, up to 64. It is 0 for an empty slot. Where an item is given, 0 counts as 1.
    #[set(value.count = count_of(count))] count: u32,
}

/// How one world of a server treats its players and their items.
#[input] #[c(vxr_world_rules_def)] #[defaults(WorldRules::default())]
struct WorldRules {
    /// Whether players take any item that they like, and placing spends none, as by default. Otherwise
    /// they gather: breaking a block yields it, and placing one spends it.
    creative: bool,
    /// Whether players have another inventory here than in the other worlds. By default they do not.
    own_inventory: bool,
    /// Whether players may bring their own ground and move themselves, as one does who plays inside
    /// another game. They can then go anywhere, so it is only for players that you trust. Nothing in such
    /// a world moves where no player has brought ground. By default they may not.
    host_ground: bool,
}

/// How a server treats its players.
#[input] #[c(vxr_server_def)] #[defaults(ServerOptions::default())]
struct ServerOptions {
    /// The most players at once, by default 256.
    max_players: u32,
    /// The greatest radius of a view, by default 64 sections.
    max_radius: u32,
    /// The bytes of sections that each client is sent in a tick, by default 65,536.
    bytes_per_tick: u32,
    /// How far from the eye a player acts, by default 5 blocks.
    reach: f64,
    /// How fast a player digs: 1 is a bare hand, and 8 a diamond tool. The default, infinity,
    /// breaks any block at once.
    #[get(f64::INFINITY)] #[set(value.mining = mining_at(mining_speed))] mining_speed: Limit,
    /// The body of a new player, but for its position. The default may fly. A saved player's
    /// abilities follow it too, except those that the game has changed.
    #[set(value.body = body.try_into()?)] body: Option<BodyState>,
    /// Whether a name belongs to the first token that it is used with. It does by default; turn it
    /// off if the hook `admit` proves who a player is.
    claim_names: bool,
    /// Whether it ticks its worlds, and players' edits follow the rules of block updates, as by
    /// default. Without, nothing flows or falls, and each edit writes just the block that is held.
    updates: bool,
}

/// What a server knows of a player.
#[output] #[internal]
struct PlayerInfo {
    /// Whether it has been sent all of its view.
    has_whole_view: bool,
    name: String,
    /// The world that it is in.
    world: WorldId,
    /// Its body in that world, which may be pushed or given effects there.
    body: BodyId,
    /// The bytes that its connection has been given to send.
    bytes_sent: u64,
}

/// The side of a block that an item is used on.
#[closed] #[output]
struct UseTarget {
    #[get(value.0)] position: BlockPos,
    #[get(value.1)] face: Face,
}

/// A thing that a player does, which the hook `allow` sees first. A later release may add more.
enum Deed {
    /// It starts on the block at `position`, which takes time to break.
    StartDig { position: BlockPos },
    /// It breaks `block` at `position`, which drops its `data`, or takes that fluid in a bucket.
    Break { position: BlockPos, block: BlockId, #[count(data_size)] data: Option<Vec<u8>> },
    /// It places `block` at `position`, with `hand`. A door, a bed or a tall plant has an `other_cell`.
    Place { position: BlockPos, block: BlockId, hand: Hand, other_cell: Option<BlockPos> },
    /// It uses the item whose id is `item` with `hand`, perhaps on a `target`. It opens a door with item 0.
    Use { hand: Hand, item: u32, target: Option<UseTarget> },
    /// It lets go of `item` in `hand` after `ticks`. This cannot be refused.
    Release { hand: Hand, item: u32, ticks: u64 },
    /// It hits `body`.
    Hit { body: BodyId },
    /// It puts an item in `slot`.
    SetItem { slot: Slot, #[c(new_item)] item: Item },
    /// It says `text` to everyone.
    Chat { text: String },
    /// It returns to the spawn, by its own wish or after a fall out of the world.
    Respawn,
    /// It goes to `world`.
    ChangeWorld { #[js_type("import('../world.js').World")] world: WorldId },
    /// It throws items of `slot` away.
    Drop { slot: Slot, #[c(new_item)] item: Item },
    /// It picks up those items of the dropped `body` that it has room for.
    PickUp { body: BodyId, #[c(new_item)] item: Item },
    /// It shows others the skin with these `pixels`.
    SetSkin { #[count(pixel_bytes)] pixels: Vec<u8> },
}

/// A failure that no call could return.
#[closed] #[output] #[c(vxr_failure)] #[internal]
struct WorldError {
    /// A VXR_ERROR_ code.
    #[get(result_of(value.code()))] code: i32,
    #[get(value.to_string())] message: String,
}

/// Something that has happened on a server. A later release may add more.
#[prefix(SERVER)]
enum ServerEvent {
    /// `client` has joined `world`, or has come to it from another.
    Entered { client: ClientId, #[js_type("import('../world.js').World")] world: WorldId },
    /// The connection of `client` has ended, for a `reason`. It has a `name` if it had joined. Send
    /// its last messages before the next tick.
    Left { client: ClientId, name: Option<String>, reason: String },
    /// `client` has done a `deed` in `world`.
    Did { client: ClientId, #[js_type("import('../world.js').World")] world: WorldId, deed: Deed },
    /// Such a breaking or placing could not be saved, and has been undone. No client has seen it.
    Undone { client: ClientId, #[js_type("import('../world.js').World")] world: WorldId, deed: Deed },
    /// `world` has failed to load a column, to read a saved player or to commit.
    Failed {
        #[js_type("import('../world.js').World")] world: WorldId,
        #[js_type("import('../error.js').VoxrtError")] error: WorldError,
    },
    /// `world` refuses its players' edits, because its storage fails. They have been told.
    Paused { #[js_type("import('../world.js').World")] world: WorldId },
    /// `world` takes them again.
    Resumed { #[js_type("import('../world.js').World")] world: WorldId },
    /// `client` has sent `bytes` of the game's own.
    Custom { client: ClientId, #[count(size)] bytes: Vec<u8> },
    /// A tick that the game has booked for `block` at `position` of `world` has come due.
    Due { #[js_type("import('../world.js').World")] world: WorldId, position: BlockPos, block: BlockId },
    /// A passive `body` of `world` has landed, hit something, entered a fluid, or been pushed or crushed.
    Stepped {
        #[js_type("import('../world.js').World")] world: WorldId,
        #[js_type("import('../body.js').Body")] body: BodyId,
        events: StepEvents,
    },
    /// A projectile of `world` has hit something, as its `arrival` says.
    Hit { #[js_type("import('../world.js').World")] world: WorldId, arrival: ProjectileHit },
    /// The projectile `body` of `world` has been removed at the end of its lifetime.
    Expired {
        #[js_type("import('../world.js').World")] world: WorldId,
        #[js_type("import('../body.js').Body")] body: BodyId,
    },
    /// `client` has taken another name in place of its `old_name`.
    Renamed { client: ClientId, old_name: String },
}

/// Someone who asks to join.
#[output]
struct Joiner {
    client: ClientId,
    /// It is free, or belongs to `token`.
    name: String,
    #[js_type("import('../world.js').World")] world: WorldId,
    #[count(token_size)] token: Vec<u8>,
}

/// A game's rules. Each function may be NULL, runs within a tick, and may not call the server.
#[input] #[c(vxr_server_hooks)]
struct HostServerHooks {
    userdata: *mut c_void,
    admit: vxr_admit_fn,
    allow: vxr_allow_fn,
    after_step: vxr_after_step_fn,
}

/// What a client asks of a server.
#[input] #[c(vxr_client_def)] #[make(ClientOptions::new(""))] #[defaults(ClientOptions::new(""))]
struct ClientOptions {
    /// The player's, of 1 to 32 characters.
    #[js_only] #[required] name: ByHand<"string">,
    /// How far it sees along the ground, in sections, from 2 to 64. The default is 8.
    #[within(view)] radius: u32,
    /// How far up and down. The default is the world's whole height, or where it has none, `radius`.
    #[within(view)] #[zero_is_none] vertical_radius: Option<u32>,
    /// Whether edits show before the server confirms them. They are undone if it refuses.
    predict_edits: bool,
    /// The name of the world to enter. The default is the server's first.
    world: Option<String>,
    /// The player's secret. A server keeps a name for the first token that it is used with, so
    /// make one at random and keep it. With none, the player is a guest and claims no name.
    #[count(token_size)] token: Vec<u8>,
    /// How its copy of a world is lit and meshed, and the blocks that it starts with. The server
    /// decides the height and the dimension.
    #[js(worldOptions)] #[set(value.builder = world_def)] world_def: WorldBuilder,
    /// Whether it throws away the sections and the bodies that it is sent, as a light bot may. It then
    /// points at nothing, and its body is where the server last had it. By default it does not.
    blind: bool,
}

/// Where the position of a client's body comes from.
enum Prediction {
    /// The client has no body yet, or no connection.
    Offline,
    /// Its body moves by its own controls, ahead of the server.
    Predicted,
    /// It waits for the sections around it.
    WaitingWorld,
    /// It follows the server alone, which has left too many controls unanswered.
    Server,
}

/// The block that is being broken, to draw a crack on.
#[closed] #[output]
struct Dig {
    position: BlockPos,
    block: BlockId,
    /// From 0 to just under 1.
    progress: f32,
}

/// Figures for a debug screen.
#[output]
struct ClientStats {
    /// Rises when the body's history of controls is cleared.
    epoch: u32,
    /// The server's latest tick.
    tick: u64,
    /// How many batches of the world have arrived since the stream last started.
    revision: u64,
    /// The controls that the server has yet to answer.
    pending_inputs: usize,
    /// How often the server has differed from the prediction.
    corrections: u64,
    /// What is left of the corrections on screen, in blocks.
    correction: f64,
    /// How often a gap has made the stream start again.
    resyncs: u64,
    bytes_received: u64,
}

/// What a client has to show in this frame.
#[output] #[internal]
struct ClientState {
    prediction: Prediction,
    /// Where its eyes are: between two ticks, and easing out of any correction.
    eye: Vec3,
    /// What the player pointed at in the last tick.
    target: Option<RayHit>,
    stats: ClientStats,
    /// The selected slot of the hotbar.
    selected: Slot,
    /// The hand whose item is in use.
    in_use: Option<Hand>,
    dig: Option<Dig>,
}

/// What a client knows of its server, which seldom changes.
#[output]
struct ClientSession {
    /// The id of its body in the server's world, as other clients see it.
    body: BodyId,
    /// The name of the world that it is in, or last was.
    world: Option<String>,
    /// The names of the server's worlds.
    #[count(world_count)] worlds: Vec<String>,
    /// The names of the players in its world, its own included.
    #[count(player_count)] players: Vec<String>,
    /// The greatest radius of a view that the server allows, in sections. Until it has joined, 64.
    max_radius: u32,
    /// Whether its world is creative, so that it can take any item. Otherwise it must gather them.
    is_creative: bool,
}

/// Another body in view, where it should be drawn.
#[output]
struct OtherBody {
    pose: Pose,
    /// Its id in the server's world.
    id: BodyId,
    /// Its name, if it is a player.
    name: Option<String>,
    /// Its feet.
    position: Vec3,
    yaw: f32,
    pitch: f32,
    #[js_type("{ width: number, height: number, eyeHeight: number }")] size: BodySize,
    /// Goes up by one, and wraps after 255, each time it swings a hand.
    swings: u32,
    /// The kind that the game has given it, such as `sheep`. It is empty for a player, and for a
    /// body that was given none.
    kind: String,
}

/// A collider in view, where it should be drawn. Its shape is in the client's world.
#[output]
struct DrawnCollider {
    #[js(collider)] #[js_type("import('../collider.js').Collider")] id: ColliderId,
    /// Where its origin is.
    position: Vec3,
    #[get(quaternion_of(value.rotation))] rotation: Quaternion,
}

/// Something that has happened to a client. A later release may add more.
#[prefix(CLIENT)]
enum ClientEvent {
    /// The server has let the client in.
    Joined,
    /// The connection has ended or was refused, for a `reason`. Close it.
    Left { reason: String },
    /// It is in another `world`, or in one whose block packs have been replaced: drop every mesh.
    Entered { world: String },
    /// Blocks have been added to the table or redefined.
    BlocksChanged,
    /// The player `from`, or with none the server, has said `text`. It is never markup.
    Chat { from: Option<String>, text: String },
    /// The server has sent `bytes` of the game's own.
    Custom { #[count(size)] bytes: Vec<u8> },
    /// What is in `slot` has changed, and not by the host's own call.
    ItemChanged { slot: Slot },
    /// The player has picked `block`. The host decides what that gives it.
    Picked { block: BlockId },
    /// The player has swung `hand`.
    Swung { hand: Hand },
    /// The player has asked to break, to place or to use a block at `position`.
    EditSent { position: BlockPos },
    /// The server has made or refused the edit at `position`, and the world shows which.
    EditAnswered { position: BlockPos },
    /// The player has another `name`, under which the client also joins from now on.
    Renamed { name: String },
    /// The server has refused another name, for a `reason`.
    RenameRefused { reason: String },
    /// The server has sent the whole inventory, after the player has joined or changed worlds.
    InventoryLoaded,
    /// Something has made a `sound` within earshot.
    Sound { sound: Sound },
}

/// A player's try at acting.
#[output]
struct Attempt {
    button: Button,
    hand: Hand,
    /// Whether the button has been held, and is not newly pressed.
    held: bool,
    target: Option<RayHit>,
}

/// What a hook makes of an attempt.
enum Verdict {
    /// It goes ahead.
    Allow,
    /// It goes ahead, but the hand does not swing.
    NoSwing,
    /// Nothing happens. For the main hand's use, the other hand is not tried.
    Cancel,
}

/// A step of a dig.
#[output]
struct MiningStep {
    position: BlockPos,
    face: Face,
    /// The progress that it would bring, from 0 to 1.
    progress: f32,
    /// Whether it is the first.
    starts: bool,
}

/// What sees a player's actions before they happen. Each function may be NULL, runs within a tick,
/// and may not call the client.
#[input] #[c(vxr_client_hooks)]
struct HostClientHooks {
    userdata: *mut c_void,
    attempt: vxr_attempt_fn,
    mining: vxr_mining_fn,
}
