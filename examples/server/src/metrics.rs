//! The figures behind `/metrics` and `/health`.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

/// The times of ticks are those of the last five minutes.
const TICKS_KEPT: usize = 6000;

#[derive(Default)]
pub struct Metrics {
    pub ticks: AtomicU64,
    pub players: AtomicUsize,
    pub sections: AtomicUsize,
    pub bytes_sent: AtomicU64,
    /// The worlds that refuse edits because they cannot be saved, and the records that wait there.
    pub paused_worlds: AtomicUsize,
    pub unsaved: AtomicUsize,
    tick_times: Mutex<VecDeque<Duration>>,
    last_tick: Mutex<Option<Instant>>,
}

impl Metrics {
    pub fn note_tick(&self, took: Duration) {
        self.ticks.fetch_add(1, Relaxed);
        let mut times = self.tick_times.lock().expect("no holder panics");
        times.truncate(TICKS_KEPT - 1);
        times.push_front(took);
        *self.last_tick.lock().expect("no holder panics") = Some(Instant::now());
    }

    /// The time since a tick last ended. Before the first, it counts from the first time of asking.
    pub fn since_last_tick(&self) -> Duration {
        self.last_tick.lock().expect("no holder panics").get_or_insert_with(Instant::now).elapsed()
    }

    /// In Prometheus's text format.
    pub fn to_text(&self, in_lobby: usize) -> String {
        let mut times = Vec::from(self.tick_times.lock().expect("no holder panics").clone());
        times.sort_unstable();
        let quantiles = [0.5, 0.99, 1.0].map(|share: f64| {
            let rank = (share * times.len() as f64).ceil() as usize;
            let time = times.get(rank.saturating_sub(1)).copied().unwrap_or_default();
            format!("voxrt_tick_seconds{{quantile=\"{share}\"}} {}\n", time.as_secs_f64())
        });
        let figures = [
            ("ticks_total", "counter", self.ticks.load(Relaxed)),
            ("sent_bytes_total", "counter", self.bytes_sent.load(Relaxed)),
            ("players", "gauge", self.players.load(Relaxed) as u64),
            ("lobby_connections", "gauge", in_lobby as u64),
            ("sections", "gauge", self.sections.load(Relaxed) as u64),
            ("unsaved_records", "gauge", self.unsaved.load(Relaxed) as u64),
        ];
        let lines = figures
            .map(|(name, kind, n)| format!("# TYPE voxrt_{name} {kind}\nvoxrt_{name} {n}\n"));
        format!("{}# TYPE voxrt_tick_seconds summary\n{}", lines.concat(), quantiles.concat())
    }
}
