//! What a section's record holds besides its blocks: cell data, booked ticks and falling blocks.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use voxrt_core::{BlockId, BlockPos, BlockTable, CellData, LocalPos, SECTION_VOLUME, SectionPos};
use voxrt_updates::internal::{FallingBlockExt, Pending};
use voxrt_updates::{Booking, FallingBlock, TickKind};

use crate::data_store::{DataSize, heap_bytes};

/// No time and no number in a save reaches this, so sums of a few of them cannot overflow.
pub const COUNTER_LIMIT: i64 = 1 << 60;

/// The extras of one section.
#[derive(Default)]
pub struct Extras {
    /// In the order of the cells.
    pub data: Vec<(BlockPos, CellData)>,
    pub pending: Pending,
    /// The time of the world when they were saved, if anything is pending.
    pub time: i64,
}

/// The stored layout. The order of the fields and the variants is the format.
#[derive(Serialize, Deserialize)]
pub struct SavedExtras {
    /// Each with its cell, and whether it is shared.
    data: Vec<(u16, bool, ByteBuf)>,
    time: i64,
    /// The blocks that ticks and falling blocks refer to.
    pub names: Vec<String>,
    ticks: Vec<SavedTick>,
    falling: Vec<SavedFall>,
}

#[derive(Serialize, Deserialize)]
struct SavedTick {
    cell: u16,
    kind: SavedKind,
    /// From the time of saving.
    delay: i64,
    order: u64,
}

/// Those for a block have its index among the names.
#[derive(Serialize, Deserialize)]
enum SavedKind {
    Block(u32),
    Source(u32),
    Flowing(u32),
    Host(u32),
    Announce,
    Wake,
}

#[derive(Serialize, Deserialize)]
struct SavedFall {
    id: u64,
    /// The cell of its feet.
    cell: u16,
    block: u32,
    /// The y of its feet in the world. Counted from the section, it would lose its last bits.
    y: f64,
    last_drop: f64,
    age: u16,
}

impl Extras {
    pub fn is_empty(&self) -> bool {
        self.data.is_empty() && self.pending.is_empty()
    }

    /// What its data costs in memory.
    pub fn data_bytes(&self) -> usize {
        self.data.iter().map(|(_, data)| heap_bytes(data)).sum()
    }

    pub fn to_saved(&self, table: &BlockTable) -> SavedExtras {
        let mut blocks: Vec<BlockId> = Vec::new();
        let mut index_of = |block: BlockId| {
            let known = blocks.iter().position(|&known| known == block);
            known.unwrap_or_else(|| {
                blocks.push(block);
                blocks.len() - 1
            }) as u32
        };
        let index_in_section = |cell: BlockPos| cell.local().index() as u16;
        let mut ticks = Vec::new();
        for &Booking { position, kind, due, order } in &self.pending.bookings {
            let kind = match kind {
                TickKind::Block(block) => SavedKind::Block(index_of(block)),
                TickKind::Source(fluid) => SavedKind::Source(index_of(fluid)),
                TickKind::Flowing(fluid) => SavedKind::Flowing(index_of(fluid)),
                TickKind::Host(block) => SavedKind::Host(index_of(block)),
                TickKind::Announce => SavedKind::Announce,
                _ => SavedKind::Wake,
            };
            ticks.push(SavedTick {
                cell: index_in_section(position),
                kind,
                delay: due - self.time,
                order,
            });
        }
        let mut falling = Vec::new();
        for &FallingBlock { id, block, position, last_drop, age, .. } in &self.pending.falling {
            let cell = index_in_section(BlockPos::containing(position));
            falling.push(SavedFall {
                id,
                cell,
                block: index_of(block),
                y: position[1],
                last_drop,
                age,
            });
        }
        let saved_data = |(cell, data): &(BlockPos, CellData)| {
            (index_in_section(*cell), data.is_shared(), ByteBuf::from(data.bytes()))
        };
        SavedExtras {
            data: self.data.iter().map(saved_data).collect(),
            time: self.time,
            names: blocks.into_iter().map(|block| table.name(block)).collect(),
            ticks,
            falling,
        }
    }
}

impl SavedExtras {
    /// The extras for a section, given the id of each name. `None` if no world could have had them.
    pub fn into_extras(self, pos: SectionPos, blocks: &[BlockId]) -> Option<Extras> {
        let cell_at = |index: u16| {
            (usize::from(index) < SECTION_VOLUME)
                .then(|| pos.block(LocalPos::from_index(index.into())))
        };
        let block_at = |index: u32| blocks.get(index as usize).copied();
        let checked =
            |counter: i64| (counter.unsigned_abs() < COUNTER_LIMIT as u64).then_some(counter);
        let checked_number = |number: u64| (number < COUNTER_LIMIT as u64).then_some(number);
        let mut extras = Extras { time: checked(self.time)?, ..Extras::default() };
        for (cell, is_shared, bytes) in self.data {
            extras.data.push((cell_at(cell)?, CellData::new(bytes).shared(is_shared)));
        }
        DataSize::of(extras.data.iter().map(|(_, data)| data)).check().ok()?;
        for SavedTick { cell, kind, delay, order } in self.ticks {
            let kind = match kind {
                SavedKind::Block(block) => TickKind::Block(block_at(block)?),
                SavedKind::Source(fluid) => TickKind::Source(block_at(fluid)?),
                SavedKind::Flowing(fluid) => TickKind::Flowing(block_at(fluid)?),
                SavedKind::Host(block) => TickKind::Host(block_at(block)?),
                SavedKind::Announce => TickKind::Announce,
                SavedKind::Wake => TickKind::Wake,
            };
            let due = self.time + checked(delay)?;
            let booking =
                Booking { position: cell_at(cell)?, kind, due, order: checked_number(order)? };
            extras.pending.bookings.push(booking);
        }
        for SavedFall { id, cell, block, y, last_drop, age } in self.falling {
            let [x, floor, z] = cell_at(cell)?.to_array().map(f64::from);
            // Where the section is loaded at its old height, this adds nothing.
            let position = [x + 0.5, y + (floor - y.floor()), z + 0.5];
            let id = checked_number(id)?;
            extras.pending.falling.push(FallingBlock::restored(
                id,
                block_at(block)?,
                position,
                last_drop,
                age,
            )?);
        }
        Some(extras)
    }
}
