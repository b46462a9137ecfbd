//! Finding the visible sides of solid cubes, and the part of a section that has anything to draw.

use std::ops::Range;

use voxrt_core::Face;
use voxrt_core::internal::{Class, Classes, Isa, Mask, Plane, Rows, sideways};

use super::class_masks::ClassMasks;
use super::neighbourhood::Neighbourhood;
use super::words::{self, WORDS_IN_LAYER};

/// The x and z of a section's four upright edges, where it touches a diagonal neighbour.
pub const EDGES: [[usize; 2]; 4] = [[0, 0], [15, 0], [0, 15], [15, 15]];

/// What is drawn besides solid cubes and models.
const CUBES_AND_FLUIDS: [Class; 3] = [Class::CLEAR_CUBE, Class::WATER, Class::LAVA];

/// Where a section may have quads of any kind. The later steps look nowhere else.
pub struct DrawnExtent {
    pub layers: Range<usize>,
    /// For each of [`EDGES`], a bit for each y at which the cell there may have one.
    pub on_edges: [u16; 4],
}

/// Writes the visible sides of solid cubes, by [`Face`]. Returns `None` if nothing is drawn.
#[inline(always)]
pub fn find_faces<I: Isa>(
    isa: I,
    around: &Neighbourhood,
    models: &Mask,
    faces: &mut [Mask; 6],
) -> Option<DrawnExtent> {
    let own = around.own();
    let mut all_not_solid;
    let mut not_solid = models;
    if own.classes().meets(Classes::of(CUBES_AND_FLUIDS)) {
        all_not_solid = *models;
        for class in CUBES_AND_FLUIDS.into_iter().filter(|&class| own.has(class)) {
            for (all, plane) in all_not_solid.iter_mut().zip(own.mask(class).iter()) {
                *all = Plane::of(isa.load(all) | isa.load(plane));
            }
        }
        not_solid = &all_not_solid;
    }
    let ClassMasks { own: solid, sides: solid_beside } = ClassMasks::new(around, Class::SOLID);
    let mut used_words = 0u64;
    // For each z, a bit for each layer in which the cell at x = 0 is drawn, and the same for x = 15.
    let mut on_west = isa.splat(0);
    let mut on_east = isa.splat(0);
    let mut below = isa.load(&solid_beside[Face::Down as usize][15]);
    let mut here = isa.load(&solid[0]);
    for y in 0..16 {
        let above =
            isa.load(if y < 15 { &solid[y + 1] } else { &solid_beside[Face::Up as usize][0] });
        let mut drawn = isa.load(&not_solid[y]);
        for_each_face!(|face| {
            let other = match face {
                Face::Down => below,
                Face::Up => above,
                _ => isa.load(&solid_beside[face as usize][y]),
            };
            let visible = here & !sideways(face, here, other);
            faces[face as usize][y] = Plane::of(visible);
            drawn = drawn | visible;
        });
        used_words |= words::used_words(drawn, y);
        on_west = on_west.shift_right(1) | drawn.shift_left(15);
        on_east = on_east.shift_right(1) | drawn.shift_right(15).shift_left(15);
        below = here;
        here = above;
    }
    let on_edges = [on_west.rows()[0], on_east.rows()[0], on_west.rows()[15], on_east.rows()[15]];
    let highest = used_words.checked_ilog2()? as usize / WORDS_IN_LAYER;
    let lowest = used_words.trailing_zeros() as usize / WORDS_IN_LAYER;
    Some(DrawnExtent { layers: lowest..highest + 1, on_edges })
}

/// Some solid cells have a model that cannot merge, as where a resource pack gives stone a relief.
/// This takes their sides out of `faces`, and those that are buried out of `models`.
#[inline(always)]
pub fn part_solid_models<I: Isa>(isa: I, solid: &Mask, models: &mut Mask, faces: &mut [Mask; 6]) {
    for y in 0..16 {
        let both = isa.load(&solid[y]) & isa.load(&models[y]);
        if !both.any() {
            continue;
        }
        let mut buried = Plane::of(both);
        for side in faces.iter_mut() {
            buried = buried & !side[y];
            side[y] = side[y] & !models[y];
        }
        models[y] = models[y] & !buried;
    }
}
