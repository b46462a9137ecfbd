//! Which sections need a mesh, and the meshes that wait for the host.

mod batches;
mod outbox;
mod queue;

use std::sync::Arc;

use twox_hash::XxHash64;
use voxrt_core::internal::{Cube, SectionSet};
use voxrt_core::{BlockBox, BlockTable, SectionMap, SectionPos};
use voxrt_mesher::internal::{MesherExt, PackedMeshExt};
use voxrt_mesher::{LayoutError, MeshOptions, Mesher, PackedMesh, TriangleMesh, TriangleOptions};

pub use self::batches::round_down;
pub use self::outbox::Outbox;
pub use self::queue::{Queue, Urgency, WaitingSection};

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
        let written = self.write_triangles(&TriangleOptions::default(), &mut triangles);
        written.expect("the default options suit every table");
        triangles
    }

    /// Replaces `out` with the mesh as indexed triangles, for an engine's axes or for an atlas. It
    /// keeps the memory of `out`, so one that is used again soon stops allocating.
    ///
    /// # Errors
    /// If the atlas lacks a rectangle for one of the table's textures.
    pub fn write_triangles(
        &self,
        options: &TriangleOptions,
        out: &mut TriangleMesh,
    ) -> Result<(), LayoutError> {
        self.packed.write_triangles(&self.blocks, options, out)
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

/// A world's meshing: the sections to mesh, and the finished meshes.
pub struct Meshes {
    pub options: MeshOptions,
    pub queue: Queue,
    pub outbox: Outbox,
    /// The sections that hold any block that is drawn. No other needs meshing.
    drawn: SectionSet,
    /// The sections that have lost their last such block and still have a mesh, by urgency.
    emptied: [SectionSet; 2],
}

impl Meshes {
    pub fn new(options: MeshOptions, outbox: Outbox) -> Self {
        Self {
            options,
            queue: Queue::default(),
            outbox,
            drawn: SectionSet::default(),
            emptied: Default::default(),
        }
    }

    /// Takes note of a small edit that can be seen from these cells.
    #[inline]
    pub fn note_edit(&mut self, map: &SectionMap, seen_from: BlockBox) {
        for pos in seen_from.sections() {
            if !self.queue.expects_edit_of(pos) {
                self.outdate(map, pos, Urgency::Edit);
            }
        }
    }

    /// Takes note that anything in a section may have changed.
    pub fn note_replaced(&mut self, map: &SectionMap, pos: SectionPos) {
        self.note_if_drawn(map, pos, Urgency::Bulk);
        // A mesh also depends on the cells around its section.
        Cube::for_each_around(pos, |cube, around| {
            self.queue.push_parts(cube, around & self.drawn.mask_of(cube));
        });
    }

    /// Queues a section, or if it has nothing to draw, has its mesh withdrawn.
    pub fn outdate(&mut self, map: &SectionMap, pos: SectionPos, urgency: Urgency) {
        if self.note_if_drawn(map, pos, urgency) {
            self.queue.push(WaitingSection { pos, urgency });
        }
    }

    /// Queues a section whose light has changed.
    pub fn note_relit(&mut self, pos: SectionPos, urgency: Urgency) {
        if self.drawn.contains(pos) {
            self.queue.push(WaitingSection { pos, urgency });
        }
    }

    /// Has a section meshed and published again, even if its quads stay the same.
    pub fn republish(&mut self, map: &SectionMap, pos: SectionPos) {
        self.outbox.invalidate(pos);
        // Their quads may refer to blocks or options that are no more.
        self.queue.write_off_jobs(pos);
        self.outdate(map, pos, Urgency::Bulk);
    }

    /// Publishes a mesh of a section as it is at this moment.
    pub fn publish(&mut self, section: WaitingSection, finished: FinishedMesh) {
        self.queue.write_off_jobs(section.pos);
        self.outbox.publish(section.pos, finished, section.urgency);
    }

    /// Whether [`Self::withdraw_some`] has anything to do.
    pub fn has_emptied(&self, urgency: Urgency) -> bool {
        !self.emptied[urgency as usize].is_empty()
    }

    /// Publishes empty meshes for some of the sections that have nothing left to draw.
    pub fn withdraw_some(&mut self, urgency: Urgency) {
        const AT_ONCE: usize = 512;
        let emptied = &mut self.emptied[urgency as usize];
        for _ in 0..AT_ONCE {
            let Some(pos) = emptied.first() else { return };
            emptied.remove(pos);
            if !self.drawn.contains(pos) {
                self.outbox.publish(pos, FinishedMesh::default(), urgency);
            }
        }
    }

    /// The bytes that it holds on the heap besides meshes, in constant time.
    pub fn record_bytes(&self) -> usize {
        let [edited, unloaded] = &self.emptied;
        let sets = self.drawn.memory_bytes() + edited.memory_bytes() + unloaded.memory_bytes();
        sets + self.queue.memory_bytes() + self.outbox.record_bytes()
    }

    /// Records whether a section has anything to draw, and returns that.
    fn note_if_drawn(&mut self, map: &SectionMap, pos: SectionPos, urgency: Urgency) -> bool {
        if Mesher::has_drawn_blocks(map, pos) {
            self.drawn.insert(pos);
            return true;
        }
        if self.drawn.remove(pos) {
            self.queue.take(pos);
            self.queue.write_off_jobs(pos);
            if self.outbox.has_faces(pos) {
                self.emptied[urgency as usize].insert(pos);
            }
        }
        false
    }
}
