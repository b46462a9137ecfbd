//! The light that the game stored, and what it means by an array that it left out.

use voxrt_core::{Light, LocalPos};

/// A level for each cell, the even cell in the low half of a byte.
pub(super) type Nibbles = [u8; 2048];

static DARK: Nibbles = [0; 2048];
static FULL: Nibbles = [u8::MAX; 2048];

/// A chunk's arrays, by the y of their sections.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ChunkLight {
    pub sky: Vec<(i32, Box<Nibbles>)>,
    pub block: Vec<(i32, Box<Nibbles>)>,
    /// Whether its dimension has sky light.
    pub has_sky: bool,
}

/// The light that the game stored for one section.
///
/// A missing array counts as dark, except that sky light is 15 above the chunk's highest array.
#[derive(Clone, Copy, Debug)]
pub struct StoredLight<'a> {
    sky: &'a Nibbles,
    block: &'a Nibbles,
}

impl ChunkLight {
    pub fn section(&self, y: i32) -> StoredLight<'_> {
        fn find(arrays: &[(i32, Box<Nibbles>)], y: i32) -> Option<&Nibbles> {
            arrays.iter().find(|(array_y, _)| *array_y == y).map(|(_, array)| &**array)
        }
        let is_open = self.has_sky && self.sky.iter().all(|(array_y, _)| *array_y < y);
        StoredLight {
            sky: find(&self.sky, y).unwrap_or(if is_open { &FULL } else { &DARK }),
            block: find(&self.block, y).unwrap_or(&DARK),
        }
    }
}

impl StoredLight<'_> {
    /// The light in one cell.
    #[inline]
    pub fn get(&self, cell: LocalPos) -> Light {
        let level = |array: &Nibbles| {
            let pair = array[cell.index() / 2];
            if cell.index().is_multiple_of(2) { pair % 16 } else { pair / 16 }
        };
        Light { block: level(self.block), sky: level(self.sky) }
    }
}
