//! The biomes of one section.
//!
//! A *biome cell* is 4×4×4 blocks, so a section has 64. Each is one byte: the id of a built-in
//! biome, or past those, an index into the section's own list of other names. So the value needs no
//! table beside it, and means the same in every world.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::Bytes;
use triomphe::Arc;

use super::table::{BUILT_IN, BUILT_IN_COUNT, PLAINS, built_in_id};
use crate::{BlockBox, LocalPos};

const CELLS: usize = 64;
/// The most bytes in a name.
const MAX_NAME_BYTES: usize = 255;

/// The biomes of a section: one for each 4×4×4 blocks. Copies share their memory.
///
/// A biome is known by its name. Those of the game need no namespace, as in `swamp`. Any other has
/// one, as in `mymod:glade`, and looks like plains.
#[derive(Clone, PartialEq, Eq)]
pub struct Biomes(Arc<Cells>);

#[derive(PartialEq, Eq)]
struct Cells {
    /// By `x + 4z + 16y`.
    ids: [u8; CELLS],
    /// The names that are not built in, in the order of their first cells.
    other_names: Box<[Box<str>]>,
    /// The built-in biomes whose colours its cells have.
    looks: BiomeSet,
}

/// Some built-in biomes, as a bit for each id.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct BiomeSet([u64; 2]);

impl BiomeSet {
    /// Those whose colours some ids have.
    pub fn of(ids: &[u8]) -> Self {
        let mut words = [0; 2];
        for run in ids.chunk_by(|one, next| one == next) {
            let id = look_of(run[0]);
            words[usize::from(id / 64)] |= 1 << (id % 64);
        }
        Self(words)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u8> {
        let mut left = u128::from(self.0[0]) | u128::from(self.0[1]) << 64;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then_some(left.trailing_zeros() as u8);
            left &= left.wrapping_sub(1);
            lowest
        })
    }
}

/// The id of the built-in biome whose colours an id has.
#[inline]
fn look_of(id: u8) -> u8 {
    if usize::from(id) < BUILT_IN_COUNT { id } else { PLAINS }
}

/// Why names and indices do not make a section's biomes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BiomeError {
    /// The name is not built in, and is not of the form `namespace:name` either.
    #[error(
        "there is no biome \"{0}\"; one of your own needs a name such as \"mymod:glade\", in lower case and of at most 255 bytes"
    )]
    NoSuchBiome(String),
    /// A cell refers to an entry that the list of names lacks.
    #[error("a cell has the biome index {index}, but there are only {names} names")]
    IndexPastNames {
        /// The index.
        index: usize,
        /// The number of names.
        names: usize,
    },
}

impl Biomes {
    /// One biome throughout.
    pub fn uniform(name: &str) -> Result<Self, BiomeError> {
        Self::from_palette(&[name], &[0; CELLS])
    }

    /// From some names, and an index into them for each 4×4×4 blocks, in the order `x + 4z + 16y`.
    pub fn from_palette(names: &[&str], indices: &[u8; 64]) -> Result<Self, BiomeError> {
        let mut other_names = Vec::new();
        let mut id_of_index = [None; 256];
        let mut ids = [0; CELLS];
        for (id, &index) in ids.iter_mut().zip(indices) {
            let index = usize::from(index);
            let Some(name) = names.get(index) else {
                return Err(BiomeError::IndexPastNames { index, names: names.len() });
            };
            *id = match id_of_index[index] {
                Some(known) => known,
                None => id_of(name, &mut other_names)?,
            };
            id_of_index[index] = Some(*id);
        }
        let cells = Cells::new(ids, other_names.into());
        Ok(match cells.only_built_in() {
            Some(id) => Self::built_in(id).clone(),
            None => Self(Arc::new(cells)),
        })
    }

    /// Each name once, and the indices into them, as [`Self::from_palette`] takes them.
    pub fn to_palette(&self) -> (Vec<&str>, [u8; 64]) {
        let mut names = Vec::new();
        let mut index_of_id = [None; 256];
        let mut indices = [0; CELLS];
        for (index, &id) in indices.iter_mut().zip(&self.0.ids) {
            *index = *index_of_id[usize::from(id)].get_or_insert_with(|| {
                names.push(self.name_of(id));
                names.len() as u8 - 1
            });
        }
        (names, indices)
    }

    /// The name of the biome that is stored for a block.
    pub fn get(&self, cell: LocalPos) -> &str {
        self.name_of(self.0.ids[cell_index(cell.x() / 4, cell.y() / 4, cell.z() / 4)])
    }

    /// One built-in biome throughout. All sections of that kind share this value.
    pub(super) fn built_in(id: u8) -> &'static Self {
        static ALL: LazyLock<Vec<Biomes>> = LazyLock::new(|| {
            let cells = |id| Cells::new([id; CELLS], Box::default());
            (0..BUILT_IN_COUNT as u8).map(|id| Biomes(Arc::new(cells(id)))).collect()
        });
        &ALL[usize::from(id)]
    }

    /// The id of the biome, if there is only one and it is built in.
    #[inline]
    pub(super) fn only_built_in(&self) -> Option<u8> {
        self.0.only_built_in()
    }

    /// The id of the built-in biome whose colours a biome cell has.
    #[inline]
    pub(super) fn look(&self, x: usize, y: usize, z: usize) -> u8 {
        look_of(self.0.ids[cell_index(x, y, z)])
    }

    /// The same for all its cells.
    #[inline]
    pub(super) fn looks(&self) -> BiomeSet {
        self.0.looks
    }

    fn name_of(&self, id: u8) -> &str {
        match usize::from(id).checked_sub(BUILT_IN_COUNT) {
            Some(other) => &self.0.other_names[other],
            None => BUILT_IN[usize::from(id)].name,
        }
    }
}

impl Cells {
    fn new(ids: [u8; CELLS], other_names: Box<[Box<str>]>) -> Self {
        Self { ids, other_names, looks: BiomeSet::of(&ids) }
    }

    #[inline]
    fn only_built_in(&self) -> Option<u8> {
        let first = self.ids[0];
        (self.other_names.is_empty() && self.ids == [first; CELLS]).then_some(first)
    }
}

/// What a world needs of a section's biomes.
#[easy_ext::ext(BiomesExt)]
pub impl Biomes {
    /// The names of the built-in biomes, sorted.
    fn built_in_names() -> impl ExactSizeIterator<Item = &'static str> {
        BUILT_IN.iter().map(|facts| facts.name)
    }

    /// Plains throughout, which is what a section with no biomes has.
    fn plains() -> &'static Biomes {
        Self::built_in(PLAINS)
    }

    /// A copy that has the biomes of `other` in each biome cell that a box within a section touches.
    fn overlaid(&self, part: BlockBox, other: &Biomes) -> Biomes {
        let (mut names, mut indices) = self.to_palette();
        let (other_names, other_indices) = other.to_palette();
        let min = part.min().local();
        let max = part.max().local();
        for y in min.y() / 4..=max.y() / 4 {
            for z in min.z() / 4..=max.z() / 4 {
                for x in min.x() / 4..=max.x() / 4 {
                    let cell = cell_index(x, y, z);
                    indices[cell] = names.len() as u8 + other_indices[cell];
                }
            }
        }
        names.extend(other_names);
        Self::from_palette(&names, &indices).unwrap_or_else(|_| unreachable!("it had these names"))
    }

    /// About the bytes that it takes in a save or a message.
    fn serialised_bytes(&self) -> usize {
        let (names, _) = self.to_palette();
        let name_bytes: usize = names.iter().map(|name| 1 + name.len()).sum();
        2 + name_bytes + CELLS * index_width(names.len()) / 8
    }

    /// The bytes that it holds on the heap, unless all worlds share them.
    fn heap_bytes(&self) -> usize {
        if self.only_built_in().is_some() {
            return 0;
        }
        let names = self.0.other_names.iter().map(|name| size_of_val(name) + name.len());
        let reference_count = size_of::<usize>();
        size_of::<Cells>() + reference_count + names.sum::<usize>()
    }
}

impl fmt::Debug for Biomes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (names, indices) = self.to_palette();
        f.debug_struct("Biomes").field("names", &names).field("indices", &indices).finish()
    }
}

/// In saves and messages they are a list of names, and then the cells' indices, lowest bit first and
/// with as few bits as the names need.
impl Serialize for Biomes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (names, indices) = self.to_palette();
        let width = index_width(names.len());
        let mut packed = [0; CELLS];
        for bit in 0..CELLS * width {
            let value = (indices[bit / width] >> (bit % width)) & 1;
            packed[bit / 8] |= value << (bit % 8);
        }
        (names, Bytes::new(&packed[..CELLS * width / 8])).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Biomes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let damaged = || serde::de::Error::custom("the biomes are damaged");
        let (names, packed): (Vec<&str>, &Bytes) = Deserialize::deserialize(deserializer)?;
        let width = index_width(names.len());
        if names.len() > CELLS || packed.len() != CELLS * width / 8 {
            return Err(damaged());
        }
        let mut indices = [0; CELLS];
        for bit in 0..CELLS * width {
            let value = (packed[bit / 8] >> (bit % 8)) & 1;
            indices[bit / width] |= value << (bit % width);
        }
        Self::from_palette(&names, &indices).map_err(|_| damaged())
    }
}

/// The bits that it takes to tell so many names apart.
fn index_width(names: usize) -> usize {
    names.next_power_of_two().trailing_zeros() as usize
}

#[inline]
fn cell_index(x: usize, y: usize, z: usize) -> usize {
    x + 4 * z + 16 * y
}

/// The id of a name. One that is not built in is added to `other_names`, unless it is there.
fn id_of(name: &str, other_names: &mut Vec<Box<str>>) -> Result<u8, BiomeError> {
    if let Some(id) = built_in_id(name.strip_prefix("minecraft:").unwrap_or(name)) {
        return Ok(id);
    }
    if !is_namespaced(name) {
        return Err(BiomeError::NoSuchBiome(name.chars().take(MAX_NAME_BYTES).collect()));
    }
    let known = other_names.iter().position(|other| **other == *name);
    let index = known.unwrap_or_else(|| {
        other_names.push(name.into());
        other_names.len() - 1
    });
    Ok((BUILT_IN_COUNT + index) as u8)
}

/// Whether a name is `namespace:path`, in the characters that the game allows.
fn is_namespaced(name: &str) -> bool {
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b'.' | b'/');
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(is_allowed);
    let parts = name.split_once(':');
    name.len() <= MAX_NAME_BYTES
        && parts.is_some_and(|(space, path)| is_word(space) && is_word(path))
}
