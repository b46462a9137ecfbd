//! A voxel runtime that belongs to no engine. It stores blocks, lights them, meshes them and moves
//! players through them exactly as Minecraft Java Edition does, and hands you plain buffers to draw.
//!
//! ```
//! use voxrt::{Body, Input, Light, Ray, World};
//!
//! let mut world = World::new();
//! world.fill([-32, -4, -32], [31, -1, 31], "stone")?; // both corners included
//! world.set_block([0, 0, 0], "torch")?;
//! world.update()?; // light, then meshes
//!
//! assert_eq!(world.get_block([0, 0, 0]), world.blocks().id("torch")?);
//! assert_eq!(world.get_light([2, 0, 0]), Some(Light { block: 12, sky: 15 }));
//! for mesh in world.take_meshes() {
//!     let opaque = mesh.triangles().opaque; // also cutout and translucent
//!     println!("{}: {:?} {:?}", mesh.section, opaque.positions, opaque.indices);
//! }
//!
//! let player = world.add_body(Body::new([0.5, 0.0, 4.5])?);
//! world.step(player, &Input::new().forward(1.0).sprint(true).yaw(0.0))?; // one tick of 50 ms
//! let eye = world.body(player)?.eye();
//! let hit = world.raycast(&Ray::new(eye, [0.0, -1.0, 0.0], 5.0))?.expect("the ground");
//! assert_eq!((hit.position.y, hit.normal), (-1, [0.0, 1.0, 0.0]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The names that most programs need are at the top. Each module has the whole of one part, and
//! [`light`], [`mesh`] and [`physics`] also work alone, on a host's own storage.
//!
//! voxrt is not affiliated with Mojang, and ships none of the game's assets.

pub use voxrt_core::{
    Absent, Axis, BlockBox, BlockId, BlockPos, BlockTable, COORDINATE_LIMIT, Clip, ColumnPos, Face,
    Layer, Light, LocalPos, Section, SectionPos, Simd,
};
#[cfg(feature = "formats")]
#[doc(inline)]
pub use voxrt_formats as formats;
#[cfg(feature = "formats")]
pub use voxrt_formats::WorldFiles;
#[cfg(feature = "net")]
#[doc(inline)]
pub use voxrt_net as net;
pub use voxrt_physics::{Body, Input, Ray};
#[doc(inline)]
pub use voxrt_runtime::storage;
pub use voxrt_runtime::{
    Base, Batch, BodyId, Cause, Change, ChangeKind, Feed, HandedBack, IntoBlock, Job, JobResult,
    JobRunner, Progress, SectionMesh, Ticket, UpdateStatus, View, ViewerId, World, WorldBuilder,
    WorldError,
};
#[doc(hidden)]
pub use voxrt_runtime::{Coded, Dimension, ErrorCode, Pace, SavePlan, requests};
#[doc(inline)]
pub use {
    voxrt_core as blocks, voxrt_lighting as light, voxrt_mesher as mesh, voxrt_physics as physics,
    voxrt_worldgen as terrain,
};
