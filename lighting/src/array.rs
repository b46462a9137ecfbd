//! Lighting a host's own array of blocks, with no world.

use std::sync::Arc;

use voxrt_core::internal::{BoxArraysExt, Headroom};
use voxrt_core::{BlockBox, BlockId, BlockTable, EditError, Light, SectionMap};

use crate::internal::{LightScratch, StitchingExt, TasksExt};
use crate::{LightEngine, LightOptions};

/// The most that an engine's lists and tables take for a column and for a section, while they move
/// to larger places.
const RECORD_BYTES_PER_COLUMN: usize = 2048;
const RECORD_BYTES_PER_SECTION: usize = 256;
/// The most that a task takes for each of its sections: five channels of light, and a flood's scratch.
const TASK_BYTES_PER_SECTION: usize = 24 << 10;

/// Lights a host's own array of blocks, with air all around it. Both arrays cover `size` cells
/// along x, y and z, with x changing fastest, then z, then y.
pub fn light_array(
    table: &Arc<BlockTable>,
    size: [u16; 3],
    blocks: &[BlockId],
    options: LightOptions,
    out: &mut [Light],
) -> Result<(), EditError> {
    let cells = size.into_iter().map(u128::from).product();
    for len in [blocks.len(), out.len()] {
        if len as u128 != cells {
            return Err(EditError::ArrayLength { cells, len });
        }
    }
    if cells == 0 {
        return Ok(());
    }
    let area = BlockBox::new([0; 3], size.map(|cells| i32::from(cells) - 1));
    let mut map = SectionMap::new(table.clone());
    map.write_box(area, blocks)?;
    lit(&map, area, options)?.read_box(&map, area, out).map(drop)
}

/// Takes the steps of [`LightEngine::update`], and before each checks that there is memory for it.
fn lit(map: &SectionMap, area: BlockBox, options: LightOptions) -> Result<LightEngine, EditError> {
    // Light reaches one section past the blocks on every side.
    let [wide, high, deep] = area.max().section().to_array().map(|last| last as usize + 3);
    let section_records = (wide * deep).saturating_mul(high * RECORD_BYTES_PER_SECTION);
    let column_records = (wide * deep).saturating_mul(RECORD_BYTES_PER_COLUMN);
    let mut headroom = Headroom::new();

    headroom.expect(column_records.saturating_add(section_records))?;
    let mut engine = LightEngine::new(map, options);
    let mut scratch = LightScratch::default();
    for task in engine.take_tasks(map, usize::MAX) {
        let task_bytes = task.sections().count() * TASK_BYTES_PER_SECTION;
        headroom.expect(task_bytes.saturating_add(section_records))?;
        engine.finish(map, task.run(map, &mut scratch));
    }
    Ok(engine)
}
