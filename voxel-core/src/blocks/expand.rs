//! Turns a model's parts into the quads that the mesher draws.

use std::sync::OnceLock;

use super::parts::{CELL, Cuboid, Part, Point, SLOTS, Turn, X, Y, Z, named_wears};
use super::{FaceMask, Model, ModelQuad, ModelQuadExt};
use crate::{BlockBox, BlockPos, Face};

/// A model as its pack gave it, expanded when it is first drawn.
#[derive(Debug)]
pub(super) struct LazyModel {
    pub parts: Vec<Part>,
    /// Whether its boxes shade their surroundings.
    pub shades: bool,
    /// Whether it is a resource pack's, and so has no parts.
    pub is_of_resources: bool,
    expanded: OnceLock<Model>,
}

impl LazyModel {
    pub fn new(parts: Vec<Part>, shades: bool) -> Self {
        Self { parts, shades, is_of_resources: false, expanded: OnceLock::new() }
    }

    pub fn of_resources(model: Model) -> Self {
        Self { parts: Vec::new(), shades: false, is_of_resources: true, expanded: model.into() }
    }

    /// The model. It has more than [`Model::MAX_QUADS`] only if it is too intricate to finish.
    #[inline]
    pub fn get(&self) -> &Model {
        self.expanded.get_or_init(|| self.expand())
    }

    #[cold]
    fn expand(&self) -> Model {
        let mut model = Model::default();
        let named = named_wears(&self.parts);
        for (index, part) in self.parts.iter().enumerate() {
            match *part {
                Part::Quad { corners, uvs, wear } => {
                    let place = named.iter().position(|known| *known == wear);
                    let surface = place.map_or(wear.slot, |place| (SLOTS.len() + place) as u8);
                    add_free_quad(&mut model, corners, uvs, surface);
                }
                Part::Box { bounds, slots, grain } => {
                    for face in Face::ALL {
                        let Some(slot) = slots[face as usize] else { continue };
                        for piece in self.exposed(index, bounds.side(face), face) {
                            add_side(&mut model, piece, face, grain, slot);
                        }
                    }
                }
            }
            if model.quads.len() > Model::MAX_QUADS {
                return model;
            }
        }
        put_sides_in_order(&mut model.quads);
        if self.shades {
            self.shade(&mut model);
        }
        model
    }

    /// The pieces of one side of a box that are neither inside another box nor drawn by an
    /// earlier one.
    fn exposed(&self, owner: usize, side: Cuboid, face: Face) -> Vec<Cuboid> {
        let axis = face.axis() as usize;
        // Cutting along y first leaves long horizontal strips, as on the side of a stair.
        let across = [[Y, Z], [X, Z], [Y, X]][axis];
        if across.iter().any(|&edge| side.min[edge] == side.max[edge]) {
            return Vec::new();
        }
        // The first unit of space in front of the side.
        let outside = side.min[axis] - i32::from(!face.is_positive());
        let mut pieces = vec![side];
        for (index, part) in self.parts.iter().enumerate() {
            let Part::Box { bounds, slots, .. } = part else { continue };
            let buries = (bounds.min[axis]..bounds.max[axis]).contains(&outside);
            let repeats = index < owner
                && slots[face as usize].is_some()
                && bounds.side(face).min[axis] == side.min[axis];
            if (buries || repeats) && pieces.len() <= Model::MAX_QUADS {
                for piece in std::mem::take(&mut pieces) {
                    piece.subtract(bounds, &across, &mut pieces);
                }
            }
        }
        pieces
    }

    /// Marks the octants that boxes fill more than half of, in the model's cell and the 26 around it.
    fn shade(&self, model: &mut Model) {
        let mut samples = OctantSamples::new();
        for solid in self.parts.iter().filter_map(Part::solid) {
            samples.add(solid);
        }
        for cell in BlockBox::new([-1; 3], [1; 3]).cells() {
            let octants = samples.filled_octants(cell);
            if cell == BlockPos::default() {
                model.octants = octants;
            } else if octants != 0 {
                model.overhang.push((cell.to_array().map(|offset| offset as i8), octants));
            }
        }
    }
}

/// If some quads are all whole sides, moves the first of each side to where a cube has it.
pub(super) fn put_sides_in_order(quads: &mut [ModelQuad]) {
    if !quads.iter().all(ModelQuad::is_whole_side) {
        return;
    }
    for (place, face) in Face::ALL.into_iter().enumerate() {
        let rest = quads.get_mut(place..).unwrap_or_default();
        let Some(first) = rest.iter().position(|quad| quad.cull == Some(face)) else { return };
        rest[..=first].rotate_right(1);
    }
}

/// For each octant, or eighth of a cell, of 3³ cells: which of 4³ points in it lie in a box.
struct OctantSamples([u64; Self::OCTANTS * Self::OCTANTS * Self::OCTANTS]);

impl OctantSamples {
    /// The octants along each axis.
    const OCTANTS: usize = 6;
    /// The points along each side of an octant.
    const POINTS: usize = 4;
    const POINT_SPACING: i32 = CELL / 2 / Self::POINTS as i32;

    fn new() -> Self {
        Self([0; _])
    }

    fn add(&mut self, solid: Cuboid) {
        // The points are numbered from the least corner of the 3³ cells, and lie half a spacing in.
        let first_point_from = |coordinate: i32| {
            ((coordinate + CELL + Self::POINT_SPACING / 2 - 1) / Self::POINT_SPACING) as usize
        };
        let points =
            |axis: usize| first_point_from(solid.min[axis])..first_point_from(solid.max[axis]);
        for y in points(Y) {
            for z in points(Z) {
                for x in points(X) {
                    let octant = [x, y, z].map(|point| point / Self::POINTS);
                    let within = [x, y, z].map(|point| point % Self::POINTS);
                    self.0[grid_index(octant, Self::OCTANTS)] |=
                        1 << grid_index(within, Self::POINTS);
                }
            }
        }
    }

    /// The octants of a cell that are more than half full, as [`Model::octants`] has them.
    fn filled_octants(&self, cell: BlockPos) -> u8 {
        let first = cell.to_array().map(|offset| 2 * (offset + 1) as usize);
        let mut octants = 0;
        for bit in 0..8 {
            let octant = [first[X] + bit % 2, first[Y] + bit / 4, first[Z] + bit / 2 % 2];
            if self.0[grid_index(octant, Self::OCTANTS)].count_ones() > u64::BITS / 2 {
                octants |= 1 << bit;
            }
        }
        octants
    }
}

fn grid_index([x, y, z]: [usize; 3], side: usize) -> usize {
    x + side * (z + side * y)
}

fn add_side(model: &mut Model, side: Cuboid, face: Face, grain: Turn, slot: u8) {
    let corners = side.corners(face);
    let mut quad = quad(corners, corners.map(|corner| grain.uv(face, corner)), slot);
    set_facing(&mut quad, side, face);
    add_cover(model, side, face);
    model.quads.push(quad);
}

fn add_free_quad(model: &mut Model, mut corners: [Point; 4], mut uvs: [[i32; 2]; 4], surface: u8) {
    let bounds =
        corners.into_iter().fold(Cuboid::between(corners[0], corners[0]), Cuboid::including);
    let normal = area_normal(&corners);
    if normal == [0.0; 3] {
        return;
    }
    let least = corners.iter().position(|&corner| corner == bounds.min).unwrap_or(0);
    corners.rotate_left(least);
    uvs.rotate_left(least);
    let mut quad = quad(corners, uvs, surface);
    let facing = Face::ALL.into_iter().find(|face| {
        let axis = face.axis() as usize;
        bounds.min[axis] == bounds.max[axis] && (normal[axis] > 0.0) == face.is_positive()
    });
    if let Some(face) = facing {
        set_facing(&mut quad, bounds, face);
        if corners == bounds.corners(face) {
            add_cover(model, bounds, face);
        }
    }
    model.quads.push(quad);
}

fn quad(corners: [Point; 4], uvs: [[i32; 2]; 4], surface: u8) -> ModelQuad {
    let scale = |length: i32| length as f32 / CELL as f32;
    let normal = area_normal(&corners);
    let length = normal.iter().map(|part| part * part).sum::<f64>().sqrt();
    ModelQuad {
        corners: corners.map(|corner| corner.map(scale)),
        uvs: uvs.map(|uv| uv.map(scale)),
        normal: normal.map(|part| (part / length) as f32),
        facing: None,
        cull: None,
        footprint: FaceMask::EMPTY,
        surface,
        layer: None,
        emission: 0,
    }
}

/// The cross product of a quad's diagonals.
pub(super) fn area_normal(corners: &[Point; 4]) -> [f64; 3] {
    let diagonal =
        |from: Point, to: Point| [X, Y, Z].map(|axis| i64::from(to[axis]) - i64::from(from[axis]));
    let first = diagonal(corners[0], corners[2]);
    let second = diagonal(corners[1], corners[3]);
    [
        (first[Y] * second[Z] - first[Z] * second[Y]) as f64,
        (first[Z] * second[X] - first[X] * second[Z]) as f64,
        (first[X] * second[Y] - first[Y] * second[X]) as f64,
    ]
}

/// Whether a flat box lies in the plane of one of the cell's own sides.
fn lies_in_side(flat: Cuboid, face: Face) -> bool {
    flat.min[face.axis() as usize] == if face.is_positive() { CELL } else { 0 }
}

fn set_facing(quad: &mut ModelQuad, flat: Cuboid, face: Face) {
    quad.facing = Some(face);
    if lies_in_side(flat, face) && !flat.leaves_cell() {
        quad.cull = Some(face);
        quad.footprint = flat.outer_mask(face);
    }
}

fn add_cover(model: &mut Model, flat: Cuboid, face: Face) {
    if lies_in_side(flat, face) {
        let cover = &mut model.cover[face as usize];
        *cover = cover.union(&flat.inner_mask(face));
    }
}
