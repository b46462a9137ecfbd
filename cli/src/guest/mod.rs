//! `voxrt guest`: plays inside a game in another process.

mod address;
mod connection;
mod identity;
mod worlds;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;
use signal_hook::consts::TERM_SIGNALS;
use voxrt::bridge::{Guest, GuestEvent, GuestOptions, Home};
use voxrt::net::ServerEvent;
use voxrt::resources::read_skin;
use voxrt::{BlockTable, View};

use self::address::Address;
use self::connection::WebSocketConnection;
use self::worlds::Worlds;
use crate::progress::note;
use crate::{Outcome, input, resources};

#[derive(Args)]
pub struct Options {
    /// The bridge's folder, which the host is told of too. It is made if there is none
    #[arg(long, value_name = "PATH")]
    bridge: PathBuf,
    /// What each new world starts as: seed:N, a Java world, a schematic or a .vox file. A voxrt save
    /// is played in place, as the world 0 [default: no blocks]
    input: Option<PathBuf>,
    /// The folder for the saves, one for each of the host's worlds [default: one in your data folder,
    /// named for the bridge's]
    #[arg(long, value_name = "FOLDER")]
    saves: Option<PathBuf>,
    /// The Java world that lies under the edits of a save
    #[arg(long, value_name = "WORLD", requires = "input")]
    base: Option<PathBuf>,
    /// The dimension of a Java world: overworld, nether, end or namespace:name
    #[arg(long, value_name = "NAME", requires = "input")]
    dimension: Option<String>,
    /// Has the player dig for what it places, and not fly. Otherwise the inventory offers every block
    #[arg(long)]
    gather: bool,
    /// Joins a server: HOST, whose port is 4000, HOST:PORT, or the address of its page
    #[arg(long, value_name = "ADDRESS", conflicts_with_all = ["input", "saves", "gather", "blocks"])]
    connect: Option<Address>,
    /// The player's name on that server [default: one that is made up]
    #[arg(long, requires = "connect")]
    name: Option<String>,
    /// The player's skin, of 64×64 or 64×32 pixels
    #[arg(long, value_name = "FILE.png")]
    skin: Option<PathBuf>,
    /// A resource pack or the game's jar; may be repeated, and later ones lie on top
    #[arg(long, value_name = "PACK")]
    resources: Vec<PathBuf>,
    /// A block pack to load over the built-in one; may be repeated
    #[arg(long, value_name = "PACK.json")]
    blocks: Vec<PathBuf>,
    /// How far the host is sent blocks, in sections of 16
    #[arg(long, value_name = "N", default_value_t = 8)]
    radius: u32,
    /// How many threads light and mesh, or 0 for one for each core
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// Waits for another host when one has exited
    #[arg(long)]
    stay: bool,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let is_told_to_quit = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, is_told_to_quit.clone())?;
    }
    let mut guest = open(options)?;
    note(format_args!("waiting for a host on {}", options.bridge.display()));

    let mut links = 0;
    while !guest.has_finished() && !is_told_to_quit.load(Ordering::Relaxed) {
        for event in guest.step()? {
            match event {
                GuestEvent::Linked => {
                    links += 1;
                    note("a host is linked");
                }
                GuestEvent::Unlinked(ending) => note(format_args!("the link has ended: {ending}")),
                // A host that has never worked is not going to.
                GuestEvent::Refused(error) if links == 0 && !options.stay => {
                    return Err(error.into());
                }
                GuestEvent::Refused(error) => note(format_args!("warning: {error}")),
                GuestEvent::Problem(problem) => note(format_args!("warning: {problem}")),
                GuestEvent::Server(ServerEvent::Failed { error, .. }) => {
                    note(format_args!("warning: {error}"));
                }
                _ => {}
            }
        }
        guest.wait();
    }
    guest.close().context("cannot save the world")?;
    Ok(Outcome { text: String::new(), json: json!({ "links": links }), is_success: true })
}

fn open(options: &Options) -> Result<Guest> {
    let mut guest = GuestOptions::default();
    guest.stay = options.stay;
    guest.client.view = View::new(options.radius);
    if let Some(path) = &options.skin {
        let context = || format!("cannot use the skin {}", path.display());
        let bytes = std::fs::read(path).with_context(context)?;
        guest.skin = Some(read_skin(&bytes).with_context(context)?);
    }
    // A client gets its server's block packs from the server.
    let mut looks = BlockTable::builtin();
    resources::load(&mut looks, &options.resources)?;
    guest.client.builder = guest.client.builder.blocks(looks).threads(options.threads);

    let home = match &options.connect {
        Some(address) => {
            let token = identity::kept_token(address)?;
            guest.client.name = options.name.clone().unwrap_or_else(|| identity::name_for(&token));
            guest.client.token = token.into_bytes();
            Home::remote(WebSocketConnection::to(address.clone()))
        }
        None => {
            let worlds = Worlds::new(options, input::table_with(&options.blocks)?)?;
            Home::private(move |id| worlds.serve(id).map_err(|error| format!("{error:#}").into()))
        }
    };
    Ok(Guest::open(&options.bridge, home, guest)?)
}
