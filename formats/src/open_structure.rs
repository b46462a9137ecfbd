//! Reads a structure with the reader for its kind of file.

use voxrt_core::BlockTable;

use crate::error::ImportError;
use crate::kind::FileKind;
use crate::source::ImportSource;
use crate::structure::Structure;
use crate::{schem, vox};

impl Structure {
    /// Reads a `.vox` or `.schem` file or its bytes, whichever it is.
    pub fn open<'a>(
        source: impl Into<ImportSource<'a>>,
        blocks: &mut BlockTable,
    ) -> Result<Self, ImportError> {
        let source = source.into();
        let (structure, grown) = Self::read(FileKind::of(source.clone())?, &source, blocks)?;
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
            FileKind::Schem => schem::read(&source.read()?, &mut grown)?,
            FileKind::JavaWorld | FileKind::Save => {
                let message = format!("this is a {kind}, not a .vox or .schem file");
                return Err(ImportError::Unsupported(message));
            }
        };
        structure.sections.sort_unstable_by_key(|(pos, _)| *pos);
        Ok((structure, grown))
    }
}
