//! MagicaVoxel scenes.

mod chunks;
mod scene;

use dot_vox::{DotVoxData, Model};
use foldhash::HashMap;
use voxrt_core::{BlockBox, BlockId, BlockPos, BlockTable, Material, Section};

use crate::structure::check_section_count;
use crate::{FileKind, ImportError, Structure};

/// The most voxels in a scene, counting a model each time that it is placed.
const MAX_VOXELS: u64 = 1 << 28;

fn damaged(cause: impl ToString) -> ImportError {
    ImportError::Damaged { kind: FileKind::Vox, cause: cause.to_string() }
}

pub(crate) fn read(bytes: &[u8], table: &mut BlockTable) -> Result<Structure, ImportError> {
    let (file, node_ids) = chunks::parse(bytes)?;
    let mut instances = scene::instances(&file, &node_ids)?;
    instances.retain(|instance| !file.models[instance.model].voxels.is_empty());
    let voxels = instances.iter().map(|instance| file.models[instance.model].voxels.len() as u64);
    if voxels.sum::<u64>() > MAX_VOXELS {
        return Err(ImportError::TooLarge(format!("the scene has over {MAX_VOXELS} voxels")));
    }
    let extents: Vec<[[u8; 3]; 2]> = file.models.iter().map(extent).collect();
    let placed = instances.iter().map(|instance| {
        let [least, greatest] = extents[instance.model].map(|corner| instance.cell(corner));
        BlockBox::new(least, greatest)
    });
    let placed = placed.reduce(BlockBox::union).unwrap_or(BlockBox::new([0; 3], [0; 3]));
    let shift = placed.min().to_array().map(|c| -c);

    let mut blocks = [None; 256];
    let mut sections = Vec::new();
    let mut slots = HashMap::default();
    let mut last = None;
    for instance in &instances {
        for voxel in &file.models[instance.model].voxels {
            let block = match &mut blocks[usize::from(voxel.i)] {
                Some(block) => *block,
                unused => *unused.insert(add_colour(&file, voxel.i, table)?),
            };
            let cell = instance.cell([voxel.x, voxel.y, voxel.z]).offset(shift);
            let pos = cell.section();
            let slot = match last {
                Some((last, slot)) if last == pos => slot,
                _ => *slots.entry(pos).or_insert(sections.len()),
            };
            if slot == sections.len() {
                sections.push((pos, Section::default()));
                check_section_count(sections.len())?;
            }
            sections[slot].1.set(cell.local(), block);
            last = Some((pos, slot));
        }
    }
    let bounds = BlockBox::new(BlockPos::default(), placed.max().offset(shift));
    Ok(Structure { sections, bounds, unknown_blocks: Vec::new() })
}

/// The least and greatest coordinates of a model's voxels.
fn extent(model: &Model) -> [[u8; 3]; 2] {
    model.voxels.iter().fold([[u8::MAX; 3], [0; 3]], |[min, max], voxel| {
        let at = [voxel.x, voxel.y, voxel.z];
        [[0, 1, 2].map(|i| min[i].min(at[i])), [0, 1, 2].map(|i| max[i].max(at[i]))]
    })
}

/// The state for an entry of the palette. The file's voxels and materials count entries from 1.
fn add_colour(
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
    let glass = |clearness: f32| (Material::Glass, 255 - (clearness * 255.0).min(223.0) as u8);
    let (material, alpha) = match text("_type") {
        Some("_glass") => glass(figure(&["_trans", "_alpha", "_weight"], 1.0).unwrap_or(0.5)),
        Some("_blend") => match figure(&["_trans", "_alpha"], 1.0) {
            Some(clearness) if clearness > 0.0 => glass(clearness),
            _ => (Material::Matte, 255),
        },
        Some("_emit") => {
            let strength = figure(&["_emit", "_weight"], 1.0).unwrap_or(0.0);
            let power = 1.0 + figure(&["_flux"], 4.0).unwrap_or(0.0);
            (Material::Emissive((15.0 * strength * power).ceil().min(15.0) as u8), 255)
        }
        _ => (Material::Matte, 255),
    };
    Ok(table.add_colour([colour.r, colour.g, colour.b, alpha], material)?)
}
