//! Turning changes into work: which sections store light, and which need it afresh.
//!
//! Light travels at most 14 cells, so a change can only matter to the sections next to it, and to
//! those next to the sections whose direct sky light it moves.
//!
//! ```text
//!   . s s s .
//!   . s X s .      X   a section that has changed, seen from the side
//!   . s | s .      |   sections that the sky enters differently because of it
//!   . s | s .      s   their neighbours: all of these are stale, and lit afresh
//!   . s s s .
//! ```
//!
//! Changes are planned in *pieces* that each take a bounded time, in any order. Light that is worked
//! out while a change waits may be wrong, but only where that change will make it stale.

use std::ops::Range;

use voxrt_core::internal::{Classes, LightMapExt, MapSettingsExt, SectionMapExt, SectionRuns};
use voxrt_core::{Absent, ColumnPos, SectionMap};

use crate::LightEngine;
use crate::columns::{Stage, absent_are_unknown, below_bounds, closed_floor, lowest_section};
use crate::run_map::{Run, RunSet, clipped, grown};
use crate::sky::Rescan;

/// The cost at which a piece ends. The unit is about what one changed section costs, or 40 ns.
const PIECE_COST: usize = 8192;
/// What each run of changed sections costs besides.
const RUN_COST: usize = 64;
/// What following the sky through a section costs.
const SCAN_COST: usize = 2;
/// The most changed sections of one column that are planned together.
const SECTIONS_OF_A_COLUMN: usize = 128;

/// What one piece of planning has found so far.
#[derive(Default)]
pub struct Plan {
    /// Sections that may have to start or stop storing light.
    pub review: SectionRuns,
    /// Sections that must be lit afresh, if they store light.
    pub stale: SectionRuns,
    /// Whether it is for small edits.
    pub is_urgent: bool,
    /// See [`PIECE_COST`].
    pub cost: usize,
}

impl Plan {
    /// Has these sections reviewed, and those next to them that their blocks may matter to.
    pub fn review_around(&mut self, map: &SectionMap, column: ColumnPos, ys: &Range<i32>) {
        let least = column.section(ys.start).offset([-1; 3]);
        let greatest = column.section(ys.end - 1).offset([1; 3]);
        // Blocks only decide whether light is stored in sections that are absent, yet known.
        if map.absent_is_unknown(least) && map.absent_is_unknown(greatest) {
            self.review.add(column, ys.clone());
        } else {
            self.review.add_around(column, ys);
        }
    }

    pub fn is_full(&self) -> bool {
        self.cost >= PIECE_COST
    }
}

impl LightEngine {
    /// Plans one piece: the changes in these columns, or if they are many, some of them.
    pub(crate) fn plan_piece(&mut self, map: &SectionMap, columns: &[ColumnPos]) {
        let mut plan = Plan::default();
        for &column in columns {
            self.plan_column(map, column, &mut plan);
            if plan.is_full() {
                break;
            }
        }
        self.carry_out(map, plan);
    }

    /// Starts and stops storing light, and has stale sections wait for a task.
    pub(crate) fn carry_out(&mut self, map: &SectionMap, plan: Plan) {
        for (column, ys) in plan.review.into_runs() {
            // The plan for a change depends on whether its section stored light before it.
            let Some(changes) = self.changes.get(column) else {
                self.review_storage(map, column, ys, plan.is_urgent);
                continue;
            };
            for unchanged in Vec::from_iter(changes.blocks.gaps(&ys)) {
                self.review_storage(map, column, unchanged, plan.is_urgent);
            }
        }
        for (column, ys) in plan.stale.into_runs() {
            self.mark_stale(column, ys, plan.is_urgent);
        }
    }

    fn plan_column(&mut self, map: &SectionMap, column: ColumnPos, plan: &mut Plan) {
        let changes = self.changes.take_highest(column, SECTIONS_OF_A_COLUMN);
        let cost_of = |sections: &RunSet| sections.runs().len() * RUN_COST;
        plan.cost += changes.blocks.section_count();
        plan.cost += cost_of(&changes.blocks) + cost_of(&changes.shade);
        // All of the sections are recorded before the sky is followed through any.
        for run in changes.blocks.runs() {
            self.record_filled(map, column, run.ys.clone());
        }
        for run in changes.blocks.runs() {
            self.plan_change(map, column, &run.ys, plan);
        }
        for run in changes.shade.runs() {
            self.plan_sky(map, column, &run.ys, plan);
        }
        if !changes.shade.is_empty() {
            self.columns.remove_if_empty(column);
        }
    }

    /// Records which of these sections hold anything but air.
    pub(crate) fn record_filled(&mut self, map: &SectionMap, column: ColumnPos, ys: Range<i32>) {
        let filled = &mut self.columns.get_or_add(column).filled;
        let is_filled = |y| {
            let blocks = map.masked(column.section(y));
            blocks.classes() != Classes::NONE && !blocks.is_unknown()
        };
        for Run { ys, value: is_filled } in split_into_runs(ys, is_filled) {
            if is_filled {
                filled.add(ys);
            } else {
                filled.remove(ys);
            }
        }
    }

    /// Follows the sky down a column. What is too far for one piece is noted for a later one.
    pub(crate) fn rescan_sky(
        &mut self,
        map: &SectionMap,
        pos: ColumnPos,
        changed: Range<i32>,
        plan: &mut Plan,
    ) -> Rescan {
        let column = match self.columns.get_mut(pos) {
            Some(column) if self.options.sky => column,
            _ => return Rescan::default(),
        };
        let mut rescan =
            column.sky.rescan(map, pos, &column.filled, changed.clone(), &mut self.spare_shade);
        plan.cost += rescan.scanned * SCAN_COST;
        if let Some(y) = rescan.unfinished_at {
            self.changes.note_shade(pos, changed.start.min(y - 1)..y);
        }
        if !rescan.moved.is_empty()
            && let Some(floor) = closed_floor(map, pos)
        {
            rescan.moved.start = rescan.moved.start.max(floor);
        }
        rescan
    }

    fn plan_change(
        &mut self,
        map: &SectionMap,
        column: ColumnPos,
        ys: &Range<i32>,
        plan: &mut Plan,
    ) {
        plan.review_around(map, column, ys);
        self.plan_stale_around(map, column, ys, plan);
        self.plan_sky(map, column, ys, plan);
        // The sky gets under the world only through a lowest section that is loaded.
        let floor = lowest_section(map);
        if self.options.sky && map.absent() == Absent::Unknown && ys.contains(&floor) {
            let was_loaded = self.columns.stage(column.section(floor)).is_some();
            let shade = self.columns.get(column).map(|column| &column.sky.shade);
            let lets_sky_out = shade.is_none_or(|shade| !shade.entering(floor - 1).is_empty());
            if was_loaded || lets_sky_out {
                plan.stale.add_around(column, &below_bounds(map));
            }
        }
    }

    fn plan_sky(&mut self, map: &SectionMap, column: ColumnPos, ys: &Range<i32>, plan: &mut Plan) {
        let moved = self.rescan_sky(map, column, ys.clone(), plan).moved;
        if !moved.is_empty() {
            self.plan_stale_around(map, column, &moved, plan);
        }
    }

    /// Plans for the light in these sections having changed in any way. One that was unknown had
    /// none, so it can only add light, and that crosses to its neighbours when it is stitched in.
    fn plan_stale_around(
        &self,
        map: &SectionMap,
        pos: ColumnPos,
        ys: &Range<i32>,
        plan: &mut Plan,
    ) {
        if map.absent() == Absent::Air {
            plan.stale.add_around(pos, ys);
            return;
        }
        for stored in self.columns.stages(pos, ys) {
            plan.stale.add_around(pos, &stored.ys);
        }
        plan.stale.add_around(pos, &clipped(&below_bounds(map), ys));
    }

    /// Starts and stops storing light, so that it is stored in loaded sections, and in known air
    /// next to sections with blocks.
    fn review_storage(
        &mut self,
        map: &SectionMap,
        pos: ColumnPos,
        ys: Range<i32>,
        is_urgent: bool,
    ) {
        let near_blocks = self.near_blocks(map, pos, &ys);
        let lowest = ys.start;
        let is_wanted = |y: i32| {
            let section = pos.section(y);
            let is_near_blocks = near_blocks[(y - lowest) as usize];
            (is_near_blocks && !map.absent_is_unknown(section)) || map.contains(section)
        };
        for Run { ys, value: is_wanted } in split_into_runs(ys, is_wanted) {
            if is_wanted {
                self.start_storing(pos, ys, is_urgent);
            } else {
                self.stop_storing(pos, ys);
            }
        }
        self.columns.remove_if_empty(pos);
    }

    /// For each of these sections, whether it touches one with blocks. That matters only to air
    /// that is known, so where there can be none, all are `false`.
    fn near_blocks(&self, map: &SectionMap, pos: ColumnPos, ys: &Range<i32>) -> Vec<bool> {
        let mut near_blocks = vec![false; ys.len()];
        if absent_are_unknown(map, pos, ys) {
            return near_blocks;
        }
        for column in pos.and_neighbours().into_iter().filter_map(|pos| self.columns.get(pos)) {
            for filled in column.filled.overlapping(&grown(ys)) {
                let near = clipped(&grown(&filled.ys), ys);
                near_blocks[(near.start - ys.start) as usize..][..near.len()].fill(true);
            }
        }
        near_blocks
    }

    fn start_storing(&mut self, pos: ColumnPos, ys: Range<i32>, is_urgent: bool) {
        let gaps: Vec<_> = self.columns.get_or_add(pos).stages.gaps(&ys).collect();
        for gap in gaps {
            self.set_stage(pos, gap, Stage::Waiting { was_lit: false, is_urgent });
        }
    }

    fn stop_storing(&mut self, pos: ColumnPos, ys: Range<i32>) {
        let Some(column) = self.columns.get_mut(pos) else { return };
        if column.stages.overlapping(&ys).is_empty() {
            return;
        }
        for y in ys.clone() {
            self.light.remove(pos.section(y));
        }
        column.set_stage(ys.clone(), None);
        self.stop_waiting(pos, ys);
    }

    /// Has the stored ones of these sections wait for a task. One that is in a task leaves it, so
    /// that the task's light for it is dropped.
    fn mark_stale(&mut self, pos: ColumnPos, ys: Range<i32>, is_urgent: bool) {
        let runs: Vec<_> = self.columns.stages(pos, &ys).collect();
        for run in runs {
            let was_lit = match run.value {
                Stage::Waiting { is_urgent: was_urgent, .. } if was_urgent || !is_urgent => {
                    continue;
                }
                Stage::Waiting { was_lit, .. } | Stage::InTask { was_lit, .. } => was_lit,
                Stage::Lit => true,
            };
            self.set_stage(pos, run.ys, Stage::Waiting { was_lit, is_urgent });
        }
    }
}

/// The longest runs on which `test` gives one answer, each with that answer.
fn split_into_runs(ys: Range<i32>, test: impl Fn(i32) -> bool) -> impl Iterator<Item = Run<bool>> {
    let mut answers = ys.map(move |y| Run { ys: y..y + 1, value: test(y) }).peekable();
    std::iter::from_fn(move || {
        let mut run = answers.next()?;
        while let Some(next) = answers.next_if(|next| next.value == run.value) {
            run.ys.end = next.ys.end;
        }
        Some(run)
    })
}
