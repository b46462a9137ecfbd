//! What holds a block in place: a neighbour, the host's ground, or its own other half.

use voxrt_core::internal::{BlockTableExt, Need, PropertiesExt, Support};
use voxrt_core::{BlockId, BlockPos, BlockTable, Face};

use crate::cells::Cells;
use crate::direction::{BESIDE, CommonProperties, Turning};
use crate::state::{CENTRE, patch};

/// Whether a write on one side of a block can have taken its support.
pub fn concerns(support: &Support, side: Face) -> bool {
    support.sides.iter().any(|(held_from, _)| *held_from == side)
        || (side.is_level() && !(support.clear_of.is_empty() && support.near.is_empty()))
}

/// Whether a block would stay in a cell. One that needs no support does.
pub fn is_held(cells: &Cells, cell: BlockPos, block: BlockId) -> bool {
    let Some(support) = &cells.rules(block).support else { return true };
    support.sides.iter().any(|&(side, _)| is_held_from(cells, cell, block, side))
}

/// Whether what is on one side of a cell would hold a block there.
pub fn is_held_from(cells: &Cells, cell: BlockPos, block: BlockId, side: Face) -> bool {
    let Some(support) = &cells.rules(block).support else { return false };
    let Some((_, needs)) = support.sides.iter().find(|(held_from, _)| *held_from == side) else {
        return false;
    };
    let has_any = |cell, side, needs: &[Need]| {
        needs.iter().any(|need| is_met(cells, cell, block, side, need))
    };
    let is_beside = |cell, needs| BESIDE.into_iter().any(|side| has_any(cell, side, needs));
    if is_beside(cell, &support.clear_of) {
        return false;
    }
    if cells.has_ground(cell, side) {
        return true;
    }
    let has_what_must_be_near = || {
        support.near.is_empty()
            || is_met(cells, cell, block, side, &Need::Itself)
            || is_beside(cell.neighbour(side), &support.near)
    };
    has_any(cell, side, needs) && !has_any(cell, side, &support.except) && has_what_must_be_near()
}

/// Whether the neighbour on one side of a cell is what `block` needs of it.
pub fn is_met(cells: &Cells, cell: BlockPos, block: BlockId, side: Face, need: &Need) -> bool {
    let table = cells.table;
    let next = || cells.state(cell.neighbour(side));
    let face = || next().sturdy_face(table, side.opposite());
    match need {
        Need::Any => true,
        Need::Block => !table.traits(next().id).is_air,
        Need::Firm => next().is_firm,
        Need::FullFace => next().has_full_face(table, side.opposite()),
        Need::Centre => face().covers(&CENTRE),
        Need::Rim => face().union(&patch([2, 2], [14, 14])) == patch([0, 0], [16, 16]),
        Need::Itself => table.is_same_block(next().id, block),
        Need::Fluid(kind) => next().kind == Some(*kind),
        Need::WaterSource => next().is_water_source(),
        Need::Tag(tag) => cells.rules(next().id).tags.contains(tag),
    }
}

/// The property that tells the two halves of a block apart.
fn half_property(table: &BlockTable, block: BlockId) -> Option<&'static str> {
    ["half", "part"].into_iter().find(|name| table.values(block, name).len() == 2)
}

/// Where a block's other half belongs, and the state that it should have.
pub fn other_half(table: &BlockTable, block: BlockId) -> Option<(Face, BlockId)> {
    let side = table.update_rules(block).other_half?;
    let name = half_property(table, block)?;
    let own = table.property(block, name)?;
    let other = table.values(block, name).iter().find(|value| *value != own)?;
    Some((side, table.with_value(block, name, other)))
}

/// Whether two states are the same half of the same block.
pub fn is_same_half(table: &BlockTable, one: BlockId, other: BlockId) -> bool {
    table.is_same_block(one, other)
        && half_property(table, one)
            .is_some_and(|name| table.property(one, name) == table.property(other, name))
}

/// The half of a block that a player places, which is its default one.
pub fn first_half(table: &BlockTable, block: BlockId) -> BlockId {
    match other_half(table, block) {
        Some((_, other)) if is_same_half(table, other, table.default_state(block)) => other,
        _ => block,
    }
}
