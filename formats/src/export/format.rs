//! The formats that a model can be written in, and how much each takes.

use serde::{Deserialize, Serialize};
use voxrt_core::BlockBox;

use super::ExportError;
use crate::structure::MAX_SECTIONS;

/// The most cells along a side. A Sponge schematic counts them in 16 bits.
const MAX_SIDE: usize = u16::MAX as usize;

/// A format for a box of blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ModelFormat {
    /// A Sponge `.schem` schematic of version 2, for WorldEdit.
    Schem,
    /// A `.litematic` schematic, for the mod Litematica.
    Litematic,
    /// An `.nbt` file, for the game's structure blocks.
    StructureNbt,
    /// A MagicaVoxel `.vox` scene, which has only colours.
    Vox,
}

impl ModelFormat {
    /// The format of a file with this extension, which has no dot. Letter case does not matter.
    pub fn of_extension(extension: &str) -> Option<Self> {
        let all = [Self::Schem, Self::Litematic, Self::StructureNbt, Self::Vox];
        all.into_iter().find(|format| format.extension().eq_ignore_ascii_case(extension))
    }

    /// The extension of its files, with no dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Schem => "schem",
            Self::Litematic => "litematic",
            Self::StructureNbt => "nbt",
            Self::Vox => "vox",
        }
    }

    /// The most cells in a box, air included. Files of that size are within what voxrt reads, unless
    /// they have very many block entities or kinds of block.
    fn max_cells(self) -> usize {
        match self {
            // A cell takes up to two bytes.
            Self::Schem | Self::Litematic => 1 << 27,
            // A cell takes 36.
            Self::StructureNbt => 6 << 20,
            // Air takes none.
            Self::Vox => 1 << 30,
        }
    }

    /// Fails if a model has more of something than a limit.
    pub(crate) fn check_count(
        self,
        what: &str,
        count: usize,
        limit: usize,
    ) -> Result<(), ExportError> {
        if count <= limit {
            return Ok(());
        }
        Err(ExportError::ModelTooLarge {
            format: self,
            cause: format!("it has over {limit} {what}"),
        })
    }
}

/// Refuses a box that is too large for a format, whatever it holds.
pub(crate) fn check_size(format: ModelFormat, area: BlockBox) -> Result<(), ExportError> {
    let [width, height, length] = area.size().map(|side| side.try_into().unwrap_or(usize::MAX));
    let check = |what: &str, count: usize, limit: usize| {
        if count <= limit {
            return Ok(());
        }
        let cause = format!("a box of {width} x {height} x {length} has over {limit} {what}");
        Err(ExportError::ModelTooLarge { format, cause })
    };
    check("cells along a side", width.max(height).max(length), MAX_SIDE)?;
    check("cells", (width * height).saturating_mul(length), format.max_cells())?;
    if format != ModelFormat::Vox {
        let sections = width.div_ceil(16) * height.div_ceil(16) * length.div_ceil(16);
        check("sections", sections, MAX_SECTIONS)?;
    }
    Ok(())
}
