//! From packed quads to what an engine draws.

mod colours;
mod convention;
mod host;
mod layout;
mod shader;
mod template;
mod triangles;
mod vertices;

pub use convention::Convention;
pub use layout::{
    Attribute, LayoutError, VertexAttribute, VertexFormat, VertexLayout, VertexLayoutExt,
};
pub use shader::{GLSL, WGSL, shader_table};
pub use triangles::{TriangleMesh, Triangles, TrianglesExt};
pub use vertices::{TriangleOptions, brightness};
