//! A cell's *supply*: what it ought to hold of a fluid, given its neighbours.

use voxrt_core::internal::{Flow, FlowPace, Room};
use voxrt_core::{BlockId, BlockPos, Face, FluidKind};

use crate::UpdateOptions;
use crate::cells::Cells;
use crate::direction::{BESIDE, step};
use crate::state::{Level, State};

/// This many sources beside a cell make it a source too.
const SOURCES_TO_MAKE_ONE: usize = 2;

/// One fluid, and the cells that it spreads through.
pub struct Spread<'a, 'map> {
    pub cells: &'a Cells<'map>,
    /// Its source.
    pub fluid: BlockId,
    pub kind: FluidKind,
    pub flow: &'a Flow,
    pub pace: FlowPace,
}

impl<'a, 'map> Spread<'a, 'map> {
    #[inline]
    pub fn of(cells: &'a Cells<'map>, fluid: BlockId, options: UpdateOptions) -> Self {
        Self {
            cells,
            fluid,
            kind: cells.state_of(fluid).kind.unwrap_or(FluidKind::Water),
            flow: super::flow_of(cells.table, fluid),
            pace: super::pace(cells.table, fluid, options),
        }
    }

    pub fn supply(&self, cell: BlockPos, own: &State) -> Option<Level> {
        let mut sources = 0;
        let mut greatest_amount = 0;
        for side in BESIDE {
            if let Some(level) = self.feeder(cell, own, side) {
                sources += usize::from(level == Level::SOURCE);
                greatest_amount = greatest_amount.max(level.amount());
            }
        }
        if self.flow.makes_sources && sources >= SOURCES_TO_MAKE_ONE && self.can_bear_a_source(cell)
        {
            return Some(Level::SOURCE);
        }
        if self.feeder(cell, own, Face::Up).is_some() {
            return Some(Level::FALLING);
        }
        (greatest_amount > self.pace.drop)
            .then(|| Level::of_amount(greatest_amount - self.pace.drop))
    }

    /// The level of the neighbour on one side, if it holds this fluid and can pass it on.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn feeder(&self, cell: BlockPos, own: &State, side: Face) -> Option<Level> {
        let next = self.cells.state(cell.offset(step(side)));
        let feeds = next.fluid == self.fluid && self.cells.has_gap(cell, own, side, &next);
        feeds.then_some(next.level)
    }

    fn can_bear_a_source(&self, cell: BlockPos) -> bool {
        let below = self.cells.state(cell.neighbour(Face::Down));
        below.is_firm || below.is_source_of(self.fluid) || self.cells.has_ground(cell, Face::Down)
    }

    /// Whether the cell above one with this state is a *hole*, given a gap between them.
    #[inline]
    pub fn takes_a_fall(&self, below: &State) -> bool {
        below.room == Room::Open || below.fluid == self.fluid
    }
}
