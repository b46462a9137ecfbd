//! Surroundings of nothing but plain cubes and empty cells, which is where most ticks happen.
//!
//! A block is plain if it has no fluid and the friction of air, and does nothing else to a body.

use std::cell::Cell;

use arrayvec::ArrayVec;
use voxrt_core::kernel::{Class, MaskedSection};
use voxrt_core::{Behaviour, BlockId, BlockPos, BlockTable, SectionMap, SectionPos};

use super::solid::CUBE;
use super::{FluidCell, Solid, SolidKind, Surroundings};
use crate::aabb::{Aabb, corner};

/// The most cells along each axis. With a ring around them they touch at most two sections.
const MAX_SIDE: i32 = 8;

pub(crate) struct Cubes<'a> {
    map: &'a SectionMap,
    /// The cells that were read.
    window: Aabb,
    /// In order of rank.
    cubes: ArrayVec<(BlockPos, BlockId), 32>,
    /// The top of the highest cube.
    top: i32,
    /// Whether a question went beyond the window, so that its answer is not to be trusted.
    overreached: Cell<bool>,
}

impl<'a> Cubes<'a> {
    #[inline(always)]
    pub fn new(map: &'a SectionMap) -> Self {
        Self {
            map,
            window: Aabb::EMPTY,
            cubes: ArrayVec::new(),
            top: i32::MIN,
            overreached: Cell::new(false),
        }
    }

    /// Reads the cells of an area. It fails if anything that is not plain is there or may reach in.
    #[inline(always)]
    pub fn read(&mut self, area: &Aabb) -> Option<()> {
        let cells @ [min, max] = area.cell_corners();
        ((max.x - min.x) | (max.y - min.y) | (max.z - min.z) < MAX_SIDE).then_some(())?;
        self.window = Aabb { min: corner(min), max: corner(max) + 1.0 };
        let (first, last) = (min.offset([-1; 3]).section(), max.offset([1; 3]).section());
        for z in first.z..last.z + 1 {
            for y in first.y..last.y + 1 {
                for x in first.x..last.x + 1 {
                    let pos = SectionPos::new(x, y, z);
                    let section = self.map.masked(pos);
                    match section.as_uniform() {
                        Some(BlockId::AIR) => {}
                        Some(BlockId::UNKNOWN) => return None,
                        _ if section.has(Class::OVERHANGS) => return None,
                        _ => self.read_section(section, pos.origin(), &cells)?,
                    }
                }
            }
        }
        Some(())
    }

    #[inline(never)]
    fn read_section(
        &mut self,
        section: &MaskedSection,
        origin: BlockPos,
        [min, max]: &[BlockPos; 2],
    ) -> Option<()> {
        let span = |min: i32, max: i32, origin: i32| min.max(origin)..max.min(origin + 15) + 1;
        let (xs, ys) = (span(min.x, max.x, origin.x), span(min.y, max.y, origin.y));
        if xs.is_empty() || ys.is_empty() {
            return Some(());
        }
        for z in span(min.z, max.z, origin.z) {
            for y in ys.clone() {
                for x in xs.clone() {
                    let cell = BlockPos::new(x, y, z);
                    let block = section.get(cell.local());
                    if block != BlockId::AIR {
                        self.add(cell, block)?;
                    }
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn add(&mut self, cell: BlockPos, block: BlockId) -> Option<()> {
        let last = self.cubes.last().copied();
        if last.is_none_or(|(_, known)| known != block) && !self.is_cube(block)? {
            return Some(());
        }
        self.cubes.try_push((cell, block)).ok()?;
        self.top = self.top.max(cell.y + 1);
        // Sections are read one after another, which can put their cells out of order.
        let rank = |cell: BlockPos| (cell.z, cell.y, cell.x);
        if last.is_some_and(|(last, _)| rank(last) > rank(cell)) {
            let place = self.cubes.iter().position(|&(other, _)| rank(other) > rank(cell))?;
            self.cubes[place..].rotate_right(1);
        }
        Some(())
    }

    /// Whether a plain block is a cube, and not empty. Other blocks give `None`.
    #[inline(never)]
    fn is_cube(&self, block: BlockId) -> Option<bool> {
        let (traits, mut rest) = (self.table().traits(block), *self.table().behaviour(block));
        // The first two matter only to fluids, and a tick reads the third from the table.
        (rest.solid, rest.sheds_fluid, rest.suffocating) = Default::default();
        let whole = traits.collides == traits.is_full_collision;
        (whole && traits.fluid.is_none() && rest == Behaviour::NONE).then_some(traits.collides)
    }

    /// Whether an area lies within the cells that were read.
    #[inline(always)]
    pub fn covers(&self, area: &Aabb) -> bool {
        self.window.contains(area)
    }

    pub fn overreached(&self) -> bool {
        self.overreached.get()
    }
}

impl<'a> Surroundings<'a> for Cubes<'a> {
    const PLAIN: bool = true;

    #[inline(always)]
    fn table(&self) -> &'a BlockTable {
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
    fn is_uneventful(&self, _area: &Aabb) -> bool {
        true
    }

    #[inline(always)]
    fn is_clear_above(&self, height: f64) -> bool {
        height >= f64::from(self.top)
    }

    #[inline(always)]
    fn any_solid(&self, area: &Aabb, mut test: impl FnMut(&Solid<'a>) -> bool) -> bool {
        if !self.covers(area) {
            self.overreached.set(true);
        }
        if self.is_clear_above(area.min.y) {
            return false;
        }
        for &(cell, block) in &self.cubes {
            let solid = Solid {
                cell,
                block,
                kind: SolidKind::Block,
                boxes: CUBE,
                bounds: Aabb::of_cell(cell),
            };
            if solid.overlaps(area) && test(&solid) {
                return true;
            }
        }
        false
    }
}
