//! Turns the palettes of a chunk into ids, and its packed indices into sections.

use std::sync::Arc;

use foldhash::HashMap;
use voxrt_core::internal::ResolvingExt;
use voxrt_core::{BlockId, BlockTable, SECTION_VOLUME, Section};

use super::numeric::{NumericArrays, NumericState};
use crate::nbt::Tag;
pub(super) use crate::old::SavedState;
use crate::versions::PADDED_LONGS;

/// Ids from here up stand for a chunk's unknown states, until they are added to the table.
pub(super) const FIRST_PROVISIONAL: u32 = BlockTable::MAX_STATES as u32;
const MAX_UNKNOWN_STATES: usize = 1 << 14;
/// A palette may have entries that no cell uses, and so more than a section has cells.
pub(super) const MAX_PALETTE: usize = 2 * SECTION_VOLUME;
/// These bound the memory of [`KnownStates`]. No real world comes near them.
pub(super) const MAX_KNOWN_STATES: usize = 1 << 13;
const MAX_KNOWN_ENTRY_BYTES: usize = 512;

/// What the bytes of palette entries have turned out to mean. A world spells the same few hundred states
/// over and over, and hashing one is far quicker than reading its name and properties.
#[derive(Default)]
pub(super) struct KnownStates {
    /// By data version, as a name may mean another block in another.
    entries: HashMap<i32, HashMap<Box<[u8]>, State>>,
    numeric: HashMap<NumericState, State>,
}

#[derive(Clone)]
enum State {
    InTable(BlockId),
    Unknown(Arc<SavedState>),
}

/// The palettes of one chunk.
pub(super) struct Palettes<'a> {
    table: &'a BlockTable,
    data_version: i32,
    known: &'a mut HashMap<Box<[u8]>, State>,
    known_numeric: &'a mut HashMap<NumericState, State>,
    /// The states that the table lacks, each with its number among them.
    unknown: HashMap<Arc<SavedState>, u32>,
    /// Those of the section that is being made.
    ids: Vec<BlockId>,
    longs: Vec<u64>,
}

impl<'a> Palettes<'a> {
    pub fn new(table: &'a BlockTable, known: &'a mut KnownStates, data_version: i32) -> Self {
        // A full cache starts afresh, as the chunks to come may be of another version.
        let held = known.entries.values().map(|of_version| of_version.len() + 1);
        if held.sum::<usize>() > MAX_KNOWN_STATES {
            known.entries.clear();
        }
        Self {
            table,
            data_version,
            known: known.entries.entry(data_version).or_default(),
            known_numeric: &mut known.numeric,
            unknown: HashMap::default(),
            ids: Vec::new(),
            longs: Vec::new(),
        }
    }

    pub fn section(
        &mut self,
        palette: Option<&[Tag]>,
        data: Option<Tag>,
    ) -> Result<Section, String> {
        let palette = palette.ok_or("there is no palette")?;
        if palette.len() > MAX_PALETTE {
            return Err(format!("the palette has more than {MAX_PALETTE} entries"));
        }
        self.ids.clear();
        for &entry in palette {
            let state = self.state(entry)?;
            let id = self.id_of(state)?;
            self.ids.push(id);
        }
        let longs = data.and_then(Tag::longs).unwrap_or_default();
        self.longs.clear();
        self.longs.extend(longs.iter().map(|&long| u64::from_be_bytes(long)));
        if self.data_version < PADDED_LONGS
            && palette.len() > 1
            && let Some(indices) = unpack_spanning(&self.longs)
        {
            section_of(&self.ids, &indices)
        } else if palette.len() > SECTION_VOLUME {
            section_of(&self.ids, &unpack_widest(&self.longs)?)
        } else {
            Section::from_packed(&self.ids, &self.longs).map_err(|error| error.to_string())
        }
    }

    /// A section of numeric ids.
    pub fn numeric_section(&mut self, arrays: NumericArrays) -> Result<Section, String> {
        let (palette, indices) = arrays.to_palette();
        self.ids.clear();
        for numeric in palette {
            let look_up = || State::of(numeric.to_saved(), self.table);
            let state = self.known_numeric.entry(numeric).or_insert_with(look_up).clone();
            let id = self.id_of(state)?;
            self.ids.push(id);
        }
        section_of(&self.ids, &indices)
    }

    /// The states that the table lacks, in the order of their provisional ids.
    pub fn into_unknown(self) -> Vec<Arc<SavedState>> {
        let mut unknown = Vec::from_iter(self.unknown);
        unknown.sort_unstable_by_key(|(_, index)| *index);
        unknown.into_iter().map(|(state, _)| state).collect()
    }

    fn state(&mut self, entry: Tag) -> Result<State, String> {
        let bytes = entry.compound_bytes().filter(|bytes| bytes.len() <= MAX_KNOWN_ENTRY_BYTES);
        if let Some(state) = bytes.and_then(|bytes| self.known.get(bytes)) {
            return Ok(state.clone());
        }
        let saved = SavedState::of_palette_entry(entry)?.upgraded(self.data_version);
        let state = State::of(saved, self.table);
        if let Some(bytes) = bytes.filter(|_| self.known.len() < MAX_KNOWN_STATES) {
            self.known.insert(bytes.into(), state.clone());
        }
        Ok(state)
    }

    #[inline]
    fn id_of(&mut self, state: State) -> Result<BlockId, String> {
        match state {
            State::InTable(id) => Ok(id),
            State::Unknown(state) => self.provisional_id(state),
        }
    }

    fn provisional_id(&mut self, state: Arc<SavedState>) -> Result<BlockId, String> {
        if self.unknown.len() == MAX_UNKNOWN_STATES {
            return Err(format!("the chunk passes {MAX_UNKNOWN_STATES} unknown states"));
        }
        let next = self.unknown.len() as u32;
        Ok(BlockId(FIRST_PROVISIONAL + *self.unknown.entry(state).or_insert(next)))
    }
}

impl State {
    fn of(saved: SavedState, table: &BlockTable) -> Self {
        let found = table.find_imported(&saved.block, &saved.properties);
        match found.filter(|&id| !table.is_placeholder(id)) {
            Some(id) => Self::InTable(id),
            None => Self::Unknown(saved.into()),
        }
    }
}

type Indices = [u16; SECTION_VOLUME];

/// A section from a palette of any length.
fn section_of(palette: &[BlockId], indices: &Indices) -> Result<Section, String> {
    if palette.len() <= SECTION_VOLUME {
        return Section::from_palette(palette, indices).map_err(|error| error.to_string());
    }
    let mut cells = [BlockId::AIR; SECTION_VOLUME];
    for (cell, &index) in cells.iter_mut().zip(indices) {
        let past_the_end = || format!("index {index} is past a palette of {}", palette.len());
        *cell = *palette.get(usize::from(index)).ok_or_else(past_the_end)?;
    }
    Ok(Section::from_ids(&cells))
}

/// Before 1.16 indices lay end to end, so one could span two longs. Their width follows from the number
/// of longs, and it is `None` if that fits no width.
fn unpack_spanning(longs: &[u64]) -> Option<Indices> {
    let width = longs.len() * 64 / SECTION_VOLUME;
    if !(1..=16).contains(&width) || longs.len() * 64 != width * SECTION_VOLUME {
        return None;
    }
    Some(std::array::from_fn(|cell| {
        let (long, shift) = (cell * width / 64, cell * width % 64);
        let next = longs.get(long + 1).copied().unwrap_or(0);
        let pair = u128::from(next) << 64 | u128::from(longs[long]);
        ((pair >> shift) as u32 & ((1 << width) - 1)) as u16
    }))
}

/// The indices into a palette that has more entries than a section has cells.
fn unpack_widest(longs: &[u64]) -> Result<Indices, String> {
    const WIDTH: usize = MAX_PALETTE.ilog2() as usize;
    const PER_LONG: usize = 64 / WIDTH;
    const LONGS: usize = SECTION_VOLUME / PER_LONG;
    if longs.len() != LONGS {
        return Err(format!("the palette needs {LONGS} longs, but there are {}", longs.len()));
    }
    let index_of = |cell: usize| longs[cell / PER_LONG] >> (cell % PER_LONG * WIDTH);
    Ok(std::array::from_fn(|cell| index_of(cell) as u16 & ((1 << WIDTH) - 1)))
}
