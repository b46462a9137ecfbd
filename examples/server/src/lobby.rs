//! The connections that are no player's: those that have yet to join, and those that only fetch files.
//!
//! There is always room for a new one. When the lobby is full, its largest *group* loses its oldest.
//! Each address has two groups: its silent connections, and those that have spoken and wait for a tick.
//! So sockets that never join cannot keep a player out, however often they reconnect.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::watch;

/// The bits of an IPv6 address that name a network. Whoever has one has all addresses in it.
const NETWORK_MASK: u128 = !0 << 64;

pub struct Lobby {
    room: usize,
    waiting: Mutex<Waiting>,
}

#[derive(Default)]
struct Waiting {
    last_number: u64,
    count: usize,
    /// For each group, the signal that ends each of its connections, by number.
    groups: BTreeMap<Group, BTreeMap<u64, watch::Sender<bool>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Silent(IpAddr),
    Spoken(IpAddr),
}

/// One connection's place in the lobby, which it gives up when it is dropped.
pub struct Ticket {
    lobby: Arc<Lobby>,
    address: IpAddr,
    number: u64,
    is_turned_away: watch::Sender<bool>,
}

/// Keeps a player's connection out of the lobby. Once it is dropped, the connection waits there to close.
pub struct Seat(Arc<Ticket>);

impl Lobby {
    pub fn new(room: usize) -> Arc<Self> {
        Arc::new(Self { room, waiting: Mutex::default() })
    }

    pub fn enter(self: &Arc<Self>, address: IpAddr) -> Arc<Ticket> {
        let address = match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & NETWORK_MASK).into(),
            address => address,
        };
        let mut waiting = self.lock();
        waiting.last_number += 1;
        let ticket = Ticket {
            lobby: self.clone(),
            address,
            number: waiting.last_number,
            is_turned_away: watch::Sender::new(false),
        };
        waiting.add(Group::Silent(address), &ticket);
        Arc::new(ticket)
    }

    /// The number of connections in it.
    pub fn count(&self) -> usize {
        self.lock().count
    }

    fn lock(&self) -> MutexGuard<'_, Waiting> {
        self.waiting.lock().expect("no holder panics")
    }
}

impl Waiting {
    fn add(&mut self, group: Group, ticket: &Ticket) {
        self.groups.entry(group).or_default().insert(ticket.number, ticket.is_turned_away.clone());
        self.count += 1;
        if self.count > ticket.lobby.room {
            self.turn_one_away();
        }
    }

    fn turn_one_away(&mut self) {
        let oldest_of_each = self.groups.iter().filter_map(|(&group, connections)| {
            Some((connections.len(), Reverse(*connections.keys().next()?), group))
        });
        if let Some((_, Reverse(number), group)) = oldest_of_each.max()
            && let Some(is_turned_away) = self.take(group, number)
        {
            is_turned_away.send_replace(true);
        }
    }

    fn remove(&mut self, ticket: &Ticket) {
        self.take(Group::Silent(ticket.address), ticket.number);
        self.take(Group::Spoken(ticket.address), ticket.number);
    }

    fn take(&mut self, group: Group, number: u64) -> Option<watch::Sender<bool>> {
        let connections = self.groups.get_mut(&group)?;
        let signal = connections.remove(&number)?;
        if connections.is_empty() {
            self.groups.remove(&group);
        }
        self.count -= 1;
        Some(signal)
    }
}

impl Ticket {
    /// Does a connection's work, until that ends or the connection is turned away.
    pub async fn run(&self, work: impl Future) {
        let mut signal = self.is_turned_away.subscribe();
        tokio::select! {
            _ = work => {}
            _ = signal.wait_for(|&is_turned_away| is_turned_away) => {}
        }
    }

    /// Notes that the connection has sent its first message, which should ask to join.
    pub fn note_spoken(&self) {
        let mut waiting = self.lobby.lock();
        if waiting.take(Group::Silent(self.address), self.number).is_some() {
            waiting.add(Group::Spoken(self.address), self);
        }
    }

    /// Takes the connection out of the lobby, as it has become a player's.
    pub fn seat(self: &Arc<Self>) -> Seat {
        self.lobby.lock().remove(self);
        Seat(self.clone())
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.lobby.lock().remove(self);
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let Self(ticket) = self;
        ticket.lobby.lock().add(Group::Silent(ticket.address), ticket);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_turned_away(ticket: &Arc<Ticket>) -> bool {
        *ticket.is_turned_away.borrow()
    }

    #[test]
    fn a_flood_from_one_network_turns_away_only_its_own() {
        let lobby = Lobby::new(4);
        let enter = |address: &str| lobby.enter(address.parse().unwrap());
        let (slow, player) = (enter("192.0.2.1"), enter("2001:db8::1"));
        let seat = player.seat();
        let joiner = enter("2001:db8::1");
        joiner.note_spoken();
        let flood: Vec<_> = (2..102).map(|host| enter(&format!("2001:db8::{host}"))).collect();
        assert!(![&slow, &player, &joiner].into_iter().any(is_turned_away));
        assert_eq!(flood.iter().position(|ticket| !is_turned_away(ticket)), Some(98));
        drop(seat);
        assert!(is_turned_away(&player));
        drop(flood);
        assert_eq!(lobby.count(), 2);
    }
}
