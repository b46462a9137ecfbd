//! The boxes and quads that shapes are made of, in whole numbers, so that they compare exactly.

use serde::{Deserialize, Serialize};

use super::{FaceMask, LightShape, ShapeBox};
use crate::{Axis, Face};

/// Units in a sixteenth of a block.
pub(super) const TEXEL: i32 = 256;
/// Units in a block.
pub(super) const CELL: i32 = 16 * TEXEL;

/// The names of a state's surfaces, by slot. A fluid wears the first when still and the second
/// when flowing.
pub(super) const SLOTS: [&str; 5] = ["top", "side", "bottom", "front", "detail"];
pub(super) const TOP: u8 = 0;
pub(super) const SIDE: u8 = 1;
pub(super) const BOTTOM: u8 = 2;
pub(super) const FRONT: u8 = 3;

pub(super) type Point = [i32; 3];

/// A box whose sides lie along the axes. It may be flat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Cuboid {
    pub min: Point,
    pub max: Point,
}

impl Cuboid {
    pub const FULL: Cuboid = Cuboid { min: [0; 3], max: [CELL; 3] };

    pub fn between(a: Point, b: Point) -> Self {
        Self { min: [0, 1, 2].map(|i| a[i].min(b[i])), max: [0, 1, 2].map(|i| a[i].max(b[i])) }
    }

    pub fn has_volume(&self) -> bool {
        (0..3).all(|i| self.min[i] < self.max[i])
    }

    pub fn leaves_cell(&self) -> bool {
        (0..3).any(|i| self.min[i] < 0 || self.max[i] > CELL)
    }

    /// The flat box that is one of its sides.
    pub fn side(mut self, face: Face) -> Self {
        let axis = face.axis() as usize;
        let plane = if face.is_positive() { self.max[axis] } else { self.min[axis] };
        (self.min[axis], self.max[axis]) = (plane, plane);
        self
    }

    /// The corners of one side, from the least, counter-clockwise as seen from outside.
    pub fn corners(self, face: Face) -> [Point; 4] {
        let side = self.side(face);
        let [first, last] = face.edges().map(|axis| axis as usize);
        let mut corners = [side.min, side.min, side.max, side.min];
        corners[1][first] = side.max[first];
        corners[3][last] = side.max[last];
        corners
    }

    /// Adds to `out` what is left of this box outside `cut`, comparing along `axes` only.
    pub fn subtract(mut self, cut: &Cuboid, axes: &[usize], out: &mut Vec<Cuboid>) {
        if axes.iter().any(|&i| self.min[i].max(cut.min[i]) >= self.max[i].min(cut.max[i])) {
            return out.push(self);
        }
        for &i in axes {
            if self.min[i] < cut.min[i] {
                let mut piece = self;
                (piece.max[i], self.min[i]) = (cut.min[i], cut.min[i]);
                out.push(piece);
            }
            if self.max[i] > cut.max[i] {
                let mut piece = self;
                (piece.min[i], self.max[i]) = (cut.max[i], cut.max[i]);
                out.push(piece);
            }
        }
    }

    /// The sixteenths of the side `face` of the cell that lie wholly in this box's shadow on it.
    pub fn inner_mask(&self, face: Face) -> FaceMask {
        self.mask(face, TEXEL - 1, 0)
    }

    /// The sixteenths that the shadow touches.
    pub fn outer_mask(&self, face: Face) -> FaceMask {
        self.mask(face, 0, TEXEL - 1)
    }

    fn mask(&self, face: Face, min_bias: i32, max_bias: i32) -> FaceMask {
        let [u, v] = [[2, 1], [0, 2], [0, 1]][face.axis() as usize].map(|i: usize| {
            let texel = |at: i32| at.div_euclid(TEXEL).clamp(0, 16) as usize;
            texel(self.min[i] + min_bias)..texel(self.max[i] + max_bias)
        });
        let row = u.fold(0, |row, bit| row | 1 << bit);
        FaceMask(std::array::from_fn(|at| if v.contains(&at) { row } else { 0 }))
    }

    pub fn to_blocks(self) -> ShapeBox {
        let scale = |point: Point| point.map(|c| f64::from(c) / f64::from(CELL));
        ShapeBox { min: scale(self.min), max: scale(self.max) }
    }

    pub fn from_blocks(shape: &ShapeBox) -> Self {
        let scale = |point: [f64; 3]| point.map(|c| (c * f64::from(CELL)) as i32);
        Self { min: scale(shape.min), max: scale(shape.max) }
    }
}

/// What some boxes cover of each side of the cell.
pub(super) fn light_shape(boxes: &[Cuboid]) -> LightShape {
    Face::ALL.map(|face| {
        let axis = face.axis() as usize;
        let inside = if face.is_positive() { CELL - 1 } else { 0 };
        boxes
            .iter()
            .filter(|cuboid| (cuboid.min[axis]..cuboid.max[axis]).contains(&inside))
            .fold(FaceMask::EMPTY, |mask, cuboid| mask.union(&cuboid.inner_mask(face)))
    })
}

/// One piece of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Part {
    /// A box, with the slot that each side wears if it is drawn. Its textures lie as they did
    /// before `grain` turned it.
    Box { bounds: Cuboid, slots: [Option<u8>; 6], grain: Turn },
    /// A quad at any angle, counter-clockwise from the front.
    Quad { corners: [Point; 4], uvs: [[i32; 2]; 4], slot: u8 },
}

impl Part {
    pub const CUBE: Part = Part::plain(Cuboid::FULL);

    /// A box that wears each surface on the side it is named for. The front is to the north.
    pub const fn plain(bounds: Cuboid) -> Part {
        let slots = [Some(BOTTOM), Some(TOP), Some(FRONT), Some(SIDE), Some(SIDE), Some(SIDE)];
        Part::Box { bounds, slots, grain: Turn::NONE }
    }

    /// The room that it takes up, if any.
    pub fn solid(&self) -> Option<Cuboid> {
        match self {
            Part::Box { bounds, .. } if bounds.has_volume() => Some(*bounds),
            _ => None,
        }
    }

    /// This part turned. A box's textures stay aligned with the world.
    pub fn turned(self, turn: Turn) -> Part {
        match self {
            Part::Box { bounds, slots, grain } => {
                let mut moved = slots;
                for face in Face::ALL {
                    moved[turn.face(face) as usize] = slots[face as usize];
                }
                let bounds = Cuboid::between(turn.point(bounds.min), turn.point(bounds.max));
                Part::Box { bounds, slots: moved, grain }
            }
            Part::Quad { corners, uvs, slot } => {
                Part::Quad { corners: corners.map(|corner| turn.point(corner)), uvs, slot }
            }
        }
    }
}

/// Quarter turns about the centre of the cell: `x` of them that take the top to the north, then
/// `y` that take the north to the east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Turn {
    pub x: u8,
    pub y: u8,
}

impl Turn {
    pub const NONE: Turn = Turn { x: 0, y: 0 };

    fn point(self, point: Point) -> Point {
        let tipped = (0..self.x).fold(point, |[x, y, z], _| [x, z, CELL - y]);
        (0..self.y).fold(tipped, |[x, y, z], _| [CELL - z, y, x])
    }

    fn unturn(self, point: Point) -> Point {
        let unspun = Turn { x: 0, y: (4 - self.y) % 4 }.point(point);
        Turn { x: (4 - self.x) % 4, y: 0 }.point(unspun)
    }

    fn face(self, face: Face) -> Face {
        face_at(self.point(centre(face)))
    }

    /// The texture coordinates of a point on a side that this turn has made `face`.
    pub fn uv(self, face: Face, point: Point) -> [i32; 2] {
        let [x, y, z] = self.unturn(point);
        match face_at(self.unturn(centre(face))) {
            Face::Down => [x, CELL - z],
            Face::Up => [x, z],
            Face::North => [CELL - x, CELL - y],
            Face::South => [x, CELL - y],
            Face::West => [z, CELL - y],
            Face::East => [CELL - z, CELL - y],
        }
    }
}

fn centre(face: Face) -> Point {
    face.normal().map(|c| (c + 1) * CELL / 2)
}

fn face_at(centre: Point) -> Face {
    let axis = centre.iter().position(|&c| c != CELL / 2).unwrap_or(0);
    Face::on_axis([Axis::X, Axis::Y, Axis::Z][axis], centre[axis] > 0)
}
