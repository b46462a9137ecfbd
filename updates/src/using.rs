//! What a hand or an empty bucket makes of a block.

use voxrt_core::internal::{BlockTableExt, Family, Room};
use voxrt_core::{BlockId, BlockTable};

use crate::direction::CommonProperties;
use crate::placing::level_direction;
use crate::state::State;

/// What a broken block leaves in its cell: its water, or air.
pub fn remains(table: &BlockTable, block: BlockId) -> BlockId {
    let state = State::of(table, block);
    if state.flows { BlockId::AIR } else { state.fluid }
}

/// What a block becomes when it is used, if that does anything. A gate opens away from a player who
/// looks along `yaw`.
pub fn used(table: &BlockTable, block: BlockId, yaw: Option<f32>) -> Option<BlockId> {
    let rules = table.update_rules(block);
    let flag = rules.toggles.as_ref()?;
    let is_set = !table.flag(block, flag);
    let mut toggled = table.with_flag(block, flag, is_set);
    if let Some(away) = yaw.map(level_direction)
        && rules.family == Some(Family::Gate)
        && is_set
        && table.facing(block) == Some(away.opposite())
    {
        toggled = table.with_facing(toggled, away);
    }
    (toggled != block).then_some(toggled)
}

/// The source that a bucket takes from a block, and what that leaves. It is `None` if there is none
/// to take, as in flowing water or in kelp.
pub fn without_source(table: &BlockTable, block: BlockId) -> Option<(BlockId, BlockId)> {
    let state = State::of(table, block);
    let left = match state.room {
        _ if !state.is_source() => return None,
        Room::Loggable => table.with_flag(block, "waterlogged", false),
        _ if table.outline(block).is_empty() && state.is_replaceable => BlockId::AIR,
        _ => return None,
    };
    (left != block).then_some((state.fluid, left))
}
