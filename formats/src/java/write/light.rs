//! Which arrays of light a chunk's sections must store.

use std::ops::Range;

use voxrt_core::Light;

use super::super::light::Nibbles;
use super::super::lit_tile::SectionLight;
use crate::nbt::Tag;

/// The bytes of an array's lowest layer of cells.
const LAYER_BYTES: usize = 128;
const DARK: Nibbles = [0; 2048];
const FULL: Nibbles = [u8::MAX; 2048];

/// A chunk's light as it is stored, and as it is to be. Both go from the lowest layer up.
pub(super) struct LightChange<'a> {
    pub layers: Range<i32>,
    pub has_sky: bool,
    pub stored: &'a [SectionLight],
    pub wanted: &'a [SectionLight],
}

/// The arrays that a section gets, in place of any that it has.
#[derive(Default)]
pub(super) struct NewArrays {
    pub sky: Option<Box<Nibbles>>,
    pub block: Option<Box<Nibbles>>,
}

impl LightChange<'_> {
    /// The new arrays for each layer, from the highest down. `section_at` gives the stored tags.
    ///
    /// An array is left out only where every reader takes that for the right light: for block light
    /// that is dark, and for sky light that is dark or full and goes on from the section above.
    pub fn new_arrays<'t>(
        &self,
        section_at: impl Fn(i32) -> Option<Tag<'t>>,
    ) -> Vec<(i32, NewArrays)> {
        let mut all = Vec::new();
        let mut inherited = FULL;
        for (index, y) in self.layers.clone().enumerate().rev() {
            let has = |name| section_at(y).is_some_and(|section| section.field(name).is_some());
            let both = |level: fn(&Light) -> u8| {
                (nibbles(&self.stored[index], level), nibbles(&self.wanted[index], level))
            };
            let mut arrays = NewArrays::default();
            let (stored, wanted) = both(|light| light.block);
            if stored != wanted || (wanted != DARK && !has("BlockLight")) {
                arrays.block = Some(wanted.into());
            }
            let (stored, wanted) = both(|light| light.sky);
            let is_implied = wanted == inherited && (wanted == DARK || wanted == FULL);
            if self.has_sky && (stored != wanted || (!is_implied && !has("SkyLight"))) {
                arrays.sky = Some(wanted.into());
            }
            inherited = std::array::from_fn(|byte| wanted[byte % LAYER_BYTES]);
            if arrays.sky.is_some() || arrays.block.is_some() {
                all.push((y, arrays));
            }
        }
        all
    }
}

fn nibbles(cells: &SectionLight, level: fn(&Light) -> u8) -> Nibbles {
    std::array::from_fn(|pair| level(&cells[2 * pair]) | level(&cells[2 * pair + 1]) << 4)
}
