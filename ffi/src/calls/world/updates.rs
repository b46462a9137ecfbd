//! A world that acts: ticks, placing and explosions.

use crate::calls::prelude::*;

/// Puts a block in a cell as the game does. Its neighbours answer at once, as a fence does, or in a
/// later vxr_world_tick, as water does. `old`, which is optional, gets the block that was there.
pub fn world_set_block_and_update(
    world: &mut World,
    cell: BlockPos,
    block: BlockId,
    old: Optional<BlockId>,
) -> Result {
    old.set(world.set_block_and_update(cell, block)?)
}

/// Runs one game tick of 50 ms: the block ticks that are due, the falling blocks, and then the passive
/// bodies and projectiles. It moves no other body. A server ticks its own worlds. `report` is optional.
pub fn world_tick(world: &mut World, report: Optional<TickReport>) -> Result {
    report.set(world.tick()?)
}

/// Has every block between two corners look at its neighbours in the next tick, so that water which
/// was filled in flows. A box of over 2^24 cells gives VXR_ERROR_TOO_LARGE.
pub fn world_wake(world: &mut World, from: BlockPos, to: BlockPos) -> Result {
    Ok(world.wake(from, to)?)
}

/// Books a tick for a rule of the host's own. After `delay` ticks it is among those that are due, if
/// the cell still holds the same block. A cell has one such tick, and the first stands: `is_new`,
/// which is optional, says whether this one was booked.
pub fn world_book_tick(
    world: &mut World,
    cell: BlockPos,
    delay: u32,
    is_new: Optional<bool>,
) -> Result {
    is_new.set(world.book_tick(cell, delay)?)
}

/// Lists the blocks that are falling, oldest first. In a client's world they are where they should
/// be drawn in this frame.
pub fn world_falling_blocks(world: &World, out: List<FallingBlock>) -> Result {
    out.set(world.falling_blocks().iter())
}

/// Places a block as a player does, or a fluid as from a bucket. `placed`, which is optional, gets
/// its cells: two for a door, a bed or a tall plant, and none if the game would refuse it.
pub fn world_place(
    world: &mut World,
    block: BlockId,
    click: Click,
    placed: Optional<Placed>,
) -> Result {
    placed.set(Placed { cells: world.place(block, click)? })
}

/// Breaks a block as a player does, which leaves its water. `old` is optional.
pub fn world_break_block(world: &mut World, cell: BlockPos, old: Optional<BlockId>) -> Result {
    old.set(world.break_block(cell)?)
}

/// Opens or closes a door, a trapdoor or a gate, or flips a lever. Given the player's `look`, a gate
/// opens away from the player. `was_used`, which is optional, says whether anything happened.
pub fn world_use_block(
    world: &mut World,
    cell: BlockPos,
    look: Option<Look>,
    was_used: Optional<bool>,
) -> Result {
    was_used.set(world.use_block(cell, look.map(|look| look.yaw))?)
}

/// Takes the source out of a cell as an empty bucket does. `fluid`, which is optional, gets that
/// source, or air if there was none. A ray with `sources` finds the cell.
pub fn world_take_fluid(world: &mut World, cell: BlockPos, fluid: Optional<BlockId>) -> Result {
    fluid.set(world.take_fluid(cell)?.unwrap_or(BlockId::AIR))
}

/// Sets off an explosion, which removes blocks and pushes bodies as the game's does. If one of its
/// rays reaches an unknown section, that is VXR_ERROR_NOT_LOADED. `explosion` is optional.
pub fn world_explode(world: &mut World, blast: Blast, explosion: Optional<Explosion>) -> Result {
    check_headroom()?;
    explosion.set(world.explode(blast)?)
}
