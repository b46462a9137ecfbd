//! Imports into a running world, and its export.

use voxrt_core::{BlockBox, BlockId};
use voxrt_formats::{GlbOptions, ImportOptions, WorldFiles};
use voxrt_runtime::World;

use crate::build::*;

fn model() -> Vec<u8> {
    vox(&[vox_model([3, 1, 1], &[[0, 0, 0, 1], [2, 0, 0, 2]])])
}

#[test]
fn a_region_loads_with_progress_and_reports_what_it_could_not_take() {
    let good = compress(2, &encode(&solid([1, 0], "mod:ruby")));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r.0.0.mca");
    std::fs::write(&path, raw_region(&[([1, 0], 2, good), ([4, 5], 2, vec![1, 2, 3])])).unwrap();
    let mut world = World::new();
    let seen = std::cell::RefCell::new(Vec::new());
    let note = |progress: voxrt_formats::ImportProgress| seen.borrow_mut().push(progress.done);
    let mut options = ImportOptions::default();
    options.progress = Some(&note);
    let report = world.import(&path, &options).unwrap();
    assert_eq!(seen.take(), [0, 2]);
    assert_eq!(report.bounds, Some(BlockBox::new([16, 0, 0], [31, 15, 15])));
    assert_eq!(report.skipped[0].chunk, Some([4, 5]));
    assert_eq!(report.unknown_blocks, ["mod:ruby"]);
    assert_eq!(world.blocks().name(world.get_block([16, 0, 0])), "mod:ruby");
}

#[test]
fn a_new_world_takes_on_the_sky_and_the_lava_of_the_nether_unless_it_has_its_own() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("DIM-1/region")).unwrap();
    std::fs::write(folder.path().join("DIM-1/region/r.0.0.mca"), region_of("netherrack")).unwrap();
    let imported = |mut world: World| {
        world.import(folder.path(), &ImportOptions::default()).unwrap();
        world.update().unwrap();
        (world.get_light([8, 16, 8]).unwrap().sky, world.dimension().fast_lava)
    };
    assert_eq!(imported(World::new()), (0, true));
    assert_eq!(imported(World::builder().sky(true).build().unwrap()), (15, true));
    let mut built_on = World::new();
    built_on.set_block([99, 0, 0], "stone").unwrap();
    assert_eq!(imported(built_on), (15, false));
}

#[test]
fn no_sky_light_comes_in_where_an_area_cuts_a_world_off() {
    let cave = |x| ([x, 0], chunk([x, 0], vec![section(0, &["air"]), section(1, &["stone"])]));
    let mut world = World::builder().sky(true).build().unwrap();
    let mut options = ImportOptions::default();
    options.java.area = Some(BlockBox::new([16, 0, 0], [31, 0, 15]));
    world.import(&region(&[0, 1, 2].map(cave)), &options).unwrap();
    world.update().unwrap();
    assert_eq!([8, 32].map(|y| world.get_light([16, y, 8]).unwrap().sky), [0, 15]);
    assert_eq!(world.get_block([15, 8, 8]), BlockId::UNKNOWN);
}

#[test]
fn a_structure_lands_at_its_place_and_leaves_what_lies_under_its_air() {
    let mut world = World::new();
    world.fill([-20, 7, 0], [0, 7, 0], "stone").unwrap();
    let stone = world.get_block([0, 7, 0]);
    let report = world.import(&model(), &ImportOptions::at([-17, 7, 0])).unwrap();
    assert_eq!(report.bounds, Some(BlockBox::new([-17, 7, 0], [-15, 7, 0])));
    let is_stone = [-18, -17, -16, -15, -14].map(|x| world.get_block([x, 7, 0]) == stone);
    assert_eq!(is_stone, [true, false, true, false, true]);
}

#[test]
fn a_failed_import_leaves_the_blocks_and_the_table_as_they_were() {
    let mut world = World::builder().height(32..=47).build().unwrap();
    let (states, options, model) = (world.blocks().len(), ImportOptions::default(), model());
    assert_fails(
        world.import(&model[..model.len() - 1], &ImportOptions::at([0, 32, 0])),
        "damaged",
    );
    assert_fails(world.import(b"GIF89a", &ImportOptions::at([0, 32, 0])), "this is not");
    assert_fails(world.import(&model, &ImportOptions::at([0, 0, 0])), "outside the world's height");
    assert_fails(world.import(&model, &ImportOptions::at([i32::MAX, 32, 0])), "2147483647");
    assert_fails(world.import(b"SQLite format 3\0", &options), "this is a save");
    assert_fails(world.import(&region_of("mod:ruby"), &options), "outside");
    assert_eq!((world.blocks().len(), world.sections().len()), (states, 0));
    assert_eq!(world.get_block([0, 32, 0]), BlockId::AIR);
}

#[test]
fn an_export_is_the_same_with_meshing_off_and_takes_no_mesh_from_the_host() {
    let files = [true, false].map(|meshing| {
        let mut world = World::builder().meshing(meshing).build().unwrap();
        world.set_block([0, 0, 0], "glowstone").unwrap();
        let file = world.export_glb(&GlbOptions::default()).unwrap();
        assert_eq!(world.take_meshes().count(), usize::from(meshing));
        file
    });
    assert!(files[0] == files[1] && files[0].windows(8).any(|text| text == b"POSITION"));
}
