//! What could not be written into a Java world, and why.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Left {
    // These count chunks.
    Unfinished,
    Unreadable,
    TooOld,
    TooLarge,
    NearUnknownBlocks,
    NearNewerChunks,
    // These count cells.
    OutsideHeight,
    Colours,
    OwnBlocks,
    OwnData,
    EntitiesOfAnotherVersion,
}

/// How often each has happened.
#[derive(Clone, Default)]
pub(crate) struct LeftTally(BTreeMap<Left, u64>);

impl LeftTally {
    pub fn add(&mut self, reason: Left, count: u64) {
        if count > 0 {
            *self.0.entry(reason).or_default() += count;
        }
    }

    pub fn sentences(&self) -> Vec<String> {
        self.0.iter().map(|(reason, count)| format!("{}: {count}.", reason.words())).collect()
    }
}

impl Left {
    fn words(self) -> &'static str {
        match self {
            Self::Unfinished => "Chunks left as they were, since the game has not generated them",
            Self::Unreadable => "Chunks left as they were, since they could not be read",
            Self::TooOld => "Chunks left as they were, since they are older than 1.18",
            Self::TooLarge => "Chunks left as they were, since they would grow too large",
            Self::NearUnknownBlocks => {
                "Chunks left as they were, since they lie near unknown blocks, which may give light"
            }
            Self::NearNewerChunks => {
                "Chunks left as they were, since a newer game than voxrt knows has saved them or the next"
            }
            Self::OutsideHeight => "Blocks left out, since they lie above or below the world",
            Self::Colours => "Blocks of plain colour that became the game's nearest block",
            Self::OwnBlocks => "Blocks that the game does not have, and will take for air",
            Self::OwnData => "Cells whose data was left out, since it is no block entity",
            Self::EntitiesOfAnotherVersion => {
                "Block entities from another version than their chunk's, which the game may misread"
            }
        }
    }
}
