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

use std::ops::Range;

use voxrt_core::internal::{Classes, LightMapExt, MapSettingsExt, SectionMapExt, SectionRuns};
use voxrt_core::{Absent, BlockId, ColumnPos, SectionMap};

use crate::LightEngine;
use crate::columns::{Stage, absent_are_unknown, below_bounds, closed_floor, lowest_section};
use crate::run_map::{Run, clipped, grown};

/// What [`LightEngine::prepare`] has found so far.
#[derive(Default)]
pub struct Plan {
    /// Sections that may have to start or stop storing light.
    pub review: SectionRuns,
    /// Sections that must be lit afresh, if they store light.
    pub stale: SectionRuns,
}

impl LightEngine {
    /// Records which of these sections hold anything but air.
    pub(crate) fn record_filled(&mut self, map: &SectionMap, column: ColumnPos, ys: Range<i32>) {
        let filled = &mut self.columns.get_or_add(column).filled;
        let is_filled = |y| {
            let blocks = map.masked(column.section(y));
            blocks.classes() != Classes::NONE && blocks.as_uniform() != Some(BlockId::UNKNOWN)
        };
        for Run { ys, value: is_filled } in split_into_runs(ys, is_filled) {
            if is_filled {
                filled.add(ys);
            } else {
                filled.remove(ys);
            }
        }
    }

    /// Follows the sky down a column, and returns the sections that it enters differently.
    pub(crate) fn rescan_sky(
        &mut self,
        map: &SectionMap,
        pos: ColumnPos,
        changed: Range<i32>,
    ) -> Option<Range<i32>> {
        if !self.options.sky {
            return None;
        }
        let column = self.columns.get_mut(pos)?;
        let mut moved =
            column.sky.rescan(map, pos, &column.filled, changed, &mut self.spare_shade)?;
        if let Some(floor) = closed_floor(map, pos) {
            moved.start = moved.start.max(floor);
        }
        (!moved.is_empty()).then_some(moved)
    }

    fn plan_change(
        &mut self,
        map: &SectionMap,
        column: ColumnPos,
        ys: &Range<i32>,
        plan: &mut Plan,
    ) {
        plan.review.add_around(column, ys);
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
        if let Some(moved) = self.rescan_sky(map, column, ys.clone()) {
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
    fn review_storage(&mut self, map: &SectionMap, pos: ColumnPos, ys: Range<i32>) {
        let near_blocks = self.near_blocks(map, pos, &ys);
        let lowest = ys.start;
        let is_wanted = |y: i32| {
            let section = pos.section(y);
            let is_near_blocks = near_blocks[(y - lowest) as usize];
            (is_near_blocks && !map.absent_is_unknown(section)) || map.contains(section)
        };
        for Run { ys, value: is_wanted } in split_into_runs(ys, is_wanted) {
            if is_wanted {
                self.start_storing(pos, ys);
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

    fn start_storing(&mut self, pos: ColumnPos, ys: Range<i32>) {
        let gaps: Vec<_> = self.columns.get_or_add(pos).stages.gaps(&ys).collect();
        for gap in gaps {
            self.set_stage(pos, gap, Stage::Unlit { ticket: None, was_lit: false });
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
    fn mark_stale(&mut self, pos: ColumnPos, ys: Range<i32>) {
        let runs: Vec<_> = self.columns.stages(pos, &ys).collect();
        for run in runs {
            let was_lit = match run.value {
                Stage::Unlit { ticket: None, .. } => continue,
                Stage::Unlit { was_lit, .. } => was_lit,
                Stage::Lit => true,
            };
            self.set_stage(pos, run.ys, Stage::Unlit { ticket: None, was_lit });
        }
    }
}

/// The first step of an update.
#[easy_ext::ext(PlanningExt)]
pub impl LightEngine {
    /// Relights around single edits, on this thread, and turns larger changes into tasks.
    fn prepare(&mut self, map: &SectionMap) {
        self.relit.shrink_if_empty();
        if !self.has_changes() {
            return;
        }
        let mut plan = Plan::default();
        for (column, changed) in std::mem::take(&mut self.changed) {
            // All of the column's sections are recorded before the sky is followed through any.
            for run in changed.runs() {
                self.record_filled(map, column, run.ys.clone());
            }
            for run in changed.runs() {
                self.plan_change(map, column, &run.ys, &mut plan);
            }
        }
        for (column, changed) in std::mem::take(&mut self.changed_unloaded) {
            for run in changed.runs() {
                self.plan_sky(map, column, &run.ys, &mut plan);
            }
            self.columns.remove_if_empty(column);
        }
        self.apply_edits(map, &mut plan);
        plan.review.into_runs().for_each(|(column, ys)| self.review_storage(map, column, ys));
        plan.stale.into_runs().for_each(|(column, ys)| self.mark_stale(column, ys));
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
