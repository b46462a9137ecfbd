//! A world's source: a base that says what was there to begin with, under a storage that holds what
//! has changed since.
//!
//! The source itself does no I/O. It makes [`requests`], which a keeper or the host answers. This
//! module holds its state; the world's modules `streaming` and `committing` act on it.

mod base;
mod body_records;
mod commits;
pub mod keeper;
mod loads;
mod pace;
pub mod requests;

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use voxrt_core::{ColumnPos, SectionPos};

pub use self::base::{Base, BaseExt, JavaFacts, generate};
use self::body_records::BodyRecords;
pub use self::body_records::apply as apply_newer_records;
use self::commits::Commits;
use self::keeper::Keeper;
use self::loads::Loads;
pub use self::loads::PendingLoad;
pub use self::pace::{Pace, WorkLimits};
use self::requests::{Answer, Request};
use crate::builder::ErrorHandler;
use crate::error::Result;
use crate::process::ProcessBound;
use crate::storage::{Record, StorageError, Writer};
use crate::{Cause, Change, WorldError};

/// The loads that may be out at once, where they are answered elsewhere.
pub const MOST_LOADS: usize = 96;
/// The failures to load that wait for the host to hear of them. Further ones are dropped.
const MOST_ERRORS: usize = 16;

pub struct Source {
    pub loads: Loads,
    pub commits: Commits,
    pub bodies: BodyRecords,
    /// The requests that no one has taken yet.
    pub requests: VecDeque<Request>,
    /// `None` if the host answers the requests.
    keeper: Option<ProcessBound<Box<dyn Keeper>>>,
    /// How many loads may be out at once.
    most_loads: usize,
    pub writer: Writer,
    /// The world's time as of the last commit that it has asked for.
    pub saved_time: i64,
    /// Whether the save is new, and no section has been edited yet.
    pub is_blank: bool,
    /// Called at the first edit that no commit is under way for.
    pub on_edit: Option<Box<dyn Fn() + Send + Sync>>,
    pub on_error: Option<ErrorHandler>,
    pub timers: pace::Timers,
    /// The failure of a commit, until the host has heard of it.
    pub commit_error: Option<WorldError>,
    /// The failures of loads, likewise.
    load_errors: VecDeque<WorldError>,
}

impl Source {
    pub fn new(writer: Writer, on_error: Option<ErrorHandler>) -> Self {
        Self {
            loads: Loads::default(),
            commits: Commits::default(),
            bodies: BodyRecords::default(),
            requests: VecDeque::new(),
            keeper: None,
            most_loads: MOST_LOADS,
            writer,
            saved_time: 0,
            is_blank: false,
            on_edit: None,
            on_error,
            timers: pace::Timers::default(),
            commit_error: None,
            load_errors: VecDeque::new(),
        }
    }

    pub fn set_keeper(&mut self, keeper: Box<dyn Keeper>) {
        self.most_loads = keeper.most_loads();
        self.keeper = Some(ProcessBound::new(keeper));
    }

    /// Whether the world answers the requests itself, and not its host.
    pub fn has_keeper(&self) -> bool {
        self.keeper.is_some()
    }

    /// Whether the keeper belongs to a process that this one was forked from. Its thread is not
    /// here, and its storage is the parent's to write, so such a source does nothing.
    pub fn is_inherited(&self) -> bool {
        self.keeper.as_ref().is_some_and(ProcessBound::is_inherited)
    }

    /// Hands the requests to the keeper, and gives the answers that are ready within `patience`.
    pub fn exchange(&mut self, patience: Duration) -> Vec<Answer> {
        if self.requests.is_empty() && !self.is_waiting() {
            return Vec::new();
        }
        match self.keeper.as_mut().and_then(ProcessBound::get_mut) {
            Some(keeper) => keeper.exchange(&mut self.requests, patience),
            None => Vec::new(),
        }
    }

    /// All that the keeper's storage holds, or with no keeper, nothing.
    pub fn stored_records(&mut self) -> Result<Vec<Record>> {
        match &mut self.keeper {
            Some(keeper) => keeper.get_mut().ok_or_else(inherited_error)?.records(),
            None => Ok(Vec::new()),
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
        self.most_loads > 1
    }

    pub fn may_load_more(&self) -> bool {
        self.loads.pending.len() < self.most_loads
    }

    /// Whether a request has yet to be answered.
    pub fn is_waiting(&self) -> bool {
        self.loads.is_waiting() || self.commits.is_out()
    }

    /// The commits, to mark an edit in.
    pub fn begin_edit(&mut self) -> &mut Commits {
        if let Some(on_edit) = &self.on_edit
            && self.commits.has_begun_all()
        {
            on_edit();
        }
        &mut self.commits
    }

    /// Records how loading some sections of a column went.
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
            WorldError::Storage(StorageError::Failed(_))
                | WorldError::MemoryLimit { .. }
                | WorldError::OutOfMemory
        );
        let to_retry = self.loads.failed.entry(column).or_default();
        if may_pass {
            to_retry.push(layers);
        }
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

/// Why a source that [is inherited](Source::is_inherited) does nothing.
pub fn inherited_error() -> StorageError {
    let why = "this world was opened before the process was forked, and only the parent may load or save it";
    StorageError::Refused(why.into())
}
