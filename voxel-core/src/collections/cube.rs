//! Cubes of 4×4×4 sections, and of 4×4×4 such cubes, so that 64 bits say which parts are meant.

use std::hash::{Hash, Hasher};

use crate::SectionPos;

/// The bits of a coordinate that tell a cube's parts apart.
const PART_BITS: u32 = 2;
const LAST_PART: u32 = 3;
/// The level of the one cube that holds all of space, with room to spare on every side.
const TOP_LEVEL: u32 = 11;
/// Added to a section's coordinates, so that they count from the corner of that cube.
const BIAS: i32 = 1 << (PART_BITS * (TOP_LEVEL + 1) - 1);

/// A cube on a grid. Those of level 0 are made of sections, and the others of cubes a level lower.
///
/// Its *parts* are numbered `16x + 4z + y`, so that those of a column follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cube {
    level: u32,
    /// Counted in cubes of its own size.
    x_z_y: [u32; 3],
}

impl Hash for Cube {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [x, z, y] = self.x_z_y;
        hasher.write_u128(bytemuck::cast([self.level, x, z, y]));
    }
}

impl Cube {
    pub(super) const TOP: Cube = Cube { level: TOP_LEVEL, x_z_y: [0; 3] };

    /// The least cube that holds a section, and the section's bit in a mask of its parts.
    #[inline]
    pub fn holding(pos: SectionPos) -> (Cube, u64) {
        Self::of_part(0, biased(pos))
    }

    /// Calls `visit` with each least cube that holds any of the 27 sections around and at `pos`,
    /// and with the mask of those that it holds.
    #[inline]
    pub fn for_each_around(pos: SectionPos, mut visit: impl FnMut(Cube, u64)) {
        let [x, z, y] = biased(pos);
        for (cube_x, xs) in spans_around(x) {
            for (cube_z, zs) in spans_around(z) {
                for (cube_y, ys) in spans_around(y) {
                    // Multiplying repeats a mask at each set bit of the other.
                    let parts = spaced(xs, 16) * spaced(zs, 4) * ys;
                    visit(Cube { level: 0, x_z_y: [cube_x, cube_z, cube_y] }, parts);
                }
            }
        }
    }

    /// Calls `visit` with each least cube that holds any section from one corner to another.
    pub(super) fn for_each_between(
        least: SectionPos,
        greatest: SectionPos,
        mut visit: impl FnMut(Cube),
    ) {
        let [first, last] = [least, greatest].map(|corner| Self::holding(corner).0.x_z_y);
        for x in first[0]..=last[0] {
            for z in first[1]..=last[1] {
                for y in first[2]..=last[2] {
                    visit(Cube { level: 0, x_z_y: [x, z, y] });
                }
            }
        }
    }

    /// The section that is a part of a cube of level 0.
    #[inline]
    pub fn section(self, part: u32) -> SectionPos {
        let [x, z, y] = self.part_at(part).map(|at| at.cast_signed() - BIAS);
        SectionPos::new(x, y, z)
    }

    /// Whether its parts are sections.
    #[inline]
    pub(super) fn is_least(self) -> bool {
        self.level == 0
    }

    /// The cube that it is a part of, and its bit there.
    #[inline]
    pub(super) fn parent(self) -> Option<(Cube, u64)> {
        (self.level < TOP_LEVEL).then(|| Self::of_part(self.level + 1, self.x_z_y))
    }

    /// The cube that is a part of one above level 0.
    #[inline]
    pub(super) fn child(self, part: u32) -> Cube {
        Cube { level: self.level - 1, x_z_y: self.part_at(part) }
    }

    /// How far its parts are from a section.
    #[inline]
    pub(super) fn distances_from(self, pos: SectionPos) -> PartDistances {
        /// Sections further apart than this along an axis count as this far, so no sum overflows.
        const FARTHEST: u32 = 1 << 15;
        let side = 1 << (PART_BITS * self.level);
        let from = biased(pos);
        PartDistances(std::array::from_fn(|axis| {
            std::array::from_fn(|step| {
                let least = ((self.x_z_y[axis] << PART_BITS) + step as u32) * side;
                let nearest = from[axis].clamp(least, least + side - 1);
                nearest.abs_diff(from[axis]).min(FARTHEST).pow(2)
            })
        }))
    }

    #[inline]
    fn of_part(level: u32, part_x_z_y: [u32; 3]) -> (Cube, u64) {
        let [x, z, y] = part_x_z_y.map(|at| at & LAST_PART);
        let cube = Cube { level, x_z_y: part_x_z_y.map(|at| at >> PART_BITS) };
        (cube, 1 << (16 * x + 4 * z + y))
    }

    #[inline]
    fn part_at(self, part: u32) -> [u32; 3] {
        let steps = steps_to(part);
        std::array::from_fn(|axis| (self.x_z_y[axis] << PART_BITS) + steps[axis])
    }
}

/// The squared distance to each of the four slices of a cube, along x, z and y.
pub(super) struct PartDistances([[u32; 4]; 3]);

impl PartDistances {
    /// The square of the distance to the nearest section of a part.
    #[inline]
    pub fn squared_to(&self, part: u32) -> u32 {
        let [x, z, y] = steps_to(part).map(|step| step as usize);
        self.0[0][x] + self.0[1][z] + self.0[2][y]
    }
}

/// The numbers of the parts in a mask, in rising order.
#[inline]
pub(super) fn parts_in(mut mask: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let part = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(part)
    })
}

#[inline]
fn biased(pos: SectionPos) -> [u32; 3] {
    [pos.x, pos.z, pos.y].map(|at| (at.clamp(1 - BIAS, BIAS - 2) + BIAS).cast_unsigned())
}

/// From a cube's corner to a part, along x, z and y.
#[inline]
fn steps_to(part: u32) -> [u32; 3] {
    [part / 16, part / 4, part].map(|step| step & LAST_PART)
}

/// Along one axis, the one or two cubes that hold a coordinate and those next to it, each with a
/// mask of four bits for those that it holds.
#[inline]
fn spans_around(at: u32) -> impl Iterator<Item = (u32, u64)> {
    let first_cube = (at - 1) >> PART_BITS;
    let in_both: u64 = 0b111 << ((at - 1) & LAST_PART);
    let spans = [(first_cube, in_both % 16), (first_cube + 1, in_both / 16)];
    spans.into_iter().filter(|&(_, mask)| mask != 0)
}

/// A mask of four bits, with the bits moved `stride` apart.
#[inline]
fn spaced(mask: u64, stride: u32) -> u64 {
    (0..4).map(|bit| ((mask >> bit) & 1) << (bit * stride)).sum()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::BlockBox;

    #[test]
    fn the_masks_around_a_section_have_just_its_neighbours() {
        for cell in BlockBox::new([-3, -1, 2], [1, 3, 6]).cells() {
            let mut found = BTreeSet::new();
            Cube::for_each_around(cell.to_array().into(), |cube, parts| {
                found.extend(parts_in(parts).map(|part| cube.section(part).to_array()));
            });
            let expected = BlockBox::new(cell, cell).grown(1).cells();
            assert_eq!(found, expected.map(|cell| cell.to_array()).collect());
        }
    }
}
