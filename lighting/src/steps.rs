//! An update in steps that each take a small part of a frame, whatever has changed.
//!
//! A world asks for the steps that lead to the light of the section that it wants to mesh next. So
//! work is done nearest first, and nothing far away is even planned until its turn has come.

use voxrt_core::{ColumnPos, SectionMap, SectionPos};

use crate::LightEngine;
use crate::columns::Stage;
use crate::edit_queue::affects;
use crate::internal::LightTask;
use crate::schedule::TaskSize;
use crate::tile::Tile;

/// What one step has come to.
pub enum LightStep {
    /// There was nothing to do.
    Done,
    /// Something was done, and there may be more.
    Worked,
    /// This must be run, and then finished or cancelled.
    Task(LightTask),
    /// Nothing can be done until the task with this ticket is back.
    WaitsFor(u64),
}

impl LightEngine {
    /// The next step for the waiting sections of a tile, starting with a column.
    fn step_in(&mut self, map: &SectionMap, tile: Tile, first: ColumnPos) -> LightStep {
        // Lighting a section afresh wipes out the trail by which an edit's old light is found.
        self.treat_edits_as_changes(&|pos| tile.is_next_to(pos));
        let changed = self.changes.columns_around(tile);
        if !changed.is_empty() {
            self.plan_piece(map, &changed);
            return LightStep::Worked;
        }
        let task = self.start_task(map, tile, TaskSize::Frame(first));
        task.map_or(LightStep::Worked, LightStep::Task)
    }

    fn plan_around(&mut self, map: &SectionMap, column: ColumnPos) {
        let changed = self.changes.columns_around(Tile::of(column.section(0)));
        self.plan_piece(map, &changed);
    }
}

/// An update in steps.
#[easy_ext::ext(StepsExt)]
pub impl LightEngine {
    /// Has the steps that lead to no section in particular start near these viewers.
    fn rank_from(&mut self, viewers: usize, section_of: &dyn Fn(usize) -> SectionPos) {
        self.changes.rank_from(viewers, section_of);
        self.waiting.rank_from(viewers, section_of);
    }

    /// Whether [`Self::step_edits`] has anything to do.
    fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Relights or plans for some of the small edits.
    fn step_edits(&mut self, map: &SectionMap) {
        self.relight_piece(map);
    }

    /// The next step to the light in and next to a section.
    fn step_toward(&mut self, map: &SectionMap, pos: SectionPos) -> LightStep {
        self.treat_edits_as_changes(&|edited| affects(edited, pos));
        if self.changes.affect(pos) {
            self.plan_around(map, pos.column());
            return LightStep::Worked;
        }
        if !self.has_unlit_sections() {
            return LightStep::Done;
        }
        let mut step = LightStep::Done;
        for column in pos.column().and_neighbours() {
            let mut waiting = None;
            for run in self.columns.stages(column, &(pos.y - 1..pos.y + 2)) {
                match run.value {
                    Stage::Lit => {}
                    Stage::Waiting { .. } => waiting = Some(column.section(run.ys.start)),
                    Stage::InTask { ticket, .. } => step = LightStep::WaitsFor(ticket),
                }
            }
            if let Some(waiting) = waiting {
                return self.step_in(map, Tile::of(waiting), column);
            }
        }
        step
    }

    /// The next step to all light but that of small edits. It never waits.
    fn step(&mut self, map: &SectionMap) -> LightStep {
        if let Some(tile) = self.waiting.nearest() {
            return self.step_in(map, tile, ColumnPos::default());
        }
        let Some(column) = self.changes.nearest_column() else { return LightStep::Done };
        self.plan_around(map, column);
        LightStep::Worked
    }

    /// Takes every step that needs no task: it relights small edits, and plans for all changes.
    fn prepare(&mut self, map: &SectionMap) {
        while self.has_edits() {
            self.step_edits(map);
        }
        while let Some(column) = self.changes.nearest_column() {
            self.plan_around(map, column);
        }
    }
}
