//! Which sections need a mesh, and the meshes that wait for the host.

mod outbox;
mod queue;

use std::sync::Arc;

use foldhash::HashSet;
use twox_hash::XxHash64;
use voxrt_core::internal::SectionRuns;
use voxrt_core::{BlockBox, BlockTable, SectionMap, SectionPos};
use voxrt_mesher::internal::{MesherExt, PackedMeshExt};
use voxrt_mesher::{MeshOptions, Mesher, PackedMesh, TriangleMesh, TriangleOptions};

pub use self::outbox::{Outbox, round_down};
pub use self::queue::{Queue, Urgency};
use crate::Batch;

/// The room that an emptied collection keeps, so that small edits allocate nothing.
const KEPT_CAPACITY: usize = 32;

/// The new mesh of a section or of a batch, which replaces the last one that it had.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SectionMesh {
    /// Its section, or the least of its batch. Positions count from that section's origin.
    pub section: SectionPos,
    /// The quads. If there are none, the host removes the old mesh.
    pub packed: PackedMesh,
    /// The table that the quads refer to.
    pub blocks: Arc<BlockTable>,
}

impl SectionMesh {
    /// The mesh as indexed triangles, in voxrt's own axes.
    pub fn triangles(&self) -> TriangleMesh {
        let mut triangles = TriangleMesh::default();
        self.write_triangles(&TriangleOptions::default(), &mut triangles);
        triangles
    }

    /// Replaces `out` with the mesh as indexed triangles, for an engine's axes or for an atlas. It
    /// keeps the memory of `out`, so one that is used again soon stops allocating.
    pub fn write_triangles(&self, options: &TriangleOptions, out: &mut TriangleMesh) {
        self.packed.write_triangles(&self.blocks, options, out);
    }

    /// A hash of its place and its quads, the same on every target, and 0 if it is empty. The
    /// wrapping sum over a world's meshes is the `mesh_hash` that the command `voxrt` prints.
    pub fn digest(&self) -> u64 {
        digest(self.section, &self.packed)
    }
}

/// Wrapping a mesh that no world has made.
#[easy_ext::ext(SectionMeshExt)]
pub impl SectionMesh {
    /// A mesh that a host has made itself, with the table that it was made with.
    fn new(section: SectionPos, packed: PackedMesh, blocks: Arc<BlockTable>) -> Self {
        Self { section, packed, blocks }
    }
}

fn digest(pos: SectionPos, mesh: &PackedMesh) -> u64 {
    if mesh.is_empty() {
        return 0;
    }
    let position = pos.to_array().map(i32::to_le_bytes);
    let parts = [position.as_flattened()].into_iter().chain(mesh.to_raw());
    parts.fold(0, XxHash64::oneshot)
}

/// A section's mesh as a job leaves it.
#[derive(Debug, Default)]
pub struct FinishedMesh {
    /// See [`SectionMesh::digest`].
    pub digest: u64,
    pub mesh: PackedMesh,
}

impl FinishedMesh {
    pub fn new(pos: SectionPos, mesh: PackedMesh) -> Self {
        Self { digest: digest(pos, &mesh), mesh }
    }
}

/// A world's meshing: the changes that it has noted, the sections to mesh, and the finished meshes.
pub struct Meshes {
    pub options: MeshOptions,
    pub queue: Queue,
    pub outbox: Outbox,
    /// The sections that can see a small edit that the queue does not yet know of.
    edited: HashSet<SectionPos>,
    /// The sections that were loaded, unloaded or changed in bulk, likewise.
    replaced: SectionRuns,
}

impl Meshes {
    pub fn new(options: MeshOptions, batch: Batch, byte_limit: usize) -> Self {
        Self {
            options,
            queue: Queue::default(),
            outbox: Outbox::new(batch, byte_limit),
            edited: HashSet::default(),
            replaced: SectionRuns::default(),
        }
    }

    /// Takes note of a small edit that can be seen from these cells.
    pub fn note_edit(&mut self, seen_from: BlockBox) {
        self.edited.extend(seen_from.sections());
    }

    /// Takes note that anything in a section may have changed.
    pub fn note_replaced(&mut self, pos: SectionPos) {
        self.replaced.add(pos.column(), pos.y..pos.y + 1);
    }

    /// Queues the sections whose meshes the noted changes have outdated.
    pub fn apply_changes(&mut self, map: &SectionMap) {
        let mut edited = std::mem::take(&mut self.edited);
        for pos in edited.drain() {
            self.outdate(map, pos, Urgency::Edit);
        }
        edited.shrink_to(KEPT_CAPACITY);
        self.edited = edited;
        if self.replaced.is_empty() {
            return;
        }
        // A mesh also depends on the cells around its section.
        let mut with_neighbours = SectionRuns::default();
        for (column, layers) in std::mem::take(&mut self.replaced).into_runs() {
            with_neighbours.add_around(column, &layers);
        }
        for (column, layers) in with_neighbours.into_runs() {
            for y in layers {
                self.outdate(map, column.section(y), Urgency::Bulk);
            }
        }
    }

    /// Queues a section, or if it has nothing to draw, withdraws its mesh.
    pub fn outdate(&mut self, map: &SectionMap, pos: SectionPos, urgency: Urgency) {
        if Mesher::has_drawn_blocks(map, pos) {
            self.queue.push(pos, urgency);
        } else {
            self.queue.remove(pos);
            self.outbox.publish(pos, FinishedMesh::default(), urgency);
        }
    }

    /// Has a section meshed and published again, even if its quads stay the same.
    pub fn republish(&mut self, map: &SectionMap, pos: SectionPos) {
        self.outbox.invalidate(pos);
        self.outdate(map, pos, Urgency::Bulk);
    }

    pub fn memory_bytes(&self) -> usize {
        self.queue.memory_bytes() + self.outbox.memory_bytes()
    }
}
