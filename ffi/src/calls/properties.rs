//! A state's properties, and the states that differ from it in those.

use std::ffi::c_char;

use super::blocks::{known, set_text};
use super::prelude::*;

/// Lists the properties of a state, sorted by name.
pub fn blocks_properties(blocks: &Table, block: BlockId, out: List<Property>) -> Result {
    let pairs = blocks.properties(known(blocks, block)?).into_iter();
    out.set(pairs.map(|(name, value)| Property { name: name.into(), value: value.into() }))
}

/// The state of the same block that has these values, and is otherwise the same. A property or a
/// value that the block lacks gives VXR_ERROR_UNKNOWN_BLOCK.
pub fn blocks_with_properties(
    blocks: &Table,
    block: BlockId,
    changes: Vec<Property>,
    changed: Out<BlockId>,
) -> Result {
    let changes = Vec::from_iter(changes.iter().map(|change| (&*change.name, &*change.value)));
    changed.set(blocks.with_properties(known(blocks, block)?, &changes)?)
}

/// Lists every state that a name fits: "oak_stairs" gives all 80, and "oak_stairs[half=top]" 40.
pub fn blocks_states(blocks: &Table, name: &str, out: List<BlockId>) -> Result {
    out.set(blocks.states(name)?)
}

/// A state turned about the upright axis. One quarter turn takes north to east.
pub fn blocks_turned(
    blocks: &Table,
    block: BlockId,
    quarter_turns: i32,
    turned: Out<BlockId>,
) -> Result {
    turned.set(blocks.turned(known(blocks, block)?, quarter_turns))
}

/// A state's mirror image, in which the two ends of an axis have changed places.
pub fn blocks_mirrored(blocks: &Table, block: BlockId, axis: Axis, image: Out<BlockId>) -> Result {
    image.set(blocks.mirrored(known(blocks, block)?, axis))
}

/// The JSON that a pack has under a state's key `custom`, or else "null", as a list of bytes that
/// includes the NUL.
pub fn blocks_custom(blocks: &Table, block: BlockId, out: List<c_char>) -> Result {
    set_text(out, blocks.custom(known(blocks, block)?).unwrap_or("null").into())
}
