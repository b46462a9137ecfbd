//! The linear colours of a surface, in plains or in another biome.

use std::sync::LazyLock;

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
    #[inline(never)]
    pub fn of(surface: Surface, tile: Option<Tile>, biome: Option<[u8; 3]>) -> Self {
        let opaque = |[red, green, blue]: [u8; 3]| to_linear([red, green, blue, u8::MAX]);
        let mut plain = to_linear(surface.colour);
        let mut tint = opaque(surface.tint_colour);
        if let Some(biome) = biome {
            let in_plains = std::mem::replace(&mut tint, opaque(biome));
            for channel in 0..3 {
                let ratio = tint[channel] / in_plains[channel].max(f32::EPSILON);
                plain[channel] = (plain[channel] * ratio).min(1.0);
            }
        }
        // A texture that the resources lack is white, and so must get all its colour from this.
        if tile == Some(Tile::NONE) {
            tint = plain;
        }
        Self { plain, tint: tint.map(|part| (part * 65535.0 + 0.5) as u16) }
    }
}

/// Turns an sRGB colour into a linear one, by the curve of IEC 61966-2-1.
#[inline(always)]
fn to_linear([red, green, blue, alpha]: [u8; 4]) -> [f32; 4] {
    static CURVE: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| match byte as f32 / 255.0 {
            value if value <= 0.04045 => value / 12.92,
            value => libm::powf((value + 0.055) / 1.055, 2.4),
        })
    });
    let curve = &*CURVE;
    [
        curve[usize::from(red)],
        curve[usize::from(green)],
        curve[usize::from(blue)],
        f32::from(alpha) / 255.0,
    ]
}
