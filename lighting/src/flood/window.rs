//! The light of one column of equal sources, such as a torch or a shaft of sky, worked out alone.
//!
//! It stays within 15 cells of the column, so a window of 32 rows of 32 bits holds each layer. There
//! a round of the flood is one loop, with no sections to link or to queue.

use std::ops::Range;

use voxrt_core::kernel::{Isa, Plane, Rows};

/// A layer of the window, in rows 16 to 47. The rest lets a section's 16 rows start anywhere.
pub type Sheet = [u32; 64];
const ROWS: Range<usize> = 16..48;

/// The layers kept below the lowest source and above the highest.
pub const MARGIN: usize = 16;

#[derive(Clone)]
#[repr(C, align(64))]
struct Layer {
    /// The cells that light may enter.
    open: Sheet,
    /// The cells that have at least the level of a round, for even and for odd levels.
    sets: [Sheet; 2],
    /// Each cell's level in Gray's code, in which a round changes just one digit.
    gray: [Sheet; 4],
    /// The cells that light cannot enter from below, nor leave downward. It is stale unless the
    /// layer `has_floors`.
    floors: Sheet,
    /// It also makes an odd number of cache lines, which spreads the layers over the whole cache.
    has_floors: bool,
}

/// Cells of a layer, for three sections along z.
pub type Strip = [[u32; 16]; 3];

/// Where a section's column lies in the window.
#[derive(Clone, Copy)]
pub struct Place {
    row: usize,
    /// How far right a row of the window turns to become one of the section, and the bits of that
    /// which lie in the window.
    turn: u32,
    inside: u16,
}

impl Place {
    /// The section at an offset of −1 to 1 in x and z from the one that has the sources at `local`.
    #[inline(always)]
    pub fn new(offset: [i32; 2], local: [i32; 2]) -> Self {
        let [x, z] = [0, 1].map(|axis| 16 + 16 * offset[axis] - local[axis]);
        let inside = (u64::from(u32::MAX) << 16 >> (16 + x)) as u16;
        Self { row: (16 + z) as usize, turn: x as u32 % 32, inside }
    }

    #[inline(always)]
    pub fn cut(self, sheet: &Sheet) -> Plane {
        let mut plane = Plane::EMPTY;
        for (out, row) in plane.0.iter_mut().zip(&sheet[self.row.min(48)..][..16]) {
            *out = row.rotate_right(self.turn) as u16 & self.inside;
        }
        plane
    }

    /// Adds a section's cells to 16 rows of the window.
    #[inline(always)]
    pub fn paste(self, cells: Plane, rows: &mut [u32; 16]) {
        for (out, row) in rows.iter_mut().zip(cells.0) {
            *out |= u32::from(row & self.inside).rotate_left(self.turn);
        }
    }
}

#[derive(Default)]
pub struct Window {
    layers: Vec<Layer>,
}

impl Window {
    pub fn memory_bytes(&self) -> usize {
        self.layers.capacity() * size_of::<Layer>()
    }

    /// Floods from the middle of the layers that `sources` has a bit for, counted from [`MARGIN`],
    /// and returns the layers that the light reaches or touches. `cells` gives those of a layer
    /// that light may enter, and any whose undersides stop it. Its middle section has the sources at `z`.
    #[inline(always)]
    pub fn flood<I: Isa>(
        &mut self,
        isa: I,
        (sources, z): (u64, usize),
        level: u8,
        mut cells: impl FnMut(usize) -> (Strip, Option<Strip>),
    ) -> Range<usize> {
        let height = sources.ilog2() as usize + 1;
        if self.layers.len() < height + 2 * MARGIN {
            let empty = Layer {
                open: [0; _],
                sets: [[0; _]; _],
                gray: [[0; _]; _],
                floors: [0; _],
                has_floors: false,
            };
            self.layers.resize(height + 2 * MARGIN, empty);
        }
        let layers = &mut self.layers[..];
        let mut active = MARGIN - 1..MARGIN + height + 1;
        let (mut fresh, mut has_floors) = ([active.clone(), 0..0], false);
        for layer in &mut layers[active.start - 1..active.end + 1] {
            layer.clear();
        }
        for round in (0..level).rev().map(usize::from) {
            for y in fresh.into_iter().flatten() {
                let (layer, (open, floors)) = (&mut layers[y], cells(y));
                layer.open[16 - z % 16..][..48].copy_from_slice(open.as_flattened());
                if let Some(floors) = floors {
                    layer.floors[16 - z % 16..][..48].copy_from_slice(floors.as_flattened());
                    (layer.has_floors, has_floors) = (true, true);
                }
            }
            if round + 1 == usize::from(level) {
                for y in (0..height).filter(|y| sources >> y & 1 == 1) {
                    let Layer { open, sets, gray, .. } = &mut layers[MARGIN + y];
                    let digit = level.trailing_zeros() as usize;
                    for sheet in [open, &mut sets[usize::from(level & 1)], &mut gray[digit]] {
                        sheet[32] |= 1 << 16;
                    }
                }
            }
            let span = &mut layers[active.start - 1..active.end + 1];
            match has_floors {
                true => spread::<I, true>(isa, span, round),
                false => spread::<I, false>(isa, span, round),
            }
            let goes_on = |layer: &Layer| {
                round > 0 && layer.sets[round & 1][ROWS].iter().fold(0, |any, row| any | row) != 0
            };
            fresh = [0..0, 0..0];
            if goes_on(&layers[active.start]) {
                active.start -= 1;
                fresh[0] = active.start..active.start + 1;
                layers[active.start - 1].clear();
            }
            if goes_on(&layers[active.end - 1]) {
                fresh[1] = active.end..active.end + 1;
                active.end += 1;
                layers[active.end].clear();
            }
        }
        active
    }

    /// The cells of a section's layer that the light reaches or touches.
    #[inline(always)]
    pub fn touched(&self, y: usize, place: Place) -> Plane {
        place.cut(&self.layers[y].sets[0])
    }

    /// Trims layers to those from the first in which the light touches a section to the last.
    #[inline(always)]
    pub fn touching<I: Isa>(&self, isa: I, mut layers: Range<usize>, place: Place) -> Range<usize> {
        while !layers.is_empty() && !isa.load(&self.touched(layers.start, place)).any() {
            layers.start += 1;
        }
        while !layers.is_empty() && !isa.load(&self.touched(layers.end - 1, place)).any() {
            layers.end -= 1;
        }
        layers
    }

    /// The digits of the light in a section's layer. A binary digit is the sum of Gray's from it up.
    #[inline(always)]
    pub fn levels<I: Isa>(&self, isa: I, y: usize, place: Place) -> [I::Rows; 4] {
        let (mut digits, mut sum) = ([isa.splat(0); 4], isa.splat(0));
        for (digit, gray) in digits.iter_mut().zip(&self.layers[y].gray).rev() {
            sum = sum ^ isa.load(&place.cut(gray));
            *digit = sum;
        }
        digits
    }
}

impl Layer {
    #[inline(always)]
    fn floors(&self) -> &Sheet {
        if self.has_floors { &self.floors } else { &[0; _] }
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.has_floors = false;
        for sheet in &mut self.sets {
            sheet[ROWS].fill(0);
        }
        for sheet in &mut self.gray {
            sheet[ROWS].fill(0);
        }
    }
}

/// One round, in all but the first and the last of these layers.
#[inline(always)]
fn spread<I: Isa, const FLOORS: bool>(isa: I, layers: &mut [Layer], round: usize) {
    // The round of level 0 only finds what the light touches.
    let digit = round.trailing_zeros() as usize;
    for y in 2..layers.len() {
        let mut cells =
            grown::<I, FLOORS>(isa, [&layers[y - 2], &layers[y - 1], &layers[y]], !round & 1);
        let Layer { open, sets, gray, .. } = &mut layers[y - 1];
        if let Some(gray) = gray.get_mut(digit) {
            for (at, row) in ROWS.zip(&mut cells) {
                *row &= open[at];
                gray[at] ^= *row;
            }
        }
        sets[round & 1][ROWS].copy_from_slice(&cells);
    }
}

/// The cells of the middle one of three layers that are in a set or next to it.
#[inline(always)]
fn grown<I: Isa, const FLOORS: bool>(isa: I, layers: [&Layer; 3], set: usize) -> [u32; 32] {
    let (below, here, above) = (&layers[0].sets[set], &layers[1].sets[set], &layers[2].sets[set]);
    let mut cells = [0; 32];
    if FLOORS {
        let (lower, upper) = (layers[1].floors(), layers[2].floors());
        for (at, out) in ROWS.zip(&mut cells) {
            *out = below[at] & !lower[at] | above[at] & !upper[at];
        }
    } else {
        for (at, out) in ROWS.zip(&mut cells) {
            *out = below[at] | above[at];
        }
    }
    // Loading 64 bytes from one row further always straddles two cache lines, and sliding does not.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(simd) = isa.avx512() {
        use fearless_simd::prelude::*;
        use fearless_simd::u32x16;
        let load = |at: usize| u32x16::load_array_ref(simd, &here.as_chunks().0[at]);
        let halves = [u32x16::splat(simd, 0), load(1), load(2), u32x16::splat(simd, 0)];
        for (at, out) in (1..).zip(cells.as_chunks_mut().0) {
            let (rows, along_y) = (halves[at], u32x16::load_array_ref(simd, out));
            let along_z = halves[at - 1].slide::<15>(rows) | rows.slide::<1>(halves[at + 1]);
            *out = (rows | rows << 1 | rows >> 1 | along_z | along_y).to_array();
        }
        return cells;
    }
    _ = isa;
    for (at, out) in ROWS.zip(&mut cells) {
        let row = here[at];
        *out |= row | row << 1 | row >> 1 | here[at - 1] | here[at + 1];
    }
    cells
}
