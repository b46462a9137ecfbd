//! The half of an export that has the world. Its bytes hold within one release only.

use serde::{Deserialize, Serialize};
use voxrt_core::BlockBox;
use voxrt_core::internal::SectionMapExt;
use voxrt_runtime::internal::{ClipsExt, check_allocatable};
use voxrt_runtime::{World, WorldError};

use super::{ExportError, Look, ModelFormat, check_size};

/// What the second half needs besides the bytes of a clip, which follow it.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub format: ModelFormat,
    /// How many sections of the box are not loaded, and are not known to be air.
    pub unknown_sections: usize,
    /// By name, for each block of the clip. A host's pack may have defined it.
    pub looks: Vec<(String, Look)>,
}

/// All that [`write_requested`](super::write_requested) needs of a world.
pub fn export_request(
    world: &World,
    format: ModelFormat,
    area: Option<BlockBox>,
) -> Result<Vec<u8>, ExportError> {
    let area = area.or_else(|| world.least_box(None)).unwrap_or(BlockBox::new([0; 3], [0; 3]));
    check_size(format, area)?;
    area.checked().map_err(WorldError::from)?;

    let table = world.blocks();
    let mut is_listed = vec![false; table.len()];
    let mut looks = Vec::new();
    for pos in world.sections() {
        if area.intersection(pos.blocks()).is_none() {
            continue;
        }
        for (block, _) in world.map().masked(pos).counts() {
            if !std::mem::replace(&mut is_listed[block.0 as usize], true) {
                looks.push((table.name(block), Look::of(table, block)));
            }
        }
    }
    let request = Request { format, unknown_sections: world.unknown_section_count(area), looks };
    let mut bytes = postcard::to_allocvec(&request).expect("plain data can be encoded");
    let clip = world.whole_clip_bytes(area)?;
    check_allocatable(bytes.len() + clip.len())?;
    bytes.extend_from_slice(&clip);
    Ok(bytes)
}
