//! Writes a box of a world as a schematic or a `.vox` file.
//!
//! An export has two halves that share only bytes, since the npm package runs them in two modules.
//! The first has the world, and the second all that knows a format:
//!
//! ```text
//!   world ──► export_request ── bytes ──► Model ──┬──► GameModel ──► .schem, .litematic or .nbt
//!                                                 └────────────────► .vox
//! ```

mod error;
mod format;
mod game_model;
mod litematic;
mod look;
mod losses;
mod model;
mod plain_blocks;
mod request;
mod sponge;
mod structure_nbt;

use voxrt_core::BlockTable;

pub use self::error::ExportError;
pub use self::format::ModelFormat;
pub(crate) use self::format::check_size;
use self::game_model::GameModel;
pub(crate) use self::game_model::with_namespace;
pub(crate) use self::look::Look;
pub(crate) use self::losses::{Loss, Losses};
pub(crate) use self::model::Model;
pub(crate) use self::plain_blocks::PlainBlocks;
pub use self::request::export_request;
use crate::{deflate, schematics, vox};

/// A file that has been written, and what it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// The file.
    pub bytes: Vec<u8>,
    /// How many blocks it has. No kind of air counts, nor `structure_void`.
    pub blocks: u64,
    /// One sentence for each kind of thing that the file could not hold. It is empty if it holds all.
    pub lost: Vec<String>,
}

/// Writes the file that [`export_request`] has asked for.
pub fn write_requested(request: &[u8]) -> Result<Exported, ExportError> {
    let (model, mut losses) = Model::of_request(request)?;
    let bytes = match model.format {
        ModelFormat::Vox => vox::write::file(&model, &mut losses)?,
        ModelFormat::Schem => schematic(&model, &mut losses, sponge::nbt)?,
        ModelFormat::Litematic => schematic(&model, &mut losses, litematic::nbt)?,
        ModelFormat::StructureNbt => schematic(&model, &mut losses, structure_nbt::nbt)?,
    };
    Ok(Exported { bytes, blocks: model.block_count(), lost: losses.sentences(model.format) })
}

/// A file in one of the game's formats, whose NBT `nbt_of` writes.
fn schematic(
    model: &Model,
    losses: &mut Losses,
    nbt_of: fn(&GameModel) -> Result<Vec<u8>, ExportError>,
) -> Result<Vec<u8>, ExportError> {
    if model.format != ModelFormat::Schem {
        losses.add(Loss::Biomes, model.biomes_to_lose());
    }
    let nbt = nbt_of(&GameModel::new(model, &BlockTable::builtin(), losses)?)?;
    model.format.check_count("bytes before it is compressed", nbt.len(), schematics::MAX_BYTES)?;
    Ok(deflate::gzip(&nbt)?)
}
