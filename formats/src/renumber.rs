//! Gives the blocks of a section other ids, with no look at its cells one by one.

use voxrt_core::internal::{Classes, MaskedSection, RawSection};
use voxrt_core::{BlockId, Section, Simd};

/// A section in the form from which a [`RawSection`] borrows.
pub(crate) fn without_masks(section: Section) -> MaskedSection {
    MaskedSection::new(section, Simd::default(), |_| Classes::NONE)
}

/// The section with a new id for each block. `None` if one has none, or the arrays are no section.
pub(crate) fn renumbered(
    mut raw: RawSection,
    new_id: impl Fn(BlockId) -> Option<BlockId>,
) -> Option<Section> {
    for block in raw.palette.to_mut() {
        // A free slot stays free.
        if *block != BlockId::UNKNOWN {
            *block = new_id(*block)?;
        }
    }
    raw.to_section().ok()
}

/// Puts a palette in the order in which the cells first have its blocks. An imported section has that
/// order if it has an unknown block, and otherwise the file's. Its bytes in a save show which.
pub(crate) fn order_palette_by_cells(section: &mut Section) {
    *section = Section::from_ids(&section.to_ids()).with_biomes(section.biomes().cloned());
}
