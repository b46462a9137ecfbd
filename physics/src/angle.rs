//! Yaw and pitch, and the game's table of sines.

use std::f64::consts::PI;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::DVec3;

use crate::error::{Result, finite};
use crate::rules::Change;
use crate::{PhysicsError, Problem, Rules};

/// Where something looks, in the game's degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    /// 0 looks along +Z, and 90 along −X.
    pub yaw: f32,
    /// 90 looks down, and −90 up.
    pub pitch: f32,
}

impl Look {
    /// The angles of a direction of any length. Yaw is from −180 to 180, and 0 straight up or down.
    pub fn from_direction(direction: [f64; 3]) -> Result<Self> {
        let DVec3 { x, y, z } = unit_direction(direction)?;
        let across = (x * x + z * z).sqrt();
        // Subtracting from 0, unlike negating, never gives −0.
        let yaw = if across == 0.0 { 0.0 } else { libm::atan2(0.0 - x, z) };
        let pitch = libm::atan2(0.0 - y, across);
        Ok(Self { yaw: yaw.to_degrees() as f32, pitch: pitch.to_degrees() as f32 })
    }

    /// The unit vector. It uses true sines, so it is smooth enough for a camera.
    pub fn direction(self) -> [f64; 3] {
        let (sin_yaw, cos_yaw) = libm::sincos(f64::from(self.yaw).to_radians());
        let (sin_pitch, cos_pitch) = libm::sincos(f64::from(self.pitch).to_radians());
        [0.0 - sin_yaw * cos_pitch, 0.0 - sin_pitch, cos_yaw * cos_pitch]
    }
}

/// Checks a caller's direction and gives it unit length.
pub(crate) fn unit_direction(direction: [f64; 3]) -> Result<DVec3> {
    for component in direction {
        finite("direction", component)?;
    }
    let direction = DVec3::from(direction);
    let longest = direction.abs().max_element();
    if longest == 0.0 {
        return Err(PhysicsError::new("direction", Problem::Zero));
    }
    // Scaling first keeps the squares of huge and tiny components in range.
    let scaled = direction / longest;
    Ok(scaled / scaled.length())
}

#[inline]
pub(crate) fn radians(degrees: f32) -> f32 {
    degrees * 0.017453292
}

/// The entries of the game's table of sines, which spans one turn. So an index wraps as a `u16` does.
const TABLE_LEN: usize = 1 << 16;

/// The sine and the cosine of one angle.
#[derive(Clone, Copy)]
pub(crate) struct SinCos {
    pub sin: f32,
    pub cos: f32,
}

impl SinCos {
    /// Looks them up as the game does. A cosine is the sine of a quarter turn more.
    #[inline]
    pub fn from_table(rules: Rules, radians: f32) -> Self {
        const ENTRIES_PER_RADIAN: f64 = 10430.378350470453;
        const QUARTER_TURN: f64 = 16384.0;
        if rules.has(Change::WideSineIndex) {
            let index = f64::from(radians) * ENTRIES_PER_RADIAN;
            Self { sin: sine(index as i64 as u16), cos: sine((index + QUARTER_TURN) as i64 as u16) }
        } else {
            let index = radians * ENTRIES_PER_RADIAN as f32;
            let cos = sine((index + QUARTER_TURN as f32) as i32 as u16);
            Self { sin: sine(index as i32 as u16), cos }
        }
    }
}

/// The game's look vector, which is only as fine as its table.
pub(crate) fn look_vector(rules: Rules, look: Look) -> DVec3 {
    let pitch = SinCos::from_table(rules, radians(look.pitch));
    let yaw = SinCos::from_table(rules, radians(-look.yaw));
    [yaw.sin * pitch.cos, -pitch.sin, yaw.cos * pitch.cos].map(f64::from).into()
}

/// An entry of the table. Each is computed on its first use, so starting up costs nothing.
#[inline]
fn sine(index: u16) -> f32 {
    static TABLE: [AtomicU32; TABLE_LEN] = [const { AtomicU32::new(0) }; TABLE_LEN];
    let entry = &TABLE[usize::from(index)];
    // The bits are stored inverted, so that zero means unset. Racing threads store the same bits.
    match entry.load(Ordering::Relaxed) {
        0 => compute_sine(index, entry),
        bits => f32::from_bits(!bits),
    }
}

#[cold]
fn compute_sine(index: u16, entry: &AtomicU32) -> f32 {
    let value = libm::sin(f64::from(index) * PI * 2.0 / TABLE_LEN as f64) as f32;
    entry.store(!value.to_bits(), Ordering::Relaxed);
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sine_table_is_the_games_when_computed_and_when_recalled() {
        for _ in 0..2 {
            let bytes = (0..=u16::MAX).flat_map(|index| sine(index).to_le_bytes());
            let fnv1a = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
            });
            assert_eq!(fnv1a, 0x115b_15b6_ad9d_2006);
        }
    }

    #[test]
    fn angles_and_directions_convert_both_ways() {
        let look = |direction| Look::from_direction(direction).unwrap();
        assert_eq!(look([0.0, 0.0, 2.0]), Look { yaw: 0.0, pitch: 0.0 });
        assert_eq!(look([-1e300, 0.0, 0.0]), Look { yaw: 90.0, pitch: 0.0 });
        assert_eq!(look([0.0, -1e-320, -0.0]), Look { yaw: 0.0, pitch: 90.0 });
        let oblique = Look { yaw: -123.5, pitch: 31.25 };
        assert_eq!(look(oblique.direction()), oblique);
        assert_eq!(Look::from_direction([0.0; 3]).unwrap_err().problem, Problem::Zero);
    }
}
