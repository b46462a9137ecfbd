//! The places that a body can be in, found as a search asks for them.
//!
//! A *column* is one position of the body's footprint. It is surveyed in *stacks* of eight cells, and
//! the stacks of 8×8 columns are kept together as a *tile*.

use std::ops::{Index, Range};

use foldhash::HashMap;
use glam::{DVec3, IVec2};
use voxrt_core::BlockPos;

use super::survey::Surveyor;
use super::walker::Walker;
use crate::World;

/// The x and z of the least cell of a footprint.
pub(super) type Column = IVec2;

/// The index of a place in a [`PlaceMap`].
pub(super) type PlaceId = u32;

/// The place that a search adds first: the one that the body starts from.
pub(super) const START: PlaceId = 0;

/// The two ends of a move that a body has failed to make.
pub(super) type Ban = [DVec3; 2];

/// The cells along each side of a tile.
pub(super) const STACK_HEIGHT: i32 = 8;
const STACKS_IN_TILE: usize = 64;

/// Where a body can stay: on a floor, in water or on a ladder.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub feet: DVec3,
    /// How high the feet must get to enter it. That is less where the body floats or hangs, and
    /// on a carpet over a fence.
    pub sill: f64,
    pub column: Column,
    /// The y of the cell that the feet are in.
    pub level: i32,
    /// The cells above that one are known to be open up to this y, which is left out.
    pub ceiling: i32,
    /// What it costs to go one block here.
    pub weight: f32,
    pub has_floor: bool,
    pub is_wet: bool,
    /// Whether it is wet, with no water in the cell above.
    pub is_at_surface: bool,
    pub is_climbable: bool,
    /// Whether the body touches only slabs, air and still water here.
    pub is_plain: bool,
    /// Whether it is just where the body is, which may be anywhere in its column.
    pub is_start: bool,
}

/// Eight cells of a column. Each mask has a bit for each, from the bottom.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stack {
    /// Its places follow one another, from the highest.
    pub first_place: PlaceId,
    pub place_count: u8,
    /// The cells that nothing reaches into.
    pub open: u8,
    /// Those that have a harmless slab.
    pub solid: u8,
    /// Those in which there might be a place, if more were loaded.
    pub unknown: u8,
}

impl Stack {
    const NOT_SURVEYED: Self =
        Self { first_place: PlaceId::MAX, place_count: 0, open: 0, solid: 0, unknown: 0 };

    pub fn places(&self) -> Range<PlaceId> {
        self.first_place..self.first_place + PlaceId::from(self.place_count)
    }
}

/// What a stretch of a column holds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contents {
    pub has_solid: bool,
    /// Whether a cell is neither open nor solid, so that only the solver can tell what it does.
    pub has_other: bool,
    pub has_unknown: bool,
}

impl Contents {
    /// Takes in the cells of a stack whose bits are set.
    #[inline]
    fn add(&mut self, stack: &Stack, cells: u8) {
        self.has_solid |= stack.solid & cells != 0;
        self.has_other |= !(stack.solid | stack.open) & cells != 0;
        self.has_unknown |= stack.unknown & cells != 0;
    }
}

/// The stacks that have been surveyed for one walker, and their places.
#[derive(Clone, Debug)]
pub(super) struct PlaceMap {
    pub walker: Walker,
    /// The steps of work that have been done with it.
    pub steps: u64,
    pub bans: Vec<Ban>,
    surveyor: Surveyor,
    places: Vec<Place>,
    stacks: Vec<Stack>,
    /// Where each tile begins in `stacks`.
    tiles: HashMap<BlockPos, usize>,
    /// The same for the tile that was last used, of each parity of x, y and z.
    recent_tiles: [(BlockPos, usize); 8],
}

impl PlaceMap {
    pub fn new(world: &World, walker: Walker) -> Self {
        Self {
            surveyor: Surveyor::new(world, &walker),
            walker,
            steps: 0,
            bans: Vec::new(),
            places: Vec::with_capacity(256),
            stacks: Vec::with_capacity(16 * STACKS_IN_TILE),
            tiles: HashMap::default(),
            recent_tiles: [(BlockPos::new(i32::MAX, 0, 0), 0); 8],
        }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Adds a place that is in no stack, such as the one that the body starts from.
    pub fn add(&mut self, place: Place) -> PlaceId {
        self.places.push(place);
        self.places.len() as PlaceId - 1
    }

    #[inline]
    pub fn is_banned(&self, from: PlaceId, to: PlaceId) -> bool {
        self.bans.contains(&[self[from].feet, self[to].feet])
    }

    /// The stack of a column whose lowest cell is at `layer` times [`STACK_HEIGHT`].
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn stack(&mut self, world: &World, column: Column, layer: i32) -> Stack {
        let tile = BlockPos::new(column.x >> 3, layer, column.y >> 3);
        let parity = (tile.x & 1 | (tile.y & 1) << 1 | (tile.z & 1) << 2) as usize;
        if self.recent_tiles[parity].0 != tile {
            self.recent_tiles[parity] = (tile, self.start_of_tile(tile));
        }
        let index = self.recent_tiles[parity].1 + (column.x & 7 | (column.y & 7) << 3) as usize;
        if self.stacks[index].first_place == Stack::NOT_SURVEYED.first_place {
            self.stacks[index] = self.survey(world, column, layer);
        }
        self.stacks[index]
    }

    #[inline(never)]
    fn start_of_tile(&mut self, tile: BlockPos) -> usize {
        *self.tiles.entry(tile).or_insert_with(|| {
            let start = self.stacks.len();
            self.stacks.resize(start + STACKS_IN_TILE, Stack::NOT_SURVEYED);
            start
        })
    }

    #[inline(never)]
    fn survey(&mut self, world: &World, column: Column, layer: i32) -> Stack {
        let bottom = layer * STACK_HEIGHT;
        let stack = self.surveyor.survey(world, &self.walker, column, bottom, &mut self.places);
        self.steps += self.surveyor.steps_of_last_survey(&self.walker);
        stack
    }

    /// What the cells of a column hold, from one y up to another, which is left out.
    #[inline]
    pub fn contents(&mut self, world: &World, column: Column, levels: Range<i32>) -> Contents {
        let mut contents = Contents::default();
        if levels.is_empty() {
            return contents;
        }
        for layer in layer_of(levels.start)..layer_of(levels.end - 1) + 1 {
            contents.add(&self.stack(world, column, layer), mask_of(&levels, layer));
        }
        contents
    }

    /// Adds the places of a column whose feet are in some cells to a list, and says what those hold.
    pub fn list(
        &mut self,
        world: &World,
        column: Column,
        levels: Range<i32>,
        to: &mut Vec<PlaceId>,
    ) -> Contents {
        let mut contents = Contents::default();
        for layer in layer_of(levels.start)..layer_of(levels.end - 1) + 1 {
            let stack = self.stack(world, column, layer);
            contents.add(&stack, mask_of(&levels, layer));
            to.extend(stack.places().filter(|&id| levels.contains(&self[id].level)));
        }
        contents
    }

    /// Whether a column has a place that passes a test, with its feet between two heights.
    #[inline]
    pub fn has_place(
        &mut self,
        world: &World,
        column: Column,
        heights: Range<f64>,
        test: impl Fn(&Place) -> bool,
    ) -> bool {
        (layer_of(floor(heights.start))..layer_of(floor(heights.end)) + 1).any(|layer| {
            let mut places = self.stack(world, column, layer).places();
            places.any(|id| heights.contains(&self[id].feet.y) && test(&self[id]))
        })
    }
}

impl Index<PlaceId> for PlaceMap {
    type Output = Place;

    #[inline]
    fn index(&self, id: PlaceId) -> &Place {
        &self.places[id as usize]
    }
}

/// The layer of the stacks that hold the cells at a y.
#[inline]
pub(super) fn layer_of(level: i32) -> i32 {
    level.div_euclid(STACK_HEIGHT)
}

/// The bits that stand for some cells in the stacks of a layer.
#[inline]
pub(super) fn mask_of(levels: &Range<i32>, layer: i32) -> u8 {
    let below = |level: i32| (1_u32 << (level - layer * STACK_HEIGHT).clamp(0, STACK_HEIGHT)) - 1;
    (below(levels.end) & !below(levels.start)) as u8
}

/// Rounds down without the call that `f64::floor` is on older processors.
#[inline]
pub(super) fn floor(value: f64) -> i32 {
    let truncated = value as i32;
    truncated - i32::from(f64::from(truncated) > value)
}

#[inline]
pub(super) fn ceil(value: f64) -> i32 {
    -floor(-value)
}
