//! The *data versions* that matter here. Each release of the game has one, and writes it into its files.

/// Stands for a file from before 1.9, which has no data version.
pub(crate) const UNVERSIONED: i32 = 99;
/// Those of some releases, for schematics that have none.
pub(crate) const V1_10: i32 = 512;
pub(crate) const V1_12: i32 = 1343;
pub(crate) const V1_13: i32 = 1631;
pub(crate) const V1_14: i32 = 1976;
/// The first with names and properties in place of numeric ids, a snapshot of 1.13.
pub(crate) const FLATTENING: i32 = 1451;
/// The first in which a chunk has a status, and may be saved half generated, a snapshot of 1.13.
pub(crate) const CHUNK_STATUSES: i32 = 1466;
/// The first with the light engine of 1.14, which stores only some sections' light.
pub(crate) const LIGHT_ENGINE: i32 = 1901;
/// The first in which no index of a section is split between two longs, a snapshot of 1.16.
pub(crate) const PADDED_LONGS: i32 = 2527;
/// The first with 1.18's layout of a chunk.
pub(crate) const SECTIONS_AT_ROOT: i32 = 2844;
/// That of 26.1.
pub(crate) const V26_1: i32 = 4786;
/// That of 26.2.
pub(crate) const V26_2: i32 = 4903;
/// That of 26.3, the newest release that we know.
pub(crate) const NEWEST: i32 = 5023;
/// The first in which the End has sky light, a snapshot of 1.21.9.
pub(crate) const SKY_IN_THE_END: i32 = 4534;
