//! The options that say how a picture is taken.

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use voxrt::physics::Look;
use voxrt::{BlockPos, World};

use crate::input::parse_point;
use crate::progress::note;

/// How steeply a picture with no eye looks down, by default.
const PITCH_FROM_ABOVE: f32 = 33.0;

#[derive(Args)]
pub struct Camera {
    /// Draws what is seen from this point, in perspective [default: everything, from above]
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_eye, allow_hyphen_values = true)]
    #[arg(requires = "picture")]
    pub(super) eye: Option<[f64; 3]>,
    /// The direction in which the picture looks, in degrees: 0 is south and 90 west
    #[arg(long, default_value_t = 140.0, allow_negative_numbers = true, value_name = "DEGREES")]
    #[arg(value_parser = parse_angle, requires = "picture")]
    yaw: f32,
    /// 90 looks down, and -90 up [default: 33, or 0 with --eye]
    #[arg(long, allow_negative_numbers = true, value_name = "DEGREES")]
    #[arg(value_parser = parse_pitch, requires = "picture")]
    pitch: Option<f32>,
    /// How much the eye sees from side to side
    #[arg(long, default_value_t = 90, value_parser = value_parser!(u8).range(20..=150))]
    #[arg(value_name = "DEGREES", requires = "eye")]
    pub(super) fov: u8,
    /// The picture's longer side
    #[arg(long, default_value_t = 1600, value_parser = value_parser!(u16).range(16..=4096))]
    #[arg(requires = "picture")]
    pub(super) pixels: u16,
}

impl Camera {
    /// From inside a block one sees through the ground, which looks like a fault.
    pub fn warn_if_buried(&self, world: &World) {
        let block = self.eye.map(|eye| world.get_block(BlockPos::containing(eye)));
        if let Some(block) = block.filter(|&block| world.blocks().traits(block).is_opaque_cube) {
            note(format_args!("warning: the eye is inside {}", world.blocks().block_name(block)));
        }
    }

    pub(super) fn look(&self) -> Look {
        let usual_pitch = if self.eye.is_some() { 0.0 } else { PITCH_FROM_ABOVE };
        Look { yaw: self.yaw, pitch: self.pitch.unwrap_or(usual_pitch) }
    }
}

fn parse_eye(text: &str) -> Result<[f64; 3]> {
    let eye = parse_point(text)?;
    ensure!(eye.iter().all(|part| part.is_finite()), "its numbers must be finite");
    BlockPos::containing(eye).checked()?;
    Ok(eye)
}

fn parse_angle(text: &str) -> Result<f32> {
    let degrees: f32 = text.parse()?;
    ensure!(degrees.is_finite(), "it must be finite");
    Ok(degrees % 360.0)
}

fn parse_pitch(text: &str) -> Result<f32> {
    let degrees = text.parse()?;
    ensure!((-90.0..=90.0).contains(&degrees), "it must be from -90 to 90");
    Ok(degrees)
}
