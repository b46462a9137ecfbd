//! Which of a world's edits its storage has yet to get.
//!
//! Edits are committed in rounds. A round takes all that has been edited by its start, and writes
//! it in one commit, or in several if it is large. Only one commit is out at a time, so whatever is
//! edited meanwhile is grouped into the next round.
//!
//! Each commit has all notes that wait. A section that is *tied* to them goes with them, whatever its round.

use std::mem::{swap, take};

use voxrt_core::SectionPos;
use voxrt_core::internal::SectionSet;

use crate::storage::StorageError;

#[derive(Default)]
pub struct Commits {
    /// How many edits the world has had.
    pub edits: u64,
    /// How many of them, from the first on, are committed.
    pub saved: u64,
    /// The sections that have been edited since the last round began.
    dirty: SectionSet,
    /// The keys of the notes that have been set since then, sorted.
    dirty_notes: Vec<String>,
    /// The sections that must go with those notes.
    tied: SectionSet,
    round: Option<Round>,
    /// What the commit that is out holds.
    out: Option<CommitContents>,
    /// Why the last commit failed, until one succeeds.
    pub failure: Option<StorageError>,
}

struct Round {
    /// The count of edits when it began.
    edits: u64,
    /// Its sections that are in no commit yet.
    waiting: SectionSet,
    /// Those that are in the commit that is out.
    out: SectionSet,
}

impl Round {
    fn has(&self, pos: SectionPos) -> bool {
        self.waiting.contains(pos) || self.out.contains(pos)
    }
}

/// The part of a round that goes in one commit.
#[derive(Clone, Default)]
pub struct CommitContents {
    pub sections: Vec<SectionPos>,
    /// The keys of notes.
    pub notes: Vec<String>,
    /// Those of its sections that are tied to the notes.
    tied: Vec<SectionPos>,
}

impl Commits {
    pub fn is_out(&self) -> bool {
        self.out.is_some()
    }

    pub fn is_in_round(&self) -> bool {
        self.round.is_some()
    }

    pub fn has_unsaved(&self) -> bool {
        self.saved < self.edits
    }

    /// Whether every edit so far is in a round, or committed.
    pub fn has_begun_all(&self) -> bool {
        self.edits == self.round.as_ref().map_or(self.saved, |round| round.edits)
    }

    pub fn is_unsaved(&self, pos: SectionPos) -> bool {
        self.dirty.contains(pos) || self.round.as_ref().is_some_and(|round| round.has(pos))
    }

    /// The sections that wait, in no particular order. One may come twice.
    pub fn unsaved_sections(&self) -> impl Iterator<Item = SectionPos> + '_ {
        let of_round = self.round.iter().flat_map(|round| [&round.waiting, &round.out]);
        of_round.chain([&self.dirty]).flat_map(SectionSet::iter)
    }

    /// The number of sections and notes that wait.
    pub fn unsaved_records(&self) -> usize {
        if !self.has_unsaved() {
            return 0;
        }
        let sections = match &self.round {
            Some(round) => {
                let edited_since = self.dirty.iter().filter(|&pos| !round.has(pos)).count();
                round.waiting.len() + round.out.len() + edited_since
            }
            None => self.dirty.len(),
        };
        let notes_out = self.out.as_ref().map_or(0, |contents| contents.notes.len());
        sections + self.dirty_notes.len() + notes_out
    }

    pub fn mark_section(&mut self, pos: SectionPos) {
        self.dirty.insert(pos);
        self.edits += 1;
    }

    pub fn mark_note(&mut self, key: &str) {
        self.include_note(key.into());
        self.edits += 1;
    }

    /// Has a section that waits go with the next commit, even if its round is later or large.
    pub fn tie(&mut self, pos: SectionPos) {
        if self.dirty.contains(pos) {
            self.tied.insert(pos);
        }
    }

    /// Asks for a commit even if no section and no note has changed.
    pub fn mark_other(&mut self) {
        self.edits += 1;
    }

    /// What to commit next, which is then out. It begins a round if none is under way.
    pub fn start(&mut self, most_sections: usize) -> CommitContents {
        let round = self.round.get_or_insert_with(|| Round {
            edits: self.edits,
            waiting: take(&mut self.dirty),
            out: SectionSet::default(),
        });
        let tied = Vec::from_iter(take(&mut self.tied).iter());
        for &pos in &tied {
            if round.waiting.contains(pos) {
                round.waiting.remove(pos);
                round.out.insert(pos);
            }
        }
        let notes = take(&mut self.dirty_notes);
        let mut contents = CommitContents { sections: tied.clone(), notes, tied };
        while contents.sections.len() < most_sections
            && let Some(pos) = round.waiting.first()
        {
            round.waiting.remove(pos);
            round.out.insert(pos);
            contents.sections.push(pos);
        }
        self.out = Some(contents.clone());
        contents
    }

    /// Records that the commit has succeeded, and gives the sections that it held.
    pub fn confirm(&mut self) -> Vec<SectionPos> {
        let (Some(contents), Some(round)) = (self.out.take(), &mut self.round) else {
            return Vec::new();
        };
        self.failure = None;
        round.out = SectionSet::default();
        if round.waiting.is_empty() {
            self.saved = round.edits;
            self.round = None;
        }
        contents.sections
    }

    /// Records that the commit has failed. What is left of its round waits for the next.
    pub fn fail(&mut self, error: StorageError) {
        let Some(contents) = self.out.take() else { return };
        if let Some(Round { mut waiting, out, .. }) = self.round.take() {
            // The fewer are added to the more.
            if waiting.len() > self.dirty.len() {
                swap(&mut waiting, &mut self.dirty);
            }
            for pos in [&waiting, &out].into_iter().flat_map(SectionSet::iter) {
                self.dirty.insert(pos);
            }
        }
        for pos in contents.tied {
            self.tied.insert(pos);
        }
        for key in contents.notes {
            self.include_note(key);
        }
        self.failure = Some(error);
    }

    pub fn memory_bytes(&self) -> usize {
        let of_round = |round: &Round| round.waiting.memory_bytes() + round.out.memory_bytes();
        self.dirty.memory_bytes() + self.round.as_ref().map_or(0, of_round)
    }

    /// Has a note go with the next commit, without counting it as an edit that waits.
    pub fn include_note(&mut self, key: String) {
        if let Err(index) = self.dirty_notes.binary_search(&key) {
            self.dirty_notes.insert(index, key);
        }
    }
}
