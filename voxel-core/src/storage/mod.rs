//! Where blocks and light are kept.

mod bulk;
mod error;
mod light;
mod map;
mod section;

pub use bulk::Clip;
pub use error::{EditError, MAX_SECTIONS_PER_CALL};
pub use light::{Channel, Light, LightMap, SectionLight};
pub use map::{Absent, BlockReader, SectionMap};
pub use section::{SECTION_VOLUME, Section, SectionError};

/// The heap bytes of a hash table: it keeps an eighth of its slots free, and a control byte each.
fn table_bytes(capacity: usize, slot_bytes: usize) -> usize {
    capacity * 8 / 7 * (slot_bytes + 1)
}
