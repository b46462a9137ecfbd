//! Bots that join a server, walk and build. With many, they are its load test.

mod behaviour;
mod bot;
mod link;
#[path = "../../open_files.rs"]
mod open_files;
mod token;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use serde_json::json;
use voxrt::net::ClientOptions;
use voxrt::{BlockTable, View, World};

use crate::behaviour::Behaviour;
use crate::bot::Bot;

const TICK: Duration = Duration::from_millis(50);
const TICKS_PER_SECOND: u32 = 20;
/// The bots that join in each tick at the start, and that leave in each at the end.
const BOTS_PER_TICK: usize = 10;
/// Players do not all send at one moment, so the bots take their ticks in this many shifts.
const SHIFTS: u32 = 10;
/// The files that the program needs beside its sockets.
const OTHER_FILES: usize = 16;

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
    /// How many of them keep a world, predict their moves and build. The others only walk, and throw
    /// away what they are sent.
    #[arg(long, default_value_t = 20, value_name = "N")]
    builders: u32,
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
    /// How long they play, from when the last has joined.
    #[arg(long, default_value_t = 60, value_name = "N")]
    seconds: u32,
}

/// The bots that are in the game, and the clock that they keep to.
struct Swarm<'a> {
    options: &'a Options,
    bots: Vec<Bot>,
    start: Instant,
    ticks: u32,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let needed = options.bots as usize + OTHER_FILES;
    let allowed = open_files::ask_for(needed);
    ensure!(
        allowed >= needed,
        "{} bots need {needed} open files, and the system allows {allowed}; `ulimit -n` raises that limit",
        options.bots
    );
    let mut swarm = Swarm { options: &options, bots: Vec::new(), start: Instant::now(), ticks: 0 };
    swarm.join()?;
    let figures = swarm.play()?;
    swarm.leave()?;
    println!("{figures:#}");
    Ok(())
}

impl Swarm<'_> {
    fn join(&mut self) -> Result<()> {
        let options = self.options;
        let token =
            token::read_or_make(&options.token_file.clone().unwrap_or_else(token::default_file))?;
        // A bot draws nothing, so it needs no light and no meshes.
        let blocks = Arc::new(BlockTable::builtin());
        let world = World::builder().blocks(blocks).light(false).meshing(false).threads(1);
        for number in 1..=options.bots {
            let mut settings = ClientOptions::new(format!("{}{number}", options.name));
            settings.view = View::new(options.radius);
            settings.builder = world.clone();
            settings.token.clone_from(&token);
            settings.blind = number > options.builders;
            let behaviour = Behaviour::new(number.into(), options.spread.into());
            self.bots.push(Bot::join(&options.url, settings, behaviour)?);
            if self.bots.len().is_multiple_of(BOTS_PER_TICK) {
                self.tick()?;
            }
        }
        Ok(())
    }

    /// Plays for the whole time, and gives the figures. The bots count as settled for its last third.
    fn play(&mut self) -> Result<serde_json::Value> {
        let ticks = self.options.seconds.saturating_mul(TICKS_PER_SECOND);
        (0..ticks - ticks / 3).try_for_each(|_| self.tick())?;
        let settled_at = Instant::now();
        let bytes_before: Vec<_> = self.bots.iter().map(|bot| bot.stats().bytes_received).collect();
        (0..ticks / 3).try_for_each(|_| self.tick())?;

        let bots = &self.bots;
        let seconds_settled = settled_at.elapsed().as_secs_f64();
        let settled_rates = bots.iter().zip(bytes_before).map(|(bot, before)| {
            ((bot.stats().bytes_received - before) as f64 / seconds_settled) as u64
        });
        let settled_rates: Vec<_> = settled_rates.collect();
        let total = |figure: fn(&Bot) -> u64| bots.iter().map(figure).sum::<u64>();
        let count = bots.len().max(1) as u64;
        let bytes_per_bot = total(|bot| bot.stats().bytes_received) / count;
        let last_view = bots.iter().filter_map(|bot| bot.whole_view_at).max();
        Ok(json!({
            "bots": bots.len(),
            "builders": self.options.builders.min(self.options.bots),
            "at_their_places": total(|bot| bot.has_arrived().into()),
            "with_whole_view": total(|bot| bot.whole_view_at.is_some().into()),
            "seconds_to_last_whole_view": last_view.map(|at| (at - self.start).as_secs_f64()),
            "bytes_per_bot": bytes_per_bot,
            "bytes_per_second": (bytes_per_bot as f64 / self.start.elapsed().as_secs_f64()) as u64,
            "bytes_per_second_once_settled": settled_rates.iter().sum::<u64>() / count,
            "most_bytes_per_second_once_settled": settled_rates.iter().max(),
            "edits": total(|bot| bot.edits),
            "corrections": total(|bot| bot.stats().corrections),
            // Each is a time that the server gave up on a bot's controls, as too late or too many.
            "input_resets": total(|bot| bot.stats().epoch.saturating_sub(1).into()),
            "seconds_behind": self.start.elapsed().saturating_sub(TICK * self.ticks).as_secs_f64(),
        }))
    }

    fn leave(&mut self) -> Result<()> {
        while !self.bots.is_empty() {
            self.bots.truncate(self.bots.len().saturating_sub(BOTS_PER_TICK));
            self.tick()?;
        }
        Ok(())
    }

    /// Runs one tick of each bot, and waits for the next.
    fn tick(&mut self) -> Result<()> {
        let name = &self.options.name;
        for shift in 0..SHIFTS {
            let numbered = self.bots.iter_mut().zip(1..);
            for (bot, number) in numbered.skip(shift as usize).step_by(SHIFTS as usize) {
                bot.tick().with_context(|| format!("{name}{number} has lost its connection"))?;
            }
            let end = TICK * self.ticks + TICK * (shift + 1) / SHIFTS;
            std::thread::sleep(end.saturating_sub(self.start.elapsed()));
        }
        self.ticks += 1;
        Ok(())
    }
}
