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

mod awaiting;
mod changes;
mod colliders;
mod copying;
mod index;
mod ledger;
mod mask;
mod piece;
mod region;
mod triangle;
mod water;

use foldhash::HashMap;
use voxrt_core::internal::table_bytes;
use voxrt_core::{BlockBox, BlockPos, SectionPos, ShapeBox};

use changes::ChangedAreas;
pub use copying::{ColliderExt, CopyingExt, RegionPiece, SectionStamp, Stamp};
use ledger::Ledger;
pub use mask::CellMask;
use piece::Piece;
pub use region::Region;
pub(crate) use triangle::Triangle;
use water::WaterPatch;

use crate::aabb::Aabb;
use crate::collider::ColliderSet;
use crate::error::Result;
use crate::rest::REST_MARGIN;
use crate::world::SKIN;
use crate::{Body, Collider, ColliderId, PhysicsError, Problem};

/// Only a bridge's guest sets a patch of water. No module of WebAssembly is one, and it is smaller without the code.
const CAN_HAVE_PATCH: bool = !cfg!(target_family = "wasm");

/// All the regions and colliders that a host has sent. Bodies and rays meet them together with the blocks.
///
/// A cell in a region is known, even where absent sections are unknown.
#[derive(Clone, Debug, Default)]
pub struct HostGeometry {
    epoch: u32,
    /// What is left of each region in each section. No two pieces share a cell.
    sections: HashMap<SectionPos, Vec<Piece>>,
    water: Option<Box<WaterPatch>>,
    /// Whether a cell in no region is unknown ground.
    pub(crate) awaits_regions: bool,
    ledger: Ledger,
    pub(crate) colliders: ColliderSet,
    changes: ChangedAreas,
    regions_stamp: Stamp,
    colliders_stamp: Stamp,
    /// What its world's limit on memory leaves for it, if there is such a limit.
    max_bytes: Option<usize>,
}

impl HostGeometry {
    /// No regions, in epoch 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether it has no region and no collider.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.has_any_in_cells() && self.colliders.is_empty()
    }

    /// Whether it has anything that is found cell by cell: a region, or water.
    #[inline]
    pub(crate) fn has_any_in_cells(&self) -> bool {
        !self.sections.is_empty() || self.water().is_some()
    }

    #[inline]
    fn water(&self) -> Option<&WaterPatch> {
        self.water.as_deref().filter(|_| CAN_HAVE_PATCH)
    }

    /// Begins an epoch, as when the host changes its level. Any but the present one clears all.
    pub fn set_epoch(&mut self, epoch: u32) {
        if epoch != self.epoch {
            self.epoch = epoch;
            self.sections = HashMap::default();
            self.water = None;
            self.colliders.clear();
            self.colliders_stamp = Stamp::new();
            self.note_region_change(Aabb::EVERYWHERE);
        }
    }

    /// Replaces what earlier regions have in this one's box. A region of a later epoch begins it.
    ///
    /// # Errors
    /// If a number is not finite or out of range, the region is past a limit, its world has no room
    /// for it, or its epoch has ended. Nothing has then changed.
    pub fn set_region(&mut self, region: &Region) -> Result {
        let epoch = region.epoch.unwrap_or(self.epoch);
        if epoch < self.epoch {
            let stale = Problem::StaleEpoch { current: self.epoch, found: epoch };
            return Err(PhysicsError::new("epoch", stale));
        }
        let pieces = region.pieces(&self.ledger)?;
        // Pieces count from when they are made.
        self.check_memory_limit("region", 0)?;
        self.set_epoch(epoch);
        self.note_region_change(Aabb::of_cells(region.cells));
        for piece in pieces {
            let section = self.sections.entry(piece.cells.min().section()).or_default();
            cut_out(section, piece.cells);
            // Most sections never get a second piece.
            section.reserve_exact(1);
            section.push(piece);
        }
        Ok(())
    }

    fn note_region_change(&mut self, area: Aabb) {
        // A fast body may wait for ground beyond the surroundings that it is woken by.
        self.changes.add(if self.awaits_regions { area.grown(REST_MARGIN) } else { area });
        self.regions_stamp = Stamp::new();
    }

    fn check_memory_limit(&self, what: &'static str, more_bytes: usize) -> Result {
        let needed = self.memory_bytes() + more_bytes;
        match self.max_bytes {
            Some(room) if needed > room => {
                Err(PhysicsError::new(what, Problem::MemoryLimit { needed, room }))
            }
            _ => Ok(()),
        }
    }

    /// Forgets what regions have in a box, so that only the blocks say what is there.
    pub fn remove_region(&mut self, cells: BlockBox) {
        self.note_region_change(Aabb::of_cells(cells));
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
        SectionPieces {
            pieces: self.sections.get(&section).map_or(&[], Vec::as_slice),
            water: self.water().filter(|water| water.reaches(section)),
        }
    }

    /// Visits the triangles of regions that may touch `area`, some of them twice, each with its *window*:
    /// the box outside which it does not count.
    pub(crate) fn each_triangle_near(&self, area: &Aabb, visit: &mut dyn FnMut(&Triangle, &Aabb)) {
        if self.sections.is_empty() {
            return;
        }
        for section in cells_touching(area).sections() {
            for piece in self.pieces(section).pieces {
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
        self.ledger.bytes()
            + table_bytes::<(SectionPos, Vec<Piece>)>(self.sections.capacity())
            + self.colliders.memory_bytes()
            + self.water().map_or(0, size_of_val)
    }

    /// The present epoch.
    fn epoch(&self) -> u32 {
        self.epoch
    }

    /// What [`HostGeometry::await_regions`] has set.
    #[inline]
    fn awaits_regions(&self) -> bool {
        self.awaits_regions
    }

    /// Whether each cell that a box overlaps is in a region.
    fn covers(&self, min: [f64; 3], max: [f64; 3]) -> bool {
        self.first_gap(&Aabb::between(min, max)).is_none()
    }

    /// Whether a cell is in a region.
    fn covers_cell(&self, cell: BlockPos) -> bool {
        self.pieces(cell.section()).cover(cell)
    }

    /// Whether any cell of a section is in a region.
    fn has_regions_in(&self, section: SectionPos) -> bool {
        self.sections.contains_key(&section)
    }

    /// Sets the still water of 16×16 columns, in place of the last such patch, until the epoch ends.
    /// Each surface is a y, or −∞ for a dry column, with x changing fastest. The water acts as a
    /// region's does, but reaches all the way down.
    fn set_water(&mut self, least_column: [i32; 2], surfaces: &[f64; 256]) {
        let water = WaterPatch::new(least_column, surfaces);
        if water != self.water {
            for changed in [&self.water, &water].into_iter().flatten() {
                self.changes.add(changed.bounds);
            }
            self.water = water;
        }
    }

    /// Whether any cell is in a region.
    #[inline]
    fn has_regions(&self) -> bool {
        !self.sections.is_empty()
    }

    /// Whether any region, water or collider may lie in a box. Elsewhere only blocks count.
    fn has_any_in(&self, min: [f64; 3], max: [f64; 3]) -> bool {
        let area = Aabb::between(min, max);
        let mut has_any = self.water().is_some_and(|water| water.bounds.touches(&area));
        self.each_collider_in(min, max, &mut |_, _| has_any = true);
        if has_any || self.sections.is_empty() {
            return has_any;
        }
        let cells = cells_touching(&area);
        let is_in_box = |piece: &Piece| piece.cells.intersection(cells).is_some();
        if cells.section_count() > self.sections.len() as u128 {
            return self.sections.values().flatten().any(is_in_box);
        }
        cells.sections().flat_map(|section| self.pieces(section).pieces).any(is_in_box)
    }

    /// Visits the colliders whose bounds touch a box.
    fn each_collider_in(
        &self,
        min: [f64; 3],
        max: [f64; 3],
        visit: &mut dyn FnMut(ColliderId, &Collider),
    ) {
        self.colliders.each_near(&Aabb::between(min, max), visit);
    }

    /// Whether a collider overlaps a box. Touching is not overlapping.
    fn has_collider_in(&self, min: [f64; 3], max: [f64; 3]) -> bool {
        self.colliders.overlapping(&Aabb::between(min, max).shrunk(2.0 * SKIN), None).is_some()
    }

    /// The collider that a body stands on.
    fn collider_under(&self, body: &Body) -> Option<ColliderId> {
        self.colliders.overlapping(&body.size().box_at(body.position.into()).soles(), None)
    }

    /// Whether [`Self::take_changed_area`] has any to give.
    #[inline]
    fn has_changed(&self) -> bool {
        !self.changes.is_empty()
    }

    /// The corners of a box in which something has changed, until all such have been taken.
    fn take_changed_area(&mut self) -> Option<([f64; 3], [f64; 3])> {
        self.changes.pop().map(|area| area.corners())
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
pub(crate) struct SectionPieces<'a> {
    pieces: &'a [Piece],
    /// The patch of water, if that reaches into the section.
    water: Option<&'a WaterPatch>,
}

impl<'a> SectionPieces<'a> {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.pieces.is_empty() && self.water.is_none()
    }

    fn holding(self, cell: BlockPos) -> Option<&'a Piece> {
        self.pieces.iter().find(|piece| piece.cells.contains(cell))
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
        let of_region = self.holding(cell).and_then(|piece| piece.water_surface(cell));
        let of_patch = self.water.filter(|_| CAN_HAVE_PATCH).and_then(|water| water.surface(cell));
        let surface = if of_patch > of_region { of_patch } else { of_region }?;
        let height = (surface - f64::from(cell.y)).min(1.0) as f32;
        if height > 0.0 { Some(height) } else { None }
    }
}
