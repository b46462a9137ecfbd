//! The connections that are no player's: those that have yet to join, and those that only fetch files.
//!
//! There is always room for a new one. When the lobby is full, the address that has the most in it
//! loses its oldest. So sockets that never join cannot keep a player out, however often they reconnect.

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
    /// For each address, the signal that ends each of its connections, by number.
    by_address: BTreeMap<IpAddr, BTreeMap<u64, watch::Sender<bool>>>,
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
        waiting.add(&ticket, self.room);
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
    fn add(&mut self, ticket: &Ticket, room: usize) {
        let of_address = self.by_address.entry(ticket.address).or_default();
        of_address.insert(ticket.number, ticket.is_turned_away.clone());
        self.count += 1;
        if self.count > room {
            self.turn_one_away();
        }
    }

    fn turn_one_away(&mut self) {
        let oldest_of_each = self.by_address.iter().filter_map(|(&address, connections)| {
            Some((connections.len(), *connections.keys().next()?, address))
        });
        let chosen = oldest_of_each.max_by_key(|&(count, number, _)| (count, u64::MAX - number));
        if let Some((_, number, address)) = chosen
            && let Some(is_turned_away) = self.remove(address, number)
        {
            is_turned_away.send_replace(true);
        }
    }

    fn remove(&mut self, address: IpAddr, number: u64) -> Option<watch::Sender<bool>> {
        let of_address = self.by_address.get_mut(&address)?;
        let signal = of_address.remove(&number)?;
        if of_address.is_empty() {
            self.by_address.remove(&address);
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

    /// Takes the connection out of the lobby, as it has become a player's.
    pub fn seat(self: &Arc<Self>) -> Seat {
        self.lobby.lock().remove(self.address, self.number);
        Seat(self.clone())
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.lobby.lock().remove(self.address, self.number);
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let Self(ticket) = self;
        ticket.lobby.lock().add(ticket, ticket.lobby.room);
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
        let flood: Vec<_> = (2..102).map(|host| enter(&format!("2001:db8::{host}"))).collect();
        assert!(!is_turned_away(&slow) && !is_turned_away(&player));
        assert_eq!(flood.iter().position(|ticket| !is_turned_away(ticket)), Some(97));
        drop(seat);
        assert!(is_turned_away(&player));
        drop(flood);
        assert_eq!(lobby.count(), 1);
    }
}
