//! The light that the game stored, and what it means by an array that it left out.

use voxrt_core::{Light, LocalPos};

/// A level for each cell, the even cell in the low half of a byte.
pub(super) type Nibbles = [u8; 2048];

static DARK: Nibbles = [0; 2048];
static FULL: Nibbles = [u8::MAX; 2048];

/// The cells of one layer. Those of the bottom layer come first.
const LAYER_CELLS: usize = 256;

/// One cell's value.
#[inline]
pub(super) fn nibble(array: &Nibbles, cell: usize) -> u8 {
    let pair = array[cell / 2];
    if cell.is_multiple_of(2) { pair % 16 } else { pair / 16 }
}

/// A chunk's arrays, by the y of their sections.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ChunkLight {
    pub sky: Vec<(i32, Box<Nibbles>)>,
    pub block: Vec<(i32, Box<Nibbles>)>,
    /// The sections whose array of sky light was left out for being all 0. Starlight marks them. The game
    /// does not, but keeps an array for each section that has blocks, and saves it once it has any light.
    pub dark: Vec<i32>,
    /// Whether its dimension has sky light.
    pub has_sky: bool,
}

/// The light that the game stored for one section.
///
/// A missing array of block light is dark. A missing array of sky light repeats the bottom layer of the
/// next one above, and is 15 above the chunk's highest. In a section with blocks that dim light, it is dark.
#[derive(Clone, Copy, Debug)]
pub struct StoredLight<'a> {
    sky: &'a Nibbles,
    /// Whether every layer has the sky light of the bottom one.
    repeats_sky: bool,
    block: &'a Nibbles,
}

impl ChunkLight {
    /// The light in the section at `y`, whether or not it has arrays.
    pub fn section(&self, y: i32) -> StoredLight<'_> {
        let stored = self.sky.iter().map(|(array_y, array)| (*array_y, &**array));
        let dark = self.dark.iter().map(|&array_y| (array_y, &DARK));
        let from_here_up = stored.chain(dark).filter(|(array_y, _)| *array_y >= y);
        let open_sky = (y, if self.has_sky { &FULL } else { &DARK });
        let (sky_y, sky) = from_here_up.min_by_key(|(array_y, _)| *array_y).unwrap_or(open_sky);
        let block = self.block.iter().find(|(array_y, _)| *array_y == y);
        StoredLight { sky, repeats_sky: sky_y != y, block: block.map_or(&DARK, |(_, array)| array) }
    }
}

impl StoredLight<'_> {
    /// The light in one cell.
    #[inline]
    pub fn get(&self, cell: LocalPos) -> Light {
        let sky_cell = if self.repeats_sky { cell.index() % LAYER_CELLS } else { cell.index() };
        Light { block: nibble(self.block, cell.index()), sky: nibble(self.sky, sky_cell) }
    }
}
