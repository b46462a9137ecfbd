//! The built-in pack, as the build script compiled it.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::BlockTable;
use super::table::Compiled;

/// The built-in states, while any table has them.
static IN_USE: Mutex<Weak<Compiled>> = Mutex::new(Weak::new());

impl BlockTable {
    /// The pack `java-26.2`: every state of that version, under the game's names and ids, and then
    /// the blocks that 26.3 adds.
    ///
    /// All such tables of a process share about 2 MB, which are freed with the last of them.
    pub fn builtin() -> Self {
        let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(compiled) = in_use().upgrade() {
            return Self { compiled, added: Default::default() };
        }
        let blob = include_bytes!(concat!(env!("OUT_DIR"), "/java-26.2.blob"));
        let decoded = super::blob::decode(blob);
        let table = decoded.expect("the build script wrote the blob with this same code");
        *in_use() = Arc::downgrade(&table.compiled);
        table
    }
}
