//! What the host lays over its picture.

use super::{are_pixels_of, lies_within};
use crate::limits::{MAX_OVERLAY, MAX_PATCHES};
use crate::wire::{Flaw, require, wire_struct};

wire_struct! {
    /// A rectangle of the overlay that is not clear.
    #[derive(Default)]
    pub struct Patch {
        /// Its left and its top.
        pub corner: [u32; 2],
        /// Its width and its height.
        pub size: [u32; 2],
        /// Red, green and blue in sRGB, already multiplied by alpha, and alpha. Row by row from the top.
        pub bytes: Vec<u8>,
    }
}

wire_struct! {
    /// The hand, the HUD and any screen: a picture that is clear outside its patches.
    #[derive(Default)]
    pub struct Overlay {
        /// Its width and its height. The host stretches it over its viewport.
        pub size: [u32; 2],
        /// No two overlap.
        pub patches: Vec<Patch>,
    }
    where check_overlay
}

fn check_overlay(overlay: &Overlay) -> Result<(), Flaw> {
    let area = |size: [u32; 2]| u64::from(size[0]) * u64::from(size[1]);
    let has_sides_in_range = overlay.size.iter().all(|&side| u16::try_from(side).is_ok());
    require(has_sides_in_range && area(overlay.size) <= area(MAX_OVERLAY), "it is larger than 4K")?;
    require(overlay.patches.len() <= MAX_PATCHES, "it has over 32 patches")?;
    for patch in &overlay.patches {
        require(lies_within(patch.corner, patch.size, overlay.size), "a patch leaves it")?;
        require(are_pixels_of(patch.size, &patch.bytes), "a patch's bytes do not fit its size")?;
    }
    Ok(())
}
