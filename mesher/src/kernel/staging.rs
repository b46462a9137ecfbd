//! Filling a [`LightField`] from bit planes.
//!
//! A value has ten bits that come from ten planes, its *inputs*. Each input's rows are first copied
//! from the sections into one array, in the grid's order. Transposing 16 rows of every input,
//! four inputs at a time ([`Nibbles`]), then gives 256 values:
//!
//! ```text
//!   a row of each input                    a value for each x
//!   input 0    a0 a1 a2 …                  x = 0    a0 b0 …
//!   input 1    b0 b1 b2 …        ──►       x = 1    a1 b1 …
//! ```
//!
//! A row has no bit for the border at x = −1 and 16, so those values are put together directly.

use std::borrow::Borrow;
use std::ops::Range;

use bytemuck::Zeroable;
use voxrt_core::internal::{Isa, LevelsRef, Mask, Plane, Rows, set_bits};

use super::faces::{DrawnExtent, EDGES};
use super::field::{LightField, SHADES_FLAG, SOLID_FLAG, SOLID_SHIFT};
use super::grid::{
    BEFORE, CELLS, ROWS, STRIDE_X, in_row, index, load_at, row, row_vectors, store_at,
};
use super::neighbourhood::slot;
use super::nibbles::Nibbles;
use crate::corners::{LIGHT_MASK, OCCLUSION_SHIFT, SKY_SHIFT};

/// The bit of a value that each input gives: the digits of two channels, and then the two flags.
const BIT_OF_INPUT: [u32; 10] = [
    0,
    1,
    2,
    3,
    SKY_SHIFT,
    SKY_SHIFT + 1,
    SKY_SHIFT + 2,
    SKY_SHIFT + 3,
    SOLID_SHIFT,
    OCCLUSION_SHIFT,
];
const FIRST_INPUT_OF_CHANNEL: [usize; 2] = [0, 4];
const SOLID_INPUT: usize = 8;
const SHADES_INPUT: usize = 9;

/// The x of the border on each side.
pub const WEST_BORDER: i32 = -1;
pub const EAST_BORDER: i32 = 16;

/// Some of the inputs: bit n stands for input n.
#[derive(Clone, Copy, Zeroable)]
pub struct Inputs(u16);

impl Inputs {
    const NONE: Self = Self(0);
    pub const ALL: Self = Self::consecutive(0, BIT_OF_INPUT.len());
    pub const LIGHT: Self = Self::consecutive(0, SOLID_INPUT);
    pub const SHADES: Self = Self::consecutive(SHADES_INPUT, 1);

    const fn consecutive(first: usize, count: usize) -> Self {
        Self(((1 << count) - 1) << first)
    }

    #[inline(always)]
    fn has(self, input: usize) -> bool {
        self.0 & (1 << input) != 0
    }

    #[inline(always)]
    pub fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        set_bits(self.0)
    }

    /// The bits of a value that they give.
    #[inline(always)]
    pub fn value_bits(self) -> u16 {
        self.iter().map(|input| 1 << BIT_OF_INPUT[input]).sum()
    }
}

/// The planes of `N` consecutive inputs in one section.
pub trait SectionPlanes<const N: usize>: Copy {
    /// Those of layer `y`.
    fn at(&self, y: usize) -> impl Borrow<[Plane; N]>;
}

impl SectionPlanes<1> for &Mask {
    #[inline(always)]
    fn at(&self, y: usize) -> impl Borrow<[Plane; 1]> {
        std::array::from_ref(&self[y])
    }
}

/// The cells that are in either of two masks.
#[derive(Clone, Copy)]
pub struct Union<'a>(pub [&'a Mask; 2]);

impl SectionPlanes<1> for Union<'_> {
    #[inline(always)]
    fn at(&self, y: usize) -> impl Borrow<[Plane; 1]> {
        let [one, other] = self.0;
        [one[y] | other[y]]
    }
}

impl SectionPlanes<4> for LevelsRef<'_> {
    #[inline(always)]
    fn at(&self, y: usize) -> impl Borrow<[Plane; 4]> {
        self.layer(y)
    }
}

/// Where a field's inputs come from, in each of the 27 sections by [`slot`].
pub struct FieldSources<'a> {
    /// A channel that is dark throughout has `None`.
    pub channels: [Option<&'a [LevelsRef<'a>; 27]>; 2],
    /// Without light, it does not matter which cells are solid, but only which shade.
    pub has_light: bool,
    pub solid: &'a [&'a Mask; 27],
    pub shades: Shades<'a>,
}

/// The cells that shade the corners around them.
#[derive(Clone, Copy)]
pub enum Shades<'a> {
    Nothing,
    Solid,
    These(&'a [Union<'a>; 27]),
}

/// Consecutive inputs that are copied together.
struct InputGroup<'a, P, const N: usize> {
    first: usize,
    planes: &'a [P; 27],
    /// What a value gains for each unit of the number that these inputs spell.
    unit: u16,
}

/// The inputs of the last field that was filled.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Staging {
    /// For each input, its rows from [`BEFORE`] on.
    rows: [[u16; BEFORE + ROWS]; BIT_OF_INPUT.len()],
    /// The inputs that were copied. The rows of the rest are zero.
    pub used: Inputs,
}

impl Staging {
    /// The rows of an input, from [`BEFORE`] on.
    #[inline(always)]
    pub fn rows(&self, input: usize) -> &[u16; BEFORE + ROWS] {
        &self.rows[input % BIT_OF_INPUT.len()]
    }

    /// Fills in the values that faces within `extent` can see.
    #[inline(always)]
    pub fn fill<I: Isa>(
        &mut self,
        isa: I,
        field: &mut LightField,
        sources: &FieldSources,
        extent: &DrawnExtent,
    ) {
        let used_before = std::mem::replace(&mut self.used, Inputs::NONE);
        for first_row in row_vectors(&extent.layers) {
            store_at(&mut field.0, in_row(first_row, WEST_BORDER), isa.splat(0));
            store_at(&mut field.0, in_row(first_row, EAST_BORDER), isa.splat(0));
        }
        for (first, planes) in FIRST_INPUT_OF_CHANNEL.into_iter().zip(sources.channels) {
            if let Some(planes) = planes {
                self.copy(
                    isa,
                    field,
                    InputGroup { first, planes, unit: 1 << BIT_OF_INPUT[first] },
                    extent,
                );
            }
        }
        // Nearly always the cells that shade are just the solid ones, and one input serves both.
        let planes = sources.solid;
        let solid_flag = if sources.has_light { SOLID_FLAG } else { 0 };
        let solid_shades = matches!(sources.shades, Shades::Solid);
        if solid_shades {
            let unit = SHADES_FLAG | solid_flag;
            self.copy(isa, field, InputGroup { first: SHADES_INPUT, planes, unit }, extent);
        } else if sources.has_light {
            let unit = SOLID_FLAG;
            self.copy(isa, field, InputGroup { first: SOLID_INPUT, planes, unit }, extent);
        }
        if let Shades::These(planes) = sources.shades {
            let unit = SHADES_FLAG;
            self.copy(isa, field, InputGroup { first: SHADES_INPUT, planes, unit }, extent);
        }
        for stale in set_bits(used_before.0 & !self.used.0) {
            self.rows[stale].fill(0);
        }
        let solid_input =
            if solid_shades && sources.has_light { SHADES_INPUT } else { SOLID_INPUT };
        for first_row in row_vectors(&extent.layers) {
            self.transpose(isa, field, first_row, solid_input);
            darken_solid(isa, field, in_row(first_row, WEST_BORDER));
            darken_solid(isa, field, in_row(first_row, EAST_BORDER));
        }
    }

    /// Gives a dark cell of a field that has been filled a level in one channel.
    pub fn add_light(&mut self, field: &mut LightField, cell: [i32; 3], channel: usize, level: u8) {
        let first = FIRST_INPUT_OF_CHANNEL[channel];
        let [x, y, z] = cell;
        field.0[index(cell)] |= u16::from(level) << BIT_OF_INPUT[first];
        if (0..16).contains(&x) {
            for digit in set_bits(level.into()) {
                self.rows[first + digit][BEFORE + row(y, z)] |= 1 << x;
            }
        }
    }

    /// Turns 16 rows of every input into values.
    #[inline(always)]
    fn transpose<I: Isa>(
        &self,
        isa: I,
        field: &mut LightField,
        first_row: usize,
        solid_input: usize,
    ) {
        let none = isa.splat(0);
        let solid = load_at(isa, &self.rows[solid_input], BEFORE + first_row);
        let shades = load_at(isa, &self.rows[SHADES_INPUT], BEFORE + first_row);
        let flags = Nibbles::of(isa, [solid, none, shades, none]);
        let values = field.0[in_row(first_row, 0)..].first_chunk_mut().expect("the grid");
        // Most rows have light of one kind only: that of lamps in a cave, or of the sky above ground.
        let block = self.levels(isa, 0, first_row, solid);
        let sky = self.levels(isa, 1, first_row, solid);
        match (block, sky) {
            (None, None) => store_each(
                values,
                #[inline(always)]
                |vector, nibble| flags.at(isa, vector, nibble, SOLID_SHIFT),
            ),
            (Some(block), None) => store_each(
                values,
                #[inline(always)]
                |vector, nibble| {
                    flags.at(isa, vector, nibble, SOLID_SHIFT) | block.at(isa, vector, nibble, 0)
                },
            ),
            (block, Some(sky)) => {
                let block = block.unwrap_or(Nibbles::zero(isa));
                store_each(
                    values,
                    #[inline(always)]
                    |vector, nibble| {
                        flags.at(isa, vector, nibble, SOLID_SHIFT)
                            | block.at(isa, vector, nibble, 0)
                            | sky.at(isa, vector, nibble, SKY_SHIFT)
                    },
                );
            }
        }
    }

    /// The levels of a channel in 16 rows, unless all are dark.
    #[inline(always)]
    fn levels<I: Isa>(
        &self,
        isa: I,
        channel: usize,
        first_row: usize,
        solid: I::Rows,
    ) -> Option<Nibbles<I::Rows>> {
        let first = FIRST_INPUT_OF_CHANNEL[channel];
        if !self.used.has(first) {
            return None;
        }
        let mut digits = [solid; 4];
        for digit in 0..4 {
            // A block that glows holds light even if it is solid, which the sums must not count.
            digits[digit] = load_at(isa, &self.rows[first + digit], BEFORE + first_row) & !solid;
        }
        if (digits[0] | digits[1] | digits[2] | digits[3]).any() {
            Some(Nibbles::of(isa, digits))
        } else {
            None
        }
    }

    /// Copies the rows of some inputs, and adds their bits to the values of the two borders.
    #[inline(always)]
    fn copy<I: Isa, P: SectionPlanes<N>, const N: usize>(
        &mut self,
        isa: I,
        field: &mut LightField,
        group: InputGroup<P, N>,
        extent: &DrawnExtent,
    ) {
        isa.outlined(
            #[inline(always)]
            || {
                self.used.0 |= Inputs::consecutive(group.first, N).0;
                let seen = extent.layers.start as i32 - 1..extent.layers.end as i32 + 1;
                for slab in [-1, 0, 1] {
                    let start = seen.start.max(16 * slab).max(-1);
                    let end = seen.end.min(16 * slab + 16).min(17);
                    self.copy_slab(isa, field, &group, slab, start..end);
                }
                group.add_diagonal_cells(field, extent);
            },
        );
    }

    /// Does so for layers that lie in the sections below (−1), at (0) or above (1) the middle one.
    #[inline(always)]
    fn copy_slab<I: Isa, P: SectionPlanes<N>, const N: usize>(
        &mut self,
        isa: I,
        field: &mut LightField,
        group: &InputGroup<P, N>,
        slab: i32,
        layers: Range<i32>,
    ) {
        let staged: &mut [_; N] = self.rows[group.first..][..N].as_mut_array().expect("N inputs");
        let own = group.planes[slot([0, slab, 0])];
        let north = group.planes[slot([0, slab, -1])];
        let south = group.planes[slot([0, slab, 1])];
        let west = group.planes[slot([-1, slab, 0])];
        let east = group.planes[slot([1, slab, 0])];
        let unit = isa.splat(group.unit);
        for layer in layers {
            let first_row = row(layer, 0);
            let y = layer as usize % 16;
            let planes = [own.at(y), north.at(y), south.at(y), west.at(y), east.at(y)];
            let [own, north, south, west, east] = planes.each_ref().map(Borrow::borrow);
            // For each z, the number that the inputs spell in the cell across each border.
            let mut to_west = isa.splat(0);
            let mut to_east = isa.splat(0);
            for (input, rows) in staged.iter_mut().enumerate() {
                let rows = &mut rows[BEFORE + first_row - 1..][..18];
                rows[0] = north[input][15];
                store_at(rows, 1, isa.load(&own[input]));
                rows[17] = south[input][0];
                // The west's last bits are shifted in from below, and the east's first from above.
                to_west = to_west.shift_left(1) | isa.load(&west[N - 1 - input]).shift_right(15);
                to_east = to_east.shift_right(1) | isa.load(&east[input]).shift_left(15);
            }
            let to_east = to_east.shift_right(16 - N as u32);
            add_bits(isa, field, in_row(first_row, WEST_BORDER), to_west.wrapping_mul(unit));
            add_bits(isa, field, in_row(first_row, EAST_BORDER), to_east.wrapping_mul(unit));
        }
    }
}

impl<P: SectionPlanes<N>, const N: usize> InputGroup<'_, P, N> {
    /// Adds the inputs' bits to the cells beyond the section's upright edges, one by one, and only
    /// beside, above and below a cell that is drawn.
    #[inline(always)]
    fn add_diagonal_cells(&self, field: &mut LightField, extent: &DrawnExtent) {
        for (edge, drawn) in EDGES.into_iter().zip(extent.on_edges) {
            let [x, z] = edge.map(|inside| if inside == 0 { -1 } else { 16 });
            // Bit n stands for y = n − 1.
            let drawn = u32::from(drawn) << 1;
            let mut wanted = (drawn >> 1) | drawn | (drawn << 1);
            while wanted != 0 {
                let y = wanted.trailing_zeros() as i32 - 1;
                wanted &= wanted - 1;
                field.0[index([x, y, z]) % CELLS] |= self.number_at([x, y, z]) * self.unit;
            }
        }
    }

    /// The number that the inputs spell in one cell.
    #[inline(always)]
    fn number_at(&self, cell: [i32; 3]) -> u16 {
        let section = self.planes[slot(cell.map(|coordinate| coordinate >> 4)) % 27];
        let [x, y, z] = cell.map(|coordinate| coordinate as usize % 16);
        (0..N).fold(0, |number, input| {
            number | u16::from(section.at(y).borrow()[input].get(x + 16 * z)) << input
        })
    }
}

/// Stores 16 rows for each x. `values_at` takes the x as [`Nibbles::at`] does.
#[inline(always)]
fn store_each<R: Rows>(out: &mut [u16; 15 * STRIDE_X + 16], values_at: impl Fn(usize, usize) -> R) {
    for vector in 0..4 {
        for nibble in 0..4 {
            store_at(out, (vector + 4 * nibble) * STRIDE_X, values_at(vector, nibble));
        }
    }
}

#[inline(always)]
fn add_bits<I: Isa>(isa: I, field: &mut LightField, start: usize, bits: I::Rows) {
    let values = load_at(isa, &field.0, start) | bits;
    store_at(&mut field.0, start, values);
}

/// Takes the light out of those of 16 values that are solid.
#[inline(always)]
fn darken_solid<I: Isa>(isa: I, field: &mut LightField, start: usize) {
    let values = load_at(isa, &field.0, start);
    let is_solid = values.shift_right(SOLID_SHIFT) & isa.splat(1);
    // Less one, that is all ones for a clear cell, and zero for a solid one.
    let keep_light = is_solid.wrapping_add(isa.splat(u16::MAX));
    store_at(&mut field.0, start, values & (keep_light | isa.splat(!LIGHT_MASK)));
}
