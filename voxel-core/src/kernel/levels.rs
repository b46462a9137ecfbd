//! Light levels as bit planes: four bits a cell, like nibbles, but ready for mask arithmetic.

use super::{Isa, Plane};
use crate::LocalPos;

/// One channel of a section's light: for each y, the four binary digits of the level, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Levels(pub [[Plane; 4]; 16]);

impl Levels {
    /// A shared array with one level in every cell.
    #[inline(always)]
    pub fn constant(level: u8) -> &'static Levels {
        static ALL: [Levels; 16] = {
            let mut all = [Levels([[Plane::EMPTY; 4]; 16]); 16];
            let mut at = 0;
            while at < 16 * 16 * 4 {
                let (level, y, digit) = (at >> 6, at >> 2 & 15, at & 3);
                if level >> digit & 1 == 1 {
                    all[level].0[y][digit] = Plane::FULL;
                }
                at += 1;
            }
            all
        };
        &ALL[usize::from(level & 15)]
    }

    /// The level of one cell.
    #[inline(always)]
    pub fn get(&self, cell: LocalPos) -> u8 {
        let digit = |at: usize| u8::from(self.0[cell.y()][at].get(cell.index())) << at;
        digit(0) | digit(1) | digit(2) | digit(3)
    }

    /// Sets the level of one cell.
    #[inline(always)]
    pub fn set(&mut self, cell: LocalPos, level: u8) {
        for (at, digit) in self.0[cell.y()].iter_mut().enumerate() {
            digit.set(cell.index(), level >> at & 1 == 1);
        }
    }

    /// The four digits of one layer, in registers.
    #[inline(always)]
    pub fn load<I: Isa>(&self, isa: I, y: usize) -> [I::Rows; 4] {
        let [a, b, c, d] = &self.0[y & 15];
        [isa.load(a), isa.load(b), isa.load(c), isa.load(d)]
    }

    /// The level, if every cell has the same.
    #[inline]
    pub fn as_uniform(&self) -> Option<u8> {
        let level = self.get(LocalPos::default());
        let bytes = |levels| bytemuck::cast_slice::<[Plane; 4], u8>(levels);
        (bytes(&self.0) == bytes(&Self::constant(level).0)).then_some(level)
    }
}
