//! Giving a new world its source.

use voxrt_core::Absent;

use voxrt_updates::internal::PendingExt;

use super::World;
use super::extras::saved_counter;
use crate::internal::CommitsExt;

use crate::error::Result;
use crate::source::requests::OPENING_PREFIXES;
use crate::source::{Source, keeper};
use crate::storage::{
    BaseKind, Record, RecordKey, SavedSettings, Storage, Stored, Writer, contradiction,
    read_records,
};
use crate::{Base, WorldBuilder};

/// The height of a new world that has a seed or a generator, unless another is chosen.
const TERRAIN_HEIGHT: (i32, i32) = (-64, 319);

impl World {
    /// Opens the world in a storage, or starts one there. Its updates then load what its viewers
    /// want, save what is edited, and unload what is left behind. Absent sections are unknown.
    ///
    /// ```
    /// # use voxrt_runtime::{Base, View, World, storage::MemoryStorage};
    /// let storage = MemoryStorage::new();
    /// let mut world = World::open(storage.clone(), Base::seed(7))?;
    /// world.add_viewer([0.0, 80.0, 0.0], View::new(2))?;
    /// world.update()?;
    /// world.set_block([0, 200, 0], "glowstone")?;
    /// world.close()?;
    ///
    /// let mut again = World::open(storage, Base::saved())?;
    /// again.add_viewer([0.0, 80.0, 0.0], View::new(2))?;
    /// again.update()?;
    /// assert_eq!(again.get_block([0, 200, 0]), again.blocks().id("glowstone")?);
    /// # Ok::<(), voxrt_runtime::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// If the storage fails, or the base is not the one that the save was made on.
    pub fn open(storage: impl Storage + 'static, base: Base) -> Result<Self> {
        Self::builder().open(storage, base)
    }
}

/// Opening a world whose requests the host answers.
#[easy_ext::ext(OpeningExt)]
pub impl World {
    /// The last step of [`BuilderExt::begin_opening`], once the commit that it may have asked for
    /// has been answered.
    fn finish_opening(&mut self) -> Result {
        let Some(source) = &mut self.source else { return Ok(()) };
        source.commit_error = None;
        // A save that cannot be written can still be read. Its settings go with a later commit.
        match source.commits.failure.take() {
            Some(error) if source.is_blank => Err(error.into()),
            _ => Ok(()),
        }
    }
}

impl WorldBuilder {
    /// Like [`World::open`], with these choices.
    ///
    /// # Errors
    /// Also if one of them contradicts the save's settings.
    pub fn open(self, mut storage: impl Storage + 'static, mut base: Base) -> Result<World> {
        let mut records = Vec::new();
        for prefix in OPENING_PREFIXES {
            records.extend(read_records(&mut storage, prefix, &|_| true)?);
        }
        let supplier = base.supplier.take();
        let wants_thread = self.threads != 1;
        let mut world = self.begin_opening(records, &base)?;
        let supplier = supplier.or_else(|| world.terrain.clone().map(keeper::generator_of));
        if let Some(source) = &mut world.source {
            source.set_keeper(keeper::start(Box::new(storage), supplier, wants_thread));
        }
        world.await_commit();
        world.finish_opening().map(|()| world)
    }
}

/// Opening a world whose requests the host answers.
#[easy_ext::ext(BuilderExt)]
pub impl WorldBuilder {
    /// Makes a world whose requests the host answers, from the records under [`OPENING_PREFIXES`].
    /// For a new save or one of an earlier format, it asks for a commit of the settings.
    fn begin_opening(mut self, records: Vec<Record>, base: &Base) -> Result<World> {
        let saved = SavedSettings::find(&records)?;
        let chosen = self.chosen;
        let default_height =
            base.kind.map(|_| base.java.map_or(TERRAIN_HEIGHT, |java| java.height));
        let default_dimension = base.java.map(|java| java.dimension).unwrap_or_default();
        let mut settings = saved.unwrap_or(SavedSettings {
            base: base.kind.or(Some(BaseKind::Air)),
            height: chosen.height.or(default_height),
            dimension: chosen.dimension.or(default_dimension.into()),
            spawn: base.java.map(|java| java.spawn),
            biome_seed: 0,
        });
        chosen.check(&settings, Absent::Unknown)?;
        settings.base = agreed_base(settings.base, base.kind)?;
        settings.dimension = settings.dimension.or(chosen.dimension);

        let on_error = self.on_error.take();
        let mut world = self.build()?;
        let map = world.reshaped_map(Absent::Unknown, settings.height)?;
        if let Some(BaseKind::Terrain { seed, generator }) = settings.base {
            let terrain = world.terrain_of(seed, generator)?;
            settings.spawn = settings.spawn.or_else(|| Some(terrain.spawn()));
            world.terrain = Some(terrain);
        }
        settings.check_spawn()?;
        world.adopt_settings(settings, map);

        let mut source = Source::new(Writer::new(&records), on_error);
        source.saved_time = saved_counter(&records, RecordKey::Clock)?;
        world.bodies.last_id = saved_counter(&records, RecordKey::LastBody)? as u64;
        world.bodies.list_unsaved();
        world.updates.resume_at(source.saved_time);
        source.is_blank = saved.is_none();
        let is_up_to_date = records.contains(&world.saved_settings().to_record());
        world.keep_notes(records);
        if !is_up_to_date {
            source.commits.include_note(RecordKey::World.to_string());
        }
        world.source = Some(source.into());
        if !is_up_to_date {
            world.start_commit(0);
        }
        Ok(world)
    }
}

/// The base of a world whose save says one thing, and whose host another or nothing.
fn agreed_base(saved: Option<BaseKind>, given: Option<BaseKind>) -> Stored<Option<BaseKind>> {
    use BaseKind::*;
    match (saved, given) {
        (Some(needed @ (Function | Java(_))), None) => Err(contradiction("base", &needed, &"none")),
        (Some(Java(identity)), Some(Java(given))) => given.check_against(identity).map(|()| saved),
        (_, None) | (Some(Function), Some(Function)) => Ok(saved),
        (Some(Terrain { seed, .. }), Some(Terrain { seed: given, .. })) if seed == given => {
            Ok(saved)
        }
        (Some(ByHand), Some(Air | ByHand | Terrain { .. } | Function)) | (None, Some(Function)) => {
            Ok(given)
        }
        (saved, Some(given)) => Err(contradiction("base", &saved.unwrap_or(Air), &given)),
    }
}
