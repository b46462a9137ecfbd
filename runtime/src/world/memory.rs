//! What a world holds, and whether it may hold more.

use voxrt_core::SectionPos;
use voxrt_core::internal::{HistoryExt, SectionMapExt, table_bytes};
use voxrt_lighting::LightEngine;
use voxrt_lighting::internal::LightStatusExt;
use voxrt_mesher::Visibility;
use voxrt_physics::internal::HostGeometryExt;

use super::World;
use super::loading::SLOT_BYTES;
use crate::WorldError;
use crate::allocation::{LARGE_BYTES, check_allocatable};
use crate::error::Result;
use crate::meshes::Meshes;

impl World {
    /// The bytes that the world holds on the heap. That includes the meshes that have not been taken.
    pub fn memory_bytes(&self) -> usize {
        let notes: usize = self.notes.iter().map(|(key, value)| key.len() + value.len()).sum();
        self.quickly_counted_bytes()
            + self.light.as_ref().map_or(0, LightEngine::memory_bytes)
            + self.meshes.as_ref().map_or(0, |meshes| meshes.outbox.mesh_bytes())
            + self.pool.memory_bytes()
            + self.feed.memory_bytes()
            + notes
    }

    /// Whether blocks and light may grow by this many bytes: by the world's limit, and by the system's.
    #[inline]
    pub(super) fn check_room(&self, bytes: usize) -> Result {
        self.check_memory_limit(bytes)?;
        self.check_system_room(bytes)
    }

    /// Whether the system has memory for blocks and light to grow by this many bytes.
    #[inline]
    pub(super) fn check_system_room(&self, bytes: usize) -> Result {
        if bytes < LARGE_BYTES {
            return Ok(());
        }
        // The tables that hold the sections may have to move to places twice their size.
        let tables = self.map.len().saturating_mul(SLOT_BYTES);
        check_allocatable(bytes.saturating_mul(2).saturating_add(tables))
    }

    /// Whether the world's own limit lets it grow by this many bytes. Meshes have a limit of their own.
    #[inline]
    pub(super) fn check_memory_limit(&self, bytes: usize) -> Result {
        let limit = self.settings.memory_limit;
        if limit == usize::MAX {
            return Ok(());
        }
        let needed = self.limited_bytes().saturating_add(bytes);
        if needed <= limit { Ok(()) } else { Err(WorldError::MemoryLimit { needed, limit }) }
    }

    /// What the world's own limit, if it has one, leaves for the host's geometry.
    pub(super) fn room_for_geometry(&self) -> Option<usize> {
        let limit = self.settings.memory_limit;
        let the_rest = || self.limited_bytes().saturating_sub(self.geometry.memory_bytes());
        (limit != usize::MAX).then(|| limit.saturating_sub(the_rest()))
    }

    /// What counts towards the world's own limit.
    fn limited_bytes(&self) -> usize {
        self.quickly_counted_bytes() + self.light.as_ref().map_or(0, LightEngine::estimated_bytes)
    }

    /// The parts that know their size in constant time.
    fn quickly_counted_bytes(&self) -> usize {
        self.map.memory_bytes()
            + self.blocks().memory_bytes()
            + self.unloaded_edits.memory_bytes()
            + self.meshes.as_ref().map_or(0, Meshes::record_bytes)
            + table_bytes::<(SectionPos, Visibility)>(self.visibility.capacity())
            + self.viewers.memory_bytes()
            + self.data.memory_bytes()
            + self.updates.memory_bytes()
            + self.bodies.memory_bytes()
            + self.geometry.memory_bytes()
            + self.shade.memory_bytes()
            + self.provenance.memory_bytes()
            + self.source.as_ref().map_or(0, |source| source.commits.memory_bytes())
    }
}

/// A world's own limit on its memory, and how much of that is left, in bytes.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct MemoryRoom {
    /// The limit.
    pub limit: u64,
    /// What the world may still take.
    pub left: u64,
}

/// A world's limit, for an import to keep while it reads.
#[easy_ext::ext(MemoryExt)]
pub impl World {
    /// `None` if the world has no limit.
    fn memory_room(&self) -> Option<MemoryRoom> {
        let limit = self.settings.memory_limit;
        let left = || limit.saturating_sub(self.limited_bytes()) as u64;
        (limit != usize::MAX).then(|| MemoryRoom { limit: limit as u64, left: left() })
    }
}
