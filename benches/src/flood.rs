//! The baseline for light: a queue over flat, walled byte arrays, with the game's rules.
//!
//! It is as fast as we can make a plain flood fill. Its height map and its list of emitters are
//! made beforehand and not timed, and shapes are looked at only next to a block that has one.

use std::sync::Arc;

use voxrt::blocks::{FaceMask, SectionMap};
use voxrt::{BlockBox, BlockId, BlockPos, BlockTable, Face};

/// In a cell's cost: the block gives light, has a light shape, or lets direct sky light in.
const GLOWS: u8 = 0x80;
const SHAPED: u8 = 0x40;
const CLEAR: u8 = 0x20;
const LOSS: u8 = 0x1F;

/// A scene's blocks and light, a byte for each cell and channel.
pub struct Flood {
    grid: Grid,
    /// Sky light, then block light.
    levels: [Vec<u8>; 2],
    /// For each column, the lowest layer that direct sky light reaches.
    heights: Vec<u16>,
    emitters: Vec<u32>,
    queue: Vec<u32>,
    removals: Vec<(u32, u8)>,
}

struct Grid {
    table: Arc<BlockTable>,
    /// With a wall of one cell on every side.
    area: BlockBox,
    /// What to add to an index for each [`Face`].
    steps: [usize; 6],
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
        let (table, layer) = (map.table().clone(), width * depth);
        let steps = Face::ALL.map(|face| {
            let [x, y, z] = face.normal().map(|along| along as isize);
            (x + z * width as isize + y * layer as isize) as usize
        });
        let costs = blocks.iter().map(|&block| cost(&table, block)).collect();
        let grid = Grid { table, area, steps, layer, blocks, costs };
        let heights = (0..layer).map(|column| grid.height(column)).collect();
        let cells = (0..).zip(&grid.blocks);
        let emitters = cells.filter(|(_, block)| grid.table.traits(**block).emission > 0);
        let emitters = emitters.map(|(at, _)| at).collect();
        let levels = [(); 2].map(|()| vec![0; grid.blocks.len()]);
        Self { grid, levels, heights, emitters, queue: Vec::new(), removals: Vec::new() }
    }

    /// The sky light and the block light of a cell.
    pub fn light(&self, cell: BlockPos) -> [u8; 2] {
        self.levels.each_ref().map(|levels| levels[self.grid.index(cell)])
    }

    /// Lights everything from nothing.
    pub fn first_light(&mut self) {
        let Self { grid, levels: [sky, block], heights, emitters, queue, .. } = self;
        // The wall on top holds no light.
        let top = (sky.len() / grid.layer - 1) as u16;
        for (y, layer) in (0..top).zip(sky.chunks_mut(grid.layer)) {
            layer.iter_mut().zip(&*heights).for_each(|(level, &h)| *level = 15 * u8::from(y >= h));
        }
        // Only the lowest source of a column, and those beside a higher column, have work to do.
        for (column, &height) in heights.iter().enumerate().filter(|(_, height)| **height < top) {
            let beside = grid.steps[2..].iter().map(|&step| column.wrapping_add(step));
            let beside = beside.filter(|&at| grid.blocks[at + grid.layer] != BlockId::UNKNOWN);
            let highest = beside.map(|at| heights[at]).fold(height + 1, u16::max);
            queue.extend((height..highest).map(|y| (usize::from(y) * grid.layer + column) as u32));
        }
        grid.spread(sky, queue);
        block.fill(0);
        for &at in &*emitters {
            block[at as usize] = grid.table.traits(grid.blocks[at as usize]).emission;
        }
        queue.extend(&*emitters);
        grid.spread(block, queue);
    }

    /// Changes one block, and brings the light up to date.
    pub fn set_block(&mut self, cell: BlockPos, new: BlockId) {
        let Self { grid, levels: [sky, block], heights, queue, removals, .. } = self;
        let at = grid.index(cell);
        let old = std::mem::replace(&mut grid.blocks[at], new);
        let old_cost = std::mem::replace(&mut grid.costs[at], cost(&grid.table, new));
        let is_reshaped = old_cost != grid.costs[at] || old_cost & SHAPED != 0;
        let [was, is] = [old, new].map(|block| grid.table.traits(block).emission);
        if is_reshaped {
            let column = at % grid.layer;
            let cells =
                |layers: std::ops::Range<u16>| layers.map(|y| usize::from(y) * grid.layer + column);
            let height =
                grid.height_from(column, heights[column].max((at / grid.layer) as u16 + 1));
            let before = std::mem::replace(&mut heights[column], height);
            removals.extend(
                cells(before..height)
                    .chain([at])
                    .map(|at| (at as u32, std::mem::take(&mut sky[at]))),
            );
            grid.withdraw(sky, removals, queue, |_| 0);
            for at in
                cells(height..before).chain(Some(at).filter(|at| at / grid.layer >= height.into()))
            {
                sky[at] = 15;
                queue.push(at as u32);
            }
            grid.spread(sky, queue);
        }
        if is_reshaped || is < was {
            removals.push((at as u32, std::mem::take(&mut block[at])));
            grid.withdraw(block, removals, queue, |at| grid.table.traits(grid.blocks[at]).emission);
        }
        if is > block[at] {
            block[at] = is;
            queue.push(at as u32);
        }
        grid.spread(block, queue);
    }
}

fn cost(table: &BlockTable, block: BlockId) -> u8 {
    let traits = table.traits(block);
    let flags = [
        (traits.has_light_shape, SHAPED),
        (traits.opacity == 0, CLEAR),
        (traits.emission > 0, GLOWS),
    ];
    flags
        .iter()
        .fold(traits.opacity.max(1), |cost, &(is_set, flag)| cost | (u8::from(is_set) * flag))
}

impl Grid {
    fn index(&self, cell: BlockPos) -> usize {
        let min = self.area.min();
        let [x, y, z] = [cell.x - min.x, cell.y - min.y, cell.z - min.z].map(|at| at as usize);
        x + z * self.steps[Face::South as usize] + y * self.layer
    }

    fn height(&self, column: usize) -> u16 {
        self.height_from(column, (self.blocks.len() / self.layer - 1) as u16)
    }

    /// Follows direct sky light down from a layer that it reaches.
    fn height_from(&self, column: usize, mut y: u16) -> u16 {
        while let Some(at) = usize::from(y).checked_sub(1).map(|y| y * self.layer + column)
            && self.costs[at] & CLEAR != 0
            && !((self.costs[at] | self.costs[at + self.layer]) & SHAPED != 0
                && self.is_closed(at + self.layer, Face::Down, at))
        {
            y -= 1;
        }
        y
    }

    #[cold]
    fn is_closed(&self, from: usize, face: Face, to: usize) -> bool {
        let side = |at: usize, face: Face| &self.table.light_shape(self.blocks[at])[face as usize];
        side(from, face).union(side(to, face.opposite())) == FaceMask::FULL
    }

    fn spread(&self, levels: &mut [u8], queue: &mut Vec<u32>) {
        let (costs, mut next) = (&self.costs[..levels.len()], 0);
        while let Some(at) = queue.get(next).map(|&at| at as usize) {
            let (level, own) = (levels[at], costs[at]);
            for (face, step) in Face::ALL.into_iter().zip(self.steps) {
                let to = at.wrapping_add(step);
                let new = level.saturating_sub(costs[to] & LOSS);
                if new > levels[to]
                    && ((own | costs[to]) & SHAPED == 0 || !self.is_closed(at, face, to))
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
        while let Some(&(at, level)) = removals.get(next) {
            for to in self.steps.map(|step| (at as usize).wrapping_add(step)) {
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
