//! When a call with a budget must return.

use std::time::Duration;

use web_time::Instant;

#[derive(Clone, Copy, Debug)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// For a call with no budget, which never looks at the clock.
    pub const NONE: Self = Self(None);

    /// A budget too long for the clock is none.
    pub fn after(budget: Duration) -> Self {
        Self(Instant::now().checked_add(budget))
    }

    pub fn is_none(self) -> bool {
        self.0.is_none()
    }

    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }

    pub fn time_left(self) -> Duration {
        self.0.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }
}
