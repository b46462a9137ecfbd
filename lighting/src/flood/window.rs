//! The light of one column of equal sources, such as a torch or a shaft of sky, worked out alone.
//!
//! It stays within 15 cells of the column, so a window of 32 rows of 32 bits holds each layer. There
//! a round of the flood is one loop, with no sections to link or to queue.
//!
//! A round finds all cells that have *at least* its level, and flips one digit in each. That
//! writes the levels in Gray's code, in which each number differs from the last in one digit:
//!
//! ```text
//!   level 3 or more    . . x . .    flips digit 0
//!   level 2 or more    . x x x .    flips digit 1
//!   level 1 or more    x x x x x    flips digit 0
//!   digit 0            1 1 0 1 1
//!   digit 1            0 1 1 1 0    which is Gray's code for 1 2 3 2 1
//! ```

use std::ops::Range;

use voxrt_core::LocalPos;
use voxrt_core::internal::{Isa, Plane, Rows};

use super::column::{SeedColumn, WindowPart};
use super::digits::Digits;
use super::surroundings::Surroundings;

/// One bit for each cell of a window's layer: bit x of row z. The layer lies in [`ROWS`], and the
/// rows around it let a section's 16 be read or written wherever they start.
pub type Sheet = [u32; 64];
const ROWS: Range<usize> = 16..48;
/// Where the sources lie in a sheet.
pub const MIDDLE_ROW: usize = 32;
pub const MIDDLE_BIT: usize = 16;

/// The layers kept below the lowest source and above the highest.
pub const MARGIN: usize = 16;

#[derive(Clone)]
#[repr(C, align(64))]
struct WindowLayer {
    /// The cells that light may enter.
    open: Sheet,
    /// The cells that have at least the level of a round, for even and for odd levels.
    reached: [Sheet; 2],
    /// The digits of each cell's level, in Gray's code.
    gray: [Sheet; 4],
    /// The cells that light cannot enter from below, nor leave downward.
    floors: Sheet,
    /// Whether the layer has any floors. If not, `floors` is stale.
    ///
    /// This field also makes the layer an odd number of cache lines long, which spreads the layers
    /// over the whole cache.
    has_floors: bool,
}

/// Where a column of sections lies in the window.
#[derive(Clone, Copy)]
pub struct Placement {
    /// The row of a sheet that holds the section's z = 0.
    first_row: usize,
    /// How far right a row of the window rotates to become a row of the section.
    rotation: u32,
    /// The bits of a section's row that lie in the window.
    inside: u16,
}

impl Placement {
    /// The section at an offset of −1 to 1 in x and z from the one that has the sources at `source`.
    #[inline(always)]
    pub fn new([dx, dz]: [i32; 2], source: LocalPos) -> Self {
        let first_row = MIDDLE_ROW as i32 + 16 * dz - source.z() as i32;
        // From −15 to 32. The window's bits start 16 up, so that the shift is never negative.
        let first_bit = MIDDLE_BIT as i32 + 16 * dx - source.x() as i32;
        let window_bits = u64::from(u32::MAX) << 16;
        let inside = (window_bits >> (16 + first_bit)) as u16;
        Self { first_row: first_row as usize, rotation: first_bit.rem_euclid(32) as u32, inside }
    }

    /// The section's part of a sheet.
    #[inline(always)]
    pub fn cut(self, sheet: &Sheet) -> Plane {
        // `min` changes no value, and saves a bounds check.
        let rows = &sheet[self.first_row.min(ROWS.end)..][..16];
        let mut plane = Plane::EMPTY;
        for (out, row) in plane.0.iter_mut().zip(rows) {
            *out = row.rotate_right(self.rotation) as u16 & self.inside;
        }
        plane
    }
}

/// One layer of a slab's nine sections, as the 48 rows of the window that they span.
#[derive(Default)]
pub struct SlabRows([[u32; 16]; 3]);

impl SlabRows {
    /// Adds the cells of the slab's section with this index.
    #[inline(always)]
    pub fn paste(&mut self, column: &SeedColumn, index: usize, cells: Plane) {
        // Only x matters here, so the first three placements serve for all nine.
        let Placement { rotation, inside, .. } = column.placements[index % 3];
        for (out, row) in self.0[index / 3].iter_mut().zip(cells.0) {
            *out |= u32::from(row & inside).rotate_left(rotation);
        }
    }

    #[inline(always)]
    fn copy_to(&self, sheet: &mut Sheet, column: &SeedColumn) {
        let first_row = MIDDLE_ROW - 16 - column.foot.local().z();
        sheet[first_row..][..48].copy_from_slice(self.0.as_flattened());
    }
}

#[derive(Default)]
pub struct Window {
    layers: Vec<WindowLayer>,
}

impl Window {
    pub fn memory_bytes(&self) -> usize {
        self.layers.capacity() * size_of::<WindowLayer>()
    }

    /// Floods from a column of seeds, and returns the layers that the light reaches or touches.
    #[inline(always)]
    pub fn flood<I: Isa>(
        &mut self,
        isa: I,
        column: &SeedColumn,
        surroundings: &mut Surroundings,
    ) -> Range<usize> {
        let height = column.height();
        if self.layers.len() < height + 2 * MARGIN {
            self.layers.resize(height + 2 * MARGIN, WindowLayer::EMPTY);
        }
        let layers = &mut self.layers[..];
        // The layers that a round can change. It also reads one dark layer on each side.
        let mut active = MARGIN - 1..MARGIN + height + 1;
        for layer in &mut layers[active.start - 1..active.end + 1] {
            layer.clear();
        }
        // The layers whose obstacles have been read.
        let mut known = active.end..active.end;
        let mut has_floors = false;
        for level in (0..column.level).rev() {
            for y in (active.start..known.start).chain(known.end..active.end) {
                surroundings.open_cells(isa, y).copy_to(&mut layers[y].open, column);
                if let Some(floors) = surroundings.floors(y) {
                    floors.copy_to(&mut layers[y].floors, column);
                    layers[y].has_floors = true;
                    has_floors = true;
                }
            }
            known = active.clone();
            let is_first_round = level + 1 == column.level;
            if is_first_round {
                for above_foot in (0..height).filter(|&above_foot| column.has_seed(above_foot)) {
                    layers[MARGIN + above_foot].light_middle(column.level);
                }
            }
            let with_dark_ends = &mut layers[active.start - 1..active.end + 1];
            if has_floors {
                spread::<I, true>(isa, with_dark_ends, level);
            } else {
                spread::<I, false>(isa, with_dark_ends, level);
            }
            if layers[active.start].passes_light_on(level) {
                active.start -= 1;
                layers[active.start - 1].clear();
            }
            if layers[active.end - 1].passes_light_on(level) {
                active.end += 1;
                layers[active.end].clear();
            }
        }
        active
    }

    /// The cells of a section's layer that the light reaches or touches.
    #[inline(always)]
    pub fn touched(&self, layer: usize, placement: Placement) -> Plane {
        // That is what the last round found, which is that of level 0.
        placement.cut(&self.layers[layer].reached[0])
    }

    /// Trims a part's layers to those from the first in which the light touches its section to the
    /// last. `flooded` is what [`Self::flood`] returned.
    #[inline(always)]
    pub fn trim_to_touched<I: Isa>(&self, isa: I, part: &mut WindowPart, flooded: &Range<usize>) {
        let mut layers = part.layers.start.max(flooded.start)..part.layers.end.min(flooded.end);
        while !layers.is_empty() && !isa.load(&self.touched(layers.start, part.placement)).any() {
            layers.start += 1;
        }
        while !layers.is_empty() && !isa.load(&self.touched(layers.end - 1, part.placement)).any() {
            layers.end -= 1;
        }
        part.layers = layers;
    }

    /// The light in a section's layer.
    #[inline(always)]
    pub fn levels<I: Isa>(&self, isa: I, layer: usize, placement: Placement) -> Digits<I::Rows> {
        let mut digits = [isa.splat(0); 4];
        // A binary digit is the exclusive or of Gray's digits from it up.
        let mut from_here_up = isa.splat(0);
        for (digit, gray) in digits.iter_mut().zip(&self.layers[layer].gray).rev() {
            from_here_up = from_here_up ^ isa.load(&placement.cut(gray));
            *digit = from_here_up;
        }
        digits
    }
}

impl WindowLayer {
    const EMPTY: Self = Self {
        open: [0; _],
        reached: [[0; _]; _],
        gray: [[0; _]; _],
        floors: [0; _],
        has_floors: false,
    };

    #[inline(always)]
    fn floors(&self) -> &Sheet {
        if self.has_floors { &self.floors } else { &[0; _] }
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.has_floors = false;
        for sheet in &mut self.reached {
            sheet[ROWS].fill(0);
        }
        for sheet in &mut self.gray {
            sheet[ROWS].fill(0);
        }
    }

    /// Makes the middle cell a source, as if a round of its level had reached it.
    #[inline(always)]
    fn light_middle(&mut self, level: usize) {
        const MIDDLE: u32 = 1 << MIDDLE_BIT;
        self.open[MIDDLE_ROW] |= MIDDLE;
        self.reached[level % 2][MIDDLE_ROW] |= MIDDLE;
        self.gray[gray_digit(level)][MIDDLE_ROW] |= MIDDLE;
    }

    /// Whether the round of this level lit any cell here, which the next round must then grow from.
    #[inline(always)]
    fn passes_light_on(&self, level: usize) -> bool {
        level > 0 && self.reached[level % 2][ROWS].iter().fold(0, |any, row| any | row) != 0
    }
}

/// The digit in which Gray's code for a level differs from that for the level below. For level 0
/// it is past the last digit.
#[inline(always)]
fn gray_digit(level: usize) -> usize {
    level.trailing_zeros() as usize
}

/// Finds the cells that have at least a level, in all but the first and the last of these layers.
#[inline(always)]
fn spread<I: Isa, const FLOORS: bool>(isa: I, layers: &mut [WindowLayer], level: usize) {
    let last_round = (level + 1) % 2;
    for above in 2..layers.len() {
        let y = above - 1;
        let mut cells = from_above_and_below::<FLOORS>(
            [&layers[y - 1], &layers[y], &layers[above]],
            last_round,
        );
        add_within_layer(isa, &layers[y].reached[last_round], &mut cells);
        let WindowLayer { open, reached, gray, .. } = &mut layers[y];
        // The round of level 0 lights nothing. It finds what the light touches, open or not.
        if let Some(gray) = gray.get_mut(gray_digit(level)) {
            for (row, cells) in ROWS.zip(&mut cells) {
                *cells &= open[row];
                gray[row] ^= *cells;
            }
        }
        reached[level % 2][ROWS].copy_from_slice(&cells);
    }
}

/// The cells of the middle one of three layers that lie above or below a cell of the last round.
#[inline(always)]
fn from_above_and_below<const FLOORS: bool>(
    [below, here, above]: [&WindowLayer; 3],
    last_round: usize,
) -> [u32; 32] {
    let from_below = &below.reached[last_round];
    let from_above = &above.reached[last_round];
    let mut cells = [0; 32];
    if FLOORS {
        let floors = here.floors();
        let ceilings = above.floors();
        for (row, out) in ROWS.zip(&mut cells) {
            *out = (from_below[row] & !floors[row]) | (from_above[row] & !ceilings[row]);
        }
    } else {
        for (row, out) in ROWS.zip(&mut cells) {
            *out = from_below[row] | from_above[row];
        }
    }
    cells
}

/// Adds the cells of a sheet, and those beside them along x and z.
#[inline(always)]
fn add_within_layer<I: Isa>(isa: I, sheet: &Sheet, cells: &mut [u32; 32]) {
    // Loading 64 bytes from one row further always straddles two cache lines, and sliding does not.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(simd) = isa.avx512() {
        use fearless_simd::prelude::*;
        use fearless_simd::u32x16;
        let load = |quarter: usize| u32x16::load_array_ref(simd, &sheet.as_chunks().0[quarter]);
        let quarters = [u32x16::splat(simd, 0), load(1), load(2), u32x16::splat(simd, 0)];
        for (quarter, out) in (1..).zip(cells.as_chunks_mut().0) {
            let rows = quarters[quarter];
            let along_x = (rows << 1) | (rows >> 1);
            let along_z =
                quarters[quarter - 1].slide::<15>(rows) | rows.slide::<1>(quarters[quarter + 1]);
            *out = (u32x16::load_array_ref(simd, out) | rows | along_x | along_z).to_array();
        }
        return;
    }
    _ = isa;
    for (row, out) in ROWS.zip(cells) {
        let along_x = (sheet[row] << 1) | (sheet[row] >> 1);
        let along_z = sheet[row - 1] | sheet[row + 1];
        *out |= sheet[row] | along_x | along_z;
    }
}
