//! Saves as records, over any storage.

use voxrt_runtime::storage::*;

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

fn name_at(world: &World, pos: [i32; 3]) -> String {
    world.blocks().name(world.get_block(pos))
}

#[test]
fn s1_palette_resize_corrupts_no_cell_through_saving() {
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
fn s2_negative_coordinates_are_saved() {
    let (mut world, mut storage) = (world(), MemoryStorage::new());
    let cells = [-1, -16, -17].map(|at| [[at, 0, 0], [0, at, 0], [0, 0, at]]).concat();
    cells.iter().for_each(|&cell| _ = world.set_block(cell, "oak_slab[type=top]").unwrap());
    world.save(&mut storage).unwrap();
    let copy = reopened(&mut storage, builder());
    assert_eq!(copy.sections(), world.sections());
    assert!(cells.iter().all(|&cell| copy.get_block(cell) == world.get_block(cell)));
}

#[test]
fn s3_saves_do_not_depend_on_registration_order() {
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
fn a_section_deleted_since_the_last_save_stays_deleted() {
    let (mut world, mut storage) = (world(), MemoryStorage::new());
    world.set_block([0, 0, 0], "stone").unwrap();
    world.save(&mut storage).unwrap();
    world.unload_section([0, 0, 0]);
    world.save(&mut storage).unwrap();
    assert_eq!(reopened(&mut storage, builder()).get_block([0, 0, 0]), BlockId::AIR);
}

#[test]
fn s4_cut_or_flipped_section_bytes_are_an_error_that_changes_nothing() {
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

/// A disk that is full until told otherwise.
#[derive(Clone, Default)]
struct Disk(std::sync::Arc<std::sync::Mutex<(MemoryStorage, bool)>>);

impl Storage for Disk {
    fn read(&mut self, prefix: &str) -> Result<Vec<Record>, StorageError> {
        self.0.lock().unwrap().0.read(prefix)
    }

    fn write(&mut self, records: &[Record]) -> Result<(), StorageError> {
        match &mut *self.0.lock().unwrap() {
            (_, true) => Err(StorageError::Failed("the disk is full".into())),
            (storage, false) => storage.write(records),
        }
    }
}

#[test]
fn s4_a_failed_write_keeps_the_edits_and_damage_is_never_regenerated() {
    let (disk, wanted) =
        (Disk::default(), Wanted { column: ColumnPos::new(2, -3), layers: -4..20 });
    let streaming = || builder().absent(Absent::Unknown).height(-64..=319).build().unwrap();
    let mut world = streaming();
    let mut source = Source::open(disk.clone(), WorldInfo::generated(7), world.blocks()).unwrap();
    world.supply(source.load(wanted.clone()).unwrap()).unwrap();
    assert_eq!(name_at(&world, [32, -64, -48]), "bedrock");
    world.set_block([32, -64, -48], "glass").unwrap();
    let mut record = world.section_record(section(2, -4, -3));
    source.keep([record.clone()]);

    disk.0.lock().unwrap().1 = true;
    assert_eq!(source.flush().unwrap_err().to_string(), "the disk is full");
    let mut world = streaming();
    world.supply(source.load(wanted.clone()).unwrap()).unwrap();
    assert_eq!((source.unsaved(), &*name_at(&world, [32, -64, -48])), (1, "glass"));

    disk.0.lock().unwrap().1 = false;
    source.flush().unwrap();
    let mut source = Source::open(disk, WorldInfo::generated(8), world.blocks()).unwrap();
    assert_eq!((source.info().seed, source.unsaved()), (Some(7), 0));
    record.value[9] ^= 1;
    source.keep([record]);
    let mut world = streaming();
    let error = world.supply(source.load(wanted).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "the saved record `column/2,-3/-4` is damaged");
    assert_eq!(world.sections(), []);
}

#[test]
fn l4_saved_sky_heights_shade_ground_that_is_loaded_alone() {
    let streaming = || builder().absent(Absent::Unknown).build().unwrap();
    let (mut world, mut storage) = (streaming(), MemoryStorage::new());
    world.load_section([0, 12, 0], Section::uniform(world.blocks().id("stone").unwrap())).unwrap();
    world.save(&mut storage).unwrap();
    let mut source = Source::open(storage, WorldInfo::empty(), world.blocks()).unwrap();
    let mut world = streaming();
    let ground = Wanted { column: ColumnPos::new(0, 0), layers: 0..1 };
    world.supply(source.load(ground).unwrap()).unwrap();
    world.update().unwrap();
    assert_eq!(world.get_light([8, 1, 8]), Some(Light { block: 0, sky: 0 }));
}

#[test]
fn settings_that_no_world_can_have_are_not_saved() {
    let (mut tall, mut lost) = (WorldInfo::empty(), WorldInfo::empty());
    (tall.height, lost.spawn) = (Some(3..=20), Some([f64::NAN; 3]));
    for (info, words) in [(tall, "height"), (lost, "position")] {
        let mut disk = Disk::default();
        let error = Source::open(disk.clone(), info, &BlockTable::new()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!(disk.read("").unwrap(), []);
    }
}
