//! The curve of IEC 61966-2-1, from sRGB to linear light.

/// The light of each sRGB byte, from 0 to 1. It has the same bits on every target.
pub fn light_of_srgb_bytes() -> [f32; 256] {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        value if value <= 0.04045 => value / 12.92,
        value => libm::powf((value + 0.055) / 1.055, 2.4),
    })
}
