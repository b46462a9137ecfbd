//! Turns the palettes of a chunk into ids, and its packed indices into sections.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashMap;
use voxrt_core::internal::ResolvingExt;
use voxrt_core::{BlockId, BlockTable, Section};

use crate::nbt::{self, Tag};

/// Ids from here up stand for a chunk's unknown states, until they are added to the table.
pub(super) const FIRST_PROVISIONAL: u32 = BlockTable::MAX_STATES as u32;
const MAX_UNKNOWN_STATES: usize = 1 << 14;
const MAX_PROPERTIES: usize = 64;
/// These bound the memory of [`KnownStates`]. No real world comes near them.
pub(super) const MAX_KNOWN_STATES: usize = 1 << 13;
const MAX_KNOWN_ENTRY_BYTES: usize = 512;

/// A state as the save names it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct SavedState {
    pub block: String,
    pub properties: Vec<(String, String)>,
}

/// What the bytes of palette entries have turned out to mean. A world spells the same few hundred states
/// over and over, and hashing one is far quicker than reading its name and properties.
#[derive(Default)]
pub(super) struct KnownStates(HashMap<Box<[u8]>, State>);

#[derive(Clone)]
enum State {
    InTable(BlockId),
    Unknown(Arc<SavedState>),
}

/// The palettes of one chunk.
pub(super) struct Palettes<'a> {
    table: &'a BlockTable,
    known: &'a mut KnownStates,
    /// The states that the table lacks, each with its number among them.
    unknown: HashMap<Arc<SavedState>, u32>,
    /// Those of the section that is being made.
    ids: Vec<BlockId>,
    longs: Vec<u64>,
}

impl<'a> Palettes<'a> {
    pub fn new(table: &'a BlockTable, known: &'a mut KnownStates) -> Self {
        Self { table, known, unknown: HashMap::default(), ids: Vec::new(), longs: Vec::new() }
    }

    pub fn section(
        &mut self,
        palette: Option<&[Tag]>,
        data: Option<Tag>,
    ) -> Result<Section, String> {
        self.ids.clear();
        for &entry in palette.ok_or("there is no palette")? {
            let id = match self.state(entry)? {
                State::InTable(id) => id,
                State::Unknown(state) => self.provisional_id(state)?,
            };
            self.ids.push(id);
        }
        let longs = data.and_then(Tag::longs).unwrap_or_default();
        self.longs.clear();
        self.longs.extend(longs.iter().map(|&long| u64::from_be_bytes(long)));
        Section::from_packed(&self.ids, &self.longs).map_err(|error| error.to_string())
    }

    /// The states that the table lacks, in the order of their provisional ids.
    pub fn into_unknown(self) -> Vec<Arc<SavedState>> {
        let mut unknown = Vec::from_iter(self.unknown);
        unknown.sort_unstable_by_key(|(_, index)| *index);
        unknown.into_iter().map(|(state, _)| state).collect()
    }

    fn state(&mut self, entry: Tag) -> Result<State, String> {
        let Some(bytes) = entry.compound_bytes() else { return read_state(entry, self.table) };
        if let Some(state) = self.known.0.get(bytes) {
            return Ok(state.clone());
        }
        let state = read_state(entry, self.table)?;
        if bytes.len() <= MAX_KNOWN_ENTRY_BYTES && self.known.0.len() < MAX_KNOWN_STATES {
            self.known.0.insert(bytes.into(), state.clone());
        }
        Ok(state)
    }

    fn provisional_id(&mut self, state: Arc<SavedState>) -> Result<BlockId, String> {
        if self.unknown.len() == MAX_UNKNOWN_STATES {
            return Err(format!("the chunk passes {MAX_UNKNOWN_STATES} unknown states"));
        }
        let next = self.unknown.len() as u32;
        Ok(BlockId(FIRST_PROVISIONAL + *self.unknown.entry(state).or_insert(next)))
    }
}

fn read_state(entry: Tag, table: &BlockTable) -> Result<State, String> {
    // From 26.3 the keys are `id` and `properties`, and a default state is a bare name, which NBT wraps
    // under the empty key in a list that also has compounds.
    let [name, id, wrapped, old, new] =
        entry.fields(["Name", "id", "", "Properties", "properties"]);
    let name = name.or(id).or(wrapped).unwrap_or(entry);
    let name = name.text().ok_or("a palette entry has no Name")?;
    let mut pairs: Vec<(Cow<str>, Cow<str>)> = Vec::new();
    for (key, value) in old.or(new).into_iter().flat_map(Tag::entries).take(MAX_PROPERTIES) {
        let pair = nbt::decode(key).zip(value.text());
        pairs.push(pair.ok_or("a block's property is not text")?);
    }
    if let Some(id) = table.find_imported(&name, &pairs).filter(|&id| !table.is_placeholder(id)) {
        return Ok(State::InTable(id));
    }
    let properties = pairs.into_iter().map(|(key, value)| (key.into(), value.into())).collect();
    Ok(State::Unknown(Arc::new(SavedState { block: name.into(), properties })))
}
