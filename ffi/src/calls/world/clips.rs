//! Turning and mirroring clips, and making bytes of them. The world only lends its block table.

use crate::calls::prelude::*;

/// The box that a clip was copied from. Turning keeps its least corner.
pub fn clip_bounds(clip: &Clip, bounds: Out<BlockBox>) -> Result {
    bounds.set(clip.bounds())
}

/// Makes a clip that is turned about the upright axis, clockwise as seen from above. Each block turns
/// too, and keeps its data.
pub fn world_turn_clip(
    world: &World,
    clip: &Clip,
    quarter_turns: i32,
    turned: Out<Clip>,
) -> Result {
    turned.set(world.turn_clip(clip, quarter_turns)?)
}

/// Makes a clip's mirror image, in which the two ends of an axis have changed places.
pub fn world_mirror_clip(world: &World, clip: &Clip, axis: Axis, image: Out<Clip>) -> Result {
    image.set(world.mirror_clip(clip, axis)?)
}

/// Makes bytes of a clip, which name its blocks, and which every later release reads.
pub fn world_clip_to_bytes(world: &World, clip: &Clip, bytes: Out<Bytes>) -> Result {
    bytes.set(Bytes(world.clip_to_bytes(clip)?))
}

/// Makes a clip of such bytes, which may be from any world. It fails with VXR_ERROR_DAMAGED if they
/// have changed.
pub fn world_clip_from_bytes(world: &World, bytes: &[u8], clip: Out<Clip>) -> Result {
    clip.set(world.clip_from_bytes(bytes)?)
}
