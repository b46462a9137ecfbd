//! Light after single edits: withdraw what they took away, then spread what is left and new.
//!
//! ```text
//!   a lamp of 4 goes, and one of 3 stays    2 3 4 3 2 2 3
//!   withdraw all that it may have lit       0 0 0 0 0 2 3
//!   spread from what is left                0 0 0 0 1 2 3
//! ```

use std::ops::Range;

use voxrt_core::internal::{
    BlockTableExt, Channel, Classes, Isa, Kernel, Mask, Rows, SectionMapExt, SimdExt, TraitsExt,
};
use voxrt_core::{BlockTable, ColumnPos, SectionMap, SectionPos};

use crate::LightEngine;
use crate::columns::Stage;
use crate::edit_queue::BlockEdit;
use crate::flood::{Direction, Flood, StoredLight, digits, emission};
use crate::plan::Plan;
use crate::sky::descend;

/// The most sections that the shafts of one piece have. Longer ones are lit afresh, by tasks.
const MAX_SHAFT_SECTIONS: usize = 64;
/// While more edits than this wait, no player waits for each, and what they leave is not urgent.
const MAX_URGENT_EDITS: usize = 64;

/// Sections of one column in which edits may have moved direct sky light.
pub struct Shaft {
    column: ColumnPos,
    ys: Range<i32>,
    /// How many of them store light.
    stored: usize,
}

impl BlockEdit {
    /// Whether light passes through the cell differently than it did.
    fn changes_passage(&self, table: &BlockTable) -> bool {
        let old = table.traits(self.old);
        let new = table.traits(self.new);
        let has_shape = old.has_light_shape() || new.has_light_shape();
        old.opacity != new.opacity
            || (has_shape && table.light_shape(self.old) != table.light_shape(self.new))
    }

    fn matters_to(&self, table: &BlockTable, channel: Channel) -> bool {
        self.changes_passage(table)
            || emission(table, channel, self.old) != emission(table, channel, self.new)
    }

    fn may_darken(&self, table: &BlockTable, channel: Channel) -> bool {
        emission(table, channel, self.new) < emission(table, channel, self.old)
            || self.changes_passage(table)
    }
}

impl LightEngine {
    /// Takes one piece of the edits: the oldest, and those in the sections around it. It relights
    /// around each whose surroundings are lit, and plans to light the rest afresh.
    pub(crate) fn relight_piece(&mut self, map: &SectionMap) {
        let Some(first) = self.edits.first_section() else { return };
        let mut plan = Plan { is_urgent: self.edits.len() <= MAX_URGENT_EDITS, ..Plan::default() };
        let mut edits = std::mem::take(&mut self.edits_at_hand);
        let is_near_first = |pos: SectionPos| {
            [pos.x - first.x, pos.y - first.y, pos.z - first.z].iter().all(|step| step.abs() <= 1)
        };
        edits.extend(self.edits.take_where(&is_near_first));
        for edit in &edits {
            self.update_filled(map, edit.pos.section(), &mut plan);
        }
        edits.retain(|edit| self.admit_edit(map, edit, &mut plan));
        for &channel in self.channels() {
            if edits.iter().any(|edit| edit.matters_to(map.table(), channel)) {
                let Self { columns, light, relit, flood, shafts, .. } = self;
                let stored = StoredLight { map, columns, light, relit, channel };
                let flood = flood.get();
                flood.graph.clear();
                map.simd().run(Relight { stored, flood, edits: &edits, shafts });
                self.store_flood(map, channel);
            }
        }
        if !edits.is_empty() {
            self.edits.note_flood();
        }
        self.shafts.clear();
        edits.clear();
        self.edits_at_hand = edits;
        self.carry_out(map, plan);
    }

    /// Notes a section that an edit has loaded, or has given its first block or taken its last.
    fn update_filled(&mut self, map: &SectionMap, pos: SectionPos, plan: &mut Plan) {
        let column = self.columns.get(pos.column());
        let was_filled = column.is_some_and(|column| column.filled.get(pos.y).is_some());
        if was_filled && map.masked(pos).classes() != Classes::NONE {
            return;
        }
        let ys = pos.y..pos.y + 1;
        self.record_filled(map, pos.column(), ys.clone());
        // Blocks only decide whether light is stored in sections that are absent, yet known.
        let corners = [pos.offset([-1; 3]), pos.offset([1; 3])];
        if corners.into_iter().any(|corner| !map.absent_is_unknown(corner)) {
            plan.review.add_around(pos.column(), &ys);
        }
    }

    /// Whether an edit can be relit on the spot. If so, the sky that it moves is noted. If not,
    /// its surroundings go into the plan.
    fn admit_edit(&mut self, map: &SectionMap, edit: &BlockEdit, plan: &mut Plan) -> bool {
        let section = edit.pos.section();
        let column = section.column();
        let mut ys = section.y..section.y + 1;
        let moves_sky = self.options.sky && edit.changes_passage(map.table());
        if moves_sky && plan.is_full() {
            self.changes.note_blocks(column, ys);
            return false;
        }
        if moves_sky {
            let moved = self.rescan_sky(map, column, ys.clone(), plan).moved;
            if !moved.is_empty() {
                ys = moved.start.min(ys.start)..moved.end.max(ys.end);
            }
        }
        let is_overtaken =
            map.table().traits(edit.new).has_light_shape() && self.edits.has_flooded_since(edit);
        let is_admitted = !is_overtaken
            && self.columns.stage(section) == Some(Stage::Lit)
            && self.columns.all_stored_around(map, column, &ys)
            && !self.any_unlit_around(column, &ys)
            && (!moves_sky || self.try_add_shaft(column, &ys));
        if !is_admitted {
            plan.stale.add_around(column, &ys);
        }
        is_admitted
    }

    /// Notes these sections as a shaft, unless the piece would get too many.
    fn try_add_shaft(&mut self, column: ColumnPos, ys: &Range<i32>) -> bool {
        let is_noted = |shaft: &Shaft| shaft.column == column && shaft.ys == *ys;
        if self.shafts.iter().any(is_noted) {
            return true;
        }
        let stored = self.columns.stages(column, ys).map(|run| run.ys.len()).sum();
        let noted: usize = self.shafts.iter().map(|shaft| shaft.stored).sum();
        let fits = noted + stored <= MAX_SHAFT_SECTIONS;
        if fits {
            self.shafts.push(Shaft { column, ys: ys.clone(), stored });
        }
        fits
    }
}

struct Relight<'a> {
    stored: StoredLight<'a>,
    flood: &'a mut Flood,
    edits: &'a [BlockEdit],
    shafts: &'a [Shaft],
}

impl Kernel for Relight<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(mut self, isa: I) {
        self.remove_light(isa);
        self.add_light(isa);
    }
}

impl Relight<'_> {
    #[inline(always)]
    fn remove_light<I: Isa>(&mut self, isa: I) {
        let StoredLight { map, columns, channel, .. } = self.stored;
        for edit in self.edits.iter().filter(|edit| edit.may_darken(map.table(), channel)) {
            let pos = edit.pos.section();
            let id = self.flood.graph.enter(isa, pos, self.stored.section(pos));
            self.flood.put_out_cell(id, edit.pos.local());
        }
        if channel == Channel::Sky {
            self.move_sky(isa, Direction::Remove);
        }
        self.flood.try_shortcut(isa, &mut self.stored, Direction::Remove);
        let find = |pos| columns.lit_section(map, self.stored.light, pos, channel);
        self.flood.darken(isa, &find);
    }

    #[inline(always)]
    fn add_light<I: Isa>(&mut self, isa: I) {
        let StoredLight { map, columns, channel, .. } = self.stored;
        let table = map.table();
        for edit in self.edits.iter().filter(|edit| emission(table, channel, edit.new) > 0) {
            let pos = edit.pos.section();
            let section = self.stored.section(pos);
            // A later edit may have replaced the block.
            let level = emission(table, channel, section.blocks.get(edit.pos.local()));
            let id = self.flood.graph.enter(isa, pos, section);
            self.flood.raise_cell(id, edit.pos.local(), level);
        }
        if channel == Channel::Sky {
            self.move_sky(isa, Direction::Add);
        }
        self.flood.try_shortcut(isa, &mut self.stored, Direction::Add);
        let find = |pos| columns.lit_section(map, self.stored.light, pos, channel);
        self.flood.brighten(isa, &find, table, channel);
    }

    /// Lights the cells that direct sky light has come to, or puts out those that it has left.
    #[inline(always)]
    fn move_sky<I: Isa>(&mut self, isa: I, direction: Direction) {
        // Both directions share this one copy of the code.
        isa.outlined(
            #[inline(always)]
            || {
                let columns = self.stored.columns;
                for Shaft { column, ys, .. } in self.shafts {
                    for stored in columns.stages(*column, ys) {
                        for y in stored.ys {
                            self.move_sky_in(isa, column.section(y), direction);
                        }
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn move_sky_in<I: Isa>(&mut self, isa: I, pos: SectionPos, direction: Direction) {
        let StoredLight { map, columns, .. } = self.stored;
        let section = self.stored.section(pos);
        let mut sources = Mask::EMPTY;
        descend(isa, map.table(), section.blocks, &columns.sky_entering(map, pos), &mut sources);
        let mut node = self.flood.graph.find(pos);
        for y in 0..16 {
            let levels = node.map_or(section.levels, |id| &self.flood.graph.levels[id]);
            // Only direct sky light has level 15, so the light tells where it was.
            let was_direct = digits::full(levels.load(isa, y));
            let is_direct = isa.load(&sources[y]);
            let cells = match direction {
                Direction::Add => is_direct & !was_direct,
                Direction::Remove => was_direct & !is_direct,
            };
            if !cells.any() {
                continue;
            }
            let id = *node.get_or_insert_with(|| self.flood.graph.enter(isa, pos, section));
            match direction {
                Direction::Add => self.flood.raise(isa, id, y, cells, 15),
                Direction::Remove => self.flood.put_out(isa, id, y, cells, 15),
            }
        }
    }
}
