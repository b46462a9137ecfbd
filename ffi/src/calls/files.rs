//! Imports and the export. JavaScript has a second module do part of each.

use std::ffi::c_void;

use voxrt::formats::{ImportOptions, ImportProgress, ImportSource};

use super::prelude::*;

/// Is told how many of a Java world's chunks have been dealt with.
pub type vxr_import_progress =
    Option<unsafe extern "C" fn(userdata: *mut c_void, done: usize, total: usize)>;

impl ImportDef {
    pub(crate) fn options(&self) -> ImportOptions<'static> {
        let mut options = ImportOptions::at(self.at);
        options.java.area = self.area;
        options.java.dimension.clone_from(&self.dimension);
        options.java.memory_limit = self.memory_limit.unwrap_or(options.java.memory_limit);
        options
    }
}

/// The VXR_FILE_ constant for a folder or a file, by its contents or else by its extension.
#[cfg(not(target_family = "wasm"))]
pub fn file_kind(path: &str, kind: Out<FileKind>) -> Result {
    kind.set(FileKind::of(path)?)
}

/// Imports the folder or the file at `path`, or if that is NULL, the bytes of a file. Its contents
/// tell its kind.
///
/// A Java Edition world from 1.8 on, which may be its folder, a zip, a folder of regions or one .mca
/// file, is loaded at its own coordinates, and so is a save. A damaged chunk is left out, and listed
/// in the optional `report`. A schematic or a .vox file is pasted, and where it has air the world
/// stays as it is. It fails with VXR_ERROR_IO, _DAMAGED, _UNSUPPORTED or _TOO_LARGE.
#[cfg(not(target_family = "wasm"))]
pub fn world_import(
    world: &mut World,
    def: ImportDef,
    path: Option<&str>,
    bytes: &[u8],
    report: Optional<ImportReport>,
) -> Result {
    let tell = telling(def.progress, def.userdata);
    let mut options = def.options();
    options.base = def.base.as_ref();
    options.progress = Some(&tell);
    report.set(voxrt::WorldFiles::import(world, source_of(path, bytes)?, &options)?)
}

#[cfg(not(target_family = "wasm"))]
pub(super) fn source_of<'a>(path: Option<&'a str>, bytes: &'a [u8]) -> Result<ImportSource<'a>> {
    match path {
        Some(path) if bytes.is_empty() => Ok(path.into()),
        Some(_) => Err(Error::invalid("give a `path` or `bytes`, not both")),
        None => Ok(bytes.into()),
    }
}

/// A function that tells the host's of progress, if it has one. It must not outlive the call.
#[cfg(not(target_family = "wasm"))]
pub(super) fn telling(
    progress: vxr_import_progress,
    userdata: *mut c_void,
) -> impl Fn(ImportProgress) {
    move |ImportProgress { done, total, .. }| {
        if let Some(progress) = progress {
            // SAFETY: the host's function and its data are valid during its call.
            unsafe { progress(userdata, done, total) };
        }
    }
}

/// Writes a box of a world as a file, in the format of a VXR_MODEL_ constant. The optional `report`
/// says what that could not hold. A box that is past a limit gives VXR_ERROR_TOO_LARGE.
#[cfg(not(target_family = "wasm"))]
pub fn world_export(
    world: &World,
    format: ModelFormat,
    def: ExportDef,
    file: Out<Bytes>,
    report: Optional<ExportReport>,
) -> Result {
    let exported = voxrt::WorldFiles::export(world, format, def.area)?;
    report.set(ExportReport { blocks: exported.blocks, lost: exported.lost })?;
    file.set(Bytes(exported.bytes))
}

/// Updates a world, and makes a .glb file of all of it. It takes none of the waiting meshes.
#[cfg(not(target_family = "wasm"))]
pub fn world_export_glb(world: &mut World, def: GlbOptions, file: Out<Bytes>) -> Result {
    file.set(Bytes(voxrt::WorldFiles::export_glb(world, &def)?))
}
