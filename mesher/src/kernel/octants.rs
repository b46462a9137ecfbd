//! Shade from blocks that fill only a part of their cell, or reach out of it.
//!
//! Occlusion is sampled on a grid of half cells. For whole cubes that gives just what the field's
//! sums give, so the slower way here is taken only near partial blocks.

use voxrt_core::kernel::{Class, Mask, set_bits};
use voxrt_core::{Face, LocalPos};

use super::around::{Around, offset};
use super::field::{Field, index};
use crate::quad::OCCLUSION_SHIFT;

pub struct Octants {
    /// The eighths that partial blocks fill, indexed as the field is.
    cells: [u8; 8192],
    /// The indices that are not zero.
    written: Vec<u16>,
    /// The section's cells that have a partial block among the 27 around them.
    pub near: Mask,
}

impl Default for Octants {
    fn default() -> Self {
        Self { cells: [0; _], written: Vec::new(), near: Mask::EMPTY }
    }
}

impl Octants {
    /// Whether there is no partial block.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.written.is_empty()
    }

    pub fn clear(&mut self) {
        if !self.is_empty() {
            self.near = Mask::EMPTY;
        }
        self.written.drain(..).for_each(|at| self.cells[usize::from(at)] = 0);
    }

    /// Collects the partial blocks within two cells of the section: one more than the field holds,
    /// since a block may reach into the next cell.
    pub fn gather(&mut self, around: &Around) {
        let sections = around.sections.iter().enumerate();
        for (slot, section) in sections.filter(|(_, section)| section.has(Class::SHADES_PARTLY)) {
            let (by, mask) = (offset(slot), section.mask(Class::SHADES_PARTLY));
            let [xs, ys, zs] = by.map(|side| [0xC000, u16::MAX, 0x0003][(side + 1) as usize]);
            for (y, z) in set_bits(ys).flat_map(|y| set_bits(zs).map(move |z| (y, z))) {
                for x in set_bits(mask[y][z] & xs) {
                    let model = around.table.model(section.get(LocalPos::new(x, y, z)));
                    let cell = [0, 1, 2].map(|axis| [x, y, z][axis] as i32 + 16 * by[axis]);
                    self.add(cell, model.octants);
                    for (reach, octants) in &model.overhang {
                        self.add(
                            [0, 1, 2].map(|axis| cell[axis] + i32::from(reach[axis])),
                            *octants,
                        );
                    }
                }
            }
        }
    }

    fn add(&mut self, [x, y, z]: [i32; 3], octants: u8) {
        if octants == 0 || [x, y, z].iter().any(|at| !(-1..=16).contains(at)) {
            return;
        }
        let at = index([x, y, z]);
        self.cells[at] |= octants;
        self.written.push(at as u16);
        let span = |at: i32| (at - 1).max(0) as usize..(at + 2).min(16) as usize;
        for (y, z) in span(y).flat_map(|y| span(z).map(move |z| (y, z))) {
            self.near[y].0[z] |= (7u32 << (x + 1) >> 2) as u16;
        }
    }

    /// The occlusion bits of a quad's four corners, which are given in blocks from `cell`.
    #[inline]
    pub fn occlusion(
        &self,
        field: &Field,
        cell: LocalPos,
        face: Face,
        corners: &[[f32; 3]; 4],
    ) -> u64 {
        let base = index([cell.x() as i32, cell.y() as i32, cell.z() as i32]);
        // The half cell that holds a point, as steps in the field and as a bit among the eighths.
        // Points stay within the cells next to the quad's own.
        let half = |axis: usize, at: f32| {
            let half = ((at * 2.0 + 8.0) as i32).clamp(6, 11) - 8;
            ((half >> 1) * super::field::STRIDES[axis] as i32, (half & 1) << [0, 2, 1][axis])
        };
        let (normal, [a, b]) = (face.axis() as usize, face.edges().map(|axis| axis as usize));
        let front =
            half(normal, corners[0][normal] + if face.is_positive() { 0.25 } else { -0.25 });
        let shades = |a: (i32, i32), b: (i32, i32)| {
            let at = base.wrapping_add_signed((front.0 + a.0 + b.0) as isize);
            let partial = self.cells[at % 8192] >> (front.1 | a.1 | b.1);
            u64::from((field.get(at) >> OCCLUSION_SHIFT | u16::from(partial)) & 1)
        };
        let mut bits = 0;
        for (number, corner) in corners.iter().enumerate() {
            let across = &corners[number ^ 2];
            // Toward the quad's middle, and away from it.
            let [[in_a, out_a], [in_b, out_b]] = [a, b].map(|axis| {
                let inward = if across[axis] > corner[axis] { 0.25 } else { -0.25 };
                [half(axis, corner[axis] + inward), half(axis, corner[axis] - inward)]
            });
            let sides = [shades(out_a, in_b), shades(in_a, out_b)];
            let count = sides[0] + sides[1] + (shades(out_a, out_b) | sides[0] & sides[1]);
            bits |= count << (16 * number as u32 + OCCLUSION_SHIFT);
        }
        bits
    }
}

/// The corners of a whole side of a cell, in the order that quads have.
#[inline(always)]
pub fn side_corners(face: Face) -> [[f32; 3]; 4] {
    static ALL: [[[f32; 3]; 4]; 6] = {
        let (mut all, mut at) = ([[[0.0; 3]; 4]; 6], 0);
        while at < 24 {
            let (face, number) = (Face::ALL[at / 4], at % 4);
            let ([a, b], corner) = (face.edges(), &mut all[at / 4][number]);
            corner[face.axis() as usize] = face.is_positive() as u8 as f32;
            corner[a as usize] = [0.0, 1.0, 1.0, 0.0][number];
            corner[b as usize] = [0.0, 0.0, 1.0, 1.0][number];
            at += 1;
        }
        all
    };
    ALL[face as usize]
}
