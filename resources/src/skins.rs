//! Skins from PNG files.

use voxrt_figures::{FigureError, Skin};

use crate::textures::Picture;

/// A larger picture is refused from its header, before it is decoded.
const MOST_PIXELS: u64 = 1 << 20;

/// Reads a skin from the bytes of a PNG file of 64×64 pixels, or of the older 64×32.
///
/// # Errors
/// If it is no PNG file, or has another size.
pub fn read_skin(png: &[u8]) -> Result<Skin, FigureError> {
    let Picture { width, height, pixels } =
        Picture::decode(png, &mut { MOST_PIXELS }).map_err(FigureError::NotASkin)?;
    if !matches!((width, height), (64, 64 | 32)) {
        let cause = format!("it has {width}×{height} pixels, and a skin has 64×64 or 64×32");
        return Err(FigureError::NotASkin(cause));
    }
    Skin::from_pixels(pixels.as_flattened())
}
