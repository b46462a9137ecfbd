//! Sponge schematics, versions 2 and 3.

use voxrt_core::{BlockBox, BlockId, BlockTable, SECTION_VOLUME, Section, SectionPos};

use crate::detect::foreign;
use crate::inflate::{self, InflateError};
use crate::nbt::Tag;
use crate::structure::{check_section_count, unknown_names};
use crate::{FileKind, ImportError, Structure};

/// The most bytes of NBT. Most cells take one.
const MAX_BYTES: usize = 256 << 20;

fn damaged(cause: impl ToString) -> ImportError {
    ImportError::Damaged { kind: FileKind::Schem, cause: cause.to_string() }
}

pub(crate) fn read(bytes: &[u8], table: &mut BlockTable) -> Result<Structure, ImportError> {
    let mut inflated = Vec::new();
    let nbt = match bytes {
        [0x1f, ..] => match inflate::gzip(bytes, MAX_BYTES, &mut inflated) {
            Ok(()) => &inflated,
            Err(error @ InflateError::TooLarge(_)) => {
                return Err(ImportError::TooLarge(error.to_string()));
            }
            Err(error) => return Err(damaged(error)),
        },
        _ => bytes,
    };
    if nbt.first() != Some(&10) {
        return Err(foreign(nbt, "a .schem file"));
    }
    let root = Tag::root(nbt).map_err(damaged)?;
    let schematic = root.fields(["Schematic"])[0].unwrap_or(root);
    let [version, width, height, length, palette, data, blocks] = schematic.fields([
        "Version",
        "Width",
        "Height",
        "Length",
        "Palette",
        "BlockData",
        "Blocks",
    ]);
    let [palette, data] = match (version.and_then(Tag::int), width) {
        (Some(2), Some(_)) => [palette, data],
        (Some(3), Some(_)) => blocks.map_or([None; 2], |blocks| blocks.fields(["Palette", "Data"])),
        (version, _) => return Err(unsupported(root, version.filter(|_| width.is_some()))),
    };
    // Sizes are unsigned shorts, which NBT stores as signed ones.
    let size = [width, height, length].map(|tag| match tag?.int()? {
        size @ -0x8000..=0xffff if size != 0 => Some(usize::from(size as u16)),
        _ => None,
    });
    let [Some(width), Some(height), Some(length)] = size else {
        return Err(damaged("its Width, Height and Length must each be from 1 to 65535"));
    };
    let size = [width, height, length];
    let bounds = BlockBox::new([0; 3], size.map(|side| side as i32 - 1));
    let mut structure = Structure { sections: Vec::new(), bounds, unknown_blocks: Vec::new() };
    // Version 3 may hold biomes or entities alone.
    if version.and_then(Tag::int) == Some(3) && blocks.is_none() {
        return Ok(structure);
    }
    let data = data.and_then(Tag::bytes).ok_or_else(|| damaged("it has no block data"))?;
    let cells = data.iter().filter(|&&byte| byte < 0x80).count();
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

fn unsupported(root: Tag, version: Option<i32>) -> ImportError {
    let found = match (version, root.fields(["Materials", "Regions", "Data", "size"])) {
        (Some(version), _) => format!("a schematic of version {version}"),
        (_, [Some(_), ..]) => "an MCEdit .schematic".into(),
        (_, [_, Some(_), ..]) => "a Litematica file".into(),
        (_, [_, _, Some(_), _]) => "a world's level.dat, or another of its data files".into(),
        (_, [.., Some(_)]) => "a structure block's .nbt file".into(),
        _ => "NBT of another kind".into(),
    };
    ImportError::Unsupported(format!("this is {found}, not a Sponge schematic of version 2 or 3"))
}

/// The block for each index, or `UNKNOWN` where the palette has a gap.
fn read_palette(palette: Tag, table: &mut BlockTable) -> Result<Vec<BlockId>, ImportError> {
    let mut blocks = Vec::new();
    for (name, index) in palette.entries() {
        let name = String::from_utf8_lossy(name);
        let index = index.int().and_then(|index| usize::try_from(index).ok());
        let index = index.filter(|&index| index < BlockTable::MAX_STATES);
        let index = index
            .ok_or_else(|| damaged(format_args!("`{name:.80}` has no valid palette index")))?;
        blocks.resize(blocks.len().max(index + 1), BlockId::UNKNOWN);
        if std::mem::replace(&mut blocks[index], table.resolve_imported(&name)?) != BlockId::UNKNOWN
        {
            return Err(damaged(format_args!("two blocks have the palette index {index}")));
        }
    }
    Ok(blocks)
}

/// Cuts the varints, which run along x, then z, then y, into sections.
fn read_sections(
    mut data: &[u8],
    [width, height, length]: [usize; 3],
    palette: &[BlockId],
) -> Result<Vec<(SectionPos, Section)>, ImportError> {
    let part = |side: usize, index: usize| (side - index * 16).min(16);
    let mut sections = Vec::new();
    let mut cells = [BlockId::AIR; SECTION_VOLUME];
    for y in 0..height.div_ceil(16) {
        let mut layers: Vec<&[u8]> =
            (0..part(height, y)).map(|_| split(&mut data, width * length)).collect();
        for z in 0..length.div_ceil(16) {
            // Each row's place in a section, and its varints that are still to read.
            let mut rows = Vec::new();
            for (up, layer) in layers.iter_mut().enumerate() {
                rows.extend(
                    (0..part(length, z)).map(|row| (up * 256 + row * 16, split(layer, width))),
                );
            }
            for x in 0..width.div_ceil(16) {
                let mut is_empty = true;
                for (start, row) in &mut rows {
                    for cell in &mut cells[*start..][..part(width, x)] {
                        let index = varint(row);
                        let block = palette.get(index).filter(|&&block| block != BlockId::UNKNOWN);
                        *cell = *block.ok_or_else(|| {
                            damaged(format_args!("its Palette lacks the index {index}"))
                        })?;
                        is_empty &= *cell == BlockId::AIR;
                    }
                }
                if !is_empty {
                    let pos = SectionPos::new(x as i32, y as i32, z as i32);
                    sections.push((pos, Section::from_ids(&cells)));
                    check_section_count(sections.len())?;
                    cells.fill(BlockId::AIR);
                }
            }
        }
    }
    Ok(sections)
}

/// Takes `count` varints, at least one, off the front.
fn split<'a>(data: &mut &'a [u8], count: usize) -> &'a [u8] {
    let mut ends = (1..).zip(*data).filter(|(_, byte)| **byte < 0x80);
    let (front, rest) = data.split_at(ends.nth(count - 1).map_or(data.len(), |(end, _)| end));
    *data = rest;
    front
}

/// Takes one varint off the front. One that no palette could hold reads as the greatest `u32`.
fn varint(data: &mut &[u8]) -> usize {
    let mut value = 0u64;
    for shift in (0..35).step_by(7) {
        let Some(&byte) = data.split_off_first() else { break };
        value |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return value.min(u32::MAX.into()) as usize;
        }
    }
    u32::MAX as usize
}
