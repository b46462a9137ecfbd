//! The limits of figures.

/// A figure that is further from the camera than this many blocks is not drawn.
pub const DRAW_DISTANCE: f64 = 160.0;
/// Nor is the outer layer of a skin, further than this.
pub const OVERLAY_DISTANCE: f64 = 48.0;
/// The most vertices in one frame. What is nearest is drawn first, and the rest is left out.
pub const MAX_VERTICES: usize = 1 << 18;
/// The greatest scale of an actor.
pub const MAX_SCALE: f32 = 256.0;
/// Its greatest width and height, in blocks.
pub const MAX_SIZE: f32 = 256.0;
