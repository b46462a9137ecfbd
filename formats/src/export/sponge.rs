//! Writes a Sponge schematic of version 2, which more programs read than version 3.
//!
//! Version 2 has one biome for each column. Where they change with height, version 3's tag for them
//! goes into the metadata too, which other readers pass over.

use voxrt_core::internal::BiomesExt;
use voxrt_core::{Biomes, BlockBox, BlockPos, Section};
use voxrt_runtime::internal::check_allocatable;

use super::game_model::{GameModel, with_namespace};
use super::{ExportError, Model};
use crate::nbt::{self, Compound};
use crate::schematics::varints;

/// The most biomes that we read in one file.
const MAX_BIOMES: usize = 256;

pub(super) fn nbt(game: &GameModel) -> Result<Vec<u8>, ExportError> {
    let [width, height, length] = game.model.size();
    // Blocks and biomes are each listed, and then copied into bytes that double as they grow.
    check_allocatable(6 * width * height * length + 2 * game.bytes_besides_cells())?;
    let mut data = Vec::with_capacity(width * height * length);
    game.for_each_index(|_, index| varints::put(&mut data, index));
    let biomes = WrittenBiomes::of(game.model)?;

    Ok(nbt::write("Schematic", |root| {
        root.int("Version", 2);
        root.int("DataVersion", game.data_version);
        for (name, side) in [("Width", width), ("Height", height), ("Length", length)] {
            root.short(name, (side as u16).cast_signed());
        }
        root.int_array("Offset", &[0; 3]);
        root.int("PaletteMax", game.palette.len() as i32);
        root.compound("Palette", |palette| write_palette(&game.palette, palette));
        root.byte_array("BlockData", &data);
        root.list("BlockEntities", |list| {
            for placed in &game.block_entities {
                list.compound(|tags| {
                    tags.int_array("Pos", &placed.offset);
                    placed.write_id("Id", tags);
                    placed.entity.write_tags(tags);
                });
            }
        });
        if let Some(biomes) = &biomes {
            biomes.write(root);
        }
    }))
}

fn write_palette(names: &[&str], into: &mut Compound<'_>) {
    names.iter().zip(0..).for_each(|(name, index)| into.int(&with_namespace(name), index));
}

/// The biomes of a model, as varints.
struct WrittenBiomes<'a> {
    /// Sorted.
    names: Vec<&'a str>,
    of_columns: Vec<u8>,
    /// Unless each layer is as the columns are.
    of_cells: Option<Vec<u8>>,
}

impl<'a> WrittenBiomes<'a> {
    /// `None` if no section of the model has any.
    fn of(model: &'a Model) -> Result<Option<Self>, ExportError> {
        let mut names = model.biome_names();
        if names.is_empty() {
            return Ok(None);
        }
        let has_biomes = |pos| model.section(pos).is_some_and(|it| it.biomes().is_some());
        if !model.bounds.sections().all(has_biomes) {
            names.extend(Biomes::plains().to_palette().0);
            names.sort_unstable();
            names.dedup();
        }
        model.format.check_count("biomes", names.len(), MAX_BIOMES)?;
        let put = |data: &mut Vec<u8>, cell: BlockPos, section: Option<&Section>| {
            let name =
                section.and_then(Section::biomes).unwrap_or(Biomes::plains()).get(cell.local());
            varints::put(data, names.partition_point(|&known| known < name) as u32);
        };

        let (min, max) = (model.bounds.min(), model.bounds.max());
        let layer_at = |y: i32| BlockBox::new([min.x, y, min.z], [max.x, y, max.z]);
        let mut of_columns = Vec::new();
        for top in layer_at(max.y).cells() {
            // A column has the biome of its highest cell that has been given one.
            let sections = (min.section().y..=max.section().y).rev();
            let highest =
                sections.map(|y| top.section().column().section(y)).find(|&pos| has_biomes(pos));
            let cell =
                BlockPos { y: highest.map_or(max.y, |pos| pos.blocks().max().y.min(max.y)), ..top };
            put(&mut of_columns, cell, model.section(cell.section()));
        }
        let mut of_cells = Vec::new();
        let mut layer = Vec::new();
        let mut changes_with_height = false;
        for y in min.y..=max.y {
            // A biome holds for four layers.
            if y == min.y || y % 4 == 0 {
                layer.clear();
                model.for_each_cell(layer_at(y), |cell, section| put(&mut layer, cell, section));
                changes_with_height |= layer != of_columns;
            }
            of_cells.extend_from_slice(&layer);
        }
        Ok(Some(Self { names, of_columns, of_cells: changes_with_height.then_some(of_cells) }))
    }

    fn write(&self, root: &mut Compound<'_>) {
        root.int("BiomePaletteMax", self.names.len() as i32);
        root.compound("BiomePalette", |palette| write_palette(&self.names, palette));
        root.byte_array("BiomeData", &self.of_columns);
        let Some(of_cells) = &self.of_cells else { return };
        let write_cells = |biomes: &mut Compound<'_>| {
            biomes.compound("Palette", |palette| write_palette(&self.names, palette));
            biomes.byte_array("Data", of_cells);
        };
        root.compound("Metadata", |metadata| {
            metadata.compound("voxrt", |own| own.compound("Biomes", write_cells));
        });
    }
}
