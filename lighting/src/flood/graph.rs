//! The sections that a flood has reached, copied into scratch and linked to their neighbours.
//!
//! A link always leads to a node, so growing a frontier never tests for a missing neighbour. The
//! first three nodes stand in for the neighbours that need no node of their own.

use foldhash::HashMap;
use voxrt_core::internal::{Class, Classes, Isa, Levels, LevelsRef, Mask, MaskedSection};
use voxrt_core::{Face, SectionPos};

use super::frontier::{Frontier, Reached};
use super::sets::{Layers, Sides};

/// The blocks of a section, and its present light in one channel.
#[derive(Clone, Copy)]
pub struct LitSection<'a> {
    pub blocks: &'a MaskedSection,
    pub levels: LevelsRef<'a>,
}

/// Finds a section, if a flood may enter it.
pub type FindSection<'a, 'b> = &'b dyn Fn(SectionPos) -> Option<LitSection<'a>>;

/// An index into the arrays of a [`Graph`].
pub type NodeId = usize;

/// Stands for a neighbour that has not been looked up. Its frontier is empty.
const UNSEEN: NodeId = 0;
/// Stands for a neighbour that light cannot enter. Its frontier is empty.
const CLOSED: NodeId = 1;
/// Stands for a neighbour that is at level 15 throughout. Its frontier is full.
const BRIGHT: NodeId = 2;
const FIRST_SECTION: NodeId = 3;

/// The part of a flood that starts from the cells of one level.
#[derive(Clone, Copy)]
pub struct Round {
    pub level: u8,
}

impl Round {
    #[inline(always)]
    pub fn next(self) -> Self {
        Self { level: self.level - 1 }
    }

    /// Which of two buffers it uses. A round reads its own, and writes that of the next.
    #[inline(always)]
    fn parity(self) -> usize {
        usize::from(self.level % 2)
    }
}

/// The layers of one node that touch a round's frontier.
#[derive(Clone, Copy)]
pub struct Visit {
    pub id: NodeId,
    pub layers: Layers,
}

/// What a round reads and writes in one node.
pub struct Step<'a> {
    pub frontier: Frontier<'a>,
    pub levels: &'a mut Levels,
    /// The node's frontier for the next round.
    pub next: &'a mut Mask,
}

/// A section in a flood.
pub struct Node {
    pub pos: SectionPos,
    pub blocks: MaskedSection,
    /// The node on each side, by [`Face`].
    pub links: [u32; 6],
    /// The sides whose link has been looked up.
    linked: Sides,
    /// The sides whose link leads to a section.
    open: Sides,
    /// The layers to visit, by the parity of the round.
    pending: [Layers; 2],
    /// The layers that hold blocks with a light shape.
    shaped: Layers,
    /// The layers that hold or touch such blocks.
    pub near_shapes: Layers,
    /// The layers whose light may have changed.
    pub changed: Layers,
    /// The layers that have woken cells.
    pub woken: Layers,
}

/// Scratch for one channel. It keeps its memory from one flood to the next.
#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// The light of each node.
    pub levels: Vec<Levels>,
    /// The frontier of each node, by the parity of the round.
    ///
    /// Cells of earlier rounds are left in: they are brighter, so spreading them again is harmless.
    frontiers: [Vec<Mask>; 2],
    /// The nodes that have pending layers, by the parity of the round.
    queues: [Vec<u32>; 2],
    index: HashMap<SectionPos, u32>,
}

impl Graph {
    /// Forgets every section. It must be called before the first flood too.
    pub fn clear(&mut self) {
        if self.nodes.is_empty() {
            let nothing = LitSection { blocks: &MaskedSection::AIR, levels: LevelsRef::uniform(0) };
            for id in [UNSEEN, CLOSED, BRIGHT] {
                self.push(SectionPos::default(), nothing, *Mask::constant(id == BRIGHT));
            }
        }
        self.nodes.truncate(FIRST_SECTION);
        self.levels.truncate(FIRST_SECTION);
        for frontiers in &mut self.frontiers {
            frontiers.truncate(FIRST_SECTION);
        }
        self.index.clear();
    }

    /// The bytes that its arrays hold on the heap.
    pub fn memory_bytes(&self) -> usize {
        let [even, odd] = &self.frontiers;
        self.nodes.capacity() * size_of::<Node>()
            + self.levels.capacity() * size_of::<Levels>()
            + (even.capacity() + odd.capacity()) * size_of::<Mask>()
    }

    /// The nodes that stand for sections.
    pub fn ids(&self) -> std::ops::Range<NodeId> {
        FIRST_SECTION..self.nodes.len()
    }

    /// The nodes whose light may have changed, each with that light.
    pub fn changed(&self) -> impl Iterator<Item = (&Node, &Levels)> {
        self.nodes.iter().zip(&self.levels).filter(|(node, _)| !node.changed.is_empty())
    }

    #[inline(always)]
    pub fn find(&self, pos: SectionPos) -> Option<NodeId> {
        self.index.get(&pos).map(|&node| node as NodeId)
    }

    /// The node of a section, which is added with the given light if it is new.
    #[inline(always)]
    pub fn enter<I: Isa>(&mut self, isa: I, pos: SectionPos, section: LitSection) -> NodeId {
        isa.outlined(
            #[inline(always)]
            || {
                let new_id = self.nodes.len();
                let id = *self.index.entry(pos).or_insert(new_id as u32) as NodeId;
                if id == new_id {
                    self.push(pos, section, Mask::EMPTY);
                    if section.blocks.has(Class::SHAPED) {
                        let shaped = Layers(section.blocks.mask(Class::SHAPED).layers(isa));
                        self.nodes[id].shaped = shaped;
                        self.nodes[id].near_shapes = shaped.grown();
                    }
                }
                id
            },
        )
    }

    #[inline(always)]
    fn push(&mut self, pos: SectionPos, section: LitSection, frontier: Mask) {
        self.nodes.push(Node {
            pos,
            blocks: section.blocks.clone(),
            links: [UNSEEN as u32; 6],
            linked: Sides::default(),
            open: Sides::default(),
            pending: [Layers::NONE; 2],
            shaped: Layers::NONE,
            near_shapes: Layers::NONE,
            changed: Layers::NONE,
            woken: Layers::NONE,
        });
        self.levels.push(section.levels.to_levels());
        self.frontiers[0].push(frontier);
        self.frontiers[1].push(frontier);
    }

    /// Lets light of level 15 into a node from a neighbour that has that level throughout.
    #[inline(always)]
    pub fn link_bright_neighbour(&mut self, id: NodeId, face: Face) {
        self.nodes[id].set_link(face, BRIGHT);
        self.queue(id, Round { level: 15 }, Layers::ALL.across(face));
    }

    #[inline(always)]
    pub(super) fn frontier_mut(&mut self, id: NodeId, round: Round) -> &mut Mask {
        &mut self.frontiers[round.parity()][id]
    }

    /// Takes a node off a round's queue.
    #[inline(always)]
    pub(super) fn next_visit(&mut self, round: Round) -> Option<Visit> {
        let id = self.queues[round.parity()].pop()? as NodeId;
        Some(Visit { id, layers: std::mem::take(&mut self.nodes[id].pending[round.parity()]) })
    }

    #[inline(always)]
    pub(super) fn step(&mut self, id: NodeId, round: Round) -> Step<'_> {
        let [even, odd] = &mut self.frontiers;
        let [own, next] = if round.parity() == 0 { [even, odd] } else { [odd, even] };
        Step {
            frontier: Frontier::new(&self.nodes, own, id),
            levels: &mut self.levels[id],
            next: &mut next[id],
        }
    }

    /// Has a round visit all that these cells of a node touch, in it and in its neighbours.
    #[inline(always)]
    pub(super) fn queue_around<I: Isa>(
        &mut self,
        isa: I,
        find: FindSection,
        id: NodeId,
        round: Round,
        cells: Reached<I::Rows>,
    ) {
        self.queue(id, round, cells.layers.grown());
        let sides = Sides::touched_by(isa, cells.layers, cells.union);
        for side in sides.without(self.nodes[id].linked).indices() {
            isa.outlined(
                #[inline(always)]
                || self.link(isa, find, id, Face::ALL[side]),
            );
        }
        let links = self.nodes[id].links;
        let touched = cells.layers.in_neighbours();
        for side in sides.among(self.nodes[id].open).indices() {
            self.queue(links[side] as NodeId, round, touched[side]);
        }
    }

    #[inline(always)]
    fn queue(&mut self, id: NodeId, round: Round, layers: Layers) {
        let pending = &mut self.nodes[id].pending[round.parity()];
        if pending.is_empty() {
            self.queues[round.parity()].push(id as u32);
        }
        *pending |= layers;
    }

    /// Looks up a node's neighbour, and links the two both ways.
    #[inline(always)]
    fn link<I: Isa>(&mut self, isa: I, find: FindSection, id: NodeId, face: Face) {
        let pos = self.nodes[id].pos.neighbour(face);
        let neighbour = match self.find(pos) {
            Some(neighbour) => neighbour,
            None => match find(pos) {
                Some(section) if may_hold_light(section.blocks) => self.enter(isa, pos, section),
                _ => CLOSED,
            },
        };
        self.nodes[id].set_link(face, neighbour);
        if neighbour != CLOSED {
            self.nodes[neighbour].set_link(face.opposite(), id);
            let their_shapes = self.nodes[neighbour].shaped;
            let our_shapes = self.nodes[id].shaped;
            self.nodes[id].near_shapes |= their_shapes.across(face);
            self.nodes[neighbour].near_shapes |= our_shapes.across(face.opposite());
        }
    }
}

impl Node {
    #[inline(always)]
    fn set_link(&mut self, face: Face, to: NodeId) {
        self.links[face as usize] = to as u32;
        self.linked.insert_if(face, true);
        self.open.insert_if(face, to >= FIRST_SECTION);
    }
}

#[inline(always)]
fn may_hold_light(blocks: &MaskedSection) -> bool {
    const DENSE_YET_LIT: Classes = Classes::of([Class::DIM, Class::EMITS]);
    !blocks.is_all(Class::DENSE) || blocks.classes().meets(DENSE_YET_LIT)
}
