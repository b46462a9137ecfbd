//! The *data versions* that matter here. Each release of the game has one, and writes it into its files.

/// Stands for a file from before 1.9, which has no data version.
pub(crate) const UNVERSIONED: i32 = 99;
/// The first with 1.18's layout of a chunk.
pub(crate) const SECTIONS_AT_ROOT: i32 = 2844;
