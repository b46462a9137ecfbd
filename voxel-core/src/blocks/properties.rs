//! Reading and changing a state's properties, without going through its name.

use super::names::{StateName, state_count, value_positions};
use super::table::{Block, Origin, Property};
use super::{BlockError, BlockId, BlockTable};

impl BlockTable {
    /// The name and the value of each property of a state, sorted by name.
    ///
    /// ```
    /// let blocks = voxrt_core::BlockTable::builtin();
    /// let slab = blocks.id("oak_slab")?;
    /// assert_eq!(blocks.properties(slab), [("type", "bottom"), ("waterlogged", "false")]);
    /// let top = blocks.with_properties(slab, &[("type", "top")])?;
    /// assert_eq!(blocks.property(top, "type"), Some("top"));
    /// # Ok::<(), voxrt_core::BlockError>(())
    /// ```
    pub fn properties(&self, id: BlockId) -> Vec<(&str, &str)> {
        let Some(block) = self.block_of(id) else { return Vec::new() };
        // A placeholder has its properties in its name.
        if let Some((_, list)) = block.name.split_once('[') {
            let pairs = list.trim_end_matches(']').split(',');
            return pairs.filter_map(|pair| pair.split_once('=')).collect();
        }
        let positions = value_positions(&block.properties, id.0 - block.first);
        let pairs = block.properties.iter().zip(positions);
        pairs.map(|(property, at)| (&*property.name, &*property.values[at as usize])).collect()
    }

    /// The value of one property of a state, if it has that property.
    pub fn property(&self, id: BlockId, name: &str) -> Option<&str> {
        match self.digit(id, name) {
            Some(digit) => Some(&digit.property.values[digit.position() as usize]),
            None if self.block_of(id)?.origin == Origin::Pack => None,
            None => self.properties(id).into_iter().find(|pair| pair.0 == name).map(|pair| pair.1),
        }
    }

    /// The state of the same block that has these values, and is otherwise the same.
    ///
    /// # Errors
    /// If the block lacks one of the properties or values.
    pub fn with_properties(
        &self,
        id: BlockId,
        changes: &[(&str, &str)],
    ) -> Result<BlockId, BlockError> {
        let Some((block, _)) = self.acting_state(id) else {
            return Err(BlockError::UnknownBlock { name: self.name(id), nearest: None });
        };
        let mut state = id;
        for (name, value) in StateName::from_parts(self.block_name(id), changes)?.properties {
            block.check_property(&name, &value)?;
            state = self.with_value(state, &name, &value);
        }
        Ok(state)
    }

    /// Every state that a name fits: `oak_stairs` gives all 80, and `oak_stairs[half=top]` 40.
    pub fn states(&self, name: &str) -> Result<Vec<BlockId>, BlockError> {
        let name = StateName::parse(name)?;
        let found = self.find(&name)?;
        let block = self.block_of(found).filter(|block| block.origin == Origin::Pack);
        let Some(block) = block else { return Ok(vec![found]) };
        let fits = |&id: &BlockId| {
            name.properties.iter().all(|(key, value)| self.property(id, key) == Some(value))
        };
        let count = state_count(&block.properties) as u32;
        Ok((block.first..block.first + count).map(BlockId).filter(fits).collect())
    }

    /// The state that an id acts as, with its block. That is the id itself, unless it is a
    /// placeholder whose block a pack has defined.
    fn acting_state(&self, id: BlockId) -> Option<(&Block, BlockId)> {
        let block = self.block_of(id)?;
        if block.origin == Origin::Placeholder
            && let Some(defined) = self.block_named(self.block_name(id))
        {
            return Some((defined, defined.state(&self.properties(id))));
        }
        Some((block, id))
    }

    fn digit(&self, id: BlockId, name: &str) -> Option<Digit<'_>> {
        let (block, state) = self.acting_state(id)?;
        let mut stride = 1;
        for property in block.properties.iter().rev() {
            if property.name == name {
                return Some(Digit { property, state, index: state.0 - block.first, stride });
            }
            stride *= property.values.len() as u32;
        }
        None
    }
}

/// A state's index in its block is a number with a digit for each property. This is one of them.
struct Digit<'a> {
    property: &'a Property,
    state: BlockId,
    index: u32,
    /// What a step in this digit adds to the id.
    stride: u32,
}

impl Digit<'_> {
    fn position(&self) -> u32 {
        self.index / self.stride % self.property.values.len() as u32
    }

    fn state_at(&self, position: u32) -> BlockId {
        BlockId(self.state.0 - self.position() * self.stride + position * self.stride)
    }
}

/// Properties as the rules of block updates use them: what a block lacks is no error.
#[easy_ext::ext(PropertiesExt)]
pub impl BlockTable {
    /// The state with one value changed, or the same if the block cannot have that value.
    fn with_value(&self, id: BlockId, name: &str, value: &str) -> BlockId {
        let changed = |digit: Digit| {
            let position = digit.property.values.iter().position(|known| known == value)? as u32;
            (position != digit.position()).then(|| digit.state_at(position))
        };
        self.digit(id, name).and_then(changed).unwrap_or(id)
    }

    /// All values of one of a state's properties, in order. There are none if it lacks it.
    fn values(&self, id: BlockId, name: &str) -> &[String] {
        self.digit(id, name).map_or(&[], |digit| &digit.property.values)
    }

    /// The first state of a state's block, which stands for that block as a whole.
    fn first_state(&self, id: BlockId) -> BlockId {
        self.acting_state(id).map_or(id, |(block, _)| BlockId(block.first))
    }

    /// The state of a state's block that has every default.
    fn default_state(&self, id: BlockId) -> BlockId {
        self.acting_state(id).map_or(id, |(block, _)| block.state(&[("", ""); 0]))
    }

    /// A state's `level`, if its block has the properties of a fluid.
    fn fluid_level(&self, id: BlockId) -> Option<u8> {
        let (block, state) = self.acting_state(id)?;
        super::pack::are_of_a_fluid(&block.properties).then(|| (state.0 - block.first) as u8)
    }
}
