//! The names that blocks had before the flattening, such as `wool[color=red]`. Worlds stored numeric
//! ids then, but structure blocks, Litematica and Sponge wrote these.

use std::str::Split;

use crate::old::SavedState;

const TABLE: &str = include_str!("old_names.txt");

/// The numeric id of a block, and the rest of its line in the table.
fn line_of(block: &str) -> Option<(u16, Split<'static, char>)> {
    let line = TABLE.lines().find_map(|line| line.strip_prefix(block)?.strip_prefix(' '))?;
    let mut words = line.split(' ');
    Some((words.next()?.parse().ok()?, words))
}

/// The numeric id of a block of the game, by its name without `minecraft:`.
pub(super) fn numeric_id(block: &str) -> Option<u16> {
    line_of(block).map(|(id, _)| id)
}

/// Today's state for one of that time. A block that the game did not have stays as it is.
pub(super) fn flattened(mut old: SavedState) -> SavedState {
    let Some((id, rules)) = line_of(&old.block) else { return old };
    let mut data = 0;
    for (key, values) in rules.filter_map(|rule| rule.split_once('=')) {
        let (key, step) = key.split_once('*').unwrap_or((key, "1"));
        if let Some(index) = old.properties.iter().position(|(known, _)| known == key) {
            let (_, value) = old.properties.remove(index);
            let place = values.split(',').position(|known| known == value).unwrap_or(0);
            data += place as u8 * step.parse().unwrap_or(1);
        }
    }
    // The other properties, such as the `facing` of stairs, still mean what they did.
    let mut state = SavedState::of_numeric(id, data);
    state.properties.retain(|(key, _)| old.properties.iter().all(|(known, _)| known != key));
    state.properties.append(&mut old.properties);
    state
}
