//! The linear colours of a surface, in plains or in another biome.

use std::sync::LazyLock;

use voxrt_core::internal::light_of_srgb_bytes;
use voxrt_core::{Surface, Tile};

#[derive(Clone, Copy)]
pub struct Colours {
    /// What it is drawn in with no texture.
    pub plain: [f32; 4],
    /// What its texture is multiplied by, where 65,535 is 1.
    pub tint: [u16; 4],
}

impl Colours {
    /// `tile` is its texture's, if the table has resources. `biome` is the colour of its tint, if
    /// that is not as in plains.
    #[inline(always)]
    pub fn of(surface: &Surface, tile: Option<Tile>, biome: Option<[u8; 3]>) -> Self {
        let curve = &*CURVE;
        let [red, green, blue, alpha] = surface.colour;
        let [red, green, blue] = [red, green, blue].map(|byte| curve.floats[usize::from(byte)]);
        let mut plain = [red, green, blue, f32::from(alpha) / 255.0];
        if let Some(biome) = biome {
            for channel in 0..3 {
                let in_plains = curve.floats[usize::from(surface.tint_colour[channel])];
                let ratio = curve.floats[usize::from(biome[channel])] / in_plains.max(f32::EPSILON);
                plain[channel] = (plain[channel] * ratio).min(1.0);
            }
        }
        // A texture that the resources lack is white, and so must get all its colour from its tint.
        if tile == Some(Tile::NONE) {
            return Self { plain, tint: plain.map(to_whole) };
        }
        let tint = biome.unwrap_or(surface.tint_colour);
        let [red, green, blue] = tint.map(|byte| curve.wholes[usize::from(byte)]);
        Self { plain, tint: [red, green, blue, u16::MAX] }
    }
}

/// The light of each sRGB byte, by IEC 61966-2-1.
struct Curve {
    floats: [f32; 256],
    /// Where 65,535 is 1.
    wholes: [u16; 256],
}

static CURVE: LazyLock<Curve> = LazyLock::new(|| {
    let floats = light_of_srgb_bytes();
    Curve { floats, wholes: floats.map(to_whole) }
});

fn to_whole(share: f32) -> u16 {
    (share * 65535.0 + 0.5) as u16
}
