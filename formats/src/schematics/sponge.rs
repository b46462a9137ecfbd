//! Sponge schematics, versions 1 to 3, which WorldEdit writes as `.schem`.

use voxrt_core::{BlockBox, BlockId, BlockTable, SECTION_VOLUME, Section, SectionPos};

use super::canvas::Canvas;
use super::{Reading, damaged, items_of, sponge_biomes, three_numbers, varints};
use crate::error::ImportError;
use crate::kind::FileKind;
use crate::nbt::{self, Tag};
use crate::old::SavedState;
use crate::structure::Structure;
use crate::versions::{V1_12, V1_13, V1_14};

/// Parts of the names of common blocks that came after 1.13.
const LATER_WORDS: [&str; 14] = [
    "smooth_stone_slab",
    "oak_sign",
    "oak_wall_sign",
    "andesite_s",
    "brick_wall",
    "minecraft:lantern",
    "barrel",
    "campfire",
    "bamboo",
    "blackstone",
    "crimson",
    "warped",
    "copper",
    "deepslate",
];

pub(super) fn read<'nbt>(
    root: Tag<'nbt>,
    mut reading: Reading<'_, 'nbt>,
) -> Result<Structure, ImportError> {
    let [version, data_version, blocks, entities] =
        root.fields(["Version", "DataVersion", "Blocks", "Entities"]);
    let blocks = blocks.filter(|blocks| blocks.compound_bytes().is_some());
    let version = version.and_then(Tag::int).unwrap_or(if blocks.is_some() { 3 } else { 1 });
    let names = |data| ["Palette", data, "BlockEntities", "TileEntities"];
    let [palette, data, block_entities, tile_entities] = match version {
        1 | 2 => root.fields(names("BlockData")),
        3 => blocks.map_or([None; 4], |blocks| blocks.fields(names("Data"))),
        _ => {
            return Err(ImportError::Unsupported(format!(
                "this is a schematic of version {version}, not a Sponge schematic of version 1, 2 or 3"
            )));
        }
    };
    reading.set_data_version(data_version, || likely_data_version(palette));
    let size = reading.size_of(root)?;
    let bounds = BlockBox::new([0; 3], size.map(|side| side as i32 - 1));

    // Version 3 may hold biomes or entities alone.
    if version < 3 || blocks.is_some() {
        let data = data.and_then(Tag::bytes);
        let data = data.ok_or_else(|| reading.damaged("it has no block data"))?;
        reading.check_cell_count(size, varints::count(data))?;
        let palette = palette.ok_or_else(|| reading.damaged("it has no Palette"))?;
        let palette = read_palette(palette, &mut reading)?;
        read_sections(data, size, &palette, &mut reading.canvas)?;
    }
    for entity in items_of(block_entities.or(tile_entities)) {
        let [offset, id, own_id, inner] = entity.fields(["Pos", "Id", "id", "Data"]);
        // Version 3 keeps an entity's own tags apart.
        let inner = inner.filter(|inner| version == 3 && inner.compound_bytes().is_some());
        let id = id.or(own_id).or_else(|| inner?.field("id"));
        let offset = three_numbers(offset.unwrap_or(entity));
        reading.add_block_entity(bounds, offset, inner.unwrap_or(entity), id)?;
    }
    reading.leave_out_entities(entities);
    let biomes = sponge_biomes::read(root, size, reading.data_version)?;
    Ok(Structure { biomes, ..reading.finish(bounds)? })
}

/// That of a file that has none, as version 1 did not: 1.13's, unless its palette shows otherwise.
/// It matters most for `stone_slab`, which was another block in each of these.
fn likely_data_version(palette: Option<Tag<'_>>) -> i32 {
    let has_any = |words: &[&str]| {
        let names = palette.into_iter().flat_map(Tag::entries);
        let names = names.filter_map(|(name, _)| nbt::decode(name));
        let mut of_the_game = names.filter(|name| name.starts_with("minecraft:"));
        of_the_game.any(|name| words.iter().any(|word| name.contains(word)))
    };
    if has_any(&["variant=", "color="]) {
        V1_12
    } else if has_any(&LATER_WORDS) {
        V1_14
    } else {
        V1_13
    }
}

/// The block for each index, or `UNKNOWN` where the palette has a gap.
fn read_palette(palette: Tag, reading: &mut Reading) -> Result<Vec<BlockId>, ImportError> {
    let mut blocks = Vec::new();
    for (name, index) in palette.entries() {
        let name = nbt::decode(name);
        let name = name.ok_or_else(|| reading.damaged("a name in its Palette is not text"))?;
        let index = index.int().and_then(|index| usize::try_from(index).ok());
        let Some(index) = index.filter(|&index| index < BlockTable::MAX_STATES) else {
            return Err(reading.damaged(format_args!("`{name:.80}` has no valid palette index")));
        };
        blocks.resize(blocks.len().max(index + 1), BlockId::UNKNOWN);
        if blocks[index] != BlockId::UNKNOWN {
            return Err(reading.damaged(format_args!("two blocks have the palette index {index}")));
        }
        blocks[index] = reading.block(SavedState::parse(&name)?)?;
    }
    Ok(blocks)
}

/// Cuts the varints, which run along x, then z, then y, into sections.
fn read_sections(
    mut data: &[u8],
    size: [usize; 3],
    palette: &[BlockId],
    canvas: &mut Canvas,
) -> Result<(), ImportError> {
    let [width, height, length] = size;
    // How many cells of a side lie in its section with this number.
    let cells_in = |side: usize, section: usize| (side - section * 16).min(16);
    let mut cells = [BlockId::AIR; SECTION_VOLUME];
    for y in 0..height.div_ceil(16) {
        let mut layers: Vec<&[u8]> =
            (0..cells_in(height, y)).map(|_| varints::split(&mut data, width * length)).collect();
        for z in 0..length.div_ceil(16) {
            let mut rows = Vec::new();
            for (local_y, layer) in layers.iter_mut().enumerate() {
                for local_z in 0..cells_in(length, z) {
                    let first_cell = (local_y * 16 + local_z) * 16;
                    rows.push(Row { first_cell, varints: varints::split(layer, width) });
                }
            }
            for x in 0..width.div_ceil(16) {
                let mut is_empty = true;
                for row in &mut rows {
                    for cell in &mut cells[row.first_cell..][..cells_in(width, x)] {
                        *cell = block_at(palette, varints::take(&mut row.varints))?;
                        is_empty &= *cell == BlockId::AIR;
                    }
                }
                if !is_empty {
                    let pos = SectionPos::new(x as i32, y as i32, z as i32);
                    canvas.put(pos, Section::from_ids(&cells))?;
                    cells.fill(BlockId::AIR);
                }
            }
        }
    }
    Ok(())
}

/// One line of cells along x, through the whole width of the schematic.
struct Row<'a> {
    /// Where it starts in each section that it passes through.
    first_cell: usize,
    /// Those that are still to read.
    varints: &'a [u8],
}

#[inline]
fn block_at(palette: &[BlockId], index: usize) -> Result<BlockId, ImportError> {
    match palette.get(index) {
        Some(&block) if block != BlockId::UNKNOWN => Ok(block),
        _ => Err(damaged(FileKind::Schem, format_args!("its Palette lacks the index {index}"))),
    }
}
