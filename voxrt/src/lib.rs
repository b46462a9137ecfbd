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
//! The names that most programs need are at the top. Each module has the rest of one part, and
//! [`light`], [`mesh`], [`physics`] and [`updates`] also work alone, on a host's own storage.
//!
//! voxrt is not affiliated with Mojang, and ships none of the game's assets.

pub use voxrt_core::{
    Absent, Axis, BiomeTint, Biomes, BlockBox, BlockId, BlockPos, BlockTable, COORDINATE_LIMIT,
    CellData, Clip, ColumnPos, Face, Layer, Light, LocalPos, Section, SectionPos, Simd, Volume,
};

#[cfg(feature = "formats")]
pub use voxrt_formats::WorldFiles;

#[cfg(feature = "resources")]
pub use voxrt_resources::LoadResources;

pub use voxrt_physics::{Body, Collider, ColliderId, ColliderMove, Input, Projectile, Ray, Rays};
#[doc(inline)]
pub use voxrt_runtime::storage;
pub use voxrt_runtime::{
    Base, Batch, BodyArrays, BodyId, BodyInfo, Cause, Change, ChangeKind, Dimension, Explosion,
    Feed, HandedBack, IntoBlock, Job, JobResult, JobRunner, Motion, NewBody, Progress,
    ProjectileHit, SavedName, SectionMesh, Ticket, UpdateStatus, View, ViewerId, World,
    WorldBuilder, WorldError, WorldTick, parse_seed,
};
pub use voxrt_runtime::{Goal, Path, PathOptions, PathStatus};
pub use voxrt_updates::{Blast, Click};

/// What a [`BlockTable`] says of each state, and the sections that blocks are stored in.
pub mod blocks {
    pub use voxrt_core::{
        Barrier, Behaviour, BiomeError, BlockError, BlockReader, Bubbles, EditError, Fluid,
        FluidKind, MAX_SECTIONS_PER_CALL, Material, Model, ModelQuad, Offset, OutOfRange,
        PackChanges, PackFiles, SECTION_VOLUME, SectionError, SectionMap, ShapeBox, Surface, Tile,
        Traits,
    };
}

/// Block and sky light without a world: of an array, or of a [`SectionMap`](blocks::SectionMap).
///
/// ```
/// use voxrt::blocks::SectionMap;
/// use voxrt::light::{LightEngine, LightOptions};
/// use voxrt::{BlockPos, BlockTable};
///
/// let mut map = SectionMap::new(BlockTable::builtin());
/// let mut engine = LightEngine::new(&map, LightOptions::default());
/// let lamp = BlockPos::new(15, 0, 0);
/// let nearby = BlockPos::new(17, 0, 0);
///
/// let old = map.set_block(lamp, map.table().id("glowstone")?)?;
/// engine.block_changed(&map, lamp, old);
/// engine.update(&map);
/// assert_eq!(engine.light(&map, nearby).map(|light| light.block), Some(13));
///
/// map.remove(lamp.section());
/// engine.section_changed(&map, lamp.section());
/// engine.update(&map);
/// assert_eq!(engine.light(&map, nearby).map(|light| light.block), Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod light {
    pub use voxrt_core::LightMap;
    pub use voxrt_lighting::{LightEngine, LightOptions, LightSample, OPEN_SKY, light_array};
}

/// Meshes, and the forms that engines take them in.
///
/// A [`PackedMesh`](mesh::PackedMesh) has quads that a shader can draw as they are, with
/// [`GLSL`](mesh::GLSL) or [`WGSL`](mesh::WGSL). They also become indexed
/// [`Triangles`](mesh::Triangles), or fill a host's [`VertexLayout`](mesh::VertexLayout).
/// A [`Mesher`](mesh::Mesher) makes them without a world.
pub mod mesh {
    pub use voxrt_mesher::{
        Attribute, Camera, CameraError, Convention, Corner, Emitter, GLSL, LayoutError, Lighting,
        MeshOptions, Mesher, PADDED_VOLUME, PackedLayout, PackedMesh, PackedQuad, QuadExtras,
        SectionCollider, SectionColliderKind, TriangleMesh, TriangleOptions, Triangles,
        VertexAttribute, VertexFormat, VertexLayout, Visibility, WGSL, brightness, shader_table,
    };
}

/// Movement that equals Minecraft Java Edition to the last bit, with rays and box queries.
///
/// A [`Body`] is plain data. A [`Scene`](physics::Scene) borrows what it moves through: a world, or
/// any [`BlockSource`](physics::BlockSource), and perhaps [`HostGeometry`](physics::HostGeometry).
pub mod physics {
    pub use voxrt_physics::{
        Attributes, BlockSource, BodySize, BodySource, BodyState, BoxSweep, CellMask, Clock,
        Effects, Flight, HitKind, HostGeometry, Keys, Look, MAX_BODY_SIZE, MAX_COLLIDER_REACH,
        MAX_QUERY_SIZE, MAX_REACH, MAX_SPEED, Overlap, PhysicsError, Playout, Pose, Problem,
        RayHit, RayHits, RayShape, Region, Rules, Scene, Shove, SolverMemory, StepEvents,
    };
}

/// Block updates: flowing fluids, falling blocks, joining shapes, placing and explosions.
///
/// A [`World`] has calls for all of them. An [`UpdateEngine`](updates::UpdateEngine) does the same on a
/// [`SectionMap`](blocks::SectionMap) alone.
pub mod updates {
    pub use voxrt_runtime::{PushedBody, RemovedBlock};
    pub use voxrt_updates::{
        Booking, CellChange, DueTick, FallingBlock, Obstacles, Placement, ShapeFamily, TickKind,
        TickReport, UpdateEngine, UpdateError, UpdateOptions, blasted_cells, limits, placement,
        remains, shaped, used, without_source,
    };
}

/// All that moves, as triangles and sounds: players in their skins, creatures, dropped items and cracks.
/// Also the camera that follows a player.
pub mod figures {
    pub use voxrt_figures::{
        Actor, CameraMode, CameraOptions, CameraView, Crack, FigureBatch, FigureError, FigureMesh,
        Figures, PlacedBlock, PlayerCamera, SheetId, Skin, Sound, SoundKind, limits,
    };
}

/// Seeded terrain: sea, beaches, rivers, hills, snowy mountains, woods, meadows, caves and ores.
pub mod terrain {
    pub use voxrt_worldgen::{Terrain, TerrainColumn, TerrainError};
}

/// The files that people bring: Java Edition worlds, MagicaVoxel scenes and Sponge schematics. Also
/// the export to `.glb`, and saves in one SQLite file.
#[cfg(feature = "formats")]
pub mod formats {
    pub use voxrt_formats::{
        BlockEntities, ExportError, FileKind, GlbOptions, ImportError, ImportOptions,
        ImportProgress, ImportReport, ImportSource, JavaChunk, JavaOptions, JavaReader, JavaWorld,
        LightMismatch, LightReport, LightTally, RelightOptions, SkippedChunk, StoredLight,
        StoredTick, Structure, WorldFiles, WriteError, WriteReport, meshes_to_glb,
    };
    #[cfg(feature = "sqlite")]
    pub use voxrt_formats::{ConvertOptions, ConvertReport, SaveFile, convert};
    pub use voxrt_formats::{Exported, ModelFormat};
}

/// Resource packs and the game's jar: their models for the blocks, and their textures for a GPU.
#[cfg(feature = "resources")]
pub mod resources {
    pub use voxrt_resources::{
        LoadResources, Packing, ResourceError, ResourcePack, ResourceProblem, ResourceReport,
        Resources, TextureImage, TextureRegion, limits, read_skin,
    };
}

/// Shared worlds: a [`Server`](net::Server) and a [`Client`](net::Client) that open no socket.
#[cfg(feature = "net")]
pub mod net {
    pub use voxrt_net::{
        Attempt, Button, Client, ClientEvent, ClientHooks, ClientId, ClientOptions, ClientSession,
        ClientStats, Deed, Dig, DrawnCollider, Hand, HandsState, Item, Joiner, Mining, MiningStep,
        NetError, OtherBody, PROTOCOL_VERSION, PlayerInfo, Prediction, Server, ServerEvent,
        ServerHooks, ServerOptions, Slot, Verdict, WorldId, WorldRules, limits,
    };
}

/// Playing inside a game in another process: a [`Guest`](bridge::Guest), and the [`Host`](bridge::Host) that
/// draws for it. A game that is only a host needs just the crate `voxrt-bridge`.
#[cfg(feature = "bridge")]
pub mod bridge {
    pub use voxrt_bridge::{
        Actor, Area, Axis, Batch, Blow, Bounds, BridgeError, CameraMode, ColliderMove, Control,
        Crack, Custom, Edit, Ending, Entities, Entity, EntityKind, Event, Figures, Frame,
        GuestCommand, GuestState, Hit, Host, HostEvent, HostOptions, HostState, Input, ItemAction,
        ItemAnswer, ItemRequest, Lamp, Layer, Mask, Mode, Picture, Pixels, Player, Pose, Quad,
        Render, Screen, SectionLamps, SectionMesh, SectionSolids, Sound, Space, Teleport, Texture,
        Tick, Triangle, Use, Vertex, limits,
    };
    pub use voxrt_guest::{
        Connection, ConnectionEvent, Guest, GuestError, GuestEvent, GuestOptions, Home, Tool,
        ToolKind,
    };
}

/// What the C library and the npm package need beyond the API. Any release may change all of it.
#[doc(hidden)]
pub mod internal {
    pub use voxrt_core::internal::*;
    #[cfg(feature = "formats")]
    pub use voxrt_formats::internal::*;
    pub use voxrt_lighting::internal::*;
    pub use voxrt_mesher::internal::*;
    #[cfg(feature = "net")]
    pub use voxrt_net::internal::*;
    pub use voxrt_physics::internal::*;
    #[cfg(feature = "resources")]
    pub use voxrt_resources::internal::*;
    pub use voxrt_runtime::internal::*;
    pub use voxrt_updates::internal::*;
}
