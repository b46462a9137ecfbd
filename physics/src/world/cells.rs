//! A cursor over a scene's cells, which looks each section up once.

use std::cell::Cell;

use voxrt_core::kernel::Class;
use voxrt_core::{
    BlockBox, BlockId, BlockPos, BlockTable, Fluid, FluidKind, Section, SectionPos, ShapeBox,
};

use crate::host::Pieces;
use crate::scene::Blocks;
use crate::{HostGeometry, Scene};

pub(crate) struct Cells<'a> {
    pub table: &'a BlockTable,
    pub geometry: Option<&'a HostGeometry>,
    blocks: Blocks<'a>,
    /// By the lowest bit of each coordinate, so that sections which touch never share a slot.
    slots: [Cell<Option<Slot<'a>>>; 8],
}

/// One section, ready to read.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    pos: SectionPos,
    contents: Contents<'a>,
    pub pieces: Pieces<'a>,
    /// Whether a shape in it may leave its cell.
    overhangs: bool,
}

#[derive(Clone, Copy)]
enum Contents<'a> {
    Uniform(BlockId),
    Mixed(&'a Section),
    /// Only the host can say.
    Source,
}

/// The fluid in a cell, from a block or from the host's water heights.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FluidCell {
    pub kind: FluidKind,
    /// The share of the cell that it fills when there is none of it above.
    pub height: f32,
    pub falling: bool,
    /// Whether it has no current, whatever is beside it.
    pub still: bool,
}

impl FluidCell {
    #[inline]
    pub fn of_block(table: &BlockTable, block: BlockId) -> Option<Self> {
        let Fluid { kind, amount, falling, .. } = table.traits(block).fluid?;
        Some(Self { kind, height: f32::from(amount) / 9.0, falling, still: false })
    }
}

impl<'a> Cells<'a> {
    #[inline]
    pub fn new(scene: &Scene<'a>) -> Self {
        let Scene { table, geometry, blocks, .. } = *scene;
        Self { table, geometry, blocks, slots: [const { Cell::new(None) }; 8] }
    }

    #[inline]
    pub(super) fn slot(&self, pos: SectionPos) -> Slot<'a> {
        let cached = &self.slots[(pos.x & 1 | (pos.y & 1) << 1 | (pos.z & 1) << 2) as usize];
        match cached.get() {
            Some(slot) if slot.pos == pos => slot,
            _ => {
                let slot = self.look_up(pos);
                cached.set(Some(slot));
                slot
            }
        }
    }

    #[inline(never)]
    fn look_up(&self, pos: SectionPos) -> Slot<'a> {
        let (contents, overhangs) = match self.blocks {
            Blocks::Sections(map) => {
                let section = map.masked(pos);
                let only = || Contents::Uniform(section.get(pos.origin().local()));
                let unknown = section.as_uniform() == Some(BlockId::UNKNOWN);
                let contents = section.as_mixed().map_or_else(only, Contents::Mixed);
                (contents, unknown || section.has(Class::OVERHANGS))
            }
            Blocks::Source(_) if pos.checked().is_ok() => (Contents::Source, true),
            Blocks::Source(_) => (Contents::Uniform(BlockId::AIR), false),
        };
        let pieces = self.geometry.map_or(Pieces::default(), |geometry| geometry.pieces(pos));
        Slot { pos, contents, pieces, overhangs }
    }

    /// The block in a cell. One that is unknown, but in a host's region, is air.
    #[inline]
    pub fn block(&self, cell: BlockPos) -> BlockId {
        self.block_in(&self.slot(cell.section()), cell)
    }

    #[inline]
    pub(super) fn block_in(&self, slot: &Slot, cell: BlockPos) -> BlockId {
        let block = match (slot.contents, self.blocks) {
            (Contents::Mixed(section), _) => return section.get(cell.local()),
            (Contents::Uniform(block), _) => block,
            (Contents::Source, Blocks::Source(source)) => source.block(cell),
            (Contents::Source, Blocks::Sections(map)) => map.block(cell),
        };
        if block == BlockId::UNKNOWN && slot.pieces.knows(cell) { BlockId::AIR } else { block }
    }

    /// The boxes of the host's mask for a cell.
    pub fn mask(&self, cell: BlockPos) -> Option<&'a [ShapeBox]> {
        self.geometry.and_then(|_| self.slot(cell.section()).pieces.mask(cell))
    }

    /// The fluid in a cell that holds `block`.
    #[inline]
    pub fn fluid(&self, cell: BlockPos, block: BlockId) -> Option<FluidCell> {
        if let fluid @ Some(_) = FluidCell::of_block(self.table, block) {
            return fluid;
        }
        let height = self.geometry.and_then(|_| self.slot(cell.section()).pieces.water(cell))?;
        Some(FluidCell { kind: FluidKind::Water, height, falling: false, still: true })
    }

    /// Whether any of these cells may hold a shape that leaves it.
    #[inline]
    pub fn may_overhang(&self, cells: BlockBox) -> bool {
        let (min, max) = (cells.min().section(), cells.max().section());
        (min.y..max.y + 1).any(|y| {
            (min.z..max.z + 1)
                .any(|z| (min.x..max.x + 1).any(|x| self.slot([x, y, z].into()).overhangs))
        })
    }
}
