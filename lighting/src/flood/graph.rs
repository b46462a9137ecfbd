//! The sections that a flood has reached, copied into scratch and linked to their neighbours.

use foldhash::HashMap;
use voxrt_core::kernel::{Class, Classes, Isa, Levels, Mask, MaskedSection, Rows, set_bits};
use voxrt_core::{Face, SectionPos};

/// Finds the blocks and the present light of a section, if a flood may enter it.
pub type Region<'a, 'b> = &'b dyn Fn(SectionPos) -> Option<(&'a MaskedSection, &'a Levels)>;

/// An index into the arrays of a [`Graph`].
pub type NodeId = usize;

/// The link to a neighbour that has not been looked up. Its frontier is empty.
const UNSEEN: NodeId = 0;
/// The link to a neighbour that light cannot enter. Its frontier is empty.
const CLOSED: NodeId = 1;
/// The link to a neighbour that is at level 15 throughout. Its frontier is full.
const BRIGHT: NodeId = 2;
const FIRST: NodeId = 3;

pub struct Node {
    pub pos: SectionPos,
    pub blocks: MaskedSection,
    /// By [`Face`].
    pub links: [u32; 6],
    /// A bit for each link that has been looked up, and for each that leads to a node.
    linked: u16,
    open: u16,
    /// The layers to look at, in rounds of even and of odd level.
    pub pending: [u16; 2],
    /// The layers that hold blocks with a light shape.
    shaped: u16,
    /// The layers that hold or touch such blocks.
    pub near_shapes: u16,
    /// The layers whose light may have changed.
    pub changed: u16,
    /// The layers that have woken cells.
    pub woken: u16,
}

/// Scratch for one channel. It keeps its memory from one flood to the next.
#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub levels: Vec<Levels>,
    /// The cells that reached a level in the last round, for even and for odd levels.
    ///
    /// Cells of earlier rounds are left in: they are brighter, so spreading them again is harmless.
    pub frontiers: [Vec<Mask>; 2],
    /// The nodes that have pending layers, for even and for odd levels.
    pub queues: [Vec<u32>; 2],
    index: HashMap<SectionPos, u32>,
}

impl Graph {
    /// Forgets every section.
    pub fn clear(&mut self) {
        if self.nodes.is_empty() {
            for frontier in [Mask::EMPTY, Mask::EMPTY, Mask::FULL] {
                self.push(
                    SectionPos::default(),
                    &MaskedSection::AIR,
                    Levels::constant(0),
                    frontier,
                );
            }
        }
        self.nodes.truncate(FIRST);
        self.levels.truncate(FIRST);
        self.frontiers.iter_mut().for_each(|frontiers| frontiers.truncate(FIRST));
        self.index.clear();
    }

    /// The nodes that stand for sections.
    pub fn ids(&self) -> std::ops::Range<NodeId> {
        FIRST..self.nodes.len()
    }

    #[inline(always)]
    pub fn find(&self, pos: SectionPos) -> Option<NodeId> {
        self.index.get(&pos).map(|&node| node as NodeId)
    }

    /// The node of a section, which is added with the given light if it is new.
    #[inline(always)]
    pub fn enter<I: Isa>(
        &mut self,
        isa: I,
        pos: SectionPos,
        blocks: &MaskedSection,
        levels: &Levels,
    ) -> NodeId {
        isa.outlined(
            #[inline(always)]
            || {
                let next = self.nodes.len();
                let id = *self.index.entry(pos).or_insert(next as u32) as NodeId;
                if id == next {
                    self.push(pos, blocks, levels, Mask::EMPTY);
                    if blocks.has(Class::SHAPED) {
                        let shaped = blocks.mask(Class::SHAPED).layers(isa);
                        self.nodes[id].shaped = shaped;
                        self.nodes[id].near_shapes = shaped | shaped << 1 | shaped >> 1;
                    }
                }
                id
            },
        )
    }

    #[inline(always)]
    fn push(&mut self, pos: SectionPos, blocks: &MaskedSection, levels: &Levels, frontier: Mask) {
        self.nodes.push(Node {
            pos,
            blocks: blocks.clone(),
            links: [UNSEEN as u32; 6],
            linked: 0,
            open: 0,
            pending: [0; 2],
            shaped: 0,
            near_shapes: 0,
            changed: 0,
            woken: 0,
        });
        self.levels.push(*levels);
        self.frontiers[0].push(frontier);
        self.frontiers[1].push(frontier);
    }

    /// Lets light of level 15 into a node from a neighbour that needs no node of its own.
    #[inline(always)]
    pub fn face_brightness(&mut self, id: NodeId, face: Face) {
        self.nodes[id].set_link(face, BRIGHT);
        self.queue(id, 1, layers_touching(face, u16::MAX));
    }

    /// Queues all that the given cells touch: `cells` is their union over the given layers.
    #[inline(always)]
    pub fn queue_around<I: Isa>(
        &mut self,
        isa: I,
        region: Region,
        (id, parity): (NodeId, usize),
        layers: u16,
        cells: I::Rows,
    ) {
        self.queue(id, parity, layers | layers << 1 | layers >> 1);
        // A bit for each side that the cells touch, in the order of `Face`.
        let rows = !cells.empty_rows();
        let sides = (layers & 1 | layers >> 15 << 1)
            | ((rows & 1) << 2 | rows >> 15 << 3)
            | u16::from((cells & isa.splat(1)).any()) << 4
            | u16::from((cells & isa.splat(1 << 15)).any()) << 5;
        for side in set_bits(sides & !self.nodes[id].linked) {
            isa.outlined(
                #[inline(always)]
                || self.link(isa, region, id, Face::ALL[side]),
            );
        }
        let node = &self.nodes[id];
        let (links, touched) = (node.links, [1 << 15, 1, layers, layers, layers, layers]);
        for side in set_bits(sides & node.open) {
            self.queue(links[side] as NodeId, parity, touched[side]);
        }
    }

    #[inline(always)]
    fn queue(&mut self, id: NodeId, parity: usize, layers: u16) {
        let pending = &mut self.nodes[id].pending[parity & 1];
        if *pending == 0 {
            self.queues[parity & 1].push(id as u32);
        }
        *pending |= layers;
    }

    #[inline(always)]
    fn link<I: Isa>(&mut self, isa: I, region: Region, id: NodeId, face: Face) {
        const MAY_HOLD_LIGHT: Classes = Classes::of([Class::DIM, Class::EMITS]);
        let pos = self.nodes[id].pos.neighbour(face);
        let next = match self.find(pos) {
            Some(next) => next,
            None => match region(pos) {
                Some((blocks, levels))
                    if !blocks.is_all(Class::DENSE) || blocks.classes().meets(MAY_HOLD_LIGHT) =>
                {
                    self.enter(isa, pos, blocks, levels)
                }
                _ => CLOSED,
            },
        };
        self.nodes[id].set_link(face, next);
        if next != CLOSED {
            self.nodes[next].set_link(face.opposite(), id);
            self.nodes[id].near_shapes |= layers_touching(face, self.nodes[next].shaped);
            self.nodes[next].near_shapes |= layers_touching(face.opposite(), self.nodes[id].shaped);
        }
    }
}

impl Node {
    #[inline(always)]
    fn set_link(&mut self, face: Face, to: NodeId) {
        self.links[face as usize] = to as u32;
        self.linked |= 1 << face as u16;
        self.open |= u16::from(to >= FIRST) << face as u16;
    }
}

/// The layers of a section that touch the given layers of its neighbour on the side `face`.
#[inline(always)]
fn layers_touching(face: Face, layers: u16) -> u16 {
    match face {
        Face::Down => layers >> 15,
        Face::Up => layers << 15,
        _ => layers,
    }
}
