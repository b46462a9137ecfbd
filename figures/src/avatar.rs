//! A player's figure. Lengths are texels, and it faces +Z, so its right hand is toward −X.
//!
//! ```text
//!   feet ── hips ─┬─ legs
//!                 └─ trunk ─┬─ head
//!                           └─ arms ── what they hold
//! ```

use glam::{DAffine3, DVec3};
use voxrt_core::BlockTable;

use crate::gait::Gait;
use crate::mesh::{MeshBuilder, Paint};
use crate::motion::{TEXEL, mix, roll, scaling, shift, tip, turn, wave};
use crate::skin::Part;
use crate::{Actor, Skin, held};

/// The length of a leg, of the trunk and of an arm.
const LIMB: f64 = 12.0;
/// How far an arm's joint lies below its top.
const SHOULDER_DEPTH: f64 = 2.0;
/// The height of the middle of an avatar that stands, and of one that lies.
const STANDING_MIDDLE: f64 = 16.0;
const LYING_MIDDLE: f64 = 5.0;
/// The degrees by which legs and arms swing in a sprint.
const LEG_SWING: f64 = 62.0;
const ARM_SWING: f64 = 52.0;
/// The degrees by which the legs and the trunk of one who sneaks lean.
const CROUCHING_LEGS: f64 = -24.0;
const CROUCHING_TRUNK: f64 = 42.0;
/// How far the hips then sink and move back.
const CROUCHING_HIPS: DVec3 = DVec3::new(0.0, -1.4, -5.0);
/// The strokes of a swimmer in a second.
const STROKE_RATE: f64 = 0.8;

/// The two sides, as the sign of their x.
const RIGHT: f64 = -1.0;
const LEFT: f64 = 1.0;

/// Adds an avatar, and what it holds.
pub fn draw(
    mesh: &mut MeshBuilder,
    blocks: &BlockTable,
    posed: &Posed,
    has_overlay: bool,
    paint: Paint,
) {
    let Posed { actor, gait, skin } = *posed;
    let feet = DAffine3::from_translation(DVec3::from(actor.position) - mesh.origin);
    let hips = feet * turn(gait.trunk_yaw) * scaling(f64::from(actor.scale) * TEXEL) * posed.hips();
    let trunk = hips * posed.trunk();
    let right_arm = trunk * posed.arm(RIGHT, actor.held.is_some());
    let left_arm = trunk * posed.arm(LEFT, actor.off_held.is_some());
    let head = trunk * posed.head();
    let joints =
        [head, trunk, right_arm, left_arm, hips * posed.leg(RIGHT), hips * posed.leg(LEFT)];
    for (part, joint) in Part::ALL.into_iter().zip(joints) {
        draw_part(mesh, skin, part, &joint, has_overlay);
    }
    for (block, arm) in [(actor.held, right_arm), (actor.off_held, left_arm)] {
        if let Some(block) = block {
            mesh.add_block(block, arm * held::in_fist(blocks, block), paint);
        }
    }
}

/// Adds one part, whose joint is at the origin of `joint`.
pub fn draw_part(
    mesh: &mut MeshBuilder,
    skin: &Skin,
    part: Part,
    joint: &DAffine3,
    has_overlay: bool,
) {
    let net = part.base(skin.is_slim());
    let size = DVec3::from(net.size.map(|side| side as f64));
    let bottom = match part {
        Part::Head | Part::Trunk => 0.0,
        Part::RightArm | Part::LeftArm => SHOULDER_DEPTH - LIMB,
        Part::RightLeg | Part::LeftLeg => -LIMB,
    };
    let min = (-size / 2.0).with_y(bottom);
    mesh.add_net(joint, min, min + size, net);
    if has_overlay && skin.has_overlay(part) {
        // Overlays reach into each other, and would flicker if they lay in one plane.
        let gap = part.overlay_gap() + 0.004 * f64::from(part as u8);
        mesh.add_net(joint, min - gap, min + size + gap, part.overlay(skin.is_slim()));
    }
}

/// What an avatar's pose follows from. Each method gives a joint, from the one that it hangs on.
#[derive(Clone, Copy)]
pub struct Posed<'a> {
    pub actor: &'a Actor,
    pub gait: &'a Gait,
    pub skin: &'a Skin,
}

impl Posed<'_> {
    fn hips(&self) -> DAffine3 {
        let Gait { prone, dive, crouch, .. } = *self.gait;
        let middle = shift(0.0, mix(STANDING_MIDDLE, LYING_MIDDLE, prone), 0.0);
        let hips = DVec3::Y * (LIMB - STANDING_MIDDLE) + CROUCHING_HIPS * crouch;
        middle * tip(prone * (90.0 + dive)) * DAffine3::from_translation(hips)
    }

    fn trunk(&self) -> DAffine3 {
        turn(self.twist()) * tip(CROUCHING_TRUNK * self.gait.crouch)
    }

    /// The degrees by which a swing brings the right shoulder forward.
    fn twist(&self) -> f64 {
        -12.0 * self.gait.swing_height()
    }

    /// It looks where the actor does, however the trunk leans. One who lies lifts it.
    fn head(&self) -> DAffine3 {
        let gait = self.gait;
        let pitch = mix(self.actor.pitch.into(), -55.0, gait.prone);
        let upright = tip(-CROUCHING_TRUNK * gait.crouch) * turn(-self.twist());
        shift(0.0, LIMB, 0.0) * upright * turn(gait.head_yaw(self.actor)) * tip(pitch)
    }

    fn leg(&self, side: f64) -> DAffine3 {
        let gait = self.gait;
        let walking = side * LEG_SWING * gait.stride() + CROUCHING_LEGS * gait.crouch;
        let kicking = side * 16.0 * wave(2.0 * STROKE_RATE * gait.age) * (1.0 - gait.glide);
        shift(2.0 * side, 0.0, 0.0) * tip(mix(walking, kicking, gait.prone))
    }

    fn arm(&self, side: f64, is_holding: bool) -> DAffine3 {
        let gait = self.gait;
        let mut walking = -side * ARM_SWING * gait.stride() - 20.0 * gait.crouch;
        if is_holding {
            walking = walking / 2.0 - 20.0;
        }
        let breathing = 3.0 + 2.0 * wave(gait.age / 4.0);
        // A swimmer sweeps both arms out from over the head. A glider holds them out and back.
        let sweeping = 125.0 + 45.0 * wave(STROKE_RATE * gait.age);
        let spread = mix(breathing, mix(sweeping, 28.0, gait.glide), gait.prone);
        let raised = if side == RIGHT { 80.0 * gait.swing_height() } else { 0.0 };
        let width = if self.skin.is_slim() { 3.0 } else { 4.0 };
        shift(side * (4.0 + width / 2.0), LIMB - SHOULDER_DEPTH, 0.0)
            * tip(walking * (1.0 - gait.prone) - raised)
            * roll(side * spread)
    }
}
