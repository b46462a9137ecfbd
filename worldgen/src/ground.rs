//! The surface of a column and its surroundings: how high it is and what covers it.

use std::array;

use crate::Terrain;
use crate::canvas::Material;
use crate::random::Rng;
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
pub(crate) const TREE_LINE: i32 = 130;
pub(crate) const SNOW_LINE: i32 = 152;
/// The share of grass blocks that bear any plant.
const PLANT_CHANCE: f32 = 0.16;

/// The surface of a column and of a margin around it.
pub(crate) struct Ground {
    /// By z, then x.
    points: Vec<[GroundPoint; WIDTH]>,
}

#[derive(Clone, Copy)]
struct GroundPoint {
    land: Land,
    /// From −1 to 1. It also frays the borders between kinds of cover.
    bump: f32,
    height: i32,
}

/// One vertical line of blocks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plot {
    /// The y of its highest ground, caves aside.
    pub height: i32,
    /// What that highest ground is made of.
    pub top: Material,
    /// What lies between `top` and the rock.
    pub soil: Material,
    /// The y of its highest stone.
    pub stone_top: i32,
    /// The y of its highest deepslate.
    pub slate_top: i32,
    /// The highest y that a cave may take. It is `height` where caves may open.
    pub cave_top: i32,
    /// As [`Land::woods`].
    pub woods: f32,
    /// As [`Land::flora`].
    pub flora: f32,
}

impl Ground {
    /// The ground around the column with this least x and z.
    pub fn new(terrain: &Terrain, [corner_x, corner_z]: [i32; 2]) -> Self {
        let world_x = |x: usize| corner_x - MARGIN + x as i32;
        let world_z = |z: usize| corner_z - MARGIN + z as i32;
        let samples: [[Land; SAMPLES]; SAMPLES] = array::from_fn(|z| {
            array::from_fn(|x| terrain.relief.at(world_x(x * STEP), world_z(z * STEP)))
        });
        let past_sample = |blocks: usize| (blocks % STEP) as f32 / STEP as f32;
        let row_of_points = |z: usize| {
            let north = &samples[z / STEP];
            let south = &samples[z / STEP + 1];
            let row: [Land; SAMPLES] =
                array::from_fn(|x| north[x].toward(&south[x], past_sample(z)));
            array::from_fn(|x| {
                let land = row[x / STEP].toward(&row[x / STEP + 1], past_sample(x));
                let bump =
                    terrain.bumps.sample_2d([world_x(x).into(), world_z(z).into()], 11.0) as f32;
                // The sum is positive, so the cast rounds down.
                let height = (SEA as f32 + land.height + land.bumpiness * bump) as i32;
                GroundPoint { land, bump, height }
            })
        };
        Self { points: (0..WIDTH).map(row_of_points).collect() }
    }

    /// As [`Land::continent`], for a plot of the column.
    pub fn continent(&self, x: i32, z: i32) -> f32 {
        self.points[(z + MARGIN) as usize][(x + MARGIN) as usize].land.continent
    }

    /// The plot at up to three blocks outside the column.
    #[inline]
    pub fn plot(&self, x: i32, z: i32) -> Plot {
        let point = |dx, dz| &self.points[(z + dz + MARGIN) as usize][(x + dx + MARGIN) as usize];
        let GroundPoint { land, bump, height } = *point(0, 0);
        let around = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dz)| point(dx, dz).height);
        let lowest = around.into_iter().fold(height, i32::min);
        let drop = height - lowest;
        // The height, moved by up to so many blocks, so that no border follows a contour line.
        let frayed = |blocks: f32| height + (blocks * (bump + land.flora)) as i32;
        let top = if frayed(3.0) < SEA - 9 {
            Material::Gravel
        } else if height <= SEA || frayed(1.5) <= SEA + 1 {
            Material::Sand
        } else if frayed(7.0) >= SNOW_LINE && drop < 4 {
            Material::Snow
        } else if frayed(7.0) >= TREE_LINE || drop >= 3 {
            Material::Stone
        } else {
            Material::GrassBlock
        };
        let soil = match top {
            Material::Sand => Material::Sandstone,
            Material::GrassBlock => Material::Dirt,
            same => same,
        };
        let stone_depth = if top == Material::Snow { 2 } else { 4 };
        // Going by the lowest neighbour keeps a wall between every cave and the sea.
        let opens = land.openings > 0.0 && lowest > SEA + 2;
        Plot {
            height,
            top,
            soil,
            stone_top: height - stone_depth,
            slate_top: (4.0 * bump) as i32,
            cave_top: if opens { height } else { lowest - 5 },
            woods: land.woods,
            flora: land.flora,
        }
    }
}

impl Plot {
    /// Whether its top is a grass block that no cave can have taken away.
    pub fn has_firm_grass(&self) -> bool {
        self.top == Material::GrassBlock && self.cave_top < self.height
    }

    /// The plant that stands on it, if any.
    pub fn plant(&self, mut rng: Rng) -> Option<Material> {
        if self.top != Material::GrassBlock {
            return None;
        }
        let roll = rng.fraction();
        let is_rarer_kind = rng.below(3) == 0;
        let is_meadow = self.woods < 0.0 && self.flora.abs() > 0.3;
        let flower_chance = if is_meadow { 0.07 } else { 0.006 };
        if roll < flower_chance {
            let [common, rarer] = if self.flora > 0.0 {
                [Material::Daisy, Material::Cornflower]
            } else {
                [Material::Poppy, Material::Dandelion]
            };
            return Some(if is_rarer_kind { rarer } else { common });
        }
        if roll >= PLANT_CHANCE {
            return None;
        }
        let is_shady = self.height > HIGHLAND || self.woods > 0.2;
        Some(if is_shady && is_rarer_kind { Material::Fern } else { Material::ShortGrass })
    }
}
