//! The boxes and quads that shapes are made of, in whole numbers, so that they compare exactly.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::expand::area_normal;
use super::{FaceMask, LightShape, ShapeBox};
use crate::{Axis, Face};

/// Units in a sixteenth of a block.
pub(super) const TEXEL: i32 = 256;
/// Units in a block.
pub(super) const CELL: i32 = 16 * TEXEL;
/// Where a shape may lie along an axis: in its own cell, and in those next to it.
pub(super) const REACH: RangeInclusive<i32> = -CELL..=2 * CELL;

/// The names of a state's surfaces, by slot. A fluid wears the first when still and the second
/// when flowing.
pub(super) const SLOTS: [&str; 8] =
    ["top", "side", "bottom", "front", "detail", "south", "west", "east"];
/// The slots that every state has. It has the others only if one of them is not as its side.
pub(super) const USUAL_SLOTS: usize = 5;
pub(super) const TOP: u8 = 0;
pub(super) const SIDE: u8 = 1;
pub(super) const BOTTOM: u8 = 2;
pub(super) const FRONT: u8 = 3;
pub(super) const DETAIL: u8 = 4;
/// By [`Face`], the slot that is for that side alone.
pub(super) const SLOT_OF_SIDE: [u8; 6] = [BOTTOM, TOP, FRONT, 5, 6, 7];

pub(super) type Point = [i32; 3];

pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
pub(super) const Z: usize = 2;

/// A box whose sides lie along the axes. It may be flat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Cuboid {
    pub min: Point,
    pub max: Point,
}

impl Cuboid {
    pub const FULL: Cuboid = Cuboid { min: [0; 3], max: [CELL; 3] };

    pub fn between(from: Point, to: Point) -> Self {
        Self { min: from, max: from }.including(to)
    }

    /// This box, grown as far as a point.
    pub fn including(self, point: Point) -> Self {
        Self {
            min: [X, Y, Z].map(|axis| self.min[axis].min(point[axis])),
            max: [X, Y, Z].map(|axis| self.max[axis].max(point[axis])),
        }
    }

    pub fn has_volume(&self) -> bool {
        (0..3).all(|axis| self.min[axis] < self.max[axis])
    }

    pub fn leaves_cell(&self) -> bool {
        (0..3).any(|axis| self.min[axis] < 0 || self.max[axis] > CELL)
    }

    /// The flat box that is one of its sides.
    pub fn side(mut self, face: Face) -> Self {
        let axis = face.axis() as usize;
        let plane = if face.is_positive() { self.max[axis] } else { self.min[axis] };
        self.min[axis] = plane;
        self.max[axis] = plane;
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
        if axes
            .iter()
            .any(|&axis| self.min[axis].max(cut.min[axis]) >= self.max[axis].min(cut.max[axis]))
        {
            return out.push(self);
        }
        for &axis in axes {
            if self.min[axis] < cut.min[axis] {
                let mut piece = self;
                piece.max[axis] = cut.min[axis];
                self.min[axis] = cut.min[axis];
                out.push(piece);
            }
            if self.max[axis] > cut.max[axis] {
                let mut piece = self;
                piece.min[axis] = cut.max[axis];
                self.max[axis] = cut.max[axis];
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

    /// A bias of `TEXEL - 1` rounds that end of the shadow up, and one of 0 down.
    fn mask(&self, face: Face, min_bias: i32, max_bias: i32) -> FaceMask {
        let mask_axes = match face.axis() {
            Axis::X => [Z, Y],
            Axis::Y => [X, Z],
            Axis::Z => [X, Y],
        };
        let [columns, rows] = mask_axes.map(|axis| {
            let texel = |length: i32| length.div_euclid(TEXEL).clamp(0, 16) as usize;
            texel(self.min[axis] + min_bias)..texel(self.max[axis] + max_bias)
        });
        let bits = columns.fold(0, |bits, column| bits | (1 << column));
        FaceMask(std::array::from_fn(|row| if rows.contains(&row) { bits } else { 0 }))
    }

    pub fn to_blocks(self) -> ShapeBox {
        let scale = |point: Point| point.map(|length| f64::from(length) / f64::from(CELL));
        ShapeBox { min: scale(self.min), max: scale(self.max) }
    }

    pub fn from_blocks(shape: &ShapeBox) -> Self {
        let scale = |point: [f64; 3]| point.map(|length| (length * f64::from(CELL)) as i32);
        Self { min: scale(shape.min), max: scale(shape.max) }
    }
}

/// What some boxes cover of each side of the cell.
pub(super) fn light_shape(boxes: &[Cuboid]) -> LightShape {
    Face::ALL.map(|face| covered_part(boxes.iter().copied(), face))
}

/// What some boxes cover of one side.
pub(super) fn covered_part(boxes: impl Iterator<Item = Cuboid>, face: Face) -> FaceMask {
    let axis = face.axis() as usize;
    let inside = if face.is_positive() { CELL - 1 } else { 0 };
    boxes
        .filter(|cuboid| (cuboid.min[axis]..cuboid.max[axis]).contains(&inside))
        .fold(FaceMask::EMPTY, |mask, cuboid| mask.union(&cuboid.inner_mask(face)))
}

/// One piece of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Part {
    /// A box, with the slot that each side wears if it is drawn. Its textures lie as they did
    /// before `grain` turned it.
    Box { bounds: Cuboid, slots: [Option<u8>; 6], grain: Turn },
    /// A quad at any angle, counter-clockwise from the front.
    Quad { corners: [Point; 4], uvs: [[i32; 2]; 4], wear: Wear },
}

/// What a quad wears: one of its state's surfaces, perhaps with another texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Wear {
    pub slot: u8,
    /// An index into the textures that shapes name, or 0 for the slot's own.
    pub texture: u16,
}

impl Wear {
    pub const fn slot(slot: u8) -> Self {
        Self { slot, texture: 0 }
    }
}

/// What some parts wear that has a texture of its own, each once. These are a state's surfaces after
/// all of its [`SLOTS`].
pub(super) fn named_wears(parts: &[Part]) -> Vec<Wear> {
    let mut wears = Vec::new();
    for part in parts {
        if let Part::Quad { wear, .. } = part
            && wear.texture != 0
            && !wears.contains(wear)
        {
            wears.push(*wear);
        }
    }
    wears
}

impl Part {
    pub const CUBE: Part = Part::plain(Cuboid::FULL);

    /// A box that wears each surface on the side it is named for. The front is to the north.
    pub const fn plain(bounds: Cuboid) -> Part {
        let slots = [Some(BOTTOM), Some(TOP), Some(FRONT), Some(SIDE), Some(SIDE), Some(SIDE)];
        Part::Box { bounds, slots, grain: Turn::NONE }
    }

    /// Whether a pack could have given it.
    pub fn is_valid(&self) -> bool {
        let is_near = |coordinate: &i32| REACH.contains(coordinate);
        let is_slot = |slot: &u8| usize::from(*slot) < SLOTS.len();
        match self {
            Part::Box { bounds: Cuboid { min, max }, slots, grain } => {
                min.iter().chain(max).all(is_near)
                    && (0..3).all(|axis| min[axis] <= max[axis])
                    && slots.iter().flatten().all(is_slot)
                    && grain.x.max(grain.y) < 4
            }
            Part::Quad { corners, uvs, wear } => {
                corners.as_flattened().iter().chain(uvs.as_flattened()).all(is_near)
                    && is_slot(&wear.slot)
            }
        }
    }

    pub fn wears(&self, slot: u8) -> bool {
        match self {
            Part::Box { slots, .. } => slots.contains(&Some(slot)),
            Part::Quad { wear, .. } => wear.slot == slot,
        }
    }

    /// The slot that it wears toward one side, if it is drawn there.
    pub fn slot_toward(&mut self, face: Face) -> Option<&mut u8> {
        match self {
            Part::Box { slots, .. } => slots[face as usize].as_mut(),
            Part::Quad { corners, wear, .. } => {
                let direction = area_normal(corners).map(|part| (part as i64).signum() as i32);
                (direction == face.normal()).then_some(&mut wear.slot)
            }
        }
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
            Part::Quad { corners, uvs, wear } => {
                Part::Quad { corners: corners.map(|corner| turn.point(corner)), uvs, wear }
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

    pub fn face(self, face: Face) -> Face {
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

/// The middle of a side of the cell.
fn centre(face: Face) -> Point {
    face.normal().map(|step| (step + 1) * CELL / 2)
}

/// The reverse of [`centre`].
fn face_at(centre: Point) -> Face {
    let axis = centre.iter().position(|&length| length != CELL / 2).unwrap_or(0);
    Face::on_axis([Axis::X, Axis::Y, Axis::Z][axis], centre[axis] > 0)
}
