//! A state as a file names it.

use voxrt_core::internal::{ResolvingExt, StateName};
use voxrt_core::{BlockError, BlockId, BlockTable};

use crate::nbt::{self, Tag};

/// The most properties that are read of a palette's entry.
const MAX_PROPERTIES: usize = 64;

/// A state as a file names it, without `minecraft:`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SavedState {
    pub block: String,
    pub properties: Vec<(String, String)>,
}

impl SavedState {
    /// Reads a name such as `minecraft:oak_slab[type=top]`.
    pub fn parse(text: &str) -> Result<Self, BlockError> {
        let (block, properties) = StateName::parse(text)?.into_parts();
        Ok(Self { block, properties })
    }

    /// Reads an entry of a palette in NBT, which has a `Name` and may have `Properties`.
    pub fn of_palette_entry(entry: Tag<'_>) -> Result<Self, String> {
        // From 26.3 the keys are `id` and `properties`, and a default state is a bare name, which NBT
        // wraps under the empty key in a list that also has compounds.
        let [name, id, wrapped, old, new] =
            entry.fields(["Name", "id", "", "Properties", "properties"]);
        let name = name.or(id).or(wrapped).unwrap_or(entry);
        let name = name.text().ok_or("a palette entry has no Name")?;
        let mut properties = Vec::new();
        for (key, value) in old.or(new).into_iter().flat_map(Tag::entries).take(MAX_PROPERTIES) {
            let pair = nbt::decode(key).zip(value.text());
            let (key, value) = pair.ok_or("a block's property is not text")?;
            properties.push((key.into(), value.into()));
        }
        let block = name.strip_prefix("minecraft:").filter(|rest| !rest.contains(':'));
        Ok(Self { block: block.unwrap_or(&name).into(), properties })
    }

    /// Its id. A block that the table has takes its nearest state, and any other is added as a
    /// placeholder.
    pub fn resolve(&self, table: &mut BlockTable) -> Result<BlockId, BlockError> {
        let pairs = Vec::from_iter(self.properties.iter().map(|(key, value)| (&**key, &**value)));
        table.resolve_imported(&StateName::from_parts(&self.block, &pairs)?)
    }

    /// The value of one property.
    pub fn get(&self, property: &str) -> Option<&str> {
        self.properties.iter().find(|(key, _)| key == property).map(|(_, value)| &**value)
    }

    /// Removes a property, and gives its value.
    pub(super) fn take(&mut self, property: &str) -> Option<String> {
        let index = self.properties.iter().position(|(key, _)| key == property)?;
        Some(self.properties.remove(index).1)
    }

    /// Changes a property, or adds it.
    pub(super) fn set(&mut self, property: &str, value: &str) {
        match self.properties.iter_mut().find(|(key, _)| key == property) {
            Some((_, old)) => *old = value.into(),
            None => self.properties.push((property.into(), value.into())),
        }
    }
}

/// The state of another block that has the same properties, or the same if the table lacks that block.
pub(super) fn as_block(table: &BlockTable, block: BlockId, name: &str) -> BlockId {
    table.find_imported(name, &table.properties(block)).unwrap_or(block)
}
