//! A guest on a server elsewhere. The game carries the messages, as it does for any client.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use voxrt::bridge::{Connection, ConnectionEvent};

use crate::calls::prelude::*;

/// Two queues, with the guest at one end and the game's calls at the other.
#[derive(Clone, Default)]
pub(super) struct Line(Arc<Mutex<Traffic>>);

#[derive(Default)]
struct Traffic {
    incoming: VecDeque<ConnectionEvent>,
    outgoing: VecDeque<Vec<u8>>,
    /// Whether the game's connection is open.
    is_open: bool,
    /// How many connections have opened that the guest has yet to hear of. What it does until then
    /// is meant for an earlier one.
    unheard_openings: usize,
    /// Whether the server has turned the player away, and the game has yet to be told.
    is_rejected: bool,
}

impl Traffic {
    /// Whether the connection that the guest knows of is the one that is open.
    fn is_current(&self) -> bool {
        self.is_open && self.unheard_openings == 0
    }
}

impl Line {
    pub(super) fn take_rejection(&self) -> bool {
        std::mem::take(&mut self.traffic().is_rejected)
    }

    fn traffic(&self) -> MutexGuard<'_, Traffic> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Connection for Line {
    fn poll(&mut self) -> Option<ConnectionEvent> {
        let mut traffic = self.traffic();
        let event = traffic.incoming.pop_front()?;
        if event == ConnectionEvent::Opened {
            traffic.unheard_openings -= 1;
        }
        Some(event)
    }

    fn send(&mut self, message: Vec<u8>) {
        let mut traffic = self.traffic();
        if traffic.is_current() {
            traffic.outgoing.push_back(message);
        }
    }

    fn close(&mut self) {
        let mut traffic = self.traffic();
        if traffic.is_current() {
            traffic.is_open = false;
            traffic.is_rejected = true;
        }
    }
}

/// Notes that a connection to a server elsewhere has opened, for the first time or again. The next
/// step asks to join. This and the next three calls are for a guest with no `open_world`.
pub fn guest_connect(guest: &mut Visiting) -> Result {
    let mut traffic = traffic_of(guest)?;
    traffic.is_open = true;
    traffic.unheard_openings += 1;
    traffic.outgoing.clear();
    Ok(traffic.incoming.push_back(ConnectionEvent::Opened))
}

/// Notes that the connection is lost or could not be opened. The player is shown the `reason`.
pub fn guest_disconnect(guest: &mut Visiting, reason: &str) -> Result {
    let mut traffic = traffic_of(guest)?;
    traffic.is_open = false;
    traffic.outgoing.clear();
    Ok(traffic.incoming.push_back(ConnectionEvent::Closed(reason.into())))
}

/// Takes in one message from the server, for the next step to act on. With no connection, it is
/// dropped.
pub fn guest_receive(guest: &mut Visiting, message: &[u8]) -> Result {
    let mut traffic = traffic_of(guest)?;
    if traffic.is_open {
        traffic.incoming.push_back(ConnectionEvent::Message(message.into()));
    }
    Ok(())
}

/// Takes the messages to send to the server, in order.
pub fn guest_take_messages(guest: &mut Visiting, out: Take<Message>) -> Result {
    let mut traffic = traffic_of(guest)?;
    out.set(std::iter::from_fn(|| traffic.outgoing.pop_front()).map(|data| Message { data }))
}

fn traffic_of(guest: &Visiting) -> Result<MutexGuard<'_, Traffic>> {
    let line = guest.line.as_ref().map(Line::traffic);
    line.ok_or_else(|| Error::invalid("this guest has `open_world`, and so no server elsewhere"))
}
