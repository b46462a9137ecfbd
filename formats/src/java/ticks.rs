//! The ticks that the game had booked in a chunk when it saved it.

use voxrt_core::BlockPos;

use crate::nbt::{NbtError, Reader, Tag};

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

/// The ticks in a chunk's NBT, with those of each list in its order. An entry that lacks a field is
/// left out.
pub(super) fn read(nbt: &[u8]) -> Result<Vec<StoredTick>, NbtError> {
    let mut ticks = Vec::new();
    let mut saved_at = 0;
    Reader::new(nbt)?.entries(|name, reader| match name {
        b"fluid_ticks" | b"block_ticks" => reader.items(MOST_TICKS, |reader| {
            ticks.extend(tick_of(reader.tag()?, name == b"fluid_ticks"));
            Ok(())
        }),
        b"LastUpdate" => reader.tag().map(|tag| saved_at = tag.long().unwrap_or_default()),
        _ => reader.tag().map(drop),
    })?;
    for tick in &mut ticks {
        tick.due = tick.due.saturating_add(saved_at);
    }
    Ok(ticks)
}

/// One entry, whose time still counts from when the chunk was saved.
fn tick_of(entry: Tag<'_>, is_fluid: bool) -> Option<StoredTick> {
    let [x, y, z, delay, name] = entry.fields(["x", "y", "z", "t", "i"]);
    Some(StoredTick {
        position: BlockPos::new(x?.int()?, y?.int()?, z?.int()?),
        is_fluid,
        name: name?.text()?.trim_start_matches("minecraft:").into(),
        due: delay?.int()?.into(),
    })
}
