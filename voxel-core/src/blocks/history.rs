//! How a table came to be, and what that has cost.

use std::sync::Arc;

use super::table::{Block, Compiled, Memo, Origin, PackTexts, Row, Start};
use super::{BlockTable, ModelQuad, Traits, UpdateRules};

/// How a table has grown.
#[easy_ext::ext(HistoryExt)]
pub impl BlockTable {
    /// The packs that have been loaded, in order, apart from the built-in one.
    fn packs(&self) -> &[PackTexts] {
        &self.compiled.packs
    }

    /// A number that rises with each pack, colour and placeholder that is added.
    fn revision(&self) -> usize {
        self.compiled.revision + self.added.len()
    }

    /// Whether this is a clone of `earlier` that has at most gained colours and placeholders.
    fn has_only_grown_from(&self, earlier: &BlockTable) -> bool {
        Arc::ptr_eq(&self.compiled, &earlier.compiled) && self.added.starts_with(&earlier.added)
    }

    /// About the bytes that it holds on the heap, unless it shares them with every table of the
    /// built-in pack.
    fn memory_bytes(&self) -> usize {
        self.compiled.own_bytes + self.added.memory_bytes()
    }
}

impl BlockTable {
    /// A copy of all its states in the form that a pack can change.
    pub(super) fn compile_all(&self) -> Compiled {
        let mut compiled = Compiled::clone(&self.compiled);
        if let Start::Builtin = compiled.start {
            compiled.start = Start::CopyOf(self.compiled.clone());
        }
        for state in self.added.iter() {
            let mut row = state.row;
            if state.block.origin == Origin::Colour {
                row.traits = compiled.traits.len() as u32;
                compiled.traits.push(state.traits);
                row.surfaces = compiled.surfaces.len() as u32;
                compiled.surfaces.push(state.surfaces.clone());
            }
            compiled.push_block(state.block.name.clone(), Arc::default(), state.block.origin);
            compiled.rows.push(row);
        }
        compiled.revision += self.added.len();
        compiled
    }
}

impl Compiled {
    /// Records that a pack has been loaded, whose models are those from an index on.
    pub fn note_pack(&mut self, files: PackTexts, first_new_model: usize) {
        let text: usize = files.iter().map(|(name, text)| name.len() + text.len()).sum();
        let new_models = self.models[first_new_model..].iter();
        let new_quads: usize = new_models.map(|model| model.get().quads.len()).sum();
        self.pack_bytes += text + new_quads * size_of::<ModelQuad>();
        self.count_bytes();
        self.packs.push(files);
        self.revision += 1;
    }

    /// Works out `own_bytes`.
    pub fn count_bytes(&mut self) {
        /// A block's name, its properties and its entry in the table of names.
        const BYTES_PER_BLOCK: usize = size_of::<Block>() + 128;
        self.own_bytes = self.pack_bytes
            + self.rows.len() * (size_of::<Row>() + size_of::<Memo>())
            + self.blocks.len() * BYTES_PER_BLOCK
            + self.rules.len() * size_of::<UpdateRules>()
            + self.traits.len() * size_of::<Traits>()
            + self.surfaces.iter().map(|list| size_of_val(&**list)).sum::<usize>();
    }
}
