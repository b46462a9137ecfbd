//! An import that reads one region at a time, for a host that cannot have all files at hand at once.

use voxrt_core::internal::SectionExt;
use voxrt_core::{BlockTable, Section, SectionPos};
use voxrt_runtime::internal::check_allocatable;

use super::chunk_range::ChunkRange;
use super::import::arrange_chunks;
use super::reader::JavaReader;
use super::threads::Threads;
use super::world::JavaWorld;
use crate::error::ImportError;
use crate::options::JavaOptions;

const SECTION_BYTES: usize = size_of::<(SectionPos, Section)>();

/// The regions that have been read so far.
pub(crate) struct Piecemeal {
    options: JavaOptions,
    world: JavaWorld,
    table: BlockTable,
    /// About the memory that they take.
    bytes: u64,
    /// That of the region whose dimension counts for all.
    weight: Weight,
}

/// How much a region says of its dimension. As within one region, chunks that the game has lit say
/// the most, and any sky light among them settles it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    has_lit_blocks: bool,
    has_lit_sky: bool,
    chunks: usize,
}

impl Piecemeal {
    pub fn new(reader: &JavaReader, options: JavaOptions) -> Self {
        let wanted = ChunkRange::of_area(options.area);
        let world = JavaWorld {
            seed: reader.level.seed,
            is_cut: reader.regions_in(wanted).count() < reader.regions.len(),
            ..JavaWorld::default()
        };
        Self { options, world, table: BlockTable::builtin(), bytes: 0, weight: Weight::default() }
    }

    /// Reads what is wanted of a region. If that fails, nothing has changed.
    pub fn add_region(
        &mut self,
        reader: &JavaReader,
        region: ChunkRange,
    ) -> Result<(), ImportError> {
        let Some(wanted) = region.intersection(ChunkRange::of_area(self.options.area)) else {
            return Ok(());
        };
        let threads = Threads::new(None, 1);
        let (part, table) = reader.read(wanted, &self.table, &threads, &self.options, &|_| {})?;
        let is_cut = reader.count_listed(wanted)? < reader.count_listed(region)?;
        let bytes = self.bytes + bytes_of(&part);
        self.options.check_memory(bytes)?;

        self.table = table;
        self.bytes = bytes;
        self.world.is_cut |= is_cut;
        self.take_in(part);
        Ok(())
    }

    fn take_in(&mut self, part: JavaWorld) {
        let has_lit_blocks = part.chunks.iter().any(|chunk| chunk.is_lit && chunk.has_blocks());
        let has_lit_sky = has_lit_blocks && part.dimension.sky;
        let weight = Weight { has_lit_blocks, has_lit_sky, chunks: part.chunks.len() };
        if weight > self.weight || self.world.chunks.is_empty() {
            self.weight = weight;
            self.world.dimension = part.dimension;
        }
        self.world.chunks.extend(part.chunks);
        self.world.skipped.extend(part.skipped);
        self.world.unfinished_chunks += part.unfinished_chunks;
    }

    /// The world, in which all chunks have the same height, and the table that it needs.
    pub fn finish(self) -> Result<(JavaWorld, BlockTable), ImportError> {
        let mut world = self.world;
        world.check_any_chunk_was_read()?;
        let heights =
            || world.chunks.iter().flat_map(|chunk| &chunk.sections).map(|(pos, _)| pos.y);
        let layers = heights().min().unwrap_or(0)..heights().max().map_or(0, |top| top + 1);
        let missing = layers.len().saturating_mul(world.chunks.len()) - heights().count();
        let air_bytes = missing.saturating_mul(SECTION_BYTES);
        self.options.check_memory(self.bytes + air_bytes as u64)?;
        check_allocatable(air_bytes)?;
        arrange_chunks(&mut world, layers);
        Ok((world, self.table))
    }
}

fn bytes_of(world: &JavaWorld) -> u64 {
    let sections = world.chunks.iter().flat_map(|chunk| &chunk.sections);
    let data = world.chunks.iter().flat_map(|chunk| &chunk.block_entities.data);
    let of_sections = sections.map(|(_, section)| SECTION_BYTES + section.heap_bytes());
    of_sections.chain(data.map(|(_, data)| data.bytes().len())).map(|bytes| bytes as u64).sum()
}
