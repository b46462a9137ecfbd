//! The icon of a block: its north side, its east side and its top, with no perspective.

use glam::{Mat3, Vec2, Vec3};
use voxrt_bridge::{Batch, Layer, Quad};

use super::canvas::{Canvas, Colour, Rect, times};
use super::raster::{Face, Projected, Texels, rasterise_on};
use crate::drawing::srgb_of;

/// The degrees by which a block is turned to the left, and then tipped forward.
const TURN: f32 = 135.0;
const TIP: f32 = 30.0;
/// The turn at which both of a plant's crossed quads show.
const PLANT_TURN: f32 = 112.0;
/// The blocks that an icon spans. A cube just fits.
const SPAN: f32 = 1.6;
/// The same for a small block, which is shown larger.
const LEAST_SPAN: f32 = 1.0;
/// More than any corner lies behind the origin.
const DEPTH: f32 = 8.0;

/// An icon of so many pixels along each side. It has none if the block has no quads.
pub fn icon_of(batches: &[Batch], atlas: Texels, side: i32) -> Canvas {
    let mut quads = batches.iter().flat_map(|batch| &batch.quads);
    let is_diagonal = |[x, _, z]: [i8; 3]| x != 0 && z != 0;
    let turn = if quads.any(|quad| is_diagonal(quad.0[0].normal)) { PLANT_TURN } else { TURN };
    // To the right, up, and toward the viewer.
    let view = Mat3::from_rotation_x(TIP.to_radians()) * Mat3::from_rotation_y(turn.to_radians());
    let vertices = batches.iter().flat_map(|batch| &batch.quads).flat_map(|quad| &quad.0);
    let points = vertices.map(|vertex| (view * Vec3::from(vertex.position)).truncate());
    let bounds = points.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let Some((min, max)) = bounds else { return Canvas::default() };
    let size = (max - min).max_element();
    let is_cube_wide = max.x - min.x > std::f32::consts::SQRT_2 * 0.99;
    let span = size.max(if is_cube_wide { SPAN } else { LEAST_SPAN });

    // It is drawn at twice its size, for smooth edges.
    let doubled = 2.0 * side as f32;
    let project = |position: [f32; 3]| {
        let point = view * Vec3::from(position);
        let from_middle = (point.truncate() - (min + max) / 2.0) / span;
        let pixel = (from_middle * Vec2::new(1.0, -1.0) + 0.5) * doubled;
        Projected { pixel, nearness: DEPTH + point.z, weight: 1.0 }
    };
    let mut faces = Vec::new();
    for batch in batches {
        faces.extend(batch.quads.iter().map(|Quad(corners)| {
            let normal = Vec3::from(corners[0].normal.map(f32::from)).normalize_or_zero();
            Face {
                corners: corners.map(|vertex| project(vertex.position)),
                uvs: corners.map(|vertex| vertex.uv),
                texels: atlas,
                colour: lit(corners[0].colour, Vec3::splat(shade_of(normal))),
                is_translucent: batch.layer == Layer::Translucent,
            }
        }));
    }
    rasterise_on(&faces, Rect::new(0, 0, 2 * side, 2 * side)).halved()
}

/// The share of the light that a face gets: all on top, and less on each of the two sides.
pub fn shade_of(normal: Vec3) -> f32 {
    let squared = normal * normal;
    let vertical = if normal.y > 0.0 { 1.0 } else { 0.3 };
    squared.dot(Vec3::new(0.74, vertical, 0.5))
}

/// An sRGB colour in a linear light.
pub fn lit([red, green, blue, alpha]: Colour, light: Vec3) -> Colour {
    let [by_red, by_green, by_blue] = light.to_array().map(srgb_of);
    [times(red, by_red), times(green, by_green), times(blue, by_blue), alpha]
}
