//! How a table came to be, so that another process can make one with the same ids.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BlockError, BlockId, BlockTable};

/// One thing that was done to a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableChange {
    /// It began as the built-in pack.
    Builtin,
    /// These files were loaded together, each with its name and its text.
    Packs(Arc<[(String, String)]>),
    /// A colour or a placeholder was added.
    State(Arc<str>),
}

/// Copying a table by doing again what was done to it.
#[easy_ext::ext(HistoryExt)]
pub impl BlockTable {
    /// All that was done to the table, in order.
    fn history(&self) -> &[TableChange] {
        &self.history
    }

    /// Does one step of another table's history. It goes through the checks that any input does.
    #[cfg(builtin_pack)]
    fn apply_change(&mut self, change: &TableChange) -> Result<(), BlockError> {
        match change {
            TableChange::Builtin if self.history.is_empty() => *self = Self::builtin(),
            TableChange::Builtin => {}
            TableChange::Packs(files) => {
                let files: Vec<_> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
                self.load_pack_texts(&files)?;
            }
            TableChange::State(name) => _ = self.resolve_saved(name)?,
        }
        Ok(())
    }

    /// The states of `earlier` that are different here, or `None` if this did not grow from it.
    fn redefined_since(&self, earlier: &BlockTable) -> Option<Vec<BlockId>> {
        if !self.history.starts_with(&earlier.history) {
            return None;
        }
        let rows = (0..).zip(earlier.rows.iter().zip(&self.rows));
        Some(rows.filter(|(_, (old, new))| old != new).map(|(id, _)| BlockId(id)).collect())
    }
}
