//! Withdrawing light: each round puts out the cells that it touches and that are just one level
//! darker, since it may have lit them.

use voxrt_core::internal::{Class, Isa, Mask, Plane};

use super::graph::{Round, Step, Visit};
use super::{FindSection, Flood, WAKE_ONLY, digits};

impl Flood {
    /// Puts out all light that may have come from the cells that were put out, and wakes the lit
    /// cells around it.
    #[inline(always)]
    pub fn darken<I: Isa>(&mut self, isa: I, find: FindSection) {
        let mut has_visited = false;
        for level in (WAKE_ONLY..=15).rev() {
            let round = Round { level };
            self.start_round(isa, find, round);
            let dependent = digits::splat(isa, round.next().level);
            while let Some(visit) = self.graph.next_visit(round) {
                self.darken_node(isa, find, visit, round, dependent);
                has_visited = true;
            }
        }
        // What is left in the frontiers is dark, and must not be taken for light.
        if has_visited {
            self.graph.clear_frontiers();
        }
    }

    /// Puts out the cells that touch the frontier and have the level `dependent`.
    #[inline(always)]
    fn darken_node<I: Isa>(
        &mut self,
        isa: I,
        find: FindSection,
        visit: Visit,
        round: Round,
        dependent: digits::Digits<I::Rows>,
    ) {
        let Step { frontier, levels, next } = self.graph.step(visit.id, round);
        let woken = self.woken.of(visit.id);
        let reached = frontier.grow(
            isa,
            visit.layers,
            next,
            #[inline(always)]
            |y, touched| {
                let old = levels.load(isa, y);
                let put_out = touched & !digits::unequal(old, dependent);
                digits::store(levels, y, digits::cleared(put_out, old));
                woken[y] = Plane::of(isa.load(&woken[y]) | touched);
                put_out
            },
        );
        let node = &mut self.graph.nodes[visit.id];
        node.woken |= visit.layers;
        if node.blocks.has(Class::DIM) {
            self.darken_dim(isa, visit, round);
        }
        if !reached.layers.is_empty() && round.level > WAKE_ONLY {
            self.graph.nodes[visit.id].changed |= reached.layers;
            self.graph.queue_around(isa, find, visit.id, round.next(), reached);
        }
    }

    /// Puts out the cells whose opacity is from 2 to 14. Their level may be any below that of the
    /// neighbour that lit them.
    #[inline(always)]
    fn darken_dim<I: Isa>(&mut self, isa: I, visit: Visit, round: Round) {
        let frontier = self.graph.step(visit.id, round).frontier;
        let dim = frontier.node.blocks.mask(Class::DIM);
        let mut cells = Mask::EMPTY;
        frontier.grow(
            isa,
            visit.layers,
            &mut cells,
            #[inline(always)]
            |y, touched| touched & isa.load(&dim[y]),
        );
        for cell in cells.cells() {
            let level = self.graph.levels[visit.id].get(cell);
            if (1..round.level).contains(&level) {
                self.set_cell(visit.id, cell, 0);
                self.seed_cell(visit.id, cell, level);
            }
        }
    }
}
