//! All that a player can take in a creative world, and the search through it.

use voxrt_core::BlockTable;
use voxrt_core::internal::BlockTableExt;
use voxrt_net::Item;

use super::layout::COLUMNS;
use crate::overlay::font;
use crate::tool::Tool;

const MOST_QUERY_CHARACTERS: usize = 48;

#[derive(Default)]
pub struct Library {
    pub query: String,
    /// Whether what is typed goes to the query.
    pub is_focused: bool,
    /// The first row that shows.
    pub scroll: usize,
    /// Full stacks of what the query finds.
    found: Vec<Item>,
    /// The query, and the painter's style, that those were found for.
    found_for: Option<(String, u64)>,
}

impl Library {
    pub fn type_text(&mut self, text: &str) {
        if self.is_focused {
            font::append(&mut self.query, text, MOST_QUERY_CHARACTERS);
        }
    }

    pub fn erase(&mut self) {
        if self.is_focused {
            self.query.pop();
        }
    }

    /// Searches again if the query or the blocks have changed, and keeps the last row in sight.
    pub fn refresh(&mut self, blocks: &BlockTable, tools: &[Tool], style: u64, shown_rows: usize) {
        let is_same_query = self.found_for.as_ref().is_some_and(|(query, _)| *query == self.query);
        let is_same_style = self.found_for.as_ref().is_some_and(|&(_, known)| known == style);
        if !is_same_query || !is_same_style {
            self.found = search(blocks, tools, &self.query);
            self.found_for = Some((self.query.clone(), style));
        }
        if !is_same_query {
            self.scroll = 0;
        }
        self.scroll = self.scroll.min(self.rows().saturating_sub(shown_rows));
    }

    pub fn rows(&self) -> usize {
        self.found.len().div_ceil(COLUMNS)
    }

    /// The items from the first that shows.
    pub fn shown(&self) -> &[Item] {
        self.found.get(self.scroll.saturating_mul(COLUMNS)..).unwrap_or_default()
    }
}

/// The items whose names have every word of a query: tools, fluids and then the other blocks. Among
/// those that a query finds, the shortest names fit best and come first.
fn search(blocks: &BlockTable, tools: &[Tool], query: &str) -> Vec<Item> {
    let query = query.to_lowercase();
    let words = Vec::from_iter(query.split_whitespace());
    let has_words = |name: &str| words.iter().all(|word| name.contains(word));
    let mut names = Vec::new();
    for name in blocks.block_names().filter(|name| has_words(name)) {
        let Ok(block) = blocks.id(name) else { continue };
        let traits = blocks.traits(block);
        let is_fluid = traits.fluid.is_some_and(|fluid| blocks.fluid_block(fluid.kind) == block);
        if !traits.is_air {
            names.push((!is_fluid, if words.is_empty() { 0 } else { name.len() }, name));
        }
    }
    names.sort_by_key(|&(is_solid, length, _)| (is_solid, length));
    let tools = tools.iter().filter(|tool| has_words(&tool.name.to_lowercase()));
    let stacks = names.into_iter().map(|(_, _, name)| Item::block(name).count(Item::MAX_COUNT));
    tools.map(|tool| tool.item.clone()).chain(stacks).collect()
}
