//! Writing into a Java world.
//!
//! Nothing is written afresh. A chunk's NBT is *patched*: copied tag by tag, but for those that must
//! change. A region is copied byte by byte, but for the chunks that were patched.

mod chunk;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod edits;
mod entities;
mod heightmaps;
mod left;
mod light;
mod packing;
mod region;
mod states;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub(super) use self::chunk::ChunkPatch;
#[cfg(not(target_family = "wasm"))]
pub(super) use self::disk::DiskWriter;
pub(crate) use self::edits::EditWriting;
pub(super) use self::left::{Left, LeftTally};
pub(super) use self::region::RegionPatch;
use super::reader::JavaReader;
use super::survey::Survey;
use crate::versions::{NEWEST, SECTIONS_AT_ROOT};
use crate::write_error::WriteError;

/// What [`JavaReader::write_edits`] has done.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WriteReport {
    /// The cells whose block has changed.
    pub blocks: u64,
    /// The chunks that were written, also those in which only the light has changed.
    pub chunks: usize,
    /// A sentence for each kind of thing that the world could not take.
    pub lost: Vec<String>,
}

/// The new bytes of a file.
pub(crate) struct ChangedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl JavaReader {
    /// Whether the game that opened the world last is one whose chunks can be written.
    pub(super) fn check_version(&self, survey: &Survey) -> Result<(), WriteError> {
        if self.level.data_version.is_some_and(|version| version < SECTIONS_AT_ROOT) {
            return Err(too_old());
        }
        self.level.data_version.max(survey.newest_version).map_or(Ok(()), check_is_known)
    }
}

fn too_old() -> WriteError {
    let why = "the world is older than Minecraft 1.18, and so can only be read; \
               open it in a later game and use Optimize World";
    WriteError::Refused(why.into())
}

/// Refuses a data version whose tags may mean what we do not know.
fn check_is_known(data_version: i32) -> Result<(), WriteError> {
    if data_version <= NEWEST {
        return Ok(());
    }
    Err(WriteError::Refused(format!(
        "the world is of a newer game than voxrt knows: its data version is {data_version}, \
         and at most {NEWEST} can be written"
    )))
}
