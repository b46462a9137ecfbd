//! What the readers of all kinds of schematic share: states become today's, block entities become
//! cell data, and both become a [`Structure`].

use voxrt_core::{BlockBox, BlockId, BlockPos, BlockTable};
use voxrt_runtime::internal::GrowthCheck;

use super::canvas::Canvas;
use super::{MAX_BLOCK_ENTITIES, items_of, old_names};
use crate::block_entity::{BlockEntities, cell_data};
use crate::error::ImportError;
use crate::kind::FileKind;
use crate::nbt::Tag;
use crate::old::{SavedState, restore_shapes, with_block_entity};
use crate::structure::{EMPTY_BLOCKS, Structure, unknown_names};
use crate::versions::{FLATTENING, V1_13};

/// The most entries in all palettes of a file together.
const MAX_PALETTE_ENTRIES: usize = BlockTable::MAX_STATES;

/// A schematic that is being read.
pub(super) struct Reading<'a, 'nbt> {
    pub canvas: Canvas,
    /// That of the game that wrote the file.
    pub data_version: i32,
    kind: FileKind,
    table: &'a mut BlockTable,
    palette_entries: usize,
    block_entities: Vec<FoundEntity<'nbt>>,
    stray_block_entities: usize,
    left_out_entities: usize,
}

/// A block entity in the file.
struct FoundEntity<'nbt> {
    cell: BlockPos,
    /// The block that it belongs to, which an overlapping region may yet replace.
    block: BlockId,
    tags: Tag<'nbt>,
    id: Option<Tag<'nbt>>,
}

impl<'a, 'nbt> Reading<'a, 'nbt> {
    pub fn new(kind: FileKind, table: &'a mut BlockTable) -> Self {
        Self {
            canvas: Canvas::default(),
            data_version: V1_13,
            kind,
            table,
            palette_entries: 0,
            block_entities: Vec::new(),
            stray_block_entities: 0,
            left_out_entities: 0,
        }
    }

    pub fn damaged(&self, cause: impl ToString) -> ImportError {
        super::damaged(self.kind, cause)
    }

    /// Takes on the data version in a tag, or if there is none, the one that `otherwise` gives.
    pub fn set_data_version(&mut self, tag: Option<Tag<'_>>, otherwise: impl FnOnce() -> i32) {
        let stored = tag.and_then(Tag::int).filter(|&version| version > 0);
        self.data_version = stored.unwrap_or_else(otherwise);
    }

    /// The size of a Sponge or MCEdit schematic, whose sides are unsigned shorts that NBT stores as
    /// signed ones.
    pub fn size_of(&self, root: Tag<'_>) -> Result<[usize; 3], ImportError> {
        let side = |tag: Option<Tag>| {
            let stored = tag?.int()?;
            let side = u16::try_from(stored).or(i16::try_from(stored).map(i16::cast_unsigned));
            side.ok().filter(|&side| side > 0).map(usize::from)
        };
        match root.fields(["Width", "Height", "Length"]).map(side) {
            [Some(width), Some(height), Some(length)] => Ok([width, height, length]),
            _ => Err(self.damaged("its Width, Height and Length must each be from 1 to 65535")),
        }
    }

    /// Fails unless a box of some size has so many cells.
    pub fn check_cell_count(&self, size: [usize; 3], cells: usize) -> Result<(), ImportError> {
        let [width, height, length] = size.map(|side| side as u64);
        if cells as u64 == width * height * length {
            return Ok(());
        }
        Err(self
            .damaged(format_args!("it is {width} x {height} x {length}, but has {cells} cells")))
    }

    /// The block for a state of the file's version.
    pub fn block(&mut self, state: SavedState) -> Result<BlockId, ImportError> {
        self.palette_entries += 1;
        if self.palette_entries > MAX_PALETTE_ENTRIES {
            let cause = format!("its palettes have over {MAX_PALETTE_ENTRIES} entries");
            return Err(ImportError::TooLarge(cause));
        }
        let today = match self.data_version {
            ..FLATTENING => old_names::flattened(state),
            version => state.upgraded(version),
        };
        self.block_of_today(&today)
    }

    /// The block for one of today's states. Those that stand for an empty cell give air.
    pub fn block_of_today(&mut self, state: &SavedState) -> Result<BlockId, ImportError> {
        if EMPTY_BLOCKS.contains(&&*state.block) {
            return Ok(BlockId::AIR);
        }
        Ok(state.resolve(self.table)?)
    }

    /// The blocks of a list of states, each with a `Name` and `Properties`.
    pub fn palette(&mut self, list: Option<Tag<'_>>) -> Result<Vec<BlockId>, ImportError> {
        let block = |entry| {
            let state = SavedState::of_palette_entry(entry).map_err(|cause| self.damaged(cause))?;
            self.block(state)
        };
        items_of(list).map(block).collect()
    }

    /// Adds a block entity, after the block in its cell. `offset` is from the least corner of `area`.
    pub fn add_block_entity(
        &mut self,
        area: BlockBox,
        offset: Option<[i32; 3]>,
        tags: Tag<'nbt>,
        id: Option<Tag<'nbt>>,
    ) -> Result<(), ImportError> {
        if self.block_entities.len() + self.stray_block_entities == MAX_BLOCK_ENTITIES {
            let cause = format!("it has over {MAX_BLOCK_ENTITIES} block entities");
            return Err(ImportError::TooLarge(cause));
        }
        let offsets = BlockBox::new([0; 3], area.size().map(|side| side as i32 - 1));
        match offset.filter(|&offset| offsets.contains(offset.into())) {
            Some(offset) => {
                let cell = area.min().offset(offset);
                let block = self.canvas.get(cell);
                self.block_entities.push(FoundEntity { cell, block, tags, id });
            }
            None => self.stray_block_entities += 1,
        }
        Ok(())
    }

    /// Counts a list of mobs, item frames and such, which a world has no place for.
    pub fn leave_out_entities(&mut self, list: Option<Tag<'_>>) {
        self.left_out_entities += items_of(list).count();
    }

    /// The structure in a box whose least corner is the origin.
    pub fn finish(mut self, bounds: BlockBox) -> Result<Structure, ImportError> {
        let mut found = std::mem::take(&mut self.block_entities);
        let count = found.len();
        found.retain(|it| it.block != BlockId::AIR && it.block == self.canvas.get(it.cell));
        self.stray_block_entities += count - found.len();

        let is_old = self.data_version < FLATTENING;
        let mut data = Vec::new();
        let mut bytes = 0;
        let mut growth = GrowthCheck::default();
        for FoundEntity { cell, block, tags, id } in found {
            if is_old {
                self.canvas.set(cell, with_block_entity(self.table, block, tags))?;
            }
            let entry = (cell, cell_data(tags, id, self.data_version));
            bytes += 2 * size_of_val(&entry) + entry.1.bytes().len();
            growth.check(bytes)?;
            data.push(entry);
        }
        let mut sections = self.canvas.into_sections();
        if is_old {
            restore_shapes(self.table, &mut sections, &|_| true)?;
        }
        let counts = sections.iter().flat_map(|(_, section)| section.counts());
        let used: foldhash::HashSet<BlockId> = counts.map(|(block, _)| block).collect();
        Ok(Structure {
            unknown_blocks: unknown_names(self.table, &Vec::from_iter(used)),
            block_entities: BlockEntities::of(data),
            stray_block_entities: self.stray_block_entities,
            left_out_entities: self.left_out_entities,
            ..Structure::new(sections, bounds)
        })
    }
}
