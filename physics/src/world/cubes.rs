//! Surroundings of nothing but whole cubes and empty cells, which is where most ticks happen.

use std::cell::Cell;

use arrayvec::ArrayVec;
use voxrt_core::kernel::{Class, MaskedSection};
use voxrt_core::{Behaviour, BlockId, BlockPos, BlockTable, SectionMap, SectionPos};

use super::solid::CUBE;
use super::{FluidCell, Solid, SolidKind, Surroundings, acts_inside};
use crate::aabb::{Aabb, corner};

/// The most cells along each axis. With a ring around them they touch at most two sections.
const MAX_SIDE: i32 = 8;

pub(crate) struct Cubes<'a> {
    map: &'a SectionMap,
    /// The least and the greatest of the cells that were read.
    cells: [BlockPos; 2],
    /// The same cells as a box.
    window: Aabb,
    /// In order of rank.
    cubes: ArrayVec<(BlockPos, BlockId), 32>,
    /// The top of the highest cube.
    top: f64,
    /// Whether a question went beyond the window, so that its answer is not to be trusted.
    overreached: Cell<bool>,
}

impl<'a> Cubes<'a> {
    #[inline(always)]
    pub fn new(map: &'a SectionMap, area: &Aabb) -> Self {
        let cells = area.cell_corners();
        Self {
            map,
            cells,
            window: Aabb { min: corner(cells[0]), max: corner(cells[1]) + 1.0 },
            cubes: ArrayVec::new(),
            top: f64::NEG_INFINITY,
            overreached: Cell::new(false),
        }
    }

    /// Reads the window. It fails if anything but cubes and empty cells is in it or may reach in.
    #[inline(always)]
    pub fn read(&mut self) -> Option<()> {
        let [min, max] = self.cells;
        ((max.x - min.x) | (max.y - min.y) | (max.z - min.z) < MAX_SIDE).then_some(())?;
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
                        _ => self.read_section(section, pos.origin())?,
                    }
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn read_section(&mut self, section: &MaskedSection, origin: BlockPos) -> Option<()> {
        let [min, max] = self.cells;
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
        if last.is_none_or(|(_, known)| known != block) {
            let (traits, behaviour) = (self.table().traits(block), self.table().behaviour(block));
            if acts_inside(traits, behaviour) | behaviour.powder | behaviour.scaffold {
                return None;
            }
            if !traits.is_full_collision {
                return (!traits.collides && *behaviour == Behaviour::NONE).then_some(());
            }
        }
        self.cubes.try_push((cell, block)).ok()?;
        self.top = self.top.max(f64::from(cell.y + 1));
        // Sections are read one after another, which can put their cells out of order.
        let rank = |cell: BlockPos| (cell.z, cell.y, cell.x);
        if last.is_some_and(|(last, _)| rank(last) > rank(cell)) {
            let place = self.cubes.iter().position(|&(other, _)| rank(other) > rank(cell))?;
            self.cubes[place..].rotate_right(1);
        }
        Some(())
    }

    pub fn overreached(&self) -> bool {
        self.overreached.get()
    }

    #[inline(always)]
    fn note(&self, area: &Aabb) {
        if !self.window.contains(area) {
            self.overreached.set(true);
        }
    }
}

impl<'a> Surroundings<'a> for Cubes<'a> {
    #[inline(always)]
    fn table(&self) -> &'a BlockTable {
        self.map.table()
    }

    #[cold]
    fn block(&self, cell: BlockPos) -> BlockId {
        self.map.block(cell)
    }

    #[inline(always)]
    fn known_behaviour(&self, cell: BlockPos) -> Option<&'a Behaviour> {
        if let Some(&(_, block)) = self.cubes.iter().find(|(other, _)| *other == cell) {
            return Some(self.table().behaviour(block));
        }
        let [min, max] = self.cells;
        let within = (min.x..=max.x).contains(&cell.x)
            && (min.y..=max.y).contains(&cell.y)
            && (min.z..=max.z).contains(&cell.z);
        within.then_some(&Behaviour::NONE)
    }

    fn fluid(&self, _cell: BlockPos, block: BlockId) -> Option<FluidCell> {
        FluidCell::of_block(self.table(), block)
    }

    #[inline(always)]
    fn is_uneventful(&self, area: &Aabb) -> bool {
        self.note(area);
        true
    }

    #[inline(always)]
    fn any_solid(&self, area: &Aabb, mut test: impl FnMut(&Solid<'a>) -> bool) -> bool {
        self.note(area);
        if area.min.y >= self.top {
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
