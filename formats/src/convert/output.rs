//! What a conversion writes, and whether it may.

use std::path::Path;

use voxrt_core::BlockTable;

use crate::draft::Draft;
use crate::export::ModelFormat;
use crate::kind::FileKind;
use crate::save::{SaveFile, remove_logs};
use crate::source::{has_extension, is_level_file, read_start};
use crate::structure::Structure;
use crate::write_error::WriteError;

const GLB_MAGIC: &[u8] = b"glTF";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum OutputKind {
    Model(ModelFormat),
    Save,
    Glb,
    /// One that exists, and is changed.
    JavaWorld,
}

pub(super) struct Output<'a> {
    pub path: &'a Path,
    pub kind: OutputKind,
    /// A save that is to be replaced stays open, so that no server opens it meanwhile.
    old_save: Option<SaveFile>,
}

impl<'a> Output<'a> {
    /// Checks a path before any work is done.
    pub fn check(path: &'a Path, input: &Path) -> Result<Self, WriteError> {
        let refused =
            |why: &str| WriteError::Refused(format!("cannot write {}: {why}", path.display()));
        let kind = kind_of(path).ok_or_else(|| {
            refused("its name must end in .schem, .litematic, .nbt, .vox, .voxrt or .glb, unless it is a Java world that exists")
        })?;
        let mut output = Self { path, kind, old_save: None };
        let Ok(existing) = path.canonicalize() else { return Ok(output) };
        if input.canonicalize().is_ok_and(|input| input == existing) {
            return Err(refused("it is the input"));
        }
        if kind == OutputKind::JavaWorld {
            return Ok(output);
        }
        let start = read_start(path, GLB_MAGIC.len() as u64)
            .map_err(|_| refused("it is not a plain file that can be read"))?;
        if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
            return Err(refused("it is read-only"));
        }
        let is_same_kind = match kind {
            _ if start.is_empty() => true,
            OutputKind::Glb => start == GLB_MAGIC,
            OutputKind::Model(format) => is_model(path, format),
            _ => FileKind::of(path).is_ok_and(|found| found == FileKind::Save),
        };
        if !is_same_kind {
            return Err(refused("it would replace a file of another kind"));
        }
        if kind == OutputKind::Save && !start.is_empty() {
            output.old_save = Some(SaveFile::open(path)?);
        }
        Ok(output)
    }

    /// Where there is room for temporary files, if there is for the output.
    pub fn folder(&self) -> &Path {
        let parent = self.path.parent().filter(|parent| *parent != "");
        parent.unwrap_or(Path::new("."))
    }

    pub fn draft(&self) -> Result<Draft, WriteError> {
        Draft::of(self.path).map_err(WriteError::io(self.path))
    }

    /// Puts a draft in its place.
    pub fn finish(&mut self, draft: Draft) -> Result<(), WriteError> {
        if self.kind == OutputKind::Save {
            self.old_save = None;
            remove_logs(draft.target())?;
        }
        draft.replace().map_err(WriteError::io(self.path))
    }
}

fn kind_of(path: &Path) -> Option<OutputKind> {
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    if let Some(format) = ModelFormat::of_extension(extension) {
        Some(OutputKind::Model(format))
    } else if has_extension(path, "voxrt") {
        Some(OutputKind::Save)
    } else if has_extension(path, "glb") {
        Some(OutputKind::Glb)
    } else {
        let is_world =
            path.is_dir() || is_level_file(path) || (has_extension(path, "mca") && path.exists());
        is_world.then_some(OutputKind::JavaWorld)
    }
}

/// Whether a file is a sound one of a format. Other NBT can look like one at first.
fn is_model(path: &Path, format: ModelFormat) -> bool {
    let kind = match format {
        ModelFormat::Schem => FileKind::Schem,
        ModelFormat::Litematic => FileKind::Litematic,
        ModelFormat::StructureNbt => FileKind::StructureNbt,
        ModelFormat::Vox => FileKind::Vox,
    };
    FileKind::of(path).is_ok_and(|found| found == kind)
        && Structure::open(path, &mut BlockTable::builtin()).is_ok()
}
