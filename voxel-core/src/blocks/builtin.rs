//! The built-in pack, as the build script compiled it.

use std::sync::OnceLock;

use super::BlockTable;

impl BlockTable {
    /// The pack `java-26.2`: every state of that version, under the game's names and ids.
    ///
    /// The first call decodes it. All tables of a process then share those 2 MB, which are never freed.
    pub fn builtin() -> Self {
        Self::shared_builtin().clone()
    }

    pub(super) fn shared_builtin() -> &'static Self {
        static BUILTIN: OnceLock<BlockTable> = OnceLock::new();
        BUILTIN.get_or_init(|| {
            let blob = include_bytes!(concat!(env!("OUT_DIR"), "/java-26.2.blob"));
            super::blob::decode(blob).expect("the build script wrote the blob with this same code")
        })
    }
}
