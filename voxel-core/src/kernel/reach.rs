//! Which of the 27 sections around a change can see it.

use super::Plane;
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
    pub fn of_layers(layers: [Plane; 3]) -> Reach {
        let along_x = |row: u16| u32::from(row & 1 | u16::from(row != 0) << 1 | row >> 15 << 2);
        let flat = |plane: &Plane| {
            let [a, b, c, d] = plane.words();
            let halves = (a | b | c | d) as u32 | ((a | b | c | d) >> 32) as u32;
            let any = (halves | halves >> 16) as u16;
            along_x(plane[0]) | along_x(any) << 3 | along_x(plane[15]) << 6
        };
        Reach(flat(&layers[0]) | flat(&layers[1]) << 9 | flat(&layers[2]) << 18)
    }

    /// The sections of the set, around `centre`.
    #[inline]
    pub fn around(self, centre: SectionPos) -> impl Iterator<Item = SectionPos> + Clone {
        let bits = (0..27).filter(move |bit| self.0 >> bit & 1 == 1);
        bits.map(move |bit| centre.offset([bit % 3 - 1, bit / 9 - 1, bit / 3 % 3 - 1]))
    }
}
