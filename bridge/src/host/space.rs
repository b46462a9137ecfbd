//! Between the host's units, axes, origin and winding, and voxrt's.

use std::array::from_fn;

use crate::error::Result;
use crate::wire::checked;
use crate::{Bounds, BridgeError, Cells, Quad};

/// A direction along one of the host's axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Axis {
    X,
    Y,
    Z,
    NegativeX,
    NegativeY,
    NegativeZ,
}

impl Axis {
    fn index(self) -> usize {
        self as usize % 3
    }

    fn is_negative(self) -> bool {
        self as usize >= 3
    }

    fn signed(self, value: f64) -> f64 {
        if self.is_negative() { -value } else { value }
    }
}

/// How the host measures. The default is voxrt's own way.
///
/// Unity is the default with `south: Axis::NegativeZ` and `clockwise`. Unreal has 100 units to a block,
/// `up: Axis::Z` and `south: Axis::Y`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    /// The host's units in the side of a block. A player is 1.8 blocks high.
    pub units_per_block: f64,
    /// Which way voxrt's +X points.
    pub east: Axis,
    /// Which way is up.
    pub up: Axis,
    /// Which way voxrt's +Z points.
    pub south: Axis,
    /// Where the host has voxrt's origin.
    pub origin: [f64; 3],
    /// Whether the corners of a face run clockwise for one who sees its front.
    pub clockwise: bool,
}

impl Default for Space {
    fn default() -> Self {
        Self {
            units_per_block: 1.0,
            east: Axis::X,
            up: Axis::Y,
            south: Axis::Z,
            origin: [0.0; 3],
            clockwise: false,
        }
    }
}

impl Space {
    /// Where the positions in a section's mesh are measured from.
    pub fn section_origin(&self, section: [i32; 3]) -> [f64; 3] {
        self.point_to_host(section.map(|coordinate| 16.0 * f64::from(coordinate)))
    }

    pub(super) fn checked(self) -> Result<Self> {
        let invalid = |problem: &str| Err(BridgeError::Invalid(problem.into()));
        let [east, up, south] = self.axes().map(Axis::index);
        if east == up || up == south || south == east {
            return invalid("east, up and south must lie along three different axes");
        }
        if !(1e-6..=1e6).contains(&self.units_per_block) {
            return invalid("`units_per_block` must be from a millionth to a million");
        }
        if !self.origin.iter().all(|coordinate| coordinate.is_finite()) {
            return invalid("`origin` must be finite");
        }
        Ok(self)
    }

    fn axes(&self) -> [Axis; 3] {
        [self.east, self.up, self.south]
    }

    /// Whether the host's space is left-handed.
    pub(super) fn is_mirrored(&self) -> bool {
        let is_swapped = (self.east.index() + 1) % 3 != self.up.index();
        self.axes().into_iter().fold(is_swapped, |so_far, axis| so_far != axis.is_negative())
    }

    pub(super) fn direction_to_guest(&self, direction: [f64; 3]) -> [f64; 3] {
        self.axes().map(|axis| axis.signed(direction[axis.index()]))
    }

    pub(super) fn direction_to_host(&self, direction: [f64; 3]) -> [f64; 3] {
        let mut turned = [0.0; 3];
        for (axis, component) in self.axes().into_iter().zip(direction) {
            turned[axis.index()] = axis.signed(component);
        }
        turned
    }

    pub(super) fn length_to_guest(&self, length: f32) -> f32 {
        (f64::from(length) / self.units_per_block) as f32
    }

    pub(super) fn length_to_host(&self, length: f32) -> f32 {
        (f64::from(length) * self.units_per_block) as f32
    }

    pub(super) fn vector_to_guest(&self, vector: [f64; 3]) -> [f64; 3] {
        self.direction_to_guest(vector).map(|length| length / self.units_per_block)
    }

    pub(super) fn vector_to_host(&self, vector: [f64; 3]) -> [f64; 3] {
        self.direction_to_host(vector).map(|length| length * self.units_per_block)
    }

    pub(super) fn point_to_guest(&self, point: [f64; 3]) -> [f64; 3] {
        self.vector_to_guest(from_fn(|axis| point[axis] - self.origin[axis]))
    }

    pub(super) fn point_to_host(&self, point: [f64; 3]) -> [f64; 3] {
        let vector = self.vector_to_host(point);
        from_fn(|axis| self.origin[axis] + vector[axis])
    }

    pub(super) fn bounds_to_host(&self, bounds: Bounds) -> Bounds {
        between([bounds.min, bounds.max].map(|corner| self.point_to_host(corner)))
    }

    /// For a box that is measured from a collider's position.
    pub(super) fn extent_to_guest(&self, bounds: Bounds) -> Bounds {
        between([bounds.min, bounds.max].map(|corner| self.vector_to_guest(corner)))
    }

    /// Each side of the box goes to the nearest side of a cell, so boxes that meet give cells that meet.
    pub(super) fn cells_of(&self, bounds: Bounds) -> Result<Cells> {
        let corners = [bounds.min, bounds.max].map(|corner| self.point_to_guest(corner));
        let Bounds { min, max } = between(corners);
        let are_allowed = corners.as_flattened().iter().all(|&it| checked(it).is_ok());
        let nearest = |coordinate: f64| (coordinate + 0.5).floor() as i32;
        if !are_allowed || (0..3).any(|axis| nearest(min[axis]) == nearest(max[axis])) {
            let problem = "a box must be finite, and at least a block long on each side";
            return Err(BridgeError::Invalid(problem.into()));
        }
        Ok(Cells { min: min.map(nearest), max: max.map(|end| nearest(end) - 1) })
    }

    /// The y in voxrt's space of something whose coordinate along the host's vertical axis is given.
    pub(super) fn height_to_guest(&self, height: f64) -> f64 {
        self.up.signed(height - self.origin[self.up.index()]) / self.units_per_block
    }

    /// A mirror turns the axis of a rotation around.
    pub(super) fn rotation_to_guest(&self, [x, y, z, w]: [f64; 4]) -> [f64; 4] {
        let sign = if self.is_mirrored() { -1.0 } else { 1.0 };
        let [x, y, z] = self.direction_to_guest([x, y, z]).map(|component| sign * component);
        [x, y, z, w]
    }

    pub(super) fn mask_to_guest(&self, layers: [u64; 8]) -> [u64; 8] {
        let mut turned = [0; 8];
        for part in 0..512 {
            let own = [part % 8, part / 64, part / 8 % 8];
            let [x, y, z] = self.axes().map(|axis| match axis.is_negative() {
                true => 7 - own[axis.index()],
                false => own[axis.index()],
            });
            let is_solid = layers[own[1]] >> (own[0] + 8 * own[2]) & 1;
            turned[y] |= is_solid << (x + 8 * z);
        }
        turned
    }

    pub(super) fn quads_to_host(&self, quads: &mut [Quad]) {
        if *self == (Self { origin: self.origin, ..Self::default() }) {
            return;
        }
        // For each of the host's axes: which of voxrt's it is, and its sign.
        let sources = self.direction_to_host([1.0, 2.0, 3.0]);
        let indices = sources.map(|source| source.abs() as usize - 1);
        let signs = sources.map(|source| source.signum() as i8);
        let factors = signs.map(|sign| f32::from(sign) * self.units_per_block as f32);
        for Quad(vertices) in quads {
            for vertex in vertices.iter_mut() {
                let (position, normal) = (vertex.position, vertex.normal);
                vertex.position = from_fn(|axis| position[indices[axis]] * factors[axis]);
                vertex.normal = from_fn(|axis| normal[indices[axis]].saturating_mul(signs[axis]));
            }
            if self.clockwise {
                // This keeps the diagonal along which the quad is cut.
                vertices.swap(1, 3);
            }
        }
    }
}

fn between([one, other]: [[f64; 3]; 2]) -> Bounds {
    // Unlike `min` and `max`, this keeps a NaN, so that it is refused later.
    let ordered = |axis: usize| match one[axis] <= other[axis] {
        true => [one[axis], other[axis]],
        false => [other[axis], one[axis]],
    };
    Bounds { min: from_fn(|axis| ordered(axis)[0]), max: from_fn(|axis| ordered(axis)[1]) }
}
