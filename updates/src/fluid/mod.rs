//! A fluid's tick: it takes the amount that its neighbours supply, and then pours down or sideways.
//!
//! ```text
//!   8 7 6 5            A source has the amount 8, and each level step loses the fluid's drop.
//!   █████ 8            Fluid under fluid is falling, and has 8 again.
//!       █ 8 7 6        A cell that can pour down does so, and nothing else. The rest pour toward
//!       █████████      the nearest hole in reach, or with none, to all sides.
//! ```

mod holes;
mod supply;

use voxrt_core::internal::{
    BlockTableExt, Flow, FlowPace, PropertiesExt, Room, SectionMapExt, set_bits,
};
use voxrt_core::{BlockId, BlockPos, BlockTable, Face, FluidKind};

use self::holes::Sides;
use self::supply::Spread;
use crate::cascade::Run;
use crate::cells::{Awaited, Cells};
use crate::direction::{BESIDE, CommonProperties, step};
use crate::limits::MAX_FREE_FALL;
use crate::schedule::TickKind;
use crate::state::{Level, State};
use crate::{UpdateOptions, support};

/// Lava of this amount or more is deep enough for water to take its place.
const DEEP_LAVA: u8 = 4;
/// With this many sources beside it, a cell that pours down also pours sideways.
const SOURCES_TO_WIDEN: usize = 3;

fn flow_of(table: &BlockTable, fluid: BlockId) -> &Flow {
    table.update_rules(fluid).flow.as_ref().expect("only a block that flows names a fluid")
}

#[inline]
pub fn pace(table: &BlockTable, fluid: BlockId, options: UpdateOptions) -> FlowPace {
    let flow = flow_of(table, fluid);
    flow.fast.filter(|_| options.fast_lava).unwrap_or(flow.usual)
}

#[inline]
pub fn tick_kind(state: &State) -> TickKind {
    if state.level == Level::SOURCE {
        TickKind::Source(state.fluid)
    } else {
        TickKind::Flowing(state.fluid)
    }
}

#[inline]
pub fn can_harden(table: &BlockTable, fluid: BlockId) -> bool {
    !flow_of(table, fluid).hardens.is_empty()
}

/// The block that a fluid turns into where it is, if any. It never looks down for what it touches.
pub fn hardened(cells: &Cells, cell: BlockPos, state: &State) -> Option<BlockId> {
    let has = |side: Face, need| support::is_met(cells, cell, state.id, side, need);
    let ways = &flow_of(cells.table, state.fluid).hardens;
    let way = [Face::Up].into_iter().chain(BESIDE).find_map(|side| {
        ways.iter().find(|way| has(side, &way.touching) && has(Face::Down, &way.on))
    })?;
    cells.linked(if state.is_source() { &way.source } else { &way.flowing })
}

/// A loggable block with water in it, which also puts out a campfire or a candle.
pub fn waterlogged(table: &BlockTable, block: BlockId) -> BlockId {
    table.with_flag(table.with_flag(block, "waterlogged", true), "lit", false)
}

/// A block that takes a cell from another: waterlogged if that held a source of water, and else dry.
pub fn with_water_of(cells: &Cells, replaced: &State, block: BlockId) -> BlockId {
    let is_wet = replaced.is_source() && logs_blocks(cells.table, replaced.fluid);
    if is_wet && cells.state_of(block).room == Room::Loggable {
        waterlogged(cells.table, block)
    } else {
        cells.table.with_flag(block, "waterlogged", false)
    }
}

/// Whether a cell is a fluid's source with only such sources around it, and so has nothing to do.
pub fn is_deep_in_sources(cells: &Cells, cell: BlockPos, state: &State) -> bool {
    let is_source = |cell| cells.block(cell) == state.fluid;
    state.id == state.fluid && Face::ALL.into_iter().all(|side| is_source(cell.offset(step(side))))
}

/// Whether a fluid is the one that the property `waterlogged` stands for.
pub fn logs_blocks(table: &BlockTable, fluid: BlockId) -> bool {
    table.first_state(table.fluid_block(FluidKind::Water)) == fluid
}

/// What a cell does about the one below it.
enum Downward {
    /// It pours this block into it.
    Pours(BlockId),
    /// It has nothing to pour, but would if the cell below were not full already.
    IsHole,
    Rests,
}

impl Run<'_> {
    /// One reader serves until something is written, as it keeps its sections at hand.
    pub fn fluid_tick(&mut self, cell: BlockPos, booked_for: TickKind) -> Result<(), Awaited> {
        let mut cells = self.cells();
        let mut own = cells.known(cells.state(cell))?;
        if tick_kind(&own) != booked_for {
            return Ok(());
        }
        let fluid = own.fluid;
        if own.level != Level::SOURCE {
            let supply = Spread::of(&cells, fluid, self.options).supply(cell, &own);
            let Some(level) = cells.known(supply)? else {
                self.write(cell, BlockId::AIR);
                return Ok(());
            };
            if level != own.level {
                own = cells.state_of(level.of(fluid));
                self.write(cell, own.id);
                cells = self.cells();
            }
        }

        let spread = Spread::of(&cells, fluid, self.options);
        match spread.downward(cell, &own) {
            Downward::Pours(block) => {
                let is_source =
                    |side: &Face| cells.state(cell.offset(step(*side))).is_source_of(fluid);
                let sources = cells.known(BESIDE.into_iter().filter(is_source).count())?;
                self.pour(cell.neighbour(Face::Down), block);
                if sources < SOURCES_TO_WIDEN {
                    return Ok(());
                }
                cells = self.cells();
            }
            // A source goes on over a hole, so a spring falls in one tick and widens in the next.
            Downward::IsHole if own.level != Level::SOURCE => return cells.known(()),
            _ => cells.known(())?,
        }

        let pours = cells.known(Spread::of(&cells, fluid, self.options).sideways(cell, &own))?;
        for (side, block) in BESIDE.into_iter().zip(pours) {
            if let Some(block) = block {
                self.pour(cell.offset(step(side)), block);
            }
        }
        Ok(())
    }

    fn pour(&mut self, cell: BlockPos, block: BlockId) {
        self.write(cell, block);
        self.book_if_waterlogged(cell, block);
    }

    /// A block that has just been filled with water is not prodded, and so needs its tick booked.
    pub fn book_if_waterlogged(&mut self, cell: BlockPos, block: BlockId) {
        let state = self.cells().state_of(block);
        if state.room == Room::Loggable && state.is_source() {
            self.book_fluid(cell, &state);
        }
    }
}

impl Spread<'_, '_> {
    fn downward(&self, cell: BlockPos, own: &State) -> Downward {
        let target = cell.neighbour(Face::Down);
        let below = self.cells.state(target);
        if !self.cells.has_gap(cell, own, Face::Down, &below) {
            return Downward::Rests;
        }
        if below.kind == Some(FluidKind::Water) && self.kind == FluidKind::Lava {
            let quenched = self.flow.quenched.as_deref().filter(|_| below.flows);
            if let Some(block) = quenched.and_then(|name| self.cells.linked(name)) {
                return Downward::Pours(block);
            }
        }
        if self.gives_way(target, &below)
            && !self.is_past_free_fall(target)
            && let Some(block) = self.poured_into(target, &below)
        {
            return Downward::Pours(block);
        }
        if self.takes_a_fall(&below) { Downward::IsHole } else { Downward::Rests }
    }

    /// Whether a fall would make one more section, far below the last that holds anything else. A
    /// world with no bottom would otherwise grow for ever.
    fn is_past_free_fall(&self, target: BlockPos) -> bool {
        let map = self.cells.map;
        let far_above = target.offset([0, MAX_FREE_FALL, 0]);
        let enters_section = target.local().y() == 15;
        enters_section
            && !map.contains(target.section())
            && map.masked(far_above.section()).get(far_above.local())
                == Level::FALLING.of(self.fluid)
    }

    /// What a cell pours into each of those [`BESIDE`] it.
    fn sideways(&self, cell: BlockPos, own: &State) -> [Option<BlockId>; 4] {
        let mut pours = [None; 4];
        if own.level.amount() <= self.pace.drop {
            return pours;
        }
        let mut neighbours = [State::BLANK; 4];
        let mut candidates: Sides = 0;
        let mut giving_way: Sides = 0;
        for (index, side) in BESIDE.into_iter().enumerate() {
            let target = cell.offset(step(side));
            neighbours[index] = self.cells.state(target);
            let next = &neighbours[index];
            if !next.is_source_of(self.fluid)
                && self.admits(target, next)
                && self.cells.has_gap(cell, own, side, next)
            {
                candidates |= 1 << index;
                giving_way |= Sides::from(self.gives_way(target, next)) << index;
            }
        }
        for index in set_bits(self.nearest_to_a_hole(cell, &neighbours, candidates, giving_way)) {
            pours[index] = self.poured_into(cell.offset(step(BESIDE[index])), &neighbours[index]);
        }
        pours
    }

    /// Whether a cell has room for what it is supplied with.
    #[inline]
    fn admits(&self, cell: BlockPos, state: &State) -> bool {
        match state.room {
            Room::Open => true,
            Room::Loggable => self.poured_into(cell, state).is_some(),
            Room::Shut => false,
        }
    }

    /// Whether what a cell holds makes way. No fluid overwrites its own kind, so a wet cell changes
    /// only in its own tick.
    #[inline]
    fn gives_way(&self, cell: BlockPos, state: &State) -> bool {
        match (state.kind, self.kind) {
            (None, _) => true,
            (Some(FluidKind::Lava), FluidKind::Water) => {
                state.level.amount() >= DEEP_LAVA
                    || self.cells.state(cell.neighbour(Face::Up)).fluid == state.fluid
            }
            _ => false,
        }
    }

    /// The block that a cell becomes by taking its supply, if it has room for that.
    fn poured_into(&self, cell: BlockPos, state: &State) -> Option<BlockId> {
        let table = self.cells.table;
        match state.room {
            Room::Open => Some(self.supply(cell, state)?.of(self.fluid)),
            Room::Loggable if logs_blocks(table, self.fluid) => {
                (self.supply(cell, state)? == Level::SOURCE).then(|| waterlogged(table, state.id))
            }
            _ => None,
        }
    }
}
