//! What can be wrong with an edit.

use crate::{BlockId, OutOfRange, SectionPos};

/// The most sections that one call may touch: a box of 2048³ blocks, wherever it lies.
pub const MAX_SECTIONS_PER_CALL: u128 = 129 * 129 * 129;

/// Why blocks could not be stored. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A coordinate is past the limit.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The world has bounds, and the edit is above or below them.
    #[error("y = {y} is outside the world's height, which is from {min} to {max}")]
    OutsideHeight {
        /// The height asked for.
        y: i32,
        /// The world's lowest y.
        min: i32,
        /// The world's highest y.
        max: i32,
    },
    /// The bounds do not enclose whole sections.
    #[error(
        "a world's height must be whole sections within the coordinate range, such as -64 to 319, not {min} to {max}"
    )]
    InvalidHeight {
        /// The lowest y given.
        min: i32,
        /// The highest y given.
        max: i32,
    },
    /// The block table has no such id.
    #[error("there is no block with the id {}", .0.0)]
    NoSuchBlock(BlockId),
    /// Absent sections are unknown, and the edit would change a part of one.
    #[error("section {0} is not loaded, so it can be replaced as a whole but not edited")]
    NotLoaded(SectionPos),
    /// The box is larger than [`MAX_SECTIONS_PER_CALL`].
    #[error("the box touches {0} sections, and the limit for one call is {MAX_SECTIONS_PER_CALL}")]
    TooManySections(u128),
    /// The memory that the call needs could not be allocated.
    #[error("there is not enough memory for a box of this size")]
    OutOfMemory,
    /// A ball or a cylinder has no cell.
    #[error("a radius must be 0 or more, and a cylinder's length 1 or more")]
    EmptyVolume,
    /// An array does not have one entry for each cell of its box.
    #[error("the box has {cells} cells, but the array has {len} entries")]
    ArrayLength {
        /// The cells in the box.
        cells: u128,
        /// The entries in the array.
        len: usize,
    },
}
