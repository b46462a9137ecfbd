//! The lie of the land, on a scale of many blocks.

use std::convert::identity;

use crate::field::{Dice, Field, ease, lerp};

/// The height above the sea, by how far inland a place is. The flat part makes beaches.
const SHORE: [(f64, f64); 7] = [
    (-1.0, -44.0),
    (-0.42, -24.0),
    (-0.24, -7.0),
    (-0.16, 0.0),
    (-0.1, 3.0),
    (0.2, 11.0),
    (1.0, 30.0),
];

#[derive(Clone, Debug)]
pub(crate) struct Relief {
    continents: Field,
    hills: Field,
    roughness: Field,
    ranges: Field,
    ridges: Field,
    rivers: Field,
    woods: Field,
    flora: Field,
    openings: Field,
}

/// What varies slowly enough to be sampled every few blocks and blended.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Land {
    /// Above the sea's surface.
    pub height: f32,
    /// The height of the small bumps on it.
    pub bumpiness: f32,
    /// Above 0 is woodland.
    pub woods: f32,
    /// Chooses among the kinds of tree and flower.
    pub flora: f32,
    /// Above 0, caves may break the surface.
    pub openings: f32,
}

impl Relief {
    pub fn new(dice: &mut Dice) -> Self {
        Self {
            continents: dice.field(),
            hills: dice.field(),
            roughness: dice.field(),
            ranges: dice.field(),
            ridges: dice.field(),
            rivers: dice.field(),
            woods: dice.field(),
            flora: dice.field(),
            openings: dice.field(),
        }
    }

    pub fn at(&self, x: i32, z: i32) -> Land {
        let at = [x, z].map(f64::from);
        let continent = self.continents.layered(at, 560.0, 5, identity) + 0.04;
        let inland = ease(-0.14, 0.12, continent);
        let rough = ease(-0.5, 0.5, self.roughness.flat(at, 260.0));
        let hills = self.hills.layered(at, 96.0, 3, identity);
        let mut height =
            shore(continent) + (hills + 0.25 * inland) * (4.0 + (6.0 + 28.0 * rough) * inland);

        let range = self.ranges.layered(at, 480.0, 2, identity);
        let mountains = ease(0.02, 0.5, range) * ease(-0.16, 0.2, continent);
        if mountains > 0.0 {
            let crest = |noise: f64| (1.0 - noise.abs()) * (1.0 - noise.abs());
            height += mountains * (10.0 + 150.0 * self.ridges.layered(at, 190.0, 4, crest));
        }

        // A river runs where its noise is 0, in a valley that ends at the foot of the mountains.
        let bank = self.rivers.layered(at, 620.0, 4, identity).abs();
        let valley = (1.0 - ease(0.0, 0.1, bank)) * (1.0 - ease(0.0, 0.3, mountains));
        height -= valley * (height + 4.0).max(0.0);
        Land {
            height: height as f32,
            bumpiness: (0.6 + 2.2 * mountains) as f32,
            woods: self.woods.layered(at, 170.0, 2, identity) as f32,
            flora: self.flora.flat(at, 70.0) as f32,
            openings: (self.openings.flat(at, 60.0) - 0.3) as f32,
        }
    }
}

fn shore(continent: f64) -> f64 {
    let next = SHORE.partition_point(|&(at, _)| at < continent).clamp(1, SHORE.len() - 1);
    let ((left, low), (right, high)) = (SHORE[next - 1], SHORE[next]);
    low + (high - low) * (continent - left) / (right - left)
}

impl Land {
    #[inline]
    pub fn toward(&self, other: &Land, share: f32) -> Land {
        Land {
            height: lerp(self.height, other.height, share),
            bumpiness: lerp(self.bumpiness, other.bumpiness, share),
            woods: lerp(self.woods, other.woods, share),
            flora: lerp(self.flora, other.flora, share),
            openings: lerp(self.openings, other.openings, share),
        }
    }
}
