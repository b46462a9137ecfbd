//! The ticks that the game had booked in a chunk when it saved it.

use voxrt_core::{BlockPos, ColumnPos};

use super::entities::moved_into;
use super::tags::ChunkTags;
use crate::nbt::Tag;
use crate::old::SavedState;
use crate::versions::FLATTENING;

/// The most ticks that are read of one list: more than one for each cell of the highest chunk.
const MOST_TICKS: usize = 1 << 21;

/// A tick that the game had booked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredTick {
    /// Its cell.
    pub position: BlockPos,
    /// Whether it is a fluid's, and not a block's.
    pub is_fluid: bool,
    /// The block or the fluid, such as `oak_leaves` or `flowing_water`, without `minecraft:`.
    pub name: String,
    /// The game's time at which it is due.
    pub due: i64,
}

/// The ticks of a chunk that lies in some column, with those of each list in its order. An entry that
/// lacks a field is left out.
pub(super) fn read(tags: &ChunkTags<'_>, column: ColumnPos) -> Vec<StoredTick> {
    let was_moved = tags.stated_position().is_some_and(|stated| stated != [column.x, column.z]);
    let data_version = tags.version();
    let tick_of = |entry: Tag<'_>, is_fluid: bool| {
        let [x, y, z, delay, name] = entry.fields(["x", "y", "z", "t", "i"]);
        let stated = BlockPos::new(x?.int()?, y?.int()?, z?.int()?);
        let (name, is_fluid) = if data_version < FLATTENING {
            numeric_target(tags, stated)?
        } else {
            let name = name?.text()?.trim_start_matches("minecraft:").to_string();
            (if is_fluid { name } else { upgraded_name(name, data_version) }, is_fluid)
        };
        Some(StoredTick {
            position: if was_moved { moved_into(column, stated) } else { stated },
            is_fluid,
            name,
            due: tags.saved_at.saturating_add(delay?.int()?.into()),
        })
    };
    let mut ticks = Vec::new();
    for (list, is_fluid) in tags.ticks.into_iter().flatten() {
        ticks.extend(list.items().take(MOST_TICKS).filter_map(|entry| tick_of(entry, is_fluid)));
    }
    ticks
}

fn upgraded_name(block: String, data_version: i32) -> String {
    SavedState { block, properties: Vec::new() }.upgraded(data_version).block
}

/// Today's name for what a tick is for, and whether that is a fluid. Until 1.12 one name could stand
/// for several of today's blocks, and fluids were blocks, so this goes by what the cell has.
fn numeric_target(tags: &ChunkTags<'_>, cell: BlockPos) -> Option<(String, bool)> {
    let mut sections = tags.sections.iter().flatten();
    let section =
        sections.find(|section| section.y.and_then(Tag::int) == Some(cell.section().y))?;
    let state = section.numeric.arrays().ok()??.get(cell.local().index()).to_saved();
    let is_fluid = matches!(&*state.block, "water" | "lava");
    let is_flowing = is_fluid && state.get("level").is_some_and(|level| level != "0");
    Some((if is_flowing { format!("flowing_{}", state.block) } else { state.block }, is_fluid))
}
