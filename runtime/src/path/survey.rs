//! Reads one stack of a column, and finds its places.

use glam::DVec3;
use voxrt_core::BlockPos;
use voxrt_core::internal::SectionMapExt;

use super::cells::{Cell, CellCache};
use super::places::{Column, Place, PlaceId, STACK_HEIGHT, Stack, ceil};
use super::shapes::{self, Shapes};
use super::walker::Walker;
use crate::World;

/// Where in its cell a body floats or hangs: near the middle, or lower under a ceiling.
const HANGING_HEIGHTS: [f64; 2] = [0.4, 0.05];
/// How many times longer than walking it takes to swim, to dive, and to climb.
const WEIGHT_OF_SWIMMING: f32 = 2.2;
const WEIGHT_OF_DIVING: f32 = 4.0;
const WEIGHT_OF_CLIMBING: f32 = 2.0;
/// About how many cells can be read in a step, and how many steps it takes to feel for geometry.
const CELLS_IN_A_STEP: u64 = 16;
const STEPS_FOR_GEOMETRY: u64 = 16;

/// The memory that surveys work in.
#[derive(Clone, Debug)]
pub(super) struct Surveyor {
    cache: CellCache,
    /// Each level of the footprint, from the one under the stack to those that a head reaches.
    levels: Vec<Cell>,
    /// The y of the first of those.
    lowest: i32,
    column: Column,
    has_geometry: bool,
    shapes: Shapes,
}

impl Surveyor {
    pub fn new(world: &World, walker: &Walker) -> Self {
        let level_count = 1 + STACK_HEIGHT + ceil(walker.height) + 1;
        Self {
            cache: CellCache::new(world.blocks(), &walker.options),
            levels: vec![Cell::AIR; level_count as usize],
            lowest: 0,
            column: Column::ZERO,
            has_geometry: false,
            shapes: Shapes::default(),
        }
    }

    /// Surveys the stack whose lowest cell is at `bottom`, and adds its places to a list.
    pub fn survey(
        &mut self,
        world: &World,
        walker: &Walker,
        column: Column,
        bottom: i32,
        places: &mut Vec<Place>,
    ) -> Stack {
        self.column = column;
        self.lowest = bottom - 1;
        self.read_blocks(world, walker);
        self.doubt_water_at_edge(world, walker);
        self.read_geometry(world, walker);

        let first_place = places.len() as PlaceId;
        let mut stack = Stack { first_place, place_count: 0, open: 0, solid: 0, unknown: 0 };
        let has_unknown = self.levels.iter().any(|cell| cell.has(Cell::UNKNOWN));
        for level in (bottom..bottom + STACK_HEIGHT).rev() {
            let bit = 1 << (level - bottom);
            let here = self.at(level);
            let below = self.at(level - 1);
            if here.is_open() && !below.has(Cell::TALL | Cell::HARMFUL_ON_TOP) {
                stack.open |= bit;
            } else if here.slab > 0.0 && !here.has(Cell::HARMFUL) {
                stack.solid |= bit;
            }
            if here.slab == 1.0 {
                continue;
            }
            let around = || self.within_body(walker, level, level.into()).merged(below);
            let may_hold_body = below.slab == 1.0
                || below.has(Cell::SHAPED)
                || here.slab > 0.0
                || here.has(Cell::SHAPED | Cell::WATER | Cell::CLIMBABLE | Cell::GEOMETRY);
            if has_unknown && around().has(Cell::UNKNOWN) {
                stack.unknown |= bit;
            } else if may_hold_body {
                self.add_places(world, walker, level, places);
            }
        }
        stack.place_count = (places.len() - first_place as usize) as u8;
        stack
    }

    pub fn steps_of_last_survey(&self, walker: &Walker) -> u64 {
        let cells = self.levels.len() as u64 * (walker.footprint * walker.footprint) as u64;
        cells.div_ceil(CELLS_IN_A_STEP) + u64::from(self.has_geometry) * STEPS_FOR_GEOMETRY
    }

    #[inline]
    fn at(&self, level: i32) -> Cell {
        self.levels[(level - self.lowest) as usize]
    }

    fn read_blocks(&mut self, world: &World, walker: &Walker) {
        self.read_cells(world, walker, self.column, |level, cell| *level = cell);
        for index in 1..walker.footprint * walker.footprint {
            let offset = Column::new(index % walker.footprint, index / walker.footprint);
            let merge = |level: &mut Cell, cell| *level = level.merged(cell);
            self.read_cells(world, walker, self.column + offset, merge);
        }
    }

    /// Reads the cells at one x and z, and has each put into its level.
    #[inline]
    fn read_cells(
        &mut self,
        world: &World,
        walker: &Walker,
        at: Column,
        put: impl Fn(&mut Cell, Cell),
    ) {
        let table = &**world.blocks();
        let mut first = BlockPos::new(at.x, self.lowest, at.y);
        let mut levels = &mut self.levels[..];
        while !levels.is_empty() {
            let section = world.map().masked(first.section());
            let count = levels.len().min(16 - first.local().y());
            let (within, above) = levels.split_at_mut(count);
            for (level, y) in within.iter_mut().zip(first.y..) {
                let block = section.get(BlockPos { y, ..first }.local());
                put(level, self.cache.get(block, table, &walker.options));
            }
            first.y += count as i32;
            levels = above;
        }
    }

    /// Takes water as unknown beside what is not loaded. Its current is, so a body would wait there.
    fn doubt_water_at_edge(&mut self, world: &World, walker: &Walker) {
        let least = self.column - 1;
        let greatest = self.column + walker.footprint;
        if least >> 4 == greatest >> 4 {
            return;
        }
        let corners = [least, least.with_x(greatest.x), least.with_y(greatest.y), greatest];
        for (level, y) in self.levels.iter_mut().zip(self.lowest..) {
            let is_unknown =
                |at: &Column| world.map().is_unknown(BlockPos::new(at.x, y, at.y).section());
            if level.has(Cell::WATER) && corners.iter().any(is_unknown) {
                *level = level.with(Cell::UNKNOWN);
            }
        }
    }

    /// Marks the levels that a collider or a region may reach. A region may also make a cell known,
    /// or fill it with water.
    fn read_geometry(&mut self, world: &World, walker: &Walker) {
        let side = f64::from(walker.footprint);
        let corner = |y: i32| DVec3::new(self.column.x.into(), y.into(), self.column.y.into());
        let size = DVec3::new(side, self.levels.len() as f64, side);
        self.has_geometry = shapes::may_have_geometry(world, corner(self.lowest), size);
        if !self.has_geometry {
            return;
        }
        for (level, y) in self.levels.iter_mut().zip(self.lowest..) {
            if shapes::may_have_geometry(world, corner(y), size.with_y(1.0)) {
                *level = shapes::with_geometry(world, *level, corner(y), size.with_y(1.0));
            }
        }
    }

    /// All that is in the cells from that of the feet to that of the head.
    #[inline]
    fn within_body(&self, walker: &Walker, level: i32, y: f64) -> Cell {
        self.at(level).merged(self.over_feet(walker, level, y))
    }

    /// The same, without the cell of the feet.
    #[inline]
    fn over_feet(&self, walker: &Walker, level: i32, y: f64) -> Cell {
        (level + 1..ceil(y + walker.height)).fold(Cell::AIR, |all, y| all.merged(self.at(y)))
    }

    /// Adds the places whose feet are in the cell at a level.
    #[inline(never)]
    fn add_places(&mut self, world: &World, walker: &Walker, level: i32, places: &mut Vec<Place>) {
        let here = self.at(level);
        let below = self.at(level - 1);
        if here.has(Cell::HARMFUL) {
            return;
        }
        let standing = self.standing_point(world, walker, level);
        if let Some(feet) = standing {
            places.extend(self.place(walker, level, feet, true));
        }
        // A closed hatch can be stood on, and once it is open, climbed through.
        let is_hatch = here.has(Cell::HATCH) && below.has(Cell::CLIMBABLE);
        let can_hang = is_hatch || (standing.is_none() && here.has(Cell::WATER | Cell::CLIMBABLE));
        if can_hang && let Some(feet) = self.hanging_point(world, walker, level) {
            places.extend(self.place(walker, level, feet, false));
        }
    }

    /// Whether slabs alone do not tell if a body fits at a height.
    fn needs_shapes(&self, walker: &Walker, level: i32, y: f64) -> bool {
        let around = self.within_body(walker, level, y).merged(self.at(level - 1));
        around.has(Cell::SHAPED | Cell::GEOMETRY)
    }

    fn standing_point(&mut self, world: &World, walker: &Walker, level: i32) -> Option<DVec3> {
        let slab = self.at(level).slab;
        let y = f64::from(level) + f64::from(slab);
        // Whatever else it stands on is no lower than the slab.
        if self.over_feet(walker, level, y).slab > 0.0 {
            return None;
        }
        if self.needs_shapes(walker, level, y) {
            return self.shapes.standing_point(world, walker, self.column, level);
        }
        let middle = walker.middle_of(self.column);
        (slab > 0.0 || self.at(level - 1).slab == 1.0).then_some(DVec3::new(middle.x, y, middle.y))
    }

    fn hanging_point(&mut self, world: &World, walker: &Walker, level: i32) -> Option<DVec3> {
        let middle = walker.middle_of(self.column);
        HANGING_HEIGHTS.into_iter().find_map(|height| {
            let y = f64::from(level) + height;
            if self.within_body(walker, level, y).slab > 0.0 {
                None
            } else if self.needs_shapes(walker, level, y) {
                self.shapes.free_point(world, walker, self.column, y)
            } else {
                Some(DVec3::new(middle.x, y, middle.y))
            }
        })
    }

    /// The place at a point where the body fits, unless it would be hurt there.
    fn place(&self, walker: &Walker, level: i32, feet: DVec3, has_floor: bool) -> Option<Place> {
        let here = self.at(level);
        let below = self.at(level - 1);
        let is_on_cell_below = has_floor && (feet.y == f64::from(level) || below.has(Cell::TALL));
        let underfoot = if is_on_cell_below { below } else { Cell::AIR };
        let body = self.within_body(walker, level, feet.y);
        if body.has(Cell::HARMFUL | Cell::UNKNOWN) || underfoot.has(Cell::HARMFUL_ON_TOP) {
            return None;
        }
        let is_wet = here.has(Cell::WATER);
        let is_at_surface = is_wet && !self.at(level + 1).has(Cell::WATER);
        let is_climbable =
            here.has(Cell::CLIMBABLE) || (here.has(Cell::HATCH) && below.has(Cell::CLIMBABLE));
        let effort = match (is_wet, has_floor) {
            (true, _) if is_at_surface => WEIGHT_OF_SWIMMING,
            (true, _) => WEIGHT_OF_DIVING,
            (false, false) => WEIGHT_OF_CLIMBING,
            (false, true) => 1.0,
        };
        let end = self.lowest + self.levels.len() as i32;
        let is_on_odd_floor = underfoot.has(Cell::SHAPED | Cell::ACTS_ON_TOP | Cell::GEOMETRY);
        Some(Place {
            feet,
            sill: if has_floor && here.slab == 0.0 {
                feet.y
            } else {
                f64::from(level) + f64::from(here.slab)
            },
            column: self.column,
            level,
            ceiling: (level + 1..end).find(|&y| !self.at(y).is_open()).unwrap_or(end),
            weight: effort * here.weight * underfoot.weight,
            has_floor,
            is_wet,
            is_at_surface,
            is_climbable,
            is_plain: !body.has(!Cell::WATER) && !is_on_odd_floor && !below.has(Cell::TALL),
            is_start: false,
        })
    }
}
