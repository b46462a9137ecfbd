//! How a table came to be, so that another process can make one with the same ids.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BlockError, BlockId, BlockTable};

/// One thing that was done to a table.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Growth {
    /// It began as the built-in pack.
    Builtin,
    /// These files were loaded together, each with its name and its text.
    Packs(Arc<[(String, String)]>),
    /// A colour or a placeholder was added.
    State(Arc<str>),
}

#[doc(hidden)]
impl BlockTable {
    /// All that was done to the table, in order.
    pub fn lineage(&self) -> &[Growth] {
        &self.lineage
    }

    /// Does what another table's lineage says. It goes through the checks that any input does.
    #[cfg(builtin_pack)]
    pub fn grow(&mut self, step: &Growth) -> Result<(), BlockError> {
        match step {
            Growth::Builtin if self.lineage.is_empty() => *self = Self::builtin(),
            Growth::Builtin => {}
            Growth::Packs(files) => {
                let files: Vec<_> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
                self.load_pack_texts(&files)?;
            }
            Growth::State(name) => _ = self.resolve_saved(name)?,
        }
        Ok(())
    }

    /// The states of `earlier` that are different here, or `None` if this did not grow from it.
    pub fn redefined_since(&self, earlier: &BlockTable) -> Option<Vec<BlockId>> {
        if !self.lineage.starts_with(&earlier.lineage) {
            return None;
        }
        let rows = (0..).zip(earlier.rows.iter().zip(&self.rows));
        Some(rows.filter(|(_, (old, new))| old != new).map(|(id, _)| BlockId(id)).collect())
    }
}
