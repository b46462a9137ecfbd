//! Bots that join a server, walk and build. With many, they are its load test.

mod behaviour;
mod link;
mod token;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::Parser;
use serde_json::json;
use voxrt::net::{ClientEvent, ClientOptions, Item, Prediction, Slot};
use voxrt::{BlockTable, View, World};

use crate::behaviour::Behaviour;
use crate::link::Link;

/// Joins a voxrt server with bots that walk and build, and prints their figures as JSON.
#[derive(Parser)]
#[command(version)]
struct Options {
    /// The server's WebSocket.
    #[arg(default_value = "ws://127.0.0.1:4000/ws")]
    url: String,
    /// How many bots join.
    #[arg(long, default_value_t = 1, value_name = "N")]
    bots: u32,
    /// What each is called, before its number.
    #[arg(long, default_value = "bot")]
    name: String,
    /// The file of the token that their names belong to, which is made if there is none. The
    /// default is voxrt/bot-token in the user's folder of data.
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// The side of the square that they spread over, in blocks.
    #[arg(long, default_value_t = 16, value_name = "BLOCKS")]
    spread: u32,
    /// The radius of their views, in sections.
    #[arg(long, default_value_t = 8, value_name = "N")]
    radius: u32,
    /// How long they play.
    #[arg(long, default_value_t = 60, value_name = "N")]
    seconds: u32,
}

struct Bot {
    link: Link,
    behaviour: Behaviour,
    edits: u64,
    /// When it first had its whole view at its own place, and the bytes that it had been sent then.
    settled: Option<(Duration, u64)>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let token =
        token::read_or_make(&options.token_file.clone().unwrap_or_else(token::default_file))?;
    // A bot draws nothing, so it needs no light and no meshes.
    let world =
        World::builder().blocks(Arc::new(BlockTable::builtin())).light(false).meshing(false);
    let join = |number: u32| -> Result<Bot> {
        let mut settings = ClientOptions::new(format!("{}{number}", options.name));
        settings.view = View::new(options.radius);
        settings.builder = world.clone().threads(1);
        settings.token.clone_from(&token);
        let mut link = Link::connect(&options.url, settings)?;
        link.client.set_item(Slot::default(), Item::block("oak_planks"))?;
        link.exchange()?;
        Ok(Bot {
            link,
            behaviour: Behaviour::new(number.into(), options.spread.into()),
            edits: 0,
            settled: None,
        })
    };
    let mut bots = (1..=options.bots).map(join).collect::<Result<Vec<_>>>()?;

    let start = Instant::now();
    for tick in 0..options.seconds.saturating_mul(20) {
        for (at, bot) in (0..).zip(&mut bots) {
            bot.tick()
                .with_context(|| format!("{}{} has lost its connection", options.name, at + 1))?;
            if bot.settled.is_none() && bot.behaviour.has_arrived && (tick + at) % 20 == 0 {
                let progress = bot.link.client.world_mut().progress();
                let so_far = (start.elapsed(), bot.link.client.stats().bytes_received);
                bot.settled = (progress.loaded == progress.wanted).then_some(so_far);
            }
        }
        std::thread::sleep(
            (Duration::from_millis(50) * (tick + 1)).saturating_sub(start.elapsed()),
        );
    }

    let stats = || bots.iter().map(|bot| bot.link.client.stats());
    let settled = || bots.iter().filter_map(|bot| Some((bot.settled?, bot.link.client.stats())));
    let later = settled().map(|((at, bytes), now)| {
        (now.bytes_received - bytes) as f64 / (start.elapsed() - at).as_secs_f64()
    });
    let figures = json!({
        "bots": bots.len(),
        "at_their_places": bots.iter().filter(|bot| bot.behaviour.has_arrived).count(),
        "with_whole_view": settled().count(),
        "seconds_to_last_whole_view": settled().map(|((at, _), _)| at).max().map(|at| at.as_secs_f64()),
        "bytes_per_bot": stats().map(|stats| stats.bytes_received).sum::<u64>() / u64::from(options.bots.max(1)),
        "bytes_per_second_once_settled": (later.sum::<f64>() / settled().count() as f64).round(),
        "edits": bots.iter().map(|bot| bot.edits).sum::<u64>(),
        "corrections": stats().map(|stats| stats.corrections).sum::<u64>(),
    });
    println!("{figures:#}");
    Ok(())
}

impl Bot {
    fn tick(&mut self) -> Result<()> {
        let client = &mut self.link.client;
        if client.prediction() != Prediction::Offline {
            let input = self.behaviour.next_input(client);
            client.tick(&input)?;
        }
        let exchanged = self.link.exchange();
        for event in self.link.client.take_events() {
            match event {
                ClientEvent::Left { reason, .. } => bail!(reason),
                ClientEvent::EditAnswered { .. } => self.edits += 1,
                _ => {}
            }
        }
        exchanged
    }
}
