//! The command `voxrt`: lights, meshes, draws and exports worlds and models.

mod convert;
mod depth;
mod guest;
mod input;
mod mesh;
mod output;
mod picture;
mod progress;
mod relight;
mod replay;
mod resources;
mod settle;
mod slice;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use serde_json::{Value, json};

/// Lights, meshes, draws and exports voxel worlds and models.
#[derive(Parser)]
#[command(name = "voxrt", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Prints the result as one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Loads, lights and meshes; exports or draws the result
    Mesh(mesh::Options),
    /// Writes a world, a save or a model in the format that the output's extension names
    Convert(convert::Options),
    /// Lights a Java world from its blocks alone, compares with the game's light, and can repair that
    Relight(relight::Options),
    /// Checks the rules of block updates against the fluids and the shapes of a Java world
    Settle(input::Comparison),
    /// Runs every movement scenario in a folder
    Replay(replay::Options),
    /// Prints one layer of blocks or light
    Slice(slice::Options),
    /// Prints what a depth camera sees
    Depth(depth::Options),
    /// Plays inside a game in another process, which draws for it
    Guest(guest::Options),
}

/// What a command found, for people and for programs.
struct Outcome {
    text: String,
    json: Value,
    is_success: bool,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        Command::Mesh(options) => mesh::run(&options),
        Command::Convert(options) => convert::run(&options),
        Command::Relight(options) => relight::run(&options),
        Command::Settle(options) => settle::run(&options),
        Command::Replay(options) => replay::run(&options),
        Command::Slice(options) => slice::run(&options),
        Command::Depth(options) => depth::run(&options),
        Command::Guest(options) => guest::run(&options),
    };
    let Outcome { text, json, is_success } = outcome.unwrap_or_else(|error| {
        let hint = if is_out_of_memory(&error) { "; choose a part with --area" } else { "" };
        let message = format!("{error:#}{hint}");
        progress::note(format_args!("error: {message}"));
        Outcome { text: String::new(), json: json!({ "error": message }), is_success: false }
    });
    let text = if arguments.json { format!("{json}\n") } else { text };
    match io::stdout().write_all(text.as_bytes()) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            progress::note(format_args!("error: cannot print the result: {error}"));
            ExitCode::FAILURE
        }
        _ if is_success => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

fn is_out_of_memory(error: &anyhow::Error) -> bool {
    // The errors of files only wrap this one, and take on its words.
    error.root_cause().to_string() == voxrt::WorldError::OutOfMemory.to_string()
}
