//! Batches: cubes of sections that the host gets as one mesh.
//!
//! The mesh of each section, a *part* of its batch, is kept after the batch has been taken, so that
//! an edit remeshes only the parts that it touches. What is kept so has a limit. A batch that has
//! lost its parts to that limit has them meshed again when it is next taken.

use voxrt_core::internal::{SectionSet, ShardedMap};
use voxrt_core::{BlockBox, SectionPos};
use voxrt_mesher::PackedMesh;
use voxrt_mesher::internal::PackedMeshExt;

pub struct Batches {
    /// The sections along each side of a batch.
    side: i32,
    /// None is empty.
    parts: ShardedMap<SectionPos, PackedMesh>,
    /// What the parts hold on the heap.
    part_bytes: usize,
    byte_limit: usize,
    /// The origins of the batches that have parts, and that the host has taken as they are.
    taken: SectionSet,
}

impl Batches {
    pub fn new(side: i32, byte_limit: usize) -> Self {
        Self {
            side,
            parts: ShardedMap::default(),
            part_bytes: 0,
            byte_limit,
            taken: SectionSet::default(),
        }
    }

    /// The least section of the batch that a section is in, which names the batch's mesh.
    pub fn origin_of(&self, pos: SectionPos) -> SectionPos {
        pos.to_array().map(|coordinate| round_down(coordinate, self.side)).into()
    }

    /// The sections of a batch.
    pub fn sections(&self, origin: SectionPos) -> impl Iterator<Item = SectionPos> + use<> {
        let offsets = BlockBox::new([0; 3], [self.side - 1; 3]).cells();
        offsets.map(move |offset| origin.offset(offset.to_array()))
    }

    pub fn has_part(&self, pos: SectionPos) -> bool {
        self.parts.contains(pos)
    }

    /// Keeps a section's part of its batch, and returns the number of quads in the one before.
    pub fn replace_part(&mut self, pos: SectionPos, mesh: PackedMesh) -> usize {
        self.taken.remove(self.origin_of(pos));
        let replaced_quads = self.remove_part(pos);
        if !mesh.is_empty() {
            self.part_bytes += mesh.memory_bytes();
            self.parts.insert(pos, mesh);
        }
        replaced_quads
    }

    /// The mesh of a batch, for the host to take.
    pub fn join(&mut self, origin: SectionPos) -> PackedMesh {
        let mut parts = Vec::new();
        for pos in self.sections(origin) {
            if let Some(mesh) = self.parts.get(pos) {
                let offset = [pos.x - origin.x, pos.y - origin.y, pos.z - origin.z];
                parts.push((offset.map(i32::cast_unsigned), mesh));
            }
        }
        let joined = PackedMesh::batch(&parts);
        // Others go first, since a batch that has just changed is the likeliest to change again.
        self.drop_parts_over_limit();
        if !joined.is_empty() {
            self.taken.insert(origin);
            self.drop_parts_over_limit();
        }
        joined
    }

    pub fn memory_bytes(&self) -> usize {
        self.part_bytes + self.parts.memory_bytes() + self.taken.memory_bytes()
    }

    fn drop_parts_over_limit(&mut self) {
        while self.part_bytes > self.byte_limit
            && let Some(origin) = self.taken.first()
        {
            self.taken.remove(origin);
            for pos in self.sections(origin) {
                self.remove_part(pos);
            }
        }
    }

    /// Returns the number of its quads.
    pub fn remove_part(&mut self, pos: SectionPos) -> usize {
        let Some(part) = self.parts.remove(pos) else { return 0 };
        self.part_bytes -= part.memory_bytes();
        part.quads().len()
    }
}

/// The greatest multiple of `step`, which is a power of two, that is at most `value`.
pub fn round_down(value: i32, step: i32) -> i32 {
    value & !(step - 1)
}
