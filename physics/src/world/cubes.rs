//! Surroundings of nothing but plain cubes and empty cells, which is where most ticks happen.
//!
//! A block is plain if it has no fluid and the friction of air, and does nothing else to a body.

use std::cell::Cell;
use std::ops::Range;

use arrayvec::ArrayVec;
use voxrt_core::internal::{Class, MaskedSection, SectionMapExt, TraitsExt};
use voxrt_core::{Behaviour, BlockId, BlockPos, BlockTable, SectionMap, SectionPos};

use super::{CUBE, FluidCell, Solid, SolidKind, Surroundings};
use crate::aabb::{Aabb, corner};

/// The most cells along each axis. With a ring around them they touch at most two sections.
const MAX_SIDE: i32 = 8;
const MAX_CUBES: usize = 32;

pub(crate) struct PlainCubes<'world> {
    map: &'world SectionMap,
    /// The cells that were read.
    window: Aabb,
    /// The cubes among them, in [`Solid::gather_order`].
    cubes: ArrayVec<Cube, MAX_CUBES>,
    /// The top of the highest cube.
    top: i32,
    /// Whether a question went beyond the window, so that its answer is not to be trusted.
    was_asked_outside: Cell<bool>,
}

#[derive(Clone, Copy)]
struct Cube {
    cell: BlockPos,
    block: BlockId,
}

impl Cube {
    #[inline(always)]
    fn comes_after(&self, cell: BlockPos) -> bool {
        (self.cell.z, self.cell.y, self.cell.x) > (cell.z, cell.y, cell.x)
    }
}

/// An area is too large, has too many cubes, or holds or is near something that is not plain.
pub(crate) struct NotPlain;

impl<'world> PlainCubes<'world> {
    #[inline(always)]
    pub fn new(map: &'world SectionMap) -> Self {
        Self {
            map,
            window: Aabb::EMPTY,
            cubes: ArrayVec::new(),
            top: i32::MIN,
            was_asked_outside: Cell::new(false),
        }
    }

    /// Reads the cells of an area.
    #[inline(always)]
    pub fn read(&mut self, area: &Aabb) -> Result<(), NotPlain> {
        let corners = area.corner_cells();
        let [min, max] = corners;
        if max.x - min.x >= MAX_SIDE || max.y - min.y >= MAX_SIDE || max.z - min.z >= MAX_SIDE {
            return Err(NotPlain);
        }
        self.window = Aabb { min: corner(min), max: corner(max) + 1.0 };
        // A shape such as a fence's can reach in from the ring of cells around the window.
        let first = min.offset([-1; 3]).section();
        let last = max.offset([1; 3]).section();
        for z in first.z..last.z + 1 {
            for y in first.y..last.y + 1 {
                for x in first.x..last.x + 1 {
                    let pos = SectionPos::new(x, y, z);
                    let section = self.map.masked(pos);
                    match section.as_uniform() {
                        Some(BlockId::AIR) => {}
                        Some(BlockId::UNKNOWN) => return Err(NotPlain),
                        _ if section.has(Class::OVERHANGS) => return Err(NotPlain),
                        _ => self.read_section(section, pos.origin(), &corners)?,
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn read_section(
        &mut self,
        section: &MaskedSection,
        origin: BlockPos,
        corners: &[BlockPos; 2],
    ) -> Result<(), NotPlain> {
        let [min, max] = corners;
        let x_range = within_section(min.x, max.x, origin.x);
        let y_range = within_section(min.y, max.y, origin.y);
        if x_range.is_empty() || y_range.is_empty() {
            return Ok(());
        }
        for z in within_section(min.z, max.z, origin.z) {
            for y in y_range.clone() {
                for x in x_range.clone() {
                    let cell = BlockPos::new(x, y, z);
                    let block = section.get(cell.local());
                    if block != BlockId::AIR {
                        self.add(cell, block)?;
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, cell: BlockPos, block: BlockId) -> Result<(), NotPlain> {
        let last = self.cubes.last();
        let repeats_last = last.is_some_and(|last| last.block == block);
        // Sections are read one after another, which can put their cells out of order.
        let is_out_of_order = last.is_some_and(|last| last.comes_after(cell));
        if !repeats_last && !self.is_cube(block)? {
            return Ok(());
        }
        self.cubes.try_push(Cube { cell, block }).map_err(|_| NotPlain)?;
        self.top = self.top.max(cell.y + 1);
        if is_out_of_order {
            self.move_last_into_order(cell);
        }
        Ok(())
    }

    #[inline(never)]
    fn move_last_into_order(&mut self, cell: BlockPos) {
        if let Some(index) = self.cubes.iter().position(|cube| cube.comes_after(cell)) {
            self.cubes[index..].rotate_right(1);
        }
    }

    /// Whether a plain block is a cube, and not empty.
    #[inline(never)]
    fn is_cube(&self, block: BlockId) -> Result<bool, NotPlain> {
        let traits = self.table().traits(block);
        let mut behaviour = *self.table().behaviour(block);
        // The first two matter only to fluids, and a tick reads the third from the table.
        behaviour.solid = false;
        behaviour.sheds_fluid = false;
        behaviour.suffocating = false;
        let is_full_or_empty = traits.collides == traits.is_full_collision();
        if is_full_or_empty && traits.fluid.is_none() && behaviour == Behaviour::NONE {
            Ok(traits.collides)
        } else {
            Err(NotPlain)
        }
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

/// The coordinates from `min` to `max`, both included, in the section that begins at `origin`.
#[inline(always)]
fn within_section(min: i32, max: i32, origin: i32) -> Range<i32> {
    min.max(origin)..max.min(origin + 15) + 1
}

impl<'world> Surroundings<'world> for PlainCubes<'world> {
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
    fn is_known_inert(&self, _area: &Aabb) -> bool {
        true
    }

    #[inline(always)]
    fn is_known_clear_above(&self, height: f64) -> bool {
        height >= f64::from(self.top)
    }

    #[inline(always)]
    fn any_solid(&self, area: &Aabb, mut test: impl FnMut(&Solid<'world>) -> bool) -> bool {
        if !self.covers(area) {
            self.was_asked_outside.set(true);
        }
        if self.is_known_clear_above(area.min.y) {
            return false;
        }
        for &Cube { cell, block } in &self.cubes {
            let bounds = Aabb::of_cell(cell);
            let solid = Solid { cell, block, kind: SolidKind::Block, boxes: CUBE, bounds };
            if solid.overlaps(area) && test(&solid) {
                return true;
            }
        }
        false
    }
}
