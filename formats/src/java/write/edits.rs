//! Writes a world's edits into the Java world that is its base.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use voxrt_core::{BlockId, BlockTable, ColumnPos, Light, Section};
use voxrt_runtime::internal::{JavaIdentity, read_section_record};
use voxrt_runtime::storage::{Record, RecordKey};
use voxrt_runtime::{Dimension, World};

use super::super::chunk_range::ChunkRange;
use super::super::lit_tile::{LitTile, SectionLight, TILE_SIDE};
use super::super::reader::JavaReader;
use super::super::survey::USUAL_HEIGHT;
use super::super::threads::Threads;
use super::super::world::JavaWorld;
use super::chunk::ChunkEdits;
use super::entities::SectionChange;
use super::{ChangedFile, ChunkPatch, Left, LeftTally, RegionPatch, WriteReport, check_is_known};
use crate::export::{Look, PlainBlocks};
use crate::options::JavaOptions;
use crate::versions::SECTIONS_AT_ROOT;
use crate::write_error::WriteError;

/// The game lists every section of a chunk, and no dimension of its own has fewer cells in height.
/// Chunks with fewer are from a tool that leaves out air.
const LEAST_WHOLE_HEIGHT: u32 = 256;

#[cfg(not(target_family = "wasm"))]
impl JavaReader {
    /// Writes the edits of a world that was opened on [this base](Self::base) into its files, which
    /// must be of 1.18 or later. Each section that was edited becomes as the world has it. Block
    /// entities, heightmaps and light follow, and all else stays byte for byte.
    ///
    /// It is refused while the game has the world open. A kill or a full disk leaves each region
    /// whole, old or new. It uses as many threads as the world does.
    pub fn write_edits(&self, world: &mut World) -> Result<WriteReport, WriteError> {
        use voxrt_runtime::internal::SettingsExt;

        self.write_with(world.threads(), &|_| {}, || {
            let mut copy = voxrt_runtime::storage::MemoryStorage::new();
            world.save(&mut copy)?;
            let blocks = BlockTable::clone(world.blocks());
            EditWriting::new(self, world.java_base(), copy.records(""), blocks)
        })
    }

    /// Locks the world, and writes what `prepare` then gives. Progress counts regions.
    pub(crate) fn write_with(
        &self,
        threads: usize,
        progress: &dyn Fn(crate::ImportProgress),
        prepare: impl FnOnce() -> Result<EditWriting, WriteError>,
    ) -> Result<WriteReport, WriteError> {
        let writer = super::DiskWriter::lock(self)?;
        let mut writing = EditWriting { threads, ..prepare()? };
        // How an edit changes the light next door is told from the old regions, so all wait.
        let mut drafts = Vec::new();
        let regions = self.region_ranges();
        for (done, &region) in regions.iter().enumerate() {
            progress(crate::ImportProgress { done, total: regions.len() });
            drafts.extend(writer.drafts_of(writing.add_region(self, region)?)?);
        }
        writer.replace(drafts)?;
        Ok(writing.finish(self))
    }
}

/// A writing of edits that is under way.
pub(crate) struct EditWriting {
    /// The value of the record of each edited section, by its column and its y.
    edited: BTreeMap<ColumnPos, Vec<(i32, Vec<u8>)>>,
    blocks: BlockTable,
    dimension: Dimension,
    /// How many threads to use. 0 is one for each core.
    threads: usize,
    tally: Tally,
}

#[derive(Clone, Default)]
struct Tally {
    blocks: u64,
    chunks: usize,
    left: LeftTally,
}

/// A tile with its margin, as it was read.
struct Window {
    java: JavaWorld,
    /// It grows by the states that edits bring.
    table: BlockTable,
    /// The sections that its chunks may have.
    layers: Range<i32>,
}

impl EditWriting {
    /// `records` are those of a save whose base is `base`.
    pub fn new(
        reader: &JavaReader,
        base: Option<JavaIdentity>,
        records: Vec<Record>,
        blocks: BlockTable,
    ) -> Result<Self, WriteError> {
        let why = "only a save that lies over a Java world knows which of its blocks are edits; \
                   write an area of any other as a .schem file, and convert that into the world";
        reader.identity().check_against(base.ok_or_else(|| WriteError::Refused(why.into()))?)?;
        let survey = reader.survey()?;
        reader.check_version(&survey)?;
        let mut edited = BTreeMap::<_, Vec<_>>::new();
        for Record { key, value } in records {
            if let Some(RecordKey::Section(pos)) = RecordKey::parse(&key) {
                edited.entry(pos.column()).or_default().push((pos.y, value));
            }
        }
        let dimension = survey.facts.dimension;
        Ok(Self { edited, blocks, dimension, threads: 1, tally: Tally::default() })
    }

    /// The files that change for the edits in and next to a region. A failure changes nothing.
    pub fn add_region(
        &mut self,
        reader: &JavaReader,
        region: ChunkRange,
    ) -> Result<Vec<ChangedFile>, WriteError> {
        let mut tally = self.tally.clone();
        let mut patch = RegionPatch::new(reader, region);
        for tile in region.squares(TILE_SIDE) {
            let is_edited = |&[x, z]: &[i32; 2]| self.edited.contains_key(&ColumnPos::new(x, z));
            let reached = tile.grown(1).chunks().filter(is_edited);
            let reached = reached.map(|chunk| ChunkRange::one(chunk).grown(1));
            if let Some(part) =
                reached.reduce(ChunkRange::union).and_then(|it| it.intersection(tile))
            {
                self.add_tile(reader, part, &mut patch, &mut tally)?;
            }
        }
        let files = patch.into_files()?;
        self.tally = tally;
        Ok(files)
    }

    pub fn finish(mut self, reader: &JavaReader) -> WriteReport {
        let regions = BTreeSet::from_iter(reader.regions.iter().filter_map(|region| region.corner));
        let is_outside = |column: &&ColumnPos| {
            !regions.contains(&super::super::region::corner_of([column.x, column.z]))
        };
        self.tally.left.add(Left::Unfinished, self.edited.keys().filter(is_outside).count() as u64);
        let Tally { blocks, chunks, left } = self.tally;
        WriteReport { blocks, chunks, lost: left.sentences() }
    }

    fn add_tile(
        &self,
        reader: &JavaReader,
        tile: ChunkRange,
        patch: &mut RegionPatch<'_>,
        tally: &mut Tally,
    ) -> Result<(), WriteError> {
        let mut window = self.read_window(reader, tile)?;
        let mut edits = BTreeMap::new();
        for [x, z] in tile.grown(1).chunks() {
            let column = ColumnPos::new(x, z);
            let Some(records) = self.edited.get(&column) else { continue };
            // What lies in the margin is counted by its own tile.
            let mut uncounted = Tally::default();
            let tally = if tile.contains([x, z]) { &mut *tally } else { &mut uncounted };
            let of_chunk = window.edits_of(column, records, tally)?;
            edits.extend((!of_chunk.is_empty()).then_some((column, of_chunk)));
        }
        if edits.is_empty() {
            return Ok(());
        }

        let Window { java, table, layers } = window;
        let builder = || World::builder().threads(self.threads);
        let before = LitTile::new(&java, layers.clone(), table.clone(), builder())?;
        let mut after = LitTile::new(&java, layers, table, builder())?;
        for (column, of_chunk) in &edits {
            for (&y, section) in &of_chunk.sections {
                after.world.load_section(column.section(y), section.clone())?;
            }
        }
        after.world.update_light()?;

        for chunk in java.chunks.iter().filter(|chunk| tile.contains([chunk.x, chunk.z])) {
            let stored = before.stored_light_of(chunk);
            let lit = [before.light_of(chunk.column())?, after.light_of(chunk.column())?];
            let wanted = changed_alike(&stored, &lit);
            let mut change = ChunkPatch::of_light(chunk, &after, &stored, &wanted);
            // The game lights a chunk that has no light when it loads it.
            change.light.take_if(|_| !chunk.is_lit || wanted == stored);
            change.edits = edits.get(&chunk.column());
            if change.light.is_some() || change.edits.is_some() {
                match patch.add(&change)? {
                    Ok(()) => tally.chunks += 1,
                    Err(reason) => tally.left.add(reason, 1),
                }
            }
        }
        Ok(())
    }

    fn read_window(&self, reader: &JavaReader, tile: ChunkRange) -> Result<Window, WriteError> {
        let options = JavaOptions { stored_light: true, ..JavaOptions::default() };
        let threads = Threads::new(None, self.threads);
        let (mut java, table) =
            reader.read(tile.grown(1), &self.blocks, &threads, &options, &|_| {})?;
        java.set_dimension(self.dimension);
        let mut layers = java.layers();
        if java.height < LEAST_WHOLE_HEIGHT {
            let (lowest, highest) = USUAL_HEIGHT;
            layers = layers.start.min(lowest / 16)..layers.end.max((highest + 1) / 16);
        }
        Ok(Window { java, table, layers })
    }
}

impl Window {
    /// How the saved sections of a column differ from its chunk, as far as that can take them.
    fn edits_of(
        &mut self,
        column: ColumnPos,
        records: &[(i32, Vec<u8>)],
        tally: &mut Tally,
    ) -> Result<ChunkEdits, WriteError> {
        let mut edits = ChunkEdits::default();
        let Some(chunk) = self.java.chunk(column) else {
            let is_skipped = self.java.skipped.iter().any(|it| it.columns().contains(&column));
            tally.left.add(if is_skipped { Left::Unreadable } else { Left::Unfinished }, 1);
            return Ok(edits);
        };
        check_is_known(chunk.data_version)?;
        if chunk.data_version < SECTIONS_AT_ROOT {
            tally.left.add(Left::TooOld, 1);
            return Ok(edits);
        }
        for (y, value) in records {
            let (saved, data) = read_section_record(column.section(*y), value, &mut self.table)?;
            if !self.layers.contains(y) {
                let blocks = saved.counts().filter(|&(block, _)| block != BlockId::AIR);
                tally.left.add(Left::OutsideHeight, blocks.map(|(_, count)| count as u64).sum());
                continue;
            }
            let before = chunk.section(*y).cloned().unwrap_or_default();
            let after = in_blocks_of_the_game(&before, &saved, &self.table, tally);
            let change = SectionChange { chunk, y: *y, before: &before, after: &after };
            change.add_entities(data, &self.table, &mut edits, &mut tally.left);
            if after.to_ids() != before.to_ids() || after.biomes() != before.biomes() {
                edits.sections.insert(*y, after);
            }
        }
        Ok(edits)
    }
}

/// A saved section as the game can have it. It counts the cells that differ from `before`.
fn in_blocks_of_the_game(
    before: &Section,
    saved: &Section,
    table: &BlockTable,
    tally: &mut Tally,
) -> Section {
    let game = BlockTable::builtin();
    let plain_blocks = LazyCell::new(|| PlainBlocks::new(&game));
    let mut cells = saved.to_ids();
    for (cell, before) in cells.iter_mut().zip(before.to_ids()).filter(|(cell, old)| **cell != *old)
    {
        let name = table.block_name(*cell);
        if name.starts_with('#') {
            tally.left.add(Left::Colours, 1);
            *cell = table.id(plain_blocks.nearest(Look::of(table, *cell))).unwrap_or(before);
        } else if !name.contains(':') && cell.0 as usize >= game.len() {
            tally.left.add(Left::OwnBlocks, 1);
        }
        tally.blocks += u64::from(*cell != before);
    }
    Section::from_ids(&cells).with_biomes(saved.biomes().or(before.biomes()).cloned())
}

/// The stored light, changed where ours has between `before` and `after`. Stored light that is
/// brighter than ours was has a source that we do not know, such as a mod's lamp, and stays.
fn changed_alike(
    stored: &[SectionLight],
    [before, after]: &[Vec<SectionLight>; 2],
) -> Vec<SectionLight> {
    let level = |stored: u8, before: u8, after: u8| match after.cmp(&before) {
        std::cmp::Ordering::Greater => stored.max(after),
        std::cmp::Ordering::Less if stored <= before => after,
        _ => stored,
    };
    let mut wanted = stored.to_vec();
    let ours = before.as_flattened().iter().zip(after.as_flattened());
    for (cell, (before, after)) in wanted.as_flattened_mut().iter_mut().zip(ours) {
        let sky = level(cell.sky, before.sky, after.sky);
        *cell = Light { sky, block: level(cell.block, before.block, after.block) };
    }
    wanted
}
