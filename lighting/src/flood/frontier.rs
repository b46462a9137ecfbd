//! Growing a frontier by one step, within one section.

use voxrt_core::internal::{Isa, Mask, Plane, Rows, beside, sideways};
use voxrt_core::{BlockTable, Face};

use super::graph::Node;
use super::{Crossing, Layers, NodeId};

/// An outline of the cells that a step has reached, from which to tell what they touch.
#[derive(Clone, Copy)]
pub struct Reached<R> {
    /// The layers that have any.
    pub layers: Layers,
    /// The union of those layers.
    pub union: R,
}

impl<R: Rows> Reached<R> {
    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self { layers: self.layers | other.layers, union: self.union | other.union }
    }
}

/// A round's frontier in one node and in its six neighbours.
pub struct Frontier<'a> {
    pub node: &'a Node,
    nodes: &'a [Node],
    own: &'a Mask,
    /// By [`Face`].
    sides: [&'a Mask; 6],
}

impl<'a> Frontier<'a> {
    /// `masks` has the round's frontier for each of `nodes`.
    #[inline(always)]
    pub fn new(nodes: &'a [Node], masks: &'a [Mask], id: NodeId) -> Self {
        let node = &nodes[id];
        let own = &masks[id];
        let mut sides = [own; 6];
        for (side, &link) in sides.iter_mut().zip(&node.links) {
            *side = &masks[link as NodeId];
        }
        Self { node, nodes, own, sides }
    }

    /// The cells of a layer whose neighbour on one side is in the frontier.
    #[inline(always)]
    fn beside<I: Isa>(&self, isa: I, face: Face, y: usize) -> I::Rows {
        beside(isa, face, y, self.own, self.sides[face as usize])
    }

    /// Gives `enter` each y of `layers`, with the cells there that touch the frontier. The cells
    /// that it returns go into `next`.
    #[inline(always)]
    pub fn grow<I: Isa>(
        &self,
        isa: I,
        mut layers: Layers,
        next: &mut Mask,
        mut enter: impl FnMut(usize, I::Rows) -> I::Rows,
    ) -> Reached<I::Rows> {
        let mut reached = Reached { layers: Layers::NONE, union: isa.splat(0) };
        let [_, up, north, south, west, east] = self.sides;
        // Along a run of layers, each plane of the frontier is loaded once.
        while let Some(run) = layers.pop_run() {
            let mut below = self.beside(isa, Face::Down, run.start);
            let mut here = isa.load(&self.own[run.start]);
            for y in run {
                let above = isa.load(if y < 15 { &self.own[y + 1] } else { &up[0] });
                let along_z = sideways(Face::North, here, isa.load(&north[y]))
                    | sideways(Face::South, here, isa.load(&south[y]));
                let along_x = sideways(Face::West, here, isa.load(&west[y]))
                    | sideways(Face::East, here, isa.load(&east[y]));
                let entered = enter(y, below | above | along_z | along_x);
                next[y] = Plane::of(entered);
                reached.layers.insert_if(y, entered.any());
                reached.union = reached.union | entered;
                below = here;
                here = above;
            }
        }
        reached
    }

    /// Those of the given cells that touch the frontier on a side that no shape closes.
    #[inline(always)]
    pub fn through_shapes<I: Isa>(
        &self,
        isa: I,
        table: &BlockTable,
        y: usize,
        cells: I::Rows,
    ) -> I::Rows {
        let cells = Plane::of(cells);
        let entered = isa.outlined(
            #[inline(always)]
            || {
                let mut entered = isa.splat(0);
                for face in Face::ALL {
                    let other = &self.nodes[self.node.links[face as usize] as NodeId].blocks;
                    let crossing = Crossing { table, own: &self.node.blocks, face, other };
                    let offered = isa.load(&cells) & self.beside(isa, face, y);
                    entered = entered | crossing.enterable(isa, y, offered);
                }
                Plane::of(entered)
            },
        );
        isa.load(&entered)
    }
}
