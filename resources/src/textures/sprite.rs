//! A *sprite*: one texture as a square, with its frames and their mipmaps.

use std::borrow::Cow;

use voxrt_core::Layer;

use super::animation::{Moment, Timeline};
use super::mipmaps::{MipmapOptions, mean};
use super::picture::{Picture, Pixel};

/// A smaller texture is scaled up to this, so that every one has five levels.
pub const MIN_SIDE: usize = 16;
/// The most cells along a side of a sprite's map of layers.
const LAYER_MAP_SIDE: usize = 64;

pub struct Sprite {
    /// The levels of each frame, the largest first.
    frames: Vec<Vec<Picture>>,
    pub timeline: Timeline,
    /// The layer that can draw all of it.
    pub layer: Layer,
    /// The same for each part of it, row by row, unless it is opaque.
    layer_map: Vec<Layer>,
}

impl Sprite {
    /// The frames are squares of one side, which is a power of two.
    pub fn new(frames: Vec<Picture>, timeline: Timeline, mipmaps: MipmapOptions) -> Self {
        let side = frames[0].width;
        let map_side = side.min(LAYER_MAP_SIDE);
        let shift = (side / map_side).ilog2();
        let mut layer_map = vec![Layer::Opaque; map_side * map_side];
        for frame in &frames {
            for (index, pixel) in
                frame.pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] < 255)
            {
                let [x, y] = [index % side, index / side].map(|at| at >> shift);
                let layer = if pixel[3] == 0 { Layer::Cutout } else { Layer::Translucent };
                layer_map[y * map_side + x] = layer_map[y * map_side + x].max(layer);
            }
        }
        let layer = layer_map.iter().copied().fold(Layer::Opaque, Layer::max);
        if layer == Layer::Opaque {
            layer_map = Vec::new();
        }
        let frames = frames.into_iter().map(|frame| mipmaps.levels(frame, layer == Layer::Cutout));
        Self { frames: frames.collect(), timeline, layer, layer_map }
    }

    pub fn white() -> Self {
        let white = Picture::from_fn(MIN_SIDE, MIN_SIDE, |_, _| [u8::MAX; 4]);
        Self::new(vec![white], Timeline::default(), MipmapOptions::default())
    }

    pub fn side(&self) -> usize {
        self.frames[0][0].width
    }

    /// The texels of all its frames, without their mipmaps.
    pub fn texels(&self) -> usize {
        self.frames.len() * self.side() * self.side()
    }

    pub fn memory_bytes(&self) -> usize {
        self.frames.iter().flatten().map(|level| size_of_val(&*level.pixels)).sum()
    }

    /// Drops its levels that are larger than a side.
    pub fn shrink_to(&mut self, side: usize) {
        for levels in &mut self.frames {
            levels.retain(|level| level.width <= side);
        }
    }

    /// Its average colour. The holes of a cutout texture do not count.
    pub fn average(&self) -> Pixel {
        let small = self.frames[0].iter().find(|level| level.width <= MIN_SIDE);
        let [red, green, blue, alpha] = mean(&small.expect("it has every level").pixels, true);
        [red, green, blue, if self.layer == Layer::Translucent { alpha } else { u8::MAX }]
    }

    /// The layer that can draw the part of it between some texture coordinates, in every frame.
    pub fn layer_within(&self, uvs: &[[f32; 2]; 4]) -> Layer {
        if self.layer_map.is_empty() {
            return self.layer;
        }
        let side = self.layer_map.len().isqrt();
        let cells = |part: usize| {
            let least = uvs.iter().map(|uv| uv[part]).fold(f32::INFINITY, f32::min);
            let greatest = uvs.iter().map(|uv| uv[part]).fold(f32::NEG_INFINITY, f32::max);
            if least < 0.0 || greatest > 1.0 {
                return 0..side;
            }
            let first = ((least * side as f32) as usize).min(side - 1);
            first..((greatest * side as f32).ceil() as usize).max(first + 1)
        };
        let columns = cells(0);
        let within = cells(1).flat_map(|row| &self.layer_map[row * side..][columns.clone()]);
        within.copied().fold(Layer::Opaque, Layer::max)
    }

    /// What one of its levels shows, if it has that level. As in the game, alpha is not blended.
    pub fn level(&self, level: usize, moment: Moment) -> Option<Cow<'_, Picture>> {
        let picture = self.frames[moment.frame].get(level)?;
        if moment.blend == 0 {
            return Some(Cow::Borrowed(picture));
        }
        let mut blended = picture.clone();
        for (pixel, next) in blended.pixels.iter_mut().zip(&self.frames[moment.next][level].pixels)
        {
            for (part, &next) in pixel[..3].iter_mut().zip(next) {
                let sum = u16::from(*part) * (256 - moment.blend) + u16::from(next) * moment.blend;
                *part = ((sum + 128) / 256) as u8;
            }
        }
        Some(Cow::Owned(blended))
    }
}
