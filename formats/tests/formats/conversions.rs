//! One file into another.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use voxrt_core::{BlockBox, BlockPos};
use voxrt_formats::{
    ConvertOptions, ConvertReport, ImportOptions, JavaReader, SaveFile, WorldFiles, WriteError,
    convert,
};
use voxrt_runtime::storage::{MemoryStorage, Record, Storage};
use voxrt_runtime::{Base, World};

use crate::build::*;
use crate::disk::*;

fn plainly(input: &Path, output: &Path) -> Result<ConvertReport, WriteError> {
    convert(input, output, &ConvertOptions::default())
}

fn imported(path: &Path) -> World {
    let mut world = World::builder().meshing(false).build().unwrap();
    world.import(path, &ImportOptions::default()).unwrap();
    world
}

/// Each section's blocks by name, its biomes and its cells' data.
fn contents(world: &World) -> BTreeMap<[i32; 3], impl PartialEq + use<>> {
    let of = |pos| {
        let section = world.section(pos).unwrap();
        let names = Vec::from_iter(section.counts().map(|(block, _)| world.blocks().name(block)));
        let names = std::collections::BTreeSet::from_iter(names);
        let data = world
            .cells_with_data(pos)
            .into_iter()
            .map(|cell| (cell, world.get_data(cell).cloned()));
        (section.to_ids().to_vec(), names, section.biomes().cloned(), Vec::from_iter(data))
    };
    world.sections().into_iter().map(|pos| (pos.to_array(), of(pos))).collect()
}

#[test_with::path(../shared/files)]
#[test]
fn every_real_world_becomes_a_save_that_has_all_of_it() {
    let desk = folder(&[]);
    let save = desk.path().join("world.voxrt");
    for entry in shared("files/real/worlds").read_dir().unwrap() {
        let world = entry.unwrap().path();
        let report = plainly(&world, &save).unwrap();
        assert!(report.lost.is_empty() && report.blocks > 0, "{world:?}: {report:?}");
        assert!(contents(&imported(&save)) == contents(&imported(&world)), "{world:?}");
    }
    assert_eq!(desk.path().read_dir().unwrap().count(), 1);
}

#[test_with::path(../shared/files)]
#[test]
fn a_void_world_becomes_a_schematic_of_just_its_blocks() {
    let desk = folder(&[]);
    let output = desk.path().join("door.LITEMATIC");
    assert_eq!(plainly(&shared("files/real/worlds/55_3x3.zip"), &output).unwrap().blocks, 53);
    let report = World::new().import(&output, &ImportOptions::default()).unwrap();
    assert_eq!((report.block_entities, report.bounds.unwrap().size()), (1, [11, 5, 21]));
}

#[test]
fn an_area_cuts_a_schematic_to_its_cells_and_a_save_to_its_chunks() {
    let files = folder(&[("world/region/r.0.0.mca", region(&plain([14, 14], 4)))]);
    let mut options = ConvertOptions::default();
    options.area = Some(BlockBox::new([250, 999, 250], [259, 999, 252]));
    let blocks = |name| {
        convert(files.path().join("world"), files.path().join(name), &options).unwrap().blocks
    };
    assert_eq!(["a.schem", "a.nbt", "a.vox"].map(blocks), [10 * 3 * 16; 3]);
    assert_eq!(["a.voxrt", "a.glb"].map(blocks), [2 * 4096; 2]);
}

#[test]
fn a_world_that_is_too_large_is_refused_with_a_word_of_areas() {
    let far = |x| region(&plain([x * 32, 0], 1));
    let files = folder(&[("w/region/r.0.0.mca", far(0)), ("w/region/r.200.0.mca", far(200))]);
    let (world, output) = (files.path().join("w"), files.path().join("w.schem"));
    assert_fails(plainly(&world, &output), "choose a smaller area");
    let mut options = ConvertOptions::default();
    options.memory_limit = Some(10);
    assert_fails(convert(&world, files.path().join("w.voxrt"), &options), "`--area`");
    assert_eq!(files.path().read_dir().unwrap().count(), 1);
}

#[test]
fn no_output_replaces_its_input_or_a_file_of_another_kind() {
    let schem = schematic(2, [1; 3], &["minecraft:stone".into()], &[0]);
    let player = compress(1, &encode(&fastnbt::nbt!({ "Health": 20 })));
    let others = [
        ("schem.litematic", schem.clone()),
        ("player.nbt", player),
        ("notes.schem", b"notes".into()),
        ("notes.glb", b"notes".into()),
        ("notes.vox", b"notes".into()),
        ("notes.voxrt", b"notes".into()),
    ];
    let desk = folder(&[&others[..], &[("in.schem", schem), ("empty.vox", Vec::new())]].concat());
    let at = |name: &str| desk.path().join(name);
    for (name, bytes) in others {
        assert_fails(plainly(&at("in.schem"), &at(name)), "a file of another kind");
        assert_eq!(fs::read(at(name)).unwrap(), bytes);
    }
    assert_fails(plainly(&at("in.schem"), &at("./in.schem")), "it is the input");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("in.schem", at("link.schem")).unwrap();
        assert_fails(plainly(&at("in.schem"), &at("link.schem")), "it is the input");
    }
    assert_fails(plainly(&at("in.schem"), &at("out.schematic")), "must end in .schem");
    for name in ["empty.vox", "empty.vox", "a.voxrt", "a.voxrt", "a.glb", "a.glb"] {
        assert_eq!(plainly(&at("in.schem"), &at(name)).unwrap().blocks, 1);
    }
    let _served = SaveFile::open(at("a.voxrt")).unwrap();
    assert_fails(plainly(&at("in.schem"), &at("a.voxrt")), "another program has it open");
}

#[test]
fn a_save_that_is_being_written_is_backed_up_between_two_commits() {
    let desk = folder(&[]);
    let (live, backup) = (desk.path().join("live.voxrt"), desk.path().join("backup.voxrt"));
    World::open(SaveFile::create(&live).unwrap(), Base::seed(3)).unwrap().close().unwrap();
    let mut file = SaveFile::open(&live).unwrap();
    let commit = |file: &mut SaveFile, round: u8| {
        let record =
            |player| Record { key: format!("player/{player}"), value: vec![round; 20_000] };
        file.commit(&Vec::from_iter((0..20).map(record)), &[]).unwrap();
    };
    commit(&mut file, 0);
    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let rounds = (0..=u8::MAX).cycle().take_while(|_| !is_done.load(Ordering::Relaxed));
            rounds.for_each(|round| commit(&mut file, round));
        });
        let rounds_in_backup = |_| {
            plainly(&live, &backup)?;
            let mut copy = SaveFile::open(&backup)?;
            let round_of =
                |player| copy.get(&format!("player/{player}")).ok().flatten().map(|it| it[0]);
            Ok::<_, WriteError>(Vec::from_iter((0..20).map(round_of)))
        };
        let backups = Vec::from_iter((0..5).map(rounds_in_backup));
        is_done.store(true, Ordering::Relaxed);
        for rounds in backups.into_iter().map(Result::unwrap) {
            assert!(
                rounds.iter().all(|round| round.is_some() && *round == rounds[0]),
                "{rounds:?}"
            );
        }
    });
    drop(file);
    let world = World::open(SaveFile::open(&backup).unwrap(), Base::saved()).unwrap();
    assert_eq!((world.terrain().unwrap().seed(), desk.path().read_dir().unwrap().count()), (3, 2));
}

#[test]
fn a_save_over_a_java_world_needs_that_world_and_its_edits_go_into_it() {
    let files = folder(&[("world/region/r.0.0.mca", region(&plain([0, 0], 2)))]);
    let at = |name: &str| files.path().join(name);
    let java = JavaReader::open(at("world"), None).unwrap();
    let mut world = open_around(&java, SaveFile::create(at("edits.voxrt")).unwrap(), [0; 3], 2);
    world.set_block([3, 16, 3], "gold_block").unwrap();
    world.flush().unwrap();

    assert_fails(plainly(&at("edits.voxrt"), &at("all.schem")), "`--base`");
    assert_eq!(plainly(&at("edits.voxrt"), &at("backup.voxrt")).unwrap().blocks, 1);
    let mut options = ConvertOptions::default();
    options.base = Some(&java);
    for output in ["all.schem", "all.voxrt"] {
        assert_eq!(convert(at("backup.voxrt"), at(output), &options).unwrap().blocks, 4 * 4096 + 1);
    }
    assert_fails(plainly(&at("all.voxrt"), &at("world")), "lies over a Java world");
    assert_eq!(plainly(&at("edits.voxrt"), &at("world")).unwrap().blocks, 1);
    assert_eq!(name_in(&imported(&at("world")), [3, 16, 3]), "gold_block");
}

#[test_with::path(../shared/files)]
#[test]
fn a_model_goes_into_a_java_world_with_its_block_entities() {
    let files = folder(&[("region/r.0.0.mca", region(&plain([0, 0], 3)))]);
    let model = shared("files/real/litematic/simple.litematic");
    assert_fails(plainly(&model, files.path()), "--at X,Y,Z");
    let mut options = ConvertOptions::default();
    options.at = Some(BlockPos::new(14, 15, 14));
    let report = convert(&model, files.path(), &options).unwrap();
    assert!(report.blocks == 101 && report.lost[0].contains("another version"), "{report:?}");

    let world = open_around(
        &JavaReader::open(files.path(), None).unwrap(),
        MemoryStorage::new(),
        [16; 3],
        2,
    );
    assert_eq!(name_in(&world, [17, 16, 17]), "furnace[facing=north,lit=false]");
    assert!(world.get_data([17, 16, 17]).is_some());
    assert_eq!(name_in(&world, [13, 15, 14]), "stone");
}
