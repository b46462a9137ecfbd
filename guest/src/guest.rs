//! A guest's life: hosts come and go, and its player and its world stay.

use std::fmt;
use std::path::Path;
use std::time::{Duration, Instant};

use voxrt_bridge::internal::{GuestSide, LinkEvent};
use voxrt_bridge::limits::{GONE_AFTER, RELEASE_AFTER};
use voxrt_bridge::{Blow, BridgeError, Custom, Ending, Event};
use voxrt_net::{Client, ClientEvent, Server, ServerEvent};

use crate::error::Result;
use crate::link::{Link, Stop, Turn};
use crate::session::Session;
use crate::{GuestOptions, Home};

/// How often a guest with no link looks for a host.
const SEARCH_INTERVAL: Duration = Duration::from_millis(20);

/// Something that has happened to a guest, for a game with rules of its own.
#[derive(Debug)]
#[non_exhaustive]
pub enum GuestEvent {
    /// A host is linked.
    Linked,
    /// The host has gone, and the world is saved.
    Unlinked(Ending),
    /// A host's mapping is refused.
    Refused(BridgeError),
    /// Something for the log, such as why a record of the host's was dropped.
    Problem(String),
    /// This has happened on a private world's server.
    Server(ServerEvent),
    /// This has happened to the player's client.
    Client(ClientEvent),
    /// One of the host's characters has hit the player, who has been knocked back.
    Blow(Blow),
    /// The host has sent a message of the game's own.
    Custom(Custom),
}

/// A player, its world and its HUD, for a host in another process.
///
/// Call [`Self::step`] and [`Self::wait`] in turn until it [has finished](Self::has_finished), and then
/// [`Self::close`].
pub struct Guest {
    options: GuestOptions,
    session: Session,
    link: Option<Link>,
    /// When a host was last known to run, and whether by its lock.
    host_seen: Option<(Instant, bool)>,
    has_finished: bool,
    /// What happened in a step that then failed. The next step tells of it.
    untold: Vec<GuestEvent>,
    // The lock is freed last, so that no other guest starts before the world is saved.
    side: GuestSide,
}

impl Guest {
    /// Takes the guest's place on the bridge in a folder, which is made if there is none. The host may
    /// start before or after.
    ///
    /// # Errors
    /// If an option cannot be used, another guest has the bridge, or its folder is not private.
    pub fn open(bridge: impl AsRef<Path>, home: Home, options: GuestOptions) -> Result<Self> {
        let session = Session::new(home, &options)?;
        let side = GuestSide::open(bridge.as_ref())?;
        let untold = Vec::new();
        Ok(Self {
            options,
            session,
            link: None,
            host_seen: None,
            has_finished: false,
            untold,
            side,
        })
    }

    /// Answers the host's latest frame, if that is new, and does a few milliseconds of other work.
    /// Returns what has happened.
    ///
    /// # Errors
    /// If a private world cannot be opened, or the one that is left for it cannot be saved.
    pub fn step(&mut self) -> Result<Vec<GuestEvent>> {
        let mut events = std::mem::take(&mut self.untold);
        let news = self.side.poll();
        self.note(news, &mut events);
        let lost = self.session.listen();
        events.extend(lost.map(|reason| GuestEvent::Problem(format!("no server: {reason}"))));

        let is_silent = self.side.silence().is_some_and(|silence| silence >= RELEASE_AFTER);
        let (Some(link), Some(channels)) = (&mut self.link, self.side.channels()) else {
            self.watch_host();
            return Ok(events);
        };
        let mut turn = Turn {
            channels,
            session: &mut self.session,
            options: &self.options,
            events: &mut events,
        };
        match link.step(&mut turn, is_silent) {
            Ok(()) => {}
            Err(Stop::Failed(error)) => {
                self.untold = events;
                return Err(error);
            }
            Err(Stop::Broken(cause)) => {
                events.push(GuestEvent::Problem(format!("the link is given up: {cause}")));
                let news = self.side.end(Ending::Broken);
                self.note(news, &mut events);
            }
        }
        Ok(events)
    }

    /// Sleeps until the next step is due, which is at once while there is work left.
    pub fn wait(&self) {
        std::thread::sleep(self.link.as_ref().map_or(SEARCH_INTERVAL, Link::time_to_next_step));
    }

    /// Whether its host has exited, unless it was told to stay.
    pub fn has_finished(&self) -> bool {
        self.has_finished
    }

    /// Saves a private world, and says goodbye. Dropping it does the same, but cannot return an error.
    ///
    /// # Errors
    /// If the world cannot be saved.
    pub fn close(mut self) -> Result {
        self.session.save()
    }

    /// The player's client.
    pub fn client(&mut self) -> &mut Client {
        &mut self.session.client
    }

    /// The server of the private world that is open, if one is. The guest ticks it.
    pub fn server(&mut self) -> Option<&mut Server> {
        self.session.server().map(|(server, _)| server)
    }

    /// Sends the host an event of the game's own making, such as [`Event::Custom`] or a hit by a spell.
    ///
    /// # Errors
    /// If no host is linked, or it has yet to take what was sent before.
    pub fn send(&mut self, event: Event) -> Result {
        Ok(self.link.as_mut().ok_or(BridgeError::Unlinked)?.send(event)?)
    }

    fn note(&mut self, news: Option<LinkEvent>, events: &mut Vec<GuestEvent>) {
        match news {
            None => {}
            Some(LinkEvent::Failed(error)) => events.push(GuestEvent::Refused(error)),
            Some(LinkEvent::Linked) => {
                self.link = Some(Link::new(&mut self.session, &self.options));
                events.push(GuestEvent::Linked);
            }
            Some(LinkEvent::Unlinked(ending)) => {
                if let Some(link) = self.link.take() {
                    link.end(&mut self.session);
                }
                let failure = self.session.save().err();
                events.extend(failure.map(|error| GuestEvent::Problem(error.to_string())));
                events.push(GuestEvent::Unlinked(ending));
                self.host_seen = Some((Instant::now(), self.side.has_host()));
                self.has_finished = ending == Ending::Exit && !self.options.stay;
            }
        }
    }

    /// A host may also exit between two links. If its lock cannot be seen, only time tells.
    fn watch_host(&mut self) {
        // With no link, a remote server's chat and sounds have no one to go to.
        for event in self.session.client.take_events() {
            if let ClientEvent::Left { reason, .. } = event {
                self.session.leave(&reason);
            }
        }
        if self.side.has_host() {
            self.host_seen = Some((Instant::now(), true));
        } else if let Some((when, by_its_lock)) = self.host_seen {
            let has_exited = by_its_lock || when.elapsed() >= GONE_AFTER;
            self.has_finished |= has_exited && !self.options.stay;
        }
    }
}

impl fmt::Debug for Guest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guest").field("is_linked", &self.link.is_some()).finish_non_exhaustive()
    }
}
