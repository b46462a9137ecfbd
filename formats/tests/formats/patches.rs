//! Edits and light that are written into Java worlds, as fastnbt reads them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use fastnbt::{LongArray, Value, nbt};
use voxrt_core::{BlockPos, BlockTable, CellData};
use voxrt_formats::{JavaReader, JavaWorld, LightReport, RelightOptions, WriteError, WriteReport};
use voxrt_runtime::storage::MemoryStorage;
use voxrt_runtime::{Base, World};

use crate::build::*;
use crate::disk::*;

fn edit(
    world: &Path,
    around: [i32; 3],
    change: impl FnOnce(&mut World),
) -> Result<WriteReport, WriteError> {
    let java = JavaReader::open(world, None).unwrap();
    let mut world = open_around(&java, MemoryStorage::new(), around, 3);
    change(&mut world);
    java.write_edits(&mut world)
}

fn set(world: &Path, cell: [i32; 3], block: &str) -> Result<WriteReport, WriteError> {
    edit(world, cell, |world| _ = world.set_block(cell, block).unwrap())
}

fn relight(world: &Path, write: bool) -> LightReport {
    let mut options = RelightOptions::default();
    options.write = write;
    JavaReader::open(world, None).unwrap().relight(&options).unwrap()
}

fn mismatches(world: &Path) -> [u64; 2] {
    let report = relight(world, false);
    [report.sky.mismatches, report.block.mismatches]
}

fn reopened(world: &Path, around: [i32; 3]) -> World {
    open_around(&JavaReader::open(world, None).unwrap(), MemoryStorage::new(), around, 2)
}

fn section_at(chunk: &Value, y: i64) -> &Value {
    list(get(chunk, "sections")).iter().find(|it| get(it, "Y").as_i64() == Some(y)).unwrap()
}

fn heights(chunk: &Value, map: &str) -> Vec<i64> {
    let Value::LongArray(longs) = get(get(chunk, "Heightmaps"), map) else { panic!("no longs") };
    longs.iter().flat_map(|long| (0..7).map(move |at| long >> (9 * at) & 511)).take(256).collect()
}

fn without(chunk: &Value, keys: &[&str]) -> Value {
    let mut chunk = chunk.clone();
    fields(&mut chunk).retain(|key, _| !keys.contains(&&**key));
    chunk
}

#[test_with::path(../shared/parity/worlds/village)]
#[test]
fn an_edit_changes_its_blocks_heights_and_light_and_nothing_else() {
    let copy = copy_of("parity/worlds/village");
    let (old, old_mismatches) = (stored_chunks(copy.path()), mismatches(copy.path()));
    let [x, z] = *old.keys().nth(old.len() / 2 + 8).unwrap();
    // At the chunk's western edge, so that its light reaches the next.
    let lamp = BlockPos::new(x * 16, 200, z * 16 + 8);
    let chest = nbt!({ "id": "minecraft:chest", "Lock": "key" });
    let version = get(&decoded(&old[&[x, z]]), "DataVersion").clone();
    let report = edit(copy.path(), lamp.to_array(), |world| {
        world.set_block(lamp, "glowstone").unwrap();
        world.set_block(lamp.offset([1, 0, 0]), "chest[facing=east]").unwrap();
        let data = CellData::new(encode(&with(chest.clone(), "DataVersion", version)));
        world.set_data(lamp.offset([1, 0, 0]), data).unwrap();
    });
    let report = report.unwrap();
    assert_eq!((report.blocks, &report.lost[..]), (2, &[][..]));

    let new = stored_chunks(copy.path());
    let changed = BTreeSet::from_iter(old.keys().copied().filter(|at| old[at] != new[at]));
    assert_eq!((old.len(), changed.len()), (new.len(), report.chunks));
    assert!(changed.contains(&[x - 1, z]) && !changed.contains(&[x + 1, z]), "{changed:?}");
    for at in changed {
        let [old, new] = [&old, &new].map(|chunks| decoded(&chunks[&at]));
        let patched: &[_] = if at == [x, z] {
            &["sections", "Heightmaps", "block_entities"]
        } else {
            &["sections"]
        };
        assert!(without(&old, patched) == without(&new, patched));
        for y in (-4..20).filter(|&y| at != [x, z] || y != 12) {
            let [old, new] =
                [&old, &new].map(|it| without(section_at(it, y), &["SkyLight", "BlockLight"]));
            assert!(old == new, "section {y} of {at:?}");
        }
    }

    let [old, new] = [&old, &new].map(|chunks| decoded(&chunks[&[x, z]]));
    let mut expected = heights(&old, "MOTION_BLOCKING");
    expected[8 * 16..][..2].fill(201 + 64);
    assert_eq!(heights(&new, "MOTION_BLOCKING"), expected);
    let placed = with(with(with(chest, "x", nbt!(lamp.x + 1)), "y", nbt!(200)), "z", nbt!(lamp.z));
    assert_eq!(
        list(get(&new, "block_entities")),
        [list(get(&old, "block_entities")), &[placed]].concat()
    );
    let palette = list(get(get(section_at(&new, 12), "block_states"), "palette"));
    assert_eq!(get(get(&palette[2], "Properties"), "facing"), &nbt!("east"));
    assert_eq!(name_in(&reopened(copy.path(), lamp.to_array()), lamp), "glowstone");
    assert_eq!(mismatches(copy.path()), old_mismatches);
}

/// A floor that is changed deep down has every column's heights worked out again.
#[test_with::path(../shared/parity/worlds)]
#[test]
fn our_heightmaps_are_those_of_the_game() {
    for name in ["village", "forest", "ocean", "snow", "gallery"] {
        let copy = copy_of(&format!("parity/worlds/{name}"));
        let old = stored_chunks(copy.path());
        let java =
            JavaWorld::open(copy.path(), &mut BlockTable::new(), &Default::default()).unwrap();
        let inner = Vec::from_iter(java.comparable_chunks());
        let [x, z] = [inner[inner.len() / 2].x * 16, inner[inner.len() / 2].z * 16];
        let report = edit(copy.path(), [x, -64, z], |world| {
            world.fill([x - 16, -64, z - 16], [x + 31, -64, z + 31], "gold_block").unwrap();
        });
        let report = report.unwrap();
        assert!(report.chunks >= 9, "{name}: {report:?}");
        for (at, new) in stored_chunks(copy.path()).iter().filter(|(at, new)| old[*at] != **new) {
            let [old, new] = [decoded(&old[at]), decoded(new)];
            assert!(get(&old, "Heightmaps") == get(&new, "Heightmaps"), "{at:?} of {name}");
        }
    }
}

#[test]
fn a_block_gets_the_name_of_its_chunks_version_and_kept_cells_keep_unknown_properties() {
    let odd = section(0, &["minecraft:oak_log[axis=x,future=1]", "minecraft:stone"]);
    let old = with(chunk([0, 0], vec![with(odd, "ModTag", nbt!(7))]), "DataVersion", nbt!(3465));
    let files = folder(&[("region/r.0.0.mca", region(&[([0, 0], old)]))]);
    let report = edit(files.path(), [0; 3], |world| {
        for (x, block) in [(1, "short_grass"), (3, "iron_chain"), (5, "#ff0000")] {
            world.set_block([x, 0, 0], block).unwrap();
        }
        world.set_block([0, 100, 0], "dirt").unwrap();
        world.set_block([20, 0, 0], "dirt").unwrap();
        world.set_data([7, 0, 0], CellData::new("the host's own")).unwrap();
    });
    let lost = report.unwrap().lost.join("\n");
    for words in ["not generated them: 1.", "nearest block: 1.", "no block entity: 1."] {
        assert!(lost.contains(words), "{lost}");
    }
    let new = decoded(&stored_chunks(files.path())[&[0, 0]]);
    let palette = list(get(get(section_at(&new, 0), "block_states"), "palette"));
    let names = Vec::from_iter(palette.iter().map(|entry| get(entry, "Name").as_str().unwrap()));
    assert_eq!(names[..3], ["minecraft:oak_log", "minecraft:grass", "minecraft:chain"]);
    assert!(names[3].starts_with("minecraft:red_"), "{names:?}");
    assert_eq!(get(get(&palette[0], "Properties"), "future"), &nbt!("1"));
    assert_eq!(get(section_at(&new, 0), "ModTag"), &nbt!(7));
    assert_eq!(name_in(&reopened(files.path(), [0, 100, 0]), [0, 100, 0]), "dirt");
}

#[test]
fn a_palette_of_the_newest_game_stays_in_its_form() {
    let states = nbt!({ "palette": ["minecraft:stone"] });
    let new = chunk([0, 0], vec![with(nbt!({ "Y": 0i8 }), "block_states", states)]);
    let files =
        folder(&[("region/r.0.0.mca", region(&[([0, 0], with(new, "DataVersion", nbt!(5023)))]))]);
    set(files.path(), [1, 0, 0], "oak_log[axis=z]").unwrap();
    let new = decoded(&stored_chunks(files.path())[&[0, 0]]);
    let log = nbt!({ "id": "minecraft:oak_log", "properties": { "axis": "z" } });
    let palette = get(get(section_at(&new, 0), "block_states"), "palette");
    assert_eq!(list(palette), [nbt!({ "": "minecraft:stone" }), log]);
}

#[test]
fn a_block_entity_goes_with_its_block() {
    let chest = |x| nbt!({ "id": "minecraft:chest", "x": x, "y": 0, "z": 0, "keepPacked": 0i8 });
    let old = with(
        solid([0, 0], "minecraft:chest"),
        "block_entities",
        Value::List(vec![chest(1), chest(2)]),
    );
    let files = folder(&[("region/r.0.0.mca", region(&[([0, 0], old)]))]);
    set(files.path(), [1, 0, 0], "stone").unwrap();
    assert_eq!(
        list(get(&decoded(&stored_chunks(files.path())[&[0, 0]]), "block_entities")),
        [chest(2)]
    );
}

#[test]
fn a_new_chest_gets_the_entity_that_the_game_draws_it_by_and_keeps_it() {
    let files = folder(&[("region/r.0.0.mca", region_of("minecraft:stone"))]);
    let java = JavaReader::open(files.path(), None).unwrap();
    let mut world = open_around(&java, MemoryStorage::new(), [0; 3], 2);
    for (x, block) in (1..).zip(["chest", "oak_sign", "piston_head", "note_block"]) {
        world.set_block([x, 0, 0], block).unwrap();
    }
    assert_eq!([(); 2].map(|()| java.write_edits(&mut world).unwrap().chunks), [1, 0]);
    let blank = |id, x| nbt!({ "id": id, "x": x, "y": 0, "z": 0 });
    let new = decoded(&stored_chunks(files.path())[&[0, 0]]);
    let expected = [blank("minecraft:chest", 1), blank("minecraft:sign", 2)];
    assert_eq!(list(get(&new, "block_entities")), expected);
}

#[test]
fn relighting_refuses_a_newer_world_and_leaves_a_stray_newer_chunk_alone() {
    let unlit = |at, version| {
        let chunk = with(solid(at, "glowstone"), "DataVersion", nbt!(version));
        region(&[(at, with(chunk, "isLightOn", nbt!(0i8)))])
    };
    let files = folder(&[
        ("region/r.0.0.mca", unlit([0, 0], 3700)),
        ("region/r.5.0.mca", unlit([160, 0], 9000)),
    ]);
    let before = stored_chunks(files.path());
    let report = relight(files.path(), true);
    assert!(report.written_chunks == 1 && report.left[0].contains("newer"), "{report:?}");
    assert!(stored_chunks(files.path())[&[160, 0]] == before[&[160, 0]]);

    let mut options = RelightOptions::default();
    options.write = true;
    let newer = JavaReader::open(files.path().join("region/r.5.0.mca"), None).unwrap();
    assert_fails(newer.relight(&options), "newer game than voxrt knows");
}

#[test]
fn light_crosses_from_one_region_into_the_next_and_is_taken_back() {
    let files = folder(&[
        ("region/r.0.0.mca", region(&plain([0, 0], 4))),
        ("region/r.-1.0.mca", region(&plain([-4, 0], 4))),
    ]);
    assert_eq!(mismatches(files.path()), [0, 0]);
    assert!(set(files.path(), [0, 16, 24], "glowstone").unwrap().chunks >= 2);
    let lit = relight(files.path(), false);
    assert!(lit.block.sum > 1000 && lit.block.mismatches + lit.sky.mismatches == 0, "{lit:?}");
    set(files.path(), [0, 16, 24], "air").unwrap();
    assert_eq!(mismatches(files.path()), [0, 0]);
}

#[test]
fn damaged_and_old_chunks_stay_byte_for_byte_and_a_region_does_not_grow_with_each_write() {
    let good = |at| (at, 1, compress(1, &encode(&solid(at, "minecraft:stone"))));
    let old = nbt!({ "DataVersion": 2730, "Level": { "xPos": 2, "zPos": 0, "Status": "full", "Sections": [] } });
    let chunks =
        [good([0, 0]), ([1, 0], 2, vec![9; 5000]), ([2, 0], 3, encode(&old)), good([3, 0])];
    let files = folder(&[("region/r.0.0.mca", raw_region(&chunks))]);
    let before = (stored_chunks(files.path()), regions_in(files.path())["r.0.0.mca"].len());
    for block in ["dirt", "sand", "clay"] {
        let report = edit(files.path(), [16, 0, 0], |world| {
            world.set_block([0, 0, 0], block).unwrap();
            world.set_block([32, 0, 0], block).unwrap();
        });
        assert_eq!(
            report.unwrap().lost,
            ["Chunks left as they were, since they are older than 1.18: 1."]
        );
    }
    let after = stored_chunks(files.path());
    assert_eq!(
        [0, 1, 2, 3].map(|x| before.0[&[x, 0]] == after[&[x, 0]]),
        [false, true, true, true]
    );
    assert_eq!(regions_in(files.path())["r.0.0.mca"].len(), before.1);
}

#[test]
fn a_chunk_that_is_too_large_for_its_region_goes_into_a_file_of_its_own() {
    let mut state = 1_u64;
    let noise = std::iter::repeat_with(|| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state ^ state >> 29) as i64
    });
    let large = with(
        solid([0, 0], "stone"),
        "Noise",
        Value::LongArray(LongArray::new(noise.take(150_000).collect())),
    );
    let files = folder(&[
        ("region/r.0.0.mca", raw_region(&[([0, 0], 130, Vec::new())])),
        ("region/c.0.0.mcc", compress(2, &encode(&large))),
    ]);
    set(files.path(), [0; 3], "dirt").unwrap();
    assert_eq!(stored_chunks(files.path())[&[0, 0]], [130]);
    assert_eq!(name_in(&reopened(files.path(), [0; 3]), [0; 3]), "dirt");
}

#[test]
fn a_world_that_is_too_new_too_old_read_only_or_not_the_base_is_refused_and_unchanged() {
    let refuses = |level: i32, chunk: i32, words: &str, prepare: &dyn Fn(&Path)| {
        let stone = with(solid([0, 0], "stone"), "DataVersion", nbt!(chunk));
        let files = folder(&[
            ("region/r.0.0.mca", region(&[([0, 0], stone)])),
            ("level.dat", level_dat(1, level)),
        ]);
        let before = regions_in(files.path());
        prepare(files.path());
        assert_fails(set(files.path(), [0; 3], "dirt"), words);
        assert!(regions_in(files.path()) == before);
    };
    refuses(9000, 3700, "newer game than voxrt knows", &|_| {});
    refuses(3700, 9000, "its data version is 9000", &|_| {});
    refuses(2730, 3700, "older than Minecraft 1.18", &|_| {});
    refuses(3700, 3700, "is read-only", &|world| {
        let file = world.join("region/r.0.0.mca");
        let mut permissions = file.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(file, permissions).unwrap();
    });
    let files = folder(&[("region/r.0.0.mca", region_of("stone"))]);
    let mut other = World::open(MemoryStorage::new(), Base::seed(1)).unwrap();
    assert_fails(
        JavaReader::open(files.path(), None).unwrap().write_edits(&mut other),
        "lies over a Java world",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_world_that_the_game_has_locked_is_refused() {
    use std::os::fd::AsRawFd;

    let files =
        folder(&[("DIM-1/region/r.0.0.mca", region_of("stone")), ("session.lock", "☃".into())]);
    let lock = fs::File::options().write(true).open(files.path().join("session.lock")).unwrap();
    // Java's lock is the process's own, which this one could not run into. This kind meets the same.
    // SAFETY: the struct holds only numbers, and the descriptor is open.
    unsafe {
        let mut whole: libc::flock = std::mem::zeroed();
        whole.l_type = libc::F_WRLCK as _;
        assert_eq!(libc::fcntl(lock.as_raw_fd(), libc::F_OFD_SETLK, &whole), 0);
    }
    assert_fails(set(&files.path().join("DIM-1/region"), [0; 3], "dirt"), "has ");
    assert_fails(set(files.path(), [0; 3], "dirt"), "open; close it there first");
}

#[test_with::path(../shared/parity/worlds)]
#[test]
fn relighting_repairs_stale_light_once_and_gives_light_to_chunks_that_have_none() {
    let forest = copy_of("parity/worlds/forest");
    let old = stored_chunks(forest.path());
    let report = relight(forest.path(), true);
    assert!(report.sky.mismatches + report.block.mismatches > 0);
    let new = stored_chunks(forest.path());
    assert_eq!(old.keys().filter(|at| old[*at] != new[*at]).count(), report.written_chunks);
    assert!(report.written_chunks < old.len() / 4, "{}", report.written_chunks);
    let again = relight(forest.path(), true);
    assert_eq!([again.sky.mismatches, again.block.mismatches, again.written_chunks as u64], [0; 3]);

    let unlit = |(at, stored): (&[i32; 2], &Vec<u8>)| {
        let chunk = decoded(stored);
        let sections =
            list(get(&chunk, "sections")).iter().map(|it| without(it, &["SkyLight", "BlockLight"]));
        let sections = Value::List(sections.collect());
        (*at, with(without(&chunk, &["isLightOn"]), "sections", sections))
    };
    let village = shared("parity/worlds/village");
    let dark = folder(&[(
        "region/r.0.0.mca",
        region(&Vec::from_iter(stored_chunks(&village).iter().map(unlit))),
    )]);
    assert_eq!(relight(dark.path(), true).comparable_chunks, 0);
    let [ours, games] = [dark.path(), &village].map(|world| relight(world, false));
    assert_eq!((ours.comparable_cells, ours.sky.sum), (games.comparable_cells, games.sky.sum));
    assert_eq!([ours.sky.mismatches, ours.block.mismatches], [0, 0]);
}

#[test]
fn relighting_keeps_the_light_of_a_mods_lamp_and_the_form_of_starlight() {
    let with_middle = |middle: Value| {
        let mut chunks = plain([0, 0], 3);
        chunks[4].1 = middle;
        folder(&[("region/r.0.0.mca", region(&chunks))])
    };
    let glowing = |block| with(section(0, &[block]), "BlockLight", byte_array(&[0x77; 2048]));
    let modded = with_middle(chunk([1, 1], vec![glowing("mod:lamp")]));
    let report = relight(modded.path(), true);
    assert!(report.written_chunks == 0 && report.left[0].contains("unknown blocks"), "{report:?}");

    let paper = with(chunk([1, 1], vec![glowing("stone")]), "isLightOn", nbt!(0i8));
    let paper = with_middle(with(paper, "starlight.light_version", nbt!(9)));
    assert_eq!(relight(paper.path(), true).written_chunks, 1);
    let new = decoded(&stored_chunks(paper.path())[&[1, 1]]);
    assert_eq!(get(&new, "isLightOn"), &nbt!(0i8));
    assert_eq!(get(section_at(&new, 0), "starlight.blocklight_state"), &nbt!(2));
    assert_eq!(mismatches(paper.path()), [0, 0]);
}
