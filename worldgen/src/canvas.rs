//! The blocks that terrain is made of, and one section of them while it is painted.

use voxrt_core::SECTION_VOLUME;

macro_rules! materials {
    ($($material:ident: $name:literal,)*) => {
        /// An index into the generator's palette.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u16)]
        pub(crate) enum Material { $($material),* }

        /// The state that each [`Material`] stands for.
        pub(crate) const NAMES: &[&str] = &[$($name),*];
    };
}

materials! {
    Air: "air",
    Water: "water",
    Lava: "lava",
    Bedrock: "bedrock",
    Stone: "stone",
    Deepslate: "deepslate",
    Dirt: "dirt",
    GrassBlock: "grass_block",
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
    ShortGrass: "short_grass",
    Fern: "fern",
    Dandelion: "dandelion",
    Poppy: "poppy",
    Cornflower: "cornflower",
    Daisy: "oxeye_daisy",
}

/// A position on a canvas: x and z count from its column's corner, and y is the world's.
pub(crate) type CanvasPos = [i32; 3];

/// The index of an x and a z, each from 0 to 15, in a layer or among a column's plots.
#[inline]
pub(crate) fn plot_index(x: i32, z: i32) -> usize {
    (x + 16 * z) as usize
}

/// The x and the z that have this [`plot_index`].
#[inline]
pub(crate) fn plot_position(index: usize) -> [i32; 2] {
    [(index % 16) as i32, (index / 16) as i32]
}

/// One section while it is painted. What falls outside it is dropped.
pub(crate) struct Canvas {
    /// The y of its lowest layer.
    pub bottom: i32,
    /// Each a [`Material`], at `x + 16z + 256y`.
    pub cells: [u16; SECTION_VOLUME],
}

impl Canvas {
    pub fn new(bottom: i32) -> Self {
        Self { bottom, cells: [Material::Air as u16; SECTION_VOLUME] }
    }

    /// Each layer, with its y.
    pub fn layers(&mut self) -> impl Iterator<Item = (i32, &mut [u16; 256])> {
        (self.bottom..).zip(self.cells.as_chunks_mut().0)
    }

    #[inline]
    fn index(&self, [x, y, z]: CanvasPos) -> Option<usize> {
        let y = y - self.bottom;
        // The union of the coordinates' bits is from 0 to 15 only if each of them is.
        let is_inside = (0..16).contains(&(x | y | z));
        is_inside.then(|| (x + 16 * z + 256 * y) as usize)
    }

    /// Whether a position is on the canvas and holds `material`.
    #[inline]
    pub fn holds(&self, position: CanvasPos, material: Material) -> bool {
        self.index(position).is_some_and(|index| self.cells[index] == material as u16)
    }

    /// Paints a position, if it is on the canvas.
    #[inline]
    pub fn set(&mut self, position: CanvasPos, material: Material) {
        if let Some(index) = self.index(position) {
            self.cells[index] = material as u16;
        }
    }

    /// Paints a position only if it holds `old`.
    #[inline]
    pub fn replace(&mut self, position: CanvasPos, old: Material, new: Material) {
        if self.holds(position, old) {
            self.set(position, new);
        }
    }
}
