//! Takes each flow away, and lets it run again from the sources that feed it.
//!
//! A *resting* flow must end as it was saved. A *moving* one, on which the game still had ticks booked,
//! is *caught* if it passes through the saved state with just those ticks booked.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use anyhow::Result;
use voxrt::blocks::{Fluid, FluidKind};
use voxrt::updates::{Booking, TickKind};
use voxrt::{BlockId, BlockPos, Face};

use super::Mismatch;
use super::save::{ListedTick, Save};
use super::trial::Trial;

/// The sides on which a source feeds a flowing cell.
const FEEDING_SIDES: [Face; 5] = [Face::Up, Face::North, Face::South, Face::West, Face::East];

#[derive(Default)]
pub struct FlowTally {
    resting_flows: u64,
    resting_cells: u64,
    resting_mismatches: u64,
    /// The times of their last ticks, added up.
    resting_time_sum: u64,
    moving_flows: u64,
    caught_flows: u64,
    caught_cells: u64,
    caught_ticks: u64,
    /// The caught flows whose ticks would run in the order in which the save lists them.
    caught_in_order: u64,
    caught_time_sum: u64,
}

/// Flowing cells that hang together by their faces or by the sources that feed them.
#[derive(Default)]
struct Flow {
    cells: Vec<BlockPos>,
    feeders: Vec<BlockPos>,
}

pub fn check(save: &Save, trial: &mut Trial, mismatches: &mut Vec<Mismatch>) -> Result<FlowTally> {
    let mut tally = FlowTally::default();
    let is_compared = |cell: &BlockPos| save.comparable.contains(&cell.section().column());
    for flow in flows_of(save).into_iter().filter(|flow| flow.cells.iter().any(is_compared)) {
        flow.start_again(save, trial)?;
        if flow.saved_ticks(save).next().is_some() {
            tally.chase(&flow, save, trial);
            trial.undo()?;
            continue;
        }
        while !trial.engine.is_idle() {
            trial.tick();
        }
        tally.resting_flows += 1;
        tally.resting_cells += flow.cells.len() as u64;
        tally.resting_time_sum += trial.engine.time() as u64;
        let differences = trial.undo()?;
        tally.resting_mismatches += differences.len() as u64;
        mismatches.extend(differences);
    }
    Ok(tally)
}

fn fluid_at(save: &Save, cell: BlockPos) -> Option<Fluid> {
    save.map().table().traits(save.map().block(cell)).fluid
}

fn flows_of(save: &Save) -> Vec<Flow> {
    let is_flowing =
        |block| save.map().table().traits(block).fluid.is_some_and(|fluid| !fluid.is_source());
    let mut left: BTreeSet<_> =
        save.cells_where(&save.lit, is_flowing).map(|(cell, _)| cell).collect();
    let feeds =
        |source: BlockPos, cell: BlockPos| match (fluid_at(save, source), fluid_at(save, cell)) {
            (Some(source), Some(fed)) => source.is_source() && source.kind == fed.kind,
            _ => false,
        };
    let mut flows = Vec::new();
    while let Some(first) = left.pop_first() {
        let mut cells = Vec::new();
        let mut feeders = BTreeSet::new();
        let mut found = vec![first];
        while let Some(cell) = found.pop() {
            cells.push(cell);
            let mut linked = Face::ALL.map(|side| cell.neighbour(side)).to_vec();
            for feeder in FEEDING_SIDES.map(|side| cell.neighbour(side)) {
                if feeds(feeder, cell) && feeders.insert(feeder) {
                    let around = FEEDING_SIDES.map(|side| feeder.neighbour(side.opposite()));
                    linked.extend(around.into_iter().filter(|&other| feeds(feeder, other)));
                }
            }
            found.extend(linked.into_iter().filter(|other| left.remove(other)));
        }
        let mut feeders = Vec::from_iter(feeders);
        feeders.sort_by_key(|cell| (cell.y, cell.z, cell.x));
        flows.push(Flow { cells, feeders });
    }
    flows
}

impl Flow {
    fn saved_ticks<'a>(&'a self, save: &'a Save) -> impl Iterator<Item = &'a ListedTick> {
        self.cells.iter().chain(&self.feeders).flat_map(|&cell| save.fluid_ticks_at(cell))
    }

    /// Takes the flow away, with the obsidian that it has made, and books a tick for each feeder.
    fn start_again(&self, save: &Save, trial: &mut Trial) -> Result<()> {
        let table = save.map().table();
        for &cell in &self.cells {
            trial.put(cell, BlockId::AIR)?;
            let below = cell.neighbour(Face::Down);
            let is_water = fluid_at(save, cell).is_some_and(|fluid| fluid.kind == FluidKind::Water);
            if is_water && table.block_name(save.map().block(below)) == "obsidian" {
                trial.put(below, table.id("lava")?)?;
            }
        }
        for &feeder in &self.feeders {
            trial.engine.book_fluid_tick(&trial.map, feeder, 1)?;
        }
        Ok(())
    }

    /// The saved tick for each that is booked, if those are just the saved ones, at the same intervals.
    fn matching_ticks<'a>(
        &'a self,
        save: &'a Save,
        booked: &[Booking],
    ) -> Option<Vec<&'a ListedTick>> {
        let mut matches = Vec::new();
        let mut lags = BTreeSet::new();
        for booking in booked {
            let name = match booking.kind {
                TickKind::Source(fluid) => save.map().table().block_name(fluid).to_owned(),
                TickKind::Flowing(fluid) => {
                    format!("flowing_{}", save.map().table().block_name(fluid))
                }
                _ => return None,
            };
            let saved =
                save.fluid_ticks_at(booking.position).find(|saved| saved.tick.name == name)?;
            lags.insert(saved.tick.due.wrapping_sub(booking.due));
            matches.push(saved);
        }
        let key = |saved: &'a ListedTick| (saved.tick.position, &saved.tick.name);
        let matched: BTreeSet<_> = matches.iter().copied().map(key).collect();
        let has_all = self.saved_ticks(save).all(|saved| matched.contains(&key(saved)));
        (has_all && lags.len() == 1).then_some(matches)
    }
}

impl FlowTally {
    /// Runs a moving flow until it is caught, or has come to rest.
    fn chase(&mut self, flow: &Flow, save: &Save, trial: &mut Trial) {
        self.moving_flows += 1;
        while !trial.engine.is_idle() {
            trial.tick();
            if trial.is_as_saved()
                && let Some(ticks) = flow.matching_ticks(save, &trial.engine.bookings())
            {
                self.caught_flows += 1;
                self.caught_cells += flow.cells.len() as u64;
                self.caught_ticks += ticks.len() as u64;
                self.caught_in_order += u64::from(are_in_listed_order(&ticks));
                self.caught_time_sum += trial.engine.time() as u64;
                return;
            }
        }
    }

    pub fn counts(&self) -> [(&'static str, u64); 10] {
        [
            ("resting_flows", self.resting_flows),
            ("resting_cells", self.resting_cells),
            ("resting_mismatches", self.resting_mismatches),
            ("resting_time_sum", self.resting_time_sum),
            ("moving_flows", self.moving_flows),
            ("caught_flows", self.caught_flows),
            ("caught_cells", self.caught_cells),
            ("caught_ticks", self.caught_ticks),
            ("caught_in_order", self.caught_in_order),
            ("caught_time_sum", self.caught_time_sum),
        ]
    }
}

/// Whether those of each chunk come in the order of its list.
fn are_in_listed_order(ticks: &[&ListedTick]) -> bool {
    let mut last_places = HashMap::new();
    ticks.iter().all(|listed| {
        let chunk = listed.tick.position.section().column();
        last_places.insert(chunk, listed.place).is_none_or(|last| last < listed.place)
    })
}

impl fmt::Display for FlowTally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            resting_flows,
            resting_cells,
            resting_mismatches,
            moving_flows,
            caught_flows,
            ..
        } = self;
        writeln!(
            f,
            "{resting_flows} resting flows of {resting_cells} cells come back, and {resting_mismatches} cells differ"
        )?;
        write!(f, "{caught_flows} of {moving_flows} moving flows pass through the saved state")
    }
}
