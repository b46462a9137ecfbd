//! The command line.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use clap::Parser;

/// Serves shared voxel worlds over WebSocket at /ws.
#[derive(Clone, Debug, Parser)]
#[command(version)]
pub struct Options {
    /// The address to listen on.
    #[arg(long, default_value = "127.0.0.1:4000", value_name = "ADDRESS")]
    pub listen: SocketAddr,
    /// Another port at that address. 0 takes any that is free.
    #[arg(long)]
    pub port: Option<u16>,
    /// A world: `seed:N`, `empty`, a save, a Java world to read as players move, or a model to import once.
    /// Give it again for more; players join the first.
    /// The default is `world`, which starts from seed 1.
    #[arg(long = "world", value_name = "NAME=SOURCE")]
    worlds: Vec<WorldSpec>,
    /// Puts a few creatures and a lift near the spawn of the first world. They are not saved.
    #[arg(long)]
    pub pasture: bool,
    /// Has players gather what they place, in place of taking any block. They dig at the speed of an
    /// iron tool, and cannot fly.
    #[arg(long)]
    pub gather: bool,
    /// Lets players bring their own ground, as those do who play inside another game. They can then
    /// go anywhere, so it is only for players that you trust. Nothing moves where no one has brought ground.
    #[arg(long)]
    pub host_ground: bool,
    /// The folder in which each world is saved as NAME.voxrt.
    #[arg(long, default_value = "voxrt-worlds", value_name = "FOLDER")]
    pub data: PathBuf,
    /// The most that a save may grow to. Past it, edits are refused as on a full disk.
    #[arg(long, value_name = "KIB")]
    pub max_save: Option<u64>,
    /// Lets the next player who asks for this name have it, as when its owner has lost their token.
    /// It may be repeated.
    #[arg(long = "free-name", value_name = "NAME")]
    pub freed_names: Vec<String>,
    /// A folder of files to serve at /, such as the web client. Worlds and hidden files never are.
    #[arg(long = "static", value_name = "FOLDER")]
    pub static_files: Option<PathBuf>,
    /// A folder with one folder for each package to add to the trampoline.
    #[arg(long, value_name = "FOLDER")]
    pub packages: Option<PathBuf>,
    /// The address of pages that may connect, such as https://example.com. Those of the server's own
    /// IP address or of localhost always may.
    #[arg(long = "origin")]
    pub origins: Vec<String>,
    /// The most players at once. It is lowered, with a warning, if the system allows too few open files.
    #[arg(long, default_value_t = 1024, value_name = "N")]
    pub max_players: usize,
    /// The greatest radius of a view, from 2 to 64 sections.
    #[arg(long, default_value_t = 64, value_name = "N")]
    pub max_radius: u32,
    /// The kibibytes of terrain that each player is sent in a second.
    #[arg(long, default_value_t = 2560, value_name = "KIB")]
    pub rate: usize,
}

impl Options {
    pub fn worlds(&self) -> Vec<WorldSpec> {
        match &self.worlds[..] {
            [] => vec![WorldSpec { name: "world".into(), origin: Origin::Default }],
            given => given.into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct WorldSpec {
    pub name: String,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Origin {
    /// Whatever the world's save has, or if it has none yet, a seed.
    Default,
    Seed(u64),
    /// Nothing but air.
    Empty,
    Path(PathBuf),
}

impl Origin {
    /// What follows a world's name in a message, such as ` from seed 7`.
    pub fn in_words(&self) -> String {
        match self {
            Self::Default => String::new(),
            Self::Empty => " as an empty one".into(),
            Self::Seed(seed) => format!(" from seed {}", seed.cast_signed()),
            Self::Path(path) => format!(" from {}", path.display()),
        }
    }
}

impl FromStr for WorldSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, source) = text.split_once('=').context("write NAME=seed:N or NAME=PATH")?;
        let name = name.trim();
        let source = source.trim();
        // The name is also that of a file.
        let is_plain = |c: char| c.is_alphanumeric() || " _-".contains(c);
        ensure!(
            name.chars().all(is_plain),
            "a world's name has only letters, digits, spaces, _ and -"
        );
        ensure!(!name.is_empty(), "the world needs a name before the =");
        let origin = match source.to_lowercase().strip_prefix("seed:") {
            Some(seed) => Origin::Seed(voxrt::parse_seed(seed)?),
            None if source.eq_ignore_ascii_case("empty") => Origin::Empty,
            None => Origin::Path(source.into()),
        };
        Ok(Self { name: name.into(), origin })
    }
}
