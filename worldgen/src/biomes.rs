//! The biome that fits each part of the ground. Biomes follow the blocks, and never decide any.

use voxrt_core::Biomes;

use crate::Terrain;
use crate::canvas::Material;
use crate::ground::{Ground, HIGHLAND, Plot, SNOW_LINE, TREE_LINE};

/// Where the noise of continents is above this, water is a river and sand is its bank.
const INLAND: f32 = -0.08;
/// A sea floor under this y is that of a deep ocean.
const DEEP_FLOOR: i32 = Terrain::SEA_LEVEL - 20;
/// From this y up, snow lies on peaks and not on slopes.
const PEAKS: i32 = SNOW_LINE + 20;
/// Above this much of [`Plot::woods`], trees stand close enough to be a forest.
const FOREST: f32 = 0.05;
/// Above this much of [`Plot::flora`], most of those are birches.
const BIRCHES: f32 = 0.25;

/// The biomes of a column, which are the same at every height.
pub(crate) fn of_column(ground: &Ground) -> Biomes {
    let names = (0..16).map(|index| {
        let x = index % 4 * 4 + 2;
        let z = index / 4 * 4 + 2;
        biome_of(&ground.plot(x, z), ground.continent(x, z))
    });
    let names = Vec::from_iter(names);
    let indices = std::array::from_fn(|cell| (cell % names.len()) as u8);
    Biomes::from_palette(&names, &indices).unwrap_or_else(|_| unreachable!("each name is built in"))
}

fn biome_of(plot: &Plot, continent: f32) -> &'static str {
    let is_wooded = plot.woods > FOREST;
    match plot.top {
        Material::Sand | Material::Gravel if continent > INLAND => "river",
        _ if plot.height < DEEP_FLOOR => "deep_ocean",
        _ if plot.height < Terrain::SEA_LEVEL => "ocean",
        Material::Sand => "beach",
        _ if plot.height >= PEAKS => "jagged_peaks",
        Material::Snow => "snowy_slopes",
        _ if plot.height >= TREE_LINE => "stony_peaks",
        _ if plot.height > HIGHLAND && is_wooded => "taiga",
        _ if plot.height > HIGHLAND => "meadow",
        _ if is_wooded && plot.flora > BIRCHES => "birch_forest",
        _ if is_wooded => "forest",
        _ => "plains",
    }
}
