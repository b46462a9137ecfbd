//! The look of a picture: sun, sky, lamps and backdrop, all in linear colour.

use glam::{Mat3, Vec3};
use voxrt::BlockPos;
use voxrt::mesh::brightness;

use super::scene::Triangle;

const SUNLIGHT: Vec3 = Vec3::new(1.0, 0.92, 0.76);
const SKYLIGHT: Vec3 = Vec3::new(0.62, 0.68, 0.8);
const LAMPLIGHT: Vec3 = Vec3::new(1.5, 1.15, 0.75);

/// The colours at the top of a picture and at its bottom.
const DAY_BACKDROP: [[f32; 3]; 2] = [[0.3, 0.5, 0.85], [0.82, 0.86, 0.9]];
const NIGHT_BACKDROP: [[f32; 3]; 2] = [[0.004, 0.005, 0.014], [0.025, 0.022, 0.04]];

/// The light at the corners of a triangle, times its colour.
pub struct CornerColours {
    /// The colour of each corner in shadow.
    pub shaded: Mat3,
    /// What the sun adds to that.
    pub sunlit: Mat3,
}

pub struct Lighting {
    /// Toward the sun.
    pub sun: Vec3,
    pub has_sky: bool,
}

impl Lighting {
    pub fn light(&self, triangle: &Triangle) -> CornerColours {
        let &Triangle { mesh, vertices, emission, .. } = triangle;
        let normal = Vec3::from(mesh.normals[vertices[0]]);
        let colour = triangle.skin().colour.truncate();
        let toward_sun = normal.dot(self.sun);
        // Sides differ a little even in shadow, or their edges would vanish. With no sun they differ more.
        let exposure = if self.has_sky {
            0.8 + 0.12 * normal.y + 0.14 * toward_sun
        } else {
            0.8 + 0.4 * toward_sun
        };
        let ambient = if self.has_sky { 0.08 } else { 0.3 };
        let glow = Vec3::splat(f32::from(emission) / 15.0 * 1.3);
        let mut shaded = Mat3::ZERO;
        let mut sunlit = Mat3::ZERO;
        for (corner, vertex) in vertices.into_iter().enumerate() {
            let [sky, block, openness, _] = mesh.light[vertex];
            let lamp = match mesh.light_colours.get(vertex) {
                Some(&[red, green, blue, _]) => {
                    Vec3::from([red, green, blue].map(intensity)) * LAMPLIGHT.y
                }
                None => LAMPLIGHT * intensity(block),
            };
            let sky = intensity(sky);
            // Ambient occlusion, from 0 to 3.
            let occlusion = f32::from(255 - openness) / 85.0;
            let shade = brightness(15.0, occlusion, 1.0);
            let light = ambient + SKYLIGHT * sky + lamp * (1.0 - 0.8 * sky);
            *shaded.col_mut(corner) = (light * exposure * shade).max(glow) * colour;
            *sunlit.col_mut(corner) = SUNLIGHT * (toward_sun.max(0.0) * sky * shade) * colour;
        }
        CornerColours { shaded, sunlit }
    }

    /// The backdrop at a share of the way down.
    pub fn backdrop(&self, down: f32) -> Vec3 {
        let [top, bottom] = if self.has_sky { DAY_BACKDROP } else { NIGHT_BACKDROP };
        Vec3::from(top).lerp(bottom.into(), down)
    }
}

/// How bright a vertex's light is. Its byte counts seventeenths of a level.
fn intensity(byte: u8) -> f32 {
    brightness(f32::from(byte) / 17.0, 0.0, 1.0)
}

/// A factor near 1 that differs from cell to cell, so that blocks show within a merged quad.
pub fn grain(cell: BlockPos) -> f32 {
    let mix = |hash: u32, part: i32| (hash.rotate_left(15) ^ part as u32).wrapping_mul(0x9e37_79b1);
    let hash = mix(cell.to_array().into_iter().fold(1, mix), 0);
    let [best_mixed, ..] = hash.to_be_bytes();
    0.94 + 0.12 * f32::from(best_mixed) / 255.0
}

/// A linear value as sRGB. The brightest are rolled off, so that snow in the sun keeps its shape.
pub fn to_srgb(value: f32) -> u8 {
    let value = if value > 0.7 { 1.0 - 0.09 / (value - 0.4) } else { value };
    let encoded =
        if value < 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 };
    (encoded * 255.0 + 0.5) as u8
}
