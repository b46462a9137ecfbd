//! Where a player has clicked, and which way it looks.

use voxrt_core::{Axis, BlockPos, Face};

use crate::UpdateError;

/// A click on a side of a block.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Click {
    /// The block's cell.
    pub cell: BlockPos,
    /// Its side.
    pub face: Face,
    /// The exact point, in the world.
    pub point: [f64; 3],
    /// Where the player looks, in the game's degrees: 0 is along +Z, and 90 along −X.
    pub yaw: f32,
    /// 90 looks down, and −90 up.
    pub pitch: f32,
    /// Whether the player sneaks, which keeps chests single and candles from stacking.
    pub sneaking: bool,
}

impl Click {
    /// A click on the middle of a side of a cell, by a player who looks straight at it.
    pub fn new(cell: impl Into<BlockPos>, face: Face) -> Self {
        let cell = cell.into();
        let (corner, normal) = (cell.to_array(), face.normal());
        let point = std::array::from_fn(|axis| {
            f64::from(corner[axis]) + 0.5 + 0.5 * f64::from(normal[axis])
        });
        let (yaw, pitch) = match face {
            Face::Down => (0.0, -90.0),
            Face::Up => (0.0, 90.0),
            Face::North => (0.0, 0.0),
            Face::East => (90.0, 0.0),
            Face::South => (180.0, 0.0),
            Face::West => (270.0, 0.0),
        };
        Self { cell, face, point, yaw, pitch, sneaking: false }
    }

    /// The same click on another point.
    pub fn at(self, point: [f64; 3]) -> Self {
        Self { point, ..self }
    }

    /// The same click by a player who looks another way.
    pub fn looking(self, yaw: f32, pitch: f32) -> Self {
        Self { yaw, pitch, ..self }
    }

    /// The same click by a player who sneaks, or does not.
    pub fn sneaking(self, sneaking: bool) -> Self {
        Self { sneaking, ..self }
    }

    /// Whether its cell is in range, and its numbers are finite.
    pub fn check(&self) -> Result<(), UpdateError> {
        self.cell.checked()?;
        let [x, y, z] = self.point;
        let numbers =
            [("point", x + y + z), ("yaw", self.yaw.into()), ("pitch", self.pitch.into())];
        match numbers.into_iter().find(|(_, number)| !number.is_finite()) {
            Some((name, _)) => Err(UpdateError::NotFinite(name)),
            None => Ok(()),
        }
    }

    /// The nearest of the four level directions to where the player looks.
    pub(super) fn ahead(&self) -> Face {
        level_direction(self.yaw)
    }

    /// All six directions, from the nearest to where the player looks to the furthest.
    pub(super) fn by_nearness(&self) -> [Face; 6] {
        let (sin_pitch, cos_pitch) = libm::sincos(f64::from(self.pitch).to_radians());
        let (sin_yaw, cos_yaw) = libm::sincos(f64::from(self.yaw).to_radians());
        let x = Face::on_axis(Axis::X, sin_yaw < 0.0);
        let y = Face::on_axis(Axis::Y, sin_pitch < 0.0);
        let z = Face::on_axis(Axis::Z, cos_yaw > 0.0);
        let [more, less] = if sin_yaw.abs() > cos_yaw.abs() { [x, z] } else { [z, x] };
        let along_more = sin_yaw.abs().max(cos_yaw.abs()) * cos_pitch;
        let along_less = sin_yaw.abs().min(cos_yaw.abs()) * cos_pitch;
        let [first, second, third] = if sin_pitch.abs() > along_more {
            [y, more, less]
        } else if along_less > sin_pitch.abs() {
            [more, less, y]
        } else {
            [more, y, less]
        };
        [first, second, third, third.opposite(), second.opposite(), first.opposite()]
    }
}

/// Which of so many equal parts of a turn a yaw is nearest to, counted from south through west.
pub fn nearest_step(yaw: f32, steps: u8) -> usize {
    let steps = f64::from(steps);
    let turns = f64::from(yaw) / 360.0;
    ((turns - turns.floor()) * steps + 0.5) as usize % steps as usize
}

/// The nearest of the four level directions to a yaw.
pub fn level_direction(yaw: f32) -> Face {
    [Face::South, Face::West, Face::North, Face::East][nearest_step(yaw, 4)]
}
