//! The arrays in which a section stored numeric ids, until 1.12.

use foldhash::HashMap;
use voxrt_core::SECTION_VOLUME;

use super::light::{Nibbles, nibble};
use crate::nbt::Tag;
use crate::old::SavedState;

/// A section's tags `Blocks`, `Add` and `Data`.
#[derive(Clone, Copy, Default)]
pub(super) struct NumericTags<'a> {
    pub ids: Option<Tag<'a>>,
    pub high_bits: Option<Tag<'a>>,
    pub data: Option<Tag<'a>>,
}

/// The same, once their lengths have been checked.
#[derive(Clone, Copy)]
pub(super) struct NumericArrays<'a> {
    /// The low eight bits of each id. Only mods needed the four above them.
    ids: &'a [u8; SECTION_VOLUME],
    high_bits: &'a Nibbles,
    data: &'a Nibbles,
}

/// An id of twelve bits, and below it four bits of data.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct NumericState(u16);

impl<'a> NumericTags<'a> {
    /// `None` for a section without numeric ids.
    pub fn arrays(self) -> Result<Option<NumericArrays<'a>>, String> {
        let Some(ids) = self.ids else { return Ok(None) };
        let nibbles = |tag: Option<Tag<'a>>, name| tag.map_or(Ok(&[0; 2048]), |it| array(it, name));
        Ok(Some(NumericArrays {
            ids: array(ids, "Blocks")?,
            high_bits: nibbles(self.high_bits, "Add")?,
            data: nibbles(self.data, "Data")?,
        }))
    }
}

fn array<'a, const BYTES: usize>(tag: Tag<'a>, name: &str) -> Result<&'a [u8; BYTES], String> {
    let array = tag.bytes().and_then(|bytes| bytes.try_into().ok());
    array.ok_or_else(|| format!("{name} does not have {BYTES} bytes"))
}

impl NumericArrays<'_> {
    #[inline]
    pub fn get(self, cell: usize) -> NumericState {
        let id = u16::from(nibble(self.high_bits, cell)) << 8 | u16::from(self.ids[cell]);
        NumericState(id << 4 | u16::from(nibble(self.data, cell)))
    }

    /// Its states in the order in which its cells first have them, and each cell's index into those.
    pub fn to_palette(self) -> (Vec<NumericState>, [u16; SECTION_VOLUME]) {
        let mut palette = vec![self.get(0)];
        let mut places = HashMap::from_iter([(palette[0], 0)]);
        let mut last = (palette[0], 0);
        let indices = std::array::from_fn(|cell| {
            let state = self.get(cell);
            if state != last.0 {
                let add = || {
                    palette.push(state);
                    palette.len() as u16 - 1
                };
                last = (state, *places.entry(state).or_insert_with(add));
            }
            last.1
        });
        (palette, indices)
    }
}

impl NumericState {
    pub fn to_saved(self) -> SavedState {
        SavedState::of_numeric(self.0 >> 4, self.0 as u8 % 16)
    }
}
