//! The header of a mapping, and its directory of channels. Places in the header count words.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::Side;
use super::mapping::{Extent, Mapping};
use crate::limits::MAX_PATCHES;

const MAGIC: [u32; 2] = [u32::from_le_bytes(*b"voxr"), u32::from_le_bytes(*b"tbrg")];
/// It rises only with a change that a peer could not pass over.
pub const VERSION: u32 = 1;

const VERSION_AT: usize = 2;
const SIZE_AT: usize = 3;
const CHANNEL_COUNT_AT: usize = 4;
const DIRECTORY_AT: usize = 64;
/// An entry of the directory is an id, an offset, a size and a word of 0.
const ENTRY_WORDS: usize = 4;

pub const HEADER_BYTES: usize = 4096;
pub const MOST_BYTES: usize = 1 << 30;
const MOST_CHANNELS: usize = (HEADER_BYTES / 4 - DIRECTORY_AT) / ENTRY_WORDS;
/// Each channel starts on a multiple of this.
const ALIGNMENT: usize = 64;

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;
/// The bytes before a ring's data, or before a triple buffer's slots.
const CURSOR_BYTES: usize = 128;
const LEAST_SLOT_BYTES: usize = KIB;
const LEAST_RING_DATA: usize = KIB;

/// The words that one side writes in the header.
#[derive(Clone, Copy, Debug)]
pub struct SideWords {
    pub identity: usize,
    pub heartbeat: usize,
    pub goodbye: usize,
}

impl SideWords {
    /// The word after the identity has the side's feature bits, of which there are none yet.
    pub fn of(side: Side) -> Self {
        let first = match side {
            Side::Host => 16,
            Side::Guest => 32,
        };
        Self { identity: first, heartbeat: first + 2, goodbye: first + 3 }
    }
}

/// The channels, by their ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    HostState = 1,
    GuestState = 2,
    Water = 3,
    Actors = 4,
    Entities = 5,
    Input = 6,
    Events = 7,
    Collision = 8,
    Render = 9,
    Overlay = 10,
}

impl Channel {
    const ALL: [Self; 10] = [
        Self::HostState,
        Self::GuestState,
        Self::Water,
        Self::Actors,
        Self::Entities,
        Self::Input,
        Self::Events,
        Self::Collision,
        Self::Render,
        Self::Overlay,
    ];

    /// The size that our own host gives it.
    fn usual_bytes(self, overlay_pixels: usize) -> usize {
        match self {
            Self::HostState | Self::GuestState => KIB,
            Self::Water => 4 * KIB,
            Self::Actors => 16 * KIB,
            Self::Entities => 64 * KIB,
            Self::Input | Self::Events => CURSOR_BYTES + 64 * KIB,
            Self::Collision => CURSOR_BYTES + 2 * MIB,
            Self::Render => CURSOR_BYTES + 8 * MIB,
            Self::Overlay => {
                let slot = 4 * overlay_pixels + OVERLAY_HEAD_BYTES + LEAST_SLOT_BYTES;
                CURSOR_BYTES + 3 * slot.next_multiple_of(ALIGNMENT)
            }
        }
    }

    fn allows_size(self, bytes: usize) -> bool {
        let after_cursors = bytes.saturating_sub(CURSOR_BYTES);
        match self {
            Self::Input | Self::Events | Self::Collision | Self::Render => {
                after_cursors.is_power_of_two() && after_cursors >= LEAST_RING_DATA
            }
            Self::Overlay => {
                after_cursors.is_multiple_of(3 * 4) && after_cursors >= 3 * LEAST_SLOT_BYTES
            }
            _ => bytes.is_multiple_of(4) && (LEAST_SLOT_BYTES..=MIB).contains(&bytes),
        }
    }
}

/// The most bytes of an overlay that are not pixels: its size and its count, and five words for each patch.
pub const OVERLAY_HEAD_BYTES: usize = 4 * (3 + 5 * MAX_PATCHES);

/// Why a header cannot be used.
#[derive(Debug)]
pub enum Refusal {
    /// It is not a bridge's, so nothing may be written to it.
    Foreign(String),
    Incompatible(String),
    Damaged(String),
}

/// Where each channel lies, in bytes. Each side keeps this in private, and never reads it again.
#[derive(Clone, Debug)]
pub struct Directory([Range<usize>; Channel::ALL.len()]);

impl Directory {
    pub fn plan(overlay_pixels: usize) -> Self {
        let mut end = HEADER_BYTES;
        Self(Channel::ALL.map(|channel| {
            let start = end.next_multiple_of(ALIGNMENT);
            end = start + channel.usual_bytes(overlay_pixels);
            start..end
        }))
    }

    pub fn total_bytes(&self) -> usize {
        self.0.iter().map(|range| range.end).max().unwrap_or(HEADER_BYTES)
    }

    /// Fills in the header of a mapping that has only zeros.
    pub fn write(&self, words: &[AtomicU32]) {
        let set = |at: usize, value: usize| words[at].store(value as u32, Relaxed);
        for (word, value) in words.iter().zip(MAGIC) {
            word.store(value, Relaxed);
        }
        set(VERSION_AT, VERSION as usize);
        set(SIZE_AT, self.total_bytes());
        set(CHANNEL_COUNT_AT, Channel::ALL.len());
        for (index, (channel, range)) in Channel::ALL.into_iter().zip(&self.0).enumerate() {
            let entry = DIRECTORY_AT + index * ENTRY_WORDS;
            set(entry, channel as usize);
            set(entry + 1, range.start);
            set(entry + 2, range.len());
        }
    }

    /// Checks the header of a mapping that has at least [`HEADER_BYTES`].
    pub fn read(words: &[AtomicU32]) -> Result<Self, Refusal> {
        let get = |at: usize| words[at].load(Relaxed) as usize;
        if !has_magic(words) {
            return Err(Refusal::Foreign("it does not start with `voxrtbrg`".into()));
        }
        let version = get(VERSION_AT);
        if version != VERSION as usize {
            let reason = format!("it has version {version} of the protocol, and not {VERSION}");
            return Err(Refusal::Incompatible(reason));
        }
        let size = get(SIZE_AT);
        if size > size_of_val(words) {
            let found = size_of_val(words);
            return Err(Refusal::Damaged(format!("it is short: it has {found} of {size} bytes")));
        }
        let entries = Vec::from_iter((0..get(CHANNEL_COUNT_AT).min(MOST_CHANNELS)).map(|index| {
            let entry = DIRECTORY_AT + index * ENTRY_WORDS;
            let start = get(entry + 1);
            (get(entry), start..start.saturating_add(get(entry + 2)))
        }));

        let mut ranges = Channel::ALL.map(|_| 0..0);
        for (index, channel) in Channel::ALL.into_iter().enumerate() {
            let damaged = |what| Refusal::Damaged(format!("its channel {channel:?} {what}"));
            let entry = entries.iter().find(|(id, _)| *id == channel as usize);
            let (_, range) = entry.ok_or_else(|| damaged("is not in the directory"))?;
            let overlaps =
                |other: &Range<usize>| range.start < other.end && other.start < range.end;
            if range.start < HEADER_BYTES || range.end > size || ranges.iter().any(overlaps) {
                return Err(damaged("leaves the file, or overlaps another or the header"));
            }
            if !range.start.is_multiple_of(ALIGNMENT) {
                return Err(damaged("does not start on a multiple of 64"));
            }
            if !channel.allows_size(range.len()) {
                return Err(damaged("has a size that is not allowed"));
            }
            ranges[index] = range.clone();
        }
        Ok(Self(ranges))
    }

    pub fn extent(&self, mapping: &Arc<Mapping>, channel: Channel) -> Extent {
        let Range { start, end } = self.0[channel as usize - 1];
        Extent::new(mapping, start / 4..end / 4)
    }
}

pub fn has_magic(words: &[AtomicU32]) -> bool {
    words.iter().zip(MAGIC).all(|(word, value)| word.load(Relaxed) == value)
}
