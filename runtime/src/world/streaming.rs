//! A world with a source at work: loading what its viewers want, and unloading what they have left.

use std::ops::Range;
use std::time::Duration;

use voxrt_core::{ColumnPos, SectionPos};

use super::body_saving::loaded_body_bytes;
use super::columns::ColumnBlocks;
use super::{UpdateStatus, World};
use crate::WorldError;
use crate::error::Result;
use crate::source::requests::{Answer, ColumnData, Request};
use crate::source::{MOST_LOADS, Pace, PendingLoad, Source, WorkLimits, generate, inherited_error};
use crate::storage::{
    RecordKey, RecordMap, SavedSection, SectionReader, StorageError, Stored, describe_record,
};
use crate::view::Search;

impl World {
    /// Does only the source's part of [`Self::update_for`], for a host that takes light and meshes
    /// as jobs. In a world with no source it does nothing.
    pub fn update_source(&mut self, budget: Duration) -> Result<UpdateStatus> {
        self.stream(Pace::Frame(budget));
        self.take_source_error().map_or(Ok(self.source_status()), Err)
    }

    /// Whether the world is from [`Self::open`].
    pub(super) fn has_source(&self) -> bool {
        self.source.is_some()
    }

    /// Hands the requests to the world's own keeper, and takes the answers that are ready.
    pub(super) fn exchange(&mut self) {
        self.exchange_within(Duration::ZERO);
    }

    /// The same, but it waits up to so long for an answer.
    pub(super) fn exchange_within(&mut self, patience: Duration) {
        let Some(source) = &mut self.source else { return };
        for answer in source.exchange(patience) {
            self.answer(answer);
        }
    }

    /// Reviews, asks for and loads columns in turn, until the limits are reached or nothing is left.
    fn work_on_columns(&mut self, limits: &mut WorkLimits) {
        loop {
            let sections = self.map.len();
            let has_reviewed = limits.reviews > 0 && limits.unloads > 0 && self.review_next();
            limits.unloads -= usize::from(self.map.len() < sections);
            let has_asked = limits.loads > 0 && !matches!(self.ask_for_next(), Search::Nothing);
            self.exchange();
            let has_loaded = limits.loads > 0 && self.apply_next_load();
            limits.reviews -= usize::from(has_reviewed);
            limits.loads -= usize::from(has_loaded);
            let has_progressed = has_reviewed || has_asked || has_loaded;
            if !has_progressed && limits.waits {
                self.commit_if_due(limits, false);
                match self.source.as_deref() {
                    Some(source) if source.is_waiting() => self.exchange_within(Duration::MAX),
                    Some(source) if !source.loads.is_idle() => {}
                    _ => return,
                }
            } else if !has_progressed || limits.deadline.has_passed() {
                break;
            }
        }
        // A thread or a host works on these while the caller does something else.
        if self.source.as_deref().is_some_and(Source::is_served_elsewhere) {
            for _ in 0..MOST_LOADS {
                let Search::Found(..) = self.ask_for_next() else { break };
            }
            self.exchange();
        }
    }

    /// Reviews sections of one column, and says whether there were any.
    fn review_next(&mut self) -> bool {
        let Some(source) = &mut self.source else { return false };
        if let Some((column, layers)) = source.loads.to_review.pop_front() {
            self.review(column, layers);
            return true;
        }
        let Some((column, gone)) = self.viewers.take_left_column() else { return false };
        for layers in gone.into_runs() {
            self.review(column, layers);
        }
        true
    }

    /// Reviews the nearest sections that have come into view, unless enough is being loaded.
    fn ask_for_next(&mut self) -> Search {
        if !self.source.as_deref().is_some_and(Source::may_load_more) {
            return Search::Nothing;
        }
        let search = self.viewers.search();
        if let Search::Found(column, layers) = &search {
            self.viewers.announce(*column, layers.clone());
            self.review(*column, layers.clone());
        }
        search
    }

    /// Asks for those of some sections that are wanted and missing, and unloads those that are
    /// neither wanted nor waiting to be committed.
    fn review(&mut self, column: ColumnPos, layers: Range<i32>) {
        let Some(source) = &mut self.source else { return };
        if let Some(pending) = source.loads.pending.get_mut(&column) {
            return pending.postponed.push(layers);
        }
        let wanted = self.viewers.announce_wanted(column, &layers);
        // From the lowest section that is wanted and not loaded, up to the highest.
        let mut missing: Option<Range<i32>> = None;
        let mut leaving = Vec::new();
        for y in layers {
            let pos = column.section(y);
            let is_wanted = wanted.iter().any(|run| run.contains(&y));
            let is_loaded = self.map.contains(pos);
            if is_wanted && !is_loaded {
                missing.get_or_insert(y..y).end = y + 1;
            } else if !is_wanted && is_loaded && !source.commits.is_unsaved(pos) {
                leaving.push(pos);
            } else if is_wanted {
                // The host's ticks have paused there if it was out of view for a moment.
                self.updates.section_loaded(pos);
            }
        }
        let is_out_of_view = !self.viewers.has_announced_in(column);
        if is_out_of_view {
            source.loads.failed.remove(&column);
        }
        self.unload(column, &leaving);
        if is_out_of_view && self.shade.loaded_in(column) == 0 {
            self.unload_bodies(column);
        }
        if let Some(missing) = missing {
            self.request_load(column, missing);
        }
    }

    fn unload(&mut self, column: ColumnPos, sections: &[SectionPos]) {
        let others_stay = sections.len() < self.shade.loaded_in(column);
        for &pos in sections {
            if others_stay {
                self.remember_shade(pos);
            }
            self.forget_extras(pos);
            self.remove(pos);
        }
        self.forget_unused_shade(column);
    }

    fn request_load(&mut self, column: ColumnPos, wanted: Range<i32>) {
        let load = self.load_for(column, &wanted);
        let Some(source) = &mut self.source else { return };
        source.requests.push_back(Request::Load(load.clone()));
        let pending = PendingLoad {
            load,
            wanted,
            is_outdated: false,
            postponed: Vec::new(),
            newer_bodies: RecordMap::default(),
        };
        source.loads.pending.insert(column, pending);
    }

    /// Applies one answer to a load, and says whether there was one.
    fn apply_next_load(&mut self) -> bool {
        let Some(source) = &mut self.source else { return false };
        let Some((column, found)) = source.loads.arrived.pop_front() else { return false };
        let Some(pending) = source.loads.pending.remove(&column) else { return true };
        for run in &pending.postponed {
            source.loads.to_review.push_back((column, run.clone()));
        }
        if pending.is_outdated {
            source.loads.to_review.push_back((column, pending.wanted.clone()));
        }
        let wanted = self.viewers.announce_wanted(column, &pending.wanted);
        if pending.is_outdated || wanted.is_empty() {
            return true;
        }
        let outcome = self.load_column(&pending, found, &wanted);
        if let Some(source) = &mut self.source {
            source.note_load(column, pending.wanted, outcome);
        }
        true
    }

    fn load_column(
        &mut self,
        pending: &PendingLoad,
        found: Stored<ColumnData>,
        wanted: &[Range<i32>],
    ) -> Result {
        let ColumnData { records, sections } = found?;
        let load = &pending.load;
        let bodies = self.missing_bodies(load.column, &records, &pending.newer_bodies)?;
        let mut reader = SectionReader::new(self.blocks());
        let mut saved = Vec::new();
        let mut new_extras = Vec::new();
        for record in &records {
            match RecordKey::parse(&record.key) {
                Some(RecordKey::Section(pos)) => {
                    let what = describe_record(&record.key);
                    let SavedSection { blocks, extras } = reader.read(pos, &record.value, &what)?;
                    saved.push((pos.y, blocks));
                    let is_new = !self.map.contains(pos) && self.unloaded_edits.get(pos).is_none();
                    if is_new && !extras.is_empty() && wanted.iter().any(|run| run.contains(&pos.y))
                    {
                        new_extras.push((pos, extras));
                    }
                }
                Some(RecordKey::Missing(ColumnPos { x, z })) => {
                    let cause = String::from_utf8_lossy(&record.value);
                    return Err(StorageError::Missing(format!("({x}, {z}): {cause:.200}")).into());
                }
                _ => {}
            }
        }
        let of_terrain = |terrain| generate(terrain, load.column, load.generated.clone());
        let base = sections.or_else(|| self.terrain().map(of_terrain)).unwrap_or_default();
        let blocks = ColumnBlocks::new(load, base, saved);
        let data_bytes: usize = new_extras.iter().map(|(_, extras)| extras.data_bytes()).sum();
        self.check_room(blocks.loaded_bytes(wanted) + data_bytes + loaded_body_bytes(&bodies))?;
        let grown = reader.into_grown_table();
        self.with_any_grown_blocks(grown, |world| world.insert_column(blocks, wanted))?;
        for (pos, extras) in new_extras {
            self.restore_extras(pos, extras, self.updates.time());
        }
        self.load_bodies(bodies);
        Ok(())
    }
}

/// Driving a source step by step, for a server and for a host that answers requests itself.
#[easy_ext::ext(StreamingExt)]
pub impl World {
    /// Has the source load, commit and unload. What fails is left for [`Self::take_source_error`].
    fn stream(&mut self, pace: Pace) {
        self.save_moved_bodies_if_due(pace);
        if let Some(source) = &mut self.source {
            let mut limits = WorkLimits::new(pace, source);
            if source.is_inherited() {
                source.commits.failure = Some(inherited_error());
                if limits.retries {
                    source.commit_error = Some(inherited_error().into());
                }
            } else {
                if limits.retries {
                    source.loads.retry();
                }
                self.exchange();
                self.commit_if_due(&limits, limits.retries);
                self.work_on_columns(&mut limits);
            }
        }
        // Nothing else may ever update a server's world, and what light has only noted would grow.
        if matches!(pace, Pace::Tick { .. }) {
            self.prepare_light();
        }
    }

    /// What the source has left to do, as an update would say it.
    fn source_status(&mut self) -> UpdateStatus {
        let Some(source) = &self.source else { return UpdateStatus::Done };
        if source.is_inherited() {
            return UpdateStatus::Done;
        }
        let has_work = !source.loads.is_idle()
            || self.viewers.has_left_columns()
            || (source.may_load_more() && !matches!(self.viewers.search(), Search::Nothing));
        let has_edits_to_save = source.commits.has_unsaved() && source.commits.failure.is_none();
        if has_work {
            UpdateStatus::OutOfTime
        } else if source.is_waiting() || has_edits_to_save {
            UpdateStatus::WaitingForSource
        } else {
            UpdateStatus::Done
        }
    }

    /// The next failure of the source that the host has not heard of.
    fn take_source_error(&mut self) -> Option<WorldError> {
        self.source.as_mut()?.take_error()
    }

    /// Whether the source has failed to load a column that is wanted.
    fn has_failed_to_load(&self, column: ColumnPos) -> bool {
        self.source.as_ref().is_some_and(|source| source.loads.failed.contains_key(&column))
    }

    /// The next request, for a host that answers them itself.
    fn take_request(&mut self) -> Option<Request> {
        self.source.as_mut()?.requests.pop_front()
    }

    /// Takes the answer to a request. A load takes effect in a later call of [`Self::stream`].
    fn answer(&mut self, answer: Answer) {
        match (answer, &mut self.source) {
            (Answer::Loaded(column, found), Some(source)) => {
                source.loads.arrived.push_back((column, found));
            }
            (Answer::Committed(outcome), _) => self.finish_commit(outcome),
            (_, None) => {}
        }
    }
}
