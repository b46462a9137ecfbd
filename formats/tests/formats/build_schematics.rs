//! Writes schematics of the kinds other than Sponge's, and parts of all kinds.

use std::collections::HashMap;

use fastnbt::{IntArray, LongArray, Value, nbt};

use super::build::*;

pub fn gzipped(root: &Value) -> Vec<u8> {
    compress(1, &encode(root))
}

pub fn int_array(numbers: [i32; 3]) -> Value {
    Value::IntArray(IntArray::new(numbers.into()))
}

fn xyz([x, y, z]: [i32; 3]) -> Value {
    nbt!({ "x": x, "y": y, "z": z })
}

/// A block entity as a chunk, a litematic or an MCEdit schematic has it.
pub fn entity_at(cell: [i32; 3], id: &str) -> Value {
    with(xyz(cell), "id", nbt!(id))
}

fn palette_list(states: &[&str]) -> Value {
    let mut section = section(0, states);
    let states = fields(&mut section).get_mut("block_states").unwrap();
    fields(states).remove("palette").unwrap()
}

/// A litematic's region, whose indices are packed one bit at a time.
pub fn litematic_region(at: [i32; 3], size: [i32; 3], palette: &[&str], cells: &[usize]) -> Value {
    let bits = (2..).find(|bits| 1 << bits >= palette.len()).unwrap();
    let mut longs = vec![0_i64; (cells.len() * bits).div_ceil(64)];
    for bit in 0..cells.len() * bits {
        longs[bit / 64] |= ((cells[bit / bits] >> (bit % bits)) as i64 & 1) << (bit % 64);
    }
    let region = nbt!({ "Position": (xyz(at)), "Size": (xyz(size)) });
    let region = with(region, "BlockStatePalette", palette_list(palette));
    with(region, "BlockStates", Value::LongArray(LongArray::new(longs)))
}

/// The NBT of a litematic. Its regions are in the order given.
pub fn litematic(version: i32, data_version: i32, regions: &[Value]) -> Vec<u8> {
    #[derive(serde::Serialize)]
    #[serde(rename_all = "PascalCase")]
    struct Root<'a> {
        version: i32,
        minecraft_data_version: i32,
        regions: std::collections::BTreeMap<String, &'a Value>,
    }
    let regions = regions.iter().enumerate().map(|(at, it)| (format!("{at:06}"), it)).collect();
    fastnbt::to_bytes(&Root { version, minecraft_data_version: data_version, regions }).unwrap()
}

/// A structure block's file, from each cell with its index into the palette.
pub fn structure_nbt(size: [i32; 3], palette: &[&str], cells: &[([i32; 3], i32)]) -> Value {
    let block = |(cell, state): &([i32; 3], i32)| nbt!({ "pos": (cell.to_vec()), "state": state });
    let blocks = Vec::from_iter(cells.iter().map(block));
    let root = nbt!({ "DataVersion": 3700, "size": (size.to_vec()), "blocks": blocks });
    with(root, "palette", palette_list(palette))
}

/// An MCEdit schematic of one row of cells, each with the low byte of its id and its data value.
pub fn mcedit_row(cells: &[(u8, u8)]) -> Value {
    let (ids, data): (Vec<u8>, Vec<u8>) = cells.iter().copied().unzip();
    let width = cells.len() as i16;
    let root = nbt!({ "Width": width, "Height": 1i16, "Length": 1i16, "Materials": "Alpha" });
    with(with(root, "Blocks", byte_array(&ids)), "Data", byte_array(&data))
}

/// A Sponge palette.
pub fn numbered(names: &[&str]) -> Value {
    nbt!((HashMap::<&str, i32>::from_iter(names.iter().copied().zip(0..))))
}

/// A Sponge schematic with no version, whose cells have the entries of a palette in turn.
pub fn sponge(size: [i16; 3], palette: &[&str]) -> Value {
    let [width, height, length] = size;
    let cells = (0..size.iter().map(|&side| side as usize).product()).map(|at| at % palette.len());
    let data = byte_array(&Vec::from_iter(cells.map(|index| index as u8)));
    let root = nbt!({ "Width": width, "Height": height, "Length": length });
    with(with(root, "Palette", numbered(palette)), "BlockData", data)
}
