//! Where light or shade changes from one cell to the next, which is where faces cannot merge.
//!
//! Two smoothly shaded faces merge along an axis only if the 3×3 cells in front of each are constant
//! along it. Then the merged quad's corners give every face its own shading, exactly.

use std::ops::Range;

use voxrt_core::Face;
use voxrt_core::kernel::{Isa, Rows, set_bits};

use super::field::{BEFORE, BITS, Field, ROWS, Staging, groups, load_at, row, store_at};

type Bits = [u16; ROWS];

/// For each row, a bit for each x: whether a cell differs from the one before it on an axis.
pub struct Breaks {
    /// Along x, at the cell itself, and at it or either cell beside it in x.
    x: [Bits; 2],
    /// Along y and along z: at the cell itself, at it or either cell beside it in x, at the cell to
    /// its west, and at the cell to its east.
    yz: [[Bits; 4]; 2],
}

const AT: usize = 0;
const NEAR: usize = 1;
const WEST: usize = 2;
const EAST: usize = 3;

impl Default for Breaks {
    fn default() -> Self {
        Self { x: [[0; _]; _], yz: [[[0; _]; _]; _] }
    }
}

impl Breaks {
    /// Finds where the chosen sources of a field change, and with `add` keeps what was found before.
    #[inline(always)]
    pub fn find<I: Isa>(
        &mut self,
        isa: I,
        (field, staging): (&Field, &Staging),
        sources: u16,
        layers: &Range<usize>,
        add: bool,
    ) {
        let sources = sources & staging.active;
        let chosen = isa.splat(set_bits(sources).map(|source| 1 << BITS[source]).sum());
        let (kept, none) = (isa.splat(if add { u16::MAX } else { 0 }), isa.splat(0));
        // The values fit in 15 bits, so adding this sets the top bit of those that are not zero.
        let to_top = isa.splat(0x7FFF);
        for at in groups(layers) {
            let (mut x, mut yz) = (none, [none; 2]);
            for source in set_bits(sources) {
                let (rows, at) = (&staging.rows[source % BITS.len()], BEFORE + at);
                let here = load_at(isa, rows, at);
                x = x | (here ^ here.up(1));
                yz[0] = yz[0] | (here ^ load_at(isa, rows, at - 18));
                yz[1] = yz[1] | (here ^ load_at(isa, rows, at - 1));
            }
            // The cells at x = −1 and 16 exist only as values.
            macro_rules! differ {
                ($a:expr, $b:expr) => {{
                    let (a, b) = (load_at(isa, &field.0, $a), load_at(isa, &field.0, $b));
                    ((a ^ b) & chosen).plus(to_top).down(15)
                }};
            }
            let (west, east) = (BEFORE + at, BEFORE + 17 * ROWS + at);
            let x = x & isa.splat(!1) | differ!(west, west + ROWS);
            let near = x | x.up(1) | x.down(1) | differ!(east, east - ROWS).up(15);
            for (bits, found) in self.x.iter_mut().zip([x, near]) {
                let found = load_at(isa, bits, at) & kept | found;
                store_at(bits, at, found);
            }
            for (axis, back) in [18, 1].into_iter().enumerate() {
                let to_west = yz[axis].up(1) | differ!(west, west - back);
                let to_east = yz[axis].down(1) | differ!(east, east - back).up(15);
                let found = [yz[axis], yz[axis] | to_west | to_east, to_west, to_east];
                for (bits, found) in self.yz[axis].iter_mut().zip(found) {
                    let found = load_at(isa, bits, at) & kept | found;
                    store_at(bits, at, found);
                }
            }
        }
    }

    /// The faces of layer `y` that cannot merge with the one before, along each of the two axes of
    /// their plane in the order x, y, z. With `smooth` that depends on 3×3 cells, otherwise on one.
    #[inline(always)]
    pub fn of_faces<I: Isa>(&self, isa: I, face: Face, y: usize, smooth: bool) -> [I::Rows; 2] {
        let [_, dy, dz] = face.normal();
        let front = row((y & 15) as i32 + dy, dz);
        let variant = if smooth { NEAR } else { AT };
        // Each pair is the bits to read, and the distances between the rows to join.
        let [first, second]: [(&Bits, [usize; 2]); 2] = match face {
            Face::Down | Face::Up => [(&self.x[variant], [1, 0]), (&self.yz[1][variant], [1, 0])],
            Face::North | Face::South => {
                [(&self.x[variant], [18, 0]), (&self.yz[0][variant], [18, 0])]
            }
            Face::West => [(&self.yz[0][WEST], [1, 18]), (&self.yz[1][WEST], [1, 18])],
            Face::East => [(&self.yz[0][EAST], [1, 18]), (&self.yz[1][EAST], [1, 18])],
        };
        [joined(isa, first, front, smooth), joined(isa, second, front, smooth)]
    }
}

#[inline(always)]
fn joined<I: Isa>(
    isa: I,
    (bits, [near, far]): (&Bits, [usize; 2]),
    at: usize,
    smooth: bool,
) -> I::Rows {
    if !smooth {
        return load_at(isa, bits, at);
    }
    let mut any = isa.splat(0);
    for at in [at - far, at, at + far] {
        any = any
            | load_at(isa, bits, at - near)
            | load_at(isa, bits, at)
            | load_at(isa, bits, at + near);
    }
    any
}
