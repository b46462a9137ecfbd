//! Skins, cracks and sounds, as they are sent.

use glam::DVec3;
use serde::{Deserialize, Serialize};
use voxrt_core::BlockPos;
use voxrt_figures::{Crack, Skin, SoundKind};

use crate::NetError;
use crate::error::Result;

/// A skin's 64×64 pixels, as one block of LZ4.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentSkin(#[serde(with = "serde_bytes")] Vec<u8>);

impl SentSkin {
    pub fn of(skin: &Skin) -> Self {
        Self(lz4_flex::block::compress(skin.pixels()))
    }

    pub fn to_skin(&self) -> Result<Skin> {
        let mut pixels = vec![0; Skin::BYTES];
        let length = lz4_flex::block::decompress_into(&self.0, &mut pixels);
        let skin = Skin::from_pixels(&pixels).ok().filter(|_| length.ok() == Some(Skin::BYTES));
        skin.ok_or_else(|| NetError::Protocol("a skin does not have 64×64 pixels".into()))
    }
}

/// A block that a player is breaking.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentCrack {
    cell: BlockPos,
    /// From 0 to 9.
    tenths: u8,
}

impl SentCrack {
    pub fn new(cell: BlockPos, progress: f32) -> Self {
        Self { cell, tenths: ((progress * 10.0) as u8).min(9) }
    }

    pub fn to_crack(self) -> Crack {
        Crack { position: self.cell, progress: (f32::from(self.tenths.min(9)) + 0.5) / 10.0 }
    }
}

/// The sound of a player's edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentSound {
    pub kind: EditSound,
    pub cell: BlockPos,
    /// The name of the block that makes it.
    pub block: String,
    /// Whether the edit is that of the client that hears it.
    pub is_own: bool,
}

impl SentSound {
    pub fn middle(&self) -> DVec3 {
        middle_of(self.cell)
    }
}

pub fn middle_of(cell: BlockPos) -> DVec3 {
    DVec3::from(cell.to_array().map(f64::from)) + 0.5
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EditSound {
    Break,
    Place,
    Open,
    Close,
}

impl From<EditSound> for SoundKind {
    fn from(sound: EditSound) -> Self {
        match sound {
            EditSound::Break => Self::Break,
            EditSound::Place => Self::Place,
            EditSound::Open => Self::Open,
            EditSound::Close => Self::Close,
        }
    }
}
