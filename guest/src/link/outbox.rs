//! The events that the host has yet to get, and the reports of what went wrong.

use std::collections::VecDeque;
use std::fmt::Display;

use voxrt_bridge::Event;
use voxrt_bridge::internal::Fault;
use voxrt_bridge::limits::MAX_TEXT_BYTES;

use super::{Step, Stop, Turn};
use crate::GuestEvent;

/// With so many waiting, the player's actions wait too. Only a few more can then come, from arrows
/// in flight and edits that are under way.
const BACKED_UP: usize = 256;
/// The most reports of one step.
const MOST_REPORTS: usize = 16;

#[derive(Default)]
pub struct Outbox {
    waiting: VecDeque<Event>,
    /// Those of this step.
    reports: Vec<String>,
    /// A host that repeats a mistake in every frame is told once.
    last_report: String,
}

impl Outbox {
    pub fn is_backed_up(&self) -> bool {
        self.waiting.len() >= BACKED_UP
    }

    /// Queues an event that must not be lost.
    pub fn push(&mut self, event: Event) {
        self.waiting.push_back(event);
    }

    /// Queues an event that no waiting action can hold back, and that is of no use much later.
    pub fn push_if_room(&mut self, event: Event) {
        if self.waiting.len() < BACKED_UP / 2 {
            self.push(event);
        }
    }

    /// Tells the host and the game of a problem.
    pub fn report(&mut self, problem: impl Display) {
        let mut text = problem.to_string().replace('\0', " ");
        text.truncate(text.floor_char_boundary(MAX_TEXT_BYTES));
        if text != self.last_report && self.reports.len() < MOST_REPORTS {
            self.last_report.clone_from(&text);
            self.reports.push(text);
        }
    }

    pub fn report_failure(&mut self, outcome: Result<(), impl Display>) {
        if let Err(problem) = outcome {
            self.report(problem);
        }
    }

    /// What a channel has given. A message that was dropped is reported.
    pub fn accept<Value>(
        &mut self,
        what: &str,
        outcome: Result<Option<Value>, Fault>,
    ) -> Step<Option<Value>> {
        match outcome {
            Ok(value) => Ok(value),
            Err(Fault::Broken(cause)) => Err(Stop::Broken(cause)),
            Err(Fault::Dropped(flaw)) => {
                self.report(format_args!("{what} is dropped: {flaw}"));
                Ok(None)
            }
        }
    }

    /// Sends as many as the ring takes.
    pub fn flush(&mut self, turn: &mut Turn) -> Step {
        for text in std::mem::take(&mut self.reports) {
            self.push_if_room(Event::Report(text.clone()));
            turn.events.push(GuestEvent::Problem(text));
        }
        let ring = &mut turn.channels.events;
        while self.accept("an event", ring.flush().map(Some))? == Some(true)
            && let Some(event) = self.waiting.pop_front()
        {
            self.accept("an event", ring.send(&event).map(Some))?;
        }
        Ok(())
    }
}
