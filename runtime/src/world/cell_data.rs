//! The bytes that a host keeps on cells.

use voxrt_core::internal::{EditChecksExt, sorted_sections};
use voxrt_core::{BlockBox, BlockId, BlockPos, CellData, Clip, SectionPos};

use super::World;
use crate::data_store::{DataEntries, DataSize, heap_bytes};
use crate::error::Result;
use crate::{Cause, Change, ChangeKind};

/// The data that a paste leaves on each cell that it lands on, where that differs from now.
pub type DataEdits = Vec<(BlockPos, Option<CellData>)>;

impl World {
    /// Puts data on a cell, in place of any that it had. It is saved and copied with the block, stays
    /// through changes of the block's state, and is dropped when another block takes the cell.
    ///
    /// ```
    /// # use voxrt_core::CellData;
    /// # use voxrt_runtime::World;
    /// let mut world = World::new();
    /// world.set_block([0, 0, 0], "oak_sign")?;
    /// world.set_data([0, 0, 0], CellData::new("Welcome").shared(true))?;
    /// assert_eq!(world.get_data([0, 0, 0]).map(CellData::bytes), Some(&b"Welcome"[..]));
    /// # Ok::<(), voxrt_runtime::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// If the cell is out of range or unknown, or the data is past a limit of [`CellData`].
    pub fn set_data(&mut self, cell: impl Into<BlockPos>, data: CellData) -> Result {
        let cell = cell.into();
        self.check_edit(BlockBox::new(cell, cell))?;
        self.data.check_room(cell, &data)?;
        self.check_room(heap_bytes(&data))?;
        self.restore_for_edit([cell.section()])?;
        self.put_data(cell, Some(data));
        Ok(())
    }

    /// Takes the data off a cell, and returns it.
    pub fn remove_data(&mut self, cell: impl Into<BlockPos>) -> Option<CellData> {
        let cell = cell.into();
        let old = self.get_data(cell)?.clone();
        self.put_data(cell, None);
        Some(old)
    }

    /// The data on a cell. There is none while its section is unloaded.
    pub fn get_data(&self, cell: impl Into<BlockPos>) -> Option<&CellData> {
        let cell = cell.into();
        let entry = self.data.get(cell)?;
        self.unloaded_edits.get(cell.section()).is_none().then_some(&entry.data)
    }

    /// The cells of a section that have data, in the order of [`Self::read_blocks`].
    pub fn cells_with_data(&self, section: impl Into<SectionPos>) -> Vec<BlockPos> {
        let cells = self.data.cells_in(section.into()).map(|(cell, _)| cell);
        cells.filter(|&cell| self.get_data(cell).is_some()).collect()
    }

    pub(super) fn put_data(&mut self, cell: BlockPos, data: Option<CellData>) {
        if self.data.get(cell).map(|entry| &entry.data) == data.as_ref() {
            return;
        }
        match data {
            Some(data) => self.data.insert(cell, self.map.block(cell), data),
            None => _ = self.data.remove(cell),
        }
        self.edit_run.end();
        let change = Change { kind: ChangeKind::Data(cell), cause: Cause::Edit };
        if self.map.contains(cell.section()) {
            self.note_for_saving(cell.section(), &change);
        }
        self.feed.push(change);
    }

    /// Drops a cell's data if a write has put another block there.
    #[inline]
    pub(super) fn drop_orphaned_data(&mut self, cell: BlockPos, block: BlockId) {
        if !self.data.is_empty()
            && self.data.get(cell).is_some_and(|entry| !entry.belongs_to(block, self.blocks()))
        {
            self.data.remove(cell);
            self.feed.push(Change { kind: ChangeKind::Data(cell), cause: Cause::Edit });
        }
    }

    /// The data within a box, in the order of its sections.
    pub(super) fn data_in(&self, area: BlockBox) -> Vec<(BlockPos, CellData)> {
        let is_touched = |pos: &SectionPos| area.intersection(pos.blocks()).is_some();
        let sections = sorted_sections(self.data.positions().filter(is_touched).collect());
        let cells = sections.into_iter().flat_map(|pos| self.data.cells_in(pos));
        cells
            .filter(|(cell, _)| area.contains(*cell))
            .map(|(cell, data)| (cell, data.clone()))
            .collect()
    }

    /// Checks what pasting a clip onto a box does to the data there: each cell that it writes gets the
    /// clip's data or none.
    pub(super) fn plan_pasted_data(
        &self,
        clip: &Clip,
        area: BlockBox,
        keep_under_air: bool,
    ) -> Result<DataEdits> {
        let [from, to] = [clip.bounds().min(), area.min()].map(BlockPos::to_array);
        let offset: [i32; 3] = std::array::from_fn(|axis| to[axis] - from[axis]);
        let is_written = |source: BlockPos| !keep_under_air || clip.block(source) != BlockId::AIR;
        let overwritten = self.data_in(area).into_iter().map(|(cell, _)| cell);
        let overwritten =
            overwritten.filter(|cell| is_written(cell.offset(offset.map(|step| -step))));
        let mut edits: DataEdits = overwritten.map(|cell| (cell, None)).collect();
        let removed = edits.len();
        let pasted = clip.data().iter().filter(|(cell, _)| is_written(*cell));
        edits.extend(pasted.map(|(cell, data)| (cell.offset(offset), Some(data.clone()))));
        self.check_data_edits(&edits[..removed], &edits[removed..])?;
        Ok(edits)
    }

    fn check_data_edits(
        &self,
        removed: &[(BlockPos, Option<CellData>)],
        added: &[(BlockPos, Option<CellData>)],
    ) -> Result {
        let mut sizes = foldhash::HashMap::<SectionPos, DataSize>::default();
        let mut bytes = 0;
        for (cell, data) in added.iter().filter_map(|(cell, data)| Some((*cell, data.as_ref()?))) {
            self.map.check_box(BlockBox::new(cell, cell))?;
            let size =
                sizes.entry(cell.section()).or_insert_with(|| self.data.size_of(cell.section()));
            *size = size.with(data);
            bytes += heap_bytes(data);
        }
        for (cell, _) in removed {
            if let (Some(size), Some(old)) = (sizes.get_mut(&cell.section()), self.data.get(*cell))
            {
                *size = size.without(&old.data);
            }
        }
        sizes.values().try_for_each(|size| size.check())?;
        self.check_room_if_needed(bytes)
    }
}

/// Cell data by the section, for a server and its clients.
#[easy_ext::ext(DataExt)]
pub impl World {
    /// The data of a section, unless it has none. It does not see later edits.
    fn section_data(&self, pos: SectionPos) -> Option<DataEntries> {
        self.data.section(pos).filter(|_| self.unloaded_edits.get(pos).is_none()).cloned()
    }

    /// The sections that have any, in no particular order.
    fn sections_with_data(&self) -> Vec<SectionPos> {
        self.data.positions().collect()
    }
}
