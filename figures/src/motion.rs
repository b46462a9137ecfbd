//! Turning, moving and easing. The sines are `libm`'s, so every target gives the same bits.

use glam::{DAffine3, DMat3, DVec3};

/// The side of a texel, in blocks.
pub const TEXEL: f64 = 1.0 / 16.0;

pub fn shift(x: f64, y: f64, z: f64) -> DAffine3 {
    DAffine3::from_translation(DVec3::new(x, y, z))
}

pub fn scaling(factor: f64) -> DAffine3 {
    DAffine3::from_scale(DVec3::splat(factor))
}

/// For a figure that faces +Z, positive degrees tip its top forward, and a hanging limb back.
pub fn tip(degrees: f64) -> DAffine3 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    turned(DVec3::X, DVec3::new(0.0, cos, sin), DVec3::new(0.0, -sin, cos))
}

/// Turns to the right, as a yaw does.
pub fn turn(degrees: f64) -> DAffine3 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    turned(DVec3::new(cos, 0.0, sin), DVec3::Y, DVec3::new(-sin, 0.0, cos))
}

/// Positive degrees tip its top to its right, which is −X, and a hanging limb to its left.
pub fn roll(degrees: f64) -> DAffine3 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    turned(DVec3::new(cos, sin, 0.0), DVec3::new(-sin, cos, 0.0), DVec3::Z)
}

fn turned(x: DVec3, y: DVec3, z: DVec3) -> DAffine3 {
    DAffine3::from_mat3(DMat3::from_cols(x, y, z))
}

/// The same turn, about a point.
pub fn about(pivot: DVec3, turning: DAffine3) -> DAffine3 {
    DAffine3::from_translation(pivot) * turning * DAffine3::from_translation(-pivot)
}

/// A sine wave that repeats each time `turns` has grown by one.
pub fn wave(turns: f64) -> f64 {
    libm::sin(turns * std::f64::consts::TAU)
}

/// The same angle, from −180 to 180 degrees.
pub fn wrapped(degrees: f64) -> f64 {
    degrees - 360.0 * libm::round(degrees / 360.0)
}

pub fn mix(from: f64, to: f64, part: f64) -> f64 {
    from + (to - from) * part
}

/// The part of its way that something covers in a frame, if what is left shrinks by `rate` a second.
pub fn easing(rate: f64, seconds: f64) -> f64 {
    1.0 - libm::exp(-rate * seconds)
}
