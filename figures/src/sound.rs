//! Sounds, as events that a host plays.

use voxrt_core::internal::BlockTableExt;
use voxrt_core::{BlockId, BlockTable};

/// What the names of a block's sounds begin with, unless its pack says otherwise.
const USUAL_GROUP: &str = "stone";
/// How far the pitch of a sound strays either way, so that no two steps are quite alike.
const PITCH_SPREAD: f32 = 0.08;

/// A sound to play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// Such as `wood_step`: the `sounds` of the block's pack, and the kind.
    pub name: String,
    /// What has made it.
    pub kind: SoundKind,
    /// The block that has made it.
    pub block: BlockId,
    /// Where it comes from.
    pub position: [f64; 3],
    /// From 0 to 1.
    pub volume: f32,
    /// The rate to play it at, which is near 1.
    pub pitch: f32,
}

/// What makes a block sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundKind {
    /// A body steps on it.
    Step,
    /// A body lands on it.
    Land,
    /// It is broken, or taken in a bucket.
    Break,
    /// It is placed or poured.
    Place,
    /// It is opened, or switched on.
    Open,
    /// It is shut, or switched off.
    Close,
    /// A body falls into it, or swims in it.
    Splash,
}

impl Sound {
    /// The sound that a block makes at a point, at full volume.
    pub fn of(blocks: &BlockTable, block: BlockId, kind: SoundKind, position: [f64; 3]) -> Self {
        let group = blocks.update_rules(block).sounds.as_deref().unwrap_or(USUAL_GROUP);
        let name = [group, kind.word()].join("_");
        Self { name, kind, block, position, volume: 1.0, pitch: pitch_at(position) }
    }
}

impl SoundKind {
    fn word(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::Land => "land",
            Self::Break => "break",
            Self::Place => "place",
            Self::Open => "open",
            Self::Close => "close",
            Self::Splash => "splash",
        }
    }
}

/// A pitch that seems random, and is the same for all who hear it.
fn pitch_at(position: [f64; 3]) -> f32 {
    const ODD_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    let stir = |hash: u64, along: f64| {
        (hash.rotate_left(29) ^ along.to_bits().swap_bytes()).wrapping_mul(ODD_MULTIPLIER)
    };
    let top_byte = position.into_iter().fold(0, stir) >> 56;
    1.0 + PITCH_SPREAD * (top_byte as f32 / 127.5 - 1.0)
}
