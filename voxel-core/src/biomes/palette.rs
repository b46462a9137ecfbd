//! The colours of each built-in biome, under the game's colormaps or a resource pack's.

use serde::{Deserialize, Serialize};

use super::table::{BUILT_IN, BUILT_IN_COUNT, Facts, GrassModifier, PLAINS, Source};
use crate::BiomeTint;

const TINTS: [BiomeTint; 4] =
    [BiomeTint::Grass, BiomeTint::Foliage, BiomeTint::DryFoliage, BiomeTint::Water];

/// The colours of each built-in biome. By default they are those of the game's own colormaps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BiomePalette {
    /// Red, green and blue, for each tint of each biome.
    #[serde(with = "serde_bytes")]
    channels: [u8; BUILT_IN_COUNT * TINTS.len() * 3],
}

impl BiomePalette {
    /// The colours under some colormaps. `sample` gives the pixel at x and y of a tint's colormap,
    /// or `None` to leave the built-in colour. It is never asked for water, which has no colormap.
    pub fn from_colormaps(sample: &dyn Fn(BiomeTint, u8, u8) -> Option<[u8; 3]>) -> Self {
        let mut channels = [0; _];
        for (index, colour) in channels.as_chunks_mut().0.iter_mut().enumerate() {
            let facts = &BUILT_IN[index / TINTS.len()];
            let tint = TINTS[index % TINTS.len()];
            let [x, y] = colormap_pixel(facts);
            let unmodified = match facts.colours[tint as usize] {
                Source::Map(built_in) => sample(tint, x, y).unwrap_or(rgb(built_in)),
                Source::Own(own) => rgb(own),
            };
            let is_darkened =
                tint == BiomeTint::Grass && facts.grass_modifier == GrassModifier::DarkForest;
            *colour = if is_darkened { darkened(unmodified) } else { unmodified };
        }
        Self { channels }
    }

    /// The colour of plains.
    pub fn default_colour(&self, tint: BiomeTint) -> [u8; 3] {
        self.colour(PLAINS, tint)
    }

    /// The colour of a built-in biome. The patches of a swamp's grass take its place.
    #[inline]
    pub(super) fn colour(&self, id: u8, tint: BiomeTint) -> [u8; 3] {
        self.channels.as_chunks().0[usize::from(id) * TINTS.len() + tint as usize]
    }
}

impl Default for BiomePalette {
    fn default() -> Self {
        Self::from_colormaps(&|_, _, _| None)
    }
}

/// Where a colormap has a biome's climate. The game works this out in 64 bits, and truncates.
fn colormap_pixel(facts: &Facts) -> [u8; 2] {
    let temperature = f64::from(facts.temperature).clamp(0.0, 1.0);
    let humidity = f64::from(facts.downfall).clamp(0.0, 1.0) * temperature;
    [temperature, humidity].map(|value| ((1.0 - value) * 255.0) as u8)
}

/// Halfway to the dark green of a dark forest.
fn darkened([red, green, blue]: [u8; 3]) -> [u8; 3] {
    rgb(((u32::from_be_bytes([0, red, green, blue]) & 0xfefefe) + 0x28340a) >> 1)
}

fn rgb(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}
