//! Reads a structure with the reader for its kind of file.

use voxrt_core::BlockTable;

use crate::error::ImportError;
use crate::kind::FileKind;
use crate::source::ImportSource;
use crate::structure::Structure;
use crate::{schematics, vox};

impl Structure {
    /// Reads a `.vox` file or a schematic of any kind, from its path or its bytes.
    pub fn open<'a>(
        source: impl Into<ImportSource<'a>>,
        blocks: &mut BlockTable,
    ) -> Result<Self, ImportError> {
        let source = source.into();
        let (structure, grown) = Self::read(FileKind::roughly(&source)?, &source, blocks)?;
        *blocks = grown;
        Ok(structure)
    }

    /// Also gives a copy of `blocks` with the states that the file has added.
    pub(crate) fn read(
        kind: FileKind,
        source: &ImportSource<'_>,
        blocks: &BlockTable,
    ) -> Result<(Self, BlockTable), ImportError> {
        let mut grown = blocks.clone();
        let mut structure = match kind {
            FileKind::Vox => vox::read(&source.read()?, &mut grown)?,
            FileKind::Schem
            | FileKind::Litematic
            | FileKind::StructureNbt
            | FileKind::Schematic => schematics::read(&source.read()?, kind, &mut grown)?,
            FileKind::JavaWorld | FileKind::Save => {
                let message = format!("this is a {kind}, not a .vox file or a schematic");
                return Err(ImportError::Unsupported(message));
            }
        };
        structure.sections.sort_unstable_by_key(|(pos, _)| *pos);
        Ok((structure, grown))
    }
}
