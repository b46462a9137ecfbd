//! Surroundings of any kind. The cells that a tick is likely to ask about are read once, into a list
//! of solids; a question that goes beyond them reads its own.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use voxrt_core::internal::TraitsExt;
use voxrt_core::{Behaviour, BlockBox, BlockId, BlockPos, BlockTable, FluidKind, ShapeBox, Traits};

use super::solid::{BOTTOM_PLATE, CUBE, TALLEST_SHAPE};
use super::{CellReader, FluidCell, Influences, Solid, SolidKind, Surroundings};
use crate::aabb::Aabb;
use crate::{HostGeometry, Scene};

/// The most cells that a survey reads. Larger bodies and faster moves read as they go.
const MAX_CELLS: u64 = 128;
const MAX_SOLIDS: usize = 40;

/// Who a survey is for, which decides the shape of an unknown cell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Asker {
    /// A body must allow for the tallest shape that the cell might hold.
    Body,
    /// A box query takes it as a cube.
    BoxQuery,
}

pub(crate) struct Survey<'world> {
    reader: CellReader<'world>,
    asker: Asker,
    /// The cells that the fields below speak for.
    window: Aabb,
    /// The solids that may reach into them.
    solids: ArrayVec<Solid<'world>, MAX_SOLIDS>,
    /// The box around all of those.
    solids_bounds: Aabb,
    influences: Influences,
}

impl<'world> Survey<'world> {
    #[inline]
    pub fn new(scene: &Scene<'world>, asker: Asker) -> Self {
        Self {
            reader: CellReader::new(scene),
            asker,
            window: Aabb::EMPTY,
            solids: ArrayVec::new(),
            solids_bounds: Aabb::EMPTY,
            influences: Influences::ALL,
        }
    }

    /// Reads the cells of an area, so that later questions within it read none. No answer changes.
    pub fn read(&mut self, area: &Aabb) {
        let cells = area.cells();
        if cells.size().iter().product::<u64>() > MAX_CELLS {
            return;
        }
        let outcome = gather(&self.reader, cells, self.asker, |solid| {
            self.solids_bounds = self.solids_bounds.union(&solid.bounds);
            stop_if(self.solids.try_push(solid).is_err())
        });
        if let ControlFlow::Continue(influences) = outcome {
            self.window = Aabb::of_cells(cells);
            self.influences = influences;
        }
    }

    #[inline(never)]
    fn any_solid_outside_window(
        &self,
        area: &Aabb,
        test: &mut dyn FnMut(&Solid<'world>) -> bool,
    ) -> bool {
        gather(&self.reader, area.cells(), self.asker, |solid| stop_if(test(&solid))).is_break()
    }
}

impl<'world> Surroundings<'world> for Survey<'world> {
    #[inline]
    fn table(&self) -> &'world BlockTable {
        self.reader.table
    }

    #[inline]
    fn geometry(&self) -> Option<&'world HostGeometry> {
        self.reader.geometry
    }

    #[inline]
    fn block(&self, cell: BlockPos) -> BlockId {
        self.reader.block(cell)
    }

    fn mask(&self, cell: BlockPos) -> Option<&'world [ShapeBox]> {
        self.reader.mask(cell)
    }

    #[inline]
    fn fluid(&self, cell: BlockPos, block: BlockId) -> Option<FluidCell> {
        self.reader.fluid(cell, block)
    }

    #[inline]
    fn influences(&self, area: &Aabb) -> Influences {
        if self.window.contains(area) { self.influences } else { Influences::ALL }
    }

    #[inline]
    fn any_solid(&self, area: &Aabb, mut test: impl FnMut(&Solid<'world>) -> bool) -> bool {
        let mut visit = |solid: &Solid<'world>| solid.overlaps(area) && test(solid);
        if self.window.contains(area) {
            self.solids_bounds.overlaps(area) && self.solids.iter().any(visit)
        } else {
            self.any_solid_outside_window(area, &mut visit)
        }
    }
}

#[inline(always)]
fn stop_if(is_done: bool) -> ControlFlow<()> {
    if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Offers `visit` each solid that may reach into `cells`, until it says to stop. If it never does,
/// this tells what else the cells hold.
#[inline]
fn gather<'world>(
    reader: &CellReader<'world>,
    cells: BlockBox,
    asker: Asker,
    mut visit: impl FnMut(Solid<'world>) -> ControlFlow<()>,
) -> ControlFlow<(), Influences> {
    let with_ring = cells.grown(1);
    let reads_ring = reader.may_overhang(with_ring);
    let range = if reads_ring { with_ring } else { cells };
    let min = range.min();
    let max = range.max();
    let mut influences = Influences::NONE;
    // Another cell of it, as of water, would add nothing.
    let mut last_shapeless = BlockId::AIR;
    let mut section = reader.open(min.section());
    for z in min.z..max.z + 1 {
        for y in min.y..max.y + 1 {
            for x in min.x..max.x + 1 {
                let cell = BlockPos::new(x, y, z);
                if cell.section() != section.pos {
                    section = reader.open(cell.section());
                }
                let block = reader.block_in(&section, cell);
                if (block == BlockId::AIR || block == last_shapeless) && section.pieces.is_empty() {
                    continue;
                }
                let traits = reader.table.traits(block);
                let is_in_ring = reads_ring && !cells.contains(cell);
                if is_in_ring && !traits.collision_overhangs() && block != BlockId::UNKNOWN {
                    continue;
                }
                let behaviour = reader.table.behaviour(block);
                let (kind, boxes) = shape_of(reader.table, block, behaviour, asker);
                if !boxes.is_empty() {
                    // Powder snow fills its cell, whatever its own shape.
                    let offset = traits.shape_offset.filter(|_| kind != SolidKind::Powder);
                    visit(Solid::with_offset(cell, kind, boxes, offset))?;
                }
                if is_in_ring {
                    continue;
                }
                if boxes.is_empty() && kind == SolidKind::Block {
                    last_shapeless = block;
                }
                if kind == SolidKind::Scaffold && behaviour.bottom_plate {
                    visit(Solid::new(cell, SolidKind::BottomPlate, BOTTOM_PLATE))?;
                }
                add_influences(&mut influences, traits, behaviour);
                if kind == SolidKind::Unknown {
                    influences = Influences::ALL;
                }
                if !section.pieces.is_empty() {
                    influences.water |= section.pieces.water_height(cell).is_some();
                    if let Some(boxes) = section.pieces.mask(cell) {
                        visit(Solid::new(cell, SolidKind::Mask, boxes))?;
                    }
                }
            }
        }
    }
    ControlFlow::Continue(influences)
}

/// The kind of solid that a block is, and the most that it may fill.
#[inline(always)]
fn shape_of<'world>(
    table: &'world BlockTable,
    block: BlockId,
    behaviour: &Behaviour,
    asker: Asker,
) -> (SolidKind, &'world [ShapeBox]) {
    if block == BlockId::UNKNOWN {
        (SolidKind::Unknown, if asker == Asker::Body { TALLEST_SHAPE } else { CUBE })
    } else if behaviour.powder {
        (SolidKind::Powder, CUBE)
    } else if behaviour.scaffold {
        (SolidKind::Scaffold, table.collision(block))
    } else {
        (SolidKind::Block, table.collision(block))
    }
}

/// Adds what a block does to a body in its cell. `|` spares the branches of `||`.
#[inline(always)]
fn add_influences(influences: &mut Influences, traits: &Traits, behaviour: &Behaviour) {
    let fluid = traits.fluid.map(|fluid| fluid.kind);
    influences.water |= fluid == Some(FluidKind::Water);
    influences.lava |= fluid == Some(FluidKind::Lava);
    influences.block_effects |= behaviour.slowdown.is_some()
        | behaviour.bubbles.is_some()
        | behaviour.wall_slide
        | behaviour.powder;
}
