//! An orthographic view, and the pixels that a triangle covers in it.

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
        (self.min, self.max) = (self.min.min(point), self.max.max(point));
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
        let [a, b, c] = corners.map(|at| [at.x, at.y].map(|part| (part * STEPS as f32) as i64));
        let side = |from: [i64; 2], to: [i64; 2], at: [i64; 2]| {
            (to[1] - from[1]) * (at[0] - from[0]) - (to[0] - from[0]) * (at[1] - from[1])
        };
        let area = side(a, b, c);
        if area <= 0 {
            return;
        }
        let edges = [(b, c), (c, a), (a, b)];
        // Of two triangles, only one owns the pixels that lie exactly on their edge.
        let least = edges.map(|(from, to)| i64::from(from < to));
        let span = |i: usize, limit: usize| {
            let pixel = |at: i64| ((at + STEPS / 2) / STEPS).clamp(0, limit as i64);
            pixel(a[i].min(b[i]).min(c[i]) - 1)..pixel(a[i].max(b[i]).max(c[i]))
        };
        for y in span(1, self.height) {
            for x in span(0, self.width) {
                let centre = [x * STEPS + STEPS / 2, y * STEPS + STEPS / 2];
                let sides = edges.map(|(from, to)| side(from, to, centre));
                if (0..3).all(|i| sides[i] >= least[i]) {
                    let weights = Vec3::from(sides.map(|side| side as f32)) / area as f32;
                    fragment(y as usize * self.width + x as usize, weights.dot(depths), weights);
                }
            }
        }
    }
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
