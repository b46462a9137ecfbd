//! A world with a source at work: getting its edits into its storage.

use std::time::Duration;

use voxrt_core::kernel::MaskedSection;
use voxrt_core::{BlockId, SectionPos};
use web_time::Instant;

use super::World;
use crate::builder::ErrorHandler;
use crate::error::Result;
use crate::source::Effort;
use crate::source::requests::{Commit, Request};
use crate::storage::{Ground, Key, Record, StorageError, Stored, seal_section};
use crate::{HandedBack, WorldError};

impl World {
    /// Commits every edit to the world's storage, and waits until that is done. In a world with no
    /// source it does nothing.
    ///
    /// # Errors
    /// If the storage fails. The edits stay in the world, and are tried again.
    pub fn flush(&mut self) -> Result {
        while let Some(source) = self.source.as_ref().filter(|s| s.commits.has_unsaved()) {
            if source.keeper.is_none() {
                let why = "the world's host has yet to commit its edits";
                return Err(StorageError::Failed(why.into()).into());
            }
            self.start_commit(usize::MAX);
            self.await_commit();
            if let Some(error) = self.take_commit_error() {
                return Err(error);
            }
        }
        Ok(())
    }

    /// Commits what is left, and frees the world and its storage. Dropping it does the same, but
    /// can only report a failure to [`WorldBuilder::on_error`](crate::WorldBuilder::on_error).
    ///
    /// # Errors
    /// If the storage fails. The world is handed back, to try again or to [`Self::save`] elsewhere.
    pub fn close(mut self) -> std::result::Result<(), HandedBack> {
        self.flush().map_err(|error| HandedBack { error, world: self.into() })
    }

    /// How many records wait to be committed to the world's storage.
    pub fn unsaved(&self) -> usize {
        self.source.as_ref().map_or(0, |source| source.commits.unsaved_records())
    }

    /// Why the last commit failed, until one succeeds.
    pub fn save_failure(&self) -> Option<&StorageError> {
        self.source.as_ref()?.commits.failure.as_ref()
    }

    /// Starts a commit if edits wait and the effort allows. After a failure, that needs `retries`.
    pub(super) fn commit_if_due(&mut self, effort: &Effort, retries: bool) {
        let Some(commits) = self.source.as_ref().map(|source| &source.commits) else { return };
        let is_due = match commits.failure {
            Some(_) => retries,
            None => effort.begins_round || commits.is_in_round(),
        };
        if is_due && commits.has_unsaved() {
            self.start_commit(effort.sections_in_a_commit);
            self.exchange();
        }
    }

    /// Waits for the world's own keeper to answer the commit that is out.
    pub(super) fn await_commit(&mut self) {
        self.await_commit_for(Duration::MAX);
    }

    pub(super) fn finish_commit(&mut self, outcome: Stored) {
        let Some(source) = &mut self.source else { return };
        source.commit_error = outcome.clone().err().map(WorldError::from);
        if let Err(error) = outcome {
            return source.commits.fail(error);
        }
        for pos in source.commits.confirm() {
            if !source.commits.is_unsaved(pos) && self.kept.remove(pos) {
                source.loads.outdate(pos.column());
            }
            // It has stayed loaded only to be committed, or was edited outside every view.
            if !self.viewers.has_announced(pos) {
                source.loads.review_later(pos);
            }
        }
    }

    /// The record of an edited section, or `None` if it needs none because the base has the same.
    pub(super) fn value_of(&self, pos: SectionPos) -> Option<Vec<u8>> {
        let section = self.kept.get(pos).unwrap_or_else(|| self.map.masked(pos));
        (!self.is_air_over_air(pos, section)).then(|| seal_section(section, self.blocks()))
    }

    fn is_air_over_air(&self, pos: SectionPos, section: &MaskedSection) -> bool {
        section.as_uniform() == Some(BlockId::AIR)
            && match self.terrain() {
                Some(terrain) => pos.y > terrain.column(pos.column()).top_section(),
                None => self.settings.ground == Some(Ground::Air),
            }
    }
}

/// Steering commits, for a server and for a host that answers requests itself.
#[easy_ext::ext(CommitsExt)]
pub impl World {
    /// Whether a section has an edit that waits to be committed.
    fn is_unsaved(&self, pos: SectionPos) -> bool {
        self.source.as_ref().is_some_and(|source| source.commits.is_unsaved(pos))
    }

    /// A mark of all edits so far, for [`Self::has_committed`].
    fn edit_mark(&self) -> u64 {
        self.source.as_ref().map_or(0, |source| source.commits.edits)
    }

    /// Whether all edits up to a mark are in the storage, or there is none to be in.
    fn has_committed(&self, mark: u64) -> bool {
        self.source.as_ref().is_none_or(|source| source.commits.saved >= mark)
    }

    /// The failure of the last commit, if the host has not heard of it. No update then reports it.
    fn take_commit_error(&mut self) -> Option<WorldError> {
        self.source.as_mut()?.commit_error.take()
    }

    /// Has a function called at each edit that is the first since a round of commits began.
    fn on_edit(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        if let Some(source) = &mut self.source {
            source.on_edit = Some(Box::new(wake));
        }
    }

    /// Asks for a commit of up to so many sections, unless one is out.
    fn start_commit(&mut self, most_sections: usize) {
        let Some(source) = self.source.as_mut().filter(|source| !source.commits.is_out()) else {
            return;
        };
        let slice = source.commits.start(most_sections);
        let (mut puts, writer) = (vec![source.writer.next_record()], source.writer.clone());
        let mut deletes = Vec::new();
        let sections = slice.sections.iter();
        let sections = sections.map(|&pos| (Key::Section(pos).to_string(), self.value_of(pos)));
        let notes = slice.notes.into_iter().map(|key| (key.clone(), self.value_of_note(&key)));
        for (key, value) in sections.chain(notes) {
            match value {
                Some(value) => puts.push(Record { key, value }),
                None => deletes.push(key),
            }
        }
        if let Some(source) = &mut self.source {
            source.requests.push_front(Request::Commit(Commit { puts, deletes, writer }));
        }
    }

    /// The same for a limited time. It never waits for a host that answers requests itself.
    fn await_commit_for(&mut self, patience: Duration) {
        let start = Instant::now();
        while self.source.as_ref().is_some_and(|s| s.keeper.is_some() && s.commits.is_out())
            && let Some(left) = patience.checked_sub(start.elapsed())
        {
            self.exchange_within(left);
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        let Err(error) = self.flush() else { return };
        match self.source.as_ref().and_then(|source| source.on_error.as_ref()) {
            Some(ErrorHandler(handler)) => handler(&error),
            None => {
                use std::io::Write;
                _ = writeln!(std::io::stderr(), "voxrt: a world's last edits are lost: {error}");
            }
        }
    }
}
