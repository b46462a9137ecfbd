//! Spreading light: each round gives the level below its own to the darker cells that it touches.

use voxrt_core::BlockTable;
use voxrt_core::internal::{Channel, Class, Isa, Plane, Rows};

use super::frontier::Reached;
use super::graph::{Round, Step, Visit};
use super::{FindSection, Flood, Layers, NodeId, cell_in_layer, digits, emission};

/// The least level that lights a neighbour.
const LEAST_TO_SPREAD: u8 = 2;

impl Flood {
    /// Spreads the light of the raised and the woken cells as far as it goes.
    #[inline(always)]
    pub fn brighten<I: Isa>(
        &mut self,
        isa: I,
        find: FindSection,
        table: &BlockTable,
        channel: Channel,
    ) {
        // First light, stitching and edits all share this one copy of the code.
        isa.outlined(
            #[inline(always)]
            || {
                self.seed_woken(isa, table, channel);
                for level in (LEAST_TO_SPREAD..=15).rev() {
                    self.brighten_round(isa, find, table, Round { level });
                }
                // These seeds have no round, since they light nothing.
                self.seeds[1].clear();
            },
        );
    }

    #[inline(always)]
    fn brighten_round<I: Isa>(
        &mut self,
        isa: I,
        find: FindSection,
        table: &BlockTable,
        round: Round,
    ) {
        self.start_round(isa, find, round);
        let new = digits::splat(isa, round.next().level);
        while let Some(visit) = self.graph.next_visit(round) {
            let mut step = self.graph.step(visit.id, round);
            let node = step.frontier.node;
            // Two loops keep the common one free of calls, and so in registers.
            let plain = visit.layers.without(node.near_shapes);
            let near_shapes = visit.layers & node.near_shapes;
            let mut reached = step.light::<I, false>(isa, table, plain, new);
            if !near_shapes.is_empty() {
                reached = reached.with(step.light::<I, true>(isa, table, near_shapes, new));
            }
            if node.blocks.has(Class::DIM) {
                self.brighten_dim(isa, table, visit, round);
            }
            self.graph.nodes[visit.id].changed |= reached.layers;
            if !reached.layers.is_empty() && round.level > LEAST_TO_SPREAD {
                self.graph.queue_around(isa, find, visit.id, round.next(), reached);
            }
        }
    }

    /// Lights the cells whose opacity is from 2 to 14, one by one. The game has no such block.
    #[inline(always)]
    fn brighten_dim<I: Isa>(&mut self, isa: I, table: &BlockTable, visit: Visit, round: Round) {
        for y in visit.layers.iter() {
            let frontier = self.graph.step(visit.id, round).frontier;
            let dim = isa.load(&frontier.node.blocks.mask(Class::DIM)[y]);
            let entered = frontier.through_shapes(isa, table, y, dim);
            for cell in Plane::of(entered).cells_in_layer(y) {
                let opacity = table.traits(self.graph.nodes[visit.id].blocks.get(cell)).opacity;
                self.raise_cell(visit.id, cell, round.level.saturating_sub(opacity));
            }
        }
    }

    /// Relights the emitters among the woken cells, and makes seeds of all that have light to give.
    #[inline(always)]
    fn seed_woken<I: Isa>(&mut self, isa: I, table: &BlockTable, channel: Channel) {
        for id in self.graph.ids() {
            for y in std::mem::take(&mut self.graph.nodes[id].woken).iter() {
                let woken: Plane = std::mem::take(&mut self.woken.0[id][y]);
                let woken = isa.load(&woken);
                let emitters = woken & isa.load(self.graph.nodes[id].blocks.emitters().layer(y));
                if channel != Channel::Sky && emitters.any() {
                    for cell in Plane::of(emitters).cells_in_layer(y) {
                        let block = self.graph.nodes[id].blocks.get(cell);
                        self.raise_cell(id, cell, emission(table, channel, block));
                    }
                }
                self.seed_by_level(isa, id, y, woken);
            }
        }
    }

    /// Makes one seed for each level among the cells, by taking the level of the first that is left.
    #[inline(always)]
    fn seed_by_level<I: Isa>(&mut self, isa: I, id: NodeId, y: usize, cells: I::Rows) {
        let light = self.graph.levels[id].load(isa, y);
        let mut left = cells & digits::above_one(light);
        while left.any() {
            let first = Plane::of(left).cells().next().unwrap_or_default();
            let level = self.graph.levels[id].get(cell_in_layer(y, first));
            let others = digits::unequal(light, digits::splat(isa, level));
            self.seed(id, y, Plane::of(left & !others), level);
            left = left & others;
        }
    }
}

impl Step<'_> {
    /// Gives the level `new` to the cells that touch the frontier, let light in, and are darker.
    #[inline(always)]
    fn light<I: Isa, const HEED_SHAPES: bool>(
        &mut self,
        isa: I,
        table: &BlockTable,
        layers: Layers,
        new: digits::Digits<I::Rows>,
    ) -> Reached<I::Rows> {
        let Self { frontier, levels, next } = self;
        let dense = frontier.node.blocks.mask(Class::DENSE);
        frontier.grow(
            isa,
            layers,
            next,
            #[inline(always)]
            |y, touched| {
                let old = levels.load(isa, y);
                let mut lit = touched & !isa.load(&dense[y]) & digits::less(old, new);
                if HEED_SHAPES && lit.any() {
                    lit = frontier.through_shapes(isa, table, y, lit);
                }
                digits::store(levels, y, digits::select(lit, new, old));
                lit
            },
        )
    }
}
