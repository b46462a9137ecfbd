//! The meshes, the solids and the lamps of sections.
//!
//! Meshes wait in the world's outbox. Solids and lamps can change while a mesh stays the same, so the
//! world's feed says which sections to read again.

use std::collections::{BTreeSet, VecDeque};
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Bound;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use voxrt_bridge::{Bounds, Lamp, Render, SectionLamps, SectionMesh, SectionSolids};
use voxrt_mesher::Emitter;
use voxrt_runtime::{ChangeKind, Feed, World};

use super::Looks;

const SECTION_SIDE: f64 = 16.0;

type Section = [i32; 3];

pub struct Sections {
    feed: Feed,
    /// What the host has of each section of which it has anything.
    sent: HashMap<Section, Sent>,
    /// The sections whose solids and lamps may differ from the host's.
    stale: BTreeSet<Section>,
    /// The last of those that was read. The search goes on from there, so that each gets its turn.
    cursor: Section,
    /// The records of one mesh and two sections at most.
    records: VecDeque<Render>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Sent {
    has_mesh: bool,
    /// The hash of its solids, if it has any.
    solids: Option<u64>,
    /// The same for its lamps.
    lamps: Option<u64>,
}

impl Sections {
    /// Starts on a world of which the host has nothing.
    pub fn all_of(world: &mut World) -> Self {
        world.remesh();
        Self {
            feed: world.watch(),
            sent: HashMap::default(),
            stale: world.sections().into_iter().map(|pos| pos.to_array()).collect(),
            cursor: Section::default(),
            records: VecDeque::new(),
        }
    }

    pub fn read_feed(&mut self) {
        for change in self.feed.take() {
            let Some(section) = change.section().map(|pos| pos.to_array()) else { continue };
            match change.kind {
                ChangeKind::Data(_) | ChangeKind::Biomes(_) => {}
                ChangeKind::Unloaded(_) if !self.sent.contains_key(&section) => {
                    self.stale.remove(&section);
                }
                _ => _ = self.stale.insert(section),
            }
        }
    }

    pub fn next_record(&mut self, world: &mut World, looks: &mut Looks) -> Option<Render> {
        while self.records.is_empty() {
            let mesh = world.take_meshes().next();
            if let Some(mesh) = &mesh {
                let section = mesh.section.to_array();
                self.add_mesh(SectionMesh { section, batches: looks.batches_of(&mesh.packed) });
                // Meshes come in the order of their urgency, which is also that of their solids.
                self.refresh(world, section);
            }
            match self.next_stale() {
                Some(section) => self.refresh(world, section),
                None if mesh.is_none() => break,
                None => {}
            }
        }
        self.records.pop_front()
    }

    /// The sections that it remembers anything of.
    #[cfg(test)]
    pub fn remembered(&self) -> usize {
        self.sent.len() + self.stale.len() + self.records.len()
    }

    fn next_stale(&mut self) -> Option<Section> {
        let mut later = self.stale.range((Bound::Excluded(self.cursor), Bound::Unbounded));
        self.cursor = *later.next().or(self.stale.first())?;
        Some(self.cursor)
    }

    fn add_mesh(&mut self, mesh: SectionMesh) {
        let before = self.sent_of(mesh.section);
        let has_mesh = !mesh.batches.is_empty();
        self.note_sent(mesh.section, Sent { has_mesh, ..before });
        if has_mesh || before.has_mesh {
            self.records.push_back(Render::Mesh(mesh));
        }
    }

    /// Adds the solids and the lamps of a section, if it is stale and they have changed.
    fn refresh(&mut self, world: &World, section: Section) {
        if !self.stale.remove(&section) {
            return;
        }
        let is_loaded = world.section(section).is_some();
        let boxes = if is_loaded { solids_of(world, section) } else { Vec::new() };
        let emitters = if is_loaded { world.emitters(section) } else { Vec::new() };
        let before = self.sent_of(section);
        let solids = hash_of(&boxes, |it| [it.min, it.max].map(|corner| corner.map(f64::to_bits)));
        let lamps = hash_of(&emitters, |it| (it.position.to_array(), it.colour));
        if solids != before.solids {
            self.records.push_back(Render::Solids(SectionSolids { section, boxes }));
        }
        if lamps != before.lamps {
            let lamps = emitters.iter().map(lamp_of).collect();
            self.records.push_back(Render::Lamps(SectionLamps { section, lamps }));
        }
        self.note_sent(section, Sent { solids, lamps, ..before });
    }

    fn sent_of(&self, section: Section) -> Sent {
        self.sent.get(&section).copied().unwrap_or_default()
    }

    fn note_sent(&mut self, section: Section, sent: Sent) {
        if sent == Sent::default() {
            self.sent.remove(&section);
        } else {
            self.sent.insert(section, sent);
        }
    }
}

fn solids_of(world: &World, section: Section) -> Vec<Bounds> {
    let origin = section.map(|along| f64::from(along) * SECTION_SIDE);
    let in_world = |corner: [f64; 3]| std::array::from_fn(|axis| origin[axis] + corner[axis]);
    let boxes = world.collision_boxes(section).into_iter();
    boxes.map(|shape| Bounds { min: in_world(shape.min), max: in_world(shape.max) }).collect()
}

fn lamp_of(emitter: &Emitter) -> Lamp {
    let range = f32::from(emitter.level.max(1));
    Lamp {
        position: emitter.position.to_array().map(|along| f64::from(along) + 0.5),
        colour: emitter.colour.map(|level| f32::from(level) / range),
        range,
    }
}

/// A hash of the keys of some items, unless there are none.
fn hash_of<T, Key: Hash>(items: &[T], key_of: impl Fn(&T) -> Key) -> Option<u64> {
    let mut hasher = FixedState::default().build_hasher();
    items.iter().for_each(|item| key_of(item).hash(&mut hasher));
    (!items.is_empty()).then(|| hasher.finish())
}
