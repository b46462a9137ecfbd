//! Making a world, and its settings.

mod handle;

pub mod edits;

pub mod clips;

pub mod data;

pub mod biomes;

pub mod updates;

pub mod feed;

pub mod reads;

pub mod update;

pub mod jobs;

pub mod viewers;

use std::ffi::c_char;

use voxrt::Batch;
use voxrt::internal::BatchExt;

pub(crate) use self::feed::ChangeReader;
pub(crate) use self::handle::{Home, WorldHandle};
pub(crate) use self::jobs::TakenJob;
use super::prelude::{BlockId, Dimension, Error, MeshOptions, Out, Result, Vec3, World};
use super::prelude::{WorldBuilder, WorldStats, check_headroom, saturated};

/// The cells in a section.
pub const VXR_SECTION_VOLUME: usize = 4096;

pub(crate) fn batch_of(side: u32) -> Result<Batch> {
    Batch::of_side(side)
        .ok_or_else(|| Error::invalid(format_args!("`batch` must be 1, 2 or 4, not {side}")))
}

/// Makes an empty world.
pub fn world_new(def: WorldBuilder, world: Out<World>) -> Result {
    check_headroom()?;
    world.set(def.build()?)
}

/// Frees a world and its bodies, and lets its threads end. Meshes and jobs outlive it. A world with
/// a source first commits what is left; to know how that goes, call vxr_world_flush before.
#[cfg(not(target_family = "wasm"))]
pub fn world_free(world: &WorldHandle) -> Result {
    // A view may keep the world alive. A failure is reported when the world itself goes.
    match &mut *world.home().exclusive()? {
        Home::Own(own) => Ok(own.flush()?),
        _ => Ok(()),
    }
}

/// Figures about a world.
pub fn world_get_stats(world: &World, stats: Out<WorldStats>) -> Result {
    let map = world.map();
    let mut simd = [0; 16];
    for (place, byte) in simd.iter_mut().zip(map.simd().name().bytes()) {
        *place = byte as c_char;
    }
    stats.set(WorldStats {
        threads: saturated(world.threads()),
        sections: map.len(),
        memory_bytes: world.memory_bytes(),
        unsaved: world.unsaved(),
        seed: world.terrain().map(|terrain| terrain.seed()),
        save_fails: world.save_failure().is_some(),
        simd,
        min_y: *map.height().start(),
        max_y: *map.height().end(),
    })
}

/// The settings of the dimension that a world is.
pub fn world_dimension(world: &World, dimension: Out<Dimension>) -> Result {
    dimension.set(world.dimension())
}

/// As vxr_blocks_id, but a colour such as "#ff8800" is added to the world's table if it is new.
pub fn world_resolve_block(world: &mut World, name: &str, block: Out<BlockId>) -> Result {
    block.set(world.resolve_block(name)?)
}

/// Changes what goes into a mesh, and has every mesh made again.
pub fn world_set_mesh_options(world: &mut World, def: MeshOptions) -> Result {
    Ok(world.set_mesh_options(def))
}

/// Where new players stand: as it was set, or else as the terrain has it.
pub fn world_spawn(world: &World, spawn: Out<Vec3>) -> Result {
    spawn.set(world.spawn())
}

/// Sets where new players stand, which is saved with the world.
pub fn world_set_spawn(world: &mut World, spawn: Vec3) -> Result {
    Ok(world.set_spawn(spawn)?)
}
