//! What voxrt's other crates need of this one beyond its API. Any release may change all of it.
//!
//! Each trait whose name ends in `Ext` adds methods to one public type.

pub use crate::culling::visible_sections;
pub use crate::mesher::MesherExt;
pub use crate::output::{TrianglesExt, VertexLayoutExt};
pub use crate::packed::{PackedMeshExt, RAW_PARTS};
pub use crate::solids::{colliders, collision_boxes, emitters};
pub use crate::visibility::VisibilityExt;
