//! The files that people bring.

use voxrt::formats::{ImportError, ImportOptions, ImportReport};
use voxrt::{World, WorldFiles};

use crate::{BLOCKS, builder};

/// The first byte is 0 for a whole region, or else the compression of one chunk, which follows.
pub fn regions(data: &[u8]) {
    import(|world| world.import(&region_of(data), &ImportOptions::default()));
}

pub(crate) fn region_of(data: &[u8]) -> Vec<u8> {
    match data {
        [] => Vec::new(),
        [0, file @ ..] => file.to_vec(),
        chunk => {
            let sectors = (chunk.len() + 4).div_ceil(4096);
            let mut file = vec![0, 0, 2, sectors as u8];
            file.resize(8192, 0);
            file.extend((chunk.len() as u32).to_be_bytes());
            file.extend(chunk);
            file.resize((2 + sectors) * 4096, 0);
            file
        }
    }
}

/// A MagicaVoxel file, from after its first four bytes.
pub fn vox(data: &[u8]) {
    import(|world| world.import(&[b"VOX ", data].concat(), &ImportOptions::at([0; 3])));
}

/// A Sponge schematic.
pub fn schem(data: &[u8]) {
    crate::models::import_and_export(data);
}

/// An import that fails changes nothing, and what one brings can be saved and read again.
pub(crate) fn import(read: impl FnOnce(&mut World) -> Result<ImportReport, ImportError>) {
    let mut world = builder().build().unwrap();
    if read(&mut world).is_err() {
        return assert_eq!((world.sections(), world.blocks().len()), (vec![], BLOCKS.len()));
    }
    world.sections().into_iter().take(2).for_each(|pos| crate::saves::assert_saves(&world, pos));
}
