//! One connection's bytes: what waits to be sent, what is on its way, and how much may come in.

use std::collections::VecDeque;

use crate::NetError;
use crate::error::Result;
use crate::limits::*;
use crate::protocol::{ToClient, encode_after};

/// A token bucket: it allows a burst of something, and then a steady rate.
#[derive(Clone, Copy, Debug)]
pub struct RateLimit {
    left: u32,
    per_tick: u32,
    burst: u32,
}

impl RateLimit {
    pub const fn new(per_tick: u32, burst: u32) -> Self {
        Self { left: burst, per_tick, burst }
    }

    pub fn refill(&mut self) {
        self.give(self.per_tick);
    }

    fn give(&mut self, amount: u32) {
        self.left = (self.left + amount).min(self.burst);
    }

    /// Takes an amount if there is that much left, and says whether there was.
    pub fn spend(&mut self, amount: u32) -> bool {
        let has_enough = self.left >= amount;
        if has_enough {
            self.left -= amount;
        }
        has_enough
    }
}

#[derive(Debug)]
pub struct Link {
    pub outgoing: Vec<Vec<u8>>,
    /// The bytes that were sent before the state of each tick that has not been acknowledged.
    unacknowledged: VecDeque<(u64, usize)>,
    /// The bytes since the last state.
    since_last_state: usize,
    /// All the bytes that have been sent and not acknowledged.
    in_flight: usize,
    /// The bytes in `outgoing`, which a client cannot truly have acknowledged.
    untaken: usize,
    /// The tick in which the client last acknowledged anything, or connected.
    pub heard: u64,
    /// The latest tick whose state it has acknowledged.
    pub acknowledged: u64,
    pub bytes_sent: u64,
    messages: RateLimit,
    bytes: RateLimit,
}

impl Link {
    pub fn new(tick: u64) -> Self {
        Self {
            outgoing: Vec::new(),
            unacknowledged: VecDeque::new(),
            since_last_state: 0,
            in_flight: 0,
            untaken: 0,
            heard: tick,
            acknowledged: 0,
            bytes_sent: 0,
            messages: RateLimit::new(MESSAGES_PER_TICK, MESSAGE_BURST),
            bytes: RateLimit::new(CLIENT_BYTES_PER_TICK, CLIENT_BYTE_BURST),
        }
    }

    pub fn send(&mut self, message: &ToClient) {
        self.send_bytes(encode_after(Vec::with_capacity(message.likely_bytes()), message));
    }

    pub fn send_bytes(&mut self, bytes: Vec<u8>) {
        self.since_last_state += bytes.len();
        self.in_flight += bytes.len();
        self.untaken += bytes.len();
        self.bytes_sent += bytes.len() as u64;
        self.outgoing.push(bytes);
    }

    pub fn take(&mut self) -> Vec<Vec<u8>> {
        self.untaken = 0;
        std::mem::take(&mut self.outgoing)
    }

    /// Notes that the state of this tick has just been sent.
    pub fn note_state_sent(&mut self, tick: u64) {
        self.unacknowledged.push_back((tick, std::mem::take(&mut self.since_last_state)));
    }

    /// Records, in the tick `now`, that the client has all up to the state of the tick `seen`.
    pub fn acknowledge(&mut self, seen: u64, now: u64) {
        while let Some((tick, bytes)) = self.unacknowledged.pop_front_if(|(tick, _)| *tick <= seen)
        {
            self.in_flight -= bytes;
            self.acknowledged = tick;
            self.heard = now;
        }
    }

    /// The bytes that the client is not known to have.
    pub fn backlog(&self) -> usize {
        self.in_flight.max(self.untaken)
    }

    /// Whether the client is `window` bytes behind, and so is sent no more. Only a state can be
    /// acknowledged, so bytes on their way count only while one is among them.
    pub fn is_clogged(&self, window: usize) -> bool {
        self.untaken >= window || (self.in_flight >= window && !self.unacknowledged.is_empty())
    }

    pub fn refill(&mut self) {
        self.messages.refill();
        self.bytes.refill();
    }

    /// Takes some bytes that were admitted off the count again.
    pub fn refund(&mut self, bytes: usize) {
        self.bytes.give(bytes as u32);
    }

    /// Counts a message of this length, if the client may send it now.
    pub fn admit(&mut self, length: usize) -> Result {
        let limit = if !self.messages.spend(1) {
            format!("{} messages", MESSAGES_PER_TICK * 20)
        } else if !self.bytes.spend(length as u32) {
            format!("{} KiB", CLIENT_BYTES_PER_TICK * 20 / 1024)
        } else {
            return Ok(());
        };
        Err(NetError::Protocol(format!("the client sends more than {limit} a second")))
    }
}
