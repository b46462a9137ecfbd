//! The limits of a connection. A client that passes one is turned away with a reason.

/// The bytes in one message from a client.
pub const MAX_CLIENT_MESSAGE: usize = 64 << 10;
/// The bytes in one message from a server, and so in one block pack.
pub const MAX_SERVER_MESSAGE: usize = 16 << 20;
/// The bytes in a game's own message, either way.
pub const MAX_CUSTOM_BYTES: usize = 60 << 10;
/// The characters in the name of a player or a world.
pub const MAX_NAME: usize = 32;
/// The bytes in the name of an item's block, which all who see it in a hand are sent.
pub const MAX_ITEM_NAME: usize = 256;
/// The characters in a line of chat.
pub const MAX_CHAT: usize = 256;
/// The controls that a client keeps to replay.
pub const MAX_HISTORY: usize = 120;
/// The most credit that a player can save up. It earns one credit a tick and spends one on each
/// control, so it can make up for a stall this long, and never move faster than time. After this
/// many ticks with no control, the server steps the body itself.
pub const CREDIT_TICKS: u32 = 20;
/// The ticks after which a client that has acknowledged nothing is dropped.
pub const TIMEOUT_TICKS: u64 = 600;
/// The messages that a client may send in a tick, on average.
pub const MESSAGES_PER_TICK: u32 = 12;
/// The messages that a client may send at once, as after a stall.
pub const MESSAGE_BURST: u32 = 2400;
/// The bytes that a client may send in a tick, on average.
pub const CLIENT_BYTES_PER_TICK: u32 = 16 << 10;
/// The bytes that a client may send at once.
pub const CLIENT_BYTE_BURST: u32 = 1 << 20;
/// The bytes of its regions that a client with its own ground sends in a tick. Once the server has taken
/// them, they no longer count against the two limits above.
pub const UPLOAD_BYTES_PER_TICK: usize = 60 << 10;
/// The memory that a server gives to the regions of one such client. It leaves out any more.
pub const MAX_UPLOADED_BYTES: usize = 256 << 20;
/// About the most bytes that a client is sent of other bodies' moves and descriptions in a tick.
pub const BODY_BYTES_PER_TICK: usize = 1200;
/// The clients that a server lets join in one tick. Any more wait for the next.
pub const JOINS_PER_TICK: usize = 256;
/// The greatest reach that a server may allow, in blocks.
pub const MAX_ACTION_REACH: f64 = 32.0;

/// How far a sound is heard, in blocks.
pub const EARSHOT: f64 = 24.0;
/// The sounds of edits that a client is sent in a tick.
pub const SOUNDS_PER_TICK: usize = 8;
/// The ticks from one change of a player's skin to the next, after three at once. One that comes sooner waits.
pub const SKIN_CHANGE_TICKS: u32 = 100;
/// The dropped items in a column of 16×16 blocks, past which players can drop no more there.
pub const MAX_DROPS_IN_A_COLUMN: usize = 256;
