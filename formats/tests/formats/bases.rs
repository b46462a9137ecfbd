//! A Java world under the edits of a save.

use fastnbt::nbt;
use voxrt_core::{BlockBox, BlockId};
use voxrt_formats::{ImportOptions, JavaReader, WorldFiles};
use voxrt_runtime::storage::MemoryStorage;
use voxrt_runtime::{Base, World};

use crate::build::*;
use crate::disk::*;

#[test]
fn only_edits_are_saved_and_they_lie_over_the_world_when_it_is_opened_again() {
    let mut chunks = plain([0, 0], 3);
    let chest = nbt!([{ "id": "minecraft:chest", "x": 17, "y": 2, "z": 3, "Lock": "key" }]);
    chunks[1].1 = with(chunks[1].1.clone(), "block_entities", chest);
    let files = folder(&[("region/r.0.0.mca", region(&chunks)), ("level.dat", level_dat(5, 3700))]);
    let before = regions_in(files.path());
    let java = JavaReader::open(files.path(), None).unwrap();
    let storage = MemoryStorage::new();

    let mut world = open_around(&java, storage.clone(), [20, 16, 20], 3);
    assert_eq!((world.spawn(), world.map().height()), ([20.5, 16.0, 21.5], -64..=319));
    assert_eq!([name_in(&world, [47, 15, 20]), name_in(&world, [48, 15, 20])], ["stone", "air"]);
    assert!(world.get_data([17, 2, 3]).unwrap().bytes().ends_with(b"key\0"));
    world.fill([0, 0, 0], [15, 15, 15], BlockId::AIR).unwrap();
    world.set_block([18, 2, 3], "gold_block").unwrap();
    world.close().unwrap();
    assert_eq!(storage.records("column/").len(), 2);
    assert!(regions_in(files.path()) == before);

    let world = open_around(&java, storage, [20, 16, 20], 3);
    let names = [[5, 5, 5], [18, 2, 3], [19, 2, 3]].map(|cell| name_in(&world, cell));
    assert_eq!(names, ["air", "gold_block", "stone"]);
    assert!(world.get_data([17, 2, 3]).is_some());
}

#[test]
fn a_save_opens_only_on_its_own_world_and_dimension() {
    let world_of = |seed| {
        folder(&[
            ("region/r.0.0.mca", region(&plain([0, 0], 1))),
            ("DIM-1/region/r.0.0.mca", region_of("netherrack")),
            ("level.dat", level_dat(seed, 3700)),
        ])
    };
    let base = |seed, dimension| {
        JavaReader::open(world_of(seed).path(), dimension).unwrap().base().unwrap()
    };
    let storage = MemoryStorage::new();
    World::open(storage.clone(), base(5, None)).unwrap().close().unwrap();
    World::open(storage.clone(), base(5, None)).unwrap().close().unwrap();
    assert_fails(
        World::open(storage.clone(), base(-6, None)),
        "seed is 5, but the world was given -6",
    );
    assert_fails(World::open(storage.clone(), base(5, Some("nether"))), "one dimension");
    assert_fails(World::open(storage, Base::saved()), "is a Java world");

    let nether = World::open(MemoryStorage::new(), base(5, Some("nether"))).unwrap();
    assert_eq!((nether.dimension().sky, nether.dimension().fast_lava), (false, true));
}

#[test]
fn a_damaged_chunk_stays_unknown_and_no_one_starts_beside_it() {
    let stored = |(at, chunk): ([i32; 2], _)| match at {
        [1, 1] => (at, 2, vec![1, 2, 3]),
        _ => (at, 2, compress(2, &encode(&chunk))),
    };
    let chunks = Vec::from_iter(plain([0, 0], 4).into_iter().map(stored));
    let java = JavaReader::open(&raw_region(&chunks), None).unwrap();
    let mut world = open_around(&java, MemoryStorage::new(), [20, 16, 20], 2);
    assert_eq!(
        [name_in(&world, [16, 0, 16]), name_in(&world, [15, 0, 16])],
        ["<unknown>", "stone"]
    );
    assert!(world.set_block([16, 0, 16], "dirt").is_err());
    let [x, y, z] = world.spawn();
    assert!(y == 16.0 && x.max(z) > 48.0, "{:?}", world.spawn());
}

#[test]
fn a_world_with_no_stated_spawn_opens_among_its_buildings_on_land_or_under_the_roof() {
    let spawn = |usual: &[&str], special: &[&str], path: &str| {
        let chunk_at = |(at, _)| {
            let blocks = if at == [4, 3] { special } else { usual };
            let sections = blocks
                .iter()
                .zip(0..)
                .map(|(name, y)| section(y, &Vec::from_iter(name.split(' '))));
            (at, chunk(at, sections.collect()))
        };
        let files =
            folder(&[(path, region(&Vec::from_iter(plain([0, 0], 5).into_iter().map(chunk_at))))]);
        let java = JavaReader::open(files.path(), None).unwrap();
        World::open(MemoryStorage::new(), java.base().unwrap()).unwrap().spawn()
    };
    let overworld = "region/r.0.0.mca";
    assert_eq!(spawn(&["stone"], &["stone"], overworld), [39.5, 16.0, 39.5]);
    assert_eq!(spawn(&["stone"], &["stone bricks oak_log"], overworld), [64.5, 16.0, 48.5]);
    assert_eq!(spawn(&["stone", "water"], &["stone", "sand"], overworld), [64.5, 32.0, 48.5]);
    let cavern = ["netherrack", "air", "bedrock"];
    assert_eq!(spawn(&cavern, &cavern, "DIM-1/region/r.0.0.mca"), [39.5, 16.0, 39.5]);
    // Only one chunk has a cavern, and all have something built high above the roof.
    let mut solid = ["netherrack"; 10];
    solid[7..].copy_from_slice(&["bedrock", "air", "glass"]);
    let mut hollow = solid;
    hollow[2] = "air";
    assert_eq!(spawn(&solid, &hollow, "DIM-1/region/r.0.0.mca"), [64.5, 32.0, 48.5]);
}

/// That includes the shapes of old chunks, which follow from their neighbours.
#[test_with::path(../shared/files)]
#[test]
fn a_base_and_an_area_have_what_an_import_of_the_whole_has() {
    for (name, middle) in [("1.8.9", [-120, 64, 120]), ("1.16", [54, 64, -161])] {
        let java = JavaReader::open(shared("files/real/worlds").join(name), None).unwrap();
        let imported = |area| {
            let (mut world, mut options) = (World::new(), ImportOptions::default());
            options.java.area = area;
            world.import(&java, &options).map(|_| world).unwrap()
        };
        let whole = imported(None);
        let part = imported(Some(BlockBox::new(middle, middle).grown(40)));
        let streamed = open_around(&java, MemoryStorage::new(), middle, 4);
        let mut compared = 0;
        for world in [part, streamed] {
            for pos in world.sections().into_iter().filter(|&pos| whole.map().contains(pos)) {
                let [ours, theirs] = [&world, &whole].map(|world| world.section(pos).unwrap());
                assert!(ours.to_ids() == theirs.to_ids() && ours.biomes() == theirs.biomes());
                assert_eq!(world.cells_with_data(pos), whole.cells_with_data(pos));
                compared += 1;
            }
        }
        assert!(compared > 400, "{compared}");
    }
}

#[test]
fn the_limit_of_a_world_stops_an_import_while_it_reads_and_suggests_an_area() {
    let varied = |(at, _)| (at, chunk(at, vec![section(0, &["stone", "dirt", "sand"])]));
    let file = region(&Vec::from_iter(plain([0, 0], 32).into_iter().map(varied)));
    let mut world = World::builder().memory_limit(1 << 18).build().unwrap();
    let read = std::cell::Cell::new(0);
    let note = |progress: voxrt_formats::ImportProgress| read.set(progress.done);
    let mut options = ImportOptions::default();
    options.progress = Some(&note);
    assert_fails(world.import(&file, &options), "memory limit of 262144 bytes; choose a part");
    assert!(read.get() <= 256 && world.sections().is_empty());
}
