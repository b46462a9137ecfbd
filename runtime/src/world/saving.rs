//! Turning a world into records, and back.

use voxrt_core::kernel::sorted_sections;
use voxrt_core::{Absent, BlockId, BlockTable, ColumnPos, Section, SectionPos};
use voxrt_lighting::OPEN_SKY;

use super::World;
use crate::error::Result;
use crate::storage::{
    Cells, Key, Record, Storage, StorageError, Supply, Wanted, WorldInfo, open, seal,
};

impl World {
    /// A loaded section as bytes that name its blocks, and that every later release reads.
    pub fn section_bytes(&self, pos: impl Into<SectionPos>) -> Option<Vec<u8>> {
        let pos = pos.into();
        self.map.contains(pos).then(|| self.sealed(pos))
    }

    /// Loads what [`Self::section_bytes`] gave. A block that the table lacks keeps its name.
    pub fn load_section_bytes(&mut self, pos: impl Into<SectionPos>, bytes: &[u8]) -> Result {
        let mut reader = Reader::new(self);
        let section = reader.section(bytes, "section")?;
        let Reader { grown, .. } = reader;
        self.load_grown(grown, [(pos.into(), section)])
    }

    /// Writes every loaded section to a storage, all or none. Where absent sections are air, so
    /// become those that the storage has and the world lacks.
    pub fn save(&mut self, storage: &mut dyn Storage) -> Result {
        let mut sections: Vec<_> = self.map.positions().collect();
        if self.map.absent() == Absent::Air {
            let keys = storage.read(Key::COLUMNS)?.into_iter().map(|r| Key::parse(&r.key));
            sections.extend(keys.filter_map(|key| match key {
                Some(Key::Section(pos)) => Some(pos),
                _ => None,
            }));
        }
        let columns = sorted_sections(sections.iter().map(|pos| pos.column().section(0)).collect());
        let mut records: Vec<_> =
            sorted_sections(sections).into_iter().map(|pos| self.section_record(pos)).collect();
        records.extend(columns.into_iter().filter_map(|pos| self.sky_record(pos.column())));
        if WorldInfo::read(storage)?.is_none() {
            let height = Some(self.map.height());
            let height = height.filter(|height| *height.start() > -voxrt_core::COORDINATE_LIMIT);
            let sky = self.light.is_none() || self.has_sky();
            records.push(WorldInfo { height, sky, ..WorldInfo::empty() }.to_record());
        }
        Ok(storage.write(&records)?)
    }

    /// Loads every section that a storage has, all or none. Terrain that was never edited is not
    /// among them: a [`Source`](crate::storage::Source) gives that.
    pub fn load(&mut self, storage: &mut dyn Storage) -> Result {
        let (mut reader, mut sections) = (Reader::new(self), Vec::new());
        for record in storage.read(Key::COLUMNS)? {
            if let Some(Key::Section(pos)) = Key::parse(&record.key) {
                sections.push((pos, reader.section(&record.value, &described(&record))?));
            }
        }
        let Reader { grown, .. } = reader;
        self.load_grown(grown, sections)
    }

    /// Loads the sections that were wanted of a column, all or none, except those that it has.
    pub fn supply(&mut self, supply: Supply) -> Result {
        let Supply { wanted: Wanted { column, layers }, sections, mut sky_heights, saved } = supply;
        if layers.len() > Wanted::MAX_LAYERS as usize {
            return Err(crate::WorldError::TallSupply(layers.len()));
        }
        let filled = sections.into_iter().chain(std::iter::repeat_with(Section::default));
        let mut sections: Vec<_> = layers.map(|y| column.section(y)).zip(filled).collect();
        sections.retain(|&(pos, _)| !self.map.contains(pos));
        let mut reader = Reader::new(self);
        for record in &saved {
            match Key::parse(&record.key) {
                Some(Key::Section(pos)) => {
                    if let Some((_, section)) = sections.iter_mut().find(|(at, _)| *at == pos) {
                        *section = reader.section(&record.value, &described(record))?;
                    }
                }
                Some(Key::Sky(at)) if at == column => sky_heights = Some(read_sky(record)?),
                _ => {}
            }
        }
        let Reader { grown, .. } = reader;
        // What the world already knows of the column's sky has its edits in it.
        if sky_heights.is_some() {
            self.absorb();
        }
        let is_new = !self.light.as_ref().is_some_and(|light| light.knows_column(column));
        let heights = sky_heights.filter(|_| is_new);
        heights.iter().try_for_each(|heights| super::edits::check_sky_heights(column, heights))?;
        // These sections are as their source has them, so they are no edit.
        let journal = self.journal.take();
        let loaded = self.load_grown(grown, sections);
        self.journal = journal;
        loaded?;
        heights.map_or(Ok(()), |heights| self.set_sky_heights(column, &heights))
    }

    /// The record of a section. One that is not loaded must be known air.
    #[doc(hidden)]
    pub fn section_record(&self, pos: SectionPos) -> Record {
        Record { key: Key::Section(pos).to_string(), value: self.sealed(pos) }
    }

    /// The record of a column's sky heights, if the world has a sky.
    #[doc(hidden)]
    pub fn sky_record(&mut self, column: ColumnPos) -> Option<Record> {
        let heights = self.has_sky().then(|| self.sky_heights(column))?;
        Some(Record { key: Key::Sky(column).to_string(), value: seal(&steps_of(&heights)) })
    }

    fn sealed(&self, pos: SectionPos) -> Vec<u8> {
        seal(&Cells::of(self.map.masked(pos), |block| self.blocks().name(block)))
    }

    fn load_grown(
        &mut self,
        grown: Option<BlockTable>,
        sections: impl IntoIterator<Item = (SectionPos, Section)>,
    ) -> Result {
        match grown {
            Some(table) => self.with_grown_blocks(table, |world| world.load_sections(sections)),
            None => self.load_sections(sections),
        }
    }
}

/// Reads saved sections. The table is copied only if they have a block that it lacks.
struct Reader<'a> {
    blocks: &'a BlockTable,
    grown: Option<BlockTable>,
}

impl<'a> Reader<'a> {
    fn new(world: &'a World) -> Self {
        Self { blocks: world.blocks(), grown: None }
    }

    fn section(&mut self, bytes: &[u8], what: &str) -> Result<Section> {
        let cells: Cells<String> = open(bytes, what)?;
        let damaged = || StorageError::Damaged(what.into());
        let names = cells.palette.get(..cells.palette.len().min(voxrt_core::SECTION_VOLUME + 1));
        let palette = names.into_iter().flatten().map(|name| self.id(name));
        Ok(cells.to_section(&palette.collect::<Result<Vec<_>>>()?).ok_or_else(damaged)?)
    }

    fn id(&mut self, name: &str) -> Result<BlockId> {
        match self.grown.as_ref().unwrap_or(self.blocks).find_saved_name(name) {
            Some(id) => Ok(id),
            None => {
                Ok(self.grown.get_or_insert_with(|| self.blocks.clone()).resolve_saved(name)?)
            }
        }
    }
}

fn described(record: &Record) -> String {
    format!("record `{}`", record.key)
}

fn read_sky(record: &Record) -> Result<Box<[i32; 256]>> {
    let steps: Vec<i32> = open(&record.value, &described(record))?;
    Ok(heights_of(&steps).ok_or_else(|| StorageError::Damaged(described(record)))?.into())
}

/// Sky heights as the step from each to the next, which mostly takes one byte.
#[doc(hidden)]
pub fn steps_of(heights: &[i32; 256]) -> Vec<i32> {
    let before = std::iter::once(&OPEN_SKY).chain(heights);
    heights.iter().zip(before).map(|(height, before)| height.wrapping_sub(*before)).collect()
}

/// The heights that [`steps_of`] was given, unless there are not 256 steps.
#[doc(hidden)]
pub fn heights_of(steps: &[i32]) -> Option<[i32; 256]> {
    let mut height = OPEN_SKY;
    Some(<[i32; 256]>::try_from(steps).ok()?.map(|step| {
        height = height.wrapping_add(step);
        height
    }))
}
