//! Light and shade of a section and one cell around it, gathered into one 16-bit value a cell.
//!
//! A value has its light where a quad's corner has it, with two spare bits above each level, so
//! adding four values gives a corner. It also has a bit for being solid and one for shading.

use std::ops::Range;

use voxrt_core::Face;
use voxrt_core::kernel::{Isa, Plane, Rows, transpose_bits};

use super::around::{offset, slot};
use crate::quad::{EACH_CORNER, OCCLUSION_SHIFT, SKY_SHIFT};

/// The rows `(y, z)` of the padded section, from −1 to 16 each, in whole groups of 16.
pub const ROWS: usize = 336;
/// Room before the first row, so that any row can be compared with the one a layer below it.
pub const BEFORE: usize = 32;
/// The distance between cells along x, y and z.
pub const STRIDES: [usize; 3] = [ROWS, 18, 1];
/// Padding to a power of two lets a mask stand in for a bounds check.
const CELLS: usize = (BEFORE + 18 * ROWS).next_power_of_two();

const SOLID_SHIFT: u32 = 12;
/// The bits of a value that are gathered, in the order of [`Sources`].
pub const BITS: [u32; 10] = [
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
/// The sources of light, and the source of each of the two flags.
pub const LIGHT: Range<usize> = 0..8;
pub const SOLID: usize = 8;
pub const SHADE: usize = 9;

/// The row that holds a cell, whose y and z count from −1.
#[inline(always)]
pub const fn row(y: i32, z: i32) -> usize {
    ((y + 1) * 18 + z + 1) as usize
}

/// The index of a cell whose coordinates are from −1 to 16.
#[inline(always)]
pub const fn index([x, y, z]: [i32; 3]) -> usize {
    BEFORE + (x + 1) as usize * ROWS + row(y, z)
}

/// What to add to an index, wrapping, to step toward a side.
#[inline(always)]
pub const fn step(face: Face) -> usize {
    let stride = STRIDES[face.axis() as usize];
    if face.is_positive() { stride } else { stride.wrapping_neg() }
}

/// Reads 16 rows from anywhere in an array.
#[inline(always)]
pub fn load_at<I: Isa>(isa: I, rows: &[u16], at: usize) -> I::Rows {
    isa.load(rows[at..at + 16].as_array().expect("16 rows"))
}

#[inline(always)]
pub fn store_at(rows: &mut [u16], at: usize, value: impl Rows) {
    rows[at..at + 16].copy_from_slice(&value.rows());
}

/// The groups of 16 rows that cover the layers from one below `layers` to one above.
#[inline(always)]
pub fn groups(layers: &Range<usize>) -> impl Iterator<Item = usize> + use<> {
    (layers.start * 18 / 16..((layers.end + 2) * 18).div_ceil(16).min(ROWS / 16))
        .map(|group| group * 16)
}

/// For one or four bits of the values, the planes of each of the 27 sections.
pub type Source<'a, const BITS: usize> = [&'a [[Plane; BITS]; 16]; 27];

/// Where the bits of the values come from. Those that are zero throughout have no source.
#[derive(Default)]
pub struct Sources<'a, 'b> {
    pub light: [Option<&'b Source<'a, 4>>; 2],
    pub solid: Option<&'b Source<'a, 1>>,
    pub shade: Option<&'b Source<'a, 1>>,
}

/// The gathered bits before they are turned into values: for each, a row of 16 along x.
#[repr(C, align(64))]
pub struct Staging {
    pub rows: [[u16; BEFORE + ROWS]; BITS.len()],
    /// The bits that are not zero throughout.
    pub active: u16,
}

impl Default for Staging {
    fn default() -> Self {
        Self { rows: [[0; _]; _], active: 0 }
    }
}

/// The values, indexed by [`index`].
#[repr(align(64))]
pub struct Field(pub [u16; CELLS + 2 * ROWS + 64]);

impl Default for Field {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Field {
    #[inline(always)]
    pub fn get(&self, index: usize) -> u16 {
        self.0[index % CELLS]
    }

    #[inline(always)]
    pub fn is_solid(&self, index: usize) -> bool {
        self.get(index) >> SOLID_SHIFT & 1 == 1
    }

    /// The light of one cell, at all four corners.
    #[inline(always)]
    pub fn flat(&self, index: usize) -> u64 {
        u64::from(self.get(index) & 0x0FFF) * 4 * EACH_CORNER
    }

    /// The four corners of a face, from the 3×3 cells in front of it. `a` and `b` are the strides
    /// along its edges.
    #[inline(always)]
    pub fn corners(&self, front: usize, [a, b]: [usize; 2]) -> u64 {
        const FLAGS: u64 = (1 << SOLID_SHIFT | 1 << OCCLUSION_SHIFT) * EACH_CORNER;
        let cell = |at: usize| u64::from(self.get(at));
        let (back, ahead) = (front.wrapping_sub(a), front.wrapping_add(a));
        // Each corner has 16 bits of the word. Multiplying copies a cell to the two that it touches.
        let along_a = cell(back) * 0x0001_0000_0000_0001 + cell(ahead) * 0x0000_0001_0001_0000;
        let along_b =
            (cell(front.wrapping_sub(b)) | cell(front.wrapping_add(b)) << 32) * 0x0001_0001;
        let diagonal = cell(back.wrapping_sub(b))
            | cell(ahead.wrapping_sub(b)) << 16
            | cell(ahead.wrapping_add(b)) << 32
            | cell(back.wrapping_add(b)) << 48;
        // Behind two solid cells the diagonal counts as solid, so no light leaks through the edge,
        // and likewise for shading. Subtracting the solid bit, shifted down, masks its light.
        let both = along_a & along_b & FLAGS;
        let walled = both & (EACH_CORNER << SOLID_SHIFT);
        let sum = along_a + along_b + (diagonal & !(walled - (walled >> SOLID_SHIFT)) | both);
        // Solid cells hold no light, and take that of the middle cell instead.
        let solids = sum >> SOLID_SHIFT & (3 * EACH_CORNER);
        (sum & !((3 * EACH_CORNER) << SOLID_SHIFT))
            + (cell(front) & 0x0FFF) * (solids + EACH_CORNER)
    }

    /// Gives what [`Self::corners`] does for one side of each of a list of cells, four to a vector.
    #[inline(always)]
    pub fn corners_of_all<I: Isa>(
        &self,
        isa: I,
        (cells, face): (&[[u16; 16]], Face),
        starts: &mut [u16],
        out: &mut [u64],
    ) {
        // The 3×3 cells are read as three lines along z, where each is one load, or else along y.
        let [a, b] = face.edges();
        let is_a_inner = STRIDES[a as usize] < STRIDES[b as usize];
        let [inner, outer] = if is_a_inner { [a, b] } else { [b, a] };
        let (inner, outer) = (STRIDES[inner as usize], STRIDES[outer as usize]);
        let first = index([0; 3]).wrapping_add(step(face)) - inner - outer;
        // Storing the indices, and not picking them out of a vector, makes each one plain load.
        let starts = &mut starts.as_chunks_mut().0[..cells.len()];
        for (starts, cells) in starts.iter_mut().zip(cells) {
            let (cell, digit) = (isa.load(cells), isa.splat(15));
            let x = (cell & digit).times(isa.splat(ROWS as u16));
            let y = (cell.down(8) & digit).times(isa.splat(18));
            *starts = x.plus(y).plus(cell.down(4) & digit).plus(isa.splat(first as u16)).rows();
        }
        let starts = &starts.as_flattened().as_chunks::<4>().0;
        for (starts, out) in starts.iter().zip(out.as_chunks_mut::<4>().0) {
            let mut lines = [[0u64; 4]; 3];
            for (quad, &start) in starts.iter().enumerate() {
                let near = &self.0[usize::from(start) % CELLS..];
                for (number, line) in lines.iter_mut().enumerate() {
                    let cells = &near[number * outer..];
                    let cell = |at: usize| u64::from(cells[at * inner]) << (16 * at);
                    line[quad] = match inner {
                        1 => bytemuck::cast([cells[0], cells[1], cells[2], cells[3]]),
                        _ => cell(0) | cell(1) | cell(2),
                    };
                }
            }
            *out = sum_corners(isa, lines, is_a_inner);
        }
    }

    /// Gathers the values that faces in the given layers can see. `busy` has the layers with faces
    /// for each of the four corner columns: the rest need nothing from their diagonal neighbour.
    #[inline(always)]
    pub fn gather<I: Isa>(
        &mut self,
        isa: I,
        staging: &mut Staging,
        sources: &Sources,
        layers: &Range<usize>,
        busy: [u16; 4],
    ) {
        let padded = layers.start as i32 - 1..layers.end as i32 + 1;
        let was_active = std::mem::take(&mut staging.active);
        for x in [-1, 16] {
            self.0[index([x, -1, -1])..][..ROWS].fill(0);
        }
        for (first, source) in [0, 4].into_iter().zip(sources.light) {
            if let Some(source) = source {
                self.stage(isa, staging, (first, source, 1 << BITS[first]), &padded, busy);
            }
        }
        // Nearly always the cells that shade are just the solid ones, and one source serves both.
        let are_alike = sources.solid.zip(sources.shade).is_some_and(|(a, b)| std::ptr::eq(a, b));
        let (solid, flags) = if are_alike { (SHADE, 1 << SOLID_SHIFT) } else { (SOLID, 0) };
        let flags = [1 << SOLID_SHIFT, 1 << OCCLUSION_SHIFT | flags];
        let masks = [(SOLID, sources.solid.filter(|_| !are_alike)), (SHADE, sources.shade)];
        for ((first, source), flags) in masks.into_iter().zip(flags) {
            if let Some(source) = source {
                self.stage(isa, staging, (first, source, flags), &padded, busy);
            }
        }
        for bit in voxrt_core::kernel::set_bits(was_active & !staging.active) {
            staging.rows[bit].fill(0);
        }
        for at in groups(layers) {
            // A block that glows holds light even if it is solid, which the sums must not count.
            let clear = !load_at(isa, &staging.rows[solid], BEFORE + at);
            let mut planes = [isa.splat(0); 16];
            for (source, bit) in BITS.into_iter().enumerate() {
                let rows = load_at(isa, &staging.rows[source], BEFORE + at);
                planes[bit as usize] = if source < SOLID { rows & clear } else { rows };
            }
            planes[SOLID_SHIFT as usize] = !clear;
            transpose_bits(isa, &mut planes);
            for (x, values) in planes.into_iter().enumerate() {
                store_at(&mut self.0, BEFORE + (x + 1) * ROWS + at, values);
            }
            for at in [BEFORE + at, BEFORE + 17 * ROWS + at] {
                let values = load_at(isa, &self.0, at);
                // Adding all ones gives all ones for a clear cell, and zero for a solid one.
                let clear = (values.down(SOLID_SHIFT) & isa.splat(1)).plus(isa.splat(u16::MAX));
                store_at(&mut self.0, at, values & (clear | isa.splat(0xF000)));
            }
        }
    }

    /// Copies one source's rows into the staging, and its bits into the values at x = −1 and 16,
    /// where they are multiplied by `unit`.
    #[inline(always)]
    fn stage<I: Isa, const N: usize>(
        &mut self,
        isa: I,
        staging: &mut Staging,
        (first, source, unit): (usize, &Source<N>, u16),
        layers: &Range<i32>,
        busy: [u16; 4],
    ) {
        staging.active |= ((1 << N) - 1) << first;
        let staged: &mut [_; N] = staging.rows[first..][..N].as_mut_array().expect("a row each");
        for slab in [-1, 0, 1] {
            let of = |x, z| source[slot([x, slab, z])];
            let (north, own, south, west, east) =
                (of(0, -1), of(0, 0), of(0, 1), of(-1, 0), of(1, 0));
            for y in layers.start.max(16 * slab).max(-1)..layers.end.min(16 * slab + 16).min(17) {
                let (at, y) = (BEFORE + row(y, 0), y as usize & 15);
                let (mut before, mut after) = (isa.splat(0), isa.splat(0));
                for (bit, rows) in staged.iter_mut().enumerate() {
                    let rows = &mut rows[at - 1..at + 17];
                    (rows[0], rows[17]) = (north[y][bit][15], south[y][bit][0]);
                    store_at(rows, 1, isa.load(&own[y][bit]));
                    // Each shifts one bit in from the plane's near edge.
                    before = before.up(1) | isa.load(&west[y][N - 1 - bit]).down(15);
                    after = after.down(1) | isa.load(&east[y][bit]).up(15);
                }
                for (at, bits) in [(at, before), (17 * ROWS + at, after.down(16 - N as u32))] {
                    let values = load_at(isa, &self.0, at) | bits.times(isa.splat(unit));
                    store_at(&mut self.0, at, values);
                }
            }
        }
        for (corner, busy) in busy.into_iter().enumerate() {
            let [x, _, z] = offset([9, 11, 15, 17][corner]);
            let [x, z] = [x, z].map(|side| if side < 0 { -1 } else { 16 });
            let mut wanted = u32::from(busy) | u32::from(busy) << 1 | u32::from(busy) << 2;
            while wanted != 0 {
                let y = wanted.trailing_zeros() as i32 - 1;
                wanted &= wanted - 1;
                let planes = &source[slot([x >> 4, y >> 4, z >> 4]) % 27][y as usize & 15];
                let bits = (0..N).fold(0, |bits, bit| {
                    bits | (planes[bit][z as usize & 15] >> (x & 15) & 1) << bit
                });
                self.0[index([x, y, z]) % CELLS] |= bits * unit;
            }
        }
    }
}

/// The corners of four faces, from the three lines of three cells in front of each.
#[inline(always)]
fn sum_corners<I: Isa>(isa: I, lines: [[u64; 4]; 3], is_a_inner: bool) -> [u64; 4] {
    let load = |line: [u64; 4]| isa.load(&bytemuck::cast(line));
    let (before, middle, after) = (load(lines[0]), load(lines[1]), load(lines[2]));
    // For each corner, its cell within a line, and whether it lies toward the line after.
    let (ends, is_after) = match is_a_inner {
        true => ([0, 2, 2, 0], 0xFFFF_FFFF_0000_0000),
        false => ([0, 0, 2, 2], 0x0000_FFFF_FFFF_0000),
    };
    let is_after = load([is_after; 4]);
    let along_inner = middle.pick(ends);
    let along_outer = before.pick([1; 4]) & !is_after | after.pick([1; 4]) & is_after;
    let diagonal = before.pick(ends) & !is_after | after.pick(ends) & is_after;

    let both = along_inner & along_outer & isa.splat(1 << SOLID_SHIFT | 1 << OCCLUSION_SHIFT);
    let walled = (both.down(SOLID_SHIFT) & isa.splat(1)).times(isa.splat(0x0FFF));
    let sum = along_inner.plus(along_outer).plus(diagonal & !walled | both);
    let shares = (sum.down(SOLID_SHIFT) & isa.splat(3)).plus(isa.splat(1));
    let centre = (middle.pick([1; 4]) & isa.splat(0x0FFF)).times(shares);
    bytemuck::cast((sum & isa.splat(!(3 << SOLID_SHIFT))).plus(centre).rows())
}
