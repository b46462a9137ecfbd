//! The work on one tile that any thread can do, and its result.

use std::ops::Range;

use voxrt_core::internal::SectionLight;
use voxrt_core::{ColumnPos, SectionMap, SectionPos};

use crate::LightOptions;
use crate::first_light::TaskSections;
use crate::shared_flood::SharedFlood;
use crate::sky::ColumnShade;
use crate::tile::Tile;

/// The sections of one column that a task lights.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Strip {
    pub column: ColumnPos,
    pub ys: Range<i32>,
    pub shade: ColumnShade,
}

impl Strip {
    pub fn sections(&self) -> impl Iterator<Item = SectionPos> + '_ {
        self.ys.clone().map(|y| self.column.section(y))
    }
}

/// Sections that wait for first light. A task needs nothing but their blocks, so tasks can run
/// on any threads, in any order.
#[derive(Clone, Debug)]
pub struct LightTask {
    pub(crate) ticket: u64,
    pub(crate) tile: Tile,
    pub(crate) options: LightOptions,
    pub(crate) strips: Vec<Strip>,
    pub(crate) is_urgent: bool,
}

/// What a [`LightTask`] computed, for [`finish`](crate::internal::StitchingExt::finish).
#[derive(Clone, Debug)]
pub struct LightResult {
    pub(crate) ticket: u64,
    /// In the order of the task's sections.
    pub(crate) sections: Vec<SectionLight>,
}

/// Working memory for [`LightTask::run`]. Reusing it saves allocating.
#[derive(Default)]
pub struct LightScratch(SharedFlood);

impl LightScratch {
    /// Lets others use it, until it is next needed.
    pub fn give_back(&mut self) {
        self.0.give_back();
    }

    /// The bytes that it holds on the heap.
    pub fn memory_bytes(&self) -> usize {
        self.0.memory_bytes()
    }
}

impl LightTask {
    /// The number that ties a result to this task.
    pub fn ticket(&self) -> u64 {
        self.ticket
    }

    /// Whether small edits have outdated its sections. Such a task is best run at once: while it
    /// is away, the next edit may outdate them again.
    pub fn is_urgent(&self) -> bool {
        self.is_urgent
    }

    /// The sections whose blocks it reads.
    pub fn sections(&self) -> impl Iterator<Item = SectionPos> + '_ {
        self.strips.iter().flat_map(Strip::sections)
    }

    /// Lights the sections. `map` is the engine's map, or a snapshot of these sections of it.
    pub fn run(&self, map: &SectionMap, scratch: &mut LightScratch) -> LightResult {
        let mut blocks = TaskSections::new(self, map);
        let mut sections: Vec<_> = self.sections().map(SectionLight::dark).collect();
        for &channel in self.options.channels() {
            blocks.light(channel, scratch.0.get(), &mut sections);
        }
        LightResult { ticket: self.ticket, sections }
    }
}
