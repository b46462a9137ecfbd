//! How one side shows that it lives, and learns whether the other does.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::time::{Duration, Instant};

use super::folder::Folder;
use super::layout::{SideWords, has_magic};
use super::mapping::Mapping;
use super::{Ending, Side};
use crate::limits::GONE_AFTER;

/// How often a side looks at its peer's lock.
const LOCK_INTERVAL: Duration = Duration::from_millis(100);

/// One side's words in a header. Dropping it says goodbye.
#[derive(Debug)]
pub struct Pulse {
    mapping: Arc<Mapping>,
    own: SideWords,
    peer: SideWords,
    identity: u32,
    heartbeat: u32,
    /// It is 0 until a guest has claimed the mapping.
    peer_identity: u32,
    peer_heartbeat: u32,
    /// When that last changed.
    heard: Instant,
    lock_checked: Instant,
    /// A free lock means nothing unless it was seen held, since locks may not cross Wine.
    has_seen_lock: bool,
    goodbye: Ending,
}

impl Pulse {
    /// Writes this side's identity, by which a guest claims a mapping.
    pub fn start(mapping: Arc<Mapping>, side: Side, folder: &Folder) -> Self {
        let own = SideWords::of(side);
        let peer = SideWords::of(side.peer());
        let identity = getrandom::u32().unwrap_or_default().max(1);
        let words = mapping.words();
        words[own.identity].store(identity, Release);
        let now = Instant::now();
        Self {
            own,
            peer,
            identity,
            heartbeat: 0,
            peer_identity: words[peer.identity].load(Acquire),
            peer_heartbeat: words[peer.heartbeat].load(Acquire),
            heard: now,
            lock_checked: now,
            has_seen_lock: side == Side::Guest && folder.has_peer(),
            goodbye: Ending::Exit,
            mapping,
        }
    }

    /// Counts a heartbeat, unless the link has ended.
    pub fn beat(&mut self, folder: &Folder) -> Result<(), Ending> {
        if !self.mapping.is_whole() || !self.has_own_words() {
            return Err(Ending::Broken);
        }
        self.heartbeat = self.heartbeat.wrapping_add(1);
        self.mapping.words()[self.own.heartbeat].store(self.heartbeat, Release);
        self.listen(folder)
    }

    pub fn has_peer(&self) -> bool {
        self.peer_identity != 0
    }

    /// For how long the peer has had no heartbeat.
    pub fn silence(&self) -> Duration {
        self.heard.elapsed()
    }

    pub fn end(mut self, ending: Ending) {
        self.goodbye = ending;
    }

    fn has_own_words(&self) -> bool {
        let words = self.mapping.words();
        let expected = [(self.own.identity, self.identity), (self.own.heartbeat, self.heartbeat)];
        has_magic(words) && expected.iter().all(|&(at, value)| words[at].load(Acquire) == value)
    }

    fn listen(&mut self, folder: &Folder) -> Result<(), Ending> {
        let words = self.mapping.words();
        if let Some(ending) = Ending::from_word(words[self.peer.goodbye].load(Acquire)) {
            return Err(ending);
        }
        let now = Instant::now();
        let identity = words[self.peer.identity].load(Acquire);
        if !self.has_peer() {
            self.peer_identity = identity;
            self.heard = now;
            self.has_seen_lock = self.has_peer() && folder.has_peer();
            return Ok(());
        }
        if identity != self.peer_identity {
            return Err(Ending::Broken);
        }
        let heartbeat = words[self.peer.heartbeat].load(Acquire);
        if std::mem::replace(&mut self.peer_heartbeat, heartbeat) != heartbeat {
            self.heard = now;
        }
        if self.has_seen_lock && now - self.lock_checked >= LOCK_INTERVAL {
            self.lock_checked = now;
            if !folder.has_peer() {
                return Err(Ending::Exit);
            }
        }
        if now - self.heard < GONE_AFTER { Ok(()) } else { Err(Ending::Silence) }
    }
}

impl Drop for Pulse {
    fn drop(&mut self) {
        if self.mapping.is_whole() {
            self.mapping.words()[self.own.goodbye].store(self.goodbye as u32, Release);
        }
    }
}
