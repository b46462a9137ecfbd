//! Gathers the chunks of region files into a world.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use foldhash::{HashMap, HashSet};
use voxrt_core::internal::{RawSection, ResolvingExt, StateName};
use voxrt_core::{BlockError, BlockId, BlockPos, BlockTable, Section, SectionPos};
use voxrt_runtime::internal::{GrowthCheck, check_allocatable};
use voxrt_runtime::{Dimension, World};

use super::chunk::{self, Decoded, LeftOut};
use super::palettes::{FIRST_PROVISIONAL, MAX_KNOWN_STATES, SavedState};
use super::region::{HEADER_BYTES, Place, RegionFile, corner_of, in_area, looks_like_region};
use super::threads::Threads;
use super::world::{JavaChunk, JavaWorld, SkippedChunk};
use crate::error::ImportError;
use crate::kind::FileKind;
use crate::options::{ImportOptions, ImportProgress, JavaOptions};
use crate::renumber::{order_palette_by_cells, renumbered, without_masks};
use crate::structure::unknown_names;

/// The chunks decoded between two reports of progress.
const BATCH: usize = 256;
/// Where the Nether has its roof of bedrock.
const NETHER_ROOF_Y: i32 = 127;

/// An import in progress.
pub(super) struct Import<'a> {
    threads: Threads<'a>,
    /// A copy of the caller's, which takes its place on success.
    table: BlockTable,
    options: &'a JavaOptions,
    world: JavaWorld,
    /// The x and z of the chunks that `world` has.
    seen: HashSet<[i32; 2]>,
    placeholders: HashSet<BlockId>,
    resolved: HashMap<Arc<SavedState>, BlockId>,
    /// About the memory that those chunks take.
    bytes: u64,
    clues: DimensionClues,
    /// How many chunks were skipped for this cause.
    not_terrain: usize,
    progress: ImportProgress,
    report: &'a dyn Fn(ImportProgress),
}

/// A region file does not name its dimension, so that is told from these.
#[derive(Default)]
struct DimensionClues {
    is_in_nether_folder: bool,
    /// Whether any chunk stores sky light, and whether any does that the game had finished lighting.
    has_sky_light: bool,
    has_finished_sky_light: bool,
}

impl<'a> Import<'a> {
    pub fn new(
        table: &BlockTable,
        destination: Option<&'a World>,
        options: &'a ImportOptions<'a>,
    ) -> Self {
        Self {
            threads: Threads::new(destination, options.java.parallel),
            table: table.clone(),
            options: &options.java,
            world: JavaWorld::default(),
            seen: HashSet::default(),
            placeholders: HashSet::default(),
            resolved: HashMap::default(),
            bytes: 0,
            clues: DimensionClues::default(),
            not_terrain: 0,
            progress: ImportProgress { done: 0, total: 0 },
            report: options.progress.unwrap_or(&|_| {}),
        }
    }

    /// Reports that so many chunks are to come.
    pub fn begin(&mut self, chunks: usize) {
        self.progress.total = chunks;
        (self.report)(self.progress);
    }

    pub fn skip_file(&mut self, region: RegionFile, cause: String) {
        self.world.skipped.push(SkippedChunk { chunk: None, file: region.file_name(), cause });
    }

    /// Takes note that the area leaves something out.
    pub fn note_cut(&mut self) {
        self.world.is_cut = true;
    }

    pub fn note_seed(&mut self, seed: Option<u64>) {
        self.world.seed = seed;
    }

    pub fn note_nether_folder(&mut self) {
        self.clues.is_in_nether_folder = true;
    }

    pub fn add_region(&mut self, mut region: RegionFile) -> Result<(), ImportError> {
        let slots = region.slots(self.options.area);
        if slots.len() < region.slots(None).len() {
            self.note_cut();
        }
        if !region.bytes.is_empty() && !looks_like_region(region.bytes) {
            let is_short = region.bytes.len() < HEADER_BYTES;
            let cause =
                if is_short { "it is cut short in its header" } else { "its header is corrupt" };
            self.skip_file(region, cause.into());
            self.advance(slots.len());
            return Ok(());
        }
        let mut problems = Vec::new();
        // If the file's name does not say where it lies, its first good chunk does.
        let mut corner = region.corner;
        for batch in slots.chunks(BATCH) {
            for (&slot, outcome) in batch.iter().zip(self.decode(region, batch)?) {
                if let Ok(Decoded { chunk, .. }) = &outcome {
                    corner.get_or_insert(corner_of([chunk.x, chunk.z]));
                }
                if let Some(cause) = self.accept(outcome)? {
                    problems.push((slot, cause));
                }
            }
            self.advance(batch.len());
        }
        region.corner = corner;
        for (slot, cause) in problems {
            let chunk = Some(region.chunk_at(slot));
            self.world.skipped.push(SkippedChunk { chunk, file: region.file_name(), cause });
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
        region: RegionFile,
        slots: &[usize],
    ) -> Result<Vec<Result<Decoded, LeftOut>>, ImportError> {
        let table = &self.table;
        let options = self.options;
        let earlier_bytes = self.bytes;
        // What this batch has taken so far.
        let memory = Mutex::new((0, GrowthCheck::default()));
        self.threads.map(slots, |scratch, slot| {
            let outcome = match region.unpack(slot, &mut scratch.zlib, &mut scratch.nbt) {
                Ok(()) => {
                    chunk::decode(scratch, Place { corner: region.corner, slot }, table, options)
                }
                Err(error) => Err(error.into()),
            };
            let (bytes, growth) = &mut *memory.lock().expect("no holder panics");
            *bytes += outcome.as_ref().map_or(0, Decoded::bytes);
            if earlier_bytes + *bytes > options.memory_limit {
                return Err(too_large(options));
            }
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
            Err(LeftOut::NotTerrain) => {
                self.not_terrain += 1;
                return Ok(Some("it holds no terrain".into()));
            }
            Err(LeftOut::Damaged(cause)) => return Ok(Some(cause)),
            Err(LeftOut::OutOfMemory) => {
                return Err(ImportError::TooLarge(
                    "there is not enough memory to unpack a chunk".into(),
                ));
            }
        };
        let bytes = decoded.bytes();
        let Decoded { mut chunk, unknown, stores_sky } = decoded;
        if !in_area(self.options.area, [chunk.x, chunk.z], 1) {
            self.note_cut();
            return Ok(None);
        }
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
                    if !self.options.has_stand_in_table {
                        order_palette_by_cells(section);
                    }
                }
            }
        }
        self.placeholders.extend(ids);
        self.seen.insert([chunk.x, chunk.z]);
        self.bytes += bytes;
        self.clues.has_sky_light |= stores_sky;
        self.clues.has_finished_sky_light |= stores_sky && chunk.is_lit;
        self.world.chunks.push(chunk);
        Ok(None)
    }

    /// The id of a state that the table lacked, which is added to it when it is first met.
    fn resolve(&mut self, state: Arc<SavedState>) -> Result<BlockId, BlockError> {
        if let Some(&id) = self.resolved.get(&state) {
            return Ok(id);
        }
        let pairs: Vec<_> =
            state.properties.iter().map(|(key, value)| (&**key, &**value)).collect();
        let id = self.table.resolve_imported(&StateName::from_parts(&state.block, &pairs)?)?;
        if self.resolved.len() < MAX_KNOWN_STATES {
            self.resolved.insert(state, id);
        }
        Ok(id)
    }

    /// The world, and the table that it needs.
    pub fn finish(mut self) -> Result<(JavaWorld, BlockTable), ImportError> {
        self.check_any_chunk_was_read()?;
        self.world.dimension = self.dimension();
        let layers = self.layers();
        self.world.min_y = layers.start * 16;
        self.world.height = layers.len() as u32 * 16;
        self.check_room_for_air(&layers)?;
        let mut world = self.world;
        for chunk in &mut world.chunks {
            fill_with_air(chunk, &layers);
            if let Some(light) = &mut chunk.light {
                light.has_sky = world.dimension.sky;
            }
        }
        restore_old_shapes(&self.table, &mut world.chunks)?;
        world.chunks.sort_unstable_by_key(|chunk| (chunk.x, chunk.z));
        world.unknown_blocks = unknown_names(&self.table, &Vec::from_iter(self.placeholders));
        Ok((world, self.table))
    }

    /// It is an error if chunks were skipped and none was read.
    fn check_any_chunk_was_read(&self) -> Result<(), ImportError> {
        let Some(first_skipped) = self.world.skipped.first() else { return Ok(()) };
        if !self.world.chunks.is_empty() {
            Ok(())
        } else if self.not_terrain == self.world.skipped.len() {
            let message = "these regions hold no terrain; blocks are in the folder `region`";
            Err(ImportError::Unsupported(message.into()))
        } else {
            let cause = format!("no chunk could be read; {first_skipped}");
            Err(ImportError::Damaged { kind: FileKind::JavaWorld, cause })
        }
    }

    fn dimension(&self) -> Dimension {
        let chunks = &self.world.chunks;
        let roofed = chunks.iter().filter(|chunk| has_nether_roof(chunk, &self.table)).count();
        let is_nether = self.clues.is_in_nether_folder || roofed * 2 > chunks.len();
        let mut dimension = Dimension::default();
        dimension.sky = if chunks.iter().any(|chunk| chunk.is_lit) {
            self.clues.has_finished_sky_light
        } else {
            self.clues.has_sky_light || !is_nether
        };
        dimension.fast_lava = is_nether && !dimension.sky;
        dimension
    }

    /// From the lowest section that any chunk stores up to the highest.
    fn layers(&self) -> Range<i32> {
        let sections = self.world.chunks.iter().flat_map(|chunk| &chunk.sections);
        let layers = sections.map(|(pos, _)| pos.y);
        match (layers.clone().min(), layers.max()) {
            (Some(lowest), Some(highest)) => lowest..highest + 1,
            _ => 0..0,
        }
    }

    /// Whether every chunk can be given all of these layers.
    fn check_room_for_air(&self, layers: &Range<i32>) -> Result<(), ImportError> {
        let chunks = self.world.chunks.iter();
        let missing: u64 = chunks.map(|chunk| (layers.len() - chunk.sections.len()) as u64).sum();
        let air_bytes = missing * size_of::<(SectionPos, Section)>() as u64;
        if self.bytes + air_bytes > self.options.memory_limit {
            return Err(too_large(self.options));
        }
        Ok(check_allocatable(usize::try_from(air_bytes).unwrap_or(usize::MAX))?)
    }
}

/// Gives the chunks of numeric ids what their blocks' neighbours tell.
fn restore_old_shapes(table: &BlockTable, chunks: &mut [JavaChunk]) -> Result<(), ImportError> {
    let old = chunks.iter().filter(|chunk| chunk.lacks_shapes());
    let old = HashSet::from_iter(old.map(|chunk| [chunk.x, chunk.z]));
    if old.is_empty() {
        return Ok(());
    }
    let mut all = Vec::from_iter(chunks.iter().flat_map(|chunk| chunk.sections.clone()));
    crate::old::restore_shapes(table, &mut all, &|column| old.contains(&[column.x, column.z]))?;
    for (section, shaped) in chunks.iter_mut().flat_map(|chunk| &mut chunk.sections).zip(all) {
        *section = shaped;
    }
    Ok(())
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

/// Only the Nether has bedrock all over that height.
fn has_nether_roof(chunk: &JavaChunk, table: &BlockTable) -> bool {
    let roof = BlockPos::new(chunk.x * 16, NETHER_ROOF_Y, chunk.z * 16);
    let section = chunk.sections.iter().find(|(pos, _)| *pos == roof.section());
    section.is_some_and(|(_, section)| table.block_name(section.get(roof.local())) == "bedrock")
}

fn too_large(options: &JavaOptions) -> ImportError {
    ImportError::TooLarge(format!(
        "the world needs more than its memory limit of {} bytes; import an area of it",
        options.memory_limit
    ))
}
