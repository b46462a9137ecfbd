//! The end of a tick: what each player is sent.

use foldhash::HashMap;
use voxrt_core::BlockPos;
use voxrt_physics::Body;
use voxrt_runtime::BodyId;

use super::link::Link;
use super::player::Player;
use super::realm::Realm;
use super::stream::Sending;
use super::{Connection, Server};
use crate::ClientId;
use crate::protocol::{Down, Seen, State, encode};

/// The sections that a server compresses in one tick, at a few microseconds each.
const EFFORT: usize = 1024;

impl Server {
    pub(super) fn send_all(&mut self) {
        self.restart_reshaped_worlds();
        let edits = self.advance_worlds();
        let held_back = self.answers_held_back();
        self.send_rosters();
        let mut players: Vec<_> = (self.connections.iter_mut())
            .filter_map(|(id, Connection { link, player, .. })| Some((id, link, player.as_mut()?)))
            .collect();
        // Whoever comes first gets the effort, so that goes round.
        let first = self.tick as usize % players.len().max(1);
        players.rotate_left(first);
        let mut effort = EFFORT * self.options.bytes_per_tick.div_ceil(64 << 10);
        for (client, link, player) in players {
            let index = player.place.world.index();
            let (realm, edits) = (&mut self.realms[index], &edits[index]);
            if link.is_clogged(self.options.window_bytes()) {
                player.place.stream.miss(edits);
                continue;
            }

            let batches = player.place.stream.next_batches(Sending {
                realm,
                edits,
                tick: self.tick,
                budget: self.options.bytes_per_tick,
                effort: &mut effort,

                last_action: held_back.get(client).copied().unwrap_or(player.last_action),
            });
            batches.into_iter().for_each(|batch| link.send(&Down::Batch(batch)));
            send_bodies(link, player, realm, self.tick);
        }
    }

    /// For each player with an edit that is not yet confirmed, the last action before it.
    fn answers_held_back(&self) -> HashMap<ClientId, u64> {
        let mut held_back = HashMap::default();
        for edit in self.realms.iter().flat_map(|realm| realm.confirming.player_edits()) {
            let action = held_back.entry(edit.client).or_insert(u64::MAX);
            *action = edit.earlier_action.min(*action);
        }
        held_back
    }

    /// Starts the streams of a world again if a save or an import has given it other settings.
    fn restart_reshaped_worlds(&mut self) {
        for (index, realm) in self.realms.iter_mut().enumerate() {
            if realm.refresh_header() {
                let players = self.connections.values_mut().filter_map(|c| c.player.as_mut());
                for player in players.filter(|player| player.place.world.index() == index) {
                    // A player whose body the host has removed is dropped in its next turn.
                    _ = player.restart_stream(realm);
                }
            }
        }
    }

    fn send_rosters(&mut self) {
        for (index, realm) in self.realms.iter().enumerate() {
            let is_here = |player: &&Player| player.place.world.index() == index;
            let players =
                || self.connections.values().filter_map(|c| c.player.as_ref()).filter(is_here);
            if players().all(|player| player.place.roster == realm.roster) {
                continue;
            }
            let names = players().map(|player| (player.place.body.0, player.name.clone()));
            let bytes = encode(&Down::Players(names.collect()));
            for Connection { link, player, .. } in self.connections.values_mut() {
                // One who has fallen behind gets only the list of when it has caught up.
                if let Some(Player { place, .. }) = player.as_mut().filter(|p| is_here(&&**p))
                    && place.roster != realm.roster
                    && link.backlog() < self.options.window_bytes()
                {
                    place.roster = realm.roster;
                    link.send_bytes(bytes.clone());
                }
            }
        }
    }
}

fn send_bodies(link: &mut Link, player: &mut Player, realm: &Realm, tick: u64) {
    let Ok(own) = realm.world.body(player.place.body) else { return };

    let origin = BlockPos::containing(own.position).section();
    let corner = origin.origin().to_array().map(f64::from);
    let range = f64::from(player.view.radius * 16);
    let is_seen = |&(id, body): &(BodyId, &Body)| {
        let [x, y, z] = [0, 1, 2].map(|axis| body.position[axis] - own.position[axis]);
        id != player.place.body && x * x + z * z <= range * range && y.abs() <= 4096.0
    };
    let seen = |(id, body): (BodyId, &Body)| Seen {
        id: id.0,
        position: [0, 1, 2]
            .map(|axis| ((body.position[axis] - corner[axis]) * 1024.0).round() as i32),
        yaw: (f64::from(body.yaw) / 360.0 * 256.0).round().rem_euclid(256.0) as u8,
        pitch: body.pitch.round() as i8,
        pose: body.pose,
        size: body.size.map(|size| [size.width, size.height].map(|side| (side * 256.0) as u16)),
        swings: realm.swings.get(&id).copied().unwrap_or(0),
    };
    let bodies: Vec<_> = realm.world.bodies().filter(is_seen).map(seen).collect();
    if std::mem::replace(&mut player.place.sees_bodies, !bodies.is_empty()) || !bodies.is_empty() {
        link.send(&Down::Bodies { tick, origin, bodies });
    }
    link.send(&Down::State(State {
        tick,
        epoch: player.pace.epoch,
        applied: player.pace.applied,
        generation: player.place.stream.generation,
        revision: player.place.stream.revision,
        id: player.place.body.0,
        body: own.to_bytes(),
    }));
    link.book(tick);
}
