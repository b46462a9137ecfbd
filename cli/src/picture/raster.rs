//! An orthographic view, and the pixels that a triangle covers in it.

use std::ops::Range;

use glam::{Mat3, Vec2, Vec3};

/// Steps within a pixel. Whole numbers leave neither gaps nor overlaps along a shared edge.
const STEPS: i64 = 256;

/// Takes a point to pixels across and down, and to blocks away from the eye.
pub struct View {
    matrix: Mat3,
    shift: Vec3,
    pub width: usize,
    pub height: usize,
    /// Pixels to a block.
    pub scale: f32,
}

/// What a view along one direction has to take in.
pub struct Framing {
    axes: Mat3,
    min: Vec3,
    max: Vec3,
}

impl Framing {
    pub fn new(forward: Vec3) -> Self {
        let right = forward.cross(Vec3::Y).normalize();
        let axes = Mat3::from_cols(right, forward.cross(right), forward).transpose();
        Self { axes, min: Vec3::INFINITY, max: Vec3::NEG_INFINITY }
    }

    pub fn include(&mut self, point: Vec3) {
        let point = self.axes * point;
        self.min = self.min.min(point);
        self.max = self.max.max(point);
    }

    /// A view of everything with a margin, whose longer side has `pixels`. Both sides are even.
    pub fn fit(&self, pixels: usize) -> View {
        let extent = (self.max - self.min).truncate().max(Vec2::ONE);
        let extent = extent + 0.08 * extent.max_element();
        let scale = pixels as f32 / extent.max_element();
        let size = (extent * scale / 2.0).round().max(Vec2::ONE) * 2.0;
        let stretch = Vec3::new(scale, scale, 1.0);
        View {
            matrix: Mat3::from_diagonal(stretch) * self.axes,
            shift: (size / 2.0).extend(0.0) - self.min.midpoint(self.max) * stretch,
            width: size.x as usize,
            height: size.y as usize,
            scale,
        }
    }
}

impl View {
    pub fn project(&self, point: Vec3) -> Vec3 {
        self.matrix * point + self.shift
    }

    /// Calls `fragment` with the index, the depth and the corners' weights of each pixel in a
    /// triangle. One that is not counter-clockwise from the eye covers none.
    pub fn cover(&self, corners: [Vec3; 3], mut fragment: impl FnMut(usize, f32, Vec3)) {
        let corners = corners.map(|corner| self.project(corner));
        let depths = Vec3::from(corners.map(|corner| corner.z));
        let [first, second, third] = corners.map(SubPixel::of);
        let area = Edge { from: first, to: second }.side_of(third);
        if area <= 0 {
            return;
        }
        // The edge opposite each corner, whose distance gives that corner's weight.
        let edges = [
            Edge { from: second, to: third },
            Edge { from: third, to: first },
            Edge { from: first, to: second },
        ];
        let least_sides = edges.map(Edge::least_side);
        for y in pixels_spanning([first.y, second.y, third.y], self.height) {
            for x in pixels_spanning([first.x, second.x, third.x], self.width) {
                let centre = SubPixel { x: x * STEPS + STEPS / 2, y: y * STEPS + STEPS / 2 };
                let sides = edges.map(|edge| edge.side_of(centre));
                if (0..3).all(|edge| sides[edge] >= least_sides[edge]) {
                    let weights = Vec3::from(sides.map(|side| side as f32)) / area as f32;
                    fragment(y as usize * self.width + x as usize, weights.dot(depths), weights);
                }
            }
        }
    }
}

/// A point of the picture, in [`STEPS`] of a pixel.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct SubPixel {
    x: i64,
    y: i64,
}

impl SubPixel {
    fn of(point: Vec3) -> Self {
        Self { x: (point.x * STEPS as f32) as i64, y: (point.y * STEPS as f32) as i64 }
    }
}

#[derive(Clone, Copy)]
struct Edge {
    from: SubPixel,
    to: SubPixel,
}

impl Edge {
    /// Twice the area of the triangle that it makes with a point: positive on its inner side.
    fn side_of(self, point: SubPixel) -> i64 {
        let Edge { from, to } = self;
        (to.y - from.y) * (point.x - from.x) - (to.x - from.x) * (point.y - from.y)
    }

    /// The least [`Self::side_of`] that counts as inside. Two triangles run along a shared edge in
    /// opposite directions, so only one owns the pixels that lie exactly on it.
    fn least_side(self) -> i64 {
        (self.from < self.to).into()
    }
}

/// The pixels, up to `limit`, whose centres lie between the least and the greatest of some coordinates.
fn pixels_spanning(coordinates: [i64; 3], limit: usize) -> Range<i64> {
    let pixel = |coordinate: i64| ((coordinate + STEPS / 2) / STEPS).clamp(0, limit as i64);
    let least = coordinates.into_iter().fold(i64::MAX, i64::min);
    let greatest = coordinates.into_iter().fold(i64::MIN, i64::max);
    pixel(least - 1)..pixel(greatest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_covers_each_pixel_once_from_the_front_and_none_from_behind() {
        let [a, b, c, d] = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y];
        for (forward, pixels) in [(Vec3::NEG_Z, 100 * 100), (Vec3::Z, 0)] {
            let mut framing = Framing::new(forward);
            [a, c].into_iter().for_each(|corner| framing.include(corner));
            let mut covered = Vec::new();
            for triangle in [[a, b, c], [a, c, d]] {
                framing.fit(108).cover(triangle, |pixel, _, _| covered.push(pixel));
            }
            covered.sort_unstable();
            assert!(covered.len() == pixels && covered.windows(2).all(|pair| pair[0] < pair[1]));
        }
    }
}
