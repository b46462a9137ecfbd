//! The ring of the host's ground.

use super::Bounds;
use crate::wire::{wire_records, wire_struct};

wire_struct! {
    /// A box of cells.
    #[derive(Copy, Default)]
    pub struct Cells {
        /// Its least cell.
        pub min: [i32; 3],
        /// Its greatest cell, which is included.
        pub max: [i32; 3],
    }
}

wire_struct! {
    /// A triangle that is solid from both sides. One with no area is left out.
    #[derive(Copy, Default)]
    pub struct Triangle {
        /// In any order.
        pub corners: [[f64; 3]; 3],
        /// A sum of the constants below.
        pub flags: u32,
    }
}

impl Triangle {
    /// No block can be placed against it.
    pub const NO_BUILDING: u32 = 1;
}

wire_struct! {
    /// Which of a cell's 8×8×8 parts are solid.
    #[derive(Copy, Default)]
    pub struct Mask {
        /// Any point in the cell.
        pub point: [f64; 3],
        /// One for each eighth along y, from the least. Bit `x + 8z` is set where it is solid.
        pub layers: [u64; 8],
    }
}

wire_struct! {
    /// All of the host's fixed ground in a box, in place of what was there. An empty one is known air.
    #[derive(Default)]
    pub struct Region {
        /// The epoch that it belongs to.
        pub epoch: u32,
        /// The box.
        pub cells: Cells,
        /// What leaves the box is cut off.
        pub triangles: Vec<Triangle>,
        /// Of cells in the box.
        pub masks: Vec<Mask>,
    }
}

wire_struct! {
    /// A solid thing of the host's that moves, such as a lift. It takes the place of any with its id.
    #[derive(Default)]
    pub struct Collider {
        /// The epoch that it belongs to.
        pub epoch: u32,
        /// The host's own number for it, which is not 0.
        pub id: u64,
        /// Where it starts.
        pub position: [f64; 3],
        /// Measured from its position.
        pub boxes: Vec<Bounds>,
        /// Likewise.
        pub triangles: Vec<[[f64; 3]; 3]>,
    }
}

wire_struct! {
    /// Where a collider is. It carries and pushes the player on its way there.
    #[derive(Copy, Default)]
    pub struct ColliderMove {
        /// The collider.
        pub id: u64,
        /// The host's time at which it is there.
        pub time: u64,
        /// Its position.
        pub position: [f64; 3],
        /// In blocks a second. With it, the guest finds the place at the end of each tick.
        pub velocity: [f64; 3],
        /// A quaternion as x, y, z and w, which turns it about its position. All zeros turn nothing.
        pub rotation: [f64; 4],
        /// Whether it appears there, and moves no body.
        pub is_teleport: bool,
    }
}

wire_records! {
    /// A record of the collision ring.
    pub enum Collision {
        /// Removes every region and collider.
        1 => Clear,
        /// Makes a box unknown again, and frees its memory.
        2 => Forget(cells: Cells),
        /// Sets the ground in a box.
        3 => Region(region: Region),
        /// Adds or replaces a collider.
        4 => Collider(collider: Collider),
        /// Moves one.
        5 => Move(to: ColliderMove),
        /// Removes the one with this id.
        6 => Remove(id: u64),
    }
}
