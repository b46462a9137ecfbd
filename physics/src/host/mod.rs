//! Ground that is not blocks: triangles, fine masks and water, sent by the host in regions.

mod mask;
mod piece;
mod region;
mod triangle;

use foldhash::HashMap;
use voxrt_core::{BlockBox, BlockPos, SectionPos, ShapeBox};

pub use mask::CellMask;
use piece::Piece;
pub use region::Region;
pub(crate) use triangle::Triangle;

use crate::aabb::Aabb;
use crate::error::Result;
use crate::{PhysicsError, Problem};

/// All the regions that a host has sent. Bodies and rays meet them together with the blocks.
///
/// A cell in a region is known, even where absent sections are unknown.
#[derive(Clone, Debug, Default)]
pub struct HostGeometry {
    epoch: u32,
    /// What is left of each region in each section. No two pieces share a cell.
    sections: HashMap<SectionPos, Vec<Piece>>,
}

impl HostGeometry {
    /// No regions, in epoch 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// The present epoch.
    pub fn epoch(&self) -> u32 {
        self.epoch
    }

    /// Whether no cell is in a region.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.sections.is_empty()
    }

    /// Begins an epoch, as when the host changes its level. Any but the present one clears all.
    pub fn set_epoch(&mut self, epoch: u32) {
        if epoch != self.epoch {
            *self = Self { epoch, ..Self::default() };
        }
    }

    /// Replaces all host geometry in the region's box. A region of a later epoch begins it.
    ///
    /// # Errors
    /// If a number is not finite or out of range, a triangle has no area, the region is past a
    /// limit, or its epoch has ended. Nothing has then changed.
    pub fn set_region(&mut self, region: &Region) -> Result {
        let epoch = region.epoch.unwrap_or(self.epoch);
        if epoch < self.epoch {
            let stale = Problem::StaleEpoch { current: self.epoch, found: epoch };
            return Err(PhysicsError::new("epoch", stale));
        }
        let pieces = region.pieces()?;
        self.set_epoch(epoch);
        for piece in pieces {
            let section = self.sections.entry(piece.cells.min().section()).or_default();
            cut_out(section, piece.cells);
            section.push(piece);
        }
        Ok(())
    }

    /// Forgets all host geometry in a box, so that only the blocks say what is there.
    pub fn remove_region(&mut self, cells: BlockBox) {
        let cut = |pieces: &mut Vec<Piece>| {
            cut_out(pieces, cells);
            !pieces.is_empty()
        };
        if cells.section_count() > self.sections.len() as u128 {
            return self.sections.retain(|_, pieces| cut(pieces));
        }
        for section in cells.sections() {
            if self.sections.get_mut(&section).is_some_and(|pieces| !cut(pieces)) {
                self.sections.remove(&section);
            }
        }
    }

    pub(crate) fn pieces(&self, section: SectionPos) -> Pieces<'_> {
        Pieces(self.sections.get(&section).map_or(&[], Vec::as_slice))
    }

    /// Visits the triangles that may touch `area`, some of them twice, each with the box outside
    /// which it does not count.
    pub(crate) fn triangles(&self, area: &Aabb, mut visit: impl FnMut(&Triangle, &Aabb)) {
        // A triangle in the side of a cell may belong to the piece beyond it.
        let cells = area.shrunk(-1e-6).cells();
        for piece in cells.sections().flat_map(|section| self.pieces(section).0) {
            let window = Aabb::of_cells(piece.cells);
            let near = piece.triangles_near(cells).filter(|triangle| triangle.bounds.touches(area));
            near.for_each(|triangle| visit(triangle, &window));
        }
    }
}

fn cut_out(pieces: &mut Vec<Piece>, hole: BlockBox) {
    let cut: Vec<Piece> =
        pieces.extract_if(.., |piece| piece.cells.intersection(hole).is_some()).collect();
    pieces.extend(cut.iter().flat_map(|piece| piece.without(hole)));
}

/// The host geometry in one section.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pieces<'a>(&'a [Piece]);

impl<'a> Pieces<'a> {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    fn holding(self, cell: BlockPos) -> Option<&'a Piece> {
        self.0.iter().find(|piece| piece.cells.contains(cell))
    }

    pub fn knows(self, cell: BlockPos) -> bool {
        self.holding(cell).is_some()
    }

    pub fn mask(self, cell: BlockPos) -> Option<&'a [ShapeBox]> {
        self.holding(cell)?.mask(cell)
    }

    /// How much of the cell's height is water, if any.
    pub fn water(self, cell: BlockPos) -> Option<f32> {
        let depth = (self.holding(cell)?.surface(cell)? - f64::from(cell.y)).min(1.0) as f32;
        (depth > 0.0).then_some(depth)
    }
}
