//! How often to look for the host's next frame.

use std::time::{Duration, Instant};

/// Each look costs a wake-up, which is most of what an idle guest does. With so many in a frame, the
/// answer is still there well before the next.
const LOOKS_PER_FRAME: u32 = 3;
const SHORTEST_INTERVAL: Duration = Duration::from_millis(1);
const LONGEST_INTERVAL: Duration = Duration::from_millis(6);
/// A host whose last frame is this long ago has stalled, or sleeps in the background.
const STALL: Duration = Duration::from_secs(1);
const STALLED_INTERVAL: Duration = Duration::from_millis(20);

pub struct Pace {
    last_frame: Instant,
    /// The real time between the last two frames.
    frame_length: Duration,
}

impl Pace {
    pub fn new() -> Self {
        Self { last_frame: Instant::now(), frame_length: Duration::ZERO }
    }

    pub fn note_frame(&mut self) {
        let now = Instant::now();
        self.frame_length = now - self.last_frame;
        self.last_frame = now;
    }

    pub fn poll_interval(&self) -> Duration {
        if self.last_frame.elapsed() >= STALL {
            return STALLED_INTERVAL;
        }
        (self.frame_length / LOOKS_PER_FRAME).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL)
    }
}
