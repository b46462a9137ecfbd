//! The axes and winding of popular engines.

use voxrt_core::{BlockPos, SectionPos};

/// An engine's handedness, up axis, winding and texture origin.
///
/// Each conversion is its own inverse, so the same call goes to the host and back. A unit stays a
/// block, and the world is never mirrored on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Convention {
    /// voxrt's own, and glTF's: right-handed, +Y up, counter-clockwise fronts, and v = 0 in the
    /// first row of an image.
    #[default]
    OpenGl,
    /// The same with v running upward, as three.js flips images when it loads them.
    ThreeJs,
    /// Right-handed, +Y up, clockwise fronts.
    Godot,
    /// Left-handed, +Y up, clockwise fronts, and v running upward. Z is negated.
    Unity,
    /// Left-handed, +Z up, counter-clockwise fronts. Y and Z are exchanged.
    Unreal,
}

impl Convention {
    /// Every convention, in the order of their numbers.
    pub const ALL: &[Convention] =
        &[Self::OpenGl, Self::ThreeJs, Self::Godot, Self::Unity, Self::Unreal];

    /// Converts a point or a direction, such as the two parts of a ray.
    #[inline(always)]
    pub fn vector<T: std::ops::Neg<Output = T>>(self, [x, y, z]: [T; 3]) -> [T; 3] {
        match self {
            Self::OpenGl | Self::ThreeJs | Self::Godot => [x, y, z],
            Self::Unity => [x, y, -z],
            Self::Unreal => [x, z, y],
        }
    }

    /// Converts a cell, which on either side is named by its least corner.
    pub fn cell(self, cell: BlockPos) -> BlockPos {
        match self {
            // Negating turns the greatest corner into the least: −z − 1.
            Self::Unity => BlockPos { z: !cell.z, ..cell },
            _ => self.vector(cell.to_array()).into(),
        }
    }

    /// Where the host must place the mesh of a section.
    pub fn section_origin(self, section: SectionPos) -> [f64; 3] {
        self.vector(section.to_array().map(|at| f64::from(at) * 16.0))
    }

    pub(crate) fn is_clockwise(self) -> bool {
        matches!(self, Self::Godot | Self::Unity)
    }

    pub(crate) fn v_runs_upward(self) -> bool {
        matches!(self, Self::ThreeJs | Self::Unity)
    }
}
