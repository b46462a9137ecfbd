//! A world with a source at work: getting its edits into its storage.

use std::time::Duration;

use voxrt_core::internal::MaskedSection;
use voxrt_core::{Biomes, BlockId, SectionPos};
use voxrt_updates::internal::PendingExt;
use web_time::Instant;

use super::World;
use crate::builder::ErrorHandler;
use crate::error::Result;
use crate::source::requests::{Commit, Request};
use crate::source::{WorkLimits, inherited_error};
use crate::storage::body::last_body_record;
use crate::storage::{BaseKind, RecordKey, StorageError, Stored, seal_section};
use crate::{HandedBack, WorldError};

impl World {
    /// Commits every edit to the world's storage, and waits until that is done. In a world with no
    /// source it does nothing.
    ///
    /// # Errors
    /// If the storage fails. The edits stay in the world, and are tried again.
    pub fn flush(&mut self) -> Result {
        self.prepare_to_flush();
        while let Some(source) = &self.source
            && source.commits.has_unsaved()
        {
            if source.is_inherited() {
                return Err(inherited_error().into());
            }
            if !source.has_keeper() {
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
        self.source
            .as_ref()
            .map_or(0, |source| source.commits.unsaved_records() + source.bodies.len())
    }

    /// Why the last commit failed, until one succeeds.
    pub fn save_failure(&self) -> Option<&StorageError> {
        self.source.as_ref()?.commits.failure.as_ref()
    }

    /// Starts a commit if edits wait and the limits allow it. After a failure, that needs `retries`.
    pub(super) fn commit_if_due(&mut self, limits: &WorkLimits, retries: bool) {
        let Some(commits) = self.source.as_ref().map(|source| &source.commits) else { return };
        let is_due = match commits.failure {
            Some(_) => retries,
            None => limits.begins_round || commits.is_in_round(),
        };
        if is_due && commits.has_unsaved() {
            self.start_commit(limits.sections_in_a_commit);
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
            source.bodies.fail();
            return source.commits.fail(error);
        }
        for (column, records) in source.bodies.confirm() {
            if let Some(pending) = source.loads.pending.get_mut(&column) {
                pending.newer_bodies.extend(records);
            }
        }
        for pos in source.commits.confirm() {
            // The storage has it, but a load that is out may have read what was there before.
            if !source.commits.is_unsaved(pos) && self.unloaded_edits.remove(pos) {
                source.loads.outdate(pos.column());
                self.data.forget(pos);
                self.updates.forget(pos);
            }
            // It has stayed loaded only to be committed, or was edited outside every view.
            if !self.viewers.has_announced(pos) {
                source.loads.review_later(pos);
            }
        }
    }

    /// The record of an edited section, or `None` if it needs none because the base has the same.
    pub(super) fn section_record(&self, pos: SectionPos) -> Option<Vec<u8>> {
        let section = self.kept_blocks(pos);
        let extras = self.extras_of(pos);
        let biomes = self.kept_biomes(pos);
        if extras.is_empty() && self.is_air_over_air(pos, section, biomes) {
            return None;
        }
        Some(seal_section(section, biomes, &extras, self.blocks()))
    }

    /// Whether a section is all air, and so is the base there, with the same biomes.
    fn is_air_over_air(
        &self,
        pos: SectionPos,
        section: &MaskedSection,
        biomes: Option<&Biomes>,
    ) -> bool {
        if section.as_uniform() != Some(BlockId::AIR) {
            return false;
        }
        match self.terrain() {
            Some(terrain) => {
                let column = terrain.column(pos.column());
                pos.y > column.top_section() && column.section(pos.y).biomes() == biomes
            }
            None => self.settings.base == Some(BaseKind::Air) && biomes.is_none(),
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

    /// Whether it has a storage to commit to.
    fn has_storage(&self) -> bool {
        self.has_source()
    }

    /// Has a section that has just been edited go in one commit with the notes and the bodies that wait.
    fn tie_to_notes(&mut self, pos: SectionPos) {
        if let Some(source) = &mut self.source {
            source.commits.tie(pos);
        }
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

    /// Has what is no edit committed too: where the bodies are, and the world's time, if booked ticks
    /// have come nearer since it last was.
    fn prepare_to_flush(&mut self) {
        self.save_moved_bodies(usize::MAX);
        if let Some(source) = &mut self.source
            && source.saved_time != self.updates.time()
            && self.updates.has_pending()
            && !source.is_inherited()
        {
            source.begin_edit().mark_other();
        }
    }

    /// Has a function called at each edit that is the first since a round of commits began.
    fn on_edit(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        if let Some(source) = &mut self.source {
            source.on_edit = Some(Box::new(wake));
        }
    }

    /// Asks for a commit of up to so many sections, unless one is out.
    fn start_commit(&mut self, most_sections: usize) {
        let Some(source) = &mut self.source else { return };
        if source.commits.is_out() {
            return;
        }
        self.edit_run.end();
        let contents = source.commits.start(most_sections);
        let puts = vec![source.writer.next_record()];
        let mut commit = Commit { puts, deletes: Vec::new(), writer: source.writer.clone() };
        source.saved_time = self.updates.time();
        if source.bodies.add_to(&mut commit) {
            commit.puts.push(last_body_record(self.bodies.last_id));
        }
        commit.puts.extend(self.clock_record());
        for pos in contents.sections {
            commit.add(RecordKey::Section(pos).to_string(), self.section_record(pos));
        }
        for key in contents.notes {
            let value = self.note_record(&key);
            commit.add(key, value);
        }
        if let Some(source) = &mut self.source {
            source.requests.push_front(Request::Commit(commit));
        }
    }

    /// Waits a limited time for the commit that is out. It never waits for a host that answers requests itself.
    fn await_commit_for(&mut self, patience: Duration) {
        let start = Instant::now();
        while let Some(source) = &self.source
            && source.commits.is_out()
            && source.has_keeper()
            && !source.is_inherited()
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
