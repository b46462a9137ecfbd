//! How much a source does in one call.

use std::time::Duration;

use web_time::Instant;

use crate::deadline::Deadline;

/// The least time from one round of commits to the next, in updates that have a budget.
const COMMIT_INTERVAL: Duration = Duration::from_millis(200);
/// The same between two tries of what has failed.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// The sections in one commit of a tick.
const SECTIONS_IN_A_TICK: usize = 1024;
/// The columns that a tick unloads, and those that it generates if no thread does that for it.
const UNLOADS_IN_A_TICK: usize = 128;
const LOADS_IN_A_TICK: usize = 32;
/// The columns that it reviews. Among many players, most of those that one has left are still wanted.
const REVIEWS_IN_A_TICK: usize = 1024;

/// What kind of call has a source work, which decides how much it does.
#[derive(Clone, Copy, Debug)]
pub enum Pace {
    /// An update with a budget.
    Frame(Duration),
    /// An update with none, which waits for the world's own keeper.
    Whole {
        /// Whether what has failed is tried again.
        retries: bool,
    },
    /// A server's tick, which has no clock. It commits at once, as players wait for that.
    Tick {
        /// Whether what has failed is tried again.
        retries: bool,
    },
}

impl Pace {
    /// The sections in one commit of a frame. Each takes some microseconds to encode.
    pub const SECTIONS_IN_A_FRAME: usize = 128;
}

/// What a [`Pace`] allows a source to do in one call.
pub struct WorkLimits {
    pub deadline: Deadline,
    /// How many more answers to loads it may apply.
    pub loads: usize,
    /// How many more runs of sections it may review.
    pub reviews: usize,
    /// How many more of those reviews may unload something.
    pub unloads: usize,
    pub sections_in_a_commit: usize,
    /// Whether it may begin a round of commits. One that has begun always goes on.
    pub begins_round: bool,
    /// Whether it tries again what has failed.
    pub retries: bool,
    /// Whether it waits for the keeper's answers.
    pub waits: bool,
}

/// When updates with a budget last did what they do only now and then.
#[derive(Default)]
pub struct Timers {
    commit: Option<Instant>,
    retry: Option<Instant>,
}

impl WorkLimits {
    pub fn new(pace: Pace, source: &mut super::Source) -> Self {
        let unlimited = Self {
            deadline: Deadline::NONE,
            loads: usize::MAX,
            reviews: usize::MAX,
            unloads: usize::MAX,
            sections_in_a_commit: usize::MAX,
            begins_round: true,
            retries: true,
            waits: false,
        };
        match pace {
            Pace::Whole { retries } => Self { retries, waits: source.has_keeper(), ..unlimited },
            Pace::Tick { retries } => {
                let generated_elsewhere = if source.has_keeper() { source.most_loads } else { 0 };
                Self {
                    loads: generated_elsewhere.max(LOADS_IN_A_TICK),
                    reviews: REVIEWS_IN_A_TICK,
                    unloads: UNLOADS_IN_A_TICK,
                    sections_in_a_commit: SECTIONS_IN_A_TICK,
                    retries,
                    ..unlimited
                }
            }
            Pace::Frame(budget) => {
                let now = Instant::now();
                let timers = &mut source.timers;
                let has_edits = source.commits.has_unsaved() && !source.commits.is_in_round();
                let retries = is_due(&mut timers.retry, now, RETRY_INTERVAL);
                Self {
                    deadline: Deadline::after(budget),
                    sections_in_a_commit: Pace::SECTIONS_IN_A_FRAME,
                    begins_round: has_edits && is_due(&mut timers.commit, now, COMMIT_INTERVAL),
                    retries,
                    ..unlimited
                }
            }
        }
    }
}

/// Whether an interval has passed since `last`, which then becomes `now`.
fn is_due(last: &mut Option<Instant>, now: Instant, interval: Duration) -> bool {
    let is_due = last.is_none_or(|last| now - last >= interval);
    if is_due {
        *last = Some(now);
    }
    is_due
}
