//! Which of the 27 sections around a change can see it.

use super::{Isa, Rows};
use crate::SectionPos;

/// A set of offsets from −1 to 1 on each axis: bit `(x + 1) + 3(z + 1) + 9(y + 1)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach(pub u32);

impl Reach {
    /// The section and all 26 around it.
    pub const ALL: Reach = Reach((1 << 27) - 1);

    /// The sections that hold or touch some cell of a change, given what changed in the lowest
    /// layer, in any layer, and in the highest.
    #[inline(always)]
    pub fn of_layers<I: Isa>(isa: I, layers: [I::Rows; 3]) -> Reach {
        let mut bits = 0;
        for (y, plane) in layers.into_iter().enumerate() {
            for (x, cells) in [1, u16::MAX, 1 << 15].into_iter().enumerate() {
                let rows = u32::from(!(plane & isa.splat(cells)).empty_rows());
                bits |= (rows & 1 | u32::from(rows != 0) << 3 | rows >> 15 << 6) << (x + 9 * y);
            }
        }
        Reach(bits)
    }

    /// The sections of the set, around `centre`.
    #[inline]
    pub fn around(self, centre: SectionPos) -> impl Iterator<Item = SectionPos> + Clone {
        let bits = (0..27).filter(move |bit| self.0 >> bit & 1 == 1);
        bits.map(move |bit| centre.offset([bit % 3 - 1, bit / 9 - 1, bit / 3 % 3 - 1]))
    }
}
