//! Greedy meshing on bit masks, with ambient occlusion and smooth light.
//!
//! [`Mesher`] turns a section into a [`PackedMesh`], whose quads a shader can draw as they are
//! ([`GLSL`], [`WGSL`]). They also become indexed [`Triangles`], or fill a host's [`VertexLayout`].
//!
//! No step looks at one cube at a time. A layer of a section is 16×16 bits, and faces are found and
//! merged with a few operations on each layer:
//!
//! ```text
//!   solid cells     top faces      cut where the      quads
//!                                  shading changes
//!   # # # # .       # # # # .      # # #|# .          ┌─────┬─┐
//!   # # # # .       # # # # .      # # #|# .          ├───┬─┴─┘
//!   # # . . .       # # . . .      # # . . .          └───┘
//! ```

mod corners;
mod culling;
mod extras;
#[doc(hidden)]
pub mod internal;
mod kernel;
mod mesher;
mod options;
mod output;
mod packed;
mod padded;
mod quad;
mod solids;
mod visibility;

pub use culling::{Camera, CameraError};
pub use extras::QuadExtras;
pub use mesher::Mesher;
pub use options::{Lighting, MeshOptions};
pub use output::{
    Attribute, Convention, GLSL, LayoutError, TriangleMesh, TriangleOptions, Triangles,
    VertexAttribute, VertexFormat, VertexLayout, WGSL, brightness, shader_table,
};
pub use packed::{PackedLayout, PackedMesh};
pub use padded::PADDED_VOLUME;
pub use quad::{Corner, PackedQuad};
pub use solids::{Emitter, SectionCollider, SectionColliderKind};
pub use visibility::Visibility;
