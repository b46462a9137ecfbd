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
pub use voxrt_formats::WorldFiles;

pub use voxrt_physics::{Body, Input, Ray};
#[doc(inline)]
pub use voxrt_runtime::storage;
pub use voxrt_runtime::{
    Base, Batch, BodyId, Cause, Change, ChangeKind, Dimension, Feed, HandedBack, IntoBlock, Job,
    JobResult, JobRunner, Progress, SavedName, SectionMesh, Ticket, UpdateStatus, View, ViewerId,
    World, WorldBuilder, WorldError, parse_seed,
};

#[doc(inline)]
pub use {
    voxrt_core as blocks, voxrt_lighting as light, voxrt_mesher as mesh, voxrt_physics as physics,
    voxrt_worldgen as terrain,
};

/// The files that people bring: Java Edition worlds, MagicaVoxel scenes and Sponge schematics. Also
/// the export to `.glb`, and saves in one SQLite file.
#[cfg(feature = "formats")]
pub mod formats {
    #[cfg(feature = "sqlite")]
    pub use voxrt_formats::SaveFile;
    pub use voxrt_formats::{
        ExportError, FileKind, GlbOptions, ImportError, ImportOptions, ImportProgress,
        ImportReport, ImportSource, JavaChunk, JavaOptions, JavaWorld, SkippedChunk, StoredLight,
        Structure, WorldFiles, meshes_to_glb,
    };
}

/// Shared worlds: a [`Server`](net::Server) and a [`Client`](net::Client) that open no socket.
#[cfg(feature = "net")]
pub mod net {
    pub use voxrt_net::{
        Attempt, Button, Client, ClientEvent, ClientHooks, ClientId, ClientOptions, ClientSession,
        ClientStats, Deed, Dig, Hand, HandsState, Item, Joiner, Mining, MiningStep, NetError,
        OtherBody, PROTOCOL_VERSION, PlayerInfo, Prediction, Server, ServerEvent, ServerHooks,
        ServerOptions, Slot, Verdict, WorldId, limits,
    };
}

/// What the C library and the npm package need beyond the API. Any release may change all of it.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "formats")]
    pub use voxrt_formats::internal::*;
    #[cfg(feature = "net")]
    pub use voxrt_net::internal::*;
    pub use voxrt_runtime::internal::*;
}
