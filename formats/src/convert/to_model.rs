//! Converts to a schematic or a `.vox` file, which is made in memory.

use voxrt_core::BlockBox;
use voxrt_runtime::World;
use voxrt_runtime::internal::ClipsExt;

use super::Written;
use super::input::{Input, Source, at_heights_of};
use super::output::Output;
use crate::draft::Draft;
use crate::export::{Exported, ModelFormat, check_size};
use crate::java::chunk_range::ChunkRange;
use crate::world::WorldFiles;
use crate::write_error::WriteError;

pub(super) fn write(
    input: &mut Input<'_>,
    output: &mut Output<'_>,
    format: ModelFormat,
) -> Result<Written, WriteError> {
    let no_blocks = || WriteError::Refused("there is no block to convert".into());
    let (world, cells) = if matches!(input.source, Source::Model(_)) {
        let (world, report) = input.load(ChunkRange::ALL, only_blocks())?;
        (world, report.bounds.and_then(|bounds| input.within_area(bounds)).ok_or_else(no_blocks)?)
    } else {
        let cells = box_of_blocks(input, format)?.ok_or_else(no_blocks)?;
        (input.load(ChunkRange::of_area(Some(cells)), only_blocks())?.0, cells)
    };
    let Exported { bytes, blocks, lost } = world.export(format, Some(cells))?;
    let draft = Draft::with_bytes(output.path, &bytes).map_err(WriteError::io(output.path))?;
    output.finish(draft)?;
    Ok(Written { blocks, lost })
}

fn only_blocks() -> voxrt_runtime::WorldBuilder {
    World::builder().light(false).meshing(false)
}

/// The area at the heights of its blocks, or with no area, the least box around all blocks. A world
/// that is too large for the format is refused as soon as that shows.
fn box_of_blocks(
    input: &mut Input<'_>,
    format: ModelFormat,
) -> Result<Option<BlockBox>, WriteError> {
    let mut found: Option<BlockBox> = None;
    input.for_each_part(|input, part| {
        let (world, _) = input.load(part, only_blocks())?;
        let Some(mut cells) = world.least_box(input.options.area) else { return Ok(()) };
        if let Some(area) = input.options.area {
            cells = at_heights_of(area, cells);
        }
        Ok(check_size(format, *found.insert(found.map_or(cells, |found| found.union(cells))))?)
    })?;
    Ok(found)
}
