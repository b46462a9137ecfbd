//! What is in the way, besides the blocks of a map.

use voxrt_core::{BlockPos, SectionPos};

/// What the engine must know of a host beyond its blocks. `()` has nothing in the way.
#[allow(unused_variables, reason = "the names document the arguments")]
pub trait Obstacles {
    /// Whether there is or may come any ground that is not blocks. If not, the engine never asks where it is.
    fn has_ground(&self) -> bool {
        false
    }

    /// Whether such ground lies on the straight line between two points.
    fn has_ground_between(&self, from: [f64; 3], to: [f64; 3]) -> bool {
        false
    }

    /// Whether such ground has yet to arrive in a cell. A rule that needs it waits, until
    /// [`UpdateEngine::section_loaded`](crate::UpdateEngine::section_loaded) names the cell's section.
    fn awaits_ground(&self, cell: BlockPos) -> bool {
        false
    }

    /// Whether a body overlaps a box, so that no block may be placed there.
    fn has_body_in(&self, min: [f64; 3], max: [f64; 3]) -> bool {
        false
    }

    /// Whether a section that the map lacks has blocks all the same, and so is unknown and not air.
    fn withholds(&self, section: SectionPos) -> bool {
        false
    }

    /// Whether the host's own ticks wait in a section, until it counts as loaded again. One that is
    /// booked over and over would otherwise keep a section busy that no one is near.
    fn pauses(&self, section: SectionPos) -> bool {
        false
    }
}

impl Obstacles for () {}
