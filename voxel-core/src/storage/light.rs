//! Stored light, by section and channel.

use std::sync::Arc;

use crate::SectionPos;
use crate::collections::{Keyed, ShardedTable};
use crate::kernel::Levels;

/// The light in a cell, each from 0 to 15.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Light {
    /// From blocks that glow.
    pub block: u8,
    /// From the sky, whatever the time of day.
    pub sky: u8,
}

/// One kind of light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// From the sky.
    Sky,
    /// From blocks that glow.
    Block,
    /// The red part of block light.
    Red,
    /// Its green part.
    Green,
    /// Its blue part.
    Blue,
}

impl Channel {
    /// All five, in the order of their numbers.
    pub const ALL: [Channel; 5] =
        [Channel::Sky, Channel::Block, Channel::Red, Channel::Green, Channel::Blue];
}

/// The array of each channel, if it has one.
type Arrays = [Option<Arc<Levels>>; 5];

/// A level for each channel, in four bits each.
#[derive(Clone, Copy, Debug, PartialEq)]
struct ChannelLevels(u32);

impl ChannelLevels {
    const DARK: Self = Self(0);
    const BITS: u32 = 4;
    const MASK: u32 = 0xF;

    #[inline(always)]
    fn get(self, channel: Channel) -> u8 {
        ((self.0 >> (Self::BITS * channel as u32)) & Self::MASK) as u8
    }

    #[inline(always)]
    fn set(&mut self, channel: Channel, level: u8) {
        let shift = Self::BITS * channel as u32;
        self.0 = (self.0 & !(Self::MASK << shift)) | (u32::from(level) << shift);
    }
}

/// The light of one section. A channel with one level throughout holds no array.
#[derive(Clone, Debug)]
pub struct SectionLight {
    pos: SectionPos,
    /// The level of each channel that has no array, and 0 for the rest.
    uniform: ChannelLevels,
    arrays: Option<Box<Arrays>>,
}

impl Keyed for SectionLight {
    type Key = SectionPos;

    #[inline(always)]
    fn key(&self) -> SectionPos {
        self.pos
    }
}

impl SectionLight {
    /// No light in any channel.
    pub const fn dark(pos: SectionPos) -> Self {
        Self { pos, uniform: ChannelLevels::DARK, arrays: None }
    }

    /// The section that it belongs to.
    pub fn pos(&self) -> SectionPos {
        self.pos
    }

    /// The level of each cell in one channel.
    #[inline(always)]
    pub fn levels(&self, channel: Channel) -> &Levels {
        self.array(channel).unwrap_or(Levels::constant(self.uniform.get(channel)))
    }

    /// The level, if every cell has the same.
    #[inline(always)]
    pub fn as_uniform(&self, channel: Channel) -> Option<u8> {
        self.array(channel).is_none().then_some(self.uniform.get(channel))
    }

    /// Gives every cell one level in a channel.
    pub fn set_uniform(&mut self, channel: Channel, level: u8) {
        self.store_uniform(channel, level, &mut Spares::default());
    }

    /// Replaces one channel.
    pub fn set(&mut self, channel: Channel, levels: &Levels) {
        match levels.as_uniform() {
            Some(level) => self.set_uniform(channel, level),
            None => self.store_array(channel, levels, &mut Spares::default()),
        }
    }

    #[inline(always)]
    fn array(&self, channel: Channel) -> Option<&Levels> {
        self.arrays.as_ref()?[channel as usize].as_deref()
    }

    fn is_dark(&self) -> bool {
        self.uniform == ChannelLevels::DARK && self.arrays.is_none()
    }

    fn store_array(&mut self, channel: Channel, levels: &Levels, spares: &mut Spares) {
        self.uniform.set(channel, 0);
        let arrays = self.arrays.get_or_insert_with(|| spares.slots.pop().unwrap_or_default());
        let slot = &mut arrays[channel as usize];
        if slot.is_none() {
            *slot = spares.levels.pop();
        }
        match slot.as_mut().and_then(Arc::get_mut) {
            Some(array) => *array = *levels,
            None => *slot = Some(Arc::new(*levels)),
        }
    }

    fn store_uniform(&mut self, channel: Channel, level: u8, spares: &mut Spares) {
        self.uniform.set(channel, level);
        let array = self.arrays.as_mut().and_then(|arrays| arrays[channel as usize].take());
        let slots = self.arrays.take_if(|arrays| arrays.iter().all(Option::is_none));
        spares.keep(array, slots);
    }

    fn heap_bytes(&self) -> usize {
        let bytes =
            |arrays: &Arrays| size_of::<Arrays>() + arrays.iter().flatten().count() * ARRAY_BYTES;
        self.arrays.as_deref().map_or(0, bytes)
    }
}

/// The heap bytes of an array, whose counters are padded to its alignment.
const ARRAY_BYTES: usize = size_of::<Levels>() + align_of::<Levels>();

/// Arrays that fell out of use, so that a light that comes and goes allocates nothing.
#[derive(Clone, Debug, Default)]
struct Spares {
    /// The most that each list keeps.
    limit: usize,
    levels: Vec<Arc<Levels>>,
    #[expect(clippy::vec_box, reason = "the boxes are what is kept for reuse")]
    slots: Vec<Box<Arrays>>,
}

impl Spares {
    fn keep(&mut self, levels: Option<Arc<Levels>>, slots: Option<Box<Arrays>>) {
        if self.levels.len() < self.limit {
            self.levels.extend(levels);
        }
        if self.slots.len() < self.limit {
            self.slots.extend(slots);
        }
    }
}

/// The light of the sections in and next to those with blocks: what a light engine writes and a
/// mesher reads. A section that is dark throughout takes no room.
#[derive(Clone, Debug)]
pub struct LightMap {
    sections: ShardedTable<SectionLight>,
    heap_bytes: usize,
    spares: Spares,
    coloured: bool,
}

/// Writing stored light, and reading it as bit planes.
#[easy_ext::ext(LightMapExt)]
pub impl LightMap {
    /// A map in which every section is dark.
    fn new(coloured: bool) -> Self {
        // One light touches at most 27 sections.
        let block_channels = if coloured { 4 } else { 1 };
        let spares = Spares { limit: 27 * block_channels, ..Spares::default() };
        Self { sections: ShardedTable::default(), heap_bytes: 0, spares, coloured }
    }

    /// Whether it has the red, green and blue channels.
    #[inline]
    fn is_coloured(&self) -> bool {
        self.coloured
    }

    /// The light of a section, which is dark if none is stored.
    #[inline(always)]
    fn get(&self, pos: SectionPos) -> &SectionLight {
        static DARK: SectionLight = SectionLight::dark(SectionPos::new(0, 0, 0));
        self.sections.find(pos).unwrap_or(&DARK)
    }

    /// The sections that are not dark, in no particular order.
    fn sections(&self) -> impl Iterator<Item = &SectionLight> {
        self.sections.iter()
    }

    /// Replaces all channels of a section.
    fn insert(&mut self, light: SectionLight) {
        if light.is_dark() {
            return self.remove(light.pos);
        }
        let stored = self.sections.find_or_add(light.pos, || SectionLight::dark(light.pos));
        self.heap_bytes = self.heap_bytes - stored.heap_bytes() + light.heap_bytes();
        *stored = light;
    }

    /// Replaces one channel of a section.
    fn set(&mut self, pos: SectionPos, channel: Channel, levels: &Levels) {
        match levels.as_uniform() {
            Some(level) => self.set_uniform(pos, channel, level),
            None => *self.levels_mut(pos, channel) = *levels,
        }
    }

    /// One channel of a section as an array to change. If that leaves one level in every cell, follow
    /// it with [`Self::set_uniform`].
    #[inline]
    fn levels_mut(&mut self, pos: SectionPos, channel: Channel) -> &mut Levels {
        let light = self.sections.find_or_add(pos, || SectionLight::dark(pos));
        if let Some(level) = light.as_uniform(channel) {
            self.heap_bytes -= light.heap_bytes();
            light.store_array(channel, Levels::constant(level), &mut self.spares);
            self.heap_bytes += light.heap_bytes();
        }
        let slot = &mut light.arrays.get_or_insert_default()[channel as usize];
        Arc::make_mut(slot.as_mut().expect("it has just been stored"))
    }

    /// Gives every cell of a section one level in a channel.
    fn set_uniform(&mut self, pos: SectionPos, channel: Channel, level: u8) {
        let light = self.sections.find_or_add(pos, || SectionLight::dark(pos));
        self.heap_bytes -= light.heap_bytes();
        light.store_uniform(channel, level, &mut self.spares);
        self.heap_bytes += light.heap_bytes();
        if light.is_dark() {
            self.remove(pos);
        }
    }

    /// The light of just these sections, for a job on another thread.
    fn snapshot(&self, sections: impl IntoIterator<Item = SectionPos>) -> LightMap {
        let mut part = Self::new(self.coloured);
        for pos in sections {
            part.insert(SectionLight { pos, ..self.get(pos).clone() });
        }
        part
    }

    /// Makes a section dark.
    fn remove(&mut self, pos: SectionPos) {
        self.heap_bytes -= self.sections.take(pos).map_or(0, |light| light.heap_bytes());
    }

    /// The bytes that the map holds on the heap.
    fn memory_bytes(&self) -> usize {
        let spare =
            self.spares.levels.len() * ARRAY_BYTES + self.spares.slots.len() * size_of::<Arrays>();
        self.sections.memory_bytes() + self.heap_bytes + spare
    }
}
