//! The meshes that have changed since the host last took them.

use std::collections::VecDeque;

use foldhash::HashMap;
use voxrt_core::internal::{shrink_if_sparse, table_bytes};
use voxrt_core::{BlockBox, SectionPos};
use voxrt_mesher::internal::{PackedMeshExt, TrianglesExt};
use voxrt_mesher::{PackedMesh, Triangles};

use super::{FinishedMesh, KEPT_CAPACITY, Urgency};
use crate::Batch;

/// The digest of a mesh with no quads.
const EMPTY_DIGEST: u64 = 0;
/// Stands in for a digest that no longer says what the host has, so that any next mesh differs.
const INVALID_DIGEST: u64 = 1;

/// A section or a batch that the host has yet to take.
struct Waiting {
    urgency: Urgency,
    quads: usize,
    /// Empty for a batch, which is put together when it is taken.
    mesh: PackedMesh,
}

pub struct Outbox {
    /// The sections along each side of a mesh.
    side: i32,
    quad_limit: usize,
    /// The digest of the latest mesh of each section that has faces, so that an equal one is not
    /// sent again.
    digests: HashMap<SectionPos, u64>,
    /// Those meshes themselves, where there are batches: an edit then remeshes only a part of one.
    parts: HashMap<SectionPos, PackedMesh>,
    waiting: HashMap<SectionPos, Waiting>,
    /// The order in which meshes are taken, for each urgency. Entries that no longer wait are skipped.
    order: [VecDeque<SectionPos>; 2],
    /// The quads in all that waits.
    quads: usize,
}

impl Outbox {
    pub fn new(batch: Batch, byte_limit: usize) -> Self {
        Self {
            side: batch as i32,
            quad_limit: (byte_limit / Triangles::BYTES_PER_QUAD).max(1),
            digests: HashMap::default(),
            parts: HashMap::default(),
            waiting: HashMap::default(),
            order: Default::default(),
            quads: 0,
        }
    }

    pub fn is_batched(&self) -> bool {
        self.side > 1
    }

    /// The least section of the batch that a section is in, which names the batch's mesh.
    pub fn batch_origin(&self, pos: SectionPos) -> SectionPos {
        pos.to_array().map(|coordinate| round_down(coordinate, self.side)).into()
    }

    /// How many more quads may wait.
    pub fn room(&self) -> usize {
        self.quad_limit.saturating_sub(self.quads)
    }

    /// Makes the next mesh of a section count as a change.
    pub fn invalidate(&mut self, pos: SectionPos) {
        self.digests.entry(pos).and_modify(|digest| *digest = INVALID_DIGEST);
    }

    /// Has a section's new mesh wait for the host, unless it equals the last one.
    pub fn publish(&mut self, pos: SectionPos, finished: FinishedMesh, urgency: Urgency) {
        if self.replace_digest(pos, finished.digest) == finished.digest {
            return;
        }
        let origin = self.batch_origin(pos);
        let earlier = self.waiting.get(&origin);
        let earlier_quads = earlier.map_or(0, |waiting| waiting.quads);
        let urgency = match earlier {
            Some(waiting) if waiting.urgency <= urgency => waiting.urgency,
            _ => {
                self.order[urgency as usize].push_back(origin);
                urgency
            }
        };
        let new_quads = finished.mesh.quads().len();
        let waiting = if self.is_batched() {
            let replaced_quads = self.replace_part(pos, finished.mesh);
            let quads = earlier_quads.saturating_sub(replaced_quads) + new_quads;
            Waiting { urgency, quads, mesh: PackedMesh::default() }
        } else {
            Waiting { urgency, quads: new_quads, mesh: finished.mesh }
        };
        self.quads = self.quads - earlier_quads + waiting.quads;
        self.waiting.insert(origin, waiting);
    }

    /// The most urgent mesh that waits, with its section or the origin of its batch.
    pub fn take(&mut self) -> Option<(SectionPos, PackedMesh)> {
        while let Some(origin) = self.order.iter_mut().find_map(VecDeque::pop_front) {
            if let Some(waiting) = self.waiting.remove(&origin) {
                self.quads -= waiting.quads;
                let mesh = if self.is_batched() { self.join_batch(origin) } else { waiting.mesh };
                return Some((origin, mesh));
            }
        }
        self.waiting.shrink_to(KEPT_CAPACITY);
        for order in &mut self.order {
            order.shrink_to(KEPT_CAPACITY);
        }
        None
    }

    pub fn memory_bytes(&self) -> usize {
        table_bytes::<(SectionPos, u64)>(self.digests.capacity())
    }

    /// Records the digest of a section's latest mesh, and returns that of the one before.
    fn replace_digest(&mut self, pos: SectionPos, digest: u64) -> u64 {
        let old = match digest {
            EMPTY_DIGEST => self.digests.remove(&pos),
            _ => self.digests.insert(pos, digest),
        };
        shrink_if_sparse(&mut self.digests);
        old.unwrap_or(EMPTY_DIGEST)
    }

    /// Keeps a section's part of its batch, and returns the number of quads in the one before.
    fn replace_part(&mut self, pos: SectionPos, mesh: PackedMesh) -> usize {
        let old =
            if mesh.is_empty() { self.parts.remove(&pos) } else { self.parts.insert(pos, mesh) };
        shrink_if_sparse(&mut self.parts);
        old.map_or(0, |old| old.quads().len())
    }

    fn join_batch(&self, origin: SectionPos) -> PackedMesh {
        let mut parts = Vec::new();
        for offset in BlockBox::new([0; 3], [self.side - 1; 3]).cells() {
            let offset = offset.to_array();
            if let Some(mesh) = self.parts.get(&origin.offset(offset)) {
                parts.push((offset.map(i32::cast_unsigned), mesh));
            }
        }
        PackedMesh::batch(&parts)
    }
}

/// The greatest multiple of `step`, which is a power of two, that is at most `value`.
pub fn round_down(value: i32, step: i32) -> i32 {
    value & !(step - 1)
}
