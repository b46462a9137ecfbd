//! One face of a resource pack's model, and the quad that it becomes.

use serde::{Deserialize, Serialize};

use crate::Face;
use crate::blocks::parts::{CELL, Cuboid, Turn};
use crate::blocks::{FaceMask, Layer, ModelQuad, ModelQuadExt};

/// A face as a model gives it. Its fields are as those of a [`ModelQuad`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct PackFace {
    pub corners: [[f32; 3]; 4],
    pub uvs: [[f32; 2]; 4],
    pub cull: Option<Face>,
    pub surface: u8,
    pub layer: Option<Layer>,
    pub emission: u8,
    /// The side whose shade it has, if not that of its own normal.
    pub lit_as: Option<Face>,
}

impl PackFace {
    /// The face after quarter turns about the middle of the cell: `x` of them that take the top to
    /// the north, `y` that take the north to the east, and `z` that take the top to the east. Its
    /// texture turns with it.
    pub fn turned(mut self, [x, y, z]: [u8; 3]) -> Self {
        let turn_point = |point: [f32; 3]| {
            let tipped = (0..x).fold(point, |[x, y, z], _| [x, z, 1.0 - y]);
            let spun = (0..y).fold(tipped, |[x, y, z], _| [1.0 - z, y, x]);
            (0..z).fold(spun, |[x, y, z], _| [y, 1.0 - x, z])
        };
        let middle = |side: Face| side.normal().map(|step| (step + 1) as f32 / 2.0);
        let turn_side =
            |side| Face::ALL.into_iter().find(|&to| middle(to) == turn_point(middle(side)));
        self.corners = self.corners.map(turn_point);
        self.cull = self.cull.and_then(turn_side);
        self
    }

    pub(super) fn turned_as(self, turn: Turn) -> Self {
        self.turned([turn.x, turn.y, 0])
    }

    /// The cross product of its diagonals, which is twice as long as the face is large.
    pub fn area_normal(&self) -> [f32; 3] {
        let diagonal = |from: usize| {
            [0, 1, 2].map(|axis| self.corners[from + 2][axis] - self.corners[from][axis])
        };
        let [[ax, ay, az], [bx, by, bz]] = [diagonal(0), diagonal(1)];
        [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx]
    }

    /// Where it looks, if that is along an axis.
    pub fn facing(&self) -> Option<Face> {
        let normal = self.area_normal();
        Face::ALL.into_iter().find(|side| {
            let axis = side.axis() as usize;
            let is_level = self.corners.iter().all(|corner| corner[axis] == self.corners[0][axis]);
            is_level && (normal[axis] > 0.0) == side.is_positive()
        })
    }

    /// The same face, from its least corner if it has one.
    pub fn in_order(mut self) -> Self {
        let [least, _] = self.extremes();
        let first = self.corners.iter().position(|&corner| corner == least).unwrap_or(0);
        self.corners.rotate_left(first);
        self.uvs.rotate_left(first);
        self
    }

    /// Whether it lies within four blocks of its cell.
    pub fn is_in_reach(&self) -> bool {
        self.corners.as_flattened().iter().all(|coordinate| (-4.0..=5.0).contains(coordinate))
    }

    /// Whether it is all of the side whose neighbour can hide it, and shows all of its texture.
    pub fn is_whole_side(&self) -> bool {
        let quad = self.to_quad();
        quad.is_whole_side() && quad.shows_whole_texture()
    }

    /// The least and the greatest of its coordinates along each axis.
    fn extremes(&self) -> [[f32; 3]; 2] {
        let mut extremes = [self.corners[0]; 2];
        for corner in self.corners {
            for axis in 0..3 {
                extremes[0][axis] = extremes[0][axis].min(corner[axis]);
                extremes[1][axis] = extremes[1][axis].max(corner[axis]);
            }
        }
        extremes
    }

    /// Its bounds, if it lies in one side of the cell and looks out of it.
    fn bounds_in(&self, side: Face) -> Option<Cuboid> {
        let plane = f32::from(side.is_positive());
        let lies_in_side =
            self.corners[0][side.axis() as usize] == plane && self.facing() == Some(side);
        let [min, max] = self.extremes().map(|point| point.map(|at| (at * CELL as f32) as i32));
        lies_in_side.then_some(Cuboid { min, max })
    }

    /// What it covers of one side of the cell.
    pub(super) fn cover(&self, side: Face) -> FaceMask {
        let [least, greatest] = self.extremes();
        let is_rectangle = self.corners.contains(&least) && self.corners.contains(&greatest);
        let bounds = self.bounds_in(side).filter(|_| is_rectangle);
        bounds.map_or(FaceMask::EMPTY, |bounds| bounds.inner_mask(side))
    }

    pub(super) fn to_quad(self) -> ModelQuad {
        let Self { corners, uvs, cull, surface, layer, emission, lit_as } = self.in_order();
        let facing = self.facing();
        let normal = match lit_as.or(facing) {
            Some(side) => side.normal().map(|step| step as f32),
            None => {
                let normal = self.area_normal();
                let length = normal.iter().map(|part| part * part).sum::<f32>().sqrt();
                normal.map(|part| part / length)
            }
        };
        // A face that lies elsewhere, such as inside a cauldron, may be seen through any gap.
        let footprint = cull.and_then(|side| {
            Some(self.bounds_in(side).filter(|bounds| !bounds.leaves_cell())?.outer_mask(side))
        });
        let footprint = footprint.unwrap_or(FaceMask::FULL);
        ModelQuad { corners, uvs, normal, facing, cull, footprint, surface, layer, emission }
    }

    /// A face that gives the same quad, but for the normal to light it by.
    pub(super) fn of_quad(quad: &ModelQuad) -> Self {
        let ModelQuad { corners, uvs, cull, surface, layer, emission, .. } = *quad;
        Self { corners, uvs, cull, surface, layer, emission, lit_as: None }
    }
}
