//! Where blocks and light are kept.

mod bulk;
mod clip;
mod error;
mod headroom;
mod light;
mod map;
pub(crate) mod raw;
mod section;

pub use clip::Clip;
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

/// Shrinks a hash table that has become nearly empty. Calling it after each removal costs constant
/// time on average.
#[doc(hidden)]
#[inline]
pub fn give_back_room<Key: Eq + std::hash::Hash, Value>(table: &mut foldhash::HashMap<Key, Value>) {
    /// A table this small is not worth making again.
    const SMALL: usize = 64;
    if table.capacity() > SMALL && table.len() < table.capacity() / 8 {
        table.shrink_to(table.len() * 2);
    }
}
