//! What kind of world it is: what its host has chosen, and what saves and imports say of the rest.

use voxrt_core::internal::{EditChecksExt, MapBiomesExt, MapSettingsExt};
use voxrt_core::{Absent, COORDINATE_LIMIT, SectionMap};
use voxrt_lighting::{LightEngine, LightOptions};
use voxrt_physics::Body;
use voxrt_worldgen::Terrain;

use super::World;
use super::shade::Shade;
use crate::Dimension;
use crate::dimension::PartialDimension;
use crate::error::Result;
use crate::internal::WorldBiomesExt;
use crate::storage::settings::JavaIdentity;
use crate::storage::{BaseKind, RecordKey, SavedSettings, Stored, contradiction};

/// Where players start in a world that has no terrain to say.
const DEFAULT_SPAWN: [f64; 3] = [0.5, 0.0, 0.5];
const NO_BOUNDS: (i32, i32) = (-COORDINATE_LIMIT, COORDINATE_LIMIT - 1);

/// The settings that a host has stated on the builder. A save or an import fills in the others.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChosenSettings {
    pub absent: Option<Absent>,
    pub height: Option<(i32, i32)>,
    pub dimension: PartialDimension,
}

/// The settings in force, apart from those that the map holds.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub chosen: ChosenSettings,
    pub memory_limit: usize,
    pub coloured_light: bool,
    pub keeps_edits: bool,
    /// This and the rest are as in [`SavedSettings`].
    pub base: Option<BaseKind>,
    pub dimension: PartialDimension,
    pub spawn: Option<[f64; 3]>,
}

/// What the sections of an import say of the world that they are from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct ImportOrigin {
    /// The settings of that world's dimension.
    pub dimension: Dimension,
    /// If they are only a part of that world, its lowest and highest y.
    pub cut_from: Option<(i32, i32)>,
    /// That world's seed, if it is known.
    pub seed: Option<u64>,
}

impl Settings {
    pub fn light_options(&self) -> LightOptions {
        let mut options = self.dimension.or_default().light_options();
        options.coloured = self.coloured_light;
        options
    }
}

impl ChosenSettings {
    /// Whether a save's settings agree with all that was chosen.
    pub fn check(&self, saved: &SavedSettings, absent: Absent) -> Stored {
        let bounds = |height| match height {
            NO_BOUNDS => "unbounded".into(),
            (min, max) => format!("{min} to {max}"),
        };
        let saved_height = saved.height.unwrap_or(NO_BOUNDS);
        if let Some(height) = self.height
            && height != saved_height
        {
            return Err(contradiction("height", &bounds(saved_height), &bounds(height)));
        }
        self.dimension.check_against(saved.dimension)?;
        if absent == Absent::Unknown && self.absent == Some(Absent::Air) {
            return Err(contradiction("meaning of an absent section", &"unknown", &"air"));
        }
        Ok(())
    }
}

impl World {
    /// The settings of its dimension: those that were chosen, or else those of a save or an import.
    #[inline]
    pub fn dimension(&self) -> Dimension {
        self.settings.dimension.or_default()
    }

    /// The terrain that lies under the world's edits, if it has a seed.
    pub fn terrain(&self) -> Option<&Terrain> {
        self.terrain.as_deref()
    }

    /// Where new players stand. Unless it has been set, the terrain decides, and with none it is
    /// the middle of the cell at the origin.
    pub fn spawn(&self) -> [f64; 3] {
        let of_terrain = || self.terrain().map_or(DEFAULT_SPAWN, Terrain::spawn);
        self.settings.spawn.unwrap_or_else(of_terrain)
    }

    /// Sets where new players stand, which is saved with the world.
    pub fn set_spawn(&mut self, spawn: [f64; 3]) -> Result {
        Body::new(spawn)?;
        if self.settings.spawn.replace(spawn) != Some(spawn) {
            self.mark_settings_changed();
        }
        Ok(())
    }

    pub(super) fn saved_settings(&self) -> SavedSettings {
        let Settings { base, dimension, spawn, .. } = self.settings;
        let height = match self.map.height().into_inner() {
            NO_BOUNDS => None,
            bounds => Some(bounds),
        };
        SavedSettings { base, height, dimension, spawn, biome_seed: self.map.biome_seed() }
    }

    /// Takes on a save's settings, with the map that [`Self::reshaped_map`] has made for its height.
    pub(super) fn adopt_settings(&mut self, saved: SavedSettings, map: Option<SectionMap>) {
        self.reshape(map, saved.dimension);
        self.settings.base = saved.base;
        self.settings.spawn = saved.spawn;
        if saved.biome_seed != 0 {
            self.set_hashed_biome_seed(saved.biome_seed);
        } else if let Some(
            BaseKind::Terrain { seed, .. } | BaseKind::Java(JavaIdentity { seed: Some(seed), .. }),
        ) = saved.base
        {
            self.offer_biome_seed(seed);
        }
    }

    pub(super) fn mark_settings_changed(&mut self) {
        if let Some(source) = &mut self.source {
            source.begin_edit().mark_note(&RecordKey::World.to_string());
        }
    }

    /// The map as it would be with these settings, or `None` if it has them. It fails if the world
    /// has blocks beyond that height.
    pub(super) fn reshaped_map(
        &self,
        absent: Absent,
        height: Option<(i32, i32)>,
    ) -> Result<Option<SectionMap>> {
        let (min, max) = height.unwrap_or(NO_BOUNDS);
        if (self.map.absent(), self.map.height()) == (absent, min..=max) {
            return Ok(None);
        }
        let map = self.map.clone().with_absent(absent).with_height(min..=max)?;
        self.unloaded_edits.sections().try_for_each(|(pos, _)| map.check_box(pos.blocks()))?;
        Ok(Some(map))
    }

    /// Takes on a map from [`Self::reshaped_map`] and a dimension. If the map is new, or the
    /// dimension is lit differently, all light and all meshes are made again.
    pub(super) fn reshape(&mut self, map: Option<SectionMap>, dimension: PartialDimension) {
        let old_light_options = self.settings.light_options();
        self.settings.dimension = dimension;
        self.bodies.wake_all();
        if map.is_none() && self.settings.light_options() == old_light_options {
            return;
        }
        for ticket in Vec::from_iter(self.jobs_out.keys().copied()) {
            self.cancel_job(ticket);
        }
        if let Some(map) = map {
            self.map = map;
            self.viewers.set_height(self.map.height());
            self.shade = Shade::of(&self.map);
        }

        if let Some(light) = &mut self.light {
            *light = LightEngine::new(&self.map, self.settings.light_options());
        }
        self.visibility.clear();
        self.remesh();
    }
}

/// Settings that only a copy of a world or a writer of files needs to know.
#[easy_ext::ext(SettingsExt)]
pub impl World {
    /// The Java world that lies under its edits, if one does.
    fn java_base(&self) -> Option<JavaIdentity> {
        if let Some(BaseKind::Java(identity)) = self.settings.base { Some(identity) } else { None }
    }

    /// Whether the world has light, and a sky to give some of it.
    fn has_sky(&self) -> bool {
        self.light.is_some() && self.dimension().sky
    }
}
