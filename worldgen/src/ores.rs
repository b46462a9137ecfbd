//! Veins of ore. Each lies within one section.

use std::ops::Range;

use crate::canvas::{Canvas, Material};
use crate::random::Rng;

struct Ore {
    material: Material,
    /// The rock that it replaces.
    host: Material,
    /// The heights at which a vein may start.
    heights: Range<i32>,
    /// In each section.
    veins: u8,
    /// The steps of the random walk that makes a vein.
    length: u8,
}

const ORES: [Ore; 8] = [
    Ore { material: Material::Coal, host: Material::Stone, heights: 8..200, veins: 3, length: 14 },
    Ore {
        material: Material::Copper,
        host: Material::Stone,
        heights: 16..80,
        veins: 2,
        length: 10,
    },
    Ore { material: Material::Iron, host: Material::Stone, heights: 0..128, veins: 2, length: 8 },
    Ore { material: Material::Gold, host: Material::Stone, heights: 0..28, veins: 1, length: 6 },
    Ore {
        material: Material::DeepIron,
        host: Material::Deepslate,
        heights: -40..0,
        veins: 2,
        length: 8,
    },
    Ore {
        material: Material::DeepGold,
        host: Material::Deepslate,
        heights: -60..0,
        veins: 1,
        length: 7,
    },
    Ore {
        material: Material::DeepRedstone,
        host: Material::Deepslate,
        heights: -63..-16,
        veins: 2,
        length: 7,
    },
    Ore {
        material: Material::DeepDiamond,
        host: Material::Deepslate,
        heights: -63..-36,
        veins: 1,
        length: 4,
    },
];

/// Paints the veins of one section, each as a random walk.
pub(crate) fn scatter(canvas: &mut Canvas, mut rng: Rng) {
    for ore in &ORES {
        for _ in 0..ore.veins {
            let mut position = [rng.below(16), canvas.bottom + rng.below(16), rng.below(16)];
            if !ore.heights.contains(&position[1]) {
                continue;
            }
            for _ in 0..ore.length {
                canvas.replace(position, ore.host, ore.material);
                let step = rng.below(6);
                let axis = step as usize / 2;
                position[axis] += if step % 2 == 0 { -1 } else { 1 };
            }
        }
    }
}
