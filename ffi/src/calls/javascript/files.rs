//! This module's half of an import, of the export and of loading resources. The package's other modules
//! do the other.

use sha2::{Digest, Sha256};
use voxrt::internal::{GlbParts, import_decoded};

use crate::calls::prelude::*;

pub fn detected_kind(detected: &[u8], kind: Out<FileKind>) -> Result {
    kind.set(voxrt::internal::detected_kind(detected)?)
}

pub fn sha256(bytes: &[u8], hash: Out<Bytes>) -> Result {
    hash.set(Bytes(Sha256::digest(bytes).to_vec()))
}

pub fn world_import_request(world: &World, options: ImportDef, request: Out<Bytes>) -> Result {
    request.set(Bytes(voxrt::internal::import_request(world, &options.options())))
}

/// Which Java world lies under a world's edits, if one does.
pub fn world_java_base(world: &World, base: Out<Bytes>) -> Result {
    base.set(Bytes(voxrt::internal::java_base_bytes(world)))
}

pub fn world_import_decoded(
    world: &mut World,
    decoded: &[u8],
    report: Out<ImportReport>,
) -> Result {
    check_headroom()?;
    report.set(import_decoded(world, decoded)?)
}

pub fn world_export_request(
    world: &World,
    format: ModelFormat,
    options: ExportDef,
    request: Out<Bytes>,
) -> Result {
    check_headroom()?;
    request.set(Bytes(voxrt::internal::export_request(world, format, options.area)?))
}

pub fn world_glb_parts(
    world: &mut World,
    options: GlbOptions,
    outline: Out<Bytes>,
    quads: Out<Bytes>,
    tiles: Out<Bytes>,
) -> Result {
    check_headroom()?;
    let parts = GlbParts::of_world(world, &options)?;
    outline.set(Bytes(parts.outline()))?;
    quads.set(Bytes(parts.quads))?;
    tiles.set(Bytes(bytemuck::cast_slice(&parts.tiles).to_vec()))
}

/// With no bytes, the blocks get their own looks back.
pub fn world_dress(world: &mut World, decoded: &[u8], report: Out<ResourceReport>) -> Result {
    check_headroom()?;
    report.set(voxrt::internal::dress_with_decoded(world, decoded)?)
}
