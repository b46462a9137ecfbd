//! The engine against the rules of fluids written out as plainly as they can be, on random ground.

use std::collections::{HashMap, HashSet};

use Face::*;
use voxrt_core::FluidKind::{self, Lava, Water};

use crate::*;

const BESIDE: [Face; 4] = [North, South, West, East];
const OPEN: [&str; 5] = ["air", "water", "lava", "torch", "white_carpet"];
const GROUND: [&str; 12] = [
    "stone",
    "stone",
    "stone",
    "torch",
    "white_carpet",
    "oak_slab[type=top]",
    "oak_slab[type=bottom]",
    "oak_stairs[facing=east]",
    "oak_stairs[facing=south,half=top,waterlogged=true]",
    "oak_fence",
    "oak_door",
    "oak_trapdoor[open=true,waterlogged=true]",
];

/// A fluid by its kind and its `level`.
type Held = (FluidKind, u8);

struct Plain {
    table: BlockTable,
    cells: HashMap<BlockPos, BlockId>,
    time: u32,
    /// Each with its due time, its cell, its kind and whether it is for a source.
    booked: Vec<(u32, BlockPos, FluidKind, bool)>,
    writes: Vec<(BlockPos, BlockId)>,
}

fn amount(level: u8) -> u8 {
    if level == 8 { 8 } else { 8 - level }
}

/// The delay, the drop and the reach.
fn pace(kind: FluidKind) -> (u32, u8, u32) {
    if kind == Water { (5, 1, 4) } else { (30, 2, 2) }
}

impl Plain {
    fn block(&self, cell: BlockPos) -> BlockId {
        self.cells.get(&cell).copied().unwrap_or(BlockId(1))
    }

    fn name(&self, cell: BlockPos) -> &str {
        self.table.block_name(self.block(cell))
    }

    fn held(&self, cell: BlockPos) -> Option<Held> {
        let fluid = self.table.traits(self.block(cell)).fluid?;
        Some((fluid.kind, if fluid.falling { 8 } else { 8 - fluid.amount }))
    }

    fn is_open(&self, cell: BlockPos) -> bool {
        OPEN.contains(&self.name(cell))
    }

    fn has_gap(&self, cell: BlockPos, side: Face) -> bool {
        let covers = |cell, side: Face, [u, v]: [f64; 2]| {
            let mut point = [0.0; 3];
            let axis = side.axis() as usize;
            point[axis] = if side.is_positive() { 0.999 } else { 0.001 };
            (point[(axis + 1) % 3], point[(axis + 2) % 3]) = (u, v);
            let holds = |shape: &ShapeBox| {
                (0..3).all(|at| (shape.min[at]..shape.max[at]).contains(&point[at]))
            };
            self.table.collision(self.block(cell)).iter().any(holds)
        };
        let mut points =
            [0.01, 0.3, 0.7, 0.99].into_iter().flat_map(|u| [0.01, 0.3, 0.7, 0.99].map(|v| [u, v]));
        points.any(|point| {
            !covers(cell, side, point) && !covers(cell.neighbour(side), side.opposite(), point)
        })
    }

    fn supply(&self, cell: BlockPos, kind: FluidKind) -> Option<Held> {
        let feeder = |side| {
            self.held(cell.neighbour(side))
                .filter(|held| held.0 == kind && self.has_gap(cell, side))
        };
        let levels: Vec<u8> = BESIDE.into_iter().filter_map(feeder).map(|held| held.1).collect();
        let below = cell.neighbour(Down);
        let has_floor =
            self.table.behaviour(self.block(below)).solid || self.held(below) == Some((kind, 0));
        if kind == Water && levels.iter().filter(|&&level| level == 0).count() >= 2 && has_floor {
            return Some((kind, 0));
        }
        if feeder(Up).is_some() {
            return Some((kind, 8));
        }
        let left = levels.into_iter().map(amount).max()?.saturating_sub(pace(kind).1);
        (left > 0).then_some((kind, 8 - left))
    }

    fn admits_supply(&self, cell: BlockPos, kind: FluidKind) -> bool {
        let is_loggable = self.table.property(self.block(cell), "waterlogged").is_some();
        self.is_open(cell) || (is_loggable && self.supply(cell, kind) == Some((Water, 0)))
    }

    fn gives_way(&self, cell: BlockPos, kind: FluidKind, side: Face) -> bool {
        match self.held(cell) {
            None => true,
            Some((Water, _)) => kind == Lava && side == Down,
            Some((_, level)) => {
                kind == Water && (amount(level) >= 4 || self.name(cell.neighbour(Up)) == "lava")
            }
        }
    }

    fn is_hole(&self, cell: BlockPos, kind: FluidKind) -> bool {
        let below = cell.neighbour(Down);
        self.has_gap(cell, Down)
            && (self.is_open(below) || self.held(below).is_some_and(|held| held.0 == kind))
    }

    fn score(&self, cell: BlockPos, kind: FluidKind, back: Face, steps: u32) -> u32 {
        if self.is_hole(cell, kind) {
            return steps;
        }
        let can_step = |side: &Face| {
            let next = cell.neighbour(*side);
            *side != back
                && steps < pace(kind).2
                && self.is_open(next)
                && self.held(next) != Some((kind, 0))
                && self.has_gap(cell, *side)
        };
        let scores = BESIDE
            .into_iter()
            .filter(can_step)
            .map(|side| self.score(cell.neighbour(side), kind, side.opposite(), steps + 1));
        scores.min().unwrap_or(1000)
    }

    fn book(&mut self, cell: BlockPos) {
        let Some((kind, level)) = self.held(cell) else { return };
        if !self.booked.iter().any(|tick| (tick.1, tick.2, tick.3) == (cell, kind, level == 0)) {
            self.booked.push((self.time + pace(kind).0, cell, kind, level == 0));
        }
    }

    fn prod(&mut self, cell: BlockPos) {
        let is_wet = |side| self.held(cell.neighbour(side)).is_some_and(|held| held.0 == Water);
        if self.name(cell) == "lava" && [Up, North, South, West, East].into_iter().any(is_wet) {
            let name = if self.held(cell) == Some((Lava, 0)) { "obsidian" } else { "cobblestone" };
            self.write(cell, self.table.id(name).unwrap());
        } else if ["water", "lava"].contains(&self.name(cell)) {
            self.book(cell);
        }
    }

    fn write(&mut self, cell: BlockPos, block: BlockId) {
        if self.cells.insert(cell, block) == Some(block) {
            return;
        }
        self.writes.push((cell, block));
        self.prod(cell);
        if self.block(cell) != block {
            return;
        }
        [West, East, Down, Up, North, South]
            .into_iter()
            .for_each(|side| self.prod(cell.neighbour(side)));
        for next in [West, East, North, South, Down, Up].map(|side| cell.neighbour(side)) {
            if !["water", "lava"].contains(&self.name(next)) {
                self.book(next);
            }
        }
    }

    fn state_of(&self, held: Option<Held>) -> BlockId {
        let name = |(kind, level): Held| {
            format!("{}[level={level}]", if kind == Water { "water" } else { "lava" })
        };
        held.map_or(BlockId::AIR, |held| self.table.id(&name(held)).unwrap())
    }

    fn pour(&mut self, cell: BlockPos, supply: Option<Held>) {
        match self.table.with_properties(self.block(cell), &[("waterlogged", "true")]) {
            Ok(wet) => {
                self.write(cell, wet);
                self.book(cell);
            }
            Err(_) if supply.is_some() => self.write(cell, self.state_of(supply)),
            Err(_) => {}
        }
    }

    fn fluid_tick(&mut self, cell: BlockPos, kind: FluidKind, mut level: u8) {
        if level != 0 {
            let supply = self.supply(cell, kind);
            self.write(cell, self.state_of(supply));
            let Some((_, supplied)) = supply else { return };
            level = supplied;
        }
        let can_enter = |plain: &Self, side| {
            let next = cell.neighbour(side);
            plain.has_gap(cell, side)
                && plain.held(next) != Some((kind, 0))
                && plain.admits_supply(next, kind)
        };
        let below = cell.neighbour(Down);
        if can_enter(self, Down) && self.gives_way(below, kind, Down) {
            if kind == Lava && self.name(below) == "water" {
                self.write(below, BlockId(1));
            } else {
                self.pour(below, self.supply(below, kind));
            }
            if BESIDE
                .iter()
                .filter(|&&side| self.held(cell.neighbour(side)) == Some((kind, 0)))
                .count()
                < 3
            {
                return;
            }
        } else if level != 0 && self.is_hole(cell, kind) {
            return;
        }
        if amount(level) <= pace(kind).1 {
            return;
        }
        let candidates = BESIDE.into_iter().filter(|&side| can_enter(self, side));
        let scored: Vec<_> = candidates
            .map(|side| (side, self.score(cell.neighbour(side), kind, side.opposite(), 0)))
            .collect();
        let least = scored.iter().map(|&(_, score)| score).min();
        let chosen = scored.iter().filter(|&&(side, score)| {
            Some(score) == least && self.gives_way(cell.neighbour(side), kind, side)
        });
        let pours: Vec<_> = chosen
            .map(|&(side, _)| (cell.neighbour(side), self.supply(cell.neighbour(side), kind)))
            .collect();
        pours.into_iter().for_each(|(cell, supply)| self.pour(cell, supply));
    }

    fn tick(&mut self) {
        self.time += 1;
        let now = self.time;
        let due: Vec<_> = self.booked.extract_if(.., |tick| tick.0 <= now).collect();
        for (_, cell, kind, is_source) in due {
            if let Some((_, level)) =
                self.held(cell).filter(|held| (held.0, held.1 == 0) == (kind, is_source))
            {
                self.fluid_tick(cell, kind, level);
            }
        }
    }
}

#[test]
fn every_write_and_its_time_equal_those_of_the_plain_rules() {
    let area = BlockBox::new([-6, -3, -6], [5, 2, 5]);
    let mut seen = HashSet::new();
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut lab = Lab::new();
        lab.engine.options.fluids_only = true;
        lab.fill([-8, -5, -8], [8, 5, 8], "stone");
        let table = BlockTable::clone(lab.map.table());
        let mut plain =
            Plain { table, cells: HashMap::new(), time: 0, booked: Vec::new(), writes: Vec::new() };
        for cell in area.cells() {
            // Floors with holes in them, and rooms with a few things in the way.
            let is_filled = rng.f32() < if cell.y % 2 == 0 { 0.15 } else { 0.93 };
            let block = lab.id(if is_filled {
                GROUND[rng.usize(..if cell.y % 2 == 0 { 12 } else { 4 })]
            } else {
                "air"
            });
            lab.map.set_block(cell, block).unwrap();
            plain.cells.insert(cell, block);
        }
        for tick in 0..200 {
            let mut changes = Vec::new();
            if tick % 7 == 0 {
                let cell = [rng.i32(-6..6), 2 * rng.i32(-1..2), rng.i32(-6..6)];
                let name = ["water", "water", "lava", "air", "stone"][rng.usize(..5)];
                changes = lab.write(cell, name);
                plain.write(cell.into(), lab.id(name));
            }
            changes.extend(lab.tick().changes);
            plain.tick();
            let ours: Vec<_> =
                changes.iter().map(|change| (change.position, change.after)).collect();
            assert_eq!(ours, std::mem::take(&mut plain.writes), "seed {seed}, tick {tick}");
            seen.extend(ours.iter().map(|&(_, block)| plain.table.block_name(block).to_owned()));
        }
    }
    for name in ["obsidian", "cobblestone", "oak_slab", "oak_fence"] {
        assert!(seen.contains(name), "no {name} was ever written");
    }
}
