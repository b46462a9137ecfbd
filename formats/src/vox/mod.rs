//! MagicaVoxel scenes.

mod chunks;
mod colours;
mod old_materials;
mod scene;
mod texts;
pub(crate) mod write;
mod written_palette;

use dot_vox::Model;
use foldhash::HashMap;
use voxrt_core::{BlockBox, BlockPos, BlockTable, SECTION_VOLUME, Section};

pub(crate) use self::chunks::MAGIC;
use self::colours::add_colour;
use crate::error::ImportError;
use crate::structure::{SectionBudget, Structure};

/// The most voxels in a scene, counting a model each time that it is placed.
const MAX_VOXELS: u64 = 1 << 28;
/// What a section takes once it has a voxel: a bit for each cell.
const LEAST_ARRAY_BYTES: usize = SECTION_VOLUME / 8;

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
    let shift = placed.min().to_array().map(|coordinate| -coordinate);

    // The block for each entry of the palette that has been used.
    let mut blocks = [None; 256];
    let mut sections = Vec::new();
    let mut budget = SectionBudget::default();
    // Where each section is in `sections`. Voxels in a row mostly share one, so the last is kept.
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
                budget.add_section(LEAST_ARRAY_BYTES)?;
                sections.push((pos, Section::default()));
            }
            sections[slot].1.set(cell.local(), block);
            last = Some((pos, slot));
        }
    }
    let bounds = BlockBox::new(BlockPos::default(), placed.max().offset(shift));
    Ok(Structure::new(sections, bounds))
}

/// The least and greatest coordinates of a model's voxels.
fn extent(model: &Model) -> [[u8; 3]; 2] {
    let mut least = [u8::MAX; 3];
    let mut greatest = [0; 3];
    for voxel in &model.voxels {
        for (axis, coordinate) in [voxel.x, voxel.y, voxel.z].into_iter().enumerate() {
            least[axis] = least[axis].min(coordinate);
            greatest[axis] = greatest[axis].max(coordinate);
        }
    }
    [least, greatest]
}
