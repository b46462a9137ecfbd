//! Where blocks and light are kept.

mod bulk;
mod error;
mod light;
mod map;
pub(crate) mod raw;
mod section;

pub use bulk::Clip;
pub use error::{EditError, MAX_SECTIONS_PER_CALL};
#[doc(hidden)]
pub use light::{Channel, SectionLight};
pub use light::{Light, LightMap};
pub use map::{Absent, BlockReader, SectionMap};
pub use section::{SECTION_VOLUME, Section, SectionError};

/// The heap bytes of a hash table: it keeps an eighth of its slots free, and a control byte each.
#[doc(hidden)]
pub fn table_bytes<Entry>(capacity: usize) -> usize {
    capacity * 8 / 7 * (size_of::<Entry>() + 1)
}
