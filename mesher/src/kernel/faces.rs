//! Finding the visible sides of solid cubes, and the part of a section that has anything to draw.

use std::ops::Range;

use voxrt_core::Face;
use voxrt_core::internal::{Class, Isa, Mask, Plane, Rows, beside};

use super::neighbourhood::Neighbourhood;

/// The x and z of a section's four upright edges, where it touches a diagonal neighbour.
pub const EDGES: [[usize; 2]; 4] = [[0, 0], [15, 0], [0, 15], [15, 15]];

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
    faces: &mut [Mask; 6],
) -> Option<DrawnExtent> {
    let own = around.own();
    let mut not_solid = around.models;
    for class in [Class::CLEAR_CUBE, Class::WATER, Class::LAVA] {
        if own.has(class) {
            for (all, plane) in not_solid.iter_mut().zip(own.mask(class).iter()) {
                *all = Plane::of(isa.load(all) | isa.load(plane));
            }
        }
    }
    let solid = own.mask(Class::SOLID);
    let mut solid_beside = [solid; 6];
    for (mask, face) in solid_beside.iter_mut().zip(Face::ALL) {
        *mask = around.side(face).mask(Class::SOLID);
    }
    let mut used_layers = 0u16;
    let mut on_edges = [0; 4];
    for y in 0..16 {
        let here = isa.load(&solid[y]);
        let mut drawn = isa.load(&not_solid[y]);
        // A loop would not be unrolled, and each face shifts its own way.
        macro_rules! for_each_face {
            ($($face:ident)*) => {$(
                let side = Face::$face as usize;
                let visible = here & !beside(isa, Face::$face, y, solid, solid_beside[side]);
                faces[side][y] = Plane::of(visible);
                drawn = drawn | visible;
            )*};
        }
        for_each_face!(Down Up North South West East);
        used_layers |= u16::from(drawn.any()) << y;
        let drawn = Plane::of(drawn);
        for (layers, [x, z]) in on_edges.iter_mut().zip(EDGES) {
            *layers |= u16::from(drawn.get(x + 16 * z)) << y;
        }
    }
    let highest = used_layers.checked_ilog2()? as usize;
    let lowest = used_layers.trailing_zeros() as usize;
    Some(DrawnExtent { layers: lowest..highest + 1, on_edges })
}
