//! *Baking*: working out where the corners of an element's face lie, and what they show.

use voxrt_core::Face;
use voxrt_core::internal::wardrobe::PackFace;

use super::blockstate::Placement;
use super::element::{Element, ElementFace, Rotation};

/// The corners of a picture, counter-clockwise from the top left.
const PICTURE_CORNERS: [[f64; 2]; 4] = [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]];

/// A face with no surface and no layer yet, unless it has no area.
pub fn bake(element: &Element, face: &ElementFace, placement: Placement) -> Option<PackFace> {
    let corners = PICTURE_CORNERS.map(|uv| {
        let in_box = point_on_side(face.side, uv);
        [0, 1, 2].map(
            |axis| if in_box[axis] == 0.0 { element.from[axis] } else { element.to[axis] } / 16.0,
        )
    });
    let mut uvs = match face.uv {
        Some([left, top, right, bottom]) => {
            [[left, top], [left, bottom], [right, bottom], [right, top]]
                .map(|uv| uv.map(|it| it / 16.0))
        }
        None => corners.map(|corner| default_uv(face.side, corner)),
    };
    uvs.rotate_left(face.rotation.into());
    let rotated =
        element.rotation.as_ref().map_or(corners, |it| corners.map(|corner| it.apply(corner)));
    let mut baked = PackFace {
        corners: rotated.map(|corner| corner.map(snapped)),
        uvs: uvs.map(|uv| uv.map(snapped)),
        cull: face.cull,
        surface: 0,
        layer: None,
        emission: element.emission,
        lit_as: element.lit_as,
    };
    if placement.locks_uvs {
        baked.uvs = locked_uvs(baked, face.side, placement.turns);
    }
    let has_area = baked.area_normal().iter().any(|part| part.abs() > 1e-10);
    has_area.then(|| baked.turned(placement.turns).in_order())
}

/// Rounds to a grid on which quarter turns are exact, and which hides the error of a sine.
fn snapped(length: f64) -> f32 {
    const STEPS: f64 = (1 << 20) as f64;
    // Adding zero makes −0 into 0, so that equal faces have equal bytes.
    ((length * STEPS).round() / STEPS) as f32 + 0.0
}

/// What a point shows of a texture that lies upright on one side of the whole cell.
fn default_uv(side: Face, [x, y, z]: [f64; 3]) -> [f64; 2] {
    match side {
        Face::Down => [x, 1.0 - z],
        Face::Up => [x, z],
        Face::North => [1.0 - x, 1.0 - y],
        Face::South => [x, 1.0 - y],
        Face::West => [z, 1.0 - y],
        Face::East => [1.0 - z, 1.0 - y],
    }
}

/// The reverse of [`default_uv`], for a point in that side.
fn point_on_side(side: Face, [u, v]: [f64; 2]) -> [f64; 3] {
    match side {
        Face::Down => [u, 0.0, 1.0 - v],
        Face::Up => [u, 1.0, v],
        Face::North => [1.0 - u, 1.0 - v, 0.0],
        Face::South => [u, 1.0 - v, 1.0],
        Face::West => [0.0, 1.0 - v, u],
        Face::East => [1.0, 1.0 - v, 1.0 - u],
    }
}

/// The UVs that keep a face's texture aligned with the world when it is turned. Each is taken as a
/// point in its side of the cell, is turned, and is read again on the side where it lands.
fn locked_uvs(face: PackFace, side: Face, turns: [u8; 3]) -> [[f32; 2]; 4] {
    let corners = face.uvs.map(|uv| point_on_side(side, uv.map(f64::from)).map(snapped));
    let turned = PackFace { corners, cull: Some(side), ..face }.turned(turns);
    let new_side = turned.cull.unwrap_or(side);
    turned.corners.map(|corner| default_uv(new_side, corner.map(f64::from)).map(snapped))
}

impl Rotation {
    /// Takes and gives a point in blocks.
    fn apply(&self, point: [f64; 3]) -> [f64; 3] {
        let mut from_origin = [0, 1, 2].map(|axis| point[axis] - self.origin[axis] / 16.0);
        if self.rescales {
            for (axis, length) in from_origin.iter_mut().enumerate() {
                let turned_unit = self.turn([0, 1, 2].map(|other| f64::from(other == axis)));
                *length /= turned_unit.into_iter().map(f64::abs).fold(0.0, f64::max);
            }
        }
        let turned = self.turn(from_origin);
        [0, 1, 2].map(|axis| turned[axis] + self.origin[axis] / 16.0)
    }

    fn turn(&self, mut vector: [f64; 3]) -> [f64; 3] {
        for (axis, &degrees) in self.angles.iter().enumerate().filter(|(_, angle)| **angle != 0.0) {
            let (sin, cos) = libm::sincos(degrees.to_radians());
            // The two axes of the plane in which it turns.
            let [first, second] = [(axis + 1) % 3, (axis + 2) % 3];
            (vector[first], vector[second]) = (
                vector[first] * cos - vector[second] * sin,
                vector[first] * sin + vector[second] * cos,
            );
        }
        vector
    }
}
