//! From the names of states to their ids, and back.

use super::error::{nearest, shorten};
use super::growth::Colour;
use super::table::{Block, Origin, Property};
use super::{BlockError, BlockId, BlockTable};

/// The most bytes in the name of a state. A pack's limits keep its longest names below this.
const MAX_NAME: usize = 2048;

impl BlockTable {
    /// The id of the state called `name`, such as `stone` or `minecraft:oak_slab[type=top]`.
    ///
    /// Letter case and spaces around the parts do not matter, and a property that is left out
    /// takes its default. Colours and placeholders are found once they have been added.
    pub fn id(&self, name: &str) -> Result<BlockId, BlockError> {
        self.find(&StateName::parse(name)?)
    }

    pub(super) fn find(&self, name: &StateName) -> Result<BlockId, BlockError> {
        let unknown = |nearest: Option<&str>| BlockError::UnknownBlock {
            name: name.to_text(),
            nearest: nearest.map(String::from),
        };
        if let Some(colour) = Colour::from_name(name)? {
            return self.find_colour(colour).ok_or_else(|| unknown(None));
        }
        if let Some(id) = self.find_exactly(name) {
            return Ok(id);
        }
        let Some(block) = self.block_named(&name.block) else {
            return Err(unknown(nearest(&name.block, &mut self.block_names())));
        };
        for (key, value) in &name.properties {
            block.check_property(key, value)?;
        }
        Ok(block.state(&name.properties))
    }

    /// The state, colour or placeholder that has every property of a name.
    pub(super) fn find_exactly(&self, name: &StateName) -> Option<BlockId> {
        if let Some(colour) = Colour::from_name(name).ok()? {
            return self.find_colour(colour);
        }
        match self.block_named(&name.block) {
            Some(block) if block.has_state(&name.properties) => Some(block.state(&name.properties)),
            _ => self.placeholder_named(&name.to_text()),
        }
    }

    /// The same, but a block that lacks one of the properties or values gives its nearest state.
    pub(super) fn find_nearest(&self, name: &StateName) -> Option<BlockId> {
        match self.block_named(&name.block).filter(|block| block.origin == Origin::Pack) {
            Some(block) => Some(block.state(&name.properties)),
            None => self.find_exactly(name),
        }
    }

    /// The name of a state with all of its properties, such as `oak_log[axis=y]`.
    ///
    /// The namespace `minecraft:` is left out. An id that the table lacks is called `<unknown>`.
    pub fn name(&self, id: BlockId) -> String {
        let Some(block) = self.block_of(id) else { return "<unknown>".into() };
        if block.properties.is_empty() {
            return block.name.to_string();
        }
        state_text(&block.name, self.properties(id).into_iter())
    }

    /// The name of a state's block, without properties, such as `oak_log`.
    pub fn block_name(&self, id: BlockId) -> &str {
        let name = self.block_of(id).map_or("<unknown>", |block| &block.name);
        name.split_once('[').map_or(name, |(block, _)| block)
    }

    /// The names of the blocks that packs have defined, in the order of their ids.
    pub fn block_names(&self) -> impl Iterator<Item = &str> {
        let of_packs = self.compiled.blocks.iter().filter(|block| block.origin == Origin::Pack);
        of_packs.map(|block| &*block.name)
    }

    /// The block of a pack, or the colour, that has a name.
    pub(super) fn block_named(&self, name: &str) -> Option<&Block> {
        match self.compiled.by_name.get(name) {
            Some(&index) => Some(&self.compiled.blocks[index as usize]),
            None => self.added_block(name, Origin::Colour),
        }
    }

    pub(super) fn placeholder_named(&self, name: &str) -> Option<BlockId> {
        let added = || Some(BlockId(self.added_block(name, Origin::Placeholder)?.first));
        self.compiled.placeholders.get(name).copied().or_else(added)
    }

    fn added_block(&self, name: &str, origin: Origin) -> Option<&Block> {
        self.added.named(name).map(|state| &state.block).filter(|block| block.origin == origin)
    }

    pub(super) fn block_of(&self, id: BlockId) -> Option<&Block> {
        if self.compiled_row(id).is_none() {
            return self.added_state(id).map(|state| &state.block);
        }
        let blocks = &self.compiled.blocks;
        Some(&blocks[blocks.partition_point(|block| block.first <= id.0) - 1])
    }
}

impl Block {
    pub(super) fn check_property(&self, key: &str, value: &str) -> Result<(), BlockError> {
        let Some(property) = self.properties.iter().find(|property| property.name == key) else {
            let mut names = self.properties.iter().map(|property| property.name.as_str());
            return Err(BlockError::UnknownProperty {
                block: self.name.to_string(),
                property: key.into(),
                nearest: nearest(key, &mut names).map(String::from),
            });
        };
        if property.position(value).is_none() {
            let mut values = property.values.iter().map(String::as_str);
            return Err(BlockError::UnknownValue {
                block: self.name.to_string(),
                property: key.into(),
                value: value.into(),
                nearest: nearest(value, &mut values).map(String::from),
            });
        }
        Ok(())
    }

    /// Whether it has each of these properties, with that value among its own.
    pub(super) fn has_state(&self, given: &[(String, String)]) -> bool {
        given.iter().all(|(key, value)| {
            self.properties
                .iter()
                .any(|property| property.name == *key && property.position(value).is_some())
        })
    }

    /// The state with these values, and defaults in place of any that are missing or unknown.
    pub(super) fn state(&self, given: &[(impl AsRef<str>, impl AsRef<str>)]) -> BlockId {
        // A state's index is a number with a digit for each property.
        let index = self.properties.iter().fold(0, |index, property| {
            let value = given.iter().find(|(key, _)| is_same_word(key.as_ref(), &property.name));
            let position = value.and_then(|(_, value)| property.position(value.as_ref()));
            index * property.values.len() as u32 + position.unwrap_or(property.default)
        });
        BlockId(self.first + index)
    }
}

impl Property {
    pub(super) fn position(&self, value: &str) -> Option<u32> {
        self.values
            .iter()
            .position(|known| is_same_word(value, known))
            .map(|position| position as u32)
    }
}

fn is_same_word(given: &str, known: &str) -> bool {
    trimmed(given).eq_ignore_ascii_case(known)
}

/// Every part of a name is trimmed alike, or a name could be stored that does not lead back to it.
fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}')
}

/// The number of states that some properties span.
pub(super) fn state_count(properties: &[Property]) -> usize {
    properties.iter().fold(1, |count, property| count.saturating_mul(property.values.len()))
}

/// The position of each property's value in the state at `index` of a block.
pub(super) fn value_positions(properties: &[Property], mut index: u32) -> Vec<u32> {
    let mut positions = vec![0; properties.len()];
    for (position, property) in positions.iter_mut().zip(properties).rev() {
        let count = property.values.len() as u32;
        *position = index % count;
        index /= count;
    }
    positions
}

pub(super) fn state_text<'a>(
    block: &str,
    properties: impl Iterator<Item = (&'a str, &'a str)>,
) -> String {
    let mut text = block.to_string();
    for (index, (key, value)) in properties.enumerate() {
        text.extend([if index == 0 { "[" } else { "," }, key, "=", value]);
    }
    if text.len() > block.len() {
        text.push(']');
    }
    text
}

/// The name of a state in lower case, without `minecraft:`, with its properties sorted.
pub struct StateName {
    pub(super) block: String,
    pub(super) properties: Vec<(String, String)>,
}

impl StateName {
    /// Reads a name such as `minecraft:oak_slab[type=top]`.
    pub fn parse(text: &str) -> Result<Self, BlockError> {
        let bad = |reason| BlockError::BadName { name: shorten(text).into(), reason };
        let text = trimmed(text);
        if text.len() > MAX_NAME {
            return Err(bad(TOO_LONG));
        }
        let Some((block, rest)) = text.split_once('[') else { return Self::from_parts(text, &[]) };
        let list = rest.strip_suffix(']').ok_or_else(|| bad("it must end with `]`"))?;
        let pairs = list.split(',').filter(|pair| !trimmed(pair).is_empty());
        let pairs: Option<Vec<_>> = pairs.map(|pair| pair.split_once('=')).collect();
        Self::from_parts(block, &pairs.ok_or_else(|| bad("write each property as `name=value`"))?)
    }

    /// The name that a file gives as a block and a list of properties.
    pub fn from_parts(block: &str, properties: &[(&str, &str)]) -> Result<Self, BlockError> {
        let bad = |reason| BlockError::BadName { name: shorten(block).into(), reason };
        // Each property has a `=` and a `[` or `,`, and the last a `]` too.
        let length: usize = properties.iter().map(|(key, value)| key.len() + value.len() + 2).sum();
        if block.len() + length + usize::from(length > 0) > MAX_NAME {
            return Err(bad(TOO_LONG));
        }
        let clean = |text: &str| clean_word(text).map_err(bad);
        let block = match block.split_once(':') {
            Some((space, name)) if is_same_word(space, "minecraft") && !name.contains(':') => {
                clean(name)?
            }
            Some((space, name)) => clean(space)? + ":" + &clean(name)?,
            None => clean(block)?,
        };
        let mut sorted: Vec<(String, String)> = Vec::with_capacity(properties.len());
        for (key, value) in properties {
            let key = clean(key)?;
            match sorted.binary_search_by(|(known, _)| known.cmp(&key)) {
                Ok(_) => return Err(bad("a property is given twice")),
                Err(position) => sorted.insert(position, (key, clean(value)?)),
            }
        }
        Ok(Self { block, properties: sorted })
    }

    /// Its block and its properties.
    pub fn into_parts(self) -> (String, Vec<(String, String)>) {
        (self.block, self.properties)
    }

    pub(super) fn to_text(&self) -> String {
        state_text(&self.block, self.properties.iter().map(|(key, value)| (&**key, &**value)))
    }
}

const TOO_LONG: &str = "it is longer than 2,048 bytes";

/// One part of a name, trimmed and in lower case.
pub(super) fn clean_word(text: &str) -> Result<String, &'static str> {
    match trimmed(text) {
        "" => Err("a part of it is empty"),
        text if text.chars().any(|letter| letter.is_control() || "[]=,|<>".contains(letter)) => {
            Err("it has a stray bracket, `=`, `,`, `|` or control character")
        }
        text => Ok(text.to_ascii_lowercase()),
    }
}
