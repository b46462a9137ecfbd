//! What the engine knows of each column: where it has blocks, where light is stored, and the sky.

use std::ops::Range;

use voxrt_core::internal::{
    Channel, Levels, LightMapExt, MapSettingsExt, Plane, SectionMapExt, ShardedMap,
};
use voxrt_core::{Absent, ColumnPos, LightMap, SectionMap, SectionPos};

use crate::flood::LitSection;
use crate::run_map::{Run, RunMap, RunSet, clipped, grown};
use crate::sky::{BOTTOM, ColumnShade, SkyColumn, light_in_open_air};

/// How far along the light of a stored section is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Lit,
    /// It waits for a task.
    Waiting {
        /// Whether it has been lit before, so that a mesh may show its old light.
        was_lit: bool,
        /// Whether a small edit has outdated it, which a player waits to see.
        is_urgent: bool,
    },
    InTask {
        ticket: u64,
        was_lit: bool,
    },
}

#[derive(Debug, Default)]
pub struct LightColumn {
    /// The sections that hold anything but air.
    pub filled: RunSet,
    /// The sections whose light is stored: the loaded ones, and known air next to filled ones.
    pub stages: RunMap<Stage>,
    /// A long run of `stages` that is lit. Nearly every question is answered from it.
    lit: Range<i32>,
    pub sky: SkyColumn,
}

impl LightColumn {
    /// The stage of a section, if its light is stored.
    #[inline]
    pub fn stage(&self, y: i32) -> Option<Stage> {
        if self.lit.contains(&y) { Some(Stage::Lit) } else { self.stages.get(y) }
    }

    /// Sets the stage of some sections, or with `None` stops storing their light.
    pub fn set_stage(&mut self, ys: Range<i32>, stage: Option<Stage>) {
        /// Looking no further keeps this quick in a column of very many runs.
        const RUNS_TO_TRY: usize = 4;
        match stage {
            Some(stage) => self.stages.insert(ys, stage),
            None => self.stages.remove(ys),
        }
        let lit = self.stages.runs().iter().take(RUNS_TO_TRY).filter(|run| run.value == Stage::Lit);
        self.lit = lit.map(|run| run.ys.clone()).max_by_key(Range::len).unwrap_or_default();
    }

    fn is_empty(&self) -> bool {
        self.filled.is_empty() && self.stages.is_empty() && self.sky.is_empty()
    }
}

#[derive(Debug, Default)]
pub struct Columns(ShardedMap<ColumnPos, LightColumn>);

impl Columns {
    #[inline]
    pub fn get(&self, pos: ColumnPos) -> Option<&LightColumn> {
        self.0.get(pos)
    }

    pub fn get_mut(&mut self, pos: ColumnPos) -> Option<&mut LightColumn> {
        self.0.get_mut(pos)
    }

    pub fn get_or_add(&mut self, pos: ColumnPos) -> &mut LightColumn {
        self.0.get_or_default(pos)
    }

    /// Every column, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = &(ColumnPos, LightColumn)> {
        self.0.iter()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The stage of a section, if its light is stored.
    #[inline]
    pub fn stage(&self, pos: SectionPos) -> Option<Stage> {
        self.get(pos.column())?.stage(pos.y)
    }

    /// The runs of stored sections among these, each cut to fit.
    pub fn stages(&self, pos: ColumnPos, ys: &Range<i32>) -> impl Iterator<Item = Run<Stage>> {
        let runs = self.get(pos).map(|column| column.stages.overlapping(ys)).unwrap_or_default();
        runs.iter().map(move |run| Run { ys: clipped(&run.ys, ys), value: run.value })
    }

    /// The blocks and the light of a section, if it is lit.
    #[inline]
    pub fn lit_section<'a>(
        &self,
        map: &'a SectionMap,
        light: &'a LightMap,
        pos: SectionPos,
        channel: Channel,
    ) -> Option<LitSection<'a>> {
        let is_lit = self.stage(pos) == Some(Stage::Lit);
        is_lit
            .then(|| LitSection { blocks: map.masked(pos), levels: light.get(pos).levels(channel) })
    }

    /// Whether any section within one of these still waits for light.
    pub fn any_unlit_around(&self, column: ColumnPos, ys: &Range<i32>) -> bool {
        let around = grown(ys);
        let has_unlit = |pos| self.stages(pos, &around).any(|run| run.value != Stage::Lit);
        column.and_neighbours().into_iter().any(has_unlit)
    }

    /// Whether every section within one of these is stored or unknown, so that a flood from them
    /// cannot run into air whose light is only derived.
    pub fn all_stored_around(&self, map: &SectionMap, column: ColumnPos, ys: &Range<i32>) -> bool {
        let wanted = grown(ys);
        column.and_neighbours().into_iter().all(|pos| match self.get(pos) {
            Some(column) if clipped(&wanted, &column.lit) == wanted => true,
            Some(column) => {
                column.stages.gaps(&wanted).all(|gap| absent_are_unknown(map, pos, &gap))
            }
            None => absent_are_unknown(map, pos, &wanted),
        })
    }

    /// The shade of a column. Below the world's bounds it depends on what is loaded.
    pub fn shade(&self, map: &SectionMap, pos: ColumnPos) -> ColumnShade {
        let mut shade = self.get(pos).map(|column| column.sky.shade.clone()).unwrap_or_default();
        if let Some(floor) = closed_floor(map, pos) {
            shade.close_below(floor);
        }
        shade
    }

    /// The columns in which direct sky light enters the top of a section.
    pub fn sky_entering(&self, map: &SectionMap, pos: SectionPos) -> Plane {
        if pos.y < lowest_section(map) && closed_floor(map, pos.column()).is_some() {
            return Plane::EMPTY;
        }
        self.get(pos.column()).map_or(Plane::FULL, |column| column.sky.shade.entering(pos.y))
    }

    /// The sky light of a section of air whose light is not stored.
    pub fn derived_sky(&self, map: &SectionMap, pos: SectionPos) -> Levels {
        if self.sky_entering(map, pos) == Plane::FULL {
            return Levels::uniform(15);
        }
        let open = pos
            .column()
            .and_neighbours()
            .map(|column| self.sky_entering(map, column.section(pos.y)));
        Levels([light_in_open_air(open); 16])
    }

    /// Drops the record of a column that has nothing left in it.
    pub fn remove_if_empty(&mut self, pos: ColumnPos) {
        if self.get(pos).is_some_and(LightColumn::is_empty) {
            self.0.remove(pos);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let heap = self.0.iter().map(|(_, column)| {
            column.filled.memory_bytes() + column.stages.memory_bytes() + column.sky.heap_bytes()
        });
        self.0.memory_bytes() + heap.sum::<usize>()
    }
}

/// Whether all of these sections would be unknown if they were absent, and none of them air.
pub fn absent_are_unknown(map: &SectionMap, column: ColumnPos, ys: &Range<i32>) -> bool {
    // Where that holds is one span, so its ends speak for all.
    map.absent_is_unknown(column.section(ys.start))
        && map.absent_is_unknown(column.section(ys.end - 1))
}

/// The y of the lowest section within the world's bounds.
pub fn lowest_section(map: &SectionMap) -> i32 {
    map.height().start().div_euclid(16)
}

/// The lowest section y, if no sky gets below it because it is unknown in this column.
pub fn closed_floor(map: &SectionMap, column: ColumnPos) -> Option<i32> {
    let floor = column.section(lowest_section(map));
    let is_closed = map.absent() == Absent::Unknown && map.is_unknown(floor);
    is_closed.then_some(floor.y)
}

/// All that lies below the world's bounds.
pub fn below_bounds(map: &SectionMap) -> Range<i32> {
    BOTTOM..lowest_section(map)
}
