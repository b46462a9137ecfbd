//! The patches of two colours in a swamp's grass, which are the same in every world.
//!
//! They follow two-dimensional simplex noise (Ken Perlin's, as in Stefan Gustavson's "Simplex noise
//! demystified"), whose permutation the game shuffles with Java's `Random`.

use crate::blocks::Dice;

const GREEN: [u8; 3] = [0x4c, 0x76, 0x3c];
const BROWN: [u8; 3] = [0x6a, 0x70, 0x39];
/// The noise is read at a block's position times this.
const SCALE: f64 = 0.0225;
const SEED: i64 = 2345;

static PERMUTATION: [u8; 256] = shuffled(SEED);

/// The x and y of the twelve gradients, which are the edges of a cube.
#[rustfmt::skip]
const GRADIENTS: [[i8; 2]; 12] = [
    [1, 1], [-1, 1], [1, -1], [-1, -1],
    [1, 0], [-1, 0], [1, 0], [-1, 0],
    [0, 1], [0, -1], [0, 1], [0, -1],
];

const SQRT_3: f64 = 1.7320508075688772;
/// These turn the grid of triangles into one of squares, and back.
const SKEW: f64 = 0.5 * (SQRT_3 - 1.0);
const UNSKEW: f64 = (3.0 - SQRT_3) / 6.0;

/// The colour of a swamp's grass in a column of blocks.
pub fn swamp_grass(x: i32, z: i32) -> [u8; 3] {
    if noise(f64::from(x) * SCALE, f64::from(z) * SCALE) < -0.1 { GREEN } else { BROWN }
}

fn noise(x: f64, y: f64) -> f64 {
    let skew = (x + y) * SKEW;
    let column = libm::floor(x + skew);
    let row = libm::floor(y + skew);
    let unskew = (column + row) * UNSKEW;
    let from_first = [x - (column - unskew), y - (row - unskew)];
    let middle = if from_first[0] > from_first[1] { [1, 0] } else { [0, 1] };
    let mut sum = 0.0;
    for [right, up] in [[0, 0], middle, [1, 1]] {
        let shift = f64::from(right + up) * UNSKEW;
        let dx = from_first[0] - f64::from(right) + shift;
        let dy = from_first[1] - f64::from(up) + shift;
        let [slope_x, slope_y] = gradient(column as i32 + right, row as i32 + up);
        let falloff = (0.5 - dx * dx - dy * dy).max(0.0);
        let squared = falloff * falloff;
        sum += squared * squared * (f64::from(slope_x) * dx + f64::from(slope_y) * dy);
    }
    70.0 * sum
}

fn gradient(column: i32, row: i32) -> [i8; 2] {
    let permuted = |index: i32| PERMUTATION[usize::from(index as u8)];
    GRADIENTS[usize::from(permuted(column + i32::from(permuted(row)))) % GRADIENTS.len()]
}

const fn shuffled(seed: i64) -> [u8; 256] {
    let mut dice = Dice::new(seed);
    // The game first draws an origin of three doubles, which this noise does not use.
    let mut halves = 6;
    while halves > 0 {
        dice.bits(32);
        halves -= 1;
    }
    let mut values = [0; 256];
    let mut index = 0;
    while index < values.len() {
        values[index] = index as u8;
        index += 1;
    }
    index = 0;
    while index < values.len() {
        let other = index + dice.below((values.len() - index) as u32) as usize;
        values.swap(index, other);
        index += 1;
    }
    values
}
