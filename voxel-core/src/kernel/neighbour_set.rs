//! Which of the 27 sections around a change can see it.

use super::{Isa, Rows};
use crate::{LocalPos, SectionPos};

/// A set of offsets from −1 to 1 on each axis: bit `(x + 1) + 3(z + 1) + 9(y + 1)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NeighbourSet(pub u32);

/// How far apart the bits of two offsets are that differ by 1 in z, and in y.
const Z_STRIDE: i32 = 3;
const Y_STRIDE: i32 = 9;

impl NeighbourSet {
    /// The section and all 26 around it.
    pub const ALL: NeighbourSet = NeighbourSet((1 << 27) - 1);

    /// The sections that hold or touch some cell of a change, given what changed in the lowest
    /// layer, in any layer, and in the highest.
    #[inline(always)]
    pub fn of_layers<I: Isa>(isa: I, layers: [I::Rows; 3]) -> NeighbourSet {
        /// The cells of a row that the sections to the west, in line and to the east can see.
        const SEEN_FROM: [u16; 3] = [1, u16::MAX, 1 << 15];
        let mut bits = 0;
        for (y, plane) in layers.into_iter().enumerate() {
            for (x, seen) in SEEN_FROM.into_iter().enumerate() {
                let changed_rows = u32::from(!(plane & isa.splat(seen)).empty_rows());
                let north = changed_rows & 1;
                let in_line = u32::from(changed_rows != 0);
                let south = changed_rows >> 15;
                let along_z = north | (in_line << Z_STRIDE) | (south << (2 * Z_STRIDE));
                bits |= along_z << (x + Y_STRIDE as usize * y);
            }
        }
        NeighbourSet(bits)
    }

    /// The sections that hold or touch one cell.
    pub fn of_cell(cell: LocalPos) -> NeighbourSet {
        // Along one axis, the three offsets as bits that lie `stride` apart.
        let seen_from = |at: usize, stride: i32| {
            u32::from(at == 0) | (1 << stride) | (u32::from(at == 15) << (2 * stride))
        };
        // Multiplying repeats a mask at each set bit of the other.
        NeighbourSet(
            seen_from(cell.x(), 1) * seen_from(cell.z(), Z_STRIDE) * seen_from(cell.y(), Y_STRIDE),
        )
    }

    /// The sections of the set, around `centre`.
    #[inline]
    pub fn around(self, centre: SectionPos) -> impl Iterator<Item = SectionPos> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let bit = (left != 0).then(|| left.trailing_zeros() as i32)?;
            left &= left - 1;
            Some(centre.offset([bit % 3 - 1, bit / Y_STRIDE - 1, bit / Z_STRIDE % 3 - 1]))
        })
    }
}
