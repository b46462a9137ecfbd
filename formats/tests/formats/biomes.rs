//! The biomes and the seed of a Java world.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use fastnbt::{LongArray, Value, nbt};
use flate2::read::ZlibDecoder;
use serde::Deserialize;
use voxrt_core::internal::MapBiomesExt;
use voxrt_core::{BlockPos, BlockTable, SectionPos};
use voxrt_formats::internal::{decode_file, import_decoded, import_request};
use voxrt_formats::{ImportOptions, JavaWorld, WorldFiles};
use voxrt_runtime::World;

use crate::build::*;

#[derive(Deserialize)]
struct StoredChunk {
    #[serde(rename = "Status")]
    status: String,
    #[serde(rename = "xPos")]
    x: i32,
    #[serde(rename = "zPos")]
    z: i32,
    sections: Vec<StoredSection>,
}

#[derive(Deserialize)]
struct StoredSection {
    #[serde(rename = "Y")]
    y: i8,
    biomes: Option<StoredBiomes>,
}

#[derive(Deserialize)]
struct StoredBiomes {
    palette: Vec<String>,
    data: Option<LongArray>,
}

impl StoredBiomes {
    fn name(&self, cell: usize) -> &str {
        let Some(longs) = &self.data else { return &self.palette[0] };
        let bits = (1..).find(|bits| 1 << bits >= self.palette.len()).unwrap();
        let long = longs[cell / (64 / bits)] as u64;
        &self.palette[(long >> (cell % (64 / bits) * bits)) as usize % (1 << bits)]
    }
}

/// The finished chunks of a region, as fastnbt reads them.
fn stored_chunks(region: &[u8]) -> Vec<StoredChunk> {
    let mut chunks = Vec::new();
    for &[a, b, c, _] in region[..4096].as_chunks().0 {
        let start = u32::from_be_bytes([0, a, b, c]) as usize * 4096;
        if start > 0 {
            let mut nbt = Vec::new();
            ZlibDecoder::new(&region[start + 5..]).read_to_end(&mut nbt).unwrap();
            chunks.push(fastnbt::from_bytes::<StoredChunk>(&nbt).unwrap());
        }
    }
    chunks.retain(|chunk| chunk.status.ends_with("full"));
    chunks
}

fn bare_world() -> World {
    World::builder().light(false).meshing(false).threads(1).build().unwrap()
}

/// Imports a region in one piece, and as the npm package does.
fn import_both_ways(region: &[u8]) -> [World; 2] {
    let options = ImportOptions::default();
    let [mut whole, mut split] = [bare_world(), bare_world()];
    whole.import(region, &options).unwrap();
    let decoded = decode_file(&import_request(&split, &options), region);
    import_decoded(&mut split, &decoded).unwrap();
    [whole, split]
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/parity/worlds").join(name)
}

#[test_with::path(../shared/parity/worlds)]
#[test]
fn real_worlds_have_the_biomes_that_another_reader_finds() {
    let mut cells = BTreeMap::<String, usize>::new();
    for file in ["ocean/region/r.0.0.mca", "nether/region/r.0.0.mca", "snow/region/r.2.0.mca"] {
        let region = fs::read(fixture(file)).unwrap();
        let worlds = import_both_ways(&region);
        for StoredChunk { x, z, sections, .. } in stored_chunks(&region) {
            for StoredSection { y, biomes } in sections {
                let Some(biomes) = biomes else { continue };
                for cell in 0..64 {
                    let name = biomes.name(cell).strip_prefix("minecraft:").unwrap();
                    let offset = [cell % 4, cell / 16, cell / 4 % 4].map(|at| at as i32 * 4);
                    let pos = SectionPos::new(x, y.into(), z).origin().offset(offset);
                    assert!(worlds.iter().all(|world| world.get_biome(pos) == Some(name)), "{pos}");
                    *cells.entry(name.into()).or_default() += 1;
                }
            }
        }
    }
    // These are the counts of Python's nbtlib.
    assert_eq!(
        (cells["beach"], cells["soul_sand_valley"], cells["ice_spikes"]),
        (18240, 12864, 211958)
    );
}

fn with_biomes(y: i8, block: &str, biomes: Value) -> Value {
    with(section(y, &[block]), "biomes", biomes)
}

#[test]
fn unknown_biomes_keep_their_names_and_damaged_ones_cost_no_blocks() {
    // Five names take three bits, so the last bit of each long is left over.
    let names = ["minecraft:swamp", "mod:glade", "minecraft:later", "minecraft:river", "desert"];
    let longs = LongArray::new(vec![0o4_3210, 2, 0, 4]);
    let sections = vec![
        with_biomes(0, "mod:ore", nbt!({ "palette": names, "data": longs })),
        with_biomes(1, "air", nbt!({ "palette": ["minecraft:jungle"] })),
        with_biomes(2, "stone", nbt!({ "palette": names })),
        with_biomes(3, "stone", nbt!({ "palette": names, "data": LongArray::new(vec![7; 4]) })),
        with_biomes(4, "stone", nbt!({ "palette": ["Not A Name"] })),
        with_biomes(5, "stone", nbt!({ "palette": [1, 2] })),
        with_biomes(6, "stone", nbt!(3)),
    ];
    for world in import_both_ways(&region(&[([0, 0], chunk([0, 0], sections))])) {
        let cells = [[0, 0, 0], [4, 0, 0], [8, 0, 0], [0, 0, 4], [4, 4, 4], [15; 3], [0, 16, 0]];
        let expected = [
            "swamp",
            "mod:glade",
            "minecraft:later",
            "desert",
            "minecraft:later",
            "desert",
            "jungle",
        ];
        assert_eq!(cells.map(|cell| world.get_biome(cell).unwrap()), expected);
        for cell in (2..=6).map(|y| BlockPos::new(0, y * 16, 0)) {
            assert_eq!(world.blocks().name(world.get_block(cell)), "stone");
            assert_eq!(world.map().biomes(cell.section()), None);
        }
    }
}

#[test]
fn the_seed_is_read_from_the_folder_of_the_world() {
    const GZIP: u8 = 1;
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
    };
    let seed_of = |name: &str| {
        let path = folder.path().join(name);
        JavaWorld::open(&path, &mut BlockTable::new(), &ImportOptions::default()).unwrap().seed
    };
    write("dimensions/minecraft/overworld/region/r.0.0.mca", &region_of("stone"));
    assert_eq!(seed_of(""), None);
    write("level.dat", b"damaged");
    assert_eq!(seed_of(""), None);
    let settings = nbt!({ "data": { "seed": 5_i64 } });
    write("data/minecraft/world_gen_settings.dat", &compress(GZIP, &encode(&settings)));
    assert_eq!(seed_of(""), Some(5));
    let level = nbt!({ "Data": { "WorldGenSettings": { "seed": (-2_i64) } } });
    write("level.dat", &compress(GZIP, &encode(&level)));
    for name in ["", "level.dat", "dimensions/minecraft/overworld/region/r.0.0.mca"] {
        assert_eq!(seed_of(name), Some(u64::MAX - 1));
    }

    let [mut imported, mut by_hand] = [bare_world(), bare_world()];
    imported.import(folder.path(), &ImportOptions::default()).unwrap();
    by_hand.set_biome_seed(u64::MAX - 1);
    assert_eq!(imported.map().biome_seed(), by_hand.map().biome_seed());
}
