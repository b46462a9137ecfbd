//! How much a source does in one call.

use std::time::Duration;

use web_time::Instant;

/// The least time from one round of commits to the next, in updates that have a budget.
const COMMIT_INTERVAL: Duration = Duration::from_millis(200);
/// The same between two tries of what has failed.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// The sections in one commit of a tick.
const SECTIONS_IN_A_TICK: usize = 1024;
/// The columns that a tick unloads, and those that it generates if no thread does that for it.
const UNLOADS_IN_A_TICK: usize = 256;
const LOADS_IN_A_TICK: usize = 32;

/// Who has a source work.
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

/// What a [`Pace`] comes to.
pub struct Effort {
    pub deadline: Option<Instant>,
    /// How many answers it may take in, and how many runs it may review.
    pub loads: usize,
    pub reviews: usize,
    pub sections_in_a_commit: usize,
    pub begins_round: bool,
    pub retries: bool,
    pub waits: bool,
}

/// When updates with a budget last did what they do only now and then.
#[derive(Default)]
pub struct Timers {
    commit: Option<Instant>,
    retry: Option<Instant>,
}

impl Effort {
    pub fn new(pace: Pace, source: &mut super::Source) -> Self {
        let whole = Self {
            deadline: None,
            loads: usize::MAX,
            reviews: usize::MAX,
            sections_in_a_commit: usize::MAX,
            begins_round: true,
            retries: true,
            waits: false,
        };
        match pace {
            Pace::Whole { retries } => Self { retries, waits: source.keeper.is_some(), ..whole },
            Pace::Tick { retries } => {
                let generated_elsewhere = source.keeper.as_ref().map_or(0, |k| k.most_loads());
                Self {
                    loads: generated_elsewhere.max(LOADS_IN_A_TICK),
                    reviews: UNLOADS_IN_A_TICK,
                    sections_in_a_commit: SECTIONS_IN_A_TICK,
                    retries,
                    ..whole
                }
            }
            Pace::Frame(budget) => {
                let (now, timers) = (Instant::now(), &mut source.timers);
                let has_edits = source.commits.has_unsaved() && !source.commits.is_in_round();
                let retries = is_due(&mut timers.retry, now, RETRY_INTERVAL);
                Self {
                    deadline: now.checked_add(budget),
                    sections_in_a_commit: Pace::SECTIONS_IN_A_FRAME,
                    begins_round: has_edits && is_due(&mut timers.commit, now, COMMIT_INTERVAL),
                    retries,
                    ..whole
                }
            }
        }
    }

    pub fn has_time(&self) -> bool {
        self.deadline.is_none_or(|deadline| Instant::now() < deadline)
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
