//! `voxrt depth`: what a depth camera sees, as text.

use std::fmt::Write;

use anyhow::Result;
use clap::Args;
use glam::DVec3;
use serde_json::json;
use voxrt::physics::Look;
use voxrt::{Rays, World};

use crate::Outcome;
use crate::input::{Source, parse_point};

/// A letter is twice as high as it is wide, so these span 90° across and 53° from top to bottom.
const COLUMNS: u16 = 80;
const ROWS: u16 = 20;
/// From the nearest to the farthest.
const SHADES: [char; 9] = ['@', '%', '#', '*', '+', '=', '-', ':', '.'];

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Where the camera is
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    eye: [f64; 3],
    /// Where it looks: 0 is along +Z, and 90 along -X
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, allow_negative_numbers = true)]
    yaw: f32,
    /// 90 looks down, and -90 up
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, allow_negative_numbers = true)]
    pitch: f32,
    /// How far it sees, in blocks
    #[arg(long, value_name = "N", default_value_t = 64.0)]
    reach: f64,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let loaded = options.source.load(World::builder().light(false).meshing(false))?;
    let directions = directions(options.yaw, options.pitch);
    let hits = loaded.world.raycast_all(&Rays::new(&[options.eye], &directions, options.reach))?;

    let rows: Vec<&[f64]> = hits.distances.chunks(COLUMNS.into()).collect();
    let mut text = String::new();
    for row in &rows {
        let shades = row.iter().map(|distance| shade(distance / options.reach));
        writeln!(text, "{}", String::from_iter(shades))?;
    }
    Ok(Outcome { text, json: json!({ "distances": rows }), is_success: true })
}

/// The direction through each letter, row by row from the top left.
fn directions(yaw: f32, pitch: f32) -> Vec<[f64; 3]> {
    let ahead = DVec3::from(Look { yaw, pitch }.direction());
    let down = DVec3::from(Look { yaw, pitch: pitch + 90.0 }.direction());
    let right = down.cross(ahead);
    let letter_width = 2.0 / f64::from(COLUMNS);
    let from_middle = |index: u16, count: u16| f64::from(index) + 0.5 - f64::from(count) / 2.0;
    let mut directions = Vec::new();
    for row in 0..ROWS {
        for column in 0..COLUMNS {
            let offset = right * from_middle(column, COLUMNS) + down * 2.0 * from_middle(row, ROWS);
            directions.push((ahead + offset * letter_width).into());
        }
    }
    directions
}

/// The letter for a share of the reach. The root gives near things more of the shades.
fn shade(share: f64) -> char {
    if share > 1.0 {
        return ' ';
    }
    SHADES[(share.sqrt() * (SHADES.len() - 1) as f64).round() as usize]
}
