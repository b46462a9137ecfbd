//! Reading a geometry back, for a server that keeps its clients' copies in step.

use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};
use voxrt_core::{BlockBox, BlockPos, SectionPos};

use super::{CellMask, HostGeometry, Piece, Region, cut_out};
use crate::Collider;
use crate::aabb::Aabb;
use crate::error::Result;

/// Tells one state of something from every other in this process. No result depends on its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp(u64);

impl Stamp {
    pub(crate) fn new() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

/// Changes whenever what regions have in a section does: a piece is then made, or one is lost.
pub type SectionStamp = (Stamp, usize);

/// What is left of one region within one section, as plain data. The order of the fields is the protocol.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RegionPiece {
    pub(super) min: BlockPos,
    pub(super) max: BlockPos,
    pub(super) triangles: Vec<[[f64; 3]; 3]>,
    pub(super) masks: Vec<(BlockPos, [u64; 8])>,
    pub(super) water: Vec<f64>,
}

/// Following and copying a geometry.
#[easy_ext::ext(CopyingExt)]
pub impl HostGeometry {
    /// Changes whenever any region does.
    fn regions_stamp(&self) -> Stamp {
        self.regions_stamp
    }

    /// Changes whenever any collider does.
    fn colliders_stamp(&self) -> Stamp {
        self.colliders_stamp
    }

    /// Each section that regions touch, in no particular order.
    fn region_sections(&self) -> impl Iterator<Item = (SectionPos, SectionStamp)> {
        self.sections.iter().map(|(&section, pieces)| {
            let newest = pieces.iter().map(|piece| piece.stamp).max();
            (section, (newest.unwrap_or_default(), pieces.len()))
        })
    }

    /// All that regions have in a section.
    fn region_pieces(&self, section: SectionPos) -> Vec<RegionPiece> {
        self.pieces(section).pieces.iter().map(Piece::to_plain).collect()
    }

    /// Gives a section what another geometry has there. What lies outside it is passed over.
    fn set_region_pieces(&mut self, section: SectionPos, pieces: &[RegionPiece]) -> Result {
        self.remove_region(section.blocks());
        for piece in
            pieces.iter().filter(|it| it.min.section() == section && it.max.section() == section)
        {
            let masks =
                Vec::from_iter(piece.masks.iter().map(|&(cell, layers)| CellMask { cell, layers }));
            let cells = BlockBox::new(piece.min, piece.max);
            let region = Region::new(cells.min(), cells.max());
            self.set_region(&region.triangles(&piece.triangles).masks(&masks).water(&piece.water))?;
        }
        Ok(())
    }

    /// Lays what another geometry has in a section over what this one has. The two share the memory
    /// of that, which counts with the other.
    fn overlay_section(&mut self, section: SectionPos, other: &HostGeometry) {
        let Some(pieces) = other.sections.get(&section) else { return };
        self.note_region_change(Aabb::of_cells(section.blocks()));
        let own = self.sections.entry(section).or_default();
        for piece in pieces {
            cut_out(own, piece.cells);
            own.push(piece.part(piece.cells));
        }
    }
}

/// Following a collider.
#[easy_ext::ext(ColliderExt)]
pub impl Collider {
    /// Differs between colliders whose shapes were made apart.
    fn shape_stamp(&self) -> Stamp {
        self.shape.stamp
    }

    /// Changes whenever it is added or teleported.
    fn arrival_stamp(&self) -> Stamp {
        self.arrival
    }
}
