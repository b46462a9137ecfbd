//! The cells that an explosion destroys.
//!
//! 1,352 rays leave its centre, one toward each point on the surface of a 16×16×16 grid. Each starts
//! with 0.7 to 1.3 times the power, and goes in steps of 0.3 blocks. Every step weakens it, and a step
//! in a block does so by that block's resistance too. A block that leaves the ray any strength goes.

use foldhash::HashSet;
use voxrt_core::internal::BlockTableExt;
use voxrt_core::{BlockId, BlockPos, EditError, SectionMap};

use crate::cells::{Awaited, Cells};
use crate::limits::MAX_POWER;
use crate::{Obstacles, UpdateError};

/// The points along each side of the grid.
const GRID: u8 = 16;
/// The length of a step. The game has it as a 32-bit float.
const STEP: f32 = 0.3;
/// The strength that each step costs.
const FADE: f32 = 0.225_000_01;

/// An explosion.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blast {
    /// Where it is.
    pub centre: [f64; 3],
    /// From 0 to [`MAX_POWER`]: 3 for a creeper, 4 for TNT.
    pub power: f32,
    /// It decides the strength of each ray. By default it follows from the centre.
    pub seed: u64,
}

impl Blast {
    /// An explosion whose rays are the same whenever it is set off at this place.
    pub fn new(centre: [f64; 3], power: f32) -> Self {
        let mix = |seed: u64, coordinate: f64| {
            let mixed = (seed ^ coordinate.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            mixed ^ (mixed >> 32)
        };
        Self { centre, power, seed: centre.into_iter().fold(0, mix) }
    }

    fn check(&self) -> Result<(), UpdateError> {
        if !self.centre.iter().all(|coordinate| coordinate.is_finite()) {
            return Err(UpdateError::NotFinite("centre"));
        }
        BlockPos::containing(self.centre).checked()?;
        if (0.0..=MAX_POWER).contains(&self.power) { Ok(()) } else { Err(UpdateError::Power) }
    }
}

/// The cells that are not air and that an explosion destroys, in the order in which its rays reach them.
///
/// # Errors
/// If a number is out of range, or a ray reaches an unknown section.
pub fn blasted_cells(
    map: &SectionMap,
    obstacles: &dyn Obstacles,
    blast: &Blast,
) -> Result<Vec<BlockPos>, UpdateError> {
    blast.check()?;
    let cells = Cells::new(map, obstacles);
    let mut rng = JavaRng::new(blast.seed);
    let mut seen = HashSet::default();
    let mut destroyed = Vec::new();
    for direction in ray_directions() {
        let strength = blast.power * (0.7 + rng.next_float() * 0.6);
        follow_ray(&cells, blast.centre, direction, strength, &mut |cell| {
            if seen.insert(cell) {
                destroyed.push(cell);
            }
        });
    }
    cells.known(destroyed).map_err(|Awaited(section)| EditError::NotLoaded(section).into())
}

fn ray_directions() -> impl Iterator<Item = [f64; 3]> {
    let points =
        (0..GRID).flat_map(|x| (0..GRID).flat_map(move |y| (0..GRID).map(move |z| [x, y, z])));
    points.filter(|point| point.contains(&0) || point.contains(&(GRID - 1))).map(|point| {
        let [x, y, z] = point.map(|at| f64::from(f32::from(at) / f32::from(GRID - 1) * 2.0 - 1.0));
        let length = (x * x + y * y + z * z).sqrt();
        [x / length, y / length, z / length]
    })
}

fn follow_ray(
    cells: &Cells,
    mut point: [f64; 3],
    direction: [f64; 3],
    mut strength: f32,
    destroy: &mut dyn FnMut(BlockPos),
) {
    let has_ground = cells.obstacles.has_ground();
    while strength > 0.0 {
        let cell = BlockPos::containing(point);
        if !cells.map.height().contains(&cell.y) {
            return;
        }
        let block = cells.block(cell);
        if !cells.table.traits(block).is_air {
            strength -= (resistance(cells, block) + 0.3) * 0.3;
            if strength > 0.0 {
                destroy(cell);
            }
        }
        let next = std::array::from_fn(|axis| point[axis] + direction[axis] * f64::from(STEP));
        if has_ground && cells.obstacles.has_ground_between(point, next) {
            return;
        }
        point = next;
        strength -= FADE;
    }
}

/// That of a block or of the fluid in it, whichever is greater.
fn resistance(cells: &Cells, block: BlockId) -> f32 {
    let table = cells.table;
    let own = table.resistance(block);
    match table.traits(block).fluid {
        Some(fluid) if cells.rules(block).flow.is_none() => {
            own.max(table.resistance(table.fluid_block(fluid.kind)))
        }
        _ => own,
    }
}

/// The generator of `java.util.Random`, so that a seed gives the rays that it would in the game.
struct JavaRng(u64);

impl JavaRng {
    const MULTIPLIER: u64 = 0x5_deec_e66d;
    const STATE_MASK: u64 = (1 << 48) - 1;

    fn new(seed: u64) -> Self {
        Self((seed ^ Self::MULTIPLIER) & Self::STATE_MASK)
    }

    /// From 0 to just under 1, in 24 bits.
    fn next_float(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(11) & Self::STATE_MASK;
        (self.0 >> 24) as f32 / (1 << 24) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_1352_rays_and_javas_numbers() {
        assert_eq!(ray_directions().count(), 1352);
        assert_eq!(JavaRng::new(42).next_float(), 0.727_563_7);
    }
}
