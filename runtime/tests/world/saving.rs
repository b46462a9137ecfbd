//! Saving and loading a whole world that has no source.

use voxrt_runtime::storage::*;
use voxrt_worldgen::Terrain;

use crate::*;

fn table(names: &[&str]) -> BlockTable {
    let blocks: Vec<_> = names.iter().map(|name| format!(r#""{name}": {{}}"#)).collect();
    let mut table = BlockTable::new();
    table.load_pack(&format!(r#"{{ "blocks": {{ {} }} }}"#, blocks.join(","))).unwrap();
    table
}

fn reopened(storage: &mut MemoryStorage, builder: WorldBuilder) -> World {
    let mut world = builder.build().unwrap();
    world.load(storage).unwrap();
    world
}

#[test]
fn palette_resize_corrupts_no_cell_through_saving() {
    let mut world = world();
    world.fill([0, 0, 0], [15, 15, 15], "stone").unwrap();
    let mut expected = [world.get_block([0, 0, 0]); 4096];
    let edits = (0..300).map(|at| (at * 13, at + 2)).chain((0..5000).map(|at| (7, at + 400)));
    for (cell, block) in edits {
        let pos = section(0, 0, 0).block(LocalPos::from_index(cell));
        expected[cell] = BlockId(block as u32);
        world.set_block(pos, expected[cell]).unwrap();
        if block < 400 || block % 50 == 0 {
            let bytes = world.section_bytes([0, 0, 0]).unwrap();
            world.load_section_bytes([0, 0, 0], &bytes).unwrap();
            assert!(world.section([0, 0, 0]).unwrap().to_ids() == expected);
        }
    }
    assert_eq!(world.section([0, 0, 0]).unwrap().counts().count(), 302);
}

#[test]
fn negative_coordinates_are_saved() {
    let (mut world, mut storage) = (world(), MemoryStorage::new());
    let cells = [-1, -16, -17].map(|at| [[at, 0, 0], [0, at, 0], [0, 0, at]]).concat();
    cells.iter().for_each(|&cell| _ = world.set_block(cell, "oak_slab[type=top]").unwrap());
    world.save(&mut storage).unwrap();
    let copy = reopened(&mut storage, builder());
    assert_eq!(copy.sections(), world.sections());
    assert!(cells.iter().all(|&cell| copy.get_block(cell) == world.get_block(cell)));
}

#[test]
fn saves_do_not_depend_on_registration_order() {
    let mut storage = MemoryStorage::new();
    let mut world = builder().blocks(table(&["stone", "dirt", "ore"])).build().unwrap();
    for (x, name) in [(0, "stone"), (1, "dirt"), (2, "ore"), (3, "#ff8800")] {
        world.set_block([x, 0, 0], name).unwrap();
    }
    world.save(&mut storage).unwrap();

    let mut world = reopened(&mut storage, builder().blocks(table(&["dirt", "glass", "stone"])));
    assert!(world.blocks().is_placeholder(world.get_block([2, 0, 0])));
    world.set_block([4, 0, 0], "glass").unwrap();
    world.save(&mut storage).unwrap();

    let world = reopened(&mut storage, builder().blocks(table(&["ore", "glass", "stone", "dirt"])));
    let names = [0, 1, 2, 3, 4].map(|x| name_at(&world, [x, 0, 0]));
    assert_eq!(names, ["stone", "dirt", "ore", "#ff8800", "glass"]);
    assert_eq!(world.get_block([2, 0, 0]), world.blocks().id("ore").unwrap());
}

#[test]
fn a_section_that_is_emptied_leaves_the_save_and_one_that_is_unloaded_stays() {
    let (mut world, mut storage) = (world(), MemoryStorage::new());
    world.set_block([0, 0, 0], "stone").unwrap();
    world.set_block([16, 0, 0], "stone").unwrap();
    world.save(&mut storage).unwrap();
    world.unload_section([0, 0, 0]);
    world.set_block([16, 0, 0], "air").unwrap();
    world.save(&mut storage).unwrap();
    let copy = reopened(&mut storage, builder());
    assert_eq!((copy.sections(), &*name_at(&copy, [0; 3])), (vec![section(0, 0, 0)], "stone"));

    // An edit of the unloaded section starts from what it held, not from air.
    world.set_block([1, 0, 0], "glass").unwrap();
    assert_eq!(name_at(&world, [0; 3]), "stone");
}

#[test]
fn a_world_refuses_to_save_over_one_that_it_does_not_know() {
    let (mut first, mut storage) = (world(), MemoryStorage::new());
    first.set_block([0, 0, 0], "stone").unwrap();
    first.save(&mut storage).unwrap();
    let before = storage.records("");
    let refusal = world().save(&mut storage).unwrap_err();
    assert!(matches!(refusal, WorldError::Storage(StorageError::Refused(_))), "{refusal}");
    assert_eq!(storage.records(""), before);

    // Nor does it save over what another has added to its own save.
    let mut second = reopened(&mut storage, builder());
    second.set_block([1, 0, 0], "glass").unwrap();
    second.save(&mut storage).unwrap();
    first.set_block([2, 0, 0], "sand").unwrap();
    assert!(first.save(&mut storage).is_err());
    assert_eq!(name_at(&reopened(&mut storage, builder()), [1, 0, 0]), "glass");
}

#[test]
fn cut_or_flipped_section_bytes_are_an_error_that_changes_nothing() {
    let mut world = builder().blocks(table(&["stone"])).build().unwrap();
    world.fill([0, 0, 0], [7, 3, 9], "#102030").unwrap();
    let bytes = world.section_bytes([0, 0, 0]).unwrap();
    let mut other = builder().blocks(table(&[])).build().unwrap();
    for at in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 0x10;
        for bad in [&bytes[..at], &flipped] {
            let error = other.load_section_bytes([0, 0, 0], bad).unwrap_err();
            assert_eq!(error.to_string(), "the saved section is damaged");
        }
    }
    assert_eq!((other.sections().len(), other.blocks().len()), (0, 1));
}

/// A world that has streamed the terrain of seed 7 by hand, around the origin.
fn streamed_by_hand() -> World {
    let mut world = builder().absent(Absent::Unknown).height(-64..=319).build().unwrap();
    world.add_viewer([0.0; 3], View::new(2)).unwrap();
    let (terrain, wanted) = (Terrain::new(7, world.blocks()).unwrap(), world.take_wanted(9999));
    world.load_terrain(&terrain, &wanted).unwrap();
    world
}

/// What a world that is opened on a storage has in a section.
fn streamed_section(storage: MemoryStorage, base: Base, pos: SectionPos) -> Section {
    let mut world = builder().open(storage, base).unwrap();
    world.add_viewer(pos.origin().to_array().map(f64::from), View::new(2)).unwrap();
    world.update().unwrap();
    world.section(pos).unwrap()
}

#[test]
fn terrain_is_saved_as_its_seed_and_goes_on_beyond_what_was_loaded() {
    let (mut world, mut storage) = (streamed_by_hand(), MemoryStorage::new());
    world.set_block([0, 0, 0], "glowstone").unwrap();
    world.save(&mut storage).unwrap();
    assert_eq!(storage.records("column/").len(), 1);

    let far = section(90, 0, -40);
    let untouched = streamed_section(MemoryStorage::new(), Base::seed(7), far);
    assert!(streamed_section(storage.clone(), Base::saved(), far) == untouched);
    let copy = reopened(&mut storage, builder());
    assert_eq!(copy.sections(), world.sections());
    assert!(copy.sections().into_iter().all(|pos| copy.section(pos) == world.section(pos)));
}

#[test]
fn an_edit_of_a_section_that_a_seeded_save_lacks_changes_one_cell() {
    let (mut storage, far) = (MemoryStorage::new(), section(90, 0, -40));
    streamed_by_hand().save(&mut storage).unwrap();
    let mut world = reopened(&mut storage, builder());
    world.set_block(far.origin(), "torch").unwrap();
    world.save(&mut storage).unwrap();

    let edited = streamed_section(storage, Base::saved(), far).to_ids();
    let untouched = streamed_section(MemoryStorage::new(), Base::seed(7), far).to_ids();
    assert_eq!(edited.iter().zip(&untouched).filter(|(a, b)| a != b).count(), 1);
}

#[test]
fn a_new_world_takes_on_the_sky_and_the_lava_of_a_save() {
    let mut storage = MemoryStorage::new();
    let mut nether = builder().sky(false).fast_lava(true).height(0..=255).build().unwrap();
    nether.set_block([0, 0, 0], "netherrack").unwrap();
    nether.save(&mut storage).unwrap();
    let mut world = reopened(&mut storage, builder());
    world.update().unwrap();
    assert_eq!(world.get_light([0, 1, 0]), Some(Light { block: 0, sky: 0 }));
    assert_eq!((world.dimension().fast_lava, world.map().height()), (true, 0..=255));

    let mut overworld = builder().sky(true).build().unwrap();
    let refusal = overworld.load(&mut storage).unwrap_err().to_string();
    assert_eq!(refusal, "the save's sky is false, but the world was given true");
    assert_eq!(overworld.sections(), []);
}

#[test]
fn a_roof_that_was_not_loaded_shades_the_saved_world_too() {
    let mut world = builder().absent(Absent::Unknown).build().unwrap();
    world.load_section([0, 12, 0], Section::uniform(world.blocks().id("stone").unwrap())).unwrap();
    world.load_section([0, 0, 0], Section::default()).unwrap();
    world.unload_section([0, 12, 0]);
    let mut storage = MemoryStorage::new();
    world.save(&mut storage).unwrap();
    let mut world = reopened(&mut storage, builder());
    world.update().unwrap();
    assert_eq!(world.get_light([8, 1, 8]), Some(Light { block: 0, sky: 0 }));
}

#[test]
fn a_state_that_an_older_pack_lacks_is_kept() {
    let with_levels = |levels: &str| {
        let pack = format!(r#"{{ "blocks": {{ "lamp": {{ "properties": {{ {levels} }} }} }} }}"#);
        let mut table = BlockTable::new();
        table.load_pack(&pack).unwrap();
        builder().blocks(table)
    };
    let (new, old) = (r#""level": "1..5", "lit": false"#, r#""level": "1..3""#);
    let (mut world, mut storage) = (with_levels(new).build().unwrap(), MemoryStorage::new());
    world.set_block([0, 0, 0], "lamp[level=5]").unwrap();
    world.set_block([1, 0, 0], "lamp[level=2,lit=true]").unwrap();
    world.save(&mut storage).unwrap();

    let mut world = reopened(&mut storage, with_levels(old));
    world.set_block([2, 0, 0], "lamp[level=3]").unwrap();
    world.save(&mut storage).unwrap();

    let world = reopened(&mut storage, with_levels(new));
    assert_eq!(
        [0, 1, 2].map(|x| name_at(&world, [x, 0, 0])),
        ["lamp[level=5,lit=false]", "lamp[level=2,lit=true]", "lamp[level=3,lit=false]"]
    );
}
