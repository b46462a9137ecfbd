//! Textures: from PNG files to tiles with mipmaps and frames, and to the images that a GPU takes.

mod animation;
mod mipmaps;
mod packing;
mod picture;
mod sources;
mod sprite;
mod sprites;

pub use packing::{Packing, TextureImage, TextureRegion, Textures};
pub use picture::Picture;
pub use sprites::{NoSprite, Sprites};

use crate::files::Stack;

/// The colours of one tint by climate, if the stack has them.
pub fn read_colormap(stack: &mut Stack, tint: &str) -> Option<Picture> {
    const SIDE: usize = 256;
    let file = stack.find(&format!("minecraft/textures/colormap/{tint}.png"))?;
    let mut pixels_left = (SIDE * SIDE * 64) as u64;
    let map = stack.read_png(file).and_then(|bytes| Picture::decode(&bytes, &mut pixels_left));
    Some(stack.or_report(file, map)?.resized(SIDE))
}
