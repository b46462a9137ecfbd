//! The biomes of a schematic. It has one for each cell, where a world has one for each 4×4×4.

use voxrt_core::{Biomes, BlockBox, BlockPos, LocalPos, SectionPos};
use voxrt_runtime::WorldError;
use voxrt_runtime::internal::check_allocatable;

/// About the most bytes that the biomes of a section take.
const SECTION_BYTES: usize = 256;

/// The biomes in a box whose least corner is the origin.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ModelBiomes {
    pub size: [usize; 3],
    pub names: Vec<String>,
    /// Into the names, along x, then z, then y. If there is one layer, it holds for every height.
    pub indices: Vec<u8>,
}

impl ModelBiomes {
    /// The name of the biome in a cell of the box.
    pub fn get(&self, cell: BlockPos) -> &str {
        &self.names[usize::from(self.index_at(cell.to_array()))]
    }

    /// That of the nearest cell of the box.
    fn index_at(&self, cell: [i32; 3]) -> u8 {
        let [x, y, z] = [0, 1, 2].map(|axis| (cell[axis].max(0) as usize).min(self.size[axis] - 1));
        let [width, _, length] = self.size;
        let layer = if self.indices.len() == width * length { 0 } else { y };
        self.indices[(layer * length + z) * width + x]
    }

    /// The biomes of each section of a world that the box touches if its least corner is `at`, sorted.
    /// Each 4×4×4 cells take those of their first cell in the box.
    pub fn placed(&self, at: BlockPos) -> Result<Vec<(SectionPos, Biomes)>, WorldError> {
        let area = BlockBox::new(at.checked()?, at.offset(self.size.map(|side| side as i32 - 1)));
        check_allocatable((area.section_count() as usize).saturating_mul(SECTION_BYTES))?;
        let names = Vec::from_iter(self.names.iter().map(String::as_str));
        let mut placed: Vec<(SectionPos, Biomes)> = Vec::new();
        for pos in area.sections() {
            let indices = std::array::from_fn(|index| {
                let [x, z, y] = [index % 4, index / 4 % 4, index / 16].map(|step| 4 * step);
                let cell = pos.block(LocalPos::new(x, y, z));
                self.index_at([cell.x - at.x, cell.y - at.y, cell.z - at.z])
            });
            placed.push((pos, Biomes::from_palette(&names, &indices)?));
        }
        placed.sort_unstable_by_key(|(pos, _)| *pos);
        Ok(placed)
    }
}
