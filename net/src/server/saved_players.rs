//! The bodies that players have left a world with, as notes of that world.

use voxrt_physics::internal::BodyExt;
use voxrt_physics::{Body, BodyState};
use voxrt_runtime::World;
use voxrt_runtime::internal::{NotesExt, seal, unseal};
use voxrt_runtime::storage::StorageError;

use super::ServerOptions;
use super::player_records::Records;

pub const BODIES: Records<SavedPlayer> = Records { stem: "player", read };

/// A player as it is saved.
pub struct SavedPlayer {
    body: Body,
    /// The body that new players got when it was saved.
    template: Body,
}

/// The body that a player comes back with, if it has been in the world.
pub fn restore(world: &World, name: &str, template: &Body) -> Option<Body> {
    let (_, saved) = BODIES.find(world, name);
    Some(saved?.with_abilities_of(template))
}

/// Saves a player's body, unless it is saved already. `template` is what new players get.
pub fn save(world: &mut World, name: &str, body: &Body, template: &Body) {
    let (key, _) = BODIES.find(world, name);
    world.set_note(&key, Some(seal(&(body.to_bytes(), template.to_bytes()))));
}

fn read(value: &[u8], what: &str) -> Result<SavedPlayer, StorageError> {
    let (body, template): (Vec<u8>, Vec<u8>) = match value.first() {
        // Format 1 has only the body.
        Some(1) => (unseal(value, what)?, ServerOptions::default().body.to_bytes()),
        _ => unseal(value, what)?,
    };
    match (Body::from_bytes(&body), Body::from_bytes(&template)) {
        (Ok(body), Ok(template)) => Ok(SavedPlayer { body, template }),
        _ => Err(StorageError::Damaged(what.into())),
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
