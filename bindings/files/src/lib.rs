//! Imports and exports, in a module of their own that is loaded on first use.
//!
//! It shares no memory with the main module, so each call works on a copy of the world.

#[path = "../../src/error.rs"]
mod error;
#[path = "../../src/parcel.rs"]
mod parcel;

use serde_json::json;
use voxrt::formats::{FileKind, GlbOptions, ImportError, ImportOptions, ImportReport};
use voxrt::internal::LoadingExt;
use voxrt::{BlockBox, BlockPos, BlockTable, World, WorldFiles};
use wasm_bindgen::prelude::*;

use crate::error::Result;

/// What a file held.
#[wasm_bindgen(getter_with_clone)]
pub struct Imported {
    /// The report, as JSON.
    pub report: String,
    /// The blocks, for the main module.
    pub parcel: Vec<u8>,
}

/// Names the kind of a file.
#[wasm_bindgen]
pub fn file_kind(bytes: &[u8]) -> Result<String> {
    Ok(match FileKind::of(bytes)? {
        FileKind::Vox => "vox",
        FileKind::Schem => "schem",
        _ => "java",
    }
    .into())
}

/// Reads a region file. `area` is empty, or two corners.
#[wasm_bindgen]
pub fn import_java(table: &[u8], bytes: &[u8], area: &[i32]) -> Result<Imported> {
    let mut options = ImportOptions::default();
    if let [from, to] = area.as_chunks::<3>().0 {
        options.java.area = Some(BlockBox::new(*from, *to));
    }
    import(table, |world| world.import(bytes, &options))
}

/// Reads a scene or a schematic, with its least corner at a cell.
#[wasm_bindgen]
pub fn import_structure(table: &[u8], bytes: &[u8], x: i32, y: i32, z: i32) -> Result<Imported> {
    import(table, |world| world.import(bytes, &ImportOptions::at([x, y, z])))
}

/// Lights, meshes and exports a world. `origin` is empty, or a cell.
#[wasm_bindgen]
pub fn export_glb(world: &[u8], ambient: f32, origin: &[i32]) -> Result<Vec<u8>> {
    let mut options = GlbOptions::default();
    options.ambient = ambient;
    options.origin = <[i32; 3]>::try_from(origin).ok().map(BlockPos::from);
    let parcel = parcel::read(world, BlockTable::new())?;
    let mut world = parcel.builder.blocks(parcel.table).meshing(true).build()?;
    world.load_sections(parcel.sections)?;
    Ok(world.export_glb(&options)?)
}

fn import(
    table: &[u8],
    read: impl FnOnce(&mut World) -> std::result::Result<ImportReport, ImportError>,
) -> Result<Imported> {
    let table = parcel::read(table, BlockTable::new())?.table;
    let mut world = World::builder().blocks(table).light(false).meshing(false).build()?;
    let report = read(&mut world)?;
    let skipped = report.skipped.iter().map(|skipped| {
        let chunk = skipped.chunk.map(|[x, z]| json!({ "x": x, "z": z }));
        json!({ "chunk": chunk, "cause": skipped.cause })
    });
    let report = json!({
        "bounds": report.bounds.map(|bounds| json!({ "min": bounds.min(), "max": bounds.max() })),
        "sections": report.sections,
        "hasSky": report.has_sky,
        "unknownBlocks": report.unknown_blocks,
        "skipped": skipped.collect::<Vec<_>>(),
        "unfinishedChunks": report.unfinished_chunks,
    });
    Ok(Imported { report: report.to_string(), parcel: parcel::write(&world, &world.sections()) })
}
