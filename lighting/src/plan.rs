//! Turning changes into work: which sections store light, which need it afresh, and in what tasks.
//!
//! Light travels at most 14 cells, so a change can only matter to the sections next to it, and to
//! those next to the sections whose direct sky light it moves.

use std::ops::Range;

use voxrt_core::kernel::{Classes, Runs};
use voxrt_core::{Absent, ColumnPos, SectionMap, SectionPos};

use crate::columns::{Stage, below_bounds, clipped, grown};
use crate::task::{Strip, Tile};
use crate::{LightEngine, LightTask};

/// What [`LightEngine::prepare`] has found so far.
#[derive(Default)]
pub struct Plan {
    /// Sections that may have to start or stop storing light.
    pub review: Runs,
    /// Sections that must be lit afresh, if they store light.
    pub stale: Runs,
}

impl LightEngine {
    /// Relights around single edits, on this thread, and turns larger changes into tasks.
    #[doc(hidden)]
    pub fn prepare(&mut self, map: &SectionMap) {
        if self.relit.is_empty() {
            self.relit.shrink_to(64);
        }
        if self.changed.is_empty() && self.supplied.is_empty() && self.edits.is_empty() {
            return;
        }
        let mut plan = Plan::default();
        for (column, runs) in std::mem::take(&mut self.changed) {
            // All of the column's sections are filed before the sky is followed through any.
            runs.iter().for_each(|run| self.file_filled(map, column, run.clone()));
            runs.iter().for_each(|run| self.plan_change(map, column, run, &mut plan));
        }
        for (column, runs) in std::mem::take(&mut self.supplied) {
            runs.into_iter().for_each(|run| self.plan_sky(map, column, run, &mut plan));
            self.columns.tidy(column);
        }
        self.apply_edits(map, &mut plan);
        plan.review.into_runs().for_each(|(column, run)| self.review(map, column, run));
        plan.stale.into_runs().for_each(|(column, run)| self.mark_stale(column, run));
    }

    /// Hands out up to `limit` tasks, those nearest to `focus` first.
    ///
    /// Each must come back through [`Self::finish`] or [`Self::cancel`].
    #[doc(hidden)]
    pub fn take_tasks(
        &mut self,
        map: &SectionMap,
        limit: usize,
        focus: Option<SectionPos>,
    ) -> Vec<LightTask> {
        let mut tasks = Vec::new();
        while tasks.len() < limit {
            let next = match focus {
                Some(focus) => self.waiting.iter().min_by_key(|tile| tile.distance_squared(focus)),
                None => self.waiting.first(),
            };
            let Some(&tile) = next else { break };
            tasks.extend(self.start(map, tile));
        }
        tasks
    }

    /// Takes back the task with this ticket, so that its sections are handed out again.
    #[doc(hidden)]
    pub fn cancel(&mut self, ticket: u64) {
        let Some(tile) = self.running.remove(&ticket) else { return };
        for column in tile_columns(tile) {
            for (run, shown) in self.unlit_runs(column, &tile.spans()[1], Some(ticket)) {
                self.set_stage(column, run, Stage::Unlit { ticket: None, shown });
            }
        }
    }

    /// Records which of these sections hold anything but air.
    pub(crate) fn file_filled(&mut self, map: &SectionMap, column: ColumnPos, layers: Range<i32>) {
        let filled = &mut self.columns.0.entry(column).or_default().filled;
        let is_filled = |y| {
            let blocks = map.masked(column.section(y));
            blocks.classes() != Classes::NONE
                && blocks.as_uniform() != Some(voxrt_core::BlockId::UNKNOWN)
        };
        for_runs(layers, is_filled, |run, is_filled| match is_filled {
            true => filled.insert(run),
            false => filled.remove(run),
        });
    }

    /// Follows the sky down a column, and returns the sections that it now enters differently.
    pub(crate) fn rescan(
        &mut self,
        map: &SectionMap,
        pos: ColumnPos,
        changed: Range<i32>,
    ) -> Option<Range<i32>> {
        let column = self.columns.0.get_mut(&pos).filter(|_| self.options.sky)?;
        let moved =
            column.sky.rescan(map, (pos, &column.filled), changed, &mut self.spare_shade)?;
        let floor = crate::columns::closed_floor(map, pos).unwrap_or(moved.start);
        Some(moved.start.max(floor)..moved.end).filter(|moved| !moved.is_empty())
    }

    fn plan_change(
        &mut self,
        map: &SectionMap,
        column: ColumnPos,
        run: &Range<i32>,
        plan: &mut Plan,
    ) {
        plan.review.add_around(column, run);
        self.plan_stale_around(map, column, run, plan);
        self.plan_sky(map, column, run.clone(), plan);
        // The sky gets under the world only through a lowest section that is loaded.
        let below = below_bounds(map);
        if self.options.sky && map.absent() == Absent::Unknown && run.contains(&below.end) {
            let shade = self.columns.0.get(&column).map(|column| &column.sky.shade);
            let was_open = self.columns.stage(column.section(below.end)).is_some();
            if was_open || shade.is_none_or(|shade| !shade.entering(below.end - 1).is_empty()) {
                plan.stale.add_around(column, &below);
            }
        }
    }

    fn plan_sky(&mut self, map: &SectionMap, column: ColumnPos, run: Range<i32>, plan: &mut Plan) {
        if let Some(moved) = self.rescan(map, column, run) {
            self.plan_stale_around(map, column, &moved, plan);
        }
    }

    /// Plans for the light in these sections having changed in any way. One that was unknown had
    /// none, so it can only add light, and that crosses to its neighbours when it is stitched in.
    fn plan_stale_around(
        &self,
        map: &SectionMap,
        pos: ColumnPos,
        run: &Range<i32>,
        plan: &mut Plan,
    ) {
        if map.absent() == Absent::Air {
            return plan.stale.add_around(pos, run);
        }
        for (stored, _) in self.columns.0.get(&pos).iter().flat_map(|c| c.stages.overlapping(run)) {
            plan.stale.add_around(pos, &clipped(stored, run));
        }
        plan.stale.add_around(pos, &clipped(&below_bounds(map), run));
    }

    /// Starts and stops storing light, so that it is stored in loaded sections, and in known air
    /// next to sections with blocks.
    fn review(&mut self, map: &SectionMap, pos: ColumnPos, layers: Range<i32>) {
        let mut near_blocks = vec![false; layers.len()];
        let ends = [layers.start, layers.end - 1];
        let may_be_air = !ends.iter().all(|&y| map.absent_is_unknown(pos.section(y)));
        let around = pos.and_neighbours().into_iter().filter(|_| may_be_air);
        for column in around.filter_map(|at| self.columns.0.get(&at)) {
            for run in column.filled.overlapping(grown(&layers)) {
                let run = clipped(&grown(run), &layers);
                near_blocks[(run.start - layers.start) as usize..][..run.len()].fill(true);
            }
        }
        let is_wanted = |y: i32| {
            let section = pos.section(y);
            near_blocks[(y - layers.start) as usize] && !map.absent_is_unknown(section)
                || map.contains(section)
        };
        for_runs(layers.clone(), is_wanted, |run, is_wanted| {
            let column = self.columns.0.entry(pos).or_default();
            if is_wanted {
                for gap in column.stages.gaps(&run).collect::<Vec<_>>() {
                    self.set_stage(pos, gap, Stage::Unlit { ticket: None, shown: false });
                }
            } else if column.stages.overlaps(&run) {
                run.clone().for_each(|y| self.light.remove(pos.section(y)));
                column.set_stage(run.clone(), None);
                self.stop_waiting(pos, run);
            }
        });
        self.columns.tidy(pos);
    }

    /// Forgets the tiles that these sections were the last of. A server follows the sky without
    /// ever taking a task, and its memory must stay flat.
    fn stop_waiting(&mut self, pos: ColumnPos, layers: Range<i32>) {
        for tile in tiles_of(pos, &layers) {
            let mut columns = tile_columns(tile).filter_map(|at| self.columns.0.get(&at));
            if self.waiting.contains(&tile) && !columns.any(|c| c.stages.overlaps(&tile.spans()[1]))
            {
                self.waiting.remove(&tile);
            }
        }
    }

    fn mark_stale(&mut self, pos: ColumnPos, layers: Range<i32>) {
        let Some(column) = self.columns.0.get(&pos) else { return };
        let runs = column.stages.overlapping(&layers).filter_map(|(run, stage)| match *stage {
            Stage::Unlit { ticket: None, .. } => None,
            Stage::Unlit { shown, .. } => Some((clipped(run, &layers), shown)),
            Stage::Lit => Some((clipped(run, &layers), true)),
        });
        for (run, shown) in runs.collect::<Vec<_>>() {
            self.set_stage(pos, run, Stage::Unlit { ticket: None, shown });
        }
    }

    pub(crate) fn set_stage(&mut self, column: ColumnPos, layers: Range<i32>, stage: Stage) {
        if let Stage::Unlit { ticket: None, .. } = stage {
            self.waiting.extend(tiles_of(column, &layers));
        }
        self.columns.0.entry(column).or_default().set_stage(layers, Some(stage));
    }

    /// The runs of a column that are in the given task, or in none, each with its `shown`.
    pub(crate) fn unlit_runs(
        &self,
        pos: ColumnPos,
        layers: &Range<i32>,
        task: Option<u64>,
    ) -> Vec<(Range<i32>, bool)> {
        let runs = self.columns.0.get(&pos).into_iter().flat_map(|c| c.stages.overlapping(layers));
        let runs = runs.filter_map(|(run, stage)| match *stage {
            Stage::Unlit { ticket, shown } if ticket == task => Some((clipped(run, layers), shown)),
            _ => None,
        });
        runs.collect()
    }

    fn start(&mut self, map: &SectionMap, tile: Tile) -> Option<LightTask> {
        self.waiting.remove(&tile);
        let ticket = self.next_ticket;
        let mut strips = Vec::new();
        for column in tile_columns(tile) {
            for (layers, shown) in self.unlit_runs(column, &tile.spans()[1], None) {
                self.set_stage(
                    column,
                    layers.clone(),
                    Stage::Unlit { ticket: Some(ticket), shown },
                );
                strips.push(Strip { column, layers, shade: self.columns.shade(map, column) });
            }
        }
        (!strips.is_empty()).then(|| {
            self.next_ticket += 1;
            self.running.insert(ticket, tile);
            LightTask { ticket, tile, options: self.options, strips }
        })
    }
}

fn tiles_of(column: ColumnPos, layers: &Range<i32>) -> impl Iterator<Item = Tile> + use<> {
    let [Tile([x, first, z]), Tile([_, last, _])] =
        [layers.start, layers.end - 1].map(|y| Tile::of(column.section(y)));
    (first..=last).map(move |y| Tile([x, y, z]))
}

fn tile_columns(tile: Tile) -> impl Iterator<Item = ColumnPos> {
    let [xs, _, zs] = tile.spans();
    xs.flat_map(move |x| zs.clone().map(move |z| ColumnPos::new(x, z)))
}

/// Calls `each` with the longest runs on which `test` gives one answer.
fn for_runs(
    layers: Range<i32>,
    test: impl Fn(i32) -> bool,
    mut each: impl FnMut(Range<i32>, bool),
) {
    let mut answers = layers.map(|y| (y, test(y))).peekable();
    while let Some((start, answer)) = answers.next() {
        let same = std::iter::from_fn(|| answers.next_if(|&(_, next)| next == answer));
        each(start..same.last().map_or(start, |(y, _)| y) + 1, answer);
    }
}
