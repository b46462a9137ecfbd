//! Veins of ore. Each lies within one section.

use std::ops::Range;

use crate::canvas::{Canvas, Kind};
use crate::field::Dice;

struct Ore {
    kind: Kind,
    host: Kind,
    /// The heights at which a vein may start.
    heights: Range<i32>,
    /// In each section.
    veins: u8,
    /// The steps of the random walk that makes a vein.
    length: u8,
}

const ORES: [Ore; 8] = [
    Ore { kind: Kind::Coal, host: Kind::Stone, heights: 8..200, veins: 3, length: 14 },
    Ore { kind: Kind::Copper, host: Kind::Stone, heights: 16..80, veins: 2, length: 10 },
    Ore { kind: Kind::Iron, host: Kind::Stone, heights: 0..128, veins: 2, length: 8 },
    Ore { kind: Kind::Gold, host: Kind::Stone, heights: 0..28, veins: 1, length: 6 },
    Ore { kind: Kind::DeepIron, host: Kind::Deepslate, heights: -40..0, veins: 2, length: 8 },
    Ore { kind: Kind::DeepGold, host: Kind::Deepslate, heights: -60..0, veins: 1, length: 7 },
    Ore { kind: Kind::DeepRedstone, host: Kind::Deepslate, heights: -63..-16, veins: 2, length: 7 },
    Ore { kind: Kind::DeepDiamond, host: Kind::Deepslate, heights: -63..-36, veins: 1, length: 4 },
];

pub(crate) fn scatter(canvas: &mut Canvas, mut dice: Dice) {
    for ore in &ORES {
        for _ in 0..ore.veins {
            let mut place = [dice.below(16), canvas.bottom + dice.below(16), dice.below(16)];
            if !ore.heights.contains(&place[1]) {
                continue;
            }
            for _ in 0..ore.length {
                canvas.replace(place, ore.host, ore.kind);
                let step = dice.below(6);
                place[(step >> 1) as usize] += (step & 1) * 2 - 1;
            }
        }
    }
}
