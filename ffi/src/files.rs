//! Imports and the export.

use std::ffi::{c_char, c_void};

use voxrt::WorldFiles;
use voxrt::formats::{GlbOptions, ImportOptions, ImportProgress, ImportReport};

use crate::basics::*;
use crate::boundary::*;
use crate::world::*;

/// What an import brought into a world, and what it could not.
pub struct vxr_report(ImportReport);

/// Is told how many of a Java world's chunks have been dealt with.
pub type vxr_import_progress =
    Option<unsafe extern "C" fn(userdata: *mut c_void, done: usize, total: usize)>;

/// A Java Edition world, a folder of its regions or one .mca file.
pub const VXR_FILE_JAVA_WORLD: u32 = 0;
/// A MagicaVoxel scene.
pub const VXR_FILE_VOX: u32 = 1;
/// A Sponge schematic.
pub const VXR_FILE_SCHEM: u32 = 2;
/// An SQLite database, which may be a save.
pub const VXR_FILE_SAVE: u32 = 3;

/// The VXR_FILE_ constant for a folder or a file, by its contents or else by its extension.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_file_kind(path: *const c_char, kind: *mut u32) -> vxr_result {
    use voxrt::formats::FileKind::{self, *};
    call(|| {
        let (out, found) = (Out::new("kind", kind)?, FileKind::of(text("path", path)?)?);
        out.set(number(found, &[JavaWorld, Vox, Schem, Save]))
    })
}

/// What to import of a Java world. Every default is 0.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_java_def {
    pub struct_size: u32,
    /// If `has_area` is set, only the chunks that this passes through are read, at their whole height.
    pub area: vxr_block_box,
    pub has_area: vxr_bool,
    pub reserved: [u8; 3],
    /// The most bytes that the import may take. 0 is 8 GiB, or 1 GiB on 32 bits.
    pub memory_limit: u64,
    /// "overworld", "nether", "end" or "namespace:name". NULL is the overworld, or the only one.
    pub dimension: *const c_char,
    /// Optional. It is not called for bytes.
    pub progress: vxr_import_progress,
    pub userdata: *mut c_void,
}

/// The figures of a report.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_report_info {
    pub struct_size: u32,
    /// The cells that the file spans in the world. It is all 0 if the file held no chunk.
    pub bounds: vxr_block_box,
    /// The sections that the file held.
    pub sections: u32,
    /// The blocks that the table lacked. They keep their names and act as plain cubes.
    pub unknown_blocks: u32,
    /// The chunks and region files that could not be read, while the rest loaded.
    pub skipped: u32,
    /// The chunks left out because the game had not finished generating them.
    pub unfinished_chunks: u32,
    /// Whether the file's dimension has sky light. A world's own sky is chosen when it is made.
    pub has_sky: vxr_bool,
    pub reserved: [u8; 3],
}

/// How a world is written as .glb.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct vxr_glb_def {
    pub struct_size: u32,
    /// How bright a place without any light is, from 0 to 1. The default is 0.1.
    pub ambient: f32,
    /// If `has_origin` is set, the cell whose least corner becomes the file's origin. Otherwise
    /// only a world that reaches over 8,192 blocks out is moved.
    pub origin: vxr_block_pos,
    pub has_origin: vxr_bool,
    pub reserved: [u8; 3],
}

records!(vxr_java_def, vxr_report_info, vxr_glb_def);

impl Default for vxr_glb_def {
    fn default() -> Self {
        let (ambient, origin) = (GlbOptions::default().ambient, Default::default());
        Self { struct_size: 0, ambient, origin, has_origin: 0, reserved: [0; 3] }
    }
}

impl vxr_java_def {
    unsafe fn options(&self) -> Result<ImportOptions<'static>> {
        check_reserved(&self.reserved)?;
        let mut options = ImportOptions::default();
        options.java.area = (self.has_area != 0).then(|| self.area.into());
        options.java.dimension = optional_text("dimension", self.dimension)?.map(String::from);
        if self.memory_limit != 0 {
            options.java.memory_limit = self.memory_limit;
        }
        Ok(options)
    }
}

/// Fills in the defaults. `size` is sizeof *def.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_java_def_init(def: *mut vxr_java_def, size: usize) -> vxr_result {
    call(|| init("def", def, size))
}

/// Loads a Java Edition world from 1.18 on, at its own coordinates: its folder, a folder of regions
/// or one .mca file. A damaged chunk is left out and listed in the optional `report`. It fails with
/// VXR_ERROR_IO, _DAMAGED, _UNSUPPORTED (a foreign file, or an older world) or _TOO_LARGE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_import_java(
    world: *mut vxr_world,
    def: *const vxr_java_def,
    path: *const c_char,
    report: *mut *mut vxr_report,
) -> vxr_result {
    writing(world, |world| {
        let (out, def) = (Out::optional("report", report)?, definition(def)?);
        let progress = |at: ImportProgress| {
            def.progress.into_iter().for_each(|tell| tell(def.userdata, at.done, at.total));
        };
        let mut options = def.options()?;
        options.progress = Some(&progress);
        out.own(vxr_report(world.import(text("path", path)?, &options)?))
    })
}

/// The same for the bytes of one .mca file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_import_java_bytes(
    world: *mut vxr_world,
    def: *const vxr_java_def,
    bytes: *const u8,
    size: usize,
    report: *mut *mut vxr_report,
) -> vxr_result {
    writing(world, |world| {
        let (out, options) = (Out::optional("report", report)?, definition(def)?.options()?);
        out.own(vxr_report(world.import(slice("bytes", bytes, size)?, &options)?))
    })
}

/// Pastes a MagicaVoxel .vox or a Sponge .schem file with its least corner at `at`. Where it has
/// air, the world stays as it is. `report` is optional, and it fails as vxr_world_import_java does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_import_structure(
    world: *mut vxr_world,
    path: *const c_char,
    at: vxr_block_pos,
    report: *mut *mut vxr_report,
) -> vxr_result {
    writing(world, |world| {
        Out::optional("report", report)?
            .own(vxr_report(world.import(text("path", path)?, &ImportOptions::at(at))?))
    })
}

/// The same for a file's bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_import_structure_bytes(
    world: *mut vxr_world,
    bytes: *const u8,
    size: usize,
    at: vxr_block_pos,
    report: *mut *mut vxr_report,
) -> vxr_result {
    writing(world, |world| {
        let (out, bytes) = (Out::optional("report", report)?, slice("bytes", bytes, size)?);
        out.own(vxr_report(world.import(bytes, &ImportOptions::at(at))?))
    })
}

/// The figures of a report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_report_get_info(
    report: *const vxr_report,
    info: *mut vxr_report_info,
) -> vxr_result {
    call(|| {
        let report = &object("report", report)?.0;
        Records::one("info", info)?.set(vxr_report_info {
            bounds: report.bounds.map(Into::into).unwrap_or_default(),
            sections: report.sections as u32,
            unknown_blocks: report.unknown_blocks.len() as u32,
            skipped: report.skipped.len() as u32,
            unfinished_chunks: report.unfinished_chunks as u32,
            has_sky: report.has_sky.into(),
            ..Default::default()
        })
    })
}

/// The name of one of the unknown blocks, as a list of bytes that includes the NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_report_unknown_block(
    report: *const vxr_report,
    index: u32,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| {
        let names = &object("report", report)?.0.unknown_blocks;
        List::new(out, capacity, count)?.set_text(item(names, index)?)
    })
}

/// Which chunk or file was skipped and why, in words, likewise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_report_skipped(
    report: *const vxr_report,
    index: u32,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| {
        let skipped = &object("report", report)?.0.skipped;
        List::new(out, capacity, count)?.set_text(&item(skipped, index)?.to_string())
    })
}

/// Frees a report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_report_free(report: *mut vxr_report) {
    free(report);
}

/// Fills in the defaults. `size` is sizeof *def.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_glb_def_init(def: *mut vxr_glb_def, size: usize) -> vxr_result {
    call(|| init("def", def, size))
}

/// Updates a world, and makes a .glb file of all of it. It takes none of the waiting meshes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_export_glb(
    world: *mut vxr_world,
    def: *const vxr_glb_def,
    file: *mut *mut vxr_bytes,
) -> vxr_result {
    writing(world, |world| {
        let (out, def, mut options) =
            (Out::new("file", file)?, definition(def)?, GlbOptions::default());
        check_reserved(&def.reserved)?;
        (options.ambient, options.origin) =
            (def.ambient, (def.has_origin != 0).then(|| def.origin.into()));
        out.own(vxr_bytes(world.export_glb(&options)?))
    })
}
