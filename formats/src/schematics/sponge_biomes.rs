//! The biomes of a Sponge schematic: one for each column in version 2, and for each cell in 3.

use foldhash::HashMap;
use voxrt_core::{Biomes, BlockBox};
use voxrt_runtime::internal::check_allocatable;

use super::varints;
use crate::error::ImportError;
use crate::model_biomes::ModelBiomes;
use crate::nbt::{self, Tag};
use crate::old::upgraded_biome;
use crate::structure::MAX_SECTIONS;

/// The most entries that are read of a palette.
const MAX_PALETTE_ENTRIES: usize = 1 << 16;

/// Damaged biomes are `None`: the blocks are worth having without them.
pub(super) fn read(
    root: Tag<'_>,
    size: [usize; 3],
    data_version: i32,
) -> Result<Option<ModelBiomes>, ImportError> {
    let [of_cells, metadata, column_palette, column_data] =
        root.fields(["Biomes", "Metadata", "BiomePalette", "BiomeData"]);
    // Our own files are of version 2, and have version 3's tag in their metadata.
    let of_cells = of_cells.or_else(|| metadata?.field("voxrt")?.field("Biomes"));
    let [palette, data] = match of_cells.filter(|tag| tag.compound_bytes().is_some()) {
        Some(biomes) => biomes.fields(["Palette", "Data"]),
        None => [column_palette, column_data],
    };
    let (Some(palette), Some(mut data)) = (palette, data.and_then(Tag::bytes)) else {
        return Ok(None);
    };
    let bounds = BlockBox::new([0; 3], size.map(|side| side as i32 - 1));
    let count = varints::count(data);
    if count as u128 != bounds.volume() && count != size[0] * size[2] {
        return Ok(None);
    }
    if bounds.section_count() > MAX_SECTIONS as u128 {
        let cause = format!("its biomes lie in over {MAX_SECTIONS} sections");
        return Err(ImportError::TooLarge(cause));
    }
    let entries = palette.entries().take(MAX_PALETTE_ENTRIES);
    let palette: HashMap<usize, &[u8]> =
        entries.filter_map(|(name, index)| Some((index.int()? as usize, name))).collect();

    check_allocatable(count)?;
    let mut indices = Vec::with_capacity(count);
    let mut names = Vec::new();
    // The palette may list all biomes of a game, so only those in use get an index of ours.
    let mut own_indices = HashMap::default();
    for _ in 0..count {
        let stored = varints::take(&mut data);
        if let Some(&own) = own_indices.get(&stored) {
            indices.push(own);
            continue;
        }
        let Some(name) = palette.get(&stored).and_then(|name| nbt::decode(name)) else {
            return Ok(None);
        };
        let name = upgraded_biome(&name, data_version);
        let Ok(biomes) = Biomes::uniform(name) else { return Ok(None) };
        let Ok(own) = u8::try_from(names.len()) else {
            return Err(ImportError::TooLarge(format!("it has over {} biomes", names.len())));
        };
        names.extend(biomes.to_palette().0.into_iter().map(String::from));
        own_indices.insert(stored, own);
        indices.push(own);
    }
    Ok(Some(ModelBiomes { size, names, indices }))
}
