//! Chunks of each age, and a zipped world.

use std::io::{Cursor, Write};

use fastnbt::{IntArray, LongArray, Value, nbt};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::build::*;

/// The number of the method that leaves a chunk as it is.
const UNCOMPRESSED: u8 = 3;

fn stored(chunk: &Value) -> Vec<u8> {
    [vec![UNCOMPRESSED], encode(chunk)].concat()
}

fn longs(count: usize) -> Value {
    Value::LongArray(LongArray::new(vec![1; count]))
}

pub fn old_chunks() -> Vec<Vec<u8>> {
    let in_level = |version: i32, section: Value, more: Value| {
        let mut level = with(more, "Sections", Value::List(vec![section]));
        fields(&mut level).extend([("xPos".into(), nbt!(0)), ("zPos".into(), nbt!(0))]);
        stored(&with(nbt!({ "DataVersion": version }), "Level", level))
    };
    // A door, a fence, a chest, wire, leaves, a log, a bed and a tall plant.
    let mut ids = [0; 4096];
    ids[..8].copy_from_slice(&[64, 85, 54, 55, 18, 17, 26, 175]);
    let numeric = with(nbt!({ "Y": 0i8 }), "Blocks", byte_array(&ids));
    let numeric = with(numeric, "Data", byte_array(&[0; 2048]));
    let bed =
        nbt!({ "TileEntities": [{ "id": "minecraft:bed", "x": 6, "y": 0, "z": 0, "color": 3 }] });
    let palette = nbt!([{ "Name": "minecraft:air" }, { "Name": "minecraft:cauldron", "Properties": { "level": "2" } }]);
    let named = with(with(nbt!({ "Y": 0i8 }), "Palette", palette), "BlockStates", longs(256));
    let biomes = Value::IntArray(IntArray::new(vec![4; 1024]));
    vec![
        in_level(1343, numeric, with(bed, "Biomes", byte_array(&[1; 256]))),
        in_level(1976, named.clone(), nbt!({ "Status": "full" })),
        in_level(2586, named, with(nbt!({ "Status": "full" }), "Biomes", biomes)),
    ]
}

pub fn patches() -> Vec<Vec<u8>> {
    let lit = with(section(0, &["stone", "chest"]), "SkyLight", byte_array(&[0; 2048]));
    let chunk =
        with(chunk([0, 0], vec![lit]), "Heightmaps", with(nbt!({}), "WORLD_SURFACE", longs(37)));
    let chest = nbt!([{ "id": "minecraft:chest", "x": 1, "y": 2, "z": 3 }]);
    let two = region(&[([0, 0], solid([0, 0], "stone")), ([1, 0], solid([1, 0], "dirt"))]);
    vec![stored(&with(chunk, "block_entities", chest)), [vec![0], two].concat()]
}

pub fn zips() -> Vec<Vec<u8>> {
    let level = compress(1, &encode(&nbt!({ "Data": { "RandomSeed": 5_i64, "SpawnX": 0 } })));
    let zipped = |method| {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in [("W/level.dat", &level), ("W/region/r.0.0.mca", &region_of("stone"))]
        {
            zip.start_file(path, SimpleFileOptions::default().compression_method(method)).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()[4..].to_vec()
    };
    [CompressionMethod::Stored, CompressionMethod::Deflated].map(zipped).into()
}
