//! Sky light in air that is far from every block, as under a floating roof.
//!
//! There every layer has the same light, so it is worked out when asked for and never stored.
//!
//! ```text
//!            ██████████████ roof
//!   15 15 15 14 13 12 11 10
//!   15 15 15 14 13 12 11 10
//! ```

use voxrt_core::internal::Plane;

/// One layer of 3×3 sections: bit x of row z, each from 0 to 47.
struct WideLayer([u64; 48]);

impl WideLayer {
    /// From the sections' planes, by z and then x.
    fn new(planes: &[Plane; 9]) -> Self {
        let row =
            |z: usize| (0..3).map(|x| u64::from(planes[z / 16 * 3 + x][z % 16]) << (16 * x)).sum();
        Self(std::array::from_fn(row))
    }

    fn middle_section(&self) -> Plane {
        Plane(std::array::from_fn(|z| (self.0[16 + z] >> 16) as u16))
    }

    /// These cells, and those beside them.
    fn grown(&self) -> Self {
        let row = |z: usize| self.0.get(z).copied().unwrap_or(0);
        Self(std::array::from_fn(|z| {
            row(z) | (row(z) << 1) | (row(z) >> 1) | row(z + 1) | row(z.wrapping_sub(1))
        }))
    }
}

/// The digits of the sky light in every layer of a section that has nothing but air for 16 cells
/// around. `open` has the columns of direct sky light in the 3×3 sections around it, and a cell's
/// level is 15 less its distance to the nearest.
pub fn light_in_open_air(open: [Plane; 9]) -> [Plane; 4] {
    let mut digits = [Plane::EMPTY; 4];
    if open.iter().all(Plane::is_empty) {
        return digits;
    }
    let mut reached = WideLayer::new(&open);
    let mut brighter = Plane::EMPTY;
    for level in (1..=15).rev() {
        let at_least = reached.middle_section();
        for (number, digit) in digits.iter_mut().enumerate() {
            if level & (1 << number) != 0 {
                *digit = *digit | (at_least & !brighter);
            }
        }
        if at_least == Plane::FULL {
            break;
        }
        brighter = at_least;
        reached = reached.grown();
    }
    digits
}
