//! What a state does to a body that touches it.

use serde::{Deserialize, Serialize};

use crate::Face;

/// How a state acts on bodies, apart from its collision boxes and its fluid.
///
/// Each field is a key of a block pack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Behaviour {
    /// How much speed a body on it keeps: 0.6 for most blocks, 0.98 for ice.
    pub friction: f32,
    /// Multiplies the horizontal speed of a body in or on it.
    pub speed_factor: f32,
    /// Multiplies the speed of a jump from it.
    pub jump_factor: f32,
    /// The share of a landing body's speed that it returns.
    pub bounce: f32,
    /// The same under the `java-1.19.3` rules.
    pub bounce_1_19_3: f32,
    /// Multiplies each axis of the move of a body inside it, as a cobweb does.
    pub slowdown: Option<[f64; 3]>,
    /// What takes its place for a body with the effect `weaving`.
    pub weaving_slowdown: Option<[f64; 3]>,
    /// Whether fluids flow around it, not into it.
    pub solid: bool,
    /// Whether falling fluid beside it is not pulled down along it, as with ice.
    pub sheds_fluid: bool,
    /// Whether it pushes a body out of itself.
    pub suffocating: bool,
    /// Whether a body inside it climbs.
    pub climbable: bool,
    /// Whether a body on elytra passes through it and does not climb, as with vines.
    pub glide_through: bool,
    /// Where it faces, if it is a ladder.
    pub ladder: Option<Face>,
    /// Where it faces, if it is an open trapdoor, which continues a ladder below it.
    pub open_hatch: Option<Face>,
    /// Whether its boxes hold only a body that is on top and not sneaking.
    pub scaffold: bool,
    /// Whether such a scaffold has a floor, 2/16 high, for a body inside it.
    pub bottom_plate: bool,
    /// Whether bodies sink into it, unless they fall fast or wear snow boots.
    pub powder: bool,
    /// Whether walking on it is slow, as on slime.
    pub slows_steps: bool,
    /// Whether a body slides down its sides, as on honey.
    pub wall_slide: bool,
    /// Where it carries a body, if it is a bubble column.
    pub bubbles: Option<Bubbles>,
    /// Which kind of barrier it is, if it is one that is taller than its cell.
    pub barrier: Option<Barrier>,
    /// Whether it hurts a body that is in its cell or stands on it. Paths keep clear of it.
    pub harmful: bool,
}

impl Behaviour {
    /// The behaviour of air.
    pub const NONE: Behaviour = Behaviour {
        friction: 0.6,
        speed_factor: 1.0,
        jump_factor: 1.0,
        bounce: 0.0,
        bounce_1_19_3: 0.0,
        slowdown: None,
        weaving_slowdown: None,
        solid: false,
        sheds_fluid: false,
        suffocating: false,
        climbable: false,
        glide_through: false,
        ladder: None,
        open_hatch: None,
        scaffold: false,
        bottom_plate: false,
        powder: false,
        slows_steps: false,
        wall_slide: false,
        bubbles: None,
        barrier: None,
        harmful: false,
    };
}

impl Default for Behaviour {
    fn default() -> Self {
        Self::NONE
    }
}

/// The direction of a bubble column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bubbles {
    /// Lifts bodies.
    Up,
    /// Drags bodies down.
    Down,
}

/// A block that is taller than its cell, and so counts as the floor of a body in the cell above.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Barrier {
    /// A fence.
    Fence,
    /// A wall.
    Wall,
    /// A fence gate.
    Gate,
}
