//! Taking in finished tasks, and letting light cross the borders at which they stopped.
//!
//! A task takes all around it for dark, so its light can only be too low. A *seam* is a side of one
//! of its sections beyond which it saw nothing. Stitching wakes the cells along each seam that are
//! two or more levels above the cell across it, and an ordinary flood does the rest.
//!
//! ```text
//!             task │ lit before
//!   before   0 0 0 │ 4 5 6        the 4 is woken
//!   after    1 2 3 │ 4 5 6
//! ```

use voxrt_core::internal::{
    Channel, Class, Isa, Kernel, LightMapExt, NeighbourSet, Plane, Rows, SectionLight,
    SectionMapExt, SimdExt, sideways,
};
use voxrt_core::{ColumnPos, Face, LightMap, SectionMap, SectionPos};

use crate::LightEngine;
use crate::columns::{Columns, Stage};
use crate::flood::{Flood, Layers, LitSection, digits};
use crate::internal::LightResult;
use crate::relit::Difference;
use crate::run_map::clipped;
use crate::schedule::UnlitRun;

/// A side of a section that a task lit without seeing the neighbour there.
#[derive(Clone, Copy)]
struct Seam {
    pos: SectionPos,
    face: Face,
}

impl LightEngine {
    /// Stores the sections of a result that still have its ticket, and returns them by column.
    fn store_result(&mut self, map: &SectionMap, result: LightResult) -> Vec<UnlitRun> {
        let mut accepted = Vec::new();
        let Some(tile) = self.running.remove(result.ticket) else { return accepted };
        let mut sections = result.sections.into_iter().peekable();
        while let Some(column) = sections.peek().map(|light| light.pos().column()) {
            let first_run = accepted.len();
            self.list_unlit_runs(column, tile, Some(result.ticket), &mut accepted);
            let runs = &accepted[first_run..];
            while let Some(light) = sections.next_if(|light| light.pos().column() == column) {
                let Some(run) = runs.iter().find(|run| run.ys.contains(&light.pos().y)) else {
                    continue;
                };
                if run.was_lit {
                    self.note_differences(map, &light);
                }
                self.light.insert(light);
            }
        }
        accepted
    }

    /// The ends of each run and its sides that face no other, where light may have to cross. The runs
    /// are sorted by column.
    fn seams_around(&self, map: &SectionMap, runs: &[UnlitRun]) -> Vec<Seam> {
        let mut seams = Vec::new();
        for UnlitRun { column, ys, .. } in runs {
            for face in Face::ALL {
                let column_across = column.section(0).neighbour(face).column();
                let ys = match face {
                    Face::Down => ys.start..ys.start + 1,
                    Face::Up => ys.end - 1..ys.end,
                    _ => ys.clone(),
                };
                let is_sideways = column_across != *column;
                let beside = if is_sideways { runs_of_column(runs, column_across) } else { &[] };
                if beside.iter().any(|run| clipped(&run.ys, &ys) == ys) {
                    continue;
                }
                let stored_across = self.columns.get(column_across);
                for pos in ys.map(|y| column.section(y)) {
                    let across = pos.neighbour(face);
                    let is_seam = match stored_across.and_then(|column| column.stage(across.y)) {
                        Some(Stage::Lit) => {
                            !beside.iter().any(|run| run.ys.contains(&pos.y))
                                && !self.light.get(pos).is_evenly_lit_as(self.light.get(across))
                        }
                        Some(_) => false,
                        None => !map.absent_is_unknown(across),
                    };
                    if is_seam {
                        seams.push(Seam { pos, face });
                    }
                }
            }
        }
        seams
    }

    /// Notes where a section's new light differs from what is stored.
    fn note_differences(&mut self, map: &SectionMap, light: &SectionLight) {
        for &channel in self.channels() {
            let old = self.light.get(light.pos()).levels(channel);
            let affected =
                map.simd().run(Difference { old, new: light.levels(channel), layers: Layers::ALL });
            self.relit.note(light.pos(), affected);
        }
    }

    /// Copies what a flood has changed back into the stored light.
    pub(crate) fn store_flood(&mut self, map: &SectionMap, channel: Channel) {
        let graph = &mut self.flood.get().graph;
        for (node, new) in graph.changed() {
            let old = self.light.get(node.pos).levels(channel);
            let affected =
                map.simd().run(Difference { old, new: new.into(), layers: node.changed });
            if affected != NeighbourSet::default()
                && self.columns.stage(node.pos) == Some(Stage::Lit)
            {
                self.light.set(node.pos, channel, new);
                self.relit.note(node.pos, affected);
            }
        }
        // The nodes share the sections' arrays, which would make the next edit copy them.
        graph.clear();
        self.flood.trim();
    }
}

/// The last step of an update.
#[easy_ext::ext(StitchingExt)]
pub impl LightEngine {
    /// Stores the light of a finished task. Sections that have become stale since it was taken are
    /// left out, and so is a result that has been passed in before.
    fn finish(&mut self, map: &SectionMap, result: LightResult) {
        let accepted = self.store_result(map, result);
        if accepted.is_empty() {
            return;
        }
        for run in &accepted {
            self.set_stage(run.column, run.ys.clone(), Stage::Lit);
        }
        let seams = self.seams_around(map, &accepted);
        for &channel in self.channels() {
            let Self { columns, light, flood, .. } = self;
            let flood = flood.get();
            flood.graph.clear();
            map.simd().run(Stitch { map, columns, light, flood, channel, seams: &seams });
            self.store_flood(map, channel);
        }
    }

    /// Lets other engines use its working memory, until it next needs some.
    fn give_back_scratch(&mut self) {
        self.flood.give_back();
        self.relit.trim();
        self.edits.trim();
    }
}

fn runs_of_column(runs: &[UnlitRun], column: ColumnPos) -> &[UnlitRun] {
    let from_column = &runs[runs.partition_point(|run| run.column < column)..];
    let count = from_column.iter().take_while(|run| run.column == column).count();
    &from_column[..count]
}

struct Stitch<'a> {
    map: &'a SectionMap,
    columns: &'a Columns,
    light: &'a LightMap,
    flood: &'a mut Flood,
    channel: Channel,
    seams: &'a [Seam],
}

impl Kernel for Stitch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self { map, columns, light, flood, channel, seams } = self;
        for &Seam { pos, face } in seams {
            let own_levels = light.get(pos).levels(channel);
            let across = pos.neighbour(face);
            let stage = columns.stage(across);
            let may_gain_sky = channel == Channel::Sky && own_levels.as_uniform() != Some(15);
            let derived;
            let their_levels = match stage {
                Some(Stage::Lit) => light.get(across).levels(channel),
                None if may_gain_sky && !map.absent_is_unknown(across) => {
                    derived = columns.derived_sky(map, across);
                    (&derived).into()
                }
                _ => continue,
            };
            // No light crosses between sections that have the same level throughout.
            if own_levels.as_uniform().is_some()
                && own_levels.as_uniform() == their_levels.as_uniform()
            {
                continue;
            }
            let ours = LitSection { blocks: map.masked(pos), levels: own_levels };
            let theirs = LitSection { blocks: map.masked(across), levels: their_levels };
            // Derived light is right already, so it only gives.
            if stage.is_some() {
                wake_border(isa, flood, Seam { pos, face }, ours, theirs);
            }
            wake_border(isa, flood, Seam { pos: across, face: face.opposite() }, theirs, ours);
        }
        let find = |pos| columns.lit_section(map, light, pos, channel);
        flood.brighten(isa, &find, map.table(), channel);
    }
}

/// Wakes the cells on one side of the section `from` that could brighten `to`, which lies there.
#[inline(always)]
fn wake_border<I: Isa>(
    isa: I,
    flood: &mut Flood,
    Seam { pos, face }: Seam,
    from: LitSection,
    to: LitSection,
) {
    let has_nothing_to_give = from.levels.as_uniform() == Some(0);
    let has_nothing_to_gain = to.levels.as_uniform() == Some(15);
    if has_nothing_to_give || has_nothing_to_gain {
        return;
    }
    isa.outlined(
        #[inline(always)]
        || {
            let nothing = isa.splat(0);
            let dense = to.blocks.mask(Class::DENSE);
            let dim = to.blocks.mask(Class::DIM);
            let is_vertical = matches!(face, Face::Down | Face::Up);
            for y in Layers::ALL.across(face).iter() {
                let their_y = if is_vertical { 15 - y } else { y };
                // `sideways` lays their cells at the border over ours, and leaves the rest empty.
                let open =
                    sideways(face, nothing, !isa.load(&dense[their_y]) | isa.load(&dim[their_y]));
                let mut their_light = to.levels.load(isa, their_y);
                for digit in &mut their_light {
                    *digit = sideways(face, nothing, *digit);
                }
                let crossing = open & digits::exceeds_by_two(from.levels.load(isa, y), their_light);
                if crossing.any() {
                    let id = flood.graph.enter(isa, pos, from);
                    flood.wake(id, y, Plane::of(crossing));
                }
            }
        },
    );
}
