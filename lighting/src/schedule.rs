//! Handing out the sections that wait for light, a tile to a task.
//!
//! Each task has a *ticket*, a number that its sections carry while it is out. A section that
//! changes meanwhile loses the ticket, and that is how its part of the result is known to be stale.

use std::ops::Range;

use voxrt_core::{ColumnPos, SectionMap, SectionPos};

use crate::LightEngine;
use crate::columns::Stage;
use crate::internal::LightTask;
use crate::task::Strip;
use crate::tile::Tile;

/// Sections of one column that are not lit.
pub struct UnlitRun {
    pub ys: Range<i32>,
    /// As in [`Stage::Unlit`].
    pub was_lit: bool,
}

impl LightEngine {
    /// Sets the stage of some sections, and queues their tiles if they wait for a task.
    pub(crate) fn set_stage(&mut self, column: ColumnPos, ys: Range<i32>, stage: Stage) {
        if let Stage::Unlit { ticket: None, .. } = stage {
            Tile::holding(column, &ys).for_each(|tile| self.waiting.insert(tile));
        }
        self.columns.get_or_add(column).set_stage(ys, Some(stage));
    }

    /// Forgets the tiles that these sections were the last of. A server follows the sky without
    /// ever taking a task, and its memory must stay flat.
    pub(crate) fn stop_waiting(&mut self, column: ColumnPos, ys: Range<i32>) {
        for tile in Tile::holding(column, &ys) {
            let stores_light = |pos| self.columns.stages(pos, &tile.ys()).next().is_some();
            if self.waiting.contains(tile) && !tile.columns().any(stores_light) {
                self.waiting.remove(tile);
            }
        }
    }

    /// The runs of a tile's column that are in the task with this ticket, or with `None` in none.
    pub(crate) fn unlit_runs(
        &self,
        column: ColumnPos,
        tile: Tile,
        task: Option<u64>,
    ) -> Vec<UnlitRun> {
        let mut runs = Vec::new();
        for run in self.columns.stages(column, &tile.ys()) {
            if let Stage::Unlit { ticket, was_lit } = run.value
                && ticket == task
            {
                runs.push(UnlitRun { ys: run.ys, was_lit });
            }
        }
        runs
    }

    /// The task for the sections of a tile that wait for one, if any does.
    fn start_task(&mut self, map: &SectionMap, tile: Tile) -> Option<LightTask> {
        let ticket = self.next_ticket;
        let mut strips = Vec::new();
        for column in tile.columns() {
            for UnlitRun { ys, was_lit } in self.unlit_runs(column, tile, None) {
                self.set_stage(column, ys.clone(), Stage::Unlit { ticket: Some(ticket), was_lit });
                strips.push(Strip { column, ys, shade: self.columns.shade(map, column) });
            }
        }
        if strips.is_empty() {
            return None;
        }
        self.next_ticket += 1;
        self.running.insert(ticket, tile);
        Some(LightTask { ticket, tile, options: self.options, strips })
    }
}

/// The second step of an update: its tasks, which any thread can run.
#[easy_ext::ext(TasksExt)]
pub impl LightEngine {
    /// Hands out up to `limit` tasks, those nearest to `focus` first.
    ///
    /// Each must come back through [`finish`](crate::internal::StitchingExt::finish) or
    /// [`Self::cancel`].
    fn take_tasks(
        &mut self,
        map: &SectionMap,
        limit: usize,
        focus: Option<SectionPos>,
    ) -> Vec<LightTask> {
        let mut tasks = Vec::new();
        while tasks.len() < limit
            && let Some(tile) = self.waiting.pop(focus)
        {
            tasks.extend(self.start_task(map, tile));
        }
        tasks
    }

    /// Takes back the task with this ticket, so that its sections are handed out again.
    fn cancel(&mut self, ticket: u64) {
        let Some(tile) = self.running.remove(&ticket) else { return };
        for column in tile.columns() {
            for UnlitRun { ys, was_lit } in self.unlit_runs(column, tile, Some(ticket)) {
                self.set_stage(column, ys, Stage::Unlit { ticket: None, was_lit });
            }
        }
    }
}
