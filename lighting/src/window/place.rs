//! Where a window lies among the sections.
//!
//! It is 32 cells wide and never on the grid, so it overlaps 3×3 columns of sections. A *slab* is
//! nine such sections at one height.
//!
//! ```text
//!   ┌─────┬─────┬─────┐     seen from above: the nine sections of a slab,
//!   │0  ┌─┼1────┼2─┐  │     and the window around an edit (*)
//!   ├───┼─┼─────┼──┼──┤
//!   │3  │ │4  * │5 │  │
//!   ├───┼─┼─────┼──┼──┤
//!   │6  └─┼7────┼8─┘  │
//!   └─────┴─────┴─────┘
//! ```

use voxrt_core::{BlockBox, BlockPos, SectionPos};

/// The sections in a slab.
pub const SLAB_SECTIONS: usize = 9;
/// The layers of a window, each of which has a bit in a [`WindowLayers`].
pub const LAYERS: usize = u64::BITS as usize;
/// The most slabs that a window overlaps.
pub const SLABS: usize = LAYERS / 16 + 1;
/// The layers below the box that a window is placed around, and at least as many above it: one for
/// the box's neighbours, 14 for as far as a change travels, and one that is only read.
const MARGIN: usize = 16;
/// The greatest box that a window can be placed around.
pub const MAX_BOX: [u64; 3] = [24, (LAYERS - 2 * MARGIN) as u64, 24];

#[derive(Clone, Copy)]
pub struct Place {
    /// The window's least cell.
    corner: BlockPos,
}

impl Place {
    /// The window that has a box in its middle.
    pub fn around(cells: BlockBox) -> Self {
        let first = |least: i32, greatest: i32| {
            let first = (least + greatest).div_euclid(2) - 15;
            if first % 16 == 0 { first - 1 } else { first }
        };
        let [min, max] = [cells.min(), cells.max()];
        Self {
            corner: BlockPos::new(first(min.x, max.x), min.y - MARGIN as i32, first(min.z, max.z)),
        }
    }

    /// How far the window starts within its first sections, along x and along z. Each is from 1 to 15.
    #[inline(always)]
    pub fn offset(self) -> [usize; 2] {
        [self.corner.local().x(), self.corner.local().z()]
    }

    #[inline(always)]
    pub fn cell(self, [x, z]: [usize; 2], layer: usize) -> BlockPos {
        self.corner.offset([x as i32, layer as i32, z as i32])
    }

    /// The layers of a box that it was placed around.
    pub fn layers_of(self, cells: BlockBox) -> WindowLayers {
        WindowLayers::run((cells.min().y - self.corner.y) as usize, cells.size()[1] as usize)
    }

    #[inline(always)]
    pub fn slab_of(self, layer: usize) -> usize {
        (self.corner.local().y() + layer) / 16
    }

    /// The y of a layer within its sections.
    #[inline(always)]
    pub fn y_in_section(self, layer: usize) -> usize {
        (self.corner.local().y() + layer) % 16
    }

    /// The layers that lie in a slab.
    #[inline(always)]
    pub fn layers_in(self, slab: usize) -> WindowLayers {
        WindowLayers(((u128::from(u16::MAX) << (16 * slab)) >> self.corner.local().y()) as u64)
    }

    #[inline(always)]
    pub fn section(self, slab: usize, index: usize) -> SectionPos {
        self.corner.section().offset([index as i32 % 3, slab as i32, index as i32 / 3])
    }
}

/// Some of the layers of a window: bit n stands for layer n.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WindowLayers(u64);

impl WindowLayers {
    pub const NONE: Self = Self(0);

    fn run(first: usize, count: usize) -> Self {
        Self(((1 << count) - 1) << first)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn contains(self, layer: usize) -> bool {
        (self.0 >> layer) & 1 == 1
    }

    /// Adds a layer if `condition` holds, without a branch.
    #[inline(always)]
    pub fn insert_if(&mut self, layer: usize, condition: bool) {
        self.0 |= u64::from(condition) << layer;
    }

    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// These layers, and those just below them.
    #[inline(always)]
    pub fn with_those_below(self) -> Self {
        Self(self.0 | (self.0 >> 1))
    }

    /// These layers, and those just above and below them.
    #[inline(always)]
    pub fn grown(self) -> Self {
        Self(self.0 | (self.0 << 1) | (self.0 >> 1))
    }

    /// Its lowest layer and its highest. It must have one.
    #[inline(always)]
    pub fn ends(self) -> [usize; 2] {
        [self.0.trailing_zeros() as usize, self.0.ilog2() as usize]
    }

    /// Takes out its lowest layer.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        // The remainder changes nothing; it lets the compiler drop a caller's bounds checks.
        let lowest = self.0.trailing_zeros() as usize % LAYERS;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
