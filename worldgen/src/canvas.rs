//! The blocks that terrain is made of, and one section of them while it is painted.

use voxrt_core::SECTION_VOLUME;

macro_rules! kinds {
    ($($kind:ident: $name:literal,)*) => {
        /// An index into the generator's palette.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u16)]
        pub(crate) enum Kind { $($kind),* }

        /// The state that each [`Kind`] stands for.
        pub(crate) const NAMES: &[&str] = &[$($name),*];
    };
}

kinds! {
    Air: "air",
    Water: "water",
    Lava: "lava",
    Bedrock: "bedrock",
    Stone: "stone",
    Deepslate: "deepslate",
    Dirt: "dirt",
    Turf: "grass_block",
    Sand: "sand",
    Sandstone: "sandstone",
    Gravel: "gravel",
    Snow: "snow_block",
    Coal: "coal_ore",
    Copper: "copper_ore",
    Iron: "iron_ore",
    Gold: "gold_ore",
    DeepIron: "deepslate_iron_ore",
    DeepGold: "deepslate_gold_ore",
    DeepRedstone: "deepslate_redstone_ore",
    DeepDiamond: "deepslate_diamond_ore",
    OakLog: "oak_log",
    OakLeaves: "oak_leaves",
    BirchLog: "birch_log",
    BirchLeaves: "birch_leaves",
    SpruceLog: "spruce_log",
    SpruceLeaves: "spruce_leaves",
    Grass: "short_grass",
    Fern: "fern",
    Dandelion: "dandelion",
    Poppy: "poppy",
    Cornflower: "cornflower",
    Daisy: "oxeye_daisy",
}

/// A place on a canvas: x and z count from its column's corner, and y is the world's.
pub(crate) type Place = [i32; 3];

pub(crate) struct Canvas {
    /// The y of its lowest layer.
    pub bottom: i32,
    /// Each a [`Kind`], at `x + 16z + 256y`.
    pub cells: [u16; SECTION_VOLUME],
}

impl Canvas {
    pub fn new(bottom: i32) -> Self {
        Self { bottom, cells: [Kind::Air as u16; SECTION_VOLUME] }
    }

    /// Each layer, with its y.
    pub fn layers(&mut self) -> impl Iterator<Item = (i32, &mut [u16; 256])> {
        (self.bottom..).zip(self.cells.as_chunks_mut().0)
    }

    #[inline]
    fn index(&self, [x, y, z]: Place) -> Option<usize> {
        let y = y - self.bottom;
        ((x | y | z) & !15 == 0).then(|| (x + 16 * z + 256 * y) as usize)
    }

    /// Whether a place is on the canvas and holds `kind`.
    #[inline]
    pub fn holds(&self, place: Place, kind: Kind) -> bool {
        self.index(place).is_some_and(|index| self.cells[index] == kind as u16)
    }

    /// Paints a place, if it is on the canvas.
    #[inline]
    pub fn set(&mut self, place: Place, kind: Kind) {
        if let Some(index) = self.index(place) {
            self.cells[index] = kind as u16;
        }
    }

    #[inline]
    pub fn replace(&mut self, place: Place, old: Kind, new: Kind) {
        if self.holds(place, old) {
            self.set(place, new);
        }
    }
}
