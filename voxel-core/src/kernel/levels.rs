//! Light levels as bit planes: four bits a cell, like nibbles, but ready for mask arithmetic.
//!
//! ```text
//! levels along a row   15 14 13  0
//! digit 3 (8)           1  1  1  0
//! digit 2 (4)           1  1  1  0     Each line is a row of its own plane, so that one operation
//! digit 1 (2)           1  1  0  0     works on a digit of all 256 cells of a layer.
//! digit 0 (1)           1  0  1  0
//! ```

use super::{Isa, Plane};
use crate::LocalPos;

/// One channel of a section's light: for each y, the four binary digits of the level, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Levels(pub [[Plane; 4]; 16]);

impl Levels {
    /// An array with one level in every cell.
    pub fn uniform(level: u8) -> Levels {
        Levels([*Self::uniform_layer(level); 16])
    }

    /// A shared layer with one level in every cell. Only the lowest four bits of `level` count.
    #[inline(always)]
    pub fn uniform_layer(level: u8) -> &'static [Plane; 4] {
        static ALL: [[Plane; 4]; 16] = {
            let mut all = [[Plane::EMPTY; 4]; 16];
            let mut index = 0;
            while index < 16 * 4 {
                if has_digit((index / 4) as u8, index % 4) {
                    all[index / 4][index % 4] = Plane::FULL;
                }
                index += 1;
            }
            all
        };
        &ALL[usize::from(level % 16)]
    }

    /// The level of one cell.
    #[inline(always)]
    pub fn get(&self, cell: LocalPos) -> u8 {
        let value = |digit: usize| u8::from(self.0[cell.y()][digit].get(cell.index())) << digit;
        value(0) | value(1) | value(2) | value(3)
    }

    /// Sets the level of one cell.
    #[inline(always)]
    pub fn set(&mut self, cell: LocalPos, level: u8) {
        for (digit, plane) in self.0[cell.y()].iter_mut().enumerate() {
            plane.set(cell.index(), has_digit(level, digit));
        }
    }

    /// The four digits of one layer, in registers.
    #[inline(always)]
    pub fn load<I: Isa>(&self, isa: I, y: usize) -> [I::Rows; 4] {
        let [ones, twos, fours, eights] = &self.0[y % 16];
        [isa.load(ones), isa.load(twos), isa.load(fours), isa.load(eights)]
    }
}

#[inline(always)]
const fn has_digit(level: u8, digit: usize) -> bool {
    (level >> digit) & 1 == 1
}
