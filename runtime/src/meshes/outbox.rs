//! The meshes that have changed since the host last took them.

use std::collections::VecDeque;

use voxrt_core::SectionPos;
use voxrt_core::internal::ShardedMap;
use voxrt_mesher::internal::{PackedMeshExt, TrianglesExt};
use voxrt_mesher::{PackedMesh, PackedQuad, Triangles};

use super::batches::Batches;
use super::{FinishedMesh, KEPT_CAPACITY, Urgency};
use crate::Batch;

/// The digest of a mesh with no quads.
const EMPTY_DIGEST: u64 = 0;
/// Stands in for a digest that no longer says what the host has, so that any next mesh differs.
const INVALID_DIGEST: u64 = 1;

/// The bytes of a digest, which unlike its number need no padding next to a section's position.
type StoredDigest = [u8; 8];

/// A section or a batch that the host has yet to take.
struct Waiting {
    urgency: Urgency,
    quads: usize,
    /// Empty for a batch, which is put together when it is taken.
    mesh: PackedMesh,
}

pub struct Outbox {
    quad_limit: usize,
    /// The digest of the latest mesh of each section that has faces, so that an equal one is not
    /// sent again.
    digests: ShardedMap<SectionPos, StoredDigest>,
    /// `None` if each section has a mesh of its own.
    batches: Option<Batches>,
    waiting: ShardedMap<SectionPos, Waiting>,
    /// The order in which meshes are taken, for each urgency. Entries that no longer wait are skipped.
    order: [VecDeque<SectionPos>; 2],
    /// The quads in all that waits.
    quads: usize,
    /// What the meshes in `waiting` hold on the heap.
    waiting_bytes: usize,
}

impl Outbox {
    /// The limits are a world's.
    pub fn new(batch: Batch, mesh_limit: usize, memory_limit: usize) -> Self {
        let quad_limit = (mesh_limit / Triangles::BYTES_PER_QUAD).max(1);
        let part_limit = (quad_limit * size_of::<PackedQuad>()).min(memory_limit / 4);
        let side = batch as i32;
        Self {
            quad_limit,
            digests: ShardedMap::default(),
            batches: (side > 1).then(|| Batches::new(side, part_limit)),
            waiting: ShardedMap::default(),
            order: Default::default(),
            quads: 0,
            waiting_bytes: 0,
        }
    }

    pub fn is_batched(&self) -> bool {
        self.batches.is_some()
    }

    /// The section that names the mesh which a section is in.
    pub fn batch_origin(&self, pos: SectionPos) -> SectionPos {
        self.batches.as_ref().map_or(pos, |batches| batches.origin_of(pos))
    }

    /// How many more quads may wait.
    pub fn room(&self) -> usize {
        self.quad_limit.saturating_sub(self.quads)
    }

    /// Whether the latest mesh of a section has any quad.
    pub fn has_faces(&self, pos: SectionPos) -> bool {
        self.digests.contains(pos)
    }

    /// Makes the next mesh of a section count as a change.
    pub fn invalidate(&mut self, pos: SectionPos) {
        if let Some(digest) = self.digests.get_mut(pos) {
            *digest = INVALID_DIGEST.to_ne_bytes();
        }
    }

    /// Drops the quads that it holds of a section, whose numbers are those of a table that is gone.
    pub fn drop_quads(&mut self, pos: SectionPos) {
        if let Some(batches) = &mut self.batches {
            batches.remove_part(pos);
        } else if self.has_faces(pos) {
            self.remove_waiting(pos);
        }
    }

    /// Has a section's new mesh wait for the host, unless it equals the last one.
    pub fn publish(&mut self, pos: SectionPos, finished: FinishedMesh, urgency: Urgency) {
        if replace_digest(&mut self.digests, pos, finished.digest) == finished.digest {
            return;
        }
        let origin = self.batch_origin(pos);
        let earlier = self.remove_waiting(origin);
        let urgency = match &earlier {
            Some(waiting) if waiting.urgency <= urgency => waiting.urgency,
            _ => {
                self.order[urgency as usize].push_back(origin);
                urgency
            }
        };
        let new_quads = finished.mesh.quads().len();
        let waiting = match &mut self.batches {
            Some(batches) => {
                let earlier_quads = earlier.map_or(0, |waiting| waiting.quads);
                let replaced_quads = batches.replace_part(pos, finished.mesh);
                let quads = earlier_quads.saturating_sub(replaced_quads) + new_quads;
                Waiting { urgency, quads, mesh: PackedMesh::default() }
            }
            None => Waiting { urgency, quads: new_quads, mesh: finished.mesh },
        };
        self.quads += waiting.quads;
        self.waiting_bytes += waiting.mesh.memory_bytes();
        self.waiting.add((origin, waiting));
    }

    /// The most urgent mesh that waits, with its section or the origin of its batch. `mesh_again`
    /// makes the parts of a batch that were not kept.
    pub fn take(
        &mut self,
        mesh_again: &mut dyn FnMut(SectionPos) -> FinishedMesh,
    ) -> Option<(SectionPos, PackedMesh)> {
        while let Some(origin) = self.order.iter_mut().find_map(VecDeque::pop_front) {
            let Some(waiting) = self.remove_waiting(origin) else { continue };
            let Some(batches) = &mut self.batches else { return Some((origin, waiting.mesh)) };
            for pos in batches.sections(origin) {
                if self.digests.contains(pos) && !batches.has_part(pos) {
                    let finished = mesh_again(pos);
                    replace_digest(&mut self.digests, pos, finished.digest);
                    batches.replace_part(pos, finished.mesh);
                }
            }
            return Some((origin, batches.join(origin)));
        }
        for order in &mut self.order {
            order.shrink_to(KEPT_CAPACITY);
        }
        None
    }

    /// The bytes of what it knows of each section's mesh.
    pub fn record_bytes(&self) -> usize {
        self.digests.memory_bytes()
    }

    /// The bytes of the meshes that wait, and of those that are kept as parts of batches.
    pub fn mesh_bytes(&self) -> usize {
        let places: usize = self.order.iter().map(VecDeque::capacity).sum();
        let lists = self.waiting.memory_bytes() + places * size_of::<SectionPos>();
        lists + self.waiting_bytes + self.batches.as_ref().map_or(0, Batches::memory_bytes)
    }

    fn remove_waiting(&mut self, origin: SectionPos) -> Option<Waiting> {
        let waiting = self.waiting.remove(origin)?;
        self.quads -= waiting.quads;
        self.waiting_bytes -= waiting.mesh.memory_bytes();
        Some(waiting)
    }
}

/// Records the digest of a section's latest mesh, and returns that of the one before.
fn replace_digest(
    digests: &mut ShardedMap<SectionPos, StoredDigest>,
    pos: SectionPos,
    digest: u64,
) -> u64 {
    let old = match digest {
        EMPTY_DIGEST => digests.remove(pos),
        _ => digests.insert(pos, digest.to_ne_bytes()),
    };
    old.map_or(EMPTY_DIGEST, u64::from_ne_bytes)
}
