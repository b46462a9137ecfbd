//! Flat arrays, to and from the runtime's types.

use voxrt::{BlockBox, BlockId, Light, Section, SectionPos};

use crate::error::{Error, Result};

/// The most cells that one array may hold, so that asking for it cannot exhaust the memory.
const MAX_CELLS: u128 = 1 << 26;

pub fn sized<T: Copy, const N: usize>(name: &str, items: &[T]) -> Result<[T; N]> {
    let wrong =
        |_| Error::invalid(&format_args!("{name} must have {N} items, not {}", items.len()));
    items.try_into().map_err(wrong)
}

/// One of a list of choices, by its place.
pub fn choice<T: Copy>(choices: &[T], index: u32) -> Result<T> {
    choices.get(index as usize).copied().ok_or_else(|| Error::invalid(&"no such choice"))
}

pub fn area(corners: &[i32]) -> Result<BlockBox> {
    let [x, y, z, to @ ..] = sized::<_, 6>("a box", corners)?;
    Ok(BlockBox::new([x, y, z], to))
}

pub fn corners(area: BlockBox) -> Vec<i32> {
    [area.min().to_array(), area.max().to_array()].concat()
}

pub fn cell_count(area: BlockBox) -> Result<usize> {
    match area.volume() {
        cells @ ..=MAX_CELLS => Ok(cells as usize),
        _ => {
            Err(Error::new("too_large", &format_args!("an array holds at most {MAX_CELLS} cells")))
        }
    }
}

pub fn ids(numbers: &[u32]) -> Vec<BlockId> {
    numbers.iter().copied().map(BlockId).collect()
}

/// With neither `indices` nor `longs`, `palette` has one block or one for each cell.
pub fn section(
    palette: &[u32],
    indices: Option<Box<[u16]>>,
    longs: Option<Box<[u64]>>,
) -> Result<Section> {
    Ok(match (&*ids(palette), indices, longs) {
        (palette, Some(indices), _) => {
            Section::from_palette(palette, &sized("indices", &indices)?)?
        }
        (palette, _, Some(longs)) => Section::from_packed(palette, &longs)?,
        (&[block], ..) => Section::uniform(block),
        (cells, ..) => Section::from_ids(&sized("a section", cells)?),
    })
}

pub fn numbers(ids: &[BlockId]) -> Vec<u32> {
    ids.iter().map(|id| id.0).collect()
}

pub fn flat(sections: &[SectionPos]) -> Vec<i32> {
    sections.iter().flat_map(|pos| pos.to_array()).collect()
}

/// Block light in the low four bits, and sky light in the high four.
pub fn light_byte(light: Light) -> u8 {
    light.block | light.sky << 4
}
