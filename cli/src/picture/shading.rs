//! The look of a picture: sun, sky, lamps and backdrop, all in linear colour.

use glam::{Mat3, Vec3, Vec4};
use voxrt::mesh::{Triangles, brightness};

const SUNLIGHT: Vec3 = Vec3::new(1.0, 0.92, 0.76);
const SKYLIGHT: Vec3 = Vec3::new(0.62, 0.68, 0.8);
const LAMPLIGHT: Vec3 = Vec3::new(1.5, 1.15, 0.75);

/// A triangle with the light at its corners worked out.
pub struct Lit {
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    pub alpha: f32,
    /// The colour of each corner in shadow.
    pub shaded: Mat3,
    /// What the sun adds to that.
    pub sunlit: Mat3,
}

pub struct Lamps {
    /// Toward the sun.
    pub sun: Vec3,
    pub has_sky: bool,
}

impl Lamps {
    /// Lights the triangle of three vertices, whose block gives light at the level `emission`.
    pub fn light(&self, mesh: &Triangles, at: [usize; 3], origin: Vec3, emission: u8) -> Lit {
        let normal = Vec3::from(mesh.normals[at[0]]);
        let colour = Vec4::from(mesh.colours[at[0]]);
        let toward_sun = normal.dot(self.sun);
        // Sides differ a little even in shadow, or their edges would vanish.
        let exposure = 0.8 + 0.12 * normal.y + 0.14 * toward_sun;
        let ambient = if self.has_sky { 0.08 } else { 0.3 };
        let glow = Vec3::splat(f32::from(emission) / 15.0 * 1.3);
        let corners = at.map(|at| {
            let [sky, block, open, _] = mesh.light[at];
            let level = |byte: u8| brightness(f32::from(byte) / 17.0, 0.0, 1.0);
            let lamp = match mesh.light_colours.get(at) {
                Some(&[r, g, b, _]) => Vec3::from([r, g, b].map(level)) * LAMPLIGHT.y,
                None => LAMPLIGHT * level(block),
            };
            let sky = level(sky);
            let shade = brightness(15.0, f32::from(255 - open) / 85.0, 1.0);
            let light = ambient + SKYLIGHT * sky + lamp * (1.0 - 0.8 * sky);
            let sun = SUNLIGHT * (toward_sun.max(0.0) * sky * shade);
            [(light * exposure * shade).max(glow), sun].map(|light| light * colour.truncate())
        });
        let [shaded, sunlit] =
            [0, 1].map(|i| Mat3::from_cols(corners[0][i], corners[1][i], corners[2][i]));
        let corners = at.map(|at| origin + Vec3::from(mesh.positions[at]));
        Lit { corners, normal, alpha: colour.w, shaded, sunlit }
    }

    /// The backdrop at a share of the way down.
    pub fn backdrop(&self, down: f32) -> Vec3 {
        let [top, bottom] = match self.has_sky {
            true => [[0.3, 0.5, 0.85], [0.82, 0.86, 0.9]],
            false => [[0.004, 0.005, 0.014], [0.025, 0.022, 0.04]],
        };
        Vec3::from(top).lerp(bottom.into(), down)
    }
}

/// A factor near 1 that differs from cell to cell, so that blocks show within a merged quad.
pub fn grain(point: Vec3) -> f32 {
    let cell = point.floor().as_ivec3().to_array();
    let mix = |hash: u32, part: i32| (hash.rotate_left(15) ^ part as u32).wrapping_mul(0x9e37_79b1);
    let hash = mix(cell.into_iter().fold(1, mix), 0);
    0.94 + 0.12 * (hash >> 24) as f32 / 255.0
}

/// A linear value as sRGB. The brightest are rolled off, so that snow in the sun keeps its shape.
pub fn to_srgb(value: f32) -> u8 {
    let value = if value > 0.7 { 1.0 - 0.09 / (value - 0.4) } else { value };
    let encoded =
        if value < 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 };
    (encoded * 255.0 + 0.5) as u8
}
