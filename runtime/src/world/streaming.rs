//! A world with a source at work: loading what its viewers want, and unloading what they have left.

use std::ops::Range;
use std::time::Duration;

use voxrt_core::{ColumnPos, SectionPos};

use super::columns::ColumnBlocks;
use super::{UpdateStatus, World};
use crate::WorldError;
use crate::error::Result;
use crate::source::requests::{Answer, ColumnData, Request};
use crate::source::{Effort, Pace, Reading, Source, generate};
use crate::storage::{Key, SectionReader, StorageError, Stored, described};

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
        let Some(Source { keeper: Some(keeper), requests, .. }) = self.source.as_deref_mut() else {
            return;
        };
        for answer in keeper.exchange(requests, patience) {
            self.answer(answer);
        }
    }

    fn work_on_columns(&mut self, effort: &mut Effort) {
        loop {
            let has_reviewed = effort.reviews > 0 && self.review_next();
            let has_asked = effort.loads > 0 && self.ask_for_next();
            self.exchange();
            let has_loaded = effort.loads > 0 && self.take_in_next();
            effort.reviews -= usize::from(has_reviewed);
            effort.loads -= usize::from(has_loaded);
            let has_progressed = has_reviewed || has_asked || has_loaded;
            if !has_progressed && effort.waits {
                self.commit_if_due(effort, false);
                match self.source.as_deref() {
                    Some(source) if source.is_waiting() => self.exchange_within(Duration::MAX),
                    Some(source) if !source.loads.is_idle() => {}
                    _ => return,
                }
            } else if !has_progressed || !effort.has_time() {
                break;
            }
        }
        // A thread or a host works on these while the caller does something else.
        if self.source.as_deref().is_some_and(Source::is_served_elsewhere) {
            while self.ask_for_next() {}
            self.exchange();
        }
    }

    fn review_next(&mut self) -> bool {
        let next = self.source.as_mut().and_then(|source| source.loads.to_review.pop_front());
        next.map(|(column, layers)| self.review(column, layers)).is_some()
    }

    /// Reviews the nearest sections that have come into view, unless enough is being loaded.
    fn ask_for_next(&mut self) -> bool {
        let may_ask = self.source.as_deref().is_some_and(Source::may_load_more);
        let Some((column, layers)) = may_ask.then(|| self.viewers.peek()).flatten() else {
            return false;
        };
        self.viewers.announce(column, layers.clone());
        self.review(column, layers);
        true
    }

    /// Asks for those of some sections that are wanted and missing, and unloads those that are
    /// neither wanted nor waiting to be committed.
    fn review(&mut self, column: ColumnPos, layers: Range<i32>) {
        let Some(source) = &mut self.source else { return };
        if let Some(reading) = source.loads.reading.get_mut(&column) {
            return reading.postponed.push(layers);
        }
        let wanted = self.viewers.announce_wanted(column, &layers);
        let is_wanted = |pos: &SectionPos| wanted.iter().any(|run| run.contains(&pos.y));
        let sections = layers.map(|y| column.section(y));
        let mut missing = sections.clone().filter(|pos| is_wanted(pos) && !self.map.contains(*pos));
        let lowest_missing = missing.next();
        let missing = lowest_missing.map(|low| low.y..missing.next_back().unwrap_or(low).y + 1);
        let may_go = |pos: &SectionPos| self.map.contains(*pos) && !source.commits.is_unsaved(*pos);
        let leaving: Vec<_> = sections.filter(|pos| !is_wanted(pos) && may_go(pos)).collect();
        if !self.viewers.has_announced_in(column) {
            source.loads.failed.remove(&column);
        }
        self.unload(column, &leaving);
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
            self.remove(pos);
        }
        self.tidy_shade(column);
    }

    fn request_load(&mut self, column: ColumnPos, wanted: Range<i32>) {
        let load = self.load_for(column, &wanted);
        let Some(source) = &mut self.source else { return };
        source.requests.push_back(Request::Load(load.clone()));
        let reading = Reading { load, wanted, is_outdated: false, postponed: Vec::new() };
        source.loads.reading.insert(column, reading);
    }

    /// Takes in one answer to a load, and says whether there was one.
    fn take_in_next(&mut self) -> bool {
        let Some(source) = &mut self.source else { return false };
        let Some((column, found)) = source.loads.arrived.pop_front() else { return false };
        let Some(reading) = source.loads.reading.remove(&column) else { return true };
        let runs = reading.postponed.iter().chain(reading.is_outdated.then_some(&reading.wanted));
        source.loads.to_review.extend(runs.map(|run| (column, run.clone())));
        let wanted = self.viewers.announce_wanted(column, &reading.wanted);
        if reading.is_outdated || wanted.is_empty() {
            return true;
        }
        let outcome = self.load_found(&reading, found, &wanted);
        if let Some(source) = &mut self.source {
            source.note_load(column, reading.wanted, outcome);
        }
        true
    }

    fn load_found(
        &mut self,
        Reading { load, .. }: &Reading,
        found: Stored<ColumnData>,
        wanted: &[Range<i32>],
    ) -> Result {
        let ColumnData { records, sections } = found?;
        let (mut reader, mut saved) = (SectionReader::new(self.blocks()), Vec::new());
        for record in &records {
            match Key::parse(&record.key) {
                Some(Key::Section(pos)) => {
                    saved.push((pos.y, reader.read(&record.value, &described(&record.key))?));
                }
                Some(Key::Missing(ColumnPos { x, z })) => {
                    let cause = String::from_utf8_lossy(&record.value);
                    return Err(StorageError::Missing(format!("({x}, {z}): {cause:.200}")).into());
                }
                _ => {}
            }
        }
        let of_terrain = |terrain| generate(terrain, load.column, load.generated.clone());
        let base = sections.or_else(|| self.terrain().map(of_terrain)).unwrap_or_default();
        let blocks = ColumnBlocks::new(load, base, saved);
        self.reserve(blocks.loaded_bytes(wanted))?;
        let grown = reader.into_grown_table();
        self.with_any_grown_blocks(grown, |world| world.insert_column(blocks, wanted))
    }
}

/// Driving a source step by step, for a server and for a host that answers requests itself.
#[easy_ext::ext(StreamingExt)]
pub impl World {
    /// Has the source load, commit and unload. What fails is left for [`Self::take_source_error`].
    fn stream(&mut self, pace: Pace) {
        if let Some(source) = &mut self.source {
            let mut effort = Effort::new(pace, source);
            source.loads.to_review.extend(self.viewers.take_unwanted());
            if effort.retries {
                source.loads.retry();
            }
            self.exchange();
            self.commit_if_due(&effort, effort.retries);
            self.work_on_columns(&mut effort);
        }
        // Nothing else may ever update a server's world, and what light has only noted would grow.
        if matches!(pace, Pace::Tick { .. }) {
            self.absorb();
        }
    }

    /// What the source has left to do, as an update would say it.
    fn source_status(&mut self) -> UpdateStatus {
        let Some(source) = &self.source else { return UpdateStatus::Done };
        let has_work = !source.loads.to_review.is_empty()
            || !source.loads.arrived.is_empty()
            || source.may_load_more() && self.viewers.peek().is_some();
        let has_edits_to_save = source.commits.has_unsaved() && source.commits.failure.is_none();
        match has_work {
            true => UpdateStatus::OutOfTime,
            false if source.is_waiting() || has_edits_to_save => UpdateStatus::WaitingForSource,
            false => UpdateStatus::Done,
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
