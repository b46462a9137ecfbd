//! The reference server: `voxrt::net` behind a WebSocket, with saves, packages and a small game.

mod capacity;
mod catalog;
mod game;
mod http;
mod lobby;
mod metrics;
mod open_files;
mod options;
mod origins;
mod package_checks;
mod packages;
mod pasture;
mod routes;
mod rules;
mod site;
mod socket;
mod spleef;
mod worlds;

use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use tokio::net::TcpListener;
use tokio::sync::watch;

use crate::capacity::Capacity;
use crate::game::{Command, Game};
use crate::lobby::Lobby;
use crate::options::Options;
use crate::origins::Origins;
use crate::packages::Packages;
use crate::routes::Shared;
use crate::site::Site;

/// Each tick's messages are made on one thread and freed on another, which the system's allocator is
/// slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let mut options = Options::parse();
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).init();
    options.listen.set_port(options.port.unwrap_or(options.listen.port()));
    // By default this signal kills the process in silence, also for a log that has grown too long.
    #[cfg(unix)]
    let _ignored = tokio::signal::unix::signal(libc::SIGXFSZ.into())?;
    let capacity = Capacity::for_players(options.max_players);
    options.max_players = capacity.players;
    let listener = TcpListener::bind(options.listen).await;
    let listener = listener.with_context(|| format!("cannot listen on {}", options.listen))?;
    let packages = Packages::load(options.packages.as_deref())?;
    package_checks::check(&packages)?;
    let blocks = Arc::new(packages.blocks()?);
    let metrics = Arc::default();
    let game = Game::new(&options, &blocks, Arc::clone(&metrics), socket::start_courier())?;
    let site = Site::new(&options)?;

    let (commands, inbox) = mpsc::channel();
    let mut game = tokio::task::spawn_blocking(move || game.run(&inbox));
    let lobby = Lobby::new(capacity.lobby);
    let shared = Arc::new(Shared {
        game: commands,
        max_players: options.max_players,
        lobby: lobby.clone(),
        open_sockets: watch::Sender::new(()),
        origins: Origins::new(&options.origins),
        metrics,
        blocks,
        manifest: packages.manifest(),
        packages,
        site,
    });
    let stop = stop_signal();
    println!("listening on http://{}", listener.local_addr()?);
    tokio::spawn(http::serve(listener, lobby, routes::router(shared.clone())));
    let outcome = tokio::select! {
        outcome = &mut game => outcome,
        () = stop => {
            tracing::info!("saving and stopping");
            _ = shared.game.send(Command::Stop);
            game.await
        }
    };
    // The sockets have their last words to say.
    _ = tokio::time::timeout(Duration::from_millis(300), shared.open_sockets.closed()).await;
    outcome?
}

/// Ends at Ctrl-C, or when the system asks the program to stop.
fn stop_signal() -> impl Future<Output = ()> {
    #[cfg(unix)]
    let terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate());
    async move {
        #[cfg(unix)]
        if let Ok(mut terminate) = terminate {
            return tokio::select! {
                _ = tokio::signal::ctrl_c() => {}
                _ = terminate.recv() => {}
            };
        }
        _ = tokio::signal::ctrl_c().await;
    }
}
