//! What a conversion reads, and what that leaves out.

use std::collections::BTreeSet;
use std::path::Path;

use voxrt_core::{Absent, BlockBox, BlockTable, ColumnPos};
use voxrt_runtime::internal::JavaFacts;
use voxrt_runtime::{World, WorldBuilder};

use super::output::{Output, OutputKind};
use super::{ConvertOptions, ConvertReport, Written};
use crate::contents::{Contents, ImportReport, Placement};
use crate::error::ImportError;
use crate::java::JavaReader;
use crate::java::chunk_range::ChunkRange;
use crate::kind::FileKind;
use crate::options::{ImportOptions, ImportProgress};
use crate::save::SaveReader;
use crate::write_error::WriteError;

/// The side of the *parts* that a world is read in, in chunks.
const PART_SIDE: i32 = 16;

pub(super) struct Input<'a> {
    pub source: Source<'a>,
    pub options: &'a ConvertOptions<'a>,
    pub blocks: BlockTable,
    left_out: LeftOut,
}

pub(super) enum Source<'a> {
    Java {
        reader: JavaReader,
        facts: JavaFacts,
    },
    /// With the columns that are read of it, apart from those of a Java base.
    Save(Box<SaveReader>, BTreeSet<ColumnPos>),
    Model(&'a Path),
}

/// Sets, since a chunk may be read more than once.
#[derive(Default)]
struct LeftOut {
    unknown_blocks: BTreeSet<String>,
    skipped: BTreeSet<String>,
    oversized_block_entities: BTreeSet<voxrt_core::BlockPos>,
    stray_block_entities: usize,
    entities: usize,
    bodies: usize,
}

impl<'a> Input<'a> {
    pub fn open(
        path: &'a Path,
        output: &Output<'_>,
        options: &'a ConvertOptions<'a>,
    ) -> Result<Self, WriteError> {
        let blocks = options.blocks.cloned().unwrap_or_else(BlockTable::builtin);
        let kind = FileKind::roughly(&path.into())?;
        check_options(kind, output.kind, options)?;
        let mut left_out = LeftOut::default();
        let source = match kind {
            FileKind::JavaWorld => {
                let reader = JavaReader::open(path, options.dimension.as_deref())?;
                Source::Java { facts: reader.survey()?.facts, reader }
            }
            FileKind::Save => {
                let save = SaveReader::open(path, output.folder(), &blocks, options.base)?;
                if !matches!(output.kind, OutputKind::Save) {
                    left_out.bodies = save.bodies;
                }
                let is_copied = matches!(output.kind, OutputKind::Save | OutputKind::JavaWorld);
                let columns = match is_copied {
                    true => {
                        BTreeSet::from_iter(save.saved_columns(ChunkRange::of_area(options.area)))
                    }
                    false => save.columns_in(options.area)?,
                };
                Source::Save(save.into(), columns)
            }
            _ => Source::Model(path),
        };
        Ok(Self { source, options, blocks, left_out })
    }

    /// Calls `work` for each part of the area that has any chunk. A model is one part.
    pub fn for_each_part(
        &mut self,
        mut work: impl FnMut(&mut Self, ChunkRange) -> Result<(), WriteError>,
    ) -> Result<(), WriteError> {
        let wanted = ChunkRange::of_area(self.options.area);
        let mut corners = BTreeSet::new();
        let mut note =
            |chunk: [i32; 2]| _ = corners.insert(chunk.map(|at| at - at.rem_euclid(PART_SIDE)));
        let java = match &self.source {
            Source::Model(_) => return work(self, wanted),
            Source::Java { reader, .. } => Some(reader),
            Source::Save(save, columns) => {
                columns.iter().for_each(|column| note([column.x, column.z]));
                save.base()
            }
        };
        for region in java.iter().flat_map(|reader| reader.region_ranges()) {
            region.squares(PART_SIDE).for_each(|part| note(part.least()));
        }
        let parts = corners.into_iter().map(|corner| ChunkRange::square(corner, PART_SIDE));
        let parts = Vec::from_iter(parts.filter_map(|part| part.intersection(wanted)));
        for (done, &part) in parts.iter().enumerate() {
            self.options
                .progress
                .inspect(|report| report(ImportProgress { done, total: parts.len() }));
            work(self, part)?;
        }
        Ok(())
    }

    /// All that some chunks hold, as far as they are in the area. A model is read whole.
    pub fn read(&mut self, range: ChunkRange) -> Result<Contents, ImportError> {
        let range = range.intersection(ChunkRange::of_area(self.options.area)).unwrap_or(range);
        let mut options = ImportOptions { java: self.options.java(), ..ImportOptions::default() };
        options.java.area = Some(range.area());
        options.at = self.options.at.unwrap_or_default();
        let contents = match &mut self.source {
            Source::Java { reader, facts } => {
                let mut contents = Contents::of_java_part(reader, &self.blocks, &options)?;
                if let Placement::Load { origin, .. } = &mut contents.placement {
                    origin.dimension = facts.dimension;
                }
                contents
            }
            Source::Save(save, columns) => save.read(range.columns_of(columns), &options)?,
            Source::Model(path) => Contents::read(&(*path).into(), &self.blocks, None, &options)?,
        };
        self.left_out.add(&contents);
        Ok(contents)
    }

    /// The same as a world, with air around it.
    pub fn load(
        &mut self,
        range: ChunkRange,
        builder: WorldBuilder,
    ) -> Result<(World, ImportReport), ImportError> {
        let builder = builder.threads(self.options.threads);
        let mut world = builder.blocks(self.blocks.clone()).absent(Absent::Air).build()?;
        let report = self.read(range)?.put_into(&mut world)?;
        Ok((world, report))
    }

    /// A box cut to the x and z of the area.
    pub fn within_area(&self, cells: BlockBox) -> Option<BlockBox> {
        let Some(area) = self.options.area else { return Some(cells) };
        cells.intersection(at_heights_of(area, cells))
    }

    pub fn into_report(self, Written { blocks, mut lost }: Written) -> ConvertReport {
        let LeftOut { skipped, oversized_block_entities, .. } = &self.left_out;
        let first_skipped = skipped.first().map_or("", String::as_str);
        let counts = [
            (
                skipped.len(),
                &*format!("Chunks or regions that could not be read, such as {first_skipped}"),
            ),
            (oversized_block_entities.len(), "Block entities that are too large"),
            (self.left_out.stray_block_entities, "Block entities that have no block"),
            (self.left_out.entities, "Mobs, item frames and other entities"),
            (self.left_out.bodies, "The bodies of the save"),
        ];
        let present = counts.into_iter().filter(|(count, _)| *count > 0);
        lost.extend(present.map(|(count, what)| format!("{what}: {count} left out.")));
        if matches!(&self.source, Source::Java { reader, .. } if reader.has_entities()) {
            lost.push("Left out the world's mobs, item frames and other entities.".into());
        }
        ConvertReport { blocks, lost, unknown_blocks: Vec::from_iter(self.left_out.unknown_blocks) }
    }
}

/// The x and z of one box, at the heights of another.
pub(super) fn at_heights_of(area: BlockBox, other: BlockBox) -> BlockBox {
    let (min, max) = (area.min(), area.max());
    BlockBox::new([min.x, other.min().y, min.z], [max.x, other.max().y, max.z])
}

impl LeftOut {
    fn add(&mut self, contents: &Contents) {
        self.unknown_blocks.extend(contents.unknown_blocks.iter().cloned());
        self.oversized_block_entities.extend(&contents.block_entities.oversized);
        match &contents.placement {
            Placement::Load { skipped, .. } => {
                self.skipped.extend(skipped.iter().map(ToString::to_string))
            }
            Placement::Paste { stray_block_entities, left_out_entities, .. } => {
                self.stray_block_entities = *stray_block_entities;
                self.entities = *left_out_entities;
            }
        }
    }
}

/// An option that does not apply is an error.
fn check_options(
    input: FileKind,
    output: OutputKind,
    options: &ConvertOptions<'_>,
) -> Result<(), WriteError> {
    let into_java = output == OutputKind::JavaWorld;
    let is_model = !matches!(input, FileKind::JavaWorld | FileKind::Save);
    let why = if options.dimension.is_some() && input != FileKind::JavaWorld && !into_java {
        "only a Java world has a dimension to choose"
    } else if options.base.is_some() && input != FileKind::Save {
        "only a save has a base"
    } else if options.at.is_some() && !(is_model && into_java) {
        "`at` is only for a model that goes into a Java world"
    } else if options.at.is_none() && is_model && into_java {
        "say where in the world the model goes with `at`, or `--at X,Y,Z` in the command"
    } else if options.area.is_some() && is_model && !matches!(output, OutputKind::Model(_)) {
        "a model is cut to an area only when it becomes a schematic or a .vox file"
    } else if input == FileKind::JavaWorld && into_java {
        "to copy from one Java world into another, convert an area to a .schem file, and then that"
    } else {
        return Ok(());
    };
    Err(WriteError::Refused(why.into()))
}
