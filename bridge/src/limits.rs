//! The limits of the protocol.

use std::time::Duration;

/// The greatest magnitude of any float. A message with a greater one, or with NaN, is dropped.
pub const MAX_FLOAT: f64 = 1e9;
/// The bytes in one record of a ring, over all its parts.
pub const MAX_RECORD_BYTES: usize = 96 << 20;
/// The bytes in a text.
pub const MAX_TEXT_BYTES: usize = 4096;
/// The bytes in a game's own message.
pub const MAX_CUSTOM_BYTES: usize = 1 << 20;
/// The host's characters that the guest knows at once.
pub const MAX_ACTORS: usize = 256;
/// The guest's entities that the host knows at once.
pub const MAX_ENTITIES: usize = 256;
/// The textures that a host keeps at once.
pub const MAX_TEXTURES: usize = 1024;
/// The texels along a side of a texture.
pub const MAX_TEXTURE_SIDE: u32 = 16_384;
/// The width and the height of the largest overlay.
pub const MAX_OVERLAY: [u32; 2] = [3840, 2160];
/// The patches of an overlay.
pub const MAX_PATCHES: usize = 32;

/// The length of a tick, in the microseconds of the host's time.
pub const TICK_MICROS: u64 = 50_000;
/// After so long without a heartbeat of the host, the guest lets go of every control.
pub const RELEASE_AFTER: Duration = Duration::from_secs(1);
/// After so long without a heartbeat, the peer counts as gone.
pub const GONE_AFTER: Duration = Duration::from_secs(10);
