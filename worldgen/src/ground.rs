//! The surface of a column and its surroundings: how high it is and what covers it.

use std::array;

use crate::Terrain;
use crate::canvas::Kind;
use crate::field::Dice;
use crate::relief::Land;

/// How far beyond the column heights are known: the widest crown, and one more for its slope.
const MARGIN: i32 = 4;
const WIDTH: usize = 16 + 2 * MARGIN as usize;
/// The distance between samples of the relief.
const STEP: usize = 4;
const SAMPLES: usize = WIDTH / STEP + 1;

const SEA: i32 = Terrain::SEA_LEVEL;
/// Above this, woods are of spruce.
pub(crate) const HIGHLAND: i32 = 96;
const TREE_LINE: i32 = 130;
const SNOW_LINE: i32 = 152;

pub(crate) struct Ground {
    /// By z, then x.
    points: [[Point; WIDTH]; WIDTH],
}

#[derive(Clone, Copy)]
struct Point {
    land: Land,
    /// From −1 to 1. It also frays the borders between kinds of cover.
    bump: f32,
    height: i32,
}

/// One vertical line of blocks.
#[derive(Clone, Copy)]
pub(crate) struct Plot {
    /// The y of its highest ground, caves aside.
    pub height: i32,
    pub top: Kind,
    /// What lies between `top` and the rock.
    pub soil: Kind,
    /// The y of its highest stone.
    pub stone_top: i32,
    /// The y of its highest deepslate.
    pub slate_top: i32,
    /// The highest y that a cave may take. It is `height` where caves may open.
    pub cave_top: i32,
    pub woods: f32,
    pub flora: f32,
}

impl Ground {
    /// The ground around the column whose corner is at `x` and `z`.
    pub fn new(terrain: &Terrain, [x, z]: [i32; 2]) -> Self {
        let world = |i: usize, j: usize| [x - MARGIN + i as i32, z - MARGIN + j as i32];
        let samples: [[Land; SAMPLES]; SAMPLES] = array::from_fn(|j| {
            array::from_fn(|i| world(i * STEP, j * STEP)).map(|[x, z]| terrain.relief.at(x, z))
        });
        let share = |at: usize| (at % STEP) as f32 / STEP as f32;
        let points = array::from_fn(|j| {
            let (near, far) = (&samples[j / STEP], &samples[j / STEP + 1]);
            let row: [Land; SAMPLES] = array::from_fn(|i| near[i].toward(&far[i], share(j)));
            array::from_fn(|i| {
                let land = row[i / STEP].toward(&row[i / STEP + 1], share(i));
                let bump = terrain.bumps.flat(world(i, j).map(f64::from), 11.0) as f32;
                // The sum is positive, so the cast rounds down.
                let height = (SEA as f32 + land.height + land.bumpiness * bump) as i32;
                Point { land, bump, height }
            })
        });
        Self { points }
    }

    /// The plot at up to three blocks outside the column.
    #[inline]
    pub fn plot(&self, x: i32, z: i32) -> Plot {
        let point = |dx, dz| &self.points[(z + dz + MARGIN) as usize][(x + dx + MARGIN) as usize];
        let Point { land, bump, height } = *point(0, 0);
        let around = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dz)| point(dx, dz).height);
        let lowest = around.into_iter().fold(height, i32::min);
        let drop = height - lowest;
        let frayed = |by: f32| height + (by * (bump + land.flora)) as i32;
        let (top, soil) = match () {
            () if frayed(3.0) < SEA - 9 => (Kind::Gravel, Kind::Gravel),
            () if height <= SEA || frayed(1.5) <= SEA + 1 => (Kind::Sand, Kind::Sandstone),
            () if frayed(7.0) >= SNOW_LINE && drop < 4 => (Kind::Snow, Kind::Snow),
            () if frayed(7.0) >= TREE_LINE || drop >= 3 => (Kind::Stone, Kind::Stone),
            () => (Kind::Turf, Kind::Dirt),
        };
        // Going by the lowest neighbour keeps a wall between every cave and the sea.
        let opens = land.openings > 0.0 && lowest > SEA + 2;
        Plot {
            height,
            top,
            soil,
            stone_top: height - if top == Kind::Snow { 2 } else { 4 },
            slate_top: (4.0 * bump) as i32,
            cave_top: if opens { height } else { lowest - 5 },
            woods: land.woods,
            flora: land.flora,
        }
    }
}

impl Plot {
    /// Whether its top is turf that no cave can have taken away.
    pub fn is_firm_turf(&self) -> bool {
        self.top == Kind::Turf && self.cave_top < self.height
    }

    /// The plant that stands on it, if any.
    pub fn plant(&self, mut dice: Dice) -> Option<Kind> {
        if self.top != Kind::Turf {
            return None;
        }
        let (roll, either) = (dice.share(), dice.below(3) == 0);
        let meadow = self.woods < 0.0 && self.flora.abs() > 0.3;
        if roll < if meadow { 0.07 } else { 0.006 } {
            let pairs = [[Kind::Poppy, Kind::Dandelion], [Kind::Daisy, Kind::Cornflower]];
            return Some(pairs[usize::from(self.flora > 0.0)][usize::from(either)]);
        }
        let shady = self.height > HIGHLAND || self.woods > 0.2;
        (roll < 0.16).then_some(if shady && either { Kind::Fern } else { Kind::Grass })
    }
}
