//! Schematics. None need be compressed, so no checksum is in the way.
//!
//! A file's tags tell its kind, so these targets differ only in their seeds.

use voxrt::formats::{ImportOptions, ModelFormat};
use voxrt::{BlockPos, WorldFiles};

use crate::{BLOCKS, builder};

const AT: BlockPos = BlockPos::new(-3, 5, 14);
/// A box with more cells is not exported, which would be slow.
const FEW_CELLS: u128 = 1 << 12;

/// A file of the mod Litematica.
pub fn litematic(data: &[u8]) {
    import_and_export(data);
}

/// A structure block's file.
pub fn structure_nbt(data: &[u8]) {
    import_and_export(data);
}

/// An MCEdit schematic.
pub fn mcedit(data: &[u8]) {
    import_and_export(data);
}

/// An import that fails changes nothing. What one brings can be saved, and written in a format that is
/// read again with as many blocks.
pub fn import_and_export(data: &[u8]) {
    let mut world = builder().build().unwrap();
    let Ok(report) = world.import(data, &ImportOptions::at(AT)) else {
        return assert_eq!((world.sections(), world.blocks().len()), (vec![], BLOCKS.len()));
    };
    world.sections().into_iter().take(2).for_each(|pos| crate::saves::assert_saves(&world, pos));

    let Some(area) = report.bounds.filter(|area| area.volume() <= FEW_CELLS) else { return };
    let formats =
        [ModelFormat::Schem, ModelFormat::Litematic, ModelFormat::StructureNbt, ModelFormat::Vox];
    let format = formats[data.len() % formats.len()];
    let exported = world.export(format, Some(area)).unwrap();
    let mut back = builder().build().unwrap();
    back.import(&exported.bytes, &ImportOptions::at(AT)).unwrap();
    assert_eq!(back.export(format, Some(area)).unwrap().blocks, exported.blocks);
}
