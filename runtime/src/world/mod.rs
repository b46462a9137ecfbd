//! The world, whose calls are grouped by subject in the modules below.

pub(crate) mod biomes;
pub(crate) mod blocks;
pub(crate) mod bodies;
mod body_saving;
pub(crate) mod body_ticks;
pub(crate) mod cell_data;
pub(crate) mod clips;
mod columns;
pub(crate) mod committing;
mod edit_list;
mod edit_run;
mod edits;
mod explosions;
mod extras;
pub(crate) mod jobs;
pub(crate) mod loading;
pub mod memory;
pub(crate) mod notes;
mod obstacles;
pub(crate) mod opening;
pub(crate) mod placing;
mod provenance;
pub(crate) mod reads;
pub(crate) mod restoring;
pub(crate) mod saving;
mod scene;
mod schedule;
pub(crate) mod settings;
mod shade;
mod stepping;
pub(crate) mod streaming;
pub(crate) mod ticking;
mod unloaded_edits;
pub(crate) mod update;
pub(crate) mod viewers;
mod volumes;
pub(crate) mod writes;

use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;
use voxrt_core::{SectionMap, SectionPos};
use voxrt_lighting::LightEngine;
use voxrt_mesher::Visibility;
use voxrt_physics::HostGeometry;
use voxrt_physics::internal::Stamp;
use voxrt_updates::UpdateEngine;
use voxrt_worldgen::Terrain;

pub use self::blocks::{IntoBlock, SavedName};
pub use self::bodies::BodyArrays;
pub use self::body_ticks::ProjectileHit;
pub use self::explosions::{Explosion, PushedBody, RemovedBlock};
pub use self::ticking::WorldTick;

use self::edit_run::EditRun;
use self::provenance::Provenance;
use self::schedule::UrgentStreak;
use self::unloaded_edits::UnloadedEdits;
use crate::body_store::BodyStore;
use crate::data_store::DataStore;
use crate::storage::RecordMap;
use crate::view::Interest;

pub use self::settings::{ChosenSettings, ImportOrigin, Settings};
use self::shade::Shade;
pub use self::update::UpdateStatus;
pub use self::viewers::Progress;
use crate::feed::Publisher;
use crate::meshes::Meshes;
use crate::pool::Pool;
use crate::source::Source;
use crate::{Ticket, WorldBuilder};

/// Blocks, their light and their meshes, and the bodies that move among them.
///
/// ```
/// # use voxrt_runtime::World;
/// let mut world = World::new();
/// world.fill([-32, -4, -32], [31, -1, 31], "stone")?;
/// world.set_block([0, 0, 0], "torch")?;
/// world.update()?;
///
/// assert_eq!(world.get_light([2, 0, 0]).map(|light| light.block), Some(12));
/// for mesh in world.take_meshes() {
///     println!("{}: {} indices", mesh.section, mesh.triangles().opaque.indices.len());
/// }
/// # Ok::<(), voxrt_runtime::WorldError>(())
/// ```
pub struct World {
    map: SectionMap,
    data: DataStore,
    updates: UpdateEngine,
    feed: Publisher,
    /// How many of the table's states the feed has told of.
    blocks_in_feed: u32,
    edit_run: EditRun,
    light: Option<LightEngine>,
    shade: Shade,
    meshes: Option<Meshes>,
    /// What [`World::visible_sections`] has worked out, until the section changes.
    visibility: HashMap<SectionPos, Visibility>,
    viewers: Interest,
    urgent_streak: UrgentStreak,
    /// The jobs that a host has taken.
    jobs_out: HashMap<Ticket, jobs::JobOut>,
    source: Option<Box<Source>>,
    /// The world's terrain, if it has a seed.
    terrain: Option<Arc<Terrain>>,
    provenance: Provenance,
    unloaded_edits: UnloadedEdits,
    /// The records that it keeps for others, such as a server's players.
    notes: RecordMap,
    bodies: BodyStore,
    geometry: HostGeometry,
    /// The regions that block updates last ran among, if more were awaited.
    awaited_regions: Option<Stamp>,
    pool: Pool,
    settings: Settings,
}

impl World {
    /// An empty world with the built-in blocks, a sky, no bounds, and a thread for each core.
    ///
    /// # Panics
    /// If memory has run out. [`WorldBuilder::build`] gives an error instead.
    pub fn new() -> Self {
        Self::builder().build().expect("there is memory for an empty world")
    }

    /// Starts on a world with other choices.
    pub fn builder() -> WorldBuilder {
        WorldBuilder::default()
    }

    pub(crate) fn from_parts(
        map: SectionMap,
        has_light: bool,
        meshes: Option<Meshes>,
        pool: Pool,
        settings: Settings,
    ) -> Self {
        Self {
            viewers: Interest::new(map.height()),
            feed: Publisher::default(),
            blocks_in_feed: map.table().len() as u32,
            light: has_light.then(|| LightEngine::new(&map, settings.light_options())),
            map,
            data: DataStore::default(),
            updates: UpdateEngine::default(),
            edit_run: EditRun::default(),
            shade: Shade::default(),
            meshes,
            visibility: HashMap::default(),
            urgent_streak: UrgentStreak::default(),
            jobs_out: HashMap::default(),
            source: None,
            terrain: None,
            provenance: Provenance::default(),
            unloaded_edits: UnloadedEdits::default(),
            notes: RecordMap::default(),
            bodies: BodyStore::default(),
            geometry: HostGeometry::new(),
            awaited_regions: None,
            pool,
            settings,
        }
    }

    /// The sections themselves, which also know the world's height and the SIMD in use.
    #[inline]
    pub fn map(&self) -> &SectionMap {
        &self.map
    }

    /// How many threads work in an update.
    pub fn threads(&self) -> usize {
        self.pool.threads()
    }
}

/// Lending a world's threads.
#[easy_ext::ext(ThreadsExt)]
pub impl World {
    /// Runs `work` where rayon uses the world's threads. With one thread it runs on the caller's.
    fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        self.pool.install(work)
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut world = f.debug_struct("World");
        world.field("sections", &self.map.len()).field("bodies", &self.bodies.len());
        world.finish_non_exhaustive()
    }
}
