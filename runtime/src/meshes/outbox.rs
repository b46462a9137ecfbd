//! The meshes that have changed since the host last took them.

use std::collections::VecDeque;

use foldhash::HashMap;
use voxrt_core::{BlockBox, SectionPos, give_back_room, table_bytes};
use voxrt_mesher::{PackedMesh, Triangles};

use super::{Made, Urgency};
use crate::Batch;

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
    /// Of the latest mesh of each section that has faces, so that an equal one is not sent again.
    digests: HashMap<SectionPos, u64>,
    /// Those meshes themselves, where there are batches: an edit then remeshes only a part of one.
    parts: HashMap<SectionPos, PackedMesh>,
    waiting: HashMap<SectionPos, Waiting>,
    /// By urgency. Entries that no longer wait are skipped.
    order: [VecDeque<SectionPos>; 2],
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

    /// The section that names the mesh in which a section's quads are.
    pub fn owner(&self, pos: SectionPos) -> SectionPos {
        pos.to_array().map(|at| at & -self.side).into()
    }

    /// How many more quads may wait.
    pub fn room(&self) -> usize {
        self.quad_limit.saturating_sub(self.quads)
    }

    /// Makes the next mesh of a section count as a change.
    pub fn doubt(&mut self, pos: SectionPos) {
        self.digests.entry(pos).and_modify(|digest| *digest = 1);
    }

    pub fn publish(&mut self, pos: SectionPos, Made { digest, mut mesh }: Made, urgency: Urgency) {
        let old = match digest {
            0 => self.digests.remove(&pos),
            _ => self.digests.insert(pos, digest),
        };
        give_back_room(&mut self.digests);
        if old.unwrap_or(0) == digest {
            return;
        }
        let mut added = mesh.quads().len();
        let mut replaced = usize::MAX;
        if self.is_batched() {
            let old = match added {
                0 => self.parts.remove(&pos),
                _ => self.parts.insert(pos, std::mem::take(&mut mesh)),
            };
            give_back_room(&mut self.parts);
            replaced = old.map_or(0, |old| old.quads().len());
        }
        let owner = self.owner(pos);
        let old = self.waiting.get(&owner).map(|old| (old.urgency, old.quads));
        if old.is_none_or(|(was, _)| urgency < was) {
            self.order[urgency as usize].push_back(owner);
        }
        let (was, quads) = old.unwrap_or((urgency, 0));
        added += quads.saturating_sub(replaced);
        self.quads = self.quads - quads + added;
        self.waiting.insert(owner, Waiting { urgency: urgency.min(was), quads: added, mesh });
    }

    pub fn take(&mut self) -> Option<(SectionPos, PackedMesh)> {
        loop {
            let Some(owner) = self.order.iter_mut().find_map(VecDeque::pop_front) else {
                self.waiting.shrink_to(32);
                self.order.iter_mut().for_each(|order| order.shrink_to(32));
                return None;
            };
            if let Some(waiting) = self.waiting.remove(&owner) {
                self.quads -= waiting.quads;
                return Some((
                    owner,
                    if self.is_batched() { self.batch(owner) } else { waiting.mesh },
                ));
            }
        }
    }

    pub fn memory_bytes(&self) -> usize {
        table_bytes::<(SectionPos, u64)>(self.digests.capacity())
    }

    fn batch(&self, owner: SectionPos) -> PackedMesh {
        let offsets = BlockBox::new([0; 3], [self.side - 1; 3]).cells().map(|by| by.to_array());
        let part =
            |by: [i32; 3]| Some((by.map(|at| at as u32), self.parts.get(&owner.offset(by))?));
        PackedMesh::batch(&offsets.filter_map(part).collect::<Vec<_>>())
    }
}
