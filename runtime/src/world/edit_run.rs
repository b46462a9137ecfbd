//! Single edits that follow each other in one section, as when a host generates it cell by cell.
//!
//! The parts of a world that go by sections hear only of the first edit of such a *run*. Once it is
//! long, light and meshes are told that all of the section has changed. Further edits of it can tell
//! them nothing new, and so cost little more than the write. All that holds until one of those parts
//! acts on what it was told, which must first end the run.

use voxrt_core::SectionPos;

/// From this many edits on, lighting and meshing around the whole section costs no more than they do.
const LONG: u32 = 1000;

#[derive(Default)]
pub struct EditRun {
    section: SectionPos,
    /// It counts no further than [`LONG`].
    length: u32,
}

impl EditRun {
    /// Whether the world's parts already expect any change in a section.
    #[inline]
    pub fn covers(&self, section: SectionPos) -> bool {
        self.length == LONG && self.section == section
    }

    /// Whether the last edit was of this section too.
    #[inline]
    pub fn is_in(&self, section: SectionPos) -> bool {
        self.length > 0 && self.section == section
    }

    /// Counts an edit that it does not cover, and says whether the run is then long.
    #[inline]
    pub fn extend(&mut self, section: SectionPos) -> bool {
        let length = if self.section == section { self.length + 1 } else { 1 };
        *self = Self { section, length };
        length == LONG
    }

    #[inline]
    pub fn end(&mut self) {
        self.length = 0;
    }
}
