//! Sending a client's own regions to its server, so that what happens there stops on them too.

use std::collections::VecDeque;

use voxrt_physics::HostGeometry;
use voxrt_runtime::internal::Window;

use crate::limits::{CLIENT_BYTE_BURST, UPLOAD_BYTES_PER_TICK};
use crate::protocol::{PlayerState, Upload};
use crate::server::sent_geometry::SentGeometry;
use crate::server::shown_geometry::ShownGeometry;

/// The uploads that may be on their way. They leave a quarter of a burst for all other messages.
const MOST_UNANSWERED: usize = CLIENT_BYTE_BURST as usize * 3 / 4 / UPLOAD_BYTES_PER_TICK;

/// The stream of regions of one generation.
#[derive(Debug)]
pub struct Uploader {
    generation: u32,
    shown: ShownGeometry,
    sent: SentGeometry,
    last_number: u64,
    /// For each upload that is on its way, the earliest first, the control that was sent after it.
    unanswered: VecDeque<u64>,
}

impl Uploader {
    pub fn new(generation: u32) -> Self {
        Self {
            generation,
            shown: ShownGeometry::default(),
            sent: SentGeometry::default(),
            last_number: 0,
            unanswered: VecDeque::new(),
        }
    }

    /// Takes note that the server has moved the window.
    pub fn follow(&mut self, window: &Window) {
        self.sent.doubt_outside(window);
        self.sent.review_all();
    }

    /// What to send before the control of this number, if anything.
    pub fn next(&mut self, ground: &HostGeometry, window: &Window, control: u64) -> Option<Upload> {
        if self.unanswered.len() >= MOST_UNANSWERED {
            return None;
        }
        self.shown.refresh_regions(ground);
        let (update, _) =
            self.sent.next_update(&mut self.shown, ground, window, UPLOAD_BYTES_PER_TICK);
        if update.shapes.is_empty() {
            return None;
        }
        self.last_number += 1;
        self.unanswered.push_back(control);
        Some(Upload {
            generation: self.generation,
            number: self.last_number,
            shapes: update.shapes,
        })
    }

    /// Takes in a state, and says whether the server lacks an upload though it has a later control.
    pub fn has_lost_one(&mut self, state: &PlayerState) -> bool {
        let Some(own_ground) = state.own_ground.filter(|_| state.generation == self.generation)
        else {
            return false;
        };
        let on_their_way = self.last_number.saturating_sub(own_ground.uploaded);
        while self.unanswered.len() as u64 > on_their_way {
            self.unanswered.pop_front();
        }
        self.unanswered.front().is_some_and(|&control| control <= state.applied)
    }
}
