//! What a game may give a body: effects and attributes.

use serde::{Deserialize, Serialize};

use crate::error::{Result, within};

/// The level of each status effect: 0 is none, and 1 the weakest. They last until changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Effects {
    /// Walks 20% faster a level.
    pub speed: u16,
    /// Walks 15% slower a level.
    pub slowness: u16,
    /// Jumps 0.1 blocks per tick faster a level.
    pub jump_boost: u16,
    /// Rises, faster with each level.
    pub levitation: u16,
    /// Falls slowly.
    pub slow_falling: u16,
    /// Cannot sprint.
    pub blindness: u16,
    /// Keeps its speed in water.
    pub dolphins_grace: u16,
    /// Is slowed less by cobwebs. Not under `java-1.19.3`.
    pub weaving: u16,
}

/// The game's movement attributes. The defaults are a player's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Attributes {
    /// Acceleration on the ground, from 0 to 1024. The default is the `f32` 0.1.
    pub movement_speed: f64,
    /// In blocks per tick squared, from −1 to 1. The default is 0.08.
    pub gravity: f64,
    /// The speed of a jump, from 0 to 32. The default is 0.42.
    pub jump_strength: f32,
    /// The highest ledge that the body walks up, from 0 to 10. The default is 0.6.
    pub step_height: f32,
    /// The share of its speed that a crouching body keeps, from 0 to 1. The default is 0.3, and
    /// Swift Sneak adds 0.15 a level.
    pub sneaking_speed: f32,
    /// How far slow ground such as soul sand is overcome, from 0, the default, to 1.
    pub movement_efficiency: f32,
    /// How far water is overcome, from 0, the default, to 1. Depth Strider adds a third a level.
    pub water_movement_efficiency: f32,
    /// The share of its speed that any impact returns, from 0, the default, to 1. From 26.2 on.
    pub bounciness: f64,
    /// Scales what the ground takes of the speed, from 0 to 2048. The default is 1. From 26.2 on.
    pub friction_modifier: f32,
    /// Scales what the air takes of the speed, from 0 to 2048. The default is 1. From 26.2 on.
    pub air_drag_modifier: f32,
    /// Multiplies the width, the height and the eye height, from 1/16 to 16. The default is 1. Not
    /// under `java-1.19.3`.
    pub scale: f32,
}

impl Default for Attributes {
    fn default() -> Self {
        Self {
            movement_speed: 0.1_f32.into(),
            gravity: 0.08,
            jump_strength: 0.42,
            step_height: 0.6,
            sneaking_speed: 0.3,
            movement_efficiency: 0.0,
            water_movement_efficiency: 0.0,
            bounciness: 0.0,
            friction_modifier: 1.0,
            air_drag_modifier: 1.0,
            scale: 1.0,
        }
    }
}

impl Attributes {
    pub(super) fn check(&self) -> Result {
        within("movement_speed", self.movement_speed, 0.0, 1024.0)?;
        within("gravity", self.gravity, -1.0, 1.0)?;
        within("jump_strength", self.jump_strength, 0.0, 32.0)?;
        within("step_height", self.step_height, 0.0, 10.0)?;
        within("sneaking_speed", self.sneaking_speed, 0.0, 1.0)?;
        within("movement_efficiency", self.movement_efficiency, 0.0, 1.0)?;
        within("water_movement_efficiency", self.water_movement_efficiency, 0.0, 1.0)?;
        within("bounciness", self.bounciness, 0.0, 1.0)?;
        within("friction_modifier", self.friction_modifier, 0.0, 2048.0)?;
        within("air_drag_modifier", self.air_drag_modifier, 0.0, 2048.0)?;
        within("scale", self.scale, 1.0 / 16.0, 16.0)
    }
}
