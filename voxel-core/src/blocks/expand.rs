//! Turns a model's parts into the quads that the mesher draws.

use std::sync::OnceLock;

use super::parts::{CELL, Cuboid, Part, Point, Turn};
use super::{FaceMask, Model, ModelQuad};
use crate::Face;

/// A model as its pack gave it, expanded when it is first drawn.
#[derive(Debug)]
pub(super) struct LazyModel {
    pub parts: Vec<Part>,
    /// Whether its boxes shade their surroundings.
    pub shades: bool,
    expanded: OnceLock<Model>,
}

impl LazyModel {
    pub fn new(parts: Vec<Part>, shades: bool) -> Self {
        Self { parts, shades, expanded: OnceLock::new() }
    }

    /// The model. It has more than [`Model::MAX_QUADS`] only if it is too intricate to finish.
    #[inline]
    pub fn get(&self) -> &Model {
        self.expanded.get_or_init(|| self.expand())
    }

    #[cold]
    fn expand(&self) -> Model {
        let mut model = Model::default();
        for (index, part) in self.parts.iter().enumerate() {
            match *part {
                Part::Quad { corners, uvs, slot } => add_free_quad(&mut model, corners, uvs, slot),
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
        let across = [[1, 2], [0, 2], [1, 0]][axis];
        if across.iter().any(|&i| side.min[i] == side.max[i]) {
            return Vec::new();
        }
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

    /// Marks the eighths that boxes fill more than half of, judged at 4³ points in each.
    fn shade(&self, model: &mut Model) {
        const STEP: i32 = CELL / 8;
        // For each of the 6³ eighths of the 3³ cells, a bit for each point.
        let mut filled = [0u64; 216];
        for solid in self.parts.iter().filter_map(Part::solid) {
            let [xs, ys, zs] = [0, 1, 2].map(|i| {
                let first_past = |at: i32| ((at + CELL + STEP / 2 - 1) / STEP) as usize;
                first_past(solid.min[i])..first_past(solid.max[i])
            });
            for y in ys {
                for z in zs.clone() {
                    for x in xs.clone() {
                        filled[x / 4 + z / 4 * 6 + y / 4 * 36] |=
                            1 << (x % 4 + z % 4 * 4 + y % 4 * 16);
                    }
                }
            }
        }
        for cell in 0..27 {
            let [x, y, z] = [cell % 3, cell / 9, cell / 3 % 3];
            let octants = (0..8).fold(0, |octants, bit| {
                let at = 2 * x + (bit & 1) + (2 * z + (bit >> 1 & 1)) * 6 + (2 * y + bit / 4) * 36;
                octants | u8::from(filled[at].count_ones() > 32) << bit
            });
            match [x, y, z].map(|c| c as i8 - 1) {
                [0, 0, 0] => model.octants = octants,
                offset if octants != 0 => model.overhang.push((offset, octants)),
                _ => {}
            }
        }
    }
}

fn add_side(model: &mut Model, side: Cuboid, face: Face, grain: Turn, slot: u8) {
    let corners = side.corners(face);
    let mut quad = quad(corners, corners.map(|corner| grain.uv(face, corner)), slot);
    align(&mut quad, side, face);
    add_cover(model, side, face);
    model.quads.push(quad);
}

fn add_free_quad(model: &mut Model, mut corners: [Point; 4], mut uvs: [[i32; 2]; 4], slot: u8) {
    let bounds = corners.iter().fold(Cuboid::between(corners[0], corners[0]), |bounds, &corner| {
        let (min, max) = (Cuboid::between(bounds.min, corner), Cuboid::between(bounds.max, corner));
        Cuboid { min: min.min, max: max.max }
    });
    let normal = area_normal(&corners);
    if normal == [0.0; 3] {
        return;
    }
    let least = corners.iter().position(|&corner| corner == bounds.min).unwrap_or(0);
    corners.rotate_left(least);
    uvs.rotate_left(least);
    let mut quad = quad(corners, uvs, slot);
    let facing = Face::ALL.into_iter().find(|face| {
        let axis = face.axis() as usize;
        bounds.min[axis] == bounds.max[axis] && (normal[axis] > 0.0) == face.is_positive()
    });
    if let Some(face) = facing {
        align(&mut quad, bounds, face);
        if corners == bounds.corners(face) {
            add_cover(model, bounds, face);
        }
    }
    model.quads.push(quad);
}

fn quad(corners: [Point; 4], uvs: [[i32; 2]; 4], surface: u8) -> ModelQuad {
    let scale = |c: i32| c as f32 / CELL as f32;
    let normal = area_normal(&corners);
    let length = normal.iter().map(|c| c * c).sum::<f64>().sqrt();
    ModelQuad {
        corners: corners.map(|corner| corner.map(scale)),
        uvs: uvs.map(|uv| uv.map(scale)),
        normal: normal.map(|c| (c / length) as f32),
        facing: None,
        cull: None,
        footprint: FaceMask::EMPTY,
        surface,
    }
}

/// The cross product of a quad's diagonals.
pub(super) fn area_normal(corners: &[Point; 4]) -> [f64; 3] {
    let [a, b] = [0, 1].map(|from| {
        [0, 1, 2].map(|i| i64::from(corners[from + 2][i]) - i64::from(corners[from][i]))
    });
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| (a[i] * b[j] - a[j] * b[i]) as f64)
}

fn lies_in_side(flat: Cuboid, face: Face) -> bool {
    flat.min[face.axis() as usize] == if face.is_positive() { CELL } else { 0 }
}

fn align(quad: &mut ModelQuad, flat: Cuboid, face: Face) {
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
