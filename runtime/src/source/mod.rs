//! A world's source: a base that says what was there to begin with, under a storage that holds what
//! has changed since.
//!
//! The source itself does no I/O. It makes [`requests`], which a keeper or the host answers. This
//! module holds its state; the world's modules `streaming` and `committing` act on it.

mod base;
mod commits;
pub mod keeper;
mod loads;
mod pace;
pub mod requests;

use std::collections::VecDeque;
use std::ops::Range;

use voxrt_core::{ColumnPos, SectionPos};

pub use self::base::{Base, BaseExt, generate};
use self::commits::Commits;
use self::keeper::Keeper;
use self::loads::Loads;
pub use self::loads::Reading;
pub use self::pace::{Effort, Pace};
use self::requests::Request;
use crate::builder::ErrorHandler;
use crate::error::Result;
use crate::storage::{StorageError, Writer};
use crate::{Cause, Change, WorldError};

/// The loads that may be out at once, where they are answered elsewhere.
const MOST_LOADS: usize = 96;
/// The failures to load that wait for the host to hear of them. Further ones are dropped.
const MOST_ERRORS: usize = 16;

pub struct Source {
    pub loads: Loads,
    pub commits: Commits,
    /// The requests that no one has taken yet.
    pub requests: VecDeque<Request>,
    /// `None` if the host answers the requests.
    pub keeper: Option<Box<dyn Keeper>>,
    pub writer: Writer,
    /// Whether the save is new, and no section has been edited yet.
    pub is_blank: bool,
    /// Called at the first edit that no commit is under way for.
    pub on_edit: Option<Box<dyn Fn() + Send + Sync>>,
    pub on_error: Option<ErrorHandler>,
    pub timers: pace::Timers,
    /// The failures that the host has yet to hear of.
    pub commit_error: Option<WorldError>,
    load_errors: VecDeque<WorldError>,
}

impl Source {
    pub fn new(writer: Writer, on_error: Option<ErrorHandler>) -> Self {
        Self {
            loads: Loads::default(),
            commits: Commits::default(),
            requests: VecDeque::new(),
            keeper: None,
            writer,
            is_blank: false,
            on_edit: None,
            on_error,
            timers: pace::Timers::default(),
            commit_error: None,
            load_errors: VecDeque::new(),
        }
    }

    /// Reads an entry of the feed: only edits are saved.
    #[inline]
    pub fn read(&mut self, pos: SectionPos, change: &Change) {
        if change.cause == Cause::Edit {
            self.is_blank = false;
            self.begin_edit().mark_section(pos);
        }
    }

    /// Whether its requests are worked on while the world's caller does something else.
    pub fn is_served_elsewhere(&self) -> bool {
        self.keeper.as_ref().is_none_or(|keeper| keeper.most_loads() > 1)
    }

    pub fn may_load_more(&self) -> bool {
        self.loads.reading.len() < self.keeper.as_ref().map_or(MOST_LOADS, |k| k.most_loads())
    }

    /// Whether a request has yet to be answered.
    pub fn is_waiting(&self) -> bool {
        self.loads.is_waiting() || self.commits.is_out()
    }

    /// The commits, to mark an edit in.
    pub fn begin_edit(&mut self) -> &mut Commits {
        if let Some(on_edit) = self.on_edit.as_ref().filter(|_| self.commits.has_begun_all()) {
            on_edit();
        }
        &mut self.commits
    }

    /// Takes in how loading some sections of a column went.
    pub fn note_load(&mut self, column: ColumnPos, layers: Range<i32>, outcome: Result) {
        let Err(error) = outcome else {
            if self.loads.failed.get(&column).is_some_and(Vec::is_empty) {
                self.loads.failed.remove(&column);
            }
            return;
        };
        // Damage does not pass, so such a column waits until it comes into view again.
        let may_pass = matches!(
            error,
            WorldError::Storage(StorageError::Failed(_)) | WorldError::MemoryLimit { .. }
        );
        self.loads.failed.entry(column).or_default().extend(may_pass.then_some(layers));
        if self.load_errors.len() < MOST_ERRORS && !self.load_errors.contains(&error) {
            self.load_errors.push_back(error);
        }
    }

    /// The next failure that the host has not heard of, unless it has a handler: that gets them all.
    pub fn take_error(&mut self) -> Option<WorldError> {
        loop {
            let error = self.commit_error.take().or_else(|| self.load_errors.pop_front())?;
            match &self.on_error {
                Some(ErrorHandler(handler)) => handler(&error),
                None => return Some(error),
            }
        }
    }
}
