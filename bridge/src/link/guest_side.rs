//! The guest's end: it checks each mapping that a host publishes, and claims it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::time::{Duration, Instant};

use super::folder::{Folder, open_if_there};
use super::layout::{
    Channel, Directory, HEADER_BYTES, MOST_BYTES, OVERLAY_HEAD_BYTES, Refusal, SideWords,
};
use super::mapping::{Extent, Mapping};
use super::pulse::Pulse;
use super::{Ending, LinkEvent, Side};
use crate::BridgeError;
use crate::channels::{RingReader, RingWriter, SlotReader, SlotWriter, TripleWriter};
use crate::error::Result;
use crate::messages::*;

/// How often a linked guest looks whether a new host has taken over.
const TAKEOVER_INTERVAL: Duration = Duration::from_millis(250);

/// The guest's ends of a link's channels.
#[derive(Debug)]
#[allow(missing_docs, reason = "each is named for its channel")]
pub struct GuestChannels {
    pub host_state: SlotReader<Extent, HostState>,
    pub guest_state: SlotWriter<Extent, GuestState>,
    pub water: SlotReader<Extent, Water>,
    pub actors: SlotReader<Extent, Actors>,
    pub entities: SlotWriter<Extent, Entities>,
    pub input: RingReader<Extent, Input>,
    pub events: RingWriter<Extent, Event>,
    pub collision: RingReader<Extent, Collision>,
    pub render: RingWriter<Extent, Render>,
    pub overlay: TripleWriter<Extent, Overlay>,
}

impl GuestChannels {
    /// The pixels that an overlay may have.
    pub fn overlay_pixels(&self) -> usize {
        self.overlay.capacity().saturating_sub(OVERLAY_HEAD_BYTES) / 4
    }
}

/// A guest's hold on a bridge.
#[derive(Debug)]
pub struct GuestSide {
    link: Option<(Pulse, GuestChannels)>,
    /// The last mapping that was looked at. None is looked at twice.
    last_mapping: Option<PathBuf>,
    candidate: Option<Candidate>,
    /// The last reason that was given for a refusal, so that it is given once.
    last_failure: String,
    looked: Instant,
    folder: Folder,
}

/// A sound mapping, whose host may have been killed long ago.
#[derive(Debug)]
struct Candidate {
    mapping: Arc<Mapping>,
    directory: Directory,
    first_heartbeat: u32,
}

impl GuestSide {
    /// Takes the guest's lock.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            link: None,
            last_mapping: None,
            candidate: None,
            last_failure: String::new(),
            looked: Instant::now(),
            folder: Folder::enter(path, Side::Guest)?,
        })
    }

    /// Counts a heartbeat, or looks for a host.
    pub fn poll(&mut self) -> Option<LinkEvent> {
        let Some((pulse, _)) = &mut self.link else { return self.look_for_host() };
        if let Err(ending) = pulse.beat(&self.folder) {
            return self.end(ending);
        }
        if self.looked.elapsed() < TAKEOVER_INTERVAL {
            return None;
        }
        self.looked = Instant::now();
        let published = self.folder.published().ok()??;
        if Some(published) == self.last_mapping { None } else { self.end(Ending::Replaced) }
    }

    /// The channels, while a host is linked.
    pub fn channels(&mut self) -> Option<&mut GuestChannels> {
        self.link.as_mut().map(|(_, channels)| channels)
    }

    /// For how long the host has had no heartbeat, if one is linked.
    pub fn silence(&self) -> Option<Duration> {
        self.link.as_ref().map(|(pulse, _)| pulse.silence())
    }

    /// Whether a host holds its lock.
    pub fn has_host(&self) -> bool {
        self.folder.has_peer()
    }

    /// Gives up the link. A host that lives then offers another.
    pub fn end(&mut self, ending: Ending) -> Option<LinkEvent> {
        let (pulse, _) = self.link.take()?;
        pulse.end(ending);
        Some(LinkEvent::Unlinked(ending))
    }

    fn look_for_host(&mut self) -> Option<LinkEvent> {
        if let Err(error) = self.examine_published() {
            let reason = error.to_string();
            let is_new = std::mem::replace(&mut self.last_failure, reason.clone()) != reason;
            return is_new.then_some(LinkEvent::Failed(error));
        }
        let folder = &self.folder;
        let Candidate { mapping, directory, .. } =
            self.candidate.take_if(|candidate| candidate.has_living_host(folder))?;
        let extent = |channel| directory.extent(&mapping, channel);
        let channels = GuestChannels {
            host_state: SlotReader::new(extent(Channel::HostState)),
            guest_state: SlotWriter::new(extent(Channel::GuestState)),
            water: SlotReader::new(extent(Channel::Water)),
            actors: SlotReader::new(extent(Channel::Actors)),
            entities: SlotWriter::new(extent(Channel::Entities)),
            input: RingReader::new(extent(Channel::Input)),
            events: RingWriter::new(extent(Channel::Events)),
            collision: RingReader::new(extent(Channel::Collision)),
            render: RingWriter::new(extent(Channel::Render)),
            overlay: TripleWriter::new(extent(Channel::Overlay)),
        };
        self.link = Some((Pulse::start(mapping, Side::Guest, folder), channels));
        self.last_failure.clear();
        Some(LinkEvent::Linked)
    }

    fn examine_published(&mut self) -> Result {
        let published = self.folder.published()?;
        if published != self.last_mapping {
            self.candidate = None;
            self.last_mapping.clone_from(&published);
            self.candidate = published.as_deref().map(Candidate::examine).transpose()?.flatten();
        }
        Ok(())
    }
}

impl Candidate {
    /// It is `None` if the mapping has gone, or has been used.
    fn examine(path: &Path) -> Result<Option<Self>> {
        let Some(file) = open_if_there(path)? else { return Ok(None) };
        let bytes = file.metadata().map_err(BridgeError::io("look at", path))?.len();
        if !(HEADER_BYTES as u64..=MOST_BYTES as u64).contains(&bytes) {
            let reason = format!("it has {bytes} bytes, and a mapping has from 4 KiB to 1 GiB");
            return Err(BridgeError::refused(path, reason));
        }
        let mapping = Mapping::of(file, bytes as usize).map_err(BridgeError::io("map", path))?;
        let words = mapping.words();
        let host = SideWords::of(Side::Host);
        let guest = SideWords::of(Side::Guest);
        let say_goodbye = |ending: Ending| words[guest.goodbye].store(ending as u32, Release);
        let directory = Directory::read(words).map_err(|refusal| {
            let (reason, goodbye) = match refusal {
                Refusal::Foreign(reason) => (reason, None),
                Refusal::Incompatible(reason) => (reason, Some(Ending::Incompatible)),
                Refusal::Damaged(reason) => (reason, Some(Ending::Broken)),
            };
            goodbye.map(say_goodbye);
            BridgeError::refused(path, reason)
        })?;
        if words[host.identity].load(Acquire) == 0 {
            return Err(BridgeError::refused(path, "its host's identity is 0"));
        }
        let is_set = |at: usize| words[at].load(Acquire) != 0;
        if is_set(guest.identity) || is_set(host.goodbye) {
            // An earlier guest had it. This spares the host ten seconds of waiting for that one.
            say_goodbye(Ending::Replaced);
            return Ok(None);
        }
        let first_heartbeat = words[host.heartbeat].load(Acquire);
        Ok(Some(Self { mapping, directory, first_heartbeat }))
    }

    fn has_living_host(&self, folder: &Folder) -> bool {
        let heartbeat = &self.mapping.words()[SideWords::of(Side::Host).heartbeat];
        self.mapping.is_whole()
            && (folder.has_peer() || heartbeat.load(Acquire) != self.first_heartbeat)
    }
}
