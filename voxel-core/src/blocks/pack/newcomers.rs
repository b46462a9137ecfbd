//! The *newcomers*: blocks that the built-in pack has gained since the first release.
//!
//! An older pack may have used such a name for a block of its own, and must still load. So a newcomer
//! gives its name up, where any other block would insist on its properties.

use std::sync::Arc;

use crate::blocks::BlockId;
use crate::blocks::names::{state_count, state_text, value_positions};
use crate::blocks::table::{Block, Compiled, Origin};

/// The number of built-in states in release 0.1.0.
const FIRST_NEWCOMER: u32 = 32_366;

/// Frees a name and its aliases, if it is a newcomer's. Its states keep their ids, as placeholders for
/// whatever takes the name.
pub(super) fn give_up_name(table: &mut Compiled, name: &str) -> bool {
    let built_in_states = table.built_in().map_or(0, |builtin| builtin.rows.len() as u32);
    let Some(&index) = table.by_name.get(name) else { return false };
    let block = &table.blocks[index as usize];
    if *block.name != *name || !(FIRST_NEWCOMER..built_in_states).contains(&block.first) {
        return false;
    }
    let count = state_count(&block.properties) as u32;
    let mut placeholders = Vec::new();
    for state in 0..count {
        let pairs = block.properties.iter().zip(value_positions(&block.properties, state));
        let pairs = pairs.map(|(property, at)| (&*property.name, &*property.values[at as usize]));
        let (name, first) = (Arc::<str>::from(state_text(name, pairs)), block.first + state);
        table.placeholders.insert(name.clone(), BlockId(first));
        let origin = Origin::Placeholder;
        placeholders.push(Block { name, properties: Arc::default(), first, origin });
    }
    let later = table.blocks.split_off(index as usize + 1);
    table.blocks.pop();
    table.blocks.extend(placeholders);
    table.blocks.extend(later);
    table.by_name.retain(|_, other| {
        let stays = *other != index;
        if *other > index {
            *other += count - 1;
        }
        stays
    });
    true
}
