//! What the engine knows of each column: where it has blocks, where light is stored, and the sky.

use std::ops::Range;

use foldhash::HashMap;
use rangemap::{RangeMap, RangeSet};
use voxrt_core::kernel::{Levels, Plane};
use voxrt_core::{Absent, ColumnPos, SectionMap, SectionPos};

use crate::sky::{BOTTOM, Shade, SkyColumn, light_in_open_air};

/// How far along the light of a stored section is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Lit,
    /// It needs a job, or with a ticket is in one. `shown` says that it has been lit before.
    Unlit {
        ticket: Option<u64>,
        shown: bool,
    },
}

#[derive(Debug, Default)]
pub struct Column {
    /// The sections that hold anything but air.
    pub filled: RangeSet<i32>,
    /// The sections whose light is stored: the loaded ones, and known air next to filled ones.
    pub stages: RangeMap<i32, Stage>,
    /// A long run of `stages` that is lit. Nearly every question is answered from it.
    lit: Range<i32>,
    pub sky: SkyColumn,
}

impl Column {
    /// Sets the stage of some sections, or with `None` stops storing their light.
    pub fn set_stage(&mut self, layers: Range<i32>, stage: Option<Stage>) {
        match stage {
            Some(stage) => self.stages.insert(layers, stage),
            None => self.stages.remove(layers),
        }
        let lit = self.stages.iter().take(4).filter(|(_, stage)| **stage == Stage::Lit);
        self.lit = lit.map(|(run, _)| run.clone()).max_by_key(Range::len).unwrap_or_default();
    }
}

#[derive(Debug, Default)]
pub struct Columns(pub HashMap<ColumnPos, Column>);

impl Columns {
    #[inline]
    pub fn stage(&self, pos: SectionPos) -> Option<Stage> {
        let column = self.0.get(&pos.column())?;
        if column.lit.contains(&pos.y) {
            Some(Stage::Lit)
        } else {
            column.stages.get(&pos.y).copied()
        }
    }

    /// Whether any section within one of these still waits for light.
    pub fn any_unlit_around(&self, column: ColumnPos, layers: &Range<i32>) -> bool {
        let mut around = column.and_neighbours().into_iter().filter_map(|pos| self.0.get(&pos));
        around.any(|column| column.stages.overlapping(grown(layers)).any(|(_, s)| *s != Stage::Lit))
    }

    /// Whether every section within one of these is stored or unknown, so that a flood from them
    /// cannot run into air whose light is only derived.
    pub fn all_stored_around(
        &self,
        map: &SectionMap,
        column: ColumnPos,
        layers: &Range<i32>,
    ) -> bool {
        let wanted = grown(layers);
        column.and_neighbours().into_iter().all(|pos| {
            let unknown = |gap: Range<i32>| {
                [gap.start, gap.end - 1].iter().all(|&y| map.absent_is_unknown(pos.section(y)))
            };
            match self.0.get(&pos) {
                Some(column) if clipped(&wanted, &column.lit) == wanted => true,
                Some(column) => column.stages.gaps(&wanted).all(unknown),
                None => unknown(wanted.clone()),
            }
        })
    }

    /// The shade of a column. Below the world's bounds it depends on what is loaded.
    pub fn shade(&self, map: &SectionMap, pos: ColumnPos) -> Shade {
        let mut shade = self.0.get(&pos).map(|column| column.sky.shade.clone()).unwrap_or_default();
        if let Some(floor) = closed_floor(map, pos) {
            shade.0.retain(|&(y, _)| y >= floor);
            shade.0.push((floor - 1, [0; 16]));
        }
        shade
    }

    /// The columns in which direct sky light enters the top of a section.
    pub fn entering(&self, map: &SectionMap, pos: SectionPos) -> Plane {
        if pos.y < map.height().start() >> 4 && closed_floor(map, pos.column()).is_some() {
            return Plane::EMPTY;
        }
        self.0.get(&pos.column()).map_or(Plane::FULL, |column| column.sky.shade.entering(pos.y))
    }

    /// The sky light of a section of air whose light is not stored.
    pub fn derived(&self, map: &SectionMap, pos: SectionPos) -> Levels {
        if self.entering(map, pos) == Plane::FULL {
            return *Levels::constant(15);
        }
        let open = pos.column().and_neighbours().map(|at| self.entering(map, at.section(pos.y)));
        Levels([light_in_open_air(open); 16])
    }

    /// Drops the record of a column that has nothing left in it.
    pub fn tidy(&mut self, pos: ColumnPos) {
        let is_empty = |c: &Column| c.filled.is_empty() && c.stages.is_empty() && c.sky.is_empty();
        if self.0.get(&pos).is_some_and(is_empty) {
            self.0.remove(&pos);
            voxrt_core::give_back_room(&mut self.0);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let heap = self.0.values().map(|column| {
            crate::tree_bytes::<Range<i32>>(column.filled.len())
                + crate::tree_bytes::<(Range<i32>, Stage)>(column.stages.len())
                + column.sky.heap_bytes()
        });
        voxrt_core::table_bytes::<(ColumnPos, Column)>(self.0.capacity()) + heap.sum::<usize>()
    }
}

/// The lowest section y, if no sky gets below it because it is unknown in this column.
pub fn closed_floor(map: &SectionMap, column: ColumnPos) -> Option<i32> {
    let floor = column.section(map.height().start() >> 4);
    let closed = map.absent() == Absent::Unknown && map.is_unknown(floor);
    closed.then_some(floor.y)
}

/// All that lies below the world's bounds.
pub fn below_bounds(map: &SectionMap) -> Range<i32> {
    BOTTOM..map.height().start() >> 4
}

/// A range with one more at each end.
pub fn grown(range: &Range<i32>) -> Range<i32> {
    range.start - 1..range.end + 1
}

/// What two ranges share. It may be empty.
pub fn clipped(range: &Range<i32>, to: &Range<i32>) -> Range<i32> {
    range.start.max(to.start)..range.end.min(to.end)
}
