//! The three axes and the six sides of a cell.

use serde::{Deserialize, Serialize};

/// A coordinate axis. As a number it indexes an `[x, y, z]` array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    /// West to east.
    X,
    /// Down to up.
    Y,
    /// North to south.
    Z,
}

/// A side of a cell, or the direction that it faces, numbered as in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[repr(u8)]
pub enum Face {
    /// −Y.
    Down,
    /// +Y.
    Up,
    /// −Z.
    North,
    /// +Z.
    South,
    /// −X.
    West,
    /// +X.
    East,
}

impl Face {
    /// All six, in the order of their numbers.
    pub const ALL: [Face; 6] =
        [Face::Down, Face::Up, Face::North, Face::South, Face::West, Face::East];

    /// The side that lies along `axis`, at its positive or its negative end.
    #[inline]
    pub const fn on_axis(axis: Axis, positive: bool) -> Face {
        let negative = [Face::West, Face::Down, Face::North][axis as usize];
        Face::ALL[negative as usize + positive as usize]
    }

    /// The side across the cell.
    #[inline]
    pub const fn opposite(self) -> Face {
        // The sides are numbered in pairs, the negative one first.
        Face::ALL[self as usize ^ 1]
    }

    /// The axis of the normal.
    #[inline]
    pub const fn axis(self) -> Axis {
        [Axis::Y, Axis::Z, Axis::X][self as usize / 2]
    }

    /// Whether the normal points toward greater coordinates.
    #[inline]
    pub const fn is_positive(self) -> bool {
        self as u8 % 2 == 1
    }

    /// The outward unit normal.
    #[inline]
    pub const fn normal(self) -> [i32; 3] {
        [[0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1], [-1, 0, 0], [1, 0, 0]][self as usize]
    }

    /// The axes of the first and the last edge of a rectangle with this normal.
    ///
    /// From its least corner, going along the first and then along the second runs
    /// counter-clockwise as seen from outside: their cross product is the normal.
    #[inline]
    pub const fn edges(self) -> [Axis; 2] {
        use Axis::{X, Y, Z};
        [[X, Z], [Z, X], [Y, X], [X, Y], [Z, Y], [Y, Z]][self as usize]
    }
}

/// A side as packs and properties have it.
#[easy_ext::ext(FaceExt)]
pub impl Face {
    /// Its name, such as `"north"`.
    fn name(self) -> &'static str {
        ["down", "up", "north", "south", "west", "east"][self as usize]
    }
}
