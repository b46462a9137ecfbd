//! The states that numeric ids stand for.

use super::SavedState;

const TABLE: &str = include_str!("numeric_ids.txt");

impl SavedState {
    /// Today's state for an id and its four bits of data. As in the game, a data value that has no
    /// state stands for the id's first. An id that the game never had, such as a mod's, is named
    /// `numeric:ID[data=DATA]`.
    pub fn of_numeric(id: u16, data: u8) -> Self {
        let data = data % 16;
        let known = || states_of(id).nth(data.into()).flatten();
        let Some((block, list)) = known().or_else(|| states_of(id).flatten().next()) else {
            let properties = vec![("data".into(), data.to_string())];
            return Self { block: format!("numeric:{id}"), properties };
        };
        let pairs = list.split(',').filter_map(|pair| pair.split_once('='));
        let properties = pairs.map(|(key, value)| (key.into(), value.into())).collect();
        Self { block: block.into(), properties }
    }
}

/// For each data value of an id, its block and its list of properties, if it has a state.
fn states_of(id: u16) -> impl Iterator<Item = Option<(&'static str, &'static str)>> {
    let start = format!("{id} ");
    let line = TABLE.lines().find_map(|line| line.strip_prefix(&start)).unwrap_or("-");
    let mut block = "";
    line.split(' ').map(move |word| {
        if word == "-" {
            return None;
        }
        let (name, list) = word.trim_end_matches(']').split_once('[').unwrap_or((word, ""));
        if !name.is_empty() {
            block = name;
        }
        Some((block, list))
    })
}
