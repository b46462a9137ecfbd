//! Directions, in the game's orders and under its names.

use voxrt_core::Face::{self, Down, East, North, South, Up, West};
use voxrt_core::internal::{FaceExt, PropertiesExt};
use voxrt_core::{Axis, BlockId, BlockTable};

/// The four sides *beside* a cell, in the order in which a fluid pours into them.
pub const BESIDE: [Face; 4] = [North, South, West, East];
/// The order in which a write prods its neighbours.
pub const PROD_ORDER: [Face; 6] = [West, East, Down, Up, North, South];
/// The order in which it then reshapes them.
pub const RESHAPE_ORDER: [Face; 6] = [West, East, North, South, Down, Up];

/// A side's normal, for the loops of a flow. Where the side is not a constant, [`Face::normal`] builds
/// its table on the stack in each call, which stalls the read that follows.
#[inline]
pub fn step(side: Face) -> [i32; 3] {
    static STEPS: [[i32; 3]; 6] =
        [Down.normal(), Up.normal(), North.normal(), South.normal(), West.normal(), East.normal()];
    STEPS[side as usize]
}

/// Turning a direction.
#[easy_ext::ext(Turning)]
pub impl Face {
    /// Whether it is one of the four [`BESIDE`].
    fn is_level(&self) -> bool {
        self.axis() != Axis::Y
    }

    /// A quarter turn to the right, as seen from above.
    fn clockwise(self) -> Face {
        match self {
            North => East,
            East => South,
            South => West,
            West => North,
            upright => upright,
        }
    }

    /// A quarter turn to the left.
    fn anticlockwise(self) -> Face {
        self.clockwise().opposite()
    }
}

/// The kinds of property that many rules share.
#[easy_ext::ext(CommonProperties)]
pub impl BlockTable {
    /// Where a state faces, if it has the property `facing`.
    fn facing(&self, block: BlockId) -> Option<Face> {
        let value = self.property(block, "facing")?;
        Face::ALL.into_iter().find(|face| face.name() == value)
    }

    /// A state that faces another way.
    fn with_facing(&self, block: BlockId, facing: Face) -> BlockId {
        self.with_value(block, "facing", facing.name())
    }

    /// Whether a state has a flag, and it is set.
    fn flag(&self, block: BlockId, name: &str) -> bool {
        self.property(block, name) == Some("true")
    }

    /// A state with a flag set or cleared.
    fn with_flag(&self, block: BlockId, name: &str, is_set: bool) -> BlockId {
        self.with_value(block, name, if is_set { "true" } else { "false" })
    }

    /// Whether two states are of one block.
    fn is_same_block(&self, one: BlockId, other: BlockId) -> bool {
        self.first_state(one) == self.first_state(other)
    }
}
