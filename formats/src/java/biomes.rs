//! Reads the biomes of a chunk's sections.

use std::borrow::Cow;

use voxrt_core::Biomes;

use crate::nbt::Tag;

const CELLS: usize = 64;

/// Reads one section's tag after another. Most repeat the one before, and then share its biomes.
#[derive(Default)]
pub(super) struct BiomeReader<'a> {
    last_bytes: &'a [u8],
    last: Option<Biomes>,
}

impl<'a> BiomeReader<'a> {
    /// The biomes in a section's tag `biomes`. Damaged ones are `None`: the blocks are worth having
    /// without them.
    pub fn read(&mut self, tag: Tag<'a>) -> Option<Biomes> {
        let bytes = tag.compound_bytes()?;
        if bytes != self.last_bytes {
            self.last_bytes = bytes;
            self.last = decode(tag);
        }
        self.last.clone()
    }
}

fn decode(tag: Tag<'_>) -> Option<Biomes> {
    let [palette, data] = tag.fields(["palette", "data"]);
    let names: Vec<Cow<str>> =
        palette?.items().take(CELLS + 1).map(Tag::text).collect::<Option<_>>()?;
    let indices = match names.len() {
        1 => [0; CELLS],
        2..=CELLS => unpack(data?.longs()?, names.len())?,
        _ => return None,
    };
    Biomes::from_palette(&Vec::from_iter(names.iter().map(AsRef::as_ref)), &indices).ok()
}

/// Indices have as few bits as the palette needs, lowest first, and none is split between longs.
fn unpack(longs: &[[u8; 8]], entries: usize) -> Option<[u8; CELLS]> {
    let width = entries.next_power_of_two().trailing_zeros() as usize;
    let per_long = u64::BITS as usize / width;
    let index_of = |cell: usize| {
        let long = u64::from_be_bytes(longs[cell / per_long]);
        (long >> (cell % per_long * width)) as u8 & ((1 << width) - 1)
    };
    (longs.len() == CELLS.div_ceil(per_long)).then(|| std::array::from_fn(index_of))
}
