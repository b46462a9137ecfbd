//! Prints a folder of recorded scenarios as one JSON object, for runners in other languages.
//!
//! `cargo run -p voxrt-replay --example scenarios -- FOLDER`

use std::error::Error;

use voxrt_replay::Suite;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).ok_or("give the folder of scenarios")?;
    println!("{}", Suite::load(folder)?.to_json());
    Ok(())
}
