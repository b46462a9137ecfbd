//! Light after single edits: withdraw what they took away, then spread what is left and new.

use std::ops::Range;

use voxrt_core::kernel::{Classes, Isa, Kernel, Mask, Rows};
use voxrt_core::{BlockTable, Channel, ColumnPos, SectionMap, SectionPos};

use crate::LightEngine;
use crate::columns::{Stage, clipped};
use crate::engine::Edit;
use crate::flood::{Flood, Stored, emission};
use crate::plan::Plan;
use crate::sky::descend;

impl Edit {
    /// Whether light passes through the cell as it did before.
    fn keeps_passage(&self, table: &BlockTable) -> bool {
        let (old, new) = (table.traits(self.old), table.traits(self.new));
        let shapeless = !old.has_light_shape && !new.has_light_shape;
        old.opacity == new.opacity
            && (shapeless || table.light_shape(self.old) == table.light_shape(self.new))
    }
}

impl LightEngine {
    /// Relights around each edit whose surroundings are lit, and plans to light the rest afresh.
    pub(crate) fn apply_edits(&mut self, map: &SectionMap, plan: &mut Plan) {
        let mut edits = std::mem::take(&mut self.edits);
        for edit in &edits {
            self.refile(map, edit.pos.section(), plan);
        }
        edits.retain(|edit| self.admit(map, edit, plan));
        self.shafts.sort_unstable_by_key(|(column, layers)| (*column, layers.start, layers.end));
        self.shafts.dedup();
        for &channel in self.channels() {
            let table = map.table();
            let matters = |edit: &Edit| {
                !edit.keeps_passage(table)
                    || emission(table, channel, edit.old) != emission(table, channel, edit.new)
            };
            if edits.iter().any(matters) {
                let Self { columns, light, relit, flood, shafts, .. } = self;
                let stored = Stored { map, columns, light, relit, channel };
                flood.graph.clear();
                map.simd().run(Relight { stored, flood, edits: &edits, shafts });
                self.store_flood(map, channel);
            }
        }
        self.shafts.clear();
        edits.clear();
        self.edits = edits;
    }

    /// Notes a section that an edit has loaded, or has given its first block or taken its last.
    fn refile(&mut self, map: &SectionMap, pos: SectionPos, plan: &mut Plan) {
        let was_filled =
            self.columns.0.get(&pos.column()).is_some_and(|c| c.filled.contains(&pos.y));
        if !was_filled || map.masked(pos).classes() == Classes::NONE {
            let layer = pos.y..pos.y + 1;
            self.file_filled(map, pos.column(), layer.clone());
            // Blocks only decide whether light is stored in sections that are absent, yet known.
            if ![-1, 1].iter().all(|&by| map.absent_is_unknown(pos.offset([by; 3]))) {
                plan.review.add_around(pos.column(), &layer);
            }
        }
    }

    /// Whether an edit can be relit on the spot. If not, its surroundings go into the plan.
    fn admit(&mut self, map: &SectionMap, edit: &Edit, plan: &mut Plan) -> bool {
        let (column, y) = (edit.pos.section().column(), edit.pos.section().y);
        let moves_sky = self.options.sky && !edit.keeps_passage(map.table());
        let moved = moves_sky.then(|| self.rescan(map, column, y..y + 1)).flatten();
        let layers = moved.map_or(y..y + 1, |moved| moved.start.min(y)..moved.end.max(y + 1));
        let all_lit = self.waiting.is_empty() && self.running.is_empty();
        let admitted = self.columns.stage(edit.pos.section()) == Some(Stage::Lit)
            && self.columns.all_stored_around(map, column, &layers)
            && (all_lit || !self.columns.any_unlit_around(column, &layers));
        if !admitted {
            plan.stale.add_around(column, &layers);
        } else if moves_sky {
            self.shafts.push((column, layers));
        }
        admitted
    }
}

struct Relight<'a> {
    stored: Stored<'a>,
    flood: &'a mut Flood,
    edits: &'a [Edit],
    shafts: &'a [(ColumnPos, Range<i32>)],
}

impl Kernel for Relight<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(mut self, isa: I) {
        let Self { stored: Stored { map, columns, channel, .. }, edits, .. } = self;
        let table = map.table();
        // The first pass takes light away, and the second adds it.
        for adding in [false, true] {
            for edit in edits {
                let (pos, cell) = (edit.pos.section(), edit.pos.local());
                let blocks = map.masked(pos);
                let [old, new] = [edit.old, edit.new].map(|block| emission(table, channel, block));
                if if adding { new > 0 } else { new < old || !edit.keeps_passage(table) } {
                    let levels = self.stored.light.get(pos).levels(channel);
                    let id = self.flood.graph.enter(isa, pos, blocks, levels);
                    match adding {
                        // A later edit may have replaced the block.
                        true => self.flood.raise_cell(
                            id,
                            cell,
                            emission(table, channel, blocks.get(cell)),
                        ),
                        false => self.flood.put_out_cell(id, cell),
                    }
                }
            }
            if channel == Channel::Sky {
                self.move_sky(isa, adding);
            }
            isa.outlined(
                #[inline(always)]
                || self.flood.take_column(isa, &mut self.stored, adding),
            );
            let region = |pos| columns.lit(map, self.stored.light, pos, channel);
            match adding {
                true => self.flood.brighten(isa, &region, table, channel),
                false => self.flood.darken(isa, &region),
            }
        }
    }
}

impl Relight<'_> {
    /// Lights the cells that direct sky light has come to, or puts out those that it has left.
    /// Only such cells are at level 15, so the stored light tells where it was.
    #[inline(always)]
    fn move_sky<I: Isa>(&mut self, isa: I, adding: bool) {
        let (Stored { map, columns, light, .. }, mut sources) = (&self.stored, Mask::EMPTY);
        for (column, layers) in self.shafts {
            let stored =
                columns.0.get(column).into_iter().flat_map(|c| c.stages.overlapping(layers));
            for pos in stored.flat_map(|(run, _)| clipped(run, layers)).map(|y| column.section(y)) {
                let (blocks, entering) = (map.masked(pos), columns.entering(map, pos));
                let stored = light.get(pos).levels(Channel::Sky);
                descend(isa, map.table(), blocks, &entering, &mut sources);
                let mut node = self.flood.graph.find(pos);
                for y in 0..16 {
                    let [a, b, c, d] =
                        node.map_or(stored, |id| &self.flood.graph.levels[id]).load(isa, y);
                    let (was, is) = (a & b & c & d, isa.load(&sources[y]));
                    let cells = if adding { is & !was } else { was & !is };
                    if cells.any() {
                        let id = node
                            .unwrap_or_else(|| self.flood.graph.enter(isa, pos, blocks, stored));
                        node = Some(id);
                        match adding {
                            true => self.flood.raise(isa, id, y, cells, 15),
                            false => self.flood.put_out(isa, id, y, cells, 15),
                        }
                    }
                }
            }
        }
    }
}
