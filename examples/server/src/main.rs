//! The reference server: `voxrt::net` behind a WebSocket, with saves, packages and a small game.

mod game;
mod http;
mod metrics;
mod options;
mod packages;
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
use tokio::sync::Semaphore;

use crate::game::{Command, Game};
use crate::options::Options;
use crate::packages::Packages;
use crate::routes::Shared;
use crate::site::Site;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let mut options = Options::parse();
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).init();
    options.listen.set_port(options.port.unwrap_or(options.listen.port()));
    // By default this signal kills the process in silence, also for a log that has grown too long.
    #[cfg(unix)]
    let _ignored = tokio::signal::unix::signal(libc::SIGXFSZ.into())?;
    let listener = TcpListener::bind(options.listen).await;
    let listener = listener.with_context(|| format!("cannot listen on {}", options.listen))?;
    let packages = Packages::load(options.packages.as_deref())?;
    packages.check_resources()?;
    let blocks = Arc::new(packages.blocks()?);
    let metrics = Arc::default();
    let game = Game::new(&options, &blocks, Arc::clone(&metrics))?;
    let site = Site::new(&options)?;

    let (commands, inbox) = mpsc::channel();
    let mut game = tokio::task::spawn_blocking(move || game.run(&inbox));
    // Beyond the players, there is room for those who have yet to join or to be told why not.
    let seats = options.max_players.min(1 << 20) as u32 * 2 + 16;
    let shared = Arc::new(Shared {
        game: commands,
        sockets: Arc::new(Semaphore::new(seats as usize)),
        origins: options.origins,
        metrics,
        blocks,
        manifest: packages.manifest(),
        packages,
        site,
    });
    let stop = stop_signal();
    println!("listening on http://{}", listener.local_addr()?);
    tokio::spawn(http::serve(listener, routes::router(shared.clone())));
    let outcome = tokio::select! {
        outcome = &mut game => outcome,
        () = stop => {
            tracing::info!("saving and stopping");
            _ = shared.game.send(Command::Stop);
            game.await
        }
    };
    // The sockets have their last words to say.
    _ = tokio::time::timeout(Duration::from_millis(300), shared.sockets.acquire_many(seats)).await;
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
