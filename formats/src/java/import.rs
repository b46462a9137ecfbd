//! Gathers the chunks of region files into a world.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use foldhash::{HashMap, HashSet};
use voxrt_core::internal::RawSection;
use voxrt_core::{BlockError, BlockId, BlockTable, Section, SectionPos};
use voxrt_runtime::internal::{GrowthCheck, check_allocatable};

use super::chunk::{self, Decoded, LeftOut};
use super::dimension::Clues;
use super::palettes::{FIRST_PROVISIONAL, MAX_KNOWN_STATES};
use super::region::{Place, Region, RegionFile};
use super::threads::Threads;
use super::world::{JavaChunk, JavaWorld, SkippedChunk};
use crate::error::ImportError;
use crate::old::SavedState;
use crate::options::{ImportProgress, JavaOptions};
use crate::renumber::{order_palette_by_cells, renumbered, without_masks};
use crate::structure::unknown_names;

/// The chunks decoded between two reports of progress.
const BATCH: usize = 256;
/// The cause for a chunk of entities or of points of interest, which have regions of their own.
pub(super) const NO_TERRAIN: &str = "it holds no terrain";

/// An import in progress.
pub(super) struct Import<'a> {
    threads: &'a Threads<'a>,
    /// A copy of the caller's, which takes its place on success.
    table: BlockTable,
    options: &'a JavaOptions,
    world: JavaWorld,
    /// The x and z of the chunks that `world` has.
    seen: HashSet<[i32; 2]>,
    /// From the lowest section that any of them stores up to the highest.
    layers: Option<Range<i32>>,
    placeholders: HashSet<BlockId>,
    resolved: HashMap<Arc<SavedState>, BlockId>,
    /// About the memory that those chunks take, and how many sections they have.
    bytes: u64,
    sections: u64,
    clues: Clues,
    progress: ImportProgress,
    report: &'a dyn Fn(ImportProgress),
}

impl<'a> Import<'a> {
    /// Starts on so many chunks.
    pub fn begin(
        table: &BlockTable,
        threads: &'a Threads<'a>,
        options: &'a JavaOptions,
        total: usize,
        report: &'a dyn Fn(ImportProgress),
    ) -> Self {
        let progress = ImportProgress { done: 0, total };
        report(progress);
        Self {
            threads,
            table: table.clone(),
            options,
            world: JavaWorld::default(),
            seen: HashSet::default(),
            layers: None,
            placeholders: HashSet::default(),
            resolved: HashMap::default(),
            bytes: 0,
            sections: 0,
            clues: Clues::default(),
            progress,
            report,
        }
    }

    pub fn skip_file(&mut self, region: &Region, cause: String) {
        self.world.skipped.push(SkippedChunk { chunk: None, file: region.file_name(), cause });
    }

    /// Takes in the chunks in some slots of a region.
    pub fn add(&mut self, file: &RegionFile<'_>, slots: &[usize]) -> Result<(), ImportError> {
        if let Some(cause) = file.fault() {
            self.skip_file(file.region, cause.into());
            self.advance(slots.len());
            return Ok(());
        }
        for batch in slots.chunks(BATCH) {
            for (&slot, outcome) in batch.iter().zip(self.decode(file, batch)?) {
                if let Some(cause) = self.accept(outcome)? {
                    let chunk = Some(file.region.chunk_at(slot));
                    let file = file.region.file_name();
                    self.world.skipped.push(SkippedChunk { chunk, file, cause });
                }
            }
            self.options.check_memory(self.bytes + self.air_bytes())?;
            self.advance(batch.len());
        }
        Ok(())
    }

    fn advance(&mut self, chunks: usize) {
        self.progress.done += chunks;
        self.progress.total = self.progress.total.max(self.progress.done);
        (self.report)(self.progress);
    }

    /// Decodes the chunks in some slots. Running out of memory stops all threads.
    fn decode(
        &self,
        file: &RegionFile<'_>,
        slots: &[usize],
    ) -> Result<Vec<Result<Decoded, LeftOut>>, ImportError> {
        let table = &self.table;
        let options = self.options;
        let earlier_bytes = self.bytes;
        // What this batch has taken so far.
        let memory = Mutex::new((0, GrowthCheck::default()));
        self.threads.map(slots, |scratch, slot| {
            let place = Place { corner: file.region.corner, slot };
            let outcome = match file.unpack(slot, &mut scratch.zlib, &mut scratch.nbt) {
                Ok(_) => chunk::decode(scratch, place, table, options),
                Err(error) => Err(LeftOut::Damaged(error.into_cause()?)),
            };
            let (bytes, growth) = &mut *memory.lock().expect("no holder panics");
            *bytes += outcome.as_ref().map_or(0, Decoded::bytes);
            options.check_memory(earlier_bytes + *bytes)?;
            growth.check(usize::try_from(*bytes).unwrap_or(usize::MAX))?;
            Ok(outcome)
        })
    }

    /// Takes a chunk in, or gives the cause to report. Chunks come here in the order of files and
    /// slots, so placeholders get the same ids on any number of threads.
    fn accept(&mut self, outcome: Result<Decoded, LeftOut>) -> Result<Option<String>, ImportError> {
        let decoded = match outcome {
            Ok(decoded) => decoded,
            Err(LeftOut::Unfinished) => {
                self.world.unfinished_chunks += 1;
                return Ok(None);
            }
            Err(LeftOut::NotTerrain) => return Ok(Some(NO_TERRAIN.into())),
            Err(LeftOut::Damaged(cause)) => return Ok(Some(cause)),
        };
        let bytes = decoded.bytes();
        let Decoded { mut chunk, unknown, stores_sky } = decoded;
        if self.seen.contains(&[chunk.x, chunk.z]) {
            return Ok(Some(format!("another file also holds chunk ({}, {})", chunk.x, chunk.z)));
        }
        let mut ids = Vec::new();
        for state in unknown {
            match self.resolve(state) {
                Ok(id) => ids.push(id),
                Err(error @ BlockError::TableFull) => return Err(error.into()),
                Err(error) => return Ok(Some(error.to_string())),
            }
        }
        if !ids.is_empty() {
            for (_, section) in &mut chunk.sections {
                if section.counts().any(|(id, _)| id.0 >= FIRST_PROVISIONAL) {
                    replace_provisional_ids(section, &ids);
                    order_palette_by_cells(section);
                }
            }
        }
        self.placeholders.extend(ids);
        self.seen.insert([chunk.x, chunk.z]);
        self.bytes += bytes;
        self.sections += chunk.sections.len() as u64;
        for (pos, _) in &chunk.sections {
            let layers = self.layers.get_or_insert(pos.y..pos.y);
            *layers = layers.start.min(pos.y)..layers.end.max(pos.y + 1);
        }
        self.clues.add(&chunk, stores_sky, &self.table);
        self.world.chunks.push(chunk);
        Ok(None)
    }

    /// The id of a state that the table lacked, which is added to it when it is first met.
    fn resolve(&mut self, state: Arc<SavedState>) -> Result<BlockId, BlockError> {
        if let Some(&id) = self.resolved.get(&state) {
            return Ok(id);
        }
        let id = state.resolve(&mut self.table)?;
        if self.resolved.len() < MAX_KNOWN_STATES {
            self.resolved.insert(state, id);
        }
        Ok(id)
    }

    /// What it will take to give every chunk all layers.
    fn air_bytes(&self) -> u64 {
        let layers = self.layers.as_ref().map_or(0, Range::len) as u64;
        let missing = layers * self.world.chunks.len() as u64 - self.sections;
        missing * size_of::<(SectionPos, Section)>() as u64
    }

    /// The world, and the table that it needs. `dimension` is its name by its folder.
    pub fn finish(self, dimension: &str) -> Result<(JavaWorld, BlockTable), ImportError> {
        check_allocatable(usize::try_from(self.air_bytes()).unwrap_or(usize::MAX))?;
        let mut world = self.world;
        world.set_dimension(self.clues.dimension(dimension));
        arrange_chunks(&mut world, self.layers.unwrap_or(0..0));
        world.unknown_blocks = unknown_names(&self.table, &Vec::from_iter(self.placeholders));
        Ok((world, self.table))
    }
}

/// Sorts a world's chunks, and gives it and each of them these layers.
pub(super) fn arrange_chunks(world: &mut JavaWorld, layers: Range<i32>) {
    world.min_y = layers.start * 16;
    world.height = layers.len() as u32 * 16;
    for chunk in &mut world.chunks {
        fill_with_air(chunk, &layers);
    }
    world.chunks.sort_unstable_by_key(|chunk| (chunk.x, chunk.z));
}

/// Gives a chunk a section for each of these layers, in order. Those that it did not store are air.
fn fill_with_air(chunk: &mut JavaChunk, layers: &Range<i32>) {
    if chunk.sections.iter().map(|(pos, _)| pos.y).eq(layers.clone()) {
        return;
    }
    let air = layers.clone().map(|y| (SectionPos::new(chunk.x, y, chunk.z), Section::default()));
    let stored = std::mem::replace(&mut chunk.sections, air.collect());
    for (pos, section) in stored {
        chunk.sections[(pos.y - layers.start) as usize] = (pos, section);
    }
}

/// Replaces a section's provisional ids by the real ones, which are given in their order.
fn replace_provisional_ids(section: &mut Section, real_ids: &[BlockId]) {
    let real_id = |id: BlockId| match id.0.checked_sub(FIRST_PROVISIONAL) {
        Some(index) => real_ids.get(index as usize).copied(),
        None => Some(id),
    };
    let biomes = section.biomes().cloned();
    let old = without_masks(std::mem::take(section));
    let new = renumbered(RawSection::of(&old), real_id).expect("each id was resolved");
    *section = new.with_biomes(biomes);
}
