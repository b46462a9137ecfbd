//! One bot: its connection, what it does, and its figures.

use std::time::Instant;

use anyhow::{Result, bail};
use voxrt::net::{ClientEvent, ClientOptions, ClientStats, Item, Prediction, Slot};

use crate::behaviour::Behaviour;
use crate::link::Link;

/// Counting a view's sections takes long, so a bot does it only every this many ticks.
const TICKS_BETWEEN_COUNTS: u32 = 20;

pub struct Bot {
    link: Link,
    behaviour: Behaviour,
    ticks: u32,
    is_blind: bool,
    pub edits: u64,
    /// When it first had its whole view at its own place. A blind bot never has.
    pub whole_view_at: Option<Instant>,
}

impl Bot {
    pub fn join(url: &str, options: ClientOptions, mut behaviour: Behaviour) -> Result<Self> {
        let is_blind = options.blind;
        let mut link = Link::connect(url, options)?;
        link.client.set_item(Slot::default(), Item::block("oak_planks"))?;
        link.exchange()?;
        behaviour.builds = !is_blind;
        Ok(Self { link, behaviour, ticks: 0, is_blind, edits: 0, whole_view_at: None })
    }

    pub fn has_arrived(&self) -> bool {
        self.behaviour.has_arrived
    }

    pub fn stats(&self) -> ClientStats {
        self.link.client.stats()
    }

    pub fn tick(&mut self) -> Result<()> {
        self.ticks += 1;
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
        self.check_view();
        exchanged
    }

    fn check_view(&mut self) {
        let awaits_view = !self.is_blind && self.has_arrived() && self.whole_view_at.is_none();
        if awaits_view && self.ticks.is_multiple_of(TICKS_BETWEEN_COUNTS) {
            let progress = self.link.client.world_mut().progress();
            self.whole_view_at = (progress.loaded == progress.wanted).then(Instant::now);
        }
    }
}
