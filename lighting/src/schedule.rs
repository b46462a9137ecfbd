//! Handing out the sections that wait for light, a tile to a task.
//!
//! Each task has a *ticket*, a number that its sections carry while it is out. A section that
//! changes meanwhile loses the ticket, and that is how its part of the result is known to be stale.

use std::ops::Range;

use voxrt_core::internal::{Class, Classes, Plane, SectionMapExt, sorted_by};
use voxrt_core::{ColumnPos, SectionMap};

use crate::LightEngine;
use crate::columns::Stage;
use crate::internal::{LightTask, StepsExt};
use crate::task::Strip;
use crate::tile::Tile;

/// The cost at which a task for a frame takes no more columns. The unit is about 0.1 µs, which is
/// what a section of open sky or solid stone takes.
const FRAME_TASK_COST: usize = 4096;

/// How much of a tile a task takes.
#[derive(Clone, Copy)]
pub enum TaskSize {
    /// All that waits, which costs least in all.
    Whole,
    /// What fits in a small part of a frame, starting with this column. If any sections are urgent,
    /// it takes only those.
    Frame(ColumnPos),
}

/// Sections of one column that are not lit.
pub struct UnlitRun {
    pub column: ColumnPos,
    pub ys: Range<i32>,
    /// As in [`Stage::Waiting`].
    pub was_lit: bool,
    pub is_urgent: bool,
}

impl LightEngine {
    /// Sets the stage of some sections, and queues their tiles if they wait for a task.
    pub(crate) fn set_stage(&mut self, column: ColumnPos, ys: Range<i32>, stage: Stage) {
        if let Stage::Waiting { .. } = stage {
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

    /// Lists the runs of a tile's column that are in the task with this ticket, or with `None`, that
    /// wait for one.
    pub(crate) fn list_unlit_runs(
        &self,
        column: ColumnPos,
        tile: Tile,
        task: Option<u64>,
        runs: &mut Vec<UnlitRun>,
    ) {
        for run in self.columns.stages(column, &tile.ys()) {
            let (was_lit, is_urgent) = match run.value {
                Stage::Waiting { was_lit, is_urgent } if task.is_none() => (was_lit, is_urgent),
                Stage::InTask { ticket, was_lit } if task == Some(ticket) => (was_lit, false),
                _ => continue,
            };
            runs.push(UnlitRun { column, ys: run.ys, was_lit, is_urgent });
        }
    }

    /// A task for sections of a tile that wait for one, if any does.
    pub(crate) fn start_task(
        &mut self,
        map: &SectionMap,
        tile: Tile,
        size: TaskSize,
    ) -> Option<LightTask> {
        let (first_column, mut cost_left) = match size {
            TaskSize::Whole => (ColumnPos::default(), None),
            TaskSize::Frame(column) => (column, Some(FRAME_TASK_COST)),
        };
        let mut runs = Vec::new();
        for column in tile.columns_from(first_column) {
            self.list_unlit_runs(column, tile, None, &mut runs);
        }
        let waiting_runs = runs.len();
        let is_urgent = cost_left.is_some() && runs.iter().any(|run| run.is_urgent);
        if is_urgent {
            runs.retain(|run| run.is_urgent);
        }

        let ticket = self.next_ticket;
        let mut strips = Vec::new();
        for UnlitRun { column, ys, was_lit, .. } in runs {
            self.set_stage(column, ys.clone(), Stage::InTask { ticket, was_lit });
            let strip = Strip { column, ys, shade: self.columns.shade(map, column) };
            cost_left = cost_left.map(|left| left.saturating_sub(self.cost_of(map, &strip)));
            strips.push(strip);
            if cost_left == Some(0) {
                break;
            }
        }
        if strips.len() == waiting_runs {
            self.waiting.remove(tile);
        }
        if strips.is_empty() {
            return None;
        }
        self.next_ticket += 1;
        self.running.insert(ticket, tile);
        let strips = sorted_by(strips, |strip| [strip.column.x, strip.column.z, strip.ys.start]);
        Some(LightTask { ticket, tile, options: self.options, strips, is_urgent })
    }

    /// About what lighting a strip and stitching it in will cost: see [`FRAME_TASK_COST`].
    fn cost_of(&self, map: &SectionMap, strip: &Strip) -> usize {
        /// The cost of a flood through one section in one channel.
        const FLOOD: usize = 16;
        const SLOW_TO_FLOOD: Classes = Classes::of([Class::SHAPED, Class::DIM]);
        let block_channels = self.channels().len() - usize::from(self.options.sky);
        let mut cost = 0;
        for pos in strip.sections() {
            let blocks = map.masked(pos);
            let sky = strip.shade.entering(pos.y);
            let is_mixed = blocks.as_uniform().is_none();
            let floods_sky = !sky.is_empty() && (is_mixed || sky != Plane::FULL);
            let mut floods = usize::from(floods_sky);
            if blocks.has(Class::EMITS) {
                floods += block_channels;
            }
            if blocks.classes().meets(SLOW_TO_FLOOD) {
                floods = 3 * floods.max(1);
            }
            cost += 1 + usize::from(is_mixed) + floods * FLOOD;
        }
        cost
    }
}

/// The tasks of an update, which any thread can run.
#[easy_ext::ext(TasksExt)]
pub impl LightEngine {
    /// Hands out up to `limit` tasks, each for all that waits in a tile. It plans all changes first.
    ///
    /// Each must come back through [`finish`](crate::internal::StitchingExt::finish) or
    /// [`Self::cancel`].
    fn take_tasks(&mut self, map: &SectionMap, limit: usize) -> Vec<LightTask> {
        self.prepare(map);
        let mut tasks = Vec::new();
        while tasks.len() < limit
            && let Some(tile) = self.waiting.nearest()
        {
            tasks.extend(self.start_task(map, tile, TaskSize::Whole));
        }
        tasks
    }

    /// Takes back the task with this ticket, so that its sections are handed out again.
    fn cancel(&mut self, ticket: u64) {
        let Some(tile) = self.running.remove(ticket) else { return };
        let mut runs = Vec::new();
        for column in tile.columns() {
            self.list_unlit_runs(column, tile, Some(ticket), &mut runs);
        }
        for UnlitRun { column, ys, was_lit, is_urgent } in runs {
            self.set_stage(column, ys, Stage::Waiting { was_lit, is_urgent });
        }
    }
}
