//! Where each section of a world with no source came from, which says what to keep and to save.

use foldhash::HashSet;
use voxrt_core::SectionPos;
use voxrt_core::internal::SectionRuns;

use crate::storage::RecordMap;
use crate::{Cause, Change, ChangeKind};

/// A section that is in none of the first three sets is as the host loaded it.
#[derive(Default)]
pub struct Provenance {
    /// Those that an edit, an import or a save has created. They may be unloaded and kept.
    created: SectionRuns,
    /// Those that were loaded and then edited, likewise.
    edited: SectionRuns,
    /// The loaded ones that are just as the world's terrain has them.
    generated: SectionRuns,
    /// Those that a save has had a record of.
    saved: SectionRuns,
    /// Those of them that edits have emptied since, whose records must go.
    emptied: SectionRuns,
    /// A digest of each save that the world has read or written. It writes over no other.
    pub known_saves: HashSet<u64>,
    /// The keys of the bodies that a host's own store may have. The values are empty.
    pub body_keys: RecordMap,
}

impl Provenance {
    /// Follows an entry of the feed.
    #[inline]
    pub fn read(&mut self, pos: SectionPos, change: &Change) {
        match (&change.kind, change.cause) {
            (_, Cause::Pack) => {}
            (ChangeKind::Unloaded(_), Cause::Edit) => {
                self.created.remove(pos);
                if self.saved.contains(pos) {
                    self.emptied.insert(pos);
                }
            }
            (ChangeKind::Loaded(_), cause) => {
                self.emptied.remove(pos);
                if cause == Cause::Edit && !self.edited.contains(pos) {
                    self.created.insert(pos);
                }
            }
            (_, Cause::Edit) if self.has_edits(pos) => {}
            (_, Cause::Edit) => {
                self.generated.remove(pos);
                self.edited.insert(pos);
            }
            (_, Cause::Source) => {
                self.generated.remove(pos);
            }
        }
    }

    pub fn is_created(&self, pos: SectionPos) -> bool {
        self.created.contains(pos)
    }

    #[inline]
    pub fn has_edits(&self, pos: SectionPos) -> bool {
        self.created.contains(pos) || self.edited.contains(pos)
    }

    pub fn was_saved(&self, pos: SectionPos) -> bool {
        self.saved.contains(pos)
    }

    pub fn generated(&self) -> &SectionRuns {
        &self.generated
    }

    pub fn emptied(&self) -> &SectionRuns {
        &self.emptied
    }

    /// Notes that a section has just been loaded from the world's terrain. One that a save has
    /// something else for must be saved again all the same.
    pub fn note_generated(&mut self, pos: SectionPos) {
        if !self.has_edits(pos) && !self.was_saved(pos) {
            self.generated.insert(pos);
        }
    }

    pub fn note_saved(&mut self, pos: SectionPos) {
        self.saved.insert(pos);
    }

    /// Notes that a section which is not stored has been saved, as sand was falling through it or it
    /// has data. Its record must go once that is over.
    pub fn note_saved_as_air(&mut self, pos: SectionPos) {
        self.saved.insert(pos);
        self.emptied.insert(pos);
    }

    /// Forgets the edits of a section that was unloaded and not kept.
    pub fn discard(&mut self, pos: SectionPos) {
        self.created.remove(pos);
        self.edited.remove(pos);
    }

    pub fn memory_bytes(&self) -> usize {
        let sets = [&self.created, &self.edited, &self.generated, &self.saved, &self.emptied];
        sets.map(SectionRuns::memory_bytes).iter().sum()
    }
}
