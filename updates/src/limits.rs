//! What bounds the work and the memory of one call. Whatever is past a limit waits for a later tick.

/// The most ticks that one game tick runs of blocks, and the most of fluids.
pub const MAX_TICKS_PER_QUEUE: usize = 65_536;
/// The most writes that neighbours make in answer to the writes of one call.
pub const MAX_ANSWERS: usize = 65_536;
/// The longest chain of writes in which each answers the one before.
pub const MAX_CHAIN: u32 = 512;
/// The most blocks that fall at once.
pub const MAX_FALLING_BLOCKS: usize = 8192;
/// How far a fluid falls through sections that are not stored. No world of the game is this high.
pub const MAX_FREE_FALL: i32 = 4096;
/// The most cells in a box that is woken.
pub const MAX_WOKEN_CELLS: u128 = 1 << 24;
/// The greatest power of an explosion. That of TNT is 4.
pub const MAX_POWER: f32 = 128.0;
