//! What a file holds once it is read, and putting that into a world.

use serde::{Deserialize, Serialize};
use voxrt_core::internal::ClipExt;
use voxrt_core::{Biomes, BlockBox, BlockPos, BlockTable, Clip, Section, SectionPos};
use voxrt_runtime::internal::{
    ClipsExt, ImportOrigin, LoadingExt, MemoryExt, TableExt, check_allocatable,
};

use voxrt_runtime::{World, WorldError};

#[cfg(feature = "sqlite")]
use {
    crate::java::JavaReader,
    crate::save::SaveReader,
    foldhash::HashMap,
    voxrt_runtime::{internal::section_record, storage::Record},
};

use crate::block_entity::BlockEntities;
use crate::error::ImportError;
use crate::java::{JavaWorld, SkippedChunk};
use crate::kind::FileKind;
use crate::options::ImportOptions;
use crate::source::ImportSource;
use crate::structure::Structure;

/// What an import brought into a world.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportReport {
    /// The cells that the file spans in the world, unless it held no chunk.
    pub bounds: Option<BlockBox>,
    /// The sections that the file held. A Java world's include those of air.
    pub sections: usize,
    /// Whether the file's dimension has sky light.
    pub has_sky: bool,
    /// The blocks that the table lacked, sorted. They keep their names, which may imply their shapes.
    pub unknown_blocks: Vec<String>,
    /// How many block entities have become cell data.
    pub block_entities: usize,
    /// The cells of those that were left out, as they pass a limit of cell data.
    pub oversized_block_entities: Vec<BlockPos>,
    /// How many of a schematic's were left out, as it has no block where it puts them.
    pub stray_block_entities: usize,
    /// How many mobs, item frames and other entities a schematic has. None is imported.
    pub left_out_entities: usize,
    /// The chunks and region files that could not be read.
    pub skipped: Vec<SkippedChunk>,
    /// The number of chunks left out because the game had not finished generating them.
    pub unfinished_chunks: usize,
}

/// The blocks of a file of any kind.
pub(crate) struct Contents {
    /// The table that the sections' ids are of.
    pub table: BlockTable,
    pub sections: Vec<(SectionPos, Section)>,
    pub block_entities: BlockEntities,
    pub unknown_blocks: Vec<String>,
    pub placement: Placement,
}

/// How the sections of a file enter a world.
#[derive(Serialize, Deserialize)]
pub(crate) enum Placement {
    /// A world's take the place of those at their coordinates.
    Load { origin: ImportOrigin, skipped: Vec<SkippedChunk>, unfinished_chunks: usize },
    /// A structure's span the cells from the origin to `far_corner`, and are pasted at `at`.
    Paste {
        far_corner: BlockPos,
        at: BlockPos,
        /// Those of the world's own sections that it lands on, sorted.
        biomes: Vec<(SectionPos, Biomes)>,
        stray_block_entities: usize,
        left_out_entities: usize,
    },
}

impl Contents {
    /// Reads a file against a copy of `blocks`, on the threads of `destination` if there is one.
    pub fn read(
        source: &ImportSource<'_>,
        blocks: &BlockTable,
        destination: Option<&World>,
        options: &ImportOptions<'_>,
    ) -> Result<Self, ImportError> {
        match FileKind::roughly(source)? {
            FileKind::JavaWorld => {
                let (java, table) = JavaWorld::read(source, blocks, destination, options)?;
                Self::of_java_world(java, table)
            }
            FileKind::Save => {
                // Its Java base is read with as many threads as the world has.
                let mut options = options.clone();
                options.java.threads = destination.map_or(options.java.threads, World::threads);
                options.java.world_limit = destination.and_then(World::memory_room);
                Self::of_save(source, blocks, &options)
            }
            kind => {
                let (structure, table) = Structure::read(kind, source, blocks)?;
                Self::of_structure(structure, table, options.at)
            }
        }
    }

    #[cfg_attr(not(feature = "sqlite"), allow(unused_variables))]
    fn of_save(
        source: &ImportSource<'_>,
        blocks: &BlockTable,
        options: &ImportOptions<'_>,
    ) -> Result<Self, ImportError> {
        #[cfg(feature = "sqlite")]
        if let ImportSource::Path(path) = source {
            let mut save = SaveReader::open(path, &std::env::temp_dir(), blocks, options.base)?;
            return save.read(save.columns_in(options.java.area)?.into_iter(), options);
        }
        let why =
            "this is a save, which is imported only from its path, and with the feature `sqlite`";
        Err(ImportError::Unsupported(why.into()))
    }

    /// An area of a Java world that is read in parts, so it is no error if none of it can be read.
    #[cfg(feature = "sqlite")]
    pub fn of_java_part(
        reader: &JavaReader,
        blocks: &BlockTable,
        options: &ImportOptions<'_>,
    ) -> Result<Self, ImportError> {
        let (java, table) = JavaWorld::read_part(reader, blocks, None, options)?;
        Self::of_java_world(java, table)
    }

    /// Its sections as a save holds them.
    #[cfg(feature = "sqlite")]
    pub fn to_records(&self) -> Vec<Record> {
        let mut data = HashMap::<_, Vec<_>>::default();
        for (cell, bytes) in &self.block_entities.data {
            data.entry(cell.section()).or_default().push((*cell, bytes.clone()));
        }
        let record = |(pos, section): &(SectionPos, Section)| {
            section_record(*pos, section, data.remove(pos).unwrap_or_default(), &self.table)
        };
        self.sections.iter().map(record).collect()
    }

    fn of_structure(
        structure: Structure,
        table: BlockTable,
        at: BlockPos,
    ) -> Result<Self, ImportError> {
        let Structure { sections, unknown_blocks, mut block_entities, .. } = structure;
        let shift = at.checked().map_err(WorldError::from)?.to_array();
        block_entities.oversized.iter_mut().for_each(|cell| *cell = cell.offset(shift));
        let placement = Placement::Paste {
            far_corner: structure.bounds.max(),
            at,
            biomes: structure.biomes.map_or(Ok(Vec::new()), |biomes| biomes.placed(at))?,
            stray_block_entities: structure.stray_block_entities,
            left_out_entities: structure.left_out_entities,
        };
        Ok(Self { table, sections, block_entities, unknown_blocks, placement })
    }

    pub fn of_java_world(java: JavaWorld, table: BlockTable) -> Result<Self, ImportError> {
        let height = (java.min_y, java.min_y + java.height as i32 - 1);
        let origin = ImportOrigin {
            dimension: java.dimension,
            cut_from: java.is_cut.then_some(height),
            seed: java.seed,
        };
        let JavaWorld { chunks, unknown_blocks, skipped, unfinished_chunks, .. } = java;
        let count = chunks.iter().map(|chunk| chunk.sections.len()).sum();
        check_allocatable(count * size_of::<(SectionPos, Section)>())?;
        let mut sections = Vec::with_capacity(count);
        let mut block_entities = BlockEntities::default();
        for chunk in chunks {
            sections.extend(chunk.sections);
            block_entities.data.extend(chunk.block_entities.data);
            block_entities.oversized.extend(chunk.block_entities.oversized);
        }
        let placement = Placement::Load { origin, skipped, unfinished_chunks };
        Ok(Self { table, sections, block_entities, unknown_blocks, placement })
    }

    /// `self.table` must have grown from the world's own.
    pub fn put_into(self, world: &mut World) -> Result<ImportReport, WorldError> {
        let Self { table, sections, block_entities, unknown_blocks, placement } = self;
        let BlockEntities { data, oversized } = block_entities;
        let mut report = ImportReport {
            block_entities: data.len(),
            oversized_block_entities: oversized,
            sections: sections.len(),
            has_sky: true,
            unknown_blocks,
            ..ImportReport::default()
        };
        match placement {
            Placement::Load { origin, skipped, unfinished_chunks } => {
                let spans = sections.iter().map(|(pos, _)| pos.blocks());
                report.bounds = spans.reduce(BlockBox::union);
                report.has_sky = origin.dimension.sky;
                report.skipped = skipped;
                report.unfinished_chunks = unfinished_chunks;
                world.with_grown_blocks(table, |world| {
                    world.import_sections(sections, data, origin)
                })?;
            }
            Placement::Paste {
                far_corner,
                at,
                biomes,
                stray_block_entities,
                left_out_entities,
            } => {
                report.stray_block_entities = stray_block_entities;
                report.left_out_entities = left_out_entities;
                // A clip copies the list of its sections, and sorts it.
                check_allocatable(3 * size_of_val(sections.as_slice()))?;
                let clip = Clip::new(BlockBox::new(BlockPos::default(), far_corner), sections)
                    .with_data(data);
                world.with_grown_blocks(table, |world| {
                    world.overlay_with_biomes(&clip, at, &biomes)
                })?;
                report.sections = clip.sections().len();
                report.bounds = Some(BlockBox::new(at, at.offset(far_corner.to_array())));
            }
        }
        Ok(report)
    }
}
