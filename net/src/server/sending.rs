//! The end of a tick: what each player is sent.

use foldhash::HashMap;
use glam::DVec3;
use voxrt_core::BlockPos;
use voxrt_physics::Body;

use super::Server;
use super::hosted_world::HostedWorld;
use super::link::Link;
use super::options::DEFAULT_BYTES_PER_TICK;
use super::player::Player;
use super::stream::BatchSource;
use crate::ClientId;
use crate::protocol::{PlayerState, ToClient, VisibleBody, encode};

/// The sections that a server compresses in one tick, at a few microseconds each. One that sends
/// more than the default compresses more.
const COMPRESSIONS_PER_TICK: usize = 1024;
/// A body further above or below a player than this many blocks is not sent.
const VERTICAL_SIGHT: f64 = 4096.0;

impl Server {
    pub(super) fn send_all(&mut self) {
        self.restart_reshaped_worlds();
        let edits = self.advance_worlds();
        let held_back = self.answers_held_back();
        self.send_rosters();
        let mut players: Vec<_> = self.connections.players_mut().collect();
        // Those who come first may use up the compressions, so the first place goes round.
        let first = self.tick as usize % players.len().max(1);
        players.rotate_left(first);
        let budget = self.options.bytes_per_tick;
        let mut compressions_left = COMPRESSIONS_PER_TICK * budget.div_ceil(DEFAULT_BYTES_PER_TICK);
        for (player, link) in players {
            let index = player.presence.world.index();
            let hosted = &mut self.worlds[index];
            let edits = &edits[index];
            if link.is_clogged(self.options.window_bytes()) {
                player.presence.stream.miss(edits);
                continue;
            }
            let batches = player.presence.stream.next_batches(BatchSource {
                hosted,
                edits,
                tick: self.tick,
                budget,
                compressions_left: &mut compressions_left,
                last_action: held_back.get(&player.client).copied().unwrap_or(player.last_action),
            });
            for batch in batches {
                link.send(&ToClient::Batch(batch.into()));
            }
            if let Ok(body) = hosted.world.body(player.presence.body) {
                send_other_bodies(link, player, body, hosted, self.tick);
                send_state(link, player, body, self.tick);
            }
        }
    }

    /// For each player with an edit that is not yet confirmed, the last action before it.
    fn answers_held_back(&self) -> HashMap<ClientId, u64> {
        let mut held_back = HashMap::default();
        for edit in self.worlds.iter().flat_map(|hosted| hosted.confirming.player_edits()) {
            let action = held_back.entry(edit.client).or_insert(u64::MAX);
            *action = edit.earlier_action.min(*action);
        }
        held_back
    }

    /// Starts the streams of a world again if a save or an import has given it other settings.
    fn restart_reshaped_worlds(&mut self) {
        for (index, hosted) in self.worlds.iter_mut().enumerate() {
            if !hosted.refresh_header() {
                continue;
            }
            for (player, _) in self.connections.players_mut() {
                if player.presence.world.index() == index {
                    // A player whose body the host has removed is dropped in its next turn.
                    _ = player.restart_stream(hosted);
                }
            }
        }
    }

    /// Sends the list of a world's players to those of them who have an older one.
    fn send_rosters(&mut self) {
        for (index, hosted) in self.worlds.iter().enumerate() {
            let is_here = |player: &Player| player.presence.world.index() == index;
            let needs_roster = |player: &Player| {
                is_here(player) && player.presence.roster_version != hosted.roster_version
            };
            if !self.connections.players().any(needs_roster) {
                continue;
            }
            let mut names = Vec::new();
            for player in self.connections.players().filter(|player| is_here(player)) {
                let body = player.presence.body.0;
                let place = names.partition_point(|&(other, _)| other < body);
                names.insert(place, (body, player.name.clone()));
            }
            let bytes = encode(&ToClient::Players(names));
            for (player, link) in self.connections.players_mut() {
                // One who has fallen behind gets only the list of when it has caught up.
                if needs_roster(player) && link.backlog() < self.options.window_bytes() {
                    player.presence.roster_version = hosted.roster_version;
                    link.send_bytes(bytes.clone());
                }
            }
        }
    }
}

fn send_other_bodies(
    link: &mut Link,
    player: &mut Player,
    own: &Body,
    hosted: &HostedWorld,
    tick: u64,
) {
    let origin = BlockPos::containing(own.position).section();
    let range = f64::from(player.view.radius * 16);
    let mut bodies = Vec::new();
    for (id, body) in hosted.world.bodies() {
        let DVec3 { x, y, z } = DVec3::from(body.position) - DVec3::from(own.position);
        let is_in_sight = x * x + z * z <= range * range && y.abs() <= VERTICAL_SIGHT;
        if is_in_sight && id != player.presence.body {
            let swings = hosted.swings.get(&id).copied().unwrap_or(0);
            bodies.push(VisibleBody::of(id, body, origin, swings));
        }
    }
    // An empty list is sent once, to take away the last of them.
    let saw_bodies = player.presence.sees_bodies;
    player.presence.sees_bodies = !bodies.is_empty();
    if saw_bodies || !bodies.is_empty() {
        link.send(&ToClient::Bodies { tick, origin, bodies });
    }
}

fn send_state(link: &mut Link, player: &Player, own: &Body, tick: u64) {
    link.send(&ToClient::State(PlayerState {
        tick,
        epoch: player.controls.epoch,
        applied: player.controls.applied,
        generation: player.presence.stream.generation,
        revision: player.presence.stream.revision,
        id: player.presence.body.0,
        body: own.to_bytes(),
    }));
    link.note_state_sent(tick);
}
