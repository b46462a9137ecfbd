//! Greedy meshing on bit masks, with ambient occlusion and smooth light.
//!
//! [`Mesher`] turns a section into a [`PackedMesh`], whose quads a shader can draw as they are
//! ([`GLSL`], [`WGSL`]). They also become indexed [`Triangles`], or fill a host's [`VertexLayout`].

mod kernel;
mod mesher;
mod options;
mod output;
mod packed;
mod padded;
mod quad;
mod solids;
mod visibility;

pub use mesher::Mesher;
pub use options::{Lighting, MeshOptions};
pub use output::*;
pub use packed::{PackedLayout, PackedMesh};
pub use padded::PADDED_VOLUME;
pub use quad::{Corner, PackedQuad};
pub use solids::{Emitter, collision_boxes, emitters};
pub use visibility::{Camera, CameraError, Visibility, visible_sections};
