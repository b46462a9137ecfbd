//! Gathers the chunks of region files into a world.

use std::sync::Mutex;

use foldhash::HashSet;
use voxrt_core::{BlockError, BlockId, BlockPos, BlockTable, Section, SectionPos};
use voxrt_runtime::World;
use voxrt_runtime::internal::ThreadsExt;

use super::chunk::{self, Decoded, FIRST_PROVISIONAL, LeftOut};
use super::region::{Region, in_area, looks_like_region};
use super::{HEADER_BYTES, JavaChunk, JavaWorld, SkippedChunk};
use crate::options::{ImportOptions, ImportProgress, JavaOptions};
use crate::structure::unknown_names;
use crate::{FileKind, ImportError};

/// The chunks decoded between two reports of progress.
const BATCH: usize = 256;

/// The table to start from, and the world whose threads do the work.
pub(super) type Host<'a> = (&'a BlockTable, Option<&'a World>);

pub(super) struct Import<'a> {
    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    workers: Option<&'a World>,
    /// A copy of the caller's, which takes its place on success.
    table: BlockTable,
    options: &'a JavaOptions,
    world: JavaWorld,
    seen: HashSet<[i32; 2]>,
    placeholders: HashSet<BlockId>,
    bytes: u64,
    any_sky: bool,
    any_lit_sky: bool,
    too_old: usize,
    not_terrain: usize,
    progress: ImportProgress,
    report: &'a dyn Fn(ImportProgress),
}

impl<'a> Import<'a> {
    pub fn new((table, workers): Host<'a>, options: &'a ImportOptions<'a>, total: usize) -> Self {
        let progress = ImportProgress { done: 0, total };
        let report = options.progress.unwrap_or(&|_| {});
        report(progress);
        Self {
            workers,
            table: table.clone(),
            options: &options.java,
            world: JavaWorld::default(),
            seen: HashSet::default(),
            placeholders: HashSet::default(),
            bytes: 0,
            any_sky: false,
            any_lit_sky: false,
            too_old: 0,
            not_terrain: 0,
            progress,
            report,
        }
    }

    pub fn skip_file(&mut self, region: Region, cause: String) {
        self.world.skipped.push(SkippedChunk { chunk: None, file: region.file_name(), cause });
    }

    /// Takes note that the area leaves something out.
    pub fn note_cut(&mut self) {
        self.world.is_cut = true;
    }

    pub fn add_region(&mut self, mut region: Region) -> Result<(), ImportError> {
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
        let mut corner = region.corner;
        for batch in slots.chunks(BATCH) {
            for (&slot, outcome) in batch.iter().zip(self.decode(region, batch)?) {
                if let Ok(Decoded { chunk, .. }) = &outcome {
                    corner = corner.or(Some([chunk.x & !31, chunk.z & !31]));
                }
                problems.extend(self.accept(outcome)?.map(|cause| (slot, cause)));
            }
            self.advance(batch.len());
        }
        region.corner = corner;
        self.world.skipped.extend(problems.into_iter().map(|(slot, cause)| SkippedChunk {
            chunk: Some(region.chunk_at(slot)),
            file: region.file_name(),
            cause,
        }));
        Ok(())
    }

    fn advance(&mut self, chunks: usize) {
        self.progress.done += chunks;
        self.progress.total = self.progress.total.max(self.progress.done);
        (self.report)(self.progress);
    }

    fn decode(
        &self,
        region: Region,
        slots: &[usize],
    ) -> Result<Vec<Result<Decoded, LeftOut>>, ImportError> {
        let (table, options) = (&self.table, self.options);
        let bytes = Mutex::new(self.bytes);
        // Gives `None` once the limit on memory is passed, which stops the others.
        let decode = |nbt: &mut Vec<u8>, &slot: &usize| {
            let unpacked = region.unpack(slot, nbt).map_err(LeftOut::Damaged);
            let outcome =
                unpacked.and_then(|()| chunk::decode(nbt, slot, table, options.stored_light));
            let mut bytes = bytes.lock().ok()?;
            *bytes += outcome.as_ref().map_or(0, Decoded::bytes);
            (*bytes <= options.memory_limit).then_some(outcome)
        };
        #[cfg(not(target_family = "wasm"))]
        if options.parallel && self.workers.is_none_or(|world| world.threads() > 1) {
            use rayon::prelude::*;
            let work = || slots.par_iter().map_init(Vec::new, decode).collect();
            let outcomes: Option<_> = self.workers.map_or_else(work, |world| world.install(work));
            return outcomes.ok_or_else(|| too_large(options));
        }
        let mut nbt = Vec::new();
        let outcomes: Option<_> = slots.iter().map(|slot| decode(&mut nbt, slot)).collect();
        outcomes.ok_or_else(|| too_large(options))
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
            Err(LeftOut::TooOld) => {
                self.too_old += 1;
                return Ok(Some("it was last saved by a game older than 1.18".into()));
            }
            Err(LeftOut::NotTerrain) => {
                self.not_terrain += 1;
                return Ok(Some("it holds no terrain".into()));
            }
            Err(LeftOut::Damaged(cause)) => return Ok(Some(cause)),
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
        for state in &unknown {
            let pairs: Vec<_> =
                state.properties.iter().map(|(key, value)| (&**key, &**value)).collect();
            match self.table.resolve_imported_parts(&state.block, &pairs) {
                Ok(id) => ids.push(id),
                Err(error @ BlockError::TableFull) => return Err(error.into()),
                Err(error) => return Ok(Some(error.to_string())),
            }
        }
        for (_, section) in chunk.sections.iter_mut().filter(|_| !ids.is_empty()) {
            if section.counts().any(|(id, _)| id.0 >= FIRST_PROVISIONAL) {
                let real = |id: BlockId| {
                    id.0.checked_sub(FIRST_PROVISIONAL).map_or(id, |at| ids[at as usize])
                };
                *section = Section::from_ids(&section.to_ids().map(real));
            }
        }
        self.placeholders.extend(ids);
        self.seen.insert([chunk.x, chunk.z]);
        self.bytes += bytes;
        self.any_sky |= stores_sky;
        self.any_lit_sky |= stores_sky && chunk.is_lit;
        self.world.chunks.push(chunk);
        Ok(None)
    }

    /// The world and its table. `is_named_nether` says that its folder is the Nether's.
    pub fn finish(self, is_named_nether: bool) -> Result<(JavaWorld, BlockTable), ImportError> {
        let mut world = self.world;
        if let Some(first) = world.skipped.first().filter(|_| world.chunks.is_empty()) {
            return Err(if self.too_old > 0 {
                ImportError::TooOld
            } else if self.not_terrain == world.skipped.len() {
                let message = "these regions hold no terrain; blocks are in the folder `region`";
                ImportError::Unsupported(message.into())
            } else {
                let cause = format!("no chunk could be read; {first}");
                ImportError::Damaged { kind: FileKind::JavaWorld, cause }
            });
        }
        let any_lit = world.chunks.iter().any(|chunk| chunk.is_lit);
        let roofed = world.chunks.iter().filter(|chunk| has_nether_roof(chunk, &self.table));
        let is_nether = is_named_nether || roofed.count() * 2 > world.chunks.len();
        let has_sky = if any_lit { self.any_lit_sky } else { self.any_sky || !is_nether };
        world.dimension.sky = has_sky;
        world.dimension.fast_lava = is_nether && !has_sky;
        let ys = || world.chunks.iter().flat_map(|chunk| &chunk.sections).map(|(pos, _)| pos.y);
        let range = ys().min().unwrap_or(0)..ys().max().map_or(0, |y| y + 1);
        (world.min_y, world.height) = (range.start * 16, range.len() as u32 * 16);
        let missing: u64 =
            world.chunks.iter().map(|c| (range.len() - c.sections.len()) as u64).sum();
        if self.bytes + missing * size_of::<(SectionPos, Section)>() as u64
            > self.options.memory_limit
        {
            return Err(too_large(self.options));
        }
        for chunk in &mut world.chunks {
            let air =
                range.clone().map(|y| (SectionPos::new(chunk.x, y, chunk.z), Section::default()));
            for (pos, section) in std::mem::replace(&mut chunk.sections, air.collect()) {
                chunk.sections[(pos.y - range.start) as usize].1 = section;
            }
            if let Some(light) = &mut chunk.light {
                light.has_sky = has_sky;
            }
        }
        world.chunks.sort_unstable_by_key(|chunk| (chunk.x, chunk.z));
        world.unknown_blocks = unknown_names(&self.table, &Vec::from_iter(self.placeholders));
        Ok((world, self.table))
    }
}

/// A region file does not name its dimension, but only the Nether has bedrock all over y = 127.
fn has_nether_roof(chunk: &JavaChunk, table: &BlockTable) -> bool {
    let roof = BlockPos::new(chunk.x * 16, 127, chunk.z * 16);
    let section = chunk.sections.iter().find(|(pos, _)| *pos == roof.section());
    section.is_some_and(|(_, section)| table.block_name(section.get(roof.local())) == "bedrock")
}

fn too_large(options: &JavaOptions) -> ImportError {
    ImportError::TooLarge(format!(
        "the world needs more than its memory limit of {} bytes; import an area of it",
        options.memory_limit
    ))
}
