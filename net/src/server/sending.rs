//! The end of a tick: what each player is sent.

use foldhash::HashMap;
use voxrt_physics::Body;
use voxrt_physics::internal::BodyExt;

use super::Server;
use super::appearance::heard_by;
use super::edits::EditsByColumn;
use super::effort::SharedEffort;
use super::hosted_world::HostedWorld;
use super::link::Link;
use super::player::{Player, Presence};
use super::stream::BatchSource;
use crate::ClientId;
use crate::protocol::{OthersUpdate, OwnGroundState, PlayerState, ToClient};

impl Server {
    pub(super) fn send_all(&mut self) {
        self.restart_reshaped_worlds();
        self.stream_worlds();
        // Bodies wait for no commit, so they are sent while the storage works.
        self.send_others();
        let edits = self.confirm_edits();
        self.confirm_inventories();
        self.send_batches_and_states(&edits);
    }

    fn confirm_inventories(&mut self) {
        for (player, _) in self.connections.players_mut() {
            let Player { shown_inventory, belongings, last_item_action, .. } = player;
            shown_inventory.advance(&self.worlds, belongings, *last_item_action, self.tick);
        }
    }

    fn send_others(&mut self) {
        for hosted in &mut self.worlds {
            hosted.bodies.refresh(&mut hosted.world, self.tick);
            hosted.geometry.refresh(hosted.world.geometry());
            hosted.roster.publish();
        }
        let mut message = ToClient::Others(OthersUpdate::default());
        for (player, link) in self.connections.players_mut() {
            let Presence { world, stream, sight, .. } = &mut player.presence;
            let hosted = &mut self.worlds[world.index()];
            let window = stream.window();
            sight.follow(&hosted.bodies, window);
            if link.is_clogged(self.options.window_bytes()) {
                sight.miss(&hosted.roster);
            } else if let ToClient::Others(update) = &mut message
                && sight.next_update(&hosted.bodies, &mut hosted.roster, window, update)
            {
                link.send(&message);
            }
        }
    }

    fn send_batches_and_states(&mut self, edits: &[EditsByColumn]) {
        let held_back = self.answers_held_back();
        let mut players: Vec<_> = self.connections.players_mut().collect();
        // Those who come first may use up the tick's effort, so the next tick starts after them.
        let first = players.partition_point(|(player, _)| player.client <= self.last_served);
        players.rotate_left(first);
        let waiting = players.iter().filter(|(player, _)| player.presence.stream.has_backlog());
        let mut shared = SharedEffort::new(self.options.bytes_per_tick, waiting.count());
        for (player, link) in players {
            let index = player.presence.world.index();
            let hosted = &mut self.worlds[index];
            let edits = &edits[index];
            if link.is_clogged(self.options.window_bytes()) {
                player.presence.stream.miss(edits);
                continue;
            }
            let mut effort = shared.share();
            if effort.may_send_new() {
                self.last_served = player.client;
            }
            let batches = player.presence.stream.next_batches(BatchSource {
                hosted,
                edits,
                tick: self.tick,
                budget: self.options.bytes_per_tick,
                effort: &mut effort,
                last_action: held_back.get(&player.client).copied().unwrap_or(player.last_action),
                has_own_ground: player.presence.own_steps.is_some(),
            });
            shared.settle(&effort);
            for batch in batches {
                link.send(&ToClient::Batch(batch.into()));
            }
            if let Ok(body) = hosted.world.body(player.presence.body) {
                send_state(link, player, hosted, body, self.tick);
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

    /// Starts the streams of a world again if a save, an import or the game has given it other settings.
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
}

fn send_state(link: &mut Link, player: &mut Player, hosted: &HostedWorld, own: &Body, tick: u64) {
    let mut shown = *own;
    let mut applied = player.controls.applied;
    let mut own_ground = None;
    let uploaded = hosted.uploads.last_number(&player.presence);
    if let Some(steps) = &mut player.presence.own_steps {
        steps.notice_change(own, applied, tick);
        if let Some(correction) = &steps.correction {
            shown = correction.body.with_abilities_of(own);
            applied = correction.applied;
        }
        own_ground = Some(OwnGroundState { overruled: steps.overruled, uploaded });
    }
    link.send(&ToClient::State(PlayerState {
        tick,
        epoch: player.controls.epoch,
        applied,
        generation: player.presence.stream.generation,
        revision: player.presence.stream.revision,
        others: player.presence.sight.number,
        id: player.presence.body.0,
        body: shown.to_bytes(),
        is_creative: hosted.rules.creative,
        inventory: player.shown_inventory.news(player.presence.world, link.acknowledged),
        sounds: heard_by(player, own.position.into(), &hosted.sounds),
        own_ground,
    }));
    link.note_state_sent(tick);
}
