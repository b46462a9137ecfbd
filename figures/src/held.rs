//! What a player holds, in an avatar's fist and in front of its own camera.

use glam::{DAffine3, DVec3};
use voxrt_core::{BlockId, BlockTable};

use crate::avatar::{Posed, draw_part};
use crate::mesh::{MeshBuilder, Paint};
use crate::motion::{TEXEL, roll, scaling, shift, tip, turn};
use crate::skin::Part;
use crate::{CameraOptions, CameraView};

/// The hands in front of a camera are a miniature, so near to it that they fit within the player's
/// body. So no wall cuts them, and the host need not clear its depth buffer.
const MINIATURE: f64 = 0.22;

/// Puts a block's middle at the origin, and makes its longest side 1. A small one grows less.
pub fn centred(blocks: &BlockTable, block: BlockId) -> DAffine3 {
    let corners = blocks.outline(block).iter().map(|it| (DVec3::from(it.min), DVec3::from(it.max)));
    let bounds = corners.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)));
    let (min, max) = bounds.unwrap_or((DVec3::ZERO, DVec3::ONE));
    let longest = (max - min).max_element().max(0.5);
    scaling(1.0 / longest) * DAffine3::from_translation(-(min + max) / 2.0)
}

/// Whether a block is a stick or a stalk, which is held by its foot.
fn is_slender(blocks: &BlockTable, block: BlockId) -> bool {
    blocks.collision(block).is_empty() && !blocks.outline(block).is_empty()
}

/// Where a block is, in texels from the shoulder of the arm that holds it.
pub fn in_fist(blocks: &BlockTable, block: BlockId) -> DAffine3 {
    let grip = if is_slender(blocks, block) {
        shift(0.0, -8.0, 4.0) * tip(65.0) * scaling(10.0)
    } else {
        shift(0.0, -10.0, 2.5) * tip(15.0) * turn(45.0) * scaling(5.5)
    };
    grip * centred(blocks, block)
}

/// Adds what a player sees of itself in the first person: its blocks, or else its right arm.
pub fn draw_own(
    mesh: &mut MeshBuilder,
    blocks: &BlockTable,
    posed: &Posed,
    view: &CameraView,
    paint: Paint,
) {
    let Posed { actor, gait, skin } = *posed;
    // They keep their place on the screen, whatever the field of view.
    let half_tangent = |degrees: f32| libm::tan(f64::from(degrees).to_radians() / 2.0);
    let widening = half_tangent(view.fov) / half_tangent(CameraOptions::default().fov);
    let lens = DAffine3::from_scale(DVec3::new(widening, widening, 1.0) * MINIATURE);
    let sway = shift(0.03 * gait.stride(), -0.03 * gait.stride().abs(), 0.0);
    let screen = turn(view.yaw.into()) * tip(view.pitch.into()) * lens * sway;

    let height = gait.swing_height();
    let swing = shift(0.28 * height, 0.06 * height, 0.15 * height) * turn(-15.0 * height);
    let in_hand = |block: BlockId, side: f64, lean: f64| {
        let size = if is_slender(blocks, block) { 0.55 } else { 0.36 };
        let place = shift(0.62 * side, -0.5, 0.92) * tip(lean) * turn(10.0 * side) * scaling(size);
        place * centred(blocks, block)
    };
    match actor.held {
        Some(block) => {
            mesh.add_block(block, screen * swing * in_hand(block, -1.0, 40.0 * height), paint)
        }
        None => {
            let shoulder = shift(-0.78, -0.78, 0.68) * turn(-4.0) * tip(-124.0 + 25.0 * height);
            let arm = screen * swing * shoulder * roll(6.0) * turn(-20.0) * scaling(TEXEL);
            draw_part(mesh, skin, Part::RightArm, &arm, true);
        }
    }
    if let Some(block) = actor.off_held {
        mesh.add_block(block, screen * in_hand(block, 1.0, 0.0), paint);
    }
}
