//! The bodies that players have left a world with, as notes of that world.

use voxrt_physics::internal::BodyExt;
use voxrt_physics::{Body, BodyState};
use voxrt_runtime::internal::{NotesExt, seal, unseal};
use voxrt_runtime::storage::StorageError;
use voxrt_runtime::{World, WorldError};

use super::ServerOptions;

/// A player as it is saved.
struct SavedPlayer {
    body: Body,
    /// The body that new players got when it was saved.
    template: Body,
}

/// The body that a player comes back with, if it has been in the world.
pub fn restore(world: &World, name: &str, template: &Body) -> Option<Body> {
    let (_, saved) = find(world, name);
    Some(saved?.with_abilities_of(template))
}

/// Saves a player's body, unless it is saved already. `template` is what new players get.
pub fn save(world: &mut World, name: &str, body: &Body, template: &Body) {
    let (key, _) = find(world, name);
    world.set_note(&key, Some(seal(&(body.to_bytes(), template.to_bytes()))));
}

/// Gives each of two names the other's record, so that a change of name neither copies nor loses one.
pub fn swap(world: &mut World, first: &str, second: &str) {
    let [first_key, second_key] = [first, second].map(|name| find(world, name).0);
    let first_record = world.note(&first_key).map(Vec::from);
    let second_record = world.note(&second_key).map(Vec::from);
    world.set_note(&first_key, second_record);
    world.set_note(&second_key, first_record);
}

/// Whether a player has a record, and none that can be read.
pub fn is_lost(world: &World, name: &str) -> bool {
    let (_, saved) = find(world, name);
    saved.is_none() && world.note(&key(name, 1)).is_some()
}

/// What is wrong with each record of a player that cannot be read.
pub fn damage(world: &World) -> impl Iterator<Item = WorldError> {
    let players = world.notes().filter(|(key, _)| key.starts_with("player"));
    players.filter_map(|(key, value)| Some(read(key, value).err()?.into()))
}

/// The key of a player's record, and what it holds. A damaged record is never written over: the
/// player goes on under the next key, and gets the old record back if that is repaired.
fn find(world: &World, name: &str) -> (String, Option<SavedPlayer>) {
    let mut number = 1;
    loop {
        let key = key(name, number);
        match world.note(&key).map(|value| read(&key, value)).transpose() {
            Ok(saved) => return (key, saved),
            Err(_) => number += 1,
        }
    }
}

fn key(name: &str, number: u32) -> String {
    match number {
        1 => format!("player/{}", name.to_lowercase()),
        _ => format!("player-{number}/{}", name.to_lowercase()),
    }
}

fn read(key: &str, value: &[u8]) -> Result<SavedPlayer, StorageError> {
    let what = format!("record `{key}`");
    let (body, template): (Vec<u8>, Vec<u8>) = match value.first() {
        // Format 1 has only the body.
        Some(1) => (unseal(value, &what)?, ServerOptions::default().body.to_bytes()),
        _ => unseal(value, &what)?,
    };
    match (Body::from_bytes(&body), Body::from_bytes(&template)) {
        (Ok(body), Ok(template)) => Ok(SavedPlayer { body, template }),
        _ => Err(StorageError::Damaged(what)),
    }
}

impl SavedPlayer {
    /// The body on a server whose new players get `new`. An ability that it had from the server's
    /// options follows those, and one that the game gave it stays.
    fn with_abilities_of(self, new: &Body) -> Body {
        let old = self.template;
        let change = |body: &mut BodyState| {
            // Each field that is as the old template had it takes the value of the new one.
            macro_rules! follow {
                ($($($field:ident).+),+ $(,)?) => {$(
                    if body.$($field).+ == old.$($field).+ {
                        body.$($field).+ = new.$($field).+;
                    }
                )+};
            }
            follow!(rules, size, may_fly, fly_speed, hungry, snow_boots, glider, frozen_ticks);
            follow!(effects.speed, effects.slowness, effects.jump_boost, effects.levitation);
            follow!(
                effects.slow_falling,
                effects.blindness,
                effects.dolphins_grace,
                effects.weaving
            );
            follow!(attributes.movement_speed, attributes.gravity, attributes.jump_strength);
            follow!(attributes.step_height, attributes.sneaking_speed, attributes.bounciness);
            follow!(attributes.movement_efficiency, attributes.water_movement_efficiency);
            follow!(attributes.friction_modifier, attributes.air_drag_modifier, attributes.scale);
            if self.body.may_fly && !body.may_fly {
                body.flying = false;
            }
        };
        self.body.with(change).unwrap_or(self.body)
    }
}
