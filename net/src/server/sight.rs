//! What one client has been sent of the other bodies, and what it is sent next.
//!
//! A client sees the bodies in the columns of its window. Those that move, or that it has yet to be
//! sent, are *watched*: each has a turn now and then, in which it is sent if it has changed. A body
//! at rest is not watched, so it costs nothing until a notice wakes it.

use std::mem::take;

use glam::DVec3;
use voxrt_core::ColumnPos;
use voxrt_runtime::internal::Window;

use super::handle_set::HandleSet;
use super::roster::Roster;
use super::shown_bodies::ShownBodies;
use super::tiers::{TIERS, Tiers, Watched};
use crate::limits::BODY_BYTES_PER_TICK;
use crate::protocol::{Handle, Moves, OthersUpdate};

/// What the nearer tiers must leave to each tier that is due, so that none is starved.
const RESERVED_BYTES: usize = 64;
/// What a turn counts as if it sends nothing, so that the limit on bytes also bounds the work.
const IDLE_TURN_BYTES: usize = 4;
/// The least ticks from one restart to the next.
const RESTART_PAUSE_TICKS: u64 = 10;

#[derive(Debug)]
pub struct Sight {
    /// The number of the last message.
    pub number: u64,
    /// How often a body has been looked at.
    pub work: u64,
    /// The player's own body, which it is not sent.
    own: Handle,
    /// Where the player is.
    position: DVec3,
    /// `None` until the stream has started.
    window: Option<Window>,
    /// The bodies that the client has. All of them are in the window.
    known: HandleSet,
    /// Those that it has, and has yet to hear are gone.
    gone: Vec<Handle>,
    /// Those that are in `tiers`. One that has left the view is dropped in its next turn.
    watched: HandleSet,
    tiers: Tiers,
    must_restart: bool,
    /// The message that the stream last started with, and the tick from which it may start again.
    restart_number: u64,
    next_restart_tick: u64,
}

impl Sight {
    /// For a client whose last message, of another world, had this number.
    pub fn new(own: Handle, number: u64) -> Self {
        Self {
            number,
            work: 0,
            own,
            position: DVec3::ZERO,
            window: None,
            known: HandleSet::default(),
            gone: Vec::new(),
            watched: HandleSet::default(),
            tiers: Tiers::default(),
            must_restart: true,
            restart_number: 0,
            next_restart_tick: 0,
        }
    }

    /// Notes that the client has lost a message up to this number. A later restart has mended that.
    pub fn note_loss(&mut self, number: u64) {
        self.must_restart |= number >= self.restart_number;
    }

    /// Takes in a tick's changes. It must be called in every tick, also if nothing can be sent.
    pub fn follow(&mut self, bodies: &ShownBodies, window: &Window) {
        self.position = bodies.get(self.own).position;
        if self.window.as_ref().is_some_and(|old| old.has_same_columns(window)) {
            return self.read_notices(bodies, window, window);
        }
        // The first message starts the stream, and so looks at all of the window anyway.
        let Some(old) = self.window.replace(window.clone()) else { return };
        self.read_notices(bodies, &old, window);
        self.read_notices(bodies, window, window);
        let left = old.columns().filter(|&column| !window.has_column(column));
        let entered = window.columns().filter(|&column| !old.has_column(column));
        for column in left.chain(entered) {
            self.review_column(bodies, column, window);
        }
    }

    /// Notes a tick in which the client is too far behind to be sent anything.
    pub fn miss(&mut self, roster: &Roster) {
        self.must_restart |= roster.change().is_some();
    }

    /// Makes this tick's message in `update`, whose room it reuses, and says whether there is one.
    pub fn next_update(
        &mut self,
        bodies: &ShownBodies,
        roster: &mut Roster,
        window: &Window,
        update: &mut OthersUpdate,
    ) -> bool {
        update.clear();
        update.moves.resize(TIERS, Moves::default());
        if !self.must_restart {
            update.players = roster.change().cloned();
            update.gone = take(&mut self.gone);
        } else if bodies.tick >= self.next_restart_tick {
            update.restart = Some(self.restart(bodies, window));
            update.players = Some(roster.whole());
        } else {
            return false;
        }
        self.add_turns(update, bodies, window);
        if update.is_empty() {
            return false;
        }
        self.number += 1;
        update.number = self.number;
        true
    }

    /// Has every body in view described again, and lists those that the client may keep meanwhile.
    fn restart(&mut self, bodies: &ShownBodies, window: &Window) -> Vec<(Handle, u64)> {
        self.must_restart = false;
        self.restart_number = self.number + 1;
        self.next_restart_tick = bodies.tick + RESTART_PAUSE_TICKS;
        self.gone.clear();
        self.watched = HandleSet::default();
        self.tiers = Tiers::default();
        let mut kept = Vec::new();
        for column in window.columns() {
            for &handle in bodies.in_column(column) {
                self.watch(bodies, handle, 0);
                if self.known.contains(handle) {
                    kept.push((handle, bodies.get(handle).id()));
                }
            }
        }
        kept
    }

    /// Reviews the bodies that have a notice within `area`.
    fn read_notices(&mut self, bodies: &ShownBodies, area: &Window, window: &Window) {
        for notice in bodies.notices(area.x_range()) {
            if area.has_column(notice.column) {
                self.review(bodies, notice.handle, window);
            }
        }
    }

    fn review_column(&mut self, bodies: &ShownBodies, column: ColumnPos, window: &Window) {
        for &handle in bodies.in_column(column) {
            self.review(bodies, handle, window);
        }
    }

    /// Watches a body if it is in view, and otherwise takes it from the client.
    fn review(&mut self, bodies: &ShownBodies, handle: Handle, window: &Window) {
        self.work += 1;
        if is_in_view(bodies, handle, window) {
            // A body that is known and not watched was at rest, and up to date, until this tick.
            self.watch(bodies, handle, bodies.tick - 1);
        } else if self.known.remove(handle) {
            self.gone.push(handle);
        }
    }

    fn watch(&mut self, bodies: &ShownBodies, handle: Handle, sent_at: u64) {
        if handle != self.own && self.watched.insert(handle) {
            let distance_squared = bodies.get(handle).position.distance_squared(self.position);
            self.tiers.add(handle, sent_at, distance_squared);
        }
    }

    /// Gives the bodies that are due their turns, nearest first, while the tick's bytes last.
    fn add_turns(&mut self, update: &mut OthersUpdate, bodies: &ShownBodies, window: &Window) {
        let tick = bodies.tick;
        self.tiers.plan(tick);
        let mut spent = 0;
        let is_due = self.tiers.due_at(tick);
        for tier in (0..TIERS).filter(|&tier| is_due[tier]) {
            let due_later = is_due[tier + 1..].iter().filter(|&&is_due| is_due).count();
            let limit = BODY_BYTES_PER_TICK - RESERVED_BYTES * due_later;
            // One long description may have overshot into what was reserved for this tier.
            let limit = limit.max(spent + 1);
            while spent < limit
                && let Some(watched) = self.tiers.take_due(tier, tick)
            {
                let bytes = self.turn(watched, bodies, window, update);
                spent += bytes.max(IDLE_TURN_BYTES);
            }
        }
        for (tier, moves) in update.moves.iter_mut().enumerate() {
            moves.interval = self.tiers.interval(tier, tick);
        }
    }

    /// Adds what the client lacks of a body, and gives the number of bytes.
    fn turn(
        &mut self,
        Watched { handle, sent_at, .. }: Watched,
        bodies: &ShownBodies,
        window: &Window,
        update: &mut OthersUpdate,
    ) -> usize {
        self.work += 1;
        let body = bodies.get(handle);
        let is_known = self.known.contains(handle);
        let has_news = !is_known || body.changed_at > sent_at;
        let has_left = !is_known && !is_in_view(bodies, handle, window);
        if has_left || (!has_news && body.is_at_rest(bodies.tick)) {
            self.watched.remove(handle);
            return 0;
        }
        let distance_squared = body.position.distance_squared(self.position);
        let tier = self.tiers.put_back(handle, bodies.tick, distance_squared);
        if !has_news {
            return 0;
        }
        let move_bytes = body.append_move(&mut update.moves[tier].bytes);
        if is_known && body.described_at <= sent_at {
            return move_bytes;
        }
        self.known.insert(handle);
        update.descriptions.extend_from_slice(&body.description_bytes);
        move_bytes + body.description_bytes.len()
    }
}

fn is_in_view(bodies: &ShownBodies, handle: Handle, window: &Window) -> bool {
    bodies.get(handle).column.is_some_and(|column| window.has_column(column))
}
