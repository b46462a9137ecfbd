//! Which biome cell a block takes its colour from.
//!
//! The centre of each biome cell is moved a little, by a hash of its place and the world's seed. A
//! block belongs to the nearest of the eight centres around it, so borders do not follow the grid.
//! The arithmetic is the game's, as Pumpkin documents it.

/// How far the centre of a biome cell is moved on each axis, in biome cells.
pub type Jitter = [f64; 3];

/// The jitter of a biome cell, whose position counts in biome cells.
pub fn jitter_of(seed: u64, cell: [i32; 3]) -> Jitter {
    let mut state = seed;
    for coordinate in cell.into_iter().chain(cell) {
        state = stir(state, i64::from(coordinate) as u64);
    }
    let mut jitter = [0.0; 3];
    for offset in &mut jitter {
        let fraction = ((state >> 24) % 1024) as f64 / 1024.0;
        *offset = (fraction - 0.5) * 0.9;
        state = stir(state, seed);
    }
    jitter
}

/// One of the eight biome cells around a block, as 0 or 1 on each axis.
pub type Corner = [usize; 3];

/// All eight. Of two that are equally near, the first counts.
pub const CORNERS: [Corner; 8] =
    [[0, 0, 0], [0, 0, 1], [0, 1, 0], [0, 1, 1], [1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]];

/// The index of the nearest corner for each of 4×4 blocks, by z and x from the first corner's centre.
/// They lie `height` blocks above that.
pub fn nearest_corners(height: usize, jitters: &[Jitter; 8]) -> [[u8; 4]; 4] {
    // The indices are floats too, so that the loops compile to vector operations.
    let mut nearest = [[0.0; 4]; 4];
    let mut least_distances = [[f64::INFINITY; 4]; 4];
    for (index, (corner, jitter)) in CORNERS.iter().zip(jitters).enumerate() {
        let square = |axis: usize, blocks: usize| {
            let gap = blocks as f64 / 4.0 - corner[axis] as f64 + jitter[axis];
            gap * gap
        };
        let along_x = [0, 1, 2, 3].map(|x| square(0, x));
        for z in 0..4 {
            let across = square(2, z) + square(1, height);
            for (x, along_x) in along_x.into_iter().enumerate() {
                let distance = across + along_x;
                let is_nearer = distance < least_distances[z][x];
                nearest[z][x] = if is_nearer { index as f64 } else { nearest[z][x] };
                least_distances[z][x] = if is_nearer { distance } else { least_distances[z][x] };
            }
        }
    }
    nearest.map(|row| row.map(|index| index as u8))
}

/// A step of Knuth's MMIX generator, multiplied by its own state and salted.
fn stir(state: u64, salt: u64) -> u64 {
    let next = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
    state.wrapping_mul(next).wrapping_add(salt)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The figure is from the tests of Pumpkin.
    #[test]
    fn a_block_takes_the_cell_that_the_game_gives_it() {
        // Block 123 lies one block past the centre of biome cell 30.
        let jitters = CORNERS.map(|corner| jitter_of(1234567890, corner.map(|at| 30 + at as i32)));
        assert_eq!(CORNERS[usize::from(nearest_corners(1, &jitters)[1][1])], [1, 0, 0]);
    }
}
