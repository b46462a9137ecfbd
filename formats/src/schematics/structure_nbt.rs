//! The `.nbt` files of the game's structure blocks. They list their cells one by one.

use voxrt_core::BlockBox;

use super::{Reading, items_of, three_numbers};
use crate::error::ImportError;
use crate::nbt::Tag;
use crate::structure::{MAX_SIDE, Structure};
use crate::versions::{V1_10, V1_13};

pub(super) fn read<'nbt>(
    root: Tag<'nbt>,
    mut reading: Reading<'_, 'nbt>,
) -> Result<Structure, ImportError> {
    let [data_version, version, size, palette, palettes, blocks, entities] = root.fields([
        "DataVersion",
        "version",
        "size",
        "palette",
        "palettes",
        "blocks",
        "entities",
    ]);
    // The first structure blocks wrote a version of their own in place of the game's.
    reading.set_data_version(data_version, || if version.is_some() { V1_10 } else { V1_13 });
    let size = size.and_then(three_numbers).filter(|size| size.iter().all(|&side| side > 0));
    let size = size.ok_or_else(|| reading.damaged("its size must be three numbers above 0"))?;
    if size.iter().any(|&side| side as u64 > MAX_SIDE) {
        return Err(ImportError::TooLarge(format!("a side of it has over {MAX_SIDE} cells")));
    }
    let bounds = BlockBox::new([0; 3], size.map(|side| side - 1));
    // Of several palettes, as a shipwreck has for its kinds of wood, the game picks one by chance.
    let palette = reading.palette(items_of(palettes).next().or(palette))?;

    for entry in items_of(blocks) {
        let [cell, state, tags] = entry.fields(["pos", "state", "nbt"]);
        let (Some(cell), Some(index)) = (cell.and_then(three_numbers), state.and_then(Tag::int))
        else {
            return Err(reading.damaged("one of its blocks has no pos or no state"));
        };
        if !bounds.contains(cell.into()) {
            return Err(
                reading.damaged(format_args!("its block at {cell:?} lies outside its size"))
            );
        }
        let Some(&block) = usize::try_from(index).ok().and_then(|index| palette.get(index)) else {
            return Err(reading.damaged(format_args!("its palette lacks the index {index}")));
        };
        reading.canvas.set(cell.into(), block)?;
        if let Some(tags) = tags {
            reading.add_block_entity(bounds, Some(cell), tags, tags.field("id"))?;
        }
    }
    reading.leave_out_entities(entities);
    reading.finish(bounds)
}
