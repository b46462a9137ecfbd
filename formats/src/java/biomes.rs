//! Reads the biomes of a chunk's sections.

use std::borrow::Cow;
use std::ops::Range;

use voxrt_core::{Biomes, Section};

use crate::nbt::Tag;
use crate::old::{numeric_biome, upgraded_biome};

const CELLS: usize = 64;
/// The sections of a chunk from before 1.18, unless a data pack gave its world another height.
const OLD_LAYERS: Range<i32> = 0..16;
/// Those of the snapshots that were as high as 1.18 is.
const TALL_LAYERS: Range<i32> = -4..20;
/// Until 1.14 a chunk had a biome for each of these columns of blocks.
const COLUMNS: usize = 256;

/// Reads one section's tag after another. Most repeat the one before, and then share its biomes.
#[derive(Default)]
pub(super) struct BiomeReader<'a> {
    last_bytes: &'a [u8],
    last: Option<Biomes>,
}

impl<'a> BiomeReader<'a> {
    /// The biomes in a section's tag `biomes`. Damaged ones are `None`: the blocks are worth having
    /// without them.
    pub fn read(&mut self, tag: Tag<'a>, data_version: i32) -> Option<Biomes> {
        let bytes = tag.compound_bytes()?;
        if bytes != self.last_bytes {
            self.last_bytes = bytes;
            self.last = decode(tag, data_version);
        }
        self.last.clone()
    }
}

fn decode(tag: Tag<'_>, data_version: i32) -> Option<Biomes> {
    let [palette, data] = tag.fields(["palette", "data"]);
    let names: Vec<Cow<str>> =
        palette?.items().take(CELLS + 1).map(Tag::text).collect::<Option<_>>()?;
    let indices = match names.len() {
        1 => [0; CELLS],
        2..=CELLS => unpack(data?.longs()?, names.len())?,
        _ => return None,
    };
    let names = Vec::from_iter(names.iter().map(|name| upgraded_biome(name, data_version)));
    Biomes::from_palette(&names, &indices).ok()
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

/// The biomes of a chunk from before 1.18, which are one array of numeric ids.
pub(super) struct NumericBiomes {
    /// Those of each section from the bottom up, or of one that stands for all.
    ids: Vec<[i32; CELLS]>,
    /// The sections of the chunk's height.
    pub layers: Range<i32>,
}

impl NumericBiomes {
    /// Reads the tag `Biomes` of a chunk whose blocks begin at some section. A damaged tag gives none.
    pub fn read(tag: Option<Tag<'_>>, lowest_layer: i32) -> Self {
        let bytes = tag.and_then(Tag::bytes).unwrap_or_default();
        let ints = tag.and_then(Tag::ints).unwrap_or_default();
        let ids = if bytes.len() == COLUMNS {
            vec![from_columns(|column| bytes[column].into())]
        } else if ints.len() == COLUMNS {
            vec![from_columns(|column| i32::from_be_bytes(ints[column]))]
        } else if let (sections, []) = ints.as_chunks::<CELLS>()
            && sections.len() <= 256
        {
            sections.iter().map(|ids| ids.map(i32::from_be_bytes)).collect()
        } else {
            Vec::new()
        };
        // A chunk does not say where its world begins, but nearly always has blocks there.
        let layers = match ids.len() as i32 {
            0 | 1 => OLD_LAYERS,
            count if count == TALL_LAYERS.len() as i32 && (-4..0).contains(&lowest_layer) => {
                TALL_LAYERS
            }
            count => lowest_layer.min(0)..(lowest_layer.min(0) + count).min(128),
        };
        Self { ids, layers }
    }

    /// Gives some sections their biomes. Each comes with its y.
    pub fn give_to<'a>(&self, sections: impl Iterator<Item = (i32, &'a mut Section)>) {
        let Some(highest) = self.ids.len().checked_sub(1) else { return };
        let mut last: Option<(&[i32; CELLS], Option<Biomes>)> = None;
        for (y, section) in sections {
            let ids = &self.ids[((y - self.layers.start).max(0) as usize).min(highest)];
            last.take_if(|(last_ids, _)| *last_ids != ids);
            let (_, biomes) = last.get_or_insert_with(|| (ids, from_ids(ids)));
            *section = std::mem::take(section).with_biomes(biomes.clone());
        }
    }
}

/// As in the game, a cell of four by four columns takes the biome at its middle.
fn from_columns(id_of: impl Fn(usize) -> i32) -> [i32; CELLS] {
    std::array::from_fn(|cell| {
        let (x, z) = (cell % 4 * 4 + 2, cell / 4 % 4 * 4 + 2);
        id_of(z * 16 + x)
    })
}

fn from_ids(ids: &[i32; CELLS]) -> Option<Biomes> {
    let mut names = Vec::new();
    let indices = ids.map(numeric_biome).map(|name| {
        let index = names.iter().position(|known| *known == name).unwrap_or(names.len());
        if index == names.len() {
            names.push(name);
        }
        index as u8
    });
    Biomes::from_palette(&names, &indices).ok()
}
