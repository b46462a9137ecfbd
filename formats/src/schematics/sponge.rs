//! Sponge schematics, versions 2 and 3.

use voxrt_core::internal::{ResolvingExt, SectionExt, StateName};
use voxrt_core::{BlockBox, BlockId, BlockTable, SECTION_VOLUME, Section, SectionPos};

use crate::error::{ImportError, foreign};
use crate::inflate::{self, GZIP_MAGIC, InflateError};
use crate::kind::FileKind;
use crate::nbt::{self, Tag};
use crate::structure::{SectionBudget, Structure, unknown_names};

/// The most bytes of NBT. Most cells take one.
const MAX_BYTES: usize = 256 << 20;

/// A varint holds seven bits in each byte, lowest first. This bit is set in all bytes but its last.
const VARINT_CONTINUES: u8 = 0x80;

fn damaged(cause: impl ToString) -> ImportError {
    ImportError::Damaged { kind: FileKind::Schem, cause: cause.to_string() }
}

pub(crate) fn read(bytes: &[u8], table: &mut BlockTable) -> Result<Structure, ImportError> {
    let mut inflated = Vec::new();
    let nbt = if bytes.first() == GZIP_MAGIC.first() {
        inflate::gzip(bytes, MAX_BYTES, &mut inflated).map_err(|error| match error {
            InflateError::TooLarge(_) | InflateError::OutOfMemory => {
                ImportError::TooLarge(error.to_string())
            }
            _ => damaged(error),
        })?;
        &inflated
    } else {
        bytes
    };
    if nbt.first() != Some(&nbt::COMPOUND) {
        return Err(foreign(nbt, "a .schem file"));
    }
    let root = Tag::root(nbt).map_err(damaged)?;
    // Version 3 wraps all in one more compound.
    let schematic = root.field("Schematic").unwrap_or(root);
    let [version, width, height, length, palette, data, blocks] = schematic.fields([
        "Version",
        "Width",
        "Height",
        "Length",
        "Palette",
        "BlockData",
        "Blocks",
    ]);
    // Other formats have a `Version` too, but no `Width`.
    let version = if width.is_some() { version.and_then(Tag::int) } else { None };
    let [palette, data] = match version {
        Some(2) => [palette, data],
        Some(3) => blocks.map_or([None; 2], |blocks| blocks.fields(["Palette", "Data"])),
        _ => return Err(unsupported(root, version)),
    };
    let [Some(width), Some(height), Some(length)] = [width, height, length].map(side) else {
        return Err(damaged("its Width, Height and Length must each be from 1 to 65535"));
    };
    let size = [width, height, length];
    let bounds = BlockBox::new([0; 3], size.map(|side| side as i32 - 1));
    let mut structure = Structure {
        sections: Vec::new(),
        bounds,
        unknown_blocks: Vec::new(),
        block_entities: Default::default(),
    };
    // Version 3 may hold biomes or entities alone.
    if version == Some(3) && blocks.is_none() {
        return Ok(structure);
    }
    let data = data.and_then(Tag::bytes).ok_or_else(|| damaged("it has no block data"))?;
    let cells = data.iter().filter(|&&byte| ends_varint(byte)).count();
    if cells as u128 != bounds.volume() {
        return Err(damaged(format_args!(
            "it is {width} x {height} x {length}, but has {cells} cells"
        )));
    }
    let palette = read_palette(palette.ok_or_else(|| damaged("it has no Palette"))?, table)?;
    structure.unknown_blocks = unknown_names(table, &palette);
    structure.sections = read_sections(data, size, &palette)?;
    Ok(structure)
}

/// A size, which is an unsigned short that NBT stores as a signed one.
fn side(tag: Option<Tag>) -> Option<usize> {
    let stored = tag?.int()?;
    let side = u16::try_from(stored).or(i16::try_from(stored).map(i16::cast_unsigned)).ok()?;
    if side == 0 { None } else { Some(side.into()) }
}

/// The error for NBT that is not a schematic of ours, which says what it seems to be.
fn unsupported(root: Tag, version: Option<i32>) -> ImportError {
    const TELLING_TAGS: [(&str, &str); 4] = [
        ("Materials", "an MCEdit .schematic"),
        ("Regions", "a Litematica file"),
        ("Data", "a world's level.dat, or another of its data files"),
        ("size", "a structure block's .nbt file"),
    ];
    let found = match version {
        Some(version) => format!("a schematic of version {version}"),
        None => {
            let told = TELLING_TAGS.into_iter().find(|(tag, _)| root.field(tag).is_some());
            told.map_or("NBT of another kind", |(_, format)| format).into()
        }
    };
    ImportError::Unsupported(format!("this is {found}, not a Sponge schematic of version 2 or 3"))
}

/// The block for each index, or `UNKNOWN` where the palette has a gap.
fn read_palette(palette: Tag, table: &mut BlockTable) -> Result<Vec<BlockId>, ImportError> {
    let mut blocks = Vec::new();
    for (name, index) in palette.entries() {
        let name = nbt::decode(name).ok_or_else(|| damaged("a name in its Palette is not text"))?;
        let index = index.int().and_then(|index| usize::try_from(index).ok());
        let index = index.filter(|&index| index < BlockTable::MAX_STATES);
        let index = index
            .ok_or_else(|| damaged(format_args!("`{name:.80}` has no valid palette index")))?;
        blocks.resize(blocks.len().max(index + 1), BlockId::UNKNOWN);
        if blocks[index] != BlockId::UNKNOWN {
            return Err(damaged(format_args!("two blocks have the palette index {index}")));
        }
        blocks[index] = table.resolve_imported(&StateName::parse(&name)?)?;
    }
    Ok(blocks)
}

/// Cuts the varints, which run along x, then z, then y, into sections.
fn read_sections(
    mut data: &[u8],
    size: [usize; 3],
    palette: &[BlockId],
) -> Result<Vec<(SectionPos, Section)>, ImportError> {
    let [width, height, length] = size;
    // How many cells of a side lie in its section with this number.
    let cells_in = |side: usize, section: usize| (side - section * 16).min(16);
    let mut sections = Vec::new();
    let mut budget = SectionBudget::default();
    let mut cells = [BlockId::AIR; SECTION_VOLUME];
    for y in 0..height.div_ceil(16) {
        let mut layers: Vec<&[u8]> =
            (0..cells_in(height, y)).map(|_| split(&mut data, width * length)).collect();
        for z in 0..length.div_ceil(16) {
            let mut rows = Vec::new();
            for (local_y, layer) in layers.iter_mut().enumerate() {
                for local_z in 0..cells_in(length, z) {
                    let first_cell = (local_y * 16 + local_z) * 16;
                    rows.push(Row { first_cell, varints: split(layer, width) });
                }
            }
            for x in 0..width.div_ceil(16) {
                let mut is_empty = true;
                for row in &mut rows {
                    for cell in &mut cells[row.first_cell..][..cells_in(width, x)] {
                        *cell = block_at(palette, varint(&mut row.varints))?;
                        is_empty &= *cell == BlockId::AIR;
                    }
                }
                if !is_empty {
                    let section = Section::from_ids(&cells);
                    budget.add_section(section.heap_bytes())?;
                    let pos = SectionPos::new(x as i32, y as i32, z as i32);
                    sections.push((pos, section));
                    cells.fill(BlockId::AIR);
                }
            }
        }
    }
    Ok(sections)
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
        _ => Err(damaged(format_args!("its Palette lacks the index {index}"))),
    }
}

#[inline]
fn ends_varint(byte: u8) -> bool {
    byte & VARINT_CONTINUES == 0
}

/// Takes `count` varints, at least one, off the front.
fn split<'a>(data: &mut &'a [u8], count: usize) -> &'a [u8] {
    let mut ends = (1..).zip(*data).filter(|(_, byte)| ends_varint(**byte));
    let (front, rest) = data.split_at(ends.nth(count - 1).map_or(data.len(), |(end, _)| end));
    *data = rest;
    front
}

/// Takes one varint off the front. One that no palette could hold reads as the greatest `u32`.
fn varint(data: &mut &[u8]) -> usize {
    let mut value = 0u64;
    for shift in (0..u32::BITS).step_by(7) {
        let Some(&byte) = data.split_off_first() else { break };
        value |= u64::from(byte & !VARINT_CONTINUES) << shift;
        if ends_varint(byte) {
            return value.min(u32::MAX.into()) as usize;
        }
    }
    u32::MAX as usize
}
