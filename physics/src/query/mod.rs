//! Questions about a scene that move nothing: rays and boxes.

mod boxes;
mod march;
mod movers;
mod path;
mod ray;
mod rays;
mod scout;

pub use boxes::{BoxSweep, Overlap};
pub use ray::{Ray, RayHit, RayShape};
pub use rays::{RayHits, Rays};

/// What a ray or a box has met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HitKind {
    /// A block's shape.
    Block,
    /// The fluid in a block, or the host's water.
    Fluid,
    /// A triangle or a mask of one of the host's regions.
    Geometry,
    /// One of the scene's bodies.
    Body,
    /// A cell that has not been loaded.
    Unknown,
    /// One of the host's colliders.
    Collider,
}
