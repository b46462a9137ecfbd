//! The built-in pack, as the build script compiled it.

use super::BlockTable;

impl BlockTable {
    /// The pack `java-26.2`: every state of that version, under the game's names and ids.
    pub fn builtin() -> Self {
        let blob = include_bytes!(concat!(env!("OUT_DIR"), "/java-26.2.blob"));
        super::blob::decode(blob).expect("the build script wrote the blob with this same code")
    }
}
