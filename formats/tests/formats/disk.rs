//! Java worlds on disk, and another reader's view of them.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use fastnbt::{Value, nbt};
use tempfile::TempDir;
use voxrt_core::BlockPos;
use voxrt_formats::JavaReader;
use voxrt_runtime::storage::Storage;
use voxrt_runtime::{View, World};

use crate::build::*;

pub fn folder(files: &[(&str, Vec<u8>)]) -> TempDir {
    let folder = TempDir::with_prefix("my world é ").unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
    }
    folder
}

pub fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared").join(path)
}

/// A copy of the regions of a world of the real game.
pub fn copy_of(world: &str) -> TempDir {
    let copy = folder(&[]);
    fs::create_dir(copy.path().join("region")).unwrap();
    for (name, bytes) in regions_in(&shared(world)) {
        fs::write(copy.path().join("region").join(name), bytes).unwrap();
    }
    copy
}

/// Every file in a world's folder of regions.
pub fn regions_in(world: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = world.join("region").read_dir().unwrap().map(Result::unwrap);
    files.map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap())).collect()
}

pub fn level_dat(seed: i64, data_version: i32) -> Vec<u8> {
    let data = nbt!({
        "DataVersion": data_version, "WorldGenSettings": { "seed": seed },
        "SpawnX": 20, "SpawnY": 64, "SpawnZ": 21,
    });
    compress(1, &encode(&with(nbt!({}), "Data", data)))
}

/// The stored bytes of each chunk, with its type of compression first.
pub fn stored_chunks(world: &Path) -> BTreeMap<[i32; 2], Vec<u8>> {
    let mut chunks = BTreeMap::new();
    for (name, file) in regions_in(world).into_iter().filter(|(name, _)| name.ends_with(".mca")) {
        let corner = Vec::from_iter(name.split('.').filter_map(|part| part.parse::<i32>().ok()));
        let word = |at: usize| u32::from_be_bytes(file[at..][..4].try_into().unwrap()) as usize;
        for slot in (0..1024).filter(|&slot| word(slot * 4) != 0) {
            let start = (word(slot * 4) >> 8) * 4096;
            let at = [corner[0] * 32 + slot as i32 % 32, corner[1] * 32 + slot as i32 / 32];
            chunks.insert(at, file[start + 4..][..word(start)].to_vec());
        }
    }
    chunks
}

pub fn decoded(stored: &[u8]) -> Value {
    let mut bytes = Vec::new();
    assert_eq!(stored[0], 2);
    flate2::read::ZlibDecoder::new(&stored[1..]).read_to_end(&mut bytes).unwrap();
    fastnbt::from_bytes(&bytes).unwrap()
}

pub fn get<'a>(compound: &'a Value, key: &str) -> &'a Value {
    let Value::Compound(fields) = compound else { panic!("not a compound") };
    fields.get(key).unwrap_or_else(|| panic!("no `{key}`"))
}

pub fn list(value: &Value) -> &[Value] {
    let Value::List(items) = value else { panic!("not a list") };
    items
}

/// A world on a Java world, with all loaded that lies within `radius` sections of a cell.
pub fn open_around(
    java: &JavaReader,
    storage: impl Storage + 'static,
    cell: [i32; 3],
    radius: u32,
) -> World {
    let builder = World::builder().meshing(false).threads(1);
    let mut world = builder.on_error(|_| {}).open(storage, java.base().unwrap()).unwrap();
    world.add_viewer(cell.map(f64::from), View::new(radius)).unwrap();
    world.update().unwrap();
    world
}

pub fn name_in(world: &World, cell: impl Into<BlockPos>) -> String {
    world.blocks().name(world.get_block(cell))
}

/// Chunks of stone from y = 0 to 15, from the chunk at `least` on.
pub fn plain(least: [i32; 2], side: i32) -> Vec<([i32; 2], Value)> {
    let places = (0..side * side).map(|index| [least[0] + index % side, least[1] + index / side]);
    let stone = section(0, &["minecraft:stone"]);
    let air = with(section(1, &["minecraft:air"]), "SkyLight", byte_array(&[0xff; 2048]));
    places.map(|at| (at, chunk(at, vec![stone.clone(), air.clone()]))).collect()
}
