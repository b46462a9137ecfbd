//! The host's end: it makes each mapping, and waits for a guest to claim it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::folder::{Folder, private_file};
use super::layout::{Channel, Directory};
use super::mapping::{Extent, Mapping};
use super::pulse::Pulse;
use super::{Ending, LinkEvent, Side};
use crate::BridgeError;
use crate::channels::{RingReader, RingWriter, SlotReader, SlotWriter, TripleReader};
use crate::error::Result;
use crate::messages::*;

/// The least time between two mappings, so that a guest which spoils each costs the host little.
const RENEWAL_INTERVAL: Duration = Duration::from_millis(500);

/// The host's ends of a link's channels.
#[derive(Debug)]
#[allow(missing_docs, reason = "each is named for its channel")]
pub struct HostChannels {
    pub host_state: SlotWriter<Extent, HostState>,
    pub guest_state: SlotReader<Extent, GuestState>,
    pub water: SlotWriter<Extent, Water>,
    pub actors: SlotWriter<Extent, Actors>,
    pub entities: SlotReader<Extent, Entities>,
    pub input: RingWriter<Extent, Input>,
    pub events: RingReader<Extent, Event>,
    pub collision: RingWriter<Extent, Collision>,
    pub render: RingReader<Extent, Render>,
    pub overlay: TripleReader<Extent, Overlay>,
}

/// A host's hold on a bridge.
#[derive(Debug)]
pub struct HostSide {
    offer: Option<Offer>,
    offered: Instant,
    overlay_pixels: usize,
    folder: Folder,
}

/// A mapping that has been published.
#[derive(Debug)]
struct Offer {
    pulse: Pulse,
    channels: HostChannels,
    is_claimed: bool,
}

impl HostSide {
    /// Takes the host's lock, and publishes a first mapping.
    pub fn open(path: &Path, overlay_pixels: usize) -> Result<Self> {
        let folder = Folder::enter(path, Side::Host)?;
        let mut side = Self { offer: None, offered: Instant::now(), overlay_pixels, folder };
        side.make_offer()?;
        Ok(side)
    }

    /// Counts a heartbeat, and keeps a mapping on offer.
    pub fn poll(&mut self) -> Option<LinkEvent> {
        let Some(offer) = &mut self.offer else {
            let is_due = self.offered.elapsed() >= RENEWAL_INTERVAL;
            return is_due.then(|| self.make_offer())?.err().map(LinkEvent::Failed);
        };
        if let Err(ending) = offer.pulse.beat(&self.folder) {
            return self.end(ending);
        }
        let is_new = offer.pulse.has_peer() && !offer.is_claimed;
        offer.is_claimed = offer.pulse.has_peer();
        is_new.then_some(LinkEvent::Linked)
    }

    /// The channels, while a guest is linked.
    pub fn channels(&mut self) -> Option<&mut HostChannels> {
        self.offer.as_mut().filter(|offer| offer.is_claimed).map(|offer| &mut offer.channels)
    }

    /// Gives up the mapping. A later poll offers another.
    pub fn end(&mut self, ending: Ending) -> Option<LinkEvent> {
        let Offer { pulse, is_claimed, .. } = self.offer.take()?;
        pulse.end(ending);
        let refused = || BridgeError::refused(&self.folder.path, ending.to_string());
        match ending {
            _ if is_claimed => Some(LinkEvent::Unlinked(ending)),
            Ending::Incompatible => Some(LinkEvent::Failed(refused())),
            _ => None,
        }
    }

    /// Whether a guest holds its lock.
    pub fn has_guest(&self) -> bool {
        self.folder.has_peer()
    }

    /// The bridge's folder.
    pub fn path(&self) -> &Path {
        &self.folder.path
    }

    /// The file that takes what a guest prints.
    pub(crate) fn log_path(&self) -> PathBuf {
        self.path().join("guest.log")
    }

    /// Opens that file, to add to it.
    pub(crate) fn open_log(&self) -> io::Result<File> {
        private_file().create(true).append(true).open(self.log_path())
    }

    fn make_offer(&mut self) -> Result {
        self.offered = Instant::now();
        self.folder.remove_mappings();
        let (file, path) = self.folder.create_mapping()?;
        let directory = Directory::plan(self.overlay_pixels);
        let mapping = Mapping::allocate(file, directory.total_bytes()).map_err(|cause| {
            self.folder.remove_mappings();
            BridgeError::io("allocate", &path)(cause)
        })?;
        directory.write(mapping.words());
        let pulse = Pulse::start(mapping.clone(), Side::Host, &self.folder);
        self.folder.publish(&path)?;

        let extent = |channel| directory.extent(&mapping, channel);
        let channels = HostChannels {
            host_state: SlotWriter::new(extent(Channel::HostState)),
            guest_state: SlotReader::new(extent(Channel::GuestState)),
            water: SlotWriter::new(extent(Channel::Water)),
            actors: SlotWriter::new(extent(Channel::Actors)),
            entities: SlotReader::new(extent(Channel::Entities)),
            input: RingWriter::new(extent(Channel::Input)),
            events: RingReader::new(extent(Channel::Events)),
            collision: RingWriter::new(extent(Channel::Collision)),
            render: RingReader::new(extent(Channel::Render)),
            overlay: TripleReader::new(extent(Channel::Overlay)),
        };
        self.offer = Some(Offer { pulse, channels, is_claimed: false });
        Ok(())
    }
}

impl Drop for HostSide {
    fn drop(&mut self) {
        self.offer = None;
        self.folder.remove_mappings();
    }
}
