//! A reader of a scene's cells, which looks each section up once.

use std::cell::Cell;

use voxrt_core::internal::{Class, MaskedSection, SectionMapExt};
use voxrt_core::{BlockBox, BlockId, BlockPos, BlockTable, Fluid, FluidKind, SectionPos, ShapeBox};

use crate::host::SectionPieces;
use crate::scene::BlockStore;
use crate::{BlockSource, HostGeometry, Scene};

pub(crate) struct CellReader<'world> {
    pub table: &'world BlockTable,
    pub geometry: Option<&'world HostGeometry>,
    blocks: BlockStore<'world>,
    /// The sections last read, by [`cache_index`].
    cache: [Cell<Option<OpenSection<'world>>>; 8],
    /// The last one that [`Self::block`] read, if all its cells are known.
    last_known: Cell<Option<(SectionPos, &'world MaskedSection)>>,
}

/// One section, ready to read.
#[derive(Clone, Copy)]
pub(super) struct OpenSection<'world> {
    pub pos: SectionPos,
    contents: Contents<'world>,
    /// The host's geometry in it.
    pub pieces: SectionPieces<'world>,
    /// Whether a shape in it may leave its cell.
    may_overhang: bool,
}

#[derive(Clone, Copy)]
enum Contents<'world> {
    Known(&'world MaskedSection),
    Unknown,
    /// Only the host can say, cell by cell.
    AskHost(&'world dyn BlockSource),
}

/// The fluid in a cell, from a block or from the host's water heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FluidCell {
    pub kind: FluidKind,
    /// The share of the cell that it fills when there is none of it above.
    pub height: f32,
    pub falling: bool,
    /// Whether it belongs to a region and not to a block. Such water has no current.
    pub is_host_water: bool,
}

impl FluidCell {
    pub const WATER_SOURCE: Self =
        Self { kind: FluidKind::Water, height: 8.0 / 9.0, falling: false, is_host_water: false };

    #[inline]
    pub fn of_block(table: &BlockTable, block: BlockId) -> Option<Self> {
        let Fluid { kind, amount, falling, .. } = table.traits(block).fluid?;
        Some(Self { kind, height: f32::from(amount) / 9.0, falling, is_host_water: false })
    }

    /// The share of its cell that it fills: all of it, under more of the same.
    #[inline]
    pub fn height_under(self, above: Option<FluidCell>) -> f32 {
        if above.is_some_and(|above| above.kind == self.kind) { 1.0 } else { self.height }
    }
}

/// Where a section is cached: by whether each coordinate is odd, so that sections which touch never
/// push each other out.
#[inline(always)]
fn cache_index(pos: SectionPos) -> usize {
    let parity = |coordinate: i32| coordinate.rem_euclid(2) as usize;
    parity(pos.x) + 2 * parity(pos.y) + 4 * parity(pos.z)
}

impl<'world> CellReader<'world> {
    #[inline]
    pub fn new(scene: &Scene<'world>) -> Self {
        let Scene { table, geometry, blocks, .. } = *scene;
        Self {
            table,
            geometry,
            blocks,
            cache: [const { Cell::new(None) }; 8],
            last_known: Cell::new(None),
        }
    }

    #[inline]
    pub(super) fn open(&self, pos: SectionPos) -> OpenSection<'world> {
        let cached = &self.cache[cache_index(pos)];
        match cached.get() {
            Some(section) if section.pos == pos => section,
            _ => {
                let section = self.look_up(pos);
                cached.set(Some(section));
                section
            }
        }
    }

    #[inline(never)]
    fn look_up(&self, pos: SectionPos) -> OpenSection<'world> {
        static AIR: MaskedSection = MaskedSection::AIR;
        let (contents, may_overhang) = match self.blocks {
            BlockStore::Sections(map) => {
                let section = map.masked(pos);
                if section.is_unknown() {
                    (Contents::Unknown, true)
                } else {
                    (Contents::Known(section), section.has(Class::OVERHANGS))
                }
            }
            BlockStore::Source(source) if pos.checked().is_ok() => {
                (Contents::AskHost(source), true)
            }
            BlockStore::Source(_) => (Contents::Known(&AIR), false),
        };
        let pieces = self.geometry.map(|geometry| geometry.pieces(pos)).unwrap_or_default();
        OpenSection { pos, contents, pieces, may_overhang }
    }

    /// The block in a cell. One that is unknown, but in a host's region, is air.
    #[inline]
    pub fn block(&self, cell: BlockPos) -> BlockId {
        match self.last_known.get() {
            Some((pos, section)) if pos == cell.section() => section.get(cell.local()),
            _ => self.block_elsewhere(cell),
        }
    }

    #[inline(never)]
    fn block_elsewhere(&self, cell: BlockPos) -> BlockId {
        let section = self.open(cell.section());
        if let Contents::Known(known) = section.contents {
            self.last_known.set(Some((section.pos, known)));
        }
        self.block_in(&section, cell)
    }

    #[inline]
    pub(super) fn block_in(&self, section: &OpenSection, cell: BlockPos) -> BlockId {
        let block = match section.contents {
            Contents::Known(known) => return known.get(cell.local()),
            Contents::Unknown => BlockId::UNKNOWN,
            Contents::AskHost(source) => source.block(cell),
        };
        if block == BlockId::UNKNOWN && section.pieces.cover(cell) { BlockId::AIR } else { block }
    }

    /// The host's geometry in the section of a cell, if the scene has any at all.
    #[inline]
    fn pieces_at(&self, cell: BlockPos) -> Option<SectionPieces<'world>> {
        self.geometry?;
        Some(self.open(cell.section()).pieces)
    }

    /// The boxes of the host's mask for a cell.
    pub fn mask(&self, cell: BlockPos) -> Option<&'world [ShapeBox]> {
        self.pieces_at(cell)?.mask(cell)
    }

    /// The fluid in a cell that holds `block`.
    #[inline]
    pub fn fluid(&self, cell: BlockPos, block: BlockId) -> Option<FluidCell> {
        if let Some(fluid) = FluidCell::of_block(self.table, block) {
            return Some(fluid);
        }
        let height = self.pieces_at(cell)?.water_height(cell)?;
        Some(FluidCell { kind: FluidKind::Water, height, falling: false, is_host_water: true })
    }

    /// Whether any of these cells may hold a shape that leaves it.
    #[inline]
    pub fn may_overhang(&self, cells: BlockBox) -> bool {
        let min = cells.min().section();
        let max = cells.max().section();
        for y in min.y..max.y + 1 {
            for z in min.z..max.z + 1 {
                for x in min.x..max.x + 1 {
                    if self.open(SectionPos::new(x, y, z)).may_overhang {
                        return true;
                    }
                }
            }
        }
        false
    }
}
