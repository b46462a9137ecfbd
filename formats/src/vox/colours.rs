//! Turns a `.vox` file's colours and materials into blocks.

use dot_vox::DotVoxData;
use voxrt_core::internal::ResolvingExt;
use voxrt_core::{BlockId, BlockTable, Material};

use super::chunks::damaged;
use crate::error::ImportError;

const OPAQUE: u8 = u8::MAX;
/// Even the clearest glass keeps this alpha, so that it can be seen.
const MIN_GLASS_ALPHA: u8 = 32;
const MAX_LIGHT: f32 = 15.0;

/// The state for an entry of the palette. The file's voxels and materials count entries from 1.
pub(super) fn add_colour(
    file: &DotVoxData,
    entry: u8,
    table: &mut BlockTable,
) -> Result<BlockId, ImportError> {
    let colour = file.palette.get(usize::from(entry));
    let colour = colour.ok_or_else(|| damaged("its RGBA chunk lacks a colour that is used"))?;
    let properties = file.materials.iter().rfind(|material| material.id == u32::from(entry) + 1);
    let text = |key: &str| Some(properties?.properties.get(key)?.trim());
    // Older versions keep the main figure of every material in `_weight`.
    let figure = |keys: &[&str], max: f32| {
        let found = keys.iter().find_map(|key| text(key)?.parse::<f32>().ok());
        found.filter(|figure| figure.is_finite()).map(|figure| figure.clamp(0.0, max))
    };
    let glass = |clearness: f32| {
        let alpha = OPAQUE - (clearness * f32::from(OPAQUE)) as u8;
        (Material::Glass, alpha.max(MIN_GLASS_ALPHA))
    };
    let (material, alpha) = match text("_type") {
        Some("_glass") => glass(figure(&["_trans", "_alpha", "_weight"], 1.0).unwrap_or(0.5)),
        Some("_blend") => match figure(&["_trans", "_alpha"], 1.0) {
            Some(clearness) if clearness > 0.0 => glass(clearness),
            _ => (Material::Matte, OPAQUE),
        },
        Some("_emit") => {
            let strength = figure(&["_emit", "_weight"], 1.0).unwrap_or(0.0);
            let power = 1.0 + figure(&["_flux"], 4.0).unwrap_or(0.0);
            (Material::Emissive((MAX_LIGHT * strength * power).ceil().min(MAX_LIGHT) as u8), OPAQUE)
        }
        _ => (Material::Matte, OPAQUE),
    };
    Ok(table.add_colour([colour.r, colour.g, colour.b, alpha], material)?)
}
