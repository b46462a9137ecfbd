//! Writes the files that the tests import.

use std::collections::HashMap;
use std::io::Write;

use fastnbt::{ByteArray, LongArray, Value, nbt};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use voxrt_core::{BlockPos, BlockTable};
use voxrt_formats::{ImportError, ImportOptions, JavaWorld};

/// A section whose cell `i` holds entry `i % len` of a palette, packed as the game does.
pub fn section(y: i8, palette: &[&str]) -> Value {
    let entries: Vec<Value> = palette.iter().map(|name| palette_entry(name)).collect();
    let mut states = nbt!({ "palette": entries });
    if palette.len() > 1 {
        let bits = (palette.len().next_power_of_two().ilog2() as usize).max(4);
        let cells: Vec<i64> = (0..4096).map(|cell| (cell % palette.len()) as i64).collect();
        let pack = |cells: &[i64]| cells.iter().rev().fold(0, |long, cell| long << bits | cell);
        let longs = LongArray::new(cells.chunks(64 / bits).map(pack).collect());
        fields(&mut states).insert("data".into(), Value::LongArray(longs));
    }
    nbt!({ "Y": y, "block_states": states })
}

fn palette_entry(state: &str) -> Value {
    let (name, properties) = state.trim_end_matches(']').split_once('[').unwrap_or((state, ""));
    let pairs = properties.split(',').filter_map(|pair| pair.split_once('='));
    nbt!({ "Name": name, "Properties": (pairs.collect::<HashMap<_, _>>()) })
}

pub fn fields(compound: &mut Value) -> &mut HashMap<String, Value> {
    let Value::Compound(fields) = compound else { panic!("not a compound") };
    fields
}

pub fn with(mut compound: Value, key: &str, value: Value) -> Value {
    fields(&mut compound).insert(key.into(), value);
    compound
}

pub fn byte_array(bytes: &[u8]) -> Value {
    Value::ByteArray(ByteArray::new(bytes.iter().map(|&byte| byte as i8).collect()))
}

pub fn chunk([x, z]: [i32; 2], sections: Vec<Value>) -> Value {
    nbt!({
        "DataVersion": 3700, "Status": "minecraft:full", "isLightOn": 1i8,
        "xPos": x, "zPos": z, "sections": sections,
    })
}

/// A chunk with one section of one block.
pub fn solid(at: [i32; 2], block: &str) -> Value {
    chunk(at, vec![section(0, &[block])])
}

pub fn encode(value: &Value) -> Vec<u8> {
    fastnbt::to_bytes(value).unwrap()
}

/// Compresses by the number that a region file gives the method.
pub fn compress(method: u8, bytes: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    let mut writer: Box<dyn Write> = match method {
        1 => Box::new(GzEncoder::new(&mut out, Compression::fast())),
        2 => Box::new(ZlibEncoder::new(&mut out, Compression::fast())),
        4 => Box::new(lz4_java_wrc::Lz4BlockOutput::new(&mut out)),
        _ => Box::new(&mut out),
    };
    writer.write_all(bytes).and_then(|()| writer.flush()).unwrap();
    drop(writer);
    out
}

/// A region of chunks, each given by its position, its method of compression and its stored bytes.
pub fn raw_region(chunks: &[([i32; 2], u8, Vec<u8>)]) -> Vec<u8> {
    let mut file = vec![0; 8192];
    for ([x, z], method, data) in chunks {
        let (slot, start) = (((x & 31) + (z & 31) * 32) as usize, file.len());
        file.extend((data.len() as u32 + 1).to_be_bytes());
        file.push(*method);
        file.extend(data);
        file.resize(file.len().next_multiple_of(4096), 0);
        let location = (start / 4096 * 256 + (file.len() - start) / 4096) as u32;
        file[slot * 4..][..4].copy_from_slice(&location.to_be_bytes());
    }
    file
}

pub fn region(chunks: &[([i32; 2], Value)]) -> Vec<u8> {
    let stored = chunks.iter().map(|(at, chunk)| (*at, 2, compress(2, &encode(chunk))));
    raw_region(&stored.collect::<Vec<_>>())
}

/// A region with a section of one block at (0, 0, 0).
pub fn region_of(block: &str) -> Vec<u8> {
    region(&[([0, 0], solid([0, 0], block))])
}

pub fn import(region: &[u8]) -> Result<(JavaWorld, BlockTable), ImportError> {
    let mut table = BlockTable::builtin();
    let world = JavaWorld::open(region, &mut table, &ImportOptions::default())?;
    Ok((world, table))
}

/// The name of the state in a cell.
pub fn name_at(world: &JavaWorld, table: &BlockTable, cell: [i32; 3]) -> String {
    let cell = BlockPos::from(cell);
    let mut sections = world.chunks.iter().flat_map(|chunk| &chunk.sections);
    let (_, section) = sections.find(|(pos, _)| *pos == cell.section()).unwrap();
    table.name(section.get(cell.local()))
}

/// A schematic of version 2 or 3 from its palette and its varints.
pub fn schematic(version: i32, size: [i16; 3], palette: &[String], data: &[u8]) -> Vec<u8> {
    let palette: HashMap<&String, i32> = palette.iter().zip(0..).collect();
    let (palette, data) = (nbt!(palette), byte_array(data));
    let [width, height, length] = size;
    let head = nbt!({ "Version": version, "Width": width, "Height": height, "Length": length });
    let head = with(head, "DataVersion", nbt!(4903));
    let root = if version == 3 {
        let blocks = with(with(nbt!({}), "Palette", palette), "Data", data);
        with(nbt!({}), "Schematic", with(head, "Blocks", blocks))
    } else {
        with(with(head, "Palette", palette), "BlockData", data)
    };
    compress(1, &encode(&root))
}

pub fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub fn vox_chunk(id: &str, content: &[u8]) -> Vec<u8> {
    [id.as_bytes(), &words(&[content.len() as i32, 0]), content].concat()
}

pub fn vox_dict(pairs: &[(&str, &str)]) -> Vec<u8> {
    let texts = pairs.iter().flat_map(|&(key, value)| [key, value]);
    let texts = texts.flat_map(|text| [&words(&[text.len() as i32]), text.as_bytes()].concat());
    words(&[pairs.len() as i32]).into_iter().chain(texts).collect()
}

/// A model's two chunks. Each voxel is x, y, z and a colour.
pub fn vox_model(size: [i32; 3], voxels: &[[u8; 4]]) -> Vec<u8> {
    let content = [&words(&[voxels.len() as i32]), voxels.as_flattened()].concat();
    [vox_chunk("SIZE", &words(&size)), vox_chunk("XYZI", &content)].concat()
}

pub fn vox(chunks: &[Vec<u8>]) -> Vec<u8> {
    let children = chunks.concat();
    [b"VOX ", &words(&[200])[..], b"MAIN", &words(&[0, children.len() as i32]), &children].concat()
}

/// Asserts that something failed with these words in its message.
#[track_caller]
pub fn assert_fails<T>(result: Result<T, impl ToString>, words: &str) {
    let message = result.err().expect("it should fail").to_string();
    assert!(message.contains(words), "`{message}` lacks `{words}`");
}
