//! Mipmaps: a texture at half its size, and half that, down to one texel.
//!
//! Colours are averaged as light, and not as sRGB numbers. Averaging the alpha of leaves would make
//! them thinner at each level until they fade. So for a cutout texture each level's alpha is scaled,
//! until as large a share of its texels is drawn as of the first (Castaño, "Computing Alpha Mipmaps").

use std::sync::LazyLock;

use voxrt_core::internal::light_of_srgb_bytes;

use super::picture::{Picture, Pixel};
use crate::files::Fault;
use crate::files::json::{self, Value};

/// The alpha from which a texel of the cutout layer is drawn.
const DRAWN_FROM: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
enum Strategy {
    Mean,
    /// Keeps the share of texels whose alpha reaches this.
    Cutout(f32),
    /// As for leaves, whose holes show more leaves in shade: the gaps close with a dark colour.
    DarkCutout,
}

/// What a `.mcmeta` file says of a texture's mipmaps.
#[derive(Clone, Copy, Default)]
pub struct MipmapOptions {
    strategy: Option<Strategy>,
    /// What is added to the alpha of a cutout texture's smaller levels.
    alpha_bias: f32,
}

impl MipmapOptions {
    /// Reads the section `texture`.
    pub fn read(value: &Value) -> Result<Self, Fault> {
        let strategy = match json::optional(value, "mipmap_strategy", json::word)?.as_deref() {
            None | Some("auto") => None,
            Some("mean") => Some(Strategy::Mean),
            Some("cutout") => Some(Strategy::Cutout(DRAWN_FROM)),
            Some("strict_cutout") => Some(Strategy::Cutout(0.3)),
            Some("dark_cutout") => Some(Strategy::DarkCutout),
            Some(other) => return Err(format!("mipmap_strategy: `{other:.40}` is unknown")),
        };
        let bias = json::optional(value, "alpha_cutoff_bias", json::number)?.unwrap_or(0.0);
        Ok(Self { strategy, alpha_bias: bias.clamp(-1.0, 1.0) as f32 })
    }

    /// All levels of a square whose side is a power of two, from itself on. A texture that has
    /// holes and no translucent texel is a cutout one, unless the options say otherwise.
    pub fn levels(self, mut first: Picture, is_cutout: bool) -> Vec<Picture> {
        let usual = if is_cutout { Strategy::Cutout(DRAWN_FROM) } else { Strategy::Mean };
        let strategy = self.strategy.unwrap_or(usual);
        if strategy == Strategy::DarkCutout {
            fill_holes_with_dark(&mut first);
        }
        let mut levels = vec![first];
        while let Some(last) = levels.last().filter(|last| last.width > 1) {
            levels.push(halved(last, strategy != Strategy::DarkCutout));
        }
        if strategy != Strategy::DarkCutout {
            bleed_into_holes(&mut levels);
        }
        let cutoff = match strategy {
            Strategy::Mean => return levels,
            Strategy::Cutout(cutoff) => cutoff,
            Strategy::DarkCutout => DRAWN_FROM,
        };
        let coverage = coverage(&levels[0], cutoff);
        for level in &mut levels[1..] {
            let scale = alpha_scale(level, coverage, cutoff, strategy == Strategy::DarkCutout);
            for [.., alpha] in &mut level.pixels {
                *alpha = (f32::from(*alpha) * scale + self.alpha_bias * 255.0).ceil() as u8;
            }
        }
        levels
    }
}

/// The mean of some pixels. With `by_alpha`, each counts for the colour as far as it is opaque.
pub fn mean(pixels: &[Pixel], by_alpha: bool) -> Pixel {
    let light = &*LIGHT;
    let mut sums = [0.0; 3];
    let (mut total_weight, mut total_alpha) = (0.0, 0);
    for pixel in pixels {
        let weight = if by_alpha { f32::from(pixel[3]) } else { 1.0 };
        for (sum, &channel) in sums.iter_mut().zip(pixel) {
            *sum += weight * light.of_byte[usize::from(channel)];
        }
        total_weight += weight;
        total_alpha += usize::from(pixel[3]);
    }
    let [red, green, blue] = sums.map(|sum| light.to_byte(sum / f32::max(total_weight, 1.0)));
    [red, green, blue, ((total_alpha + pixels.len() / 2) / pixels.len()) as u8]
}

fn halved(level: &Picture, by_alpha: bool) -> Picture {
    Picture::from_fn(level.width / 2, level.height / 2, |x, y| {
        let four =
            [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[dx, dy]| level.pixel(2 * x + dx, 2 * y + dy));
        if four == [four[0]; 4] { four[0] } else { mean(&four, by_alpha) }
    })
}

/// Gives each clear texel the colour that the next level has there. A GPU blends two levels, and the
/// black of a hole would show as specks.
fn bleed_into_holes(levels: &mut [Picture]) {
    for smaller in (1..levels.len()).rev() {
        let [.., level, smaller] = &mut levels[..=smaller] else { continue };
        let width = level.width;
        for (index, pixel) in level.pixels.iter_mut().enumerate().filter(|(_, pixel)| pixel[3] == 0)
        {
            pixel[..3].copy_from_slice(&smaller.pixel(index % width / 2, index / width / 2)[..3]);
        }
    }
}

fn fill_holes_with_dark(picture: &mut Picture) {
    let brightness = |pixel: &&Pixel| pixel[..3].iter().map(|&part| u32::from(part)).sum::<u32>();
    let darkest = picture.pixels.iter().filter(|pixel| pixel[3] > 0).min_by_key(brightness);
    let [red, green, blue, _] = darkest.copied().unwrap_or_default().map(|part| part - part / 4);
    for pixel in picture.pixels.iter_mut().filter(|pixel| pixel[3] == 0) {
        *pixel = [red, green, blue, 0];
    }
}

/// The share of texels whose alpha reaches a cutoff.
fn coverage(picture: &Picture, cutoff: f32) -> f32 {
    let drawn = picture.pixels.iter().filter(|pixel| f32::from(pixel[3]) >= cutoff * 255.0);
    drawn.count() as f32 / picture.pixels.len() as f32
}

/// What to multiply a level's alpha by, so that its coverage comes nearest to the `wanted` one, or
/// with `never_less` so that it is the least above that.
fn alpha_scale(level: &Picture, wanted: f32, cutoff: f32, never_less: bool) -> f32 {
    let mut counts = [0; 256];
    for pixel in &level.pixels {
        counts[usize::from(pixel[3])] += 1;
    }
    let wanted = wanted * level.pixels.len() as f32;
    let mut drawn = 0.0;
    // The least alpha that is drawn, and the greatest that is not.
    let (mut least_drawn, mut greatest_left) = (u8::MAX, 0);
    for alpha in (1..=u8::MAX).rev().filter(|&alpha| counts[usize::from(alpha)] > 0) {
        let count = counts[usize::from(alpha)] as f32;
        let is_wanted = if never_less { drawn < wanted } else { drawn + count / 2.0 <= wanted };
        if !is_wanted {
            greatest_left = alpha;
            break;
        }
        drawn += count;
        least_drawn = alpha;
    }
    // Any scale between these two draws just those texels, and 1 changes the least.
    let threshold = cutoff * 255.0;
    let least = if drawn > 0.0 { threshold / f32::from(least_drawn) } else { 0.0 };
    let greatest = (threshold - 1.0) / f32::from(greatest_left).max(1.0);
    f32::min(1.0, greatest).max(least)
}

/// The curve of IEC 61966-2-1 between sRGB bytes and light, as tables.
struct Light {
    of_byte: [f32; 256],
    bytes: Vec<u8>,
}

static LIGHT: LazyLock<Light> = LazyLock::new(|| {
    let of_byte = light_of_srgb_bytes();
    let mut byte = 0;
    let nearest = |step: usize| {
        let light = step as f32 / Light::STEPS as f32;
        while byte < 255 && light > (of_byte[byte] + of_byte[byte + 1]) / 2.0 {
            byte += 1;
        }
        byte as u8
    };
    Light { bytes: (0..=Light::STEPS).map(nearest).collect(), of_byte }
});

impl Light {
    /// Enough to tell the darkest bytes apart.
    const STEPS: usize = 8192;

    fn to_byte(&self, light: f32) -> u8 {
        self.bytes[((light * Self::STEPS as f32 + 0.5) as usize).min(Self::STEPS)]
    }
}
