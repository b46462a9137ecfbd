//! The lie of the land, on a scale of many blocks.
//!
//! ```text
//!                                    /\/\       + ridges, where there are mountains
//!                      _   _     _  /    \      − valleys, along rivers
//!   ~~~~~~~~~~~~_____/ \_/ \~~~/ \/      \     + hills, higher inland
//!   ______-----                                  the shore's profile
//!      sea      beach   hills river  mountains
//! ```

use std::convert::identity;

use crate::noise::{Noise, lerp, smoothstep};
use crate::random::Rng;

/// A point on the profile of the shore.
#[derive(Clone, Copy)]
struct ShorePoint {
    /// The noise of continents, which rises inland.
    continent: f64,
    /// Above the sea's surface.
    height: f64,
}

/// The profile from the deep sea to far inland. The flat part makes beaches.
const SHORE: [ShorePoint; 7] = [
    ShorePoint { continent: -1.0, height: -44.0 },
    ShorePoint { continent: -0.42, height: -24.0 },
    ShorePoint { continent: -0.24, height: -7.0 },
    ShorePoint { continent: -0.16, height: 0.0 },
    ShorePoint { continent: -0.1, height: 3.0 },
    ShorePoint { continent: 0.2, height: 11.0 },
    ShorePoint { continent: 1.0, height: 30.0 },
];

#[derive(Clone, Debug)]
pub(crate) struct Relief {
    continents: Noise,
    hills: Noise,
    roughness: Noise,
    ranges: Noise,
    ridges: Noise,
    rivers: Noise,
    woods: Noise,
    flora: Noise,
    openings: Noise,
}

/// What varies slowly enough to be sampled every few blocks and blended.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Land {
    /// Above the sea's surface.
    pub height: f32,
    /// The noise of continents, which rises inland.
    pub continent: f32,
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
    pub fn new(rng: &mut Rng) -> Self {
        Self {
            continents: Noise::new(rng),
            hills: Noise::new(rng),
            roughness: Noise::new(rng),
            ranges: Noise::new(rng),
            ridges: Noise::new(rng),
            rivers: Noise::new(rng),
            woods: Noise::new(rng),
            flora: Noise::new(rng),
            openings: Noise::new(rng),
        }
    }

    pub fn at(&self, x: i32, z: i32) -> Land {
        let point = [x, z].map(f64::from);
        let continent = self.continents.fractal(point, 560.0, 5, identity) + 0.04;
        let inland = smoothstep(-0.14, 0.12, continent);
        let rough = smoothstep(-0.5, 0.5, self.roughness.sample_2d(point, 260.0));
        let hills = self.hills.fractal(point, 96.0, 3, identity);
        let hill_height = 4.0 + (6.0 + 28.0 * rough) * inland;
        let mut height = shore_height(continent) + (hills + 0.25 * inland) * hill_height;

        let range = self.ranges.fractal(point, 480.0, 2, identity);
        let mountains = smoothstep(0.02, 0.5, range) * smoothstep(-0.16, 0.2, continent);
        if mountains > 0.0 {
            let crest = |noise: f64| (1.0 - noise.abs()) * (1.0 - noise.abs());
            height += mountains * (10.0 + 150.0 * self.ridges.fractal(point, 190.0, 4, crest));
        }

        // A river runs where its noise is 0, in a valley that ends at the foot of the mountains.
        let bank = self.rivers.fractal(point, 620.0, 4, identity).abs();
        let valley = (1.0 - smoothstep(0.0, 0.1, bank)) * (1.0 - smoothstep(0.0, 0.3, mountains));
        height -= valley * (height + 4.0).max(0.0);
        Land {
            height: height as f32,
            continent: continent as f32,
            bumpiness: (0.6 + 2.2 * mountains) as f32,
            woods: self.woods.fractal(point, 170.0, 2, identity) as f32,
            flora: self.flora.sample_2d(point, 70.0) as f32,
            openings: (self.openings.sample_2d(point, 60.0) - 0.3) as f32,
        }
    }
}

fn shore_height(continent: f64) -> f64 {
    let next = SHORE.partition_point(|point| point.continent < continent).clamp(1, SHORE.len() - 1);
    let from = SHORE[next - 1];
    let to = SHORE[next];
    let rise = to.height - from.height;
    from.height + rise * (continent - from.continent) / (to.continent - from.continent)
}

impl Land {
    /// The blend at a fraction of the way to other land.
    #[inline]
    pub fn toward(&self, other: &Land, fraction: f32) -> Land {
        Land {
            height: lerp(self.height, other.height, fraction),
            continent: lerp(self.continent, other.continent, fraction),
            bumpiness: lerp(self.bumpiness, other.bumpiness, fraction),
            woods: lerp(self.woods, other.woods, fraction),
            flora: lerp(self.flora, other.flora, fraction),
            openings: lerp(self.openings, other.openings, fraction),
        }
    }
}
