//! The baseline for light: a queue over flat, walled byte arrays, with the game's rules.
//!
//! It is as fast as we can make a plain flood fill:
//!
//! - Its height map and its list of emitters are made beforehand, and not timed.
//! - First light writes no layer that is all sky or all dark, as a store of sections would not.
//! - A queued cell remembers where its light came from, and does not look back there.
//! - Shapes are looked at only next to a block that has one.
//! - An edit relights the sky only if it changes how light passes.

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

/// A cell whose light has yet to spread: its index, and in the low bits the way that the light went.
#[derive(Clone, Copy)]
struct Queued(u32);

impl Queued {
    const WAY_BITS: u32 = 3;
    /// In place of a face, for a source.
    const ALL_WAYS: usize = 6;

    fn new(index: usize, way: usize) -> Self {
        Self(((index as u32) << Self::WAY_BITS) | way as u32)
    }

    fn source(index: usize) -> Self {
        Self::new(index, Self::ALL_WAYS)
    }

    fn index(self) -> usize {
        (self.0 >> Self::WAY_BITS) as usize
    }

    fn way(self) -> usize {
        (self.0 % (1 << Self::WAY_BITS)) as usize
    }
}

/// A step to a neighbour.
#[derive(Clone, Copy)]
struct Step {
    face: Face,
    /// What to add to an index.
    offset: usize,
}

/// A scene's blocks and light, a byte for each cell and channel.
pub struct Flood {
    grid: Grid,
    sky: Vec<u8>,
    block: Vec<u8>,
    /// For each column, the lowest layer that direct sky light reaches.
    heights: Vec<u16>,
    emitters: Vec<u32>,
    /// The layers that direct sky light reaches in some columns and not in others.
    uneven_layers: Range<u16>,
    queue: Vec<Queued>,
    /// The cells that have been put out, each with the level that it had.
    removals: Vec<(u32, u8)>,
    /// The edited cells that light passes differently.
    reshaped: Vec<usize>,
    /// The edited cells that give light.
    glowing: Vec<usize>,
    /// The cells that direct sky light may have come to.
    sunlit: Vec<usize>,
}

struct Grid {
    table: Arc<BlockTable>,
    /// The scene, with a wall of one cell on every side.
    area: BlockBox,
    /// What to add to an index for each [`Face`].
    steps: [usize; 6],
    /// For each [`Queued::way`], the six steps, with the one that leads back last.
    steps_onward: [[Step; 6]; 8],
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
        let steps_onward = std::array::from_fn(|way| {
            let mut faces = Face::ALL;
            faces.sort_by_key(|face| face.opposite() as usize == way);
            faces.map(|face| Step { face, offset: steps[face as usize] })
        });
        let costs = blocks.iter().map(|&block| cost(&table, block)).collect();
        let grid = Grid { table, area, steps, steps_onward, layer, blocks, costs };
        let heights: Vec<u16> = (0..layer).map(|column| grid.height(column)).collect();
        let is_inside =
            |&(column, _): &(usize, &u16)| grid.blocks[column + layer] != BlockId::UNKNOWN;
        let inner_heights = heights.iter().enumerate().filter(is_inside).map(|(_, &height)| height);
        let uneven_layers =
            inner_heights.clone().min().unwrap_or(0)..inner_heights.max().unwrap_or(0);
        let cells = grid.blocks.len();
        let emitters =
            (0..cells as u32).filter(|&index| grid.emission(index as usize) > 0).collect();
        let mut flood = Self {
            grid,
            sky: vec![0; cells],
            block: vec![0; cells],
            heights,
            emitters,
            uneven_layers,
            queue: Vec::new(),
            removals: Vec::new(),
            reshaped: Vec::new(),
            glowing: Vec::new(),
            sunlit: Vec::new(),
        };
        flood.forget_light();
        flood
    }

    /// The light in a cell.
    pub fn light(&self, cell: BlockPos) -> Light {
        let index = self.grid.index(cell);
        Light { sky: self.sky[index], block: self.block[index] }
    }

    /// Leaves the layers as memory that has never been lit would stand for them. It is not timed.
    pub fn forget_light(&mut self) {
        self.block.fill(0);
        self.sky.fill(0);
        let top = (self.sky.len() / self.grid.layer - 1) as u16;
        self.write_direct_sky(self.uneven_layers.end..top);
    }

    /// Lights everything, after [`Self::forget_light`].
    pub fn first_light(&mut self) {
        self.first_sky_light();
        for &index in &self.emitters {
            self.block[index as usize] = self.grid.emission(index as usize);
            self.queue.push(Queued::source(index as usize));
        }
        self.grid.spread(&mut self.block, &mut self.queue);
    }

    fn write_direct_sky(&mut self, layers: Range<u16>) {
        let cells = self.sky.chunks_mut(self.grid.layer).skip(layers.start.into());
        for (y, layer) in layers.zip(cells) {
            for (level, &height) in layer.iter_mut().zip(&self.heights) {
                *level = if y >= height { DIRECT_SKY } else { 0 };
            }
        }
    }

    fn first_sky_light(&mut self) {
        self.write_direct_sky(self.uneven_layers.clone());
        let Self { grid, sky, heights, queue, .. } = self;
        // The wall on top holds no light.
        let top = (sky.len() / grid.layer - 1) as u16;
        let sideways = &grid.steps[Face::North as usize..];
        // Only a source beside a higher column, or above a block that lets light in, has work to do.
        for (column, &height) in heights.iter().enumerate().filter(|(_, height)| **height < top) {
            let beside = sideways.iter().map(|&step| heights[column.wrapping_add(step)]);
            let highest = beside.filter(|&height| height < top).fold(height, u16::max);
            let below = (usize::from(height) - 1) * grid.layer + column;
            let end = highest.max(height + u16::from(grid.costs[below] & LOSS < DIRECT_SKY));
            queue.extend(grid.cells_of(column, height..end).map(Queued::source));
        }
        grid.spread(sky, queue);
    }

    /// Changes some blocks, and then brings the light up to date.
    pub fn set_blocks(&mut self, edits: &[(BlockPos, BlockId)]) {
        self.reshaped.clear();
        self.glowing.clear();
        for &(cell, new) in edits {
            self.write_block(self.grid.index(cell), new);
        }
        let Self { grid, block, queue, removals, glowing, .. } = self;
        grid.withdraw(block, removals, queue, |index| grid.emission(index));
        for &index in &*glowing {
            block[index] = block[index].max(grid.emission(index));
            queue.push(Queued::source(index));
        }
        grid.spread(block, queue);
        if !self.reshaped.is_empty() {
            self.update_sky_light();
        }
    }

    /// Changes a block, and puts out its block light if that may have become less.
    fn write_block(&mut self, index: usize, new: BlockId) {
        let grid = &mut self.grid;
        let old_emission = grid.emission(index);
        let old_cost = grid.costs[index];
        grid.blocks[index] = new;
        grid.costs[index] = cost(&grid.table, new);
        let is_reshaped = (old_cost ^ grid.costs[index]) & !GLOWS != 0 || old_cost & SHAPED != 0;
        if is_reshaped {
            self.reshaped.push(index);
        }
        let emission = grid.emission(index);
        if is_reshaped || emission < old_emission {
            self.removals.push((index as u32, std::mem::take(&mut self.block[index])));
        }
        if emission > 0 {
            self.glowing.push(index);
        }
    }

    fn update_sky_light(&mut self) {
        let Self { grid, sky, heights, queue, removals, reshaped, sunlit, .. } = self;
        for &changed in &*reshaped {
            let column = changed % grid.layer;
            let y = (changed / grid.layer) as u16;
            let old_height = heights[column];
            let height = grid.height_from(column, old_height.max(y + 1));
            heights[column] = height;
            for index in grid.cells_of(column, old_height..height) {
                removals.push((index as u32, std::mem::take(&mut sky[index])));
            }
            sunlit.extend(grid.cells_of(column, height..old_height));
            removals.push((changed as u32, std::mem::take(&mut sky[changed])));
            sunlit.push(changed);
        }
        grid.withdraw(sky, removals, queue, |_| 0);
        let is_direct = |index: &usize| index / grid.layer >= heights[index % grid.layer].into();
        for index in sunlit.drain(..).filter(is_direct) {
            sky[index] = DIRECT_SKY;
            queue.push(Queued::source(index));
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
        if self.costs[index] & GLOWS == 0 {
            0
        } else {
            self.table.traits(self.blocks[index]).emission
        }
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

    fn spread(&self, levels: &mut [u8], queue: &mut Vec<Queued>) {
        let costs = &self.costs[..levels.len()];
        let mut next = 0;
        while let Some(&queued) = queue.get(next) {
            let index = queued.index();
            let level = levels[index];
            let own_cost = costs[index];
            let mut take = |Step { face, offset }| {
                let to = index.wrapping_add(offset);
                let new = level.saturating_sub(costs[to] & LOSS);
                if new > levels[to]
                    && ((own_cost | costs[to]) & SHAPED == 0 || !self.is_closed(index, face, to))
                {
                    levels[to] = new;
                    if new > 1 {
                        queue.push(Queued::new(to, face as usize));
                    }
                }
            };
            let [onward @ .., back] = self.steps_onward[queued.way()];
            onward.into_iter().for_each(&mut take);
            if queued.way() == Queued::ALL_WAYS {
                take(back);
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
        queue: &mut Vec<Queued>,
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
                    levels[to] = source(to);
                    removals.push((to as u32, theirs));
                }
                if levels[to] > 1 {
                    queue.push(Queued::source(to));
                }
            }
            next += 1;
        }
        removals.clear();
    }
}
