//! An image in memory, and reading and writing it as PNG.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, Encoder, Limits, Transformations};

use crate::files::Fault;
use crate::limits::{MAX_ALL_PNG_PIXELS, MAX_PNG_BYTES, MAX_PNG_PIXELS};

/// Red, green and blue in sRGB, and alpha.
pub type Pixel = [u8; 4];

#[derive(Clone)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Row by row, from the top.
    pub pixels: Vec<Pixel>,
}

impl Picture {
    /// Reads a PNG file, and takes its pixels from those that are `left`.
    pub fn decode(bytes: &[u8], left: &mut u64) -> Result<Self, Fault> {
        let damaged = |error| format!("it is not a PNG file that can be read: {error}");
        let mut decoder =
            Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: MAX_PNG_BYTES });
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        // The game checks none either, and some packs have wrong ones to keep editors out.
        decoder.ignore_checksums(true);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        let count = u64::from(width) * u64::from(height);
        if count > MAX_PNG_PIXELS {
            return Err(format!(
                "it has {width}×{height} pixels, and the limit is {MAX_PNG_PIXELS}"
            ));
        }
        let too_many =
            || format!("it is too large: all files may have {MAX_ALL_PNG_PIXELS} pixels");
        *left = left.checked_sub(count).ok_or_else(too_many)?;

        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut pixels: Vec<Pixel> =
            bytemuck::try_zeroed_vec(count as usize).map_err(|()| "there is no memory for it")?;
        let bytes = pixels.as_flattened_mut();
        let frame = reader.next_frame(bytes).map_err(damaged)?;
        if frame.color_type == ColorType::GrayscaleAlpha {
            // From the end, so that no pixel is written over before it is read.
            for index in (0..count as usize).rev() {
                let [grey, alpha] = [bytes[2 * index], bytes[2 * index + 1]];
                bytes[4 * index..][..4].copy_from_slice(&[grey, grey, grey, alpha]);
            }
        }
        Ok(Self { width: width as usize, height: height as usize, pixels })
    }

    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(BitDepth::Eight);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.pixels.as_flattened())?;
            writer.finish()
        });
        written.expect("a picture has as many pixels as it says");
        file
    }

    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Pixel) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, height, pixels }
    }

    #[inline]
    pub fn pixel(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.width + x]
    }

    /// A part of it, which must lie within it.
    pub fn cropped(&self, [left, top]: [usize; 2], [width, height]: [usize; 2]) -> Self {
        Self::from_fn(width, height, |x, y| self.pixel(left + x, top + y))
    }

    /// It as a square, each pixel of which is the nearest of its own.
    pub fn resized(self, side: usize) -> Self {
        if (self.width, self.height) == (side, side) {
            return self;
        }
        let nearest = |at: usize, length: usize| {
            ((2 * at as u64 + 1) * length as u64 / (2 * side as u64)) as usize
        };
        Self::from_fn(side, side, |x, y| {
            self.pixel(nearest(x, self.width), nearest(y, self.height))
        })
    }
}
