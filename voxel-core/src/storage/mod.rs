//! Where blocks and light are kept.

mod bulk;
mod cell_data;
mod checks;
mod clip;
mod clip_turning;
mod error;
mod headroom;
mod light;
mod map;
mod raw;
mod section;
mod summary;
mod volume_fill;

pub use bulk::{BlockBoxExt, BoxArraysExt};
pub use cell_data::CellData;
pub use checks::EditChecksExt;
pub use clip::{Clip, ClipExt, ClipboardExt, PastePlan};
pub use clip_turning::ClipTurningExt;
pub use error::{EditError, MAX_SECTIONS_PER_CALL};
pub use headroom::{Headroom, try_allocating};
pub use light::{Channel, Light, LightMap, LightMapExt, SectionLight};
pub use map::{Absent, BlockReader, MapBiomesExt, MapSettingsExt, SectionMap, SectionMapExt};
pub use raw::{RawLight, RawSection};
pub use section::{SECTION_VOLUME, Section, SectionError, SectionExt};
pub use summary::{MapSummary, MapVersion};
pub use volume_fill::VolumesExt;

/// The heap bytes of a hash table: it keeps an eighth of its slots free, and a control byte each.
pub fn table_bytes<Entry>(capacity: usize) -> usize {
    capacity * 8 / 7 * (size_of::<Entry>() + 1)
}

/// Shrinks a hash table that has become nearly empty. Calling it after each removal costs constant
/// time on average.
#[inline]
pub fn shrink_if_sparse<Key: Eq + std::hash::Hash, Value>(
    table: &mut foldhash::HashMap<Key, Value>,
) {
    /// A table this small is not worth making again.
    const SMALL: usize = 64;
    if table.capacity() > SMALL && table.len() < table.capacity() / 8 {
        table.shrink_to(table.len() * 2);
    }
}
