//! The baseline for light: a queue over flat, walled byte arrays, with the game's rules.
//!
//! It is as fast as we can make a plain flood fill. Its height map and its list of emitters are
//! made beforehand and not timed, and shapes are looked at only next to a block that has one.

use std::ops::Range;
use std::sync::Arc;

use voxrt::blocks::SectionMap;
use voxrt::internal::{BlockTableExt, BoxArraysExt, FaceMask, TraitsExt};
use voxrt::{BlockBox, BlockId, BlockPos, BlockTable, Face, Light};

/// The bits of a cell's cost that hold the light lost on entering it.
const LOSS: u8 = 0x1F;
/// In a cell's cost: the block lets direct sky light in.
const CLEAR: u8 = 0x20;
/// In a cell's cost: the block has a light shape.
const SHAPED: u8 = 0x40;
/// In a cell's cost: the block gives light.
const GLOWS: u8 = 0x80;

const DIRECT_SKY: u8 = 15;

/// A scene's blocks and light, a byte for each cell and channel.
pub struct Flood {
    grid: Grid,
    sky: Vec<u8>,
    block: Vec<u8>,
    /// For each column, the lowest layer that direct sky light reaches.
    heights: Vec<u16>,
    emitters: Vec<u32>,
    /// The cells whose light has yet to spread.
    queue: Vec<u32>,
    /// The cells that have been put out, each with the level that it had.
    removals: Vec<(u32, u8)>,
}

struct Grid {
    table: Arc<BlockTable>,
    /// The scene, with a wall of one cell on every side.
    area: BlockBox,
    /// What to add to an index for each [`Face`].
    steps: [usize; 6],
    /// The cells in one layer.
    layer: usize,
    blocks: Vec<BlockId>,
    /// The light lost on entering each cell, with the flags above.
    costs: Vec<u8>,
}

impl Flood {
    /// Copies the blocks of a box. Nothing is lit yet.
    pub fn new(map: &SectionMap, bounds: BlockBox) -> Self {
        let area = bounds.grown(1);
        let [width, _, depth] = area.size().map(|cells| cells as usize);
        let mut blocks = vec![BlockId::UNKNOWN; area.volume() as usize];
        map.read_box(area, &mut blocks).expect("a box in range");
        let table = map.table().clone();
        let layer = width * depth;
        let steps = Face::ALL.map(|face| {
            let [x, y, z] = face.normal().map(|along| along as isize);
            (x + z * width as isize + y * layer as isize) as usize
        });
        let costs = blocks.iter().map(|&block| cost(&table, block)).collect();
        let grid = Grid { table, area, steps, layer, blocks, costs };
        let heights = (0..layer).map(|column| grid.height(column)).collect();
        let cells = grid.blocks.len();
        let emitters =
            (0..cells as u32).filter(|&index| grid.emission(index as usize) > 0).collect();
        Self {
            grid,
            sky: vec![0; cells],
            block: vec![0; cells],
            heights,
            emitters,
            queue: Vec::new(),
            removals: Vec::new(),
        }
    }

    /// The light in a cell.
    pub fn light(&self, cell: BlockPos) -> Light {
        let index = self.grid.index(cell);
        Light { sky: self.sky[index], block: self.block[index] }
    }

    /// Lights everything from nothing.
    pub fn first_light(&mut self) {
        self.first_sky_light();
        self.block.fill(0);
        for &index in &self.emitters {
            self.block[index as usize] = self.grid.emission(index as usize);
        }
        self.queue.extend(&self.emitters);
        self.grid.spread(&mut self.block, &mut self.queue);
    }

    fn first_sky_light(&mut self) {
        let Self { grid, sky, heights, queue, .. } = self;
        // The wall on top holds no light.
        let top = (sky.len() / grid.layer - 1) as u16;
        for (y, layer) in (0..top).zip(sky.chunks_mut(grid.layer)) {
            for (level, &height) in layer.iter_mut().zip(&*heights) {
                *level = if y >= height { DIRECT_SKY } else { 0 };
            }
        }
        // Only the lowest source of a column, and those beside a higher column, have work to do.
        let sideways = &grid.steps[Face::North as usize..];
        for (column, &height) in heights.iter().enumerate().filter(|(_, height)| **height < top) {
            let beside = sideways.iter().map(|&step| column.wrapping_add(step));
            let beside =
                beside.filter(|&other| grid.blocks[other + grid.layer] != BlockId::UNKNOWN);
            let highest = beside.map(|other| heights[other]).fold(height + 1, u16::max);
            queue.extend(grid.cells_of(column, height..highest).map(|index| index as u32));
        }
        grid.spread(sky, queue);
    }

    /// Changes one block, and brings the light up to date.
    pub fn set_block(&mut self, cell: BlockPos, new: BlockId) {
        let index = self.grid.index(cell);
        let old_emission = self.grid.emission(index);
        let old_cost = self.grid.costs[index];
        self.grid.blocks[index] = new;
        self.grid.costs[index] = cost(&self.grid.table, new);
        let is_reshaped = old_cost != self.grid.costs[index] || old_cost & SHAPED != 0;
        if is_reshaped {
            self.update_sky_light(index);
        }

        let Self { grid, block, queue, removals, .. } = self;
        let emission = grid.emission(index);
        if is_reshaped || emission < old_emission {
            removals.push((index as u32, std::mem::take(&mut block[index])));
            grid.withdraw(block, removals, queue, |index| grid.emission(index));
        }
        if emission > block[index] {
            block[index] = emission;
            queue.push(index as u32);
        }
        grid.spread(block, queue);
    }

    fn update_sky_light(&mut self, changed: usize) {
        let Self { grid, sky, heights, queue, removals, .. } = self;
        let column = changed % grid.layer;
        let y = (changed / grid.layer) as u16;
        let old_height = heights[column];
        let height = grid.height_from(column, old_height.max(y + 1));
        heights[column] = height;

        for index in grid.cells_of(column, old_height..height).chain([changed]) {
            removals.push((index as u32, std::mem::take(&mut sky[index])));
        }
        grid.withdraw(sky, removals, queue, |_| 0);

        let mut add_source = |index: usize| {
            sky[index] = DIRECT_SKY;
            queue.push(index as u32);
        };
        grid.cells_of(column, height..old_height).for_each(&mut add_source);
        if y >= height {
            add_source(changed);
        }
        grid.spread(sky, queue);
    }
}

fn cost(table: &BlockTable, block: BlockId) -> u8 {
    let traits = table.traits(block);
    let flag = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
    traits.opacity.max(1)
        | flag(traits.opacity == 0, CLEAR)
        | flag(traits.has_light_shape(), SHAPED)
        | flag(traits.emission > 0, GLOWS)
}

impl Grid {
    fn index(&self, cell: BlockPos) -> usize {
        let min = self.area.min();
        let [x, y, z] =
            [cell.x - min.x, cell.y - min.y, cell.z - min.z].map(|offset| offset as usize);
        x + z * self.steps[Face::South as usize] + y * self.layer
    }

    fn emission(&self, index: usize) -> u8 {
        self.table.traits(self.blocks[index]).emission
    }

    fn cells_of(&self, column: usize, layers: Range<u16>) -> impl Iterator<Item = usize> {
        layers.map(move |y| usize::from(y) * self.layer + column)
    }

    fn height(&self, column: usize) -> u16 {
        self.height_from(column, (self.blocks.len() / self.layer - 1) as u16)
    }

    /// Follows direct sky light down from a layer that it reaches.
    fn height_from(&self, column: usize, mut y: u16) -> u16 {
        while y > 0 {
            let above = usize::from(y) * self.layer + column;
            let below = above - self.layer;
            let has_shape = (self.costs[above] | self.costs[below]) & SHAPED != 0;
            if self.costs[below] & CLEAR == 0
                || (has_shape && self.is_closed(above, Face::Down, below))
            {
                break;
            }
            y -= 1;
        }
        y
    }

    #[cold]
    fn is_closed(&self, from: usize, face: Face, to: usize) -> bool {
        let side =
            |index: usize, face: Face| &self.table.light_shape(self.blocks[index])[face as usize];
        side(from, face).union(side(to, face.opposite())) == FaceMask::FULL
    }

    fn spread(&self, levels: &mut [u8], queue: &mut Vec<u32>) {
        let costs = &self.costs[..levels.len()];
        let mut next = 0;
        while let Some(index) = queue.get(next).map(|&index| index as usize) {
            let level = levels[index];
            let own_cost = costs[index];
            for (face, step) in Face::ALL.into_iter().zip(self.steps) {
                let to = index.wrapping_add(step);
                let new = level.saturating_sub(costs[to] & LOSS);
                if new > levels[to]
                    && ((own_cost | costs[to]) & SHAPED == 0 || !self.is_closed(index, face, to))
                {
                    levels[to] = new;
                    if new > 1 {
                        queue.push(to as u32);
                    }
                }
            }
            next += 1;
        }
        queue.clear();
    }

    /// Puts out what the removed cells lit, and queues the light around it to spread again.
    fn withdraw(
        &self,
        levels: &mut [u8],
        removals: &mut Vec<(u32, u8)>,
        queue: &mut Vec<u32>,
        source: impl Fn(usize) -> u8,
    ) {
        let mut next = 0;
        while let Some(&(index, level)) = removals.get(next) {
            for to in self.steps.map(|step| (index as usize).wrapping_add(step)) {
                let theirs = levels[to];
                if theirs == 0 {
                    continue;
                }
                if theirs < level {
                    levels[to] = if self.costs[to] & GLOWS == 0 { 0 } else { source(to) };
                    removals.push((to as u32, theirs));
                }
                if levels[to] > 1 {
                    queue.push(to as u32);
                }
            }
            next += 1;
        }
        removals.clear();
    }
}
