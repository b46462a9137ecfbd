//! The kinds of file that voxrt knows.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A kind of input that can be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FileKind {
    /// A Java Edition world, a zip of one, a folder of its regions or one `.mca` file, for
    /// [`JavaWorld`](crate::JavaWorld).
    JavaWorld,
    /// A MagicaVoxel `.vox` scene, for [`Structure`](crate::Structure).
    Vox,
    /// A Sponge `.schem` schematic, for [`Structure`](crate::Structure).
    Schem,
    /// An SQLite database, which may be a voxrt save, for `SaveFile`.
    Save,
    /// A `.litematic` schematic of the mod Litematica, for [`Structure`](crate::Structure).
    Litematic,
    /// A structure block's `.nbt` file, for [`Structure`](crate::Structure).
    StructureNbt,
    /// An MCEdit `.schematic` with numeric ids, for [`Structure`](crate::Structure).
    Schematic,
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            FileKind::JavaWorld => "Java world",
            FileKind::Vox => ".vox file",
            FileKind::Schem => ".schem file",
            FileKind::Save => "save",
            FileKind::Litematic => ".litematic file",
            FileKind::StructureNbt => "structure's .nbt file",
            FileKind::Schematic => ".schematic file",
        })
    }
}
