//! Lights a Java world from its blocks alone, compares with the light that the game stored, and
//! repairs that.

use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use voxrt_core::{BlockBox, BlockPos, BlockTable, Light, LocalPos, Simd};
use voxrt_runtime::{Dimension, World};
use web_time::Instant;

use super::chunk_range::ChunkRange;
use super::lit_tile::{LitTile, SectionLight, TILE_SIDE};
use super::reader::JavaReader;
use super::threads::Threads;
use super::world::{JavaChunk, JavaWorld, SkippedChunk};
use super::write::{ChangedFile, ChunkPatch, Left, LeftTally, RegionPatch};
use crate::options::{ImportProgress, JavaOptions};
use crate::versions::NEWEST;
use crate::write_error::WriteError;

/// How [`JavaReader::relight`] works.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct RelightOptions<'a> {
    /// Whether to store our light in the world, where that differs.
    pub write: bool,
    /// If set, only the chunks that this box passes through are looked at.
    pub area: Option<BlockBox>,
    /// How many of the cells that differ to list.
    pub list: usize,
    /// A table that also has a mod's blocks. The default is the built-in one.
    pub blocks: Option<&'a BlockTable>,
    /// How many threads to use. The default, 0, is one for each core.
    pub threads: usize,
    /// The vector instructions to use. The default is the best that there are.
    pub simd: Simd,
    /// Called on the calling thread as chunks are done.
    pub progress: Option<&'a dyn Fn(ImportProgress)>,
}

/// How a world's stored light compares with ours, before any repair.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LightReport {
    /// The finished chunks that were read.
    pub chunks: usize,
    /// Those of them that the game had lit.
    pub lit_chunks: usize,
    /// The chunks that the game had lit along with all eight neighbours. Only these are compared.
    pub comparable_chunks: usize,
    /// Their cells.
    pub comparable_cells: u64,
    /// Sky light in those cells.
    pub sky: LightTally,
    /// Block light in those cells.
    pub block: LightTally,
    /// The first of the cells that differ.
    pub mismatches: Vec<LightMismatch>,
    /// The chunks whose light was written.
    pub written_chunks: usize,
    /// A sentence for each reason for which chunks were not repaired.
    pub left: Vec<String>,
    /// The time that lighting took, without reading, comparing and writing.
    pub light_time: Duration,
    /// The blocks that the table lacked, sorted.
    pub unknown_blocks: Vec<String>,
    /// The chunks and region files that could not be read.
    pub skipped: Vec<SkippedChunk>,
}

/// The totals for one kind of light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LightTally {
    /// Our levels, added up.
    pub sum: u64,
    /// The cells in which the game has stored another.
    pub mismatches: u64,
}

/// A cell in which one kind of light differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LightMismatch {
    /// The cell.
    pub cell: BlockPos,
    /// Whether this is about its sky light, and not its block light.
    pub is_sky: bool,
    /// The game's level.
    pub stored: u8,
    /// Ours.
    pub ours: u8,
}

impl JavaReader {
    /// Lights the world from its blocks, a few hundred chunks at a time, and compares with the light
    /// that the game stored.
    ///
    /// With [`RelightOptions::write`], it also repairs that, under the rules of
    /// [`Self::write_edits`]. Where a chunk lacks a neighbour, light may come from there, so its
    /// light is only raised. Chunks near a block that the table lacks are left as they are.
    #[cfg(not(target_family = "wasm"))]
    pub fn relight(&self, options: &RelightOptions<'_>) -> Result<LightReport, WriteError> {
        let writer = options.write.then(|| super::write::DiskWriter::lock(self)).transpose()?;
        let mut relighting = Relighting::new(self, options)?;
        for region in self.region_ranges() {
            let changed = relighting.add_region(self, region, options)?;
            // Light follows from blocks, which this leaves alone. So no region waits for another.
            if let Some(writer) = &writer {
                writer.replace(writer.drafts_of(changed)?)?;
            }
        }
        Ok(relighting.finish())
    }
}

/// A relighting that is under way.
#[derive(Clone)]
pub(crate) struct Relighting {
    dimension: Dimension,
    report: LightReport,
    left: LeftTally,
    unknown_blocks: BTreeSet<String>,
    progress: ImportProgress,
}

impl Relighting {
    pub fn new(reader: &JavaReader, options: &RelightOptions<'_>) -> Result<Self, WriteError> {
        let survey = reader.survey()?;
        if options.write {
            reader.check_version(&survey)?;
        }
        // Counting reads the header of every region, which only a progress bar needs.
        let count = |_| reader.count_listed(ChunkRange::of_area(options.area));
        let total = options.progress.map_or(Ok(0), count)?;
        Ok(Self {
            dimension: survey.facts.dimension,
            report: LightReport::default(),
            left: LeftTally::default(),
            unknown_blocks: BTreeSet::new(),
            progress: ImportProgress { done: 0, total },
        })
    }

    /// Compares a region, and gives the files that repair it, if it is to be written.
    pub fn add_region(
        &mut self,
        reader: &JavaReader,
        region: ChunkRange,
        options: &RelightOptions<'_>,
    ) -> Result<Vec<ChangedFile>, WriteError> {
        let wanted = ChunkRange::of_area(options.area);
        let mut patch = RegionPatch::new(reader, region);
        for tile in region.squares(TILE_SIDE).filter_map(|tile| tile.intersection(wanted)) {
            self.add_tile(reader, tile, options, &mut patch)?;
            if let Some(report) = options.progress {
                self.progress.done += reader.count_listed(tile)?;
                report(self.progress);
            }
        }
        patch.into_files()
    }

    pub fn finish(self) -> LightReport {
        let unknown_blocks = Vec::from_iter(self.unknown_blocks);
        LightReport { left: self.left.sentences(), unknown_blocks, ..self.report }
    }

    fn add_tile(
        &mut self,
        reader: &JavaReader,
        tile: ChunkRange,
        options: &RelightOptions<'_>,
        patch: &mut RegionPatch<'_>,
    ) -> Result<(), WriteError> {
        let reading = JavaOptions { stored_light: true, ..JavaOptions::default() };
        let blocks = options.blocks.cloned().unwrap_or_else(BlockTable::builtin);
        let threads = Threads::new(None, options.threads);
        let (mut java, table) = reader.read(tile.grown(1), &blocks, &threads, &reading, &|_| {})?;
        java.set_dimension(self.dimension);
        self.unknown_blocks.extend(java.unknown_blocks.iter().cloned());
        self.note_skipped(&java, tile);
        let own = Vec::from_iter(java.chunks.iter().filter(|it| tile.contains([it.x, it.z])));
        if own.is_empty() {
            return Ok(());
        }

        let start = Instant::now();
        let builder = World::builder().threads(options.threads).simd(options.simd);
        let lit = LitTile::new(&java, java.layers(), table, builder)?;
        self.report.light_time += start.elapsed();

        let wanted = ChunkRange::of_area(options.area);
        for chunk in own {
            self.report.chunks += 1;
            self.report.lit_chunks += usize::from(chunk.is_lit);
            let around = chunk.column().and_neighbours().map(|column| java.chunk(column));
            let is_lit = |chunk: &JavaChunk| chunk.is_lit && wanted.contains([chunk.x, chunk.z]);
            let is_comparable = around.iter().all(|chunk| chunk.is_some_and(is_lit));
            if !is_comparable && !options.write {
                continue;
            }
            let stored = lit.stored_light_of(chunk);
            let ours = lit.light_of(chunk.column())?;
            if is_comparable {
                // The outermost layers lie outside the world.
                let inner = 1..ours.len() - 1;
                self.compare(chunk, &stored[inner.clone()], &ours[inner], options.list);
            }
            if options.write {
                self.repair(chunk, &around, &stored, ours, &lit, patch)?;
            }
        }
        Ok(())
    }

    fn note_skipped(&mut self, java: &JavaWorld, tile: ChunkRange) {
        for skipped in &java.skipped {
            let is_new = match skipped.chunk {
                Some(chunk) => tile.contains(chunk),
                None => !self.report.skipped.contains(skipped),
            };
            if is_new {
                self.report.skipped.push(skipped.clone());
            }
        }
    }

    fn compare(
        &mut self,
        chunk: &JavaChunk,
        stored: &[SectionLight],
        ours: &[SectionLight],
        most_listed: usize,
    ) {
        let LightReport { sky, block, mismatches, comparable_cells, .. } = &mut self.report;
        for ((pos, _), (stored, ours)) in chunk.sections.iter().zip(stored.iter().zip(ours)) {
            sky.sum += ours.iter().map(|light| u64::from(light.sky)).sum::<u64>();
            block.sum += ours.iter().map(|light| u64::from(light.block)).sum::<u64>();
            *comparable_cells += ours.len() as u64;
            if stored == ours {
                continue;
            }
            for (local, (stored, ours)) in LocalPos::all().zip(stored.iter().zip(ours)) {
                let mut note = |is_sky, tally: &mut LightTally, stored, ours| {
                    tally.mismatches += u64::from(stored != ours);
                    if stored != ours && mismatches.len() < most_listed {
                        mismatches.push(LightMismatch {
                            cell: pos.block(local),
                            is_sky,
                            stored,
                            ours,
                        });
                    }
                };
                note(true, sky, stored.sky, ours.sky);
                note(false, block, stored.block, ours.block);
            }
        }
        self.report.comparable_chunks += 1;
    }

    /// `around` is the chunk and its neighbours, as far as they could be read.
    fn repair(
        &mut self,
        chunk: &JavaChunk,
        around: &[Option<&JavaChunk>],
        stored: &[SectionLight],
        mut ours: Vec<SectionLight>,
        lit: &LitTile,
        patch: &mut RegionPatch<'_>,
    ) -> Result<(), WriteError> {
        if chunk.is_lit && around.iter().any(Option::is_none) {
            for (ours, stored) in ours.as_flattened_mut().iter_mut().zip(stored.as_flattened()) {
                *ours =
                    Light { sky: ours.sky.max(stored.sky), block: ours.block.max(stored.block) };
            }
        }
        let inner = 1..ours.len() - 1;
        if chunk.is_lit && ours[inner.clone()] == stored[inner] {
            return Ok(());
        }
        let table = lit.world.blocks();
        let has_unknown_block = |chunk: &&JavaChunk| {
            let mut blocks = chunk.sections.iter().flat_map(|(_, section)| section.counts());
            blocks.any(|(block, _)| table.is_placeholder(block))
        };
        let outcome = if around.iter().flatten().any(|chunk| chunk.data_version > NEWEST) {
            Err(Left::NearNewerChunks)
        } else if around.iter().flatten().any(has_unknown_block) {
            Err(Left::NearUnknownBlocks)
        } else {
            patch.add(&ChunkPatch::of_light(chunk, lit, stored, &ours))?
        };
        match outcome {
            Ok(()) => self.report.written_chunks += 1,
            Err(reason) => self.left.add(reason, 1),
        }
        Ok(())
    }
}

impl fmt::Debug for RelightOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut options = f.debug_struct("RelightOptions");
        options.field("write", &self.write).field("area", &self.area).finish_non_exhaustive()
    }
}
