//! Greedy meshing on bit masks, with ambient occlusion and smooth light.
//!
//! [`Mesher`] turns a section into a [`PackedMesh`].

mod kernel;
mod mesher;
mod options;
mod packed;
mod quad;

pub use mesher::Mesher;
pub use options::{Lighting, MeshOptions};
pub use packed::{PackedLayout, PackedMesh};
pub use quad::{Corner, PackedQuad};
