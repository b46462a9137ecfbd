//! The ways in which a world lies on disk.

use std::path::Path;

use voxrt_core::BlockTable;
use voxrt_formats::{FileKind, ImportError, ImportOptions, JavaWorld, Structure};

use crate::build::*;
use crate::disk::folder;

fn open(path: &Path) -> Result<JavaWorld, ImportError> {
    JavaWorld::open(path, &mut BlockTable::new(), &ImportOptions::default())
}

/// The block at the origin of a dimension.
fn first_block(path: &Path, dimension: Option<&str>) -> Result<String, ImportError> {
    let (mut table, mut options) = (BlockTable::new(), ImportOptions::default());
    options.java.dimension = dimension.map(String::from);
    Ok(name_at(&JavaWorld::open(path, &mut table, &options)?, &table, [0; 3]))
}

#[test]
fn each_dimension_is_found_in_the_old_and_the_new_layout() {
    let new =
        ["overworld", "the_nether", "the_end"].map(|name| format!("dimensions/minecraft/{name}"));
    for folders in [[".", "DIM-1", "DIM1"].map(String::from), new] {
        let [overworld, nether, end] = folders.map(|path| format!("{path}/region/r.0.0.mca"));
        let world = folder(&[
            ("level.dat", Vec::new()),
            (&overworld, region_of("stone")),
            (&nether, region_of("netherrack")),
            (&end, region_of("end_stone")),
            ("dimensions/mod/moon/region/r.0.0.mca", region_of("cheese")),
        ]);
        let block = |dimension| first_block(world.path(), dimension);
        let found =
            [None, Some("Nether"), Some("the_end"), Some("mod:moon")].map(|d| block(d).unwrap());
        assert_eq!(found, ["stone", "netherrack", "end_stone", "cheese"]);
        assert_eq!(first_block(&world.path().join("level.dat"), None).unwrap(), "stone");
        assert_fails(block(Some("mars")), "has no dimension minecraft:mars; it has ");
    }
}

#[test]
fn a_server_folder_with_only_the_nether_opens_as_it() {
    let world = folder(&[("DIM-1/region/r.0.0.mca", region_of("netherrack"))]);
    assert_eq!(first_block(world.path(), None).unwrap(), "netherrack");
}

#[test]
fn upper_case_names_open_like_lower_case_ones() {
    let model = vox(&[vox_model([1, 1, 1], &[[0, 0, 0, 1]])]);
    let world = folder(&[
        ("REGION/R.0.0.MCA", raw_region(&[([0, 0], 130, Vec::new())])),
        ("REGION/C.0.0.MCC", compress(2, &encode(&solid([0, 0], "Minecraft:STONE")))),
        ("A.VOX", model),
        ("B.SCHEM", schematic(3, [1; 3], &["Minecraft:Stone".into()], &[0])),
    ]);
    for path in [".", "REGION", "REGION/R.0.0.MCA"].map(|path| world.path().join(path)) {
        assert_eq!(FileKind::of(&path).unwrap(), FileKind::JavaWorld);
        assert_eq!(first_block(&path, None).unwrap(), "stone");
    }
    for name in ["A.VOX", "B.SCHEM"] {
        let model = Structure::open(world.path().join(name), &mut BlockTable::new()).unwrap();
        assert_eq!(model.blocks().count(), 1);
    }
}

#[test]
fn empty_regions_and_stray_copies_are_passed_over_and_a_cut_region_is_reported() {
    let world = folder(&[
        ("region/r.0.0.mca", region_of("stone")),
        ("region/r.0.0 - Copy.mca", region_of("dirt")),
        ("region/._r.0.0.mca", b"metadata".into()),
        ("region/r.1.0.mca", Vec::new()),
        ("region/r.2.0.mca", vec![0; 8192]),
        ("region/r.3.0.mca", region_of("dirt")[..5000].into()),
    ]);
    let reports = std::cell::RefCell::new(Vec::new());
    let report = |progress: voxrt_formats::ImportProgress| {
        reports.borrow_mut().push((progress.done, progress.total))
    };
    let mut options = ImportOptions::default();
    options.progress = Some(&report);
    let found = JavaWorld::open(world.path(), &mut BlockTable::new(), &options).unwrap();
    let reports = reports.take();
    assert_eq!((found.chunks.len(), &found.unknown_blocks[..]), (1, &["stone".to_owned()][..]));
    let skipped: Vec<String> = found.skipped.iter().map(ToString::to_string).collect();
    assert_eq!(skipped, ["r.3.0.mca: it is cut short in its header"]);
    assert_eq!((reports.first(), reports.last()), (Some(&(0, 1)), Some(&(1, 1))));
    assert!(open(&world.path().join("region/r.1.0.mca")).unwrap().chunks.is_empty());
}

#[test]
fn an_oversized_chunk_is_read_from_its_mcc_file() {
    let world = folder(&[
        ("r.-1.0.mca", raw_region(&[([-2, 3], 130, Vec::new()), ([-1, 3], 130, Vec::new())])),
        ("c.-2.3.mcc", compress(2, &encode(&solid([-2, 3], "stone")))),
    ]);
    let found = open(world.path()).unwrap();
    assert_eq!((found.chunks.len(), found.chunks[0].x), (1, -2));
    assert_eq!(found.skipped[0].chunk, Some([-1, 3]));
    assert!(found.skipped[0].cause.contains("c.-1.3.mcc"), "{}", found.skipped[0]);
}

#[test]
fn a_folder_that_is_no_java_world_says_what_it_is() {
    let entities = region(&[([0, 0], fastnbt::nbt!({ "DataVersion": 3700 }))]);
    for (file, bytes, words) in [
        ("notes.txt", Vec::new(), "is not a Java world"),
        ("db/CURRENT", Vec::new(), "Bedrock Edition"),
        ("region/r.0.0.mcr", Vec::new(), "older than Minecraft 1.2"),
        ("r.0.0.mca", entities, "hold no terrain"),
    ] {
        assert_fails(open(folder(&[(file, bytes)]).path()), words);
    }
    assert_fails(open(&folder(&[]).path().join("absent")), "cannot read");
}

#[test]
fn bukkits_folders_nested_dimensions_and_a_world_inside_a_folder_are_found() {
    let server = folder(&[
        ("plugins/Map/data.yml", Vec::new()),
        ("my world/region/r.0.0.mca", region_of("stone")),
        ("my world/DIM-1/region/r.0.0.mca", region_of("stale")),
        ("my world/dimensions/pack/a/b/c/region/r.0.0.mca", region_of("cloud")),
        ("my world_nether/DIM-1/region/r.0.0.mca", region_of("netherrack")),
        ("my world_the_end/DIM1/region/r.0.0.mca", region_of("end_stone")),
    ]);
    for path in [".", "my world", "my world/."].map(|path| server.path().join(path)) {
        let names = [None, Some("nether"), Some("end"), Some("pack:a/b/c")];
        let found = names.map(|name| first_block(&path, name).unwrap());
        assert_eq!(found, ["stone", "netherrack", "end_stone", "cloud"]);
    }
}

#[test]
fn the_name_of_a_region_and_the_slot_of_a_chunk_place_it() {
    let misplaced = region(&[([0, 0], solid([0, 0], "stone")), ([1, 0], solid([77, 5], "stone"))]);
    let world = folder(&[("r.-2.3.mca", misplaced.clone()), ("r.0.0.mca", misplaced)]);
    let found = open(world.path()).unwrap();
    let places = Vec::from_iter(found.chunks.iter().map(|chunk| [chunk.x, chunk.z]));
    assert_eq!(places, [[-64, 96], [-63, 96], [0, 0], [1, 0]]);
}

#[cfg(unix)]
#[test]
fn links_in_a_loop_end_the_search() {
    let world = folder(&[("dimensions/pack/notes.txt", Vec::new())]);
    for name in ["a", "b", "c", "d", "e", "f", "g", "h"] {
        std::os::unix::fs::symlink(".", world.path().join("dimensions/pack").join(name)).unwrap();
    }
    assert_fails(open(world.path()), "is not a Java world");
}
