//! The pixels that a triangle covers in a view.

use std::ops::Range;

use glam::{Mat3, Vec3, Vec4};

use super::view::View;

/// Steps within a pixel. Whole numbers leave neither gaps nor overlaps along a shared edge.
const STEPS: i64 = 256;
/// What is nearer to an eye than this many blocks is cut away.
const NEAR: f32 = 0.05;

/// A pixel that a triangle covers.
pub struct Fragment<'a> {
    /// Its index, row by row from the top.
    pub pixel: usize,
    /// How far ahead of the eye the triangle is there, in blocks.
    pub depth: f32,
    /// The share that each corner has in it.
    pub weights: Vec3,
    /// The weights over w. Unlike the weights themselves, these change evenly from pixel to pixel.
    even_weights: Vec3,
    /// What they change by, one pixel across and one down.
    even_steps: &'a [Vec3; 2],
}

impl Fragment<'_> {
    /// How quickly the weights change, across and down, for each pixel.
    pub fn slopes(&self) -> [Vec3; 2] {
        let w = self.even_weights.element_sum().recip();
        self.even_steps.map(|step| (step - self.weights * step.element_sum()) * w)
    }
}

/// A projected corner of what is left of a triangle.
#[derive(Clone, Copy)]
struct Corner {
    place: Vec4,
    /// The share that each corner of the whole triangle has in it.
    weights: Vec3,
}

impl View {
    /// Calls `paint` for each pixel in a triangle. One that is not counter-clockwise from the eye
    /// covers none.
    pub fn cover(&self, corners: [Vec3; 3], mut paint: impl FnMut(Fragment)) {
        let corners = [0, 1, 2].map(|index| Corner {
            place: self.project(corners[index]),
            weights: Vec3::AXES[index],
        });
        let depths = Vec3::from(corners.map(|corner| corner.place.z));
        let is_near = corners.map(|corner| corner.place.w < NEAR);
        if !is_near.contains(&true) {
            return self.cover_part(corners, depths, &mut paint);
        }
        let mut polygon = Vec::new();
        for (index, next) in [(0, 1), (1, 2), (2, 0)] {
            match (is_near[index], is_near[next]) {
                (false, false) => polygon.push(corners[index]),
                (false, true) => {
                    polygon.extend([corners[index], cut(corners[index], corners[next])])
                }
                (true, false) => polygon.push(cut(corners[next], corners[index])),
                (true, true) => {}
            }
        }
        for index in 2..polygon.len() {
            self.cover_part([polygon[0], polygon[index - 1], polygon[index]], depths, &mut paint);
        }
    }

    /// The same for a part that lies ahead of the eye. `depths` are those of the whole triangle.
    fn cover_part(&self, corners: [Corner; 3], depths: Vec3, paint: &mut impl FnMut(Fragment)) {
        let [first, second, third] = corners.map(|corner| SubPixel::of(corner.place));
        let rows = pixels_spanning([first.y, second.y, third.y], self.height);
        let columns = pixels_spanning([first.x, second.x, third.x], self.width);
        if rows.is_empty() || columns.is_empty() {
            return;
        }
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
        let [a, b, c] = corners.map(|corner| corner.weights / corner.place.w / area as f32);
        let to_even_weights = |[first, second, third]: [i64; 3]| {
            Mat3::from_cols(a, b, c) * Vec3::new(first as f32, second as f32, third as f32)
        };
        let across = edges.map(|Edge { from, to }| (to.y - from.y) * STEPS);
        let down = edges.map(|Edge { from, to }| (from.x - to.x) * STEPS);
        let even_steps = &[across, down].map(to_even_weights);
        let least_sides = edges.map(Edge::least_side);
        for y in rows {
            let start = SubPixel { x: STEPS / 2, y: y * STEPS + STEPS / 2 };
            let starts = edges.map(|edge| edge.side_of(start));
            let mut inside = columns.clone();
            for edge in 0..3 {
                inside = where_not_negative(inside, starts[edge] - least_sides[edge], across[edge]);
            }
            for x in inside {
                let even_weights = to_even_weights([0, 1, 2].map(|at| starts[at] + x * across[at]));
                let weights = even_weights / even_weights.element_sum();
                let pixel = y as usize * self.width + x as usize;
                paint(Fragment {
                    pixel,
                    depth: weights.dot(depths),
                    weights,
                    even_weights,
                    even_steps,
                });
            }
        }
    }
}

/// Where an edge comes too near to the eye. Both of its triangles get just the same place.
fn cut(far: Corner, near: Corner) -> Corner {
    let share = (far.place.w - NEAR) / (far.place.w - near.place.w);
    Corner {
        place: far.place.lerp(near.place, share),
        weights: far.weights.lerp(near.weights, share),
    }
}

/// The part of a range in which `start + x * step` is 0 or more.
fn where_not_negative(range: Range<i64>, start: i64, step: i64) -> Range<i64> {
    match step {
        0 if start < 0 => 0..0,
        0 => range,
        1.. => range.start.max(-start.div_euclid(step))..range.end,
        _ => range.start..range.end.min(start.div_euclid(-step) + 1),
    }
}

/// A point of the picture, in [`STEPS`] of a pixel.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct SubPixel {
    x: i64,
    y: i64,
}

impl SubPixel {
    fn of(place: Vec4) -> Self {
        /// Products of steps up to this fit in 64 bits. It is two million pixels out.
        const LIMIT: i64 = 1 << 29;
        let steps = |at: f32| ((at / place.w * STEPS as f32) as i64).clamp(-LIMIT, LIMIT);
        Self { x: steps(place.x), y: steps(place.y) }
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
    use voxrt::physics::Look;

    use super::*;
    use crate::picture::view::Framing;

    #[test]
    fn a_square_covers_each_pixel_once_from_the_front_and_none_from_behind() {
        let [a, b, c, d] = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y];
        for (yaw, pixels) in [(180.0, 100 * 100), (0.0, 0)] {
            let mut framing = Framing::new(Look { yaw, pitch: 0.0 });
            [a, c].into_iter().for_each(|corner| framing.include(corner));
            let mut covered = Vec::new();
            for triangle in [[a, b, c], [a, c, d]] {
                framing.fit(108).cover(triangle, |fragment| covered.push(fragment.pixel));
            }
            covered.sort_unstable();
            assert!(covered.len() == pixels && covered.windows(2).all(|pair| pair[0] < pair[1]));
        }
    }

    #[test]
    fn a_floor_that_reaches_behind_the_eye_is_seen_once_in_each_pixel_where_its_ray_lands() {
        let view = View::from_eye(Vec3::Y, Look { yaw: 0.0, pitch: 0.0 }, 90.0, 64);
        let [a, b, c, d] = [[-99.0, -9.0], [-99.0, 99.0], [99.0, 99.0], [99.0, -9.0]]
            .map(|[x, z]| Vec3::new(x, 0.0, z));
        let mut covered = Vec::new();
        for triangle @ [first, second, third] in [[a, b, c], [a, c, d]] {
            view.cover(triangle, |fragment| {
                let corners = Mat3::from_cols(first, second, third);
                let below_horizon = (fragment.pixel / 64) as f32 + 0.5 - 18.0;
                let ahead = 32.0 / below_horizon;
                let is_near = |found: f32, wanted: f32| (found / wanted - 1.0).abs() < 0.02;
                assert!(is_near((corners * fragment.weights).z, ahead));
                assert!(is_near(fragment.depth, ahead));
                assert!(is_near((corners * fragment.slopes()[1]).z, -ahead / below_horizon));
                covered.push(fragment.pixel);
            });
        }
        covered.sort_unstable();
        assert_eq!(covered, Vec::from_iter(18 * 64..36 * 64));
    }
}
