//! What the channels carry. The order of each struct's fields is the protocol.
//!
//! On the wire, lengths are blocks and space is voxrt's. A [`Host`](crate::Host) takes and gives the
//! same structs in its own [`Space`](crate::Space), except for cells and sections.

mod collision;
mod events;
mod input;
mod overlay;
mod render;
mod states;
mod tables;

pub use collision::{Cells, Collider, ColliderMove, Collision, Mask, Region, Triangle};
pub use events::{Edit, Event, Hit, ItemAnswer, Sound, Use};
pub use input::{Blow, Control, Input, ItemAction, ItemRequest};
pub use overlay::{Overlay, Patch};
pub use render::{
    Batch, Figures, Lamp, Layer, Pixels, Quad, Render, SectionLamps, SectionMesh, SectionSolids,
    Texture, Vertex,
};
pub use states::{CameraMode, GuestState, HostState, Mode, Pose, Screen, Teleport, Tick};
pub use tables::{Actor, Actors, Crack, Entities, Entity, EntityKind, Water};

use crate::limits::MAX_CUSTOM_BYTES;
use crate::wire::{Flaw, require, wire_struct};

wire_struct! {
    /// A box.
    #[derive(Copy, Default)]
    pub struct Bounds {
        /// Its least corner.
        pub min: [f64; 3],
        /// Its greatest corner.
        pub max: [f64; 3],
    }
}

wire_struct! {
    /// A message of a game's own, either way.
    #[derive(Default)]
    pub struct Custom {
        /// What kind of message it is, such as `mygame:weather`.
        pub name: String,
        /// Up to a mebibyte.
        pub bytes: Vec<u8>,
    }
    where check_custom
}

fn check_custom(custom: &Custom) -> Result<(), Flaw> {
    require(custom.bytes.len() <= MAX_CUSTOM_BYTES, "a game's own message has over a mebibyte")
}

/// Whether bytes are the RGBA pixels of a rectangle.
fn are_pixels_of(size: [u32; 2], bytes: &[u8]) -> bool {
    let [width, height] = size.map(u64::from);
    (width * height).checked_mul(4) == Some(bytes.len() as u64)
}

/// Whether a rectangle lies within an image of a size.
pub(crate) fn lies_within(corner: [u32; 2], size: [u32; 2], image: [u32; 2]) -> bool {
    (0..2).all(|axis| u64::from(corner[axis]) + u64::from(size[axis]) <= u64::from(image[axis]))
}
