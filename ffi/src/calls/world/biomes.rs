//! Biomes, and the colours that they give.

use std::ffi::c_char;

use voxrt::Biomes;

use crate::calls::blocks::set_text;
use crate::calls::prelude::*;

/// The biomes in a section: one for each 4 by 4 by 4 cells.
pub const VXR_SECTION_BIOMES: usize = 64;

fn if_known<T>(value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::nothing(VXR_ERROR_NOT_LOADED, "the cell is unknown"))
}

impl SectionData {
    /// The biomes that it gives, if any.
    pub(crate) fn biomes(&self) -> Result<Option<Biomes>> {
        let names = Vec::from_iter(self.biome_names.iter().flatten().map(String::as_str));
        let indices = match (&names[..], &self.biome_indices) {
            ([], None) => return Ok(None),
            ([_], None) => &[0; VXR_SECTION_BIOMES],
            (_, indices) => exactly("biome indices", indices.as_deref().unwrap_or_default())?,
        };
        Ok(Some(Biomes::from_palette(&names, indices)?))
    }
}

/// Lists the names of the built-in biomes, sorted.
pub fn world_biome_names(world: &World, out: List<String>) -> Result {
    out.set(Vec::from_iter(world.biome_names()))
}

/// The name of the biome at a cell, as a list of at most 256 bytes that includes the NUL. It is
/// "plains" where none has been given. It gives VXR_ERROR_NOT_LOADED if the cell is unknown.
pub fn world_get_biome(world: &World, cell: BlockPos, out: List<c_char>) -> Result {
    set_text(out, if_known(world.get_biome(cell))?.into())
}

/// The colour that grass, foliage or water has in a cell, blended as in meshes, as sRGB in
/// 0x00RRGGBB. It fails as vxr_world_get_biome does.
pub fn world_get_tint(world: &World, cell: BlockPos, tint: BiomeTint, rgb: OrNull<u32>) -> Result {
    let [red, green, blue] = if_known(world.get_tint(cell, tint))?;
    rgb.set(u32::from_be_bytes([0, red, green, blue]))
}

/// Sets the biome between two corners, both included. Biomes are kept for each 4 by 4 by 4 cells, so
/// the box grows to that grid. A name that is not built in needs a namespace, as in "mymod:glade".
pub fn world_fill_biome(world: &mut World, from: BlockPos, to: BlockPos, biome: &str) -> Result {
    Ok(world.fill_biome(from, to, biome)?)
}

/// Has the borders between biomes fray as they do in a Java world with this seed. Terrain and
/// imports set it themselves.
pub fn world_set_biome_seed(world: &mut World, seed: Wide) -> Result {
    Ok(world.set_biome_seed(seed))
}
