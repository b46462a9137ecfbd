//! The cells around a body as bits, if all their blocks are plain.
//!
//! A block is plain if it stays within its cell, holds no fluid but a source of water, and does nothing
//! to a body but stand in its way and give it friction. Stone, ice, slabs, snow, flowers and kelp are.
//!
//! A body keeps these bits from tick to tick, until it leaves the cells or the map changes.

use std::ops::Range;

use glam::DVec3;
use voxrt_core::internal::{Class, MapVersion, MaskedSection, SectionMapExt, TraitsExt};
use voxrt_core::{
    Behaviour, BlockId, BlockPos, COORDINATE_LIMIT, LocalPos, SectionMap, SectionPos,
};

use super::cell_set::{self, CellSet};
use super::rows::{MAX_ROW_LEN, Row, Rows};
use super::{FluidCell, Solid, SolidKind};
use crate::IS_BUILT_FOR_SIZE;
use crate::aabb::{Aabb, corner};

const _: () = assert!(cell_set::SIDE + 2 <= MAX_ROW_LEN, "a row must span the ring");

/// From here, no move that stays near the window reaches an end of space.
const FARTHEST_COORDINATE: i32 = COORDINATE_LIMIT - 16;

#[derive(Clone, Copy)]
pub(crate) struct NearbyCells {
    /// That of the map when they were read.
    version: MapVersion,
    /// The cells that were read, and the least of them, from which the sets count.
    pub(super) window: Aabb,
    pub(super) origin: BlockPos,
    /// Those that have a collision shape, and those where that is not the whole cube.
    pub(super) solids: CellSet,
    pub(super) shaped: CellSet,
    /// Those that hold a source of water.
    pub(super) water: CellSet,
    /// The top of the highest cell that has a collision shape.
    pub(super) top: f64,
    /// Whether a block such as ice is among them.
    pub(super) has_other_friction: bool,
}

/// An area is too large, or holds or is near something that is not plain.
pub(crate) struct NotPlain;

impl NearbyCells {
    /// The most cells along each side.
    pub const SIDE: i32 = cell_set::SIDE;

    /// No cells.
    pub const NONE: Self = Self {
        version: MapVersion::NONE,
        window: Aabb::EMPTY,
        origin: BlockPos::new(0, 0, 0),
        solids: CellSet::EMPTY,
        shaped: CellSet::EMPTY,
        water: CellSet::EMPTY,
        top: f64::NEG_INFINITY,
        has_other_friction: false,
    };

    /// Makes sure that they are a map's cells as it is, and cover an area around a moving body.
    #[inline(always)]
    pub fn cover(
        &mut self,
        map: &SectionMap,
        area: &Aabb,
        velocity: DVec3,
    ) -> Result<(), NotPlain> {
        let is_current = self.version == map.summary().version();
        if is_current && self.window.contains(area) {
            return Ok(());
        }
        let corners = area.corner_cells();
        // Cells that the body has yet to reach are worth reading only in a map that stays the same.
        if is_current && self.read(map, with_cells_ahead(corners, velocity)).is_ok() {
            return Ok(());
        }
        self.read(map, corners)
    }

    #[inline(always)]
    pub fn has_water(&self) -> bool {
        self.water != CellSet::EMPTY
    }

    /// A cell as the sets count it.
    #[inline(always)]
    pub(super) fn place_of(&self, cell: BlockPos) -> [i32; 3] {
        [cell.x - self.origin.x, cell.y - self.origin.y, cell.z - self.origin.z]
    }

    /// Replaces them by the cells between two corners. If that fails, they belong to no map.
    #[inline(never)]
    fn read(&mut self, map: &SectionMap, corners: [BlockPos; 2]) -> Result<(), NotPlain> {
        let [min, max] = corners;
        let window = Aabb { min: corner(min), max: corner(max) + 1.0 };
        *self = Self { window, origin: min, ..Self::NONE };
        if (max.x - min.x).max(max.y - min.y).max(max.z - min.z) >= cell_set::SIDE {
            return Err(NotPlain);
        }
        let is_far_out = |coordinate: i32| coordinate.abs() > FARTHEST_COORDINATE;
        if is_far_out(min.x) | is_far_out(min.y) | is_far_out(min.z) {
            return Err(NotPlain);
        }
        let mut reading = Reading { map, cells: self };
        // A shape such as a fence's can reach in from the ring of cells around the window.
        let first = min.offset([-1; 3]).section();
        let last = max.offset([1; 3]).section();
        for z in first.z..last.z + 1 {
            for y in first.y..last.y + 1 {
                for x in first.x..last.x + 1 {
                    let pos = SectionPos::new(x, y, z);
                    let section = map.masked(pos);
                    if section.as_uniform() != Some(BlockId::AIR) {
                        reading.read_section(section, pos, &corners)?;
                    }
                }
            }
        }
        self.top = f64::from(min.y + self.solids.height());
        self.version = map.summary().version();
        Ok(())
    }
}

/// A box of cells, stretched along x and z to all that a set holds, the way that a body is going.
#[inline(always)]
fn with_cells_ahead([min, max]: [BlockPos; 2], velocity: DVec3) -> [BlockPos; 2] {
    let stretch = |min: i32, max: i32, speed: f64| {
        let spare = (cell_set::SIDE - 1 - (max - min)).max(0);
        if speed < 0.0 { (min - spare, max) } else { (min, max + spare) }
    };
    let (min_x, max_x) = stretch(min.x, max.x, velocity.x);
    let (min_z, max_z) = stretch(min.z, max.z, velocity.z);
    [BlockPos::new(min_x, min.y, min_z), BlockPos::new(max_x, max.y, max_z)]
}

/// The solid of the block in a cell, if it overlaps an area.
#[inline(never)]
pub(super) fn block_solid<'world>(
    map: &'world SectionMap,
    cell: BlockPos,
    area: &Aabb,
) -> Option<Solid<'world>> {
    let block = map.block(cell);
    let offset = map.table().traits(block).shape_offset;
    let solid = Solid::with_offset(cell, SolidKind::Block, map.table().collision(block), offset);
    if solid.overlaps(area) { Some(solid) } else { None }
}

/// Which sets the cells of a row are in. Each set has four bits of the word, so one shift moves a
/// block to its place in all of them.
#[derive(Clone, Copy, PartialEq)]
struct RowBits(u16);

impl RowBits {
    const NONE: Self = Self(0);
    const NOT_LOOKED_UP: Self = Self(u16::MAX);
    /// Where the bits of each set begin.
    const SOLIDS: i32 = 0;
    const SHAPED: i32 = cell_set::SIDE;
    const WATER: i32 = 2 * cell_set::SIDE;

    /// A row with a block at its first place.
    #[inline(always)]
    fn of_block(is_solid: bool, is_shaped: bool, is_water: bool) -> Self {
        let bit = |is_set: bool, set: i32| u16::from(is_set) << set;
        Self(
            bit(is_solid, Self::SOLIDS) | bit(is_shaped, Self::SHAPED) | bit(is_water, Self::WATER),
        )
    }

    #[inline(always)]
    fn add(&mut self, block: Self, place: usize) {
        self.0 |= block.0 << place;
    }

    #[inline(always)]
    fn of_set(self, set: i32) -> u8 {
        (self.0 >> set) as u8 % (1 << cell_set::SIDE)
    }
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

/// Cells that are being read.
struct Reading<'a> {
    map: &'a SectionMap,
    cells: &'a mut NearbyCells,
}

impl Reading<'_> {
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
                    if self.map.table().traits(block).collision_overhangs() {
                        harmless_row = Row::NONE;
                        if block_solid(self.map, BlockPos::new(x, y, z), &self.cells.window)
                            .is_some()
                        {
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
        let bits = self.classify(block)?;
        let cells = &mut *self.cells;
        let filled = CellSet::between(
            cells.place_of(BlockPos::new(part.x.start, part.y.start, part.z.start)),
            cells.place_of(BlockPos::new(part.x.end - 1, part.y.end - 1, part.z.end - 1)),
        );
        let filled_if_in = |set| if bits.of_set(set) == 0 { CellSet::EMPTY } else { filled };
        cells.solids |= filled_if_in(RowBits::SOLIDS);
        cells.shaped |= filled_if_in(RowBits::SHAPED);
        cells.water |= filled_if_in(RowBits::WATER);
        Ok(())
    }

    #[inline(never)]
    fn read_mixed(&mut self, section: &MaskedSection, part: &Part) -> Result<(), NotPlain> {
        let rows = Rows::of(section).ok_or(NotPlain)?;
        // With a constant length, the loop over a row's cells unrolls.
        match part.x.len() {
            2 if !IS_BUILT_FOR_SIZE => self.read_rows(&rows, part, 2),
            3 if !IS_BUILT_FOR_SIZE => self.read_rows(&rows, part, 3),
            4 if !IS_BUILT_FOR_SIZE => self.read_rows(&rows, part, 4),
            len => self.read_rows(&rows, part, len),
        }
    }

    #[inline(always)]
    fn read_rows(&mut self, rows: &Rows, part: &Part, len: usize) -> Result<(), NotPlain> {
        // Each slot of the palette is looked up when it is first met.
        let mut by_slot = [RowBits::NOT_LOOKED_UP; 256];
        let mut last_row = Row::NONE;
        let mut bits = RowBits::NONE;
        for y in part.y.clone() {
            for z in part.z.clone() {
                let row = rows.row(local(part.x.start, y, z), len);
                if row != last_row {
                    last_row = row;
                    bits = RowBits::NONE;
                    for place in 0..len {
                        let slot = rows.slot(row, place);
                        let known = &mut by_slot[usize::from(slot)];
                        if *known == RowBits::NOT_LOOKED_UP {
                            *known = self.classify(rows.block(slot))?;
                        }
                        bits.add(*known, place);
                    }
                }
                let cells = &mut *self.cells;
                let first = cells.place_of(BlockPos::new(part.x.start, y, z));
                cells.solids |= CellSet::row(first, bits.of_set(RowBits::SOLIDS));
                cells.shaped |= CellSet::row(first, bits.of_set(RowBits::SHAPED));
                cells.water |= CellSet::row(first, bits.of_set(RowBits::WATER));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn classify(&mut self, block: BlockId) -> Result<RowBits, NotPlain> {
        if block == BlockId::AIR { Ok(RowBits::NONE) } else { self.classify_other(block) }
    }

    #[inline(never)]
    fn classify_other(&mut self, block: BlockId) -> Result<RowBits, NotPlain> {
        let table = self.map.table();
        let traits = table.traits(block);
        let behaviour = table.behaviour(block);
        let fluid = FluidCell::of_block(table, block);
        // WebAssembly has no copy of the tick for water.
        let is_water = !IS_BUILT_FOR_SIZE && fluid == Some(FluidCell::WATER_SOURCE);
        if (fluid.is_some() && !is_water) || !is_plain(behaviour) {
            return Err(NotPlain);
        }
        self.cells.has_other_friction |= behaviour.friction != Behaviour::NONE.friction;
        let is_cube = traits.is_full_collision();
        Ok(RowBits::of_block(is_cube | traits.collides, !is_cube & traits.collides, is_water))
    }
}

#[inline(always)]
fn local(x: i32, y: i32, z: i32) -> LocalPos {
    BlockPos::new(x, y, z).local()
}
