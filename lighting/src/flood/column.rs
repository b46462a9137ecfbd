//! Seeds that lie above each other, and where the window around them lies among the sections.
//!
//! The window is 32 cells wide with the seeds in its middle, so it overlaps up to 3×3 columns of
//! sections. A *slab* is nine such sections at one height.
//!
//! ```text
//!   ┌─────┬─────┬─────┐     seen from above: the nine sections of a slab,
//!   │0  ┌─┼1────┼2─┐  │     numbered as `SeedColumn::part` takes them,
//!   ├───┼─┼─────┼──┼──┤     and the window around the seeds (*)
//!   │3  │ │4  * │5 │  │
//!   ├───┼─┼─────┼──┼──┤
//!   │6  └─┼7────┼8─┘  │
//!   └─────┴─────┴─────┘
//! ```

use std::ops::Range;

use voxrt_core::internal::{Isa, Levels, NeighbourSet, Plane};
use voxrt_core::{BlockPos, SectionPos};

use super::digits::{self, Digits};
use super::window::{MARGIN, Placement};
use super::{Flood, NodeId, Seed, cell_in_layer};

/// The least level that is worth a window. Dimmer light is over before a window is filled.
const LEAST_LEVEL: usize = 5;
/// The tallest column of seeds.
const MAX_HEIGHT: i32 = u64::BITS as i32;
/// The most slabs that a window can span.
pub const MAX_SLABS: usize = (MAX_HEIGHT as usize + 2 * MARGIN) / 16 + 1;
/// The sections in a slab.
pub const SLAB_SECTIONS: usize = 9;

/// Seeds of one level that share their x and z.
pub struct SeedColumn {
    pub level: usize,
    /// The lowest seed. It lies in layer [`MARGIN`] of the window.
    pub foot: BlockPos,
    /// A bit for each seed, by its height above the foot.
    heights: u64,
    /// Where each section of a slab lies in the window.
    pub placements: [Placement; SLAB_SECTIONS],
}

/// The part of a window that lies in one section.
#[derive(Clone)]
pub struct WindowPart {
    pub pos: SectionPos,
    pub placement: Placement,
    /// The layers of the window in which the light can touch the section.
    pub layers: Range<usize>,
}

/// New light for some cells of a layer.
pub struct LayerChange<R> {
    pub cells: R,
    pub light: Digits<R>,
}

/// The x and z of a slab's section, from the middle one.
#[inline(always)]
fn offset_in_slab(index: usize) -> [i32; 2] {
    [index as i32 % 3 - 1, index as i32 / 3 - 1]
}

impl Flood {
    /// The brightest seeds, if they lie in one column and are worth a window.
    #[inline(always)]
    pub(super) fn brightest_column(&self) -> Option<SeedColumn> {
        let level = (LEAST_LEVEL..16).rfind(|&level| !self.seeds[level].is_empty())?;
        let seeds = &self.seeds[level];
        let section_of = |seed: &Seed| self.graph.nodes[seed.node as NodeId].pos;
        let y_of = |seed: &Seed| section_of(seed).y * 16 + i32::from(seed.y);
        let lowest = seeds.iter().min_by_key(|seed| y_of(seed))?;
        let section = section_of(lowest);
        let cell = lowest.cells.cells().next()?;
        let foot = section.block(cell_in_layer(lowest.y.into(), cell));
        let only_that_cell = Plane::single(cell);
        let mut heights = 0;
        for seed in seeds {
            let is_in_line =
                section_of(seed).column() == section.column() && seed.cells == only_that_cell;
            let height = y_of(seed) - foot.y;
            if !is_in_line || height >= MAX_HEIGHT {
                return None;
            }
            heights |= 1 << height;
        }
        let placements =
            std::array::from_fn(|index| Placement::new(offset_in_slab(index), foot.local()));
        Some(SeedColumn { level, foot, heights, placements })
    }
}

impl SeedColumn {
    /// The layers from its lowest seed to its highest.
    #[inline(always)]
    pub fn height(&self) -> usize {
        self.heights.ilog2() as usize + 1
    }

    /// Whether it has a seed so far above its foot.
    #[inline(always)]
    pub fn has_seed(&self, height: usize) -> bool {
        (self.heights >> height) & 1 == 1
    }

    /// The world's y of the window's first layer.
    #[inline(always)]
    fn bottom(&self) -> i32 {
        self.foot.y - MARGIN as i32
    }

    /// The slab that holds a layer of the window.
    #[inline(always)]
    pub fn slab_of(&self, layer: usize) -> usize {
        (self.y_in_section(0) + layer) / 16
    }

    /// The y within its section of a layer of the window.
    #[inline(always)]
    pub fn y_in_section(&self, layer: usize) -> usize {
        (self.bottom() as usize).wrapping_add(layer) % 16
    }

    /// The part of the window in one section of a slab.
    #[inline(always)]
    pub fn part(&self, slab: usize, index: usize) -> WindowPart {
        let [dx, dz] = offset_in_slab(index);
        let lowest_middle = BlockPos { y: self.bottom(), ..self.foot }.section();
        let pos = SectionPos::new(
            lowest_middle.x + dx,
            lowest_middle.y + slab as i32,
            lowest_middle.z + dz,
        );
        WindowPart { pos, placement: self.placements[index], layers: self.layers_within_reach(pos) }
    }

    #[inline(always)]
    fn layers_within_reach(&self, pos: SectionPos) -> Range<usize> {
        // Each step sideways to the section is one that the light cannot take up or down.
        let steps_to =
            |cell: i32, section: i32| (section * 16 - cell).max(cell - section * 16 - 15).max(0);
        let reach = self.level as i32 - steps_to(self.foot.x, pos.x) - steps_to(self.foot.z, pos.z);
        if reach < 0 {
            return 0..0;
        }
        let section_start = pos.y * 16 - self.bottom();
        let start = section_start.max(MARGIN as i32 - reach);
        let end = (section_start + 16).min((MARGIN + self.height()) as i32 + reach);
        start as usize..end.max(0) as usize
    }

    /// Gives `change` each of these layers of the window, with the light that a section has there,
    /// and stores what it returns. Returns the sections that can see a changed cell.
    #[inline(always)]
    pub fn change_layers<I: Isa>(
        &self,
        isa: I,
        layers: Range<usize>,
        levels: &mut Levels,
        mut change: impl FnMut(usize, Digits<I::Rows>) -> LayerChange<I::Rows>,
    ) -> NeighbourSet {
        let mut in_lowest = isa.splat(0);
        let mut in_any = isa.splat(0);
        let mut in_highest = isa.splat(0);
        for layer in layers {
            let y = self.y_in_section(layer);
            let old = levels.load(isa, y);
            let LayerChange { cells, light } = change(layer, old);
            digits::store(levels, y, digits::select(cells, light, old));
            in_any = in_any | cells;
            match y {
                0 => in_lowest = cells,
                15 => in_highest = cells,
                _ => {}
            }
        }
        NeighbourSet::of_layers(isa, [in_lowest, in_any, in_highest])
    }
}
