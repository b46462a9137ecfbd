//! Stored light, by section and channel.

use crate::SectionPos;
use crate::collections::{Keyed, ShardedTable};
use crate::kernel::{Levels, LevelsMut, LevelsRef, PackedLevels, SpareLayers};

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

/// The light of a section in which some channel has more than one level.
#[derive(Clone, Debug)]
struct Arrays {
    sky_and_block: [PackedLevels; 2],
    /// `None` stands for darkness.
    colours: Option<Box<[PackedLevels; 3]>>,
}

impl Arrays {
    const DARK: Self =
        Self { sky_and_block: [const { PackedLevels::uniform(0) }; 2], colours: None };

    #[inline(always)]
    fn get(&self, channel: Channel) -> Option<&PackedLevels> {
        match (channel as usize).checked_sub(self.sky_and_block.len()) {
            None => Some(&self.sky_and_block[channel as usize]),
            Some(colour) => Some(&self.colours.as_ref()?[colour]),
        }
    }

    #[inline]
    fn get_mut(&mut self, channel: Channel) -> &mut PackedLevels {
        match (channel as usize).checked_sub(self.sky_and_block.len()) {
            None => &mut self.sky_and_block[channel as usize],
            Some(colour) => {
                let dark = || Box::new([const { PackedLevels::uniform(0) }; 3]);
                &mut self.colours.get_or_insert_with(dark)[colour]
            }
        }
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        let of_all = |all: &[PackedLevels]| all.iter().map(PackedLevels::heap_bytes).sum::<usize>();
        let colours = self.colours.as_deref().map_or(0, |all| size_of_val(all) + of_all(all));
        size_of::<Self>() + of_all(&self.sky_and_block) + colours
    }
}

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

/// The light of one section. With one level throughout in each channel, it holds no arrays.
#[derive(Clone, Debug)]
pub struct SectionLight {
    pos: SectionPos,
    /// The level of each channel, if there are no arrays.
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
    pub fn levels(&self, channel: Channel) -> LevelsRef<'_> {
        match &self.arrays {
            Some(arrays) => arrays.get(channel).map_or(LevelsRef::uniform(0), PackedLevels::as_ref),
            None => LevelsRef::uniform(self.uniform.get(channel)),
        }
    }

    /// Whether both have one level in every cell of each channel, and the same.
    #[inline]
    pub fn is_evenly_lit_as(&self, other: &Self) -> bool {
        self.arrays.is_none() && other.arrays.is_none() && self.uniform == other.uniform
    }

    /// Gives every cell one level in a channel.
    #[inline]
    pub fn set_uniform(&mut self, channel: Channel, level: u8) {
        self.store_uniform(channel, level, &mut Spares::default());
    }

    /// Replaces one channel.
    pub fn set(&mut self, channel: Channel, levels: &Levels) {
        self.store(channel, PackedLevels::of(levels), &mut Spares::default());
    }

    /// The same, for light that is packed already.
    pub(super) fn set_packed(&mut self, channel: Channel, levels: PackedLevels) {
        self.store(channel, levels, &mut Spares::default());
    }

    fn is_dark(&self) -> bool {
        self.uniform == ChannelLevels::DARK && self.arrays.is_none()
    }

    fn store(&mut self, channel: Channel, levels: PackedLevels, spares: &mut Spares) {
        match levels.as_ref().as_uniform() {
            Some(level) => self.store_uniform(channel, level, spares),
            None => *self.arrays_mut(spares).get_mut(channel) = levels,
        }
    }

    #[inline]
    fn store_uniform(&mut self, channel: Channel, level: u8, spares: &mut Spares) {
        match self.arrays {
            Some(_) => self.replace_array(channel, level, spares),
            None => self.uniform.set(channel, level),
        }
    }

    /// Gives a channel one level, and the arrays up if no other channel needs them.
    fn replace_array(&mut self, channel: Channel, level: u8, spares: &mut Spares) {
        if level > 0 || self.levels(channel).as_uniform() != Some(0) {
            let array = self.arrays_mut(spares).get_mut(channel);
            spares.keep_layers(std::mem::replace(array, PackedLevels::uniform(level)));
        }
        let mut uniform = ChannelLevels::DARK;
        for channel in Channel::ALL {
            let Some(level) = self.levels(channel).as_uniform() else { return };
            uniform.set(channel, level);
        }
        self.uniform = uniform;
        spares.keep_arrays(self.arrays.take());
    }

    #[inline]
    fn arrays_mut(&mut self, spares: &mut Spares) -> &mut Arrays {
        let uniform = self.uniform;
        self.arrays.get_or_insert_with(|| {
            let mut arrays = spares.arrays.pop().unwrap_or_else(|| Box::new(Arrays::DARK));
            for channel in Channel::ALL {
                let level = uniform.get(channel);
                if level > 0 || arrays.get(channel).is_some() {
                    *arrays.get_mut(channel) = PackedLevels::uniform(level);
                }
            }
            arrays
        })
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.arrays.as_deref().map_or(0, Arrays::heap_bytes)
    }
}

/// What has fallen out of use, so that a light that comes and goes allocates nothing.
#[derive(Clone, Debug, Default)]
struct Spares {
    /// The most that each list keeps.
    limit: usize,
    layers: Vec<SpareLayers>,
    #[expect(clippy::vec_box, reason = "the boxes are what is kept for reuse")]
    arrays: Vec<Box<Arrays>>,
}

impl Spares {
    fn keep_layers(&mut self, levels: PackedLevels) {
        if self.layers.len() < self.limit {
            self.layers.extend(levels.into_spare());
        }
    }

    fn keep_arrays(&mut self, arrays: Option<Box<Arrays>>) {
        if self.arrays.len() < self.limit {
            self.arrays.extend(arrays);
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

impl LightMap {
    fn replace(&mut self, pos: SectionPos, channel: Channel, levels: PackedLevels) {
        let light = self.sections.find_or_add(pos, || SectionLight::dark(pos));
        self.heap_bytes -= light.heap_bytes();
        light.store(channel, levels, &mut self.spares);
        self.heap_bytes += light.heap_bytes();
        if light.is_dark() {
            self.remove(pos);
        }
    }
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
        self.replace(pos, channel, PackedLevels::of(levels));
    }

    /// One channel of a section, to change. If that leaves one level in every cell, follow it with
    /// [`Self::set_uniform`].
    #[inline]
    fn levels_mut(&mut self, pos: SectionPos, channel: Channel) -> LevelsMut<'_> {
        let light = self.sections.find_or_add(pos, || SectionLight::dark(pos));
        self.heap_bytes -= light.heap_bytes();
        let arrays = light.arrays_mut(&mut self.spares);
        let levels = arrays.get_mut(channel);
        if levels.as_mut().is_none() {
            levels.move_to(self.spares.layers.pop().unwrap_or_default());
        }
        self.heap_bytes += arrays.heap_bytes();
        arrays.get_mut(channel).as_mut().expect("it has just been given room")
    }

    /// Gives every cell of a section one level in a channel.
    fn set_uniform(&mut self, pos: SectionPos, channel: Channel, level: u8) {
        self.replace(pos, channel, PackedLevels::uniform(level));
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
        let spare = self.spares.layers.len() * SpareLayers::BYTES
            + self.spares.arrays.len() * size_of::<Arrays>();
        self.sections.memory_bytes() + self.heap_bytes + spare
    }
}
