//! Waiting for ground that the host has yet to send.

use voxrt_core::{BlockBox, SectionPos};

use super::HostGeometry;
use crate::aabb::Aabb;
use crate::limits::EXTENT;

impl HostGeometry {
    /// Sets whether a cell in no region is unknown ground, even among loaded sections. By default it
    /// is not. The setting outlasts epochs.
    ///
    /// A body whose tick would take it within a block of such a cell waits, as it does for an unknown
    /// section. So do projectiles, and in a world fluids and falling blocks. Nothing can be placed there.
    pub fn await_regions(&mut self, awaits: bool) {
        if awaits != self.awaits_regions {
            self.awaits_regions = awaits;
            self.changes.add(Aabb::EVERYWHERE);
        }
    }

    /// A section in which an area has a cell that is in no region. No region can lie beyond the
    /// coordinate range, so what the area has there does not count.
    pub(crate) fn first_gap(&self, area: &Aabb) -> Option<SectionPos> {
        let space = Aabb::between([0.5 - EXTENT; 3], [EXTENT - 0.5; 3]);
        let within_space = |corner: glam::DVec3| corner.max(space.min).min(space.max);
        let cells = Aabb { min: within_space(area.min), max: within_space(area.max) }.cells();
        cells.sections().find(|&section| !self.covers_in(section, cells))
    }

    /// Whether regions have all the cells that a box has in a section.
    fn covers_in(&self, section: SectionPos, cells: BlockBox) -> bool {
        let shared_with = |other: BlockBox| cells.intersection(other).map_or(0, BlockBox::volume);
        // No two pieces share a cell, so their shares add up.
        let pieces = self.pieces(section).pieces.iter();
        let covered: u128 = pieces.map(|piece| shared_with(piece.cells)).sum();
        covered == shared_with(section.blocks())
    }
}
