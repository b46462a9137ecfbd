//! Ground that is not blocks: triangles, fine masks and water, sent by the host in regions.
//!
//! A region is a box of cells with all that is in it. It is stored cut into *pieces*, one for each
//! section that it touches. A later region cuts its own box out of the pieces that were there:
//!
//! ```text
//! +-------------+      +---+-----+---+
//! |             |      |   |  A  |   |
//! |      A      |  ->  | A +-----+ A |
//! |             |      |   |  B  |   |
//! +-------------+      +---+-----+---+
//! ```
//!
//! An *epoch* numbers the host's levels, so that a region which arrives late for an old one is
//! refused.

mod index;
mod ledger;
mod mask;
mod piece;
mod region;
mod triangle;

use foldhash::HashMap;
use voxrt_core::internal::table_bytes;
use voxrt_core::{BlockBox, BlockPos, SectionPos, ShapeBox};

use ledger::Ledger;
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
    ledger: Ledger,
    /// What its world's limit on memory leaves for it, if there is such a limit.
    max_bytes: Option<usize>,
}

impl HostGeometry {
    /// No regions, in epoch 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether no cell is in a region.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.sections.is_empty()
    }

    /// Begins an epoch, as when the host changes its level. Any but the present one clears all.
    pub fn set_epoch(&mut self, epoch: u32) {
        if epoch != self.epoch {
            self.epoch = epoch;
            self.sections = HashMap::default();
        }
    }

    /// Replaces all host geometry in the region's box. A region of a later epoch begins it.
    ///
    /// # Errors
    /// If a number is not finite or out of range, a triangle has no area, the region is past a
    /// limit, its world has no room for it, or its epoch has ended. Nothing has then changed.
    pub fn set_region(&mut self, region: &Region) -> Result {
        let epoch = region.epoch.unwrap_or(self.epoch);
        if epoch < self.epoch {
            let stale = Problem::StaleEpoch { current: self.epoch, found: epoch };
            return Err(PhysicsError::new("epoch", stale));
        }
        let pieces = region.pieces(&self.ledger)?;
        self.check_memory_limit()?;
        self.set_epoch(epoch);
        for piece in pieces {
            let section = self.sections.entry(piece.cells.min().section()).or_default();
            cut_out(section, piece.cells);
            // Most sections never get a second piece.
            section.reserve_exact(1);
            section.push(piece);
        }
        Ok(())
    }

    /// Pieces count from when they are made, so this also covers those that are yet to be put in.
    fn check_memory_limit(&self) -> Result {
        let needed = self.memory_bytes();
        match self.max_bytes {
            Some(room) if needed > room => {
                Err(PhysicsError::new("region", Problem::MemoryLimit { needed, room }))
            }
            _ => Ok(()),
        }
    }

    /// Forgets all host geometry in a box, so that only the blocks say what is there.
    pub fn remove_region(&mut self, cells: BlockBox) {
        // Go through whichever is fewer: the sections with geometry, or those of the box.
        if cells.section_count() > self.sections.len() as u128 {
            return self.sections.retain(|_, pieces| {
                cut_out(pieces, cells);
                !pieces.is_empty()
            });
        }
        for section in cells.sections() {
            let Some(pieces) = self.sections.get_mut(&section) else { continue };
            cut_out(pieces, cells);
            if pieces.is_empty() {
                self.sections.remove(&section);
            }
        }
    }

    pub(crate) fn pieces(&self, section: SectionPos) -> SectionPieces<'_> {
        SectionPieces(self.sections.get(&section).map_or(&[], Vec::as_slice))
    }

    /// Visits the triangles that may touch `area`, some of them twice, each with its *window*:
    /// the box outside which it does not count.
    pub(crate) fn each_triangle_near(&self, area: &Aabb, visit: &mut dyn FnMut(&Triangle, &Aabb)) {
        for section in cells_touching(area).sections() {
            for piece in self.pieces(section).0 {
                piece.each_triangle_near(area, visit);
            }
        }
    }
}

/// What a world needs to know of its geometry.
#[easy_ext::ext(HostGeometryExt)]
pub impl HostGeometry {
    /// The bytes that it holds on the heap, in constant time. Its clones share their triangles with it,
    /// and count with it.
    fn memory_bytes(&self) -> usize {
        self.ledger.bytes() + table_bytes::<(SectionPos, Vec<Piece>)>(self.sections.capacity())
    }

    /// From now on, refuses a region that would take it past this many bytes.
    fn limit_bytes(&mut self, max_bytes: Option<usize>) {
        self.max_bytes = max_bytes;
    }
}

/// The cells that a box overlaps or touches: a triangle in the side of a cell belongs to both.
fn cells_touching(area: &Aabb) -> BlockBox {
    area.grown(1e-6).cells()
}

fn cut_out(pieces: &mut Vec<Piece>, hole: BlockBox) {
    let cut: Vec<Piece> =
        pieces.extract_if(.., |piece| piece.cells.intersection(hole).is_some()).collect();
    pieces.extend(cut.iter().flat_map(|piece| piece.without(hole)));
}

/// The host geometry in one section.
#[derive(Clone, Copy, Default)]
pub(crate) struct SectionPieces<'a>(&'a [Piece]);

impl<'a> SectionPieces<'a> {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    fn holding(self, cell: BlockPos) -> Option<&'a Piece> {
        self.0.iter().find(|piece| piece.cells.contains(cell))
    }

    /// Whether a cell is in a region.
    pub fn cover(self, cell: BlockPos) -> bool {
        self.holding(cell).is_some()
    }

    pub fn mask(self, cell: BlockPos) -> Option<&'a [ShapeBox]> {
        self.holding(cell)?.mask(cell)
    }

    /// How much of the cell's height is water, if any.
    pub fn water_height(self, cell: BlockPos) -> Option<f32> {
        let surface = self.holding(cell)?.water_surface(cell)?;
        let height = (surface - f64::from(cell.y)).min(1.0) as f32;
        if height > 0.0 { Some(height) } else { None }
    }
}
