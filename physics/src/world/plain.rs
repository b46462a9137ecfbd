//! Surroundings of nothing but plain blocks, which is where most ticks happen.
//!
//! A block is plain if it has no fluid, stays within its cell, and does nothing to a body but stand in
//! its way and give it friction. Stone, ice, slabs, paths, snow and flowers are.

use std::cell::Cell;
use std::ops::Range;

use glam::DVec3;
use voxrt_core::internal::{Class, MaskedSection, SectionMapExt, TraitsExt};
use voxrt_core::{
    Behaviour, BlockId, BlockPos, BlockTable, COORDINATE_LIMIT, LocalPos, SectionMap, SectionPos,
};

use super::cell_set::{self, CellSet};
use super::rows::{MAX_ROW_LEN, Row, Rows};
use super::{CUBE, FluidCell, Influences, Solid, SolidKind, Surroundings};
use crate::aabb::{Aabb, corner, round};

const _: () = assert!(cell_set::SIDE + 2 <= MAX_ROW_LEN, "a row must span the ring");

const IS_BUILT_FOR_SIZE: bool = cfg!(target_family = "wasm");
/// From here, no move that stays near the window reaches an end of space.
const FARTHEST_COORDINATE: i32 = COORDINATE_LIMIT - 16;

pub(crate) struct PlainBlocks<'world> {
    map: &'world SectionMap,
    /// The cells that were read, and the least of them, from which the sets count.
    window: Aabb,
    origin: BlockPos,
    /// Those that have a collision shape, and those where that is not the whole cube.
    solids: CellSet,
    shaped: CellSet,
    /// The top of the highest cell that has one.
    top: f64,
    /// Whether a block such as ice is among them.
    has_other_friction: bool,
    /// Whether a question went beyond the window, so that its answer is not to be trusted.
    was_asked_outside: Cell<bool>,
}

/// An area is too large, or holds or is near something that is not plain.
pub(crate) struct NotPlain;

/// What a plain block fills of its cell. Its number has a bit in the lower half of a byte if that is
/// anything, and one in the upper half if it is not all. So one shift puts both at their place in a row.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Filling {
    Nothing = 0x00,
    Cube = 0x01,
    Shape = 0x11,
}

#[inline(always)]
fn is_plain(behaviour: &Behaviour) -> bool {
    // The first two matter only to fluids, and a tick reads the other two from the table.
    let mut air = Behaviour::NONE;
    air.solid = behaviour.solid;
    air.sheds_fluid = behaviour.sheds_fluid;
    air.suffocating = behaviour.suffocating;
    air.friction = behaviour.friction;
    *behaviour == air
}

/// The cells of a box that lie in one section.
struct Part {
    x: Range<i32>,
    y: Range<i32>,
    z: Range<i32>,
}

impl Part {
    #[inline(always)]
    fn of([min, max]: [BlockPos; 2], section: SectionPos) -> Self {
        let within = |min: i32, max: i32, origin: i32| min.max(origin)..max.min(origin + 15) + 1;
        let origin = section.origin();
        Self {
            x: within(min.x, max.x, origin.x),
            y: within(min.y, max.y, origin.y),
            z: within(min.z, max.z, origin.z),
        }
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.x.is_empty() | self.y.is_empty() | self.z.is_empty()
    }
}

impl<'world> PlainBlocks<'world> {
    #[inline(always)]
    pub fn new(map: &'world SectionMap) -> Self {
        Self {
            map,
            window: Aabb::EMPTY,
            origin: BlockPos::default(),
            solids: CellSet::EMPTY,
            shaped: CellSet::EMPTY,
            top: f64::NEG_INFINITY,
            has_other_friction: false,
            was_asked_outside: Cell::new(false),
        }
    }

    /// Reads the cells of an area.
    #[inline(always)]
    pub fn read(&mut self, area: &Aabb) -> Result<(), NotPlain> {
        let corners = area.corner_cells();
        let [min, max] = corners;
        if (max.x - min.x).max(max.y - min.y).max(max.z - min.z) >= cell_set::SIDE {
            return Err(NotPlain);
        }
        let is_far_out = |coordinate: i32| coordinate.abs() > FARTHEST_COORDINATE;
        if is_far_out(min.x) | is_far_out(min.y) | is_far_out(min.z) {
            return Err(NotPlain);
        }
        self.window = Aabb { min: corner(min), max: corner(max) + 1.0 };
        self.origin = min;
        // A shape such as a fence's can reach in from the ring of cells around the window.
        let first = min.offset([-1; 3]).section();
        let last = max.offset([1; 3]).section();
        for z in first.z..last.z + 1 {
            for y in first.y..last.y + 1 {
                for x in first.x..last.x + 1 {
                    let pos = SectionPos::new(x, y, z);
                    let section = self.map.masked(pos);
                    if section.as_uniform() != Some(BlockId::AIR) {
                        self.read_section(section, pos, &corners)?;
                    }
                }
            }
        }
        self.top = f64::from(min.y + self.solids.height());
        Ok(())
    }

    #[inline(never)]
    fn read_section(
        &mut self,
        section: &MaskedSection,
        pos: SectionPos,
        &[min, max]: &[BlockPos; 2],
    ) -> Result<(), NotPlain> {
        if section.has(Class::OVERHANGS) {
            let with_ring = [min.offset([-1; 3]), max.offset([1; 3])];
            self.check_none_reaches_in(section, &Part::of(with_ring, pos))?;
        }
        let part = Part::of([min, max], pos);
        match section.as_uniform() {
            Some(BlockId::UNKNOWN) => Err(NotPlain),
            _ if part.is_empty() => Ok(()),
            Some(block) => self.read_uniform(block, &part),
            None => self.read_mixed(section, &part),
        }
    }

    #[inline(never)]
    fn check_none_reaches_in(&self, section: &MaskedSection, part: &Part) -> Result<(), NotPlain> {
        let rows = Rows::of(section).ok_or(NotPlain)?;
        let len = part.x.len();
        let mut harmless_row = Row::NONE;
        for y in part.y.clone() {
            for z in part.z.clone() {
                let row = rows.row(local(part.x.start, y, z), len);
                if row == harmless_row {
                    continue;
                }
                harmless_row = row;
                for (place, x) in part.x.clone().enumerate() {
                    let block = rows.block(rows.slot(row, place));
                    if self.table().traits(block).collision_overhangs() {
                        harmless_row = Row::NONE;
                        if self.shaped_solid(BlockPos::new(x, y, z), &self.window).is_some() {
                            return Err(NotPlain);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn read_uniform(&mut self, block: BlockId, part: &Part) -> Result<(), NotPlain> {
        let filling = self.classify(block)?;
        let cells = CellSet::between(
            self.place_of(BlockPos::new(part.x.start, part.y.start, part.z.start)),
            self.place_of(BlockPos::new(part.x.end - 1, part.y.end - 1, part.z.end - 1)),
        );
        if filling != Filling::Nothing {
            self.solids |= cells;
        }
        if filling == Filling::Shape {
            self.shaped |= cells;
        }
        Ok(())
    }

    #[inline(never)]
    fn read_mixed(&mut self, section: &MaskedSection, part: &Part) -> Result<(), NotPlain> {
        let rows = Rows::of(section).ok_or(NotPlain)?;
        // With a constant length, the loop over a row's cells unrolls.
        match part.x.len() {
            2 if !IS_BUILT_FOR_SIZE => self.read_rows(&rows, part, 2),
            3 if !IS_BUILT_FOR_SIZE => self.read_rows(&rows, part, 3),
            len => self.read_rows(&rows, part, len),
        }
    }

    #[inline(always)]
    fn read_rows(&mut self, rows: &Rows, part: &Part, len: usize) -> Result<(), NotPlain> {
        // Each slot of the palette is looked up when it is first met.
        let mut fillings = [None; 256];
        let mut last_row = Row::NONE;
        let mut bits = 0;
        for y in part.y.clone() {
            for z in part.z.clone() {
                let row = rows.row(local(part.x.start, y, z), len);
                if row != last_row {
                    last_row = row;
                    bits = 0;
                    for place in 0..len {
                        let slot = rows.slot(row, place);
                        let known = &mut fillings[usize::from(slot)];
                        let filling = match *known {
                            Some(filling) => filling,
                            None => *known.insert(self.classify(rows.block(slot))?),
                        };
                        bits |= (filling as u8) << place;
                    }
                }
                let first = self.place_of(BlockPos::new(part.x.start, y, z));
                self.solids |= CellSet::row(first, bits % 16);
                self.shaped |= CellSet::row(first, bits / 16);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn classify(&mut self, block: BlockId) -> Result<Filling, NotPlain> {
        if block == BlockId::AIR { Ok(Filling::Nothing) } else { self.classify_other(block) }
    }

    #[inline(never)]
    fn classify_other(&mut self, block: BlockId) -> Result<Filling, NotPlain> {
        let traits = self.table().traits(block);
        let behaviour = self.table().behaviour(block);
        if traits.fluid.is_some() || !is_plain(behaviour) {
            return Err(NotPlain);
        }
        self.has_other_friction |= behaviour.friction != Behaviour::NONE.friction;
        if traits.is_full_collision() {
            Ok(Filling::Cube)
        } else {
            Ok(if traits.collides { Filling::Shape } else { Filling::Nothing })
        }
    }

    /// A cell as the sets count it.
    #[inline(always)]
    fn place_of(&self, cell: BlockPos) -> [i32; 3] {
        [cell.x - self.origin.x, cell.y - self.origin.y, cell.z - self.origin.z]
    }

    /// The cells with a solid that an area overlaps, which must lie within the window.
    #[inline(always)]
    fn solids_in(&self, area: &Aabb) -> CellSet {
        let [min, max] = area.corner_cells();
        self.solids & CellSet::between(self.place_of(min), self.place_of(max))
    }

    /// The solid in a cell, if it overlaps an area.
    #[inline(never)]
    fn shaped_solid(&self, cell: BlockPos, area: &Aabb) -> Option<Solid<'world>> {
        let solid =
            Solid::new(cell, SolidKind::Block, self.table().collision(self.map.block(cell)));
        if solid.overlaps(area) { Some(solid) } else { None }
    }

    /// Whether an area lies within the cells that were read.
    #[inline(always)]
    pub fn covers(&self, area: &Aabb) -> bool {
        self.window.contains(area)
    }

    pub fn was_asked_outside(&self) -> bool {
        self.was_asked_outside.get()
    }
}

#[inline(always)]
fn local(x: i32, y: i32, z: i32) -> LocalPos {
    BlockPos::new(x, y, z).local()
}

impl<'world> Surroundings<'world> for PlainBlocks<'world> {
    const PLAIN: bool = true;

    #[inline(always)]
    fn table(&self) -> &'world BlockTable {
        self.map.table()
    }

    #[cold]
    fn block(&self, cell: BlockPos) -> BlockId {
        self.map.block(cell)
    }

    fn fluid(&self, _cell: BlockPos, block: BlockId) -> Option<FluidCell> {
        FluidCell::of_block(self.table(), block)
    }

    #[inline(always)]
    fn influences(&self, _area: &Aabb) -> Influences {
        Influences::NONE
    }

    #[inline(always)]
    fn has_only_usual_friction(&self) -> bool {
        !self.has_other_friction
    }

    #[inline(always)]
    fn is_known_free(&self, area: &Aabb) -> bool {
        self.covers(area) && (area.min.y >= self.top || self.solids_in(area) == CellSet::EMPTY)
    }

    #[inline(always)]
    fn cube_underfoot(&self, feet: DVec3) -> Option<BlockPos> {
        /// Nearer to an edge than this, rounding could make the next cube as near as this one.
        const INNER_HALF_WIDTH: f64 = 0.4999;
        let (top, above_top) = round(feet.y);
        if above_top != 0.0 || self.shaped != CellSet::EMPTY {
            return None;
        }
        let (x, off_centre_x) = round(feet.x - 0.5);
        let (z, off_centre_z) = round(feet.z - 0.5);
        let cell = BlockPos::new(x, top - 1, z);
        let is_inside =
            off_centre_x.abs() < INNER_HALF_WIDTH && off_centre_z.abs() < INNER_HALF_WIDTH;
        if is_inside && self.solids.contains(self.place_of(cell)) { Some(cell) } else { None }
    }

    #[inline(always)]
    fn any_solid(&self, area: &Aabb, mut test: impl FnMut(&Solid<'world>) -> bool) -> bool {
        if !self.covers(area) {
            self.was_asked_outside.set(true);
            return false;
        }
        let mut solids = self.solids_in(area);
        while let Some(place) = solids.take_first() {
            let cell = self.origin.offset(place);
            let is_met = if !self.shaped.contains(place) {
                test(&Solid {
                    cell,
                    kind: SolidKind::Block,
                    boxes: CUBE,
                    bounds: Aabb::of_cell(cell),
                })
            } else {
                self.shaped_solid(cell, area).is_some_and(|solid| test(&solid))
            };
            if is_met {
                return true;
            }
        }
        false
    }
}
