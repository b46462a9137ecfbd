//! The `.litematic` files of the mod Litematica, versions 1 to 7.
//!
//! A file has one or more *regions*, each a box with its own palette. A region's `Position` is one of
//! its corners, and its `Size` leads from there to the other, so it may be negative. Its cells and
//! block entities count from its least corner all the same.

use voxrt_core::{BlockBox, BlockPos};

use super::{MAX_CELLS, Reading, damaged, items_of, three_numbers};
use crate::error::ImportError;
use crate::kind::FileKind;
use crate::nbt::Tag;
use crate::structure::{MAX_SIDE, Structure};
use crate::versions::{V1_12, V1_13};

const NEWEST_VERSION: i32 = 7;
/// The first version that was written by 1.13.
const FLATTENED_VERSION: i32 = 5;
const MAX_REGIONS: usize = 1 << 16;

/// The bits of each index into a palette with so many entries.
pub(crate) fn index_bits(entries: usize) -> usize {
    (entries.next_power_of_two().ilog2() as usize).max(2)
}

pub(super) fn read<'nbt>(
    root: Tag<'nbt>,
    mut reading: Reading<'_, 'nbt>,
) -> Result<Structure, ImportError> {
    let [version, data_version, regions] =
        root.fields(["Version", "MinecraftDataVersion", "Regions"]);
    let version = version.and_then(Tag::int).unwrap_or(FLATTENED_VERSION);
    if !(1..=NEWEST_VERSION).contains(&version) {
        return Err(ImportError::Unsupported(format!(
            "this is a .litematic file of version {version}, and only 1 to {NEWEST_VERSION} can be read"
        )));
    }
    reading
        .set_data_version(data_version, || if version < FLATTENED_VERSION { V1_12 } else { V1_13 });

    let regions = regions.into_iter().flat_map(Tag::entries).map(|(_, region)| region);
    let regions = Vec::from_iter(regions.take(MAX_REGIONS + 1));
    if regions.len() > MAX_REGIONS {
        return Err(ImportError::TooLarge(format!("it has over {MAX_REGIONS} regions")));
    }
    let boxes: Option<Vec<BlockBox>> = regions.iter().map(|&region| box_of(region)).collect();
    let boxes = boxes.ok_or_else(|| reading.damaged("a region has no valid Position or Size"))?;
    let enclosing = boxes.iter().copied().reduce(BlockBox::union);
    let enclosing = enclosing.ok_or_else(|| reading.damaged("it has no region"))?;
    if enclosing.size().iter().any(|&side| side > MAX_SIDE) {
        return Err(ImportError::TooLarge(format!("its regions span over {MAX_SIDE} cells")));
    }
    if boxes.iter().map(|area| area.volume()).sum::<u128>() > MAX_CELLS.into() {
        return Err(ImportError::TooLarge(format!("its regions have over {MAX_CELLS} cells")));
    }

    let origin = enclosing.min();
    let shifted = |cell: BlockPos| [cell.x - origin.x, cell.y - origin.y, cell.z - origin.z];
    for (region, area) in regions.into_iter().zip(boxes) {
        let area = BlockBox::new(shifted(area.min()), shifted(area.max()));
        read_region(region, area, &mut reading)?;
    }
    reading.finish(BlockBox::new([0; 3], shifted(enclosing.max())))
}

/// The cells of a region, in the file's own coordinates.
fn box_of(region: Tag<'_>) -> Option<BlockBox> {
    let [corner, size] = region.fields(["Position", "Size"]).map(|tag| three_numbers(tag?));
    let (corner, size) = (corner?, size.filter(|size| !size.contains(&0))?);
    let [x, y, z] =
        [0, 1, 2].map(|axis| corner[axis].checked_add(size[axis] - size[axis].signum()));
    Some(BlockBox::new(corner, [x?, y?, z?]))
}

fn read_region<'nbt>(
    region: Tag<'nbt>,
    area: BlockBox,
    reading: &mut Reading<'_, 'nbt>,
) -> Result<(), ImportError> {
    let [palette, states, block_entities, entities] =
        region.fields(["BlockStatePalette", "BlockStates", "TileEntities", "Entities"]);
    let palette = reading.palette(palette)?;
    let longs = states.and_then(Tag::longs).unwrap_or_default();
    let bits = index_bits(palette.len());
    let needed = (area.volume() * bits as u128).div_ceil(u64::BITS.into());
    if (longs.len() as u128) < needed {
        let [width, height, length] = area.size();
        return Err(reading.damaged(format_args!(
            "a region of {width} x {height} x {length} needs {needed} longs of BlockStates, but has {}",
            longs.len()
        )));
    }
    reading.canvas.paint(area, |cell| {
        let index = index_at(longs, bits, cell);
        let lacking =
            || damaged(FileKind::Litematic, format_args!("a palette lacks the index {index}"));
        palette.get(index).copied().ok_or_else(lacking)
    })?;
    for entity in items_of(block_entities) {
        // Version 1 keeps an entity's own tags apart from its position.
        let tags = entity.field("TileNBT").unwrap_or(entity);
        reading.add_block_entity(area, three_numbers(entity), tags, tags.field("id"))?;
    }
    reading.leave_out_entities(entities);
    Ok(())
}

/// Indices follow one another from the lowest bit up, so one may be split between two longs.
#[inline]
fn index_at(longs: &[[u8; 8]], bits: usize, cell: usize) -> usize {
    let first_bit = cell as u64 * bits as u64;
    let (first, shift) = ((first_bit / 64) as usize, first_bit % 64);
    let long = |at: usize| u128::from(longs.get(at).map_or(0, |&long| u64::from_be_bytes(long)));
    let both = long(first + 1) << 64 | long(first);
    (both >> shift) as usize & ((1 << bits) - 1)
}
