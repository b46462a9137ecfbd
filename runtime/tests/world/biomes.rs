//! Biomes in a world: setting them, keeping them, and their way to storages and jobs.

use voxrt_core::internal::MapBiomesExt;
use voxrt_runtime::storage::MemoryStorage;
use voxrt_worldgen::Terrain;

use crate::*;

fn kinds(feed: &mut Feed) -> Vec<ChangeKind> {
    feed.take().into_iter().map(|change| change.kind).collect()
}

fn stone_in(biome: &str, world: &World) -> Section {
    let stone = Section::uniform(world.blocks().id("stone").unwrap());
    stone.with_biomes(Biomes::uniform(biome).unwrap())
}

fn viewed(storage: &MemoryStorage, base: Base) -> (World, ViewerId) {
    let mut world = builder().light(false).meshing(false).open(storage.clone(), base).unwrap();
    let viewer = world.add_viewer([0.0, 80.0, 0.0], View::new(2)).unwrap();
    world.update().unwrap();
    (world, viewer)
}

#[test]
fn a_fill_grows_to_the_grid_and_is_in_the_feed_once() {
    let mut world = world();
    world.set_block([0, 0, 0], "stone").unwrap();
    let mut feed = world.watch();
    for _ in 0..2 {
        world.fill_biome([5, 0, 0], [16, 3, 9], "minecraft:swamp").unwrap();
    }
    let [west, east] = [section(0, 0, 0), section(1, 0, 0)];
    use ChangeKind::*;
    assert_eq!(kinds(&mut feed), [Biomes(west), Loaded(east), Biomes(east)]);
    let swampy = BlockBox::new([4, 0, 0], [19, 3, 11]);
    for cell in swampy.grown(2).cells() {
        let expected = if swampy.contains(cell) { "swamp" } else { "plains" };
        assert_eq!(world.get_biome(cell), Some(expected), "{cell}");
    }
}

#[test]
fn a_fill_that_fails_changes_nothing() {
    let mut world = builder().absent(Absent::Unknown).height(0..=63).build().unwrap();
    world.load_section([0, 0, 0], Section::default()).unwrap();
    let mut feed = world.watch();
    let mut message = |to, name| world.fill_biome([0; 3], to, name).unwrap_err().to_string();
    assert!(message([1, 1, 1], "swmap").contains("swmap"));
    assert!(message([31, 15, 15], "swamp").contains("not loaded"));
    assert!(message([1, 64, 1], "swamp").contains("height"));
    assert!(message([i32::MAX, 1, 1], "swamp").contains("out of range"));
    assert!(message([1 << 24, 1, 1 << 24], "swamp").contains("limit"));
    assert_eq!(kinds(&mut feed), []);
    assert_eq!(world.get_biome([0; 3]), Some("plains"));
    assert_eq!(world.get_biome([16, 0, 0]), None);
    assert_eq!(world.get_tint([16, 0, 0], BiomeTint::Grass), None);
    assert_eq!(world.get_tint([i32::MIN; 3], BiomeTint::Grass), Some([0x91, 0xbd, 0x59]));

    let mut small = builder().memory_limit(8 << 20).build().unwrap();
    let too_much = small.fill_biome([0; 3], [2000; 3], "swamp");
    assert!(matches!(too_much, Err(WorldError::MemoryLimit { .. })) && small.sections().is_empty());
}

#[test]
fn biomes_outlive_edits_unloading_and_bytes() {
    let mut world = world();
    world.fill([0; 3], [15; 3], "stone").unwrap();
    let clip = world.copy([0; 3], [15; 3]).unwrap();
    world.fill_biome([0; 3], [7; 3], "mymod:glade").unwrap();
    let steps: [&dyn Fn(&mut World); 7] = [
        &|world| world.fill([0; 3], [15; 3], "air").unwrap(),
        &|world| _ = world.set_block([1; 3], "dirt").unwrap(),
        &|world| _ = world.set_block([1; 3], "air").unwrap(),
        &|world| world.paste(&clip, [0; 3]).unwrap(),
        &|world| world.load_section([0; 3], Section::default()).unwrap(),
        &|world| {
            world.unload_section([0; 3]);
            world.load_section([0; 3], stone_in("desert", world)).unwrap();
        },
        &|world| {
            let bytes = world.section_bytes([0; 3]).unwrap();
            *world = crate::world();
            world.load_section_bytes([0; 3], &bytes).unwrap();
        },
    ];
    for step in steps {
        step(&mut world);
        assert_eq!(world.get_biome([7; 3]), Some("mymod:glade"));
        assert_eq!(world.get_biome([8; 3]), Some("plains"));
    }
}

#[test]
fn a_whole_save_has_the_biomes_of_unloaded_sections_and_the_hash_of_the_seed() {
    let mut world = world();
    world.load_section([0; 3], stone_in("desert", &world)).unwrap();
    world.fill_biome([16, 0, 0], [31, 15, 15], "jungle").unwrap();
    world.unload_section([1, 0, 0]);
    world.set_biome_seed(0);
    // The first eight bytes of the SHA-256 of eight zeros.
    assert_eq!(
        world.map().biome_seed().to_le_bytes(),
        [0xaf, 0x55, 0x70, 0xf5, 0xa1, 0x81, 0x0b, 0x7a]
    );
    let mut storage = MemoryStorage::new();
    world.save(&mut storage).unwrap();
    let mut again = crate::world();
    again.load(&mut storage).unwrap();
    assert_eq!(
        [again.get_biome([0; 3]), again.get_biome([16, 0, 0])],
        [Some("desert"), Some("jungle")]
    );
    assert_eq!(again.map().biome_seed(), world.map().biome_seed());
}

#[test]
fn an_opened_world_has_its_terrains_biomes_at_every_height_and_saves_changes_to_them() {
    let storage = MemoryStorage::new();
    let (mut world, viewer) = viewed(&storage, Base::seed(7));
    let terrain = Terrain::new(7, world.blocks()).unwrap();
    // This section is not loaded, and is replaced as a whole.
    world.fill([1600, 64, 0], [1615, 79, 15], "stone").unwrap();
    for pos in world.sections() {
        assert_eq!(world.map().biomes(pos), terrain.biomes(pos.column()).as_ref(), "{pos}");
    }
    let seed = world.map().biome_seed();
    world.fill_biome([0, 300, 0], [3, 303, 3], "desert").unwrap();
    world.move_viewer(viewer, [5000.0, 80.0, 0.0]).unwrap();
    world.update().unwrap();
    assert_eq!(world.get_biome([0, 300, 0]), None);
    world.close().unwrap();

    let (again, _) = viewed(&storage, Base::saved());
    assert_eq!(again.get_biome([0, 300, 0]), Some("desert"));
    assert_eq!(again.get_biome([0, 304, 0]), again.get_biome([0, 0, 0]));
    assert!(seed != 0 && again.map().biome_seed() == seed);
}

#[test]
fn the_air_above_what_a_generator_gives_has_the_biomes_of_its_last_section() {
    let ground = stone_in("savanna", &world());
    let base = Base::generator(move |_, _| Ok(vec![ground.clone()]));
    let (world, _) = viewed(&MemoryStorage::new(), base);
    assert_eq!(world.get_biome([0, 300, 0]), Some("savanna"));
}

#[test]
fn a_change_of_biomes_or_of_their_seed_has_the_sections_that_it_can_colour_meshed_again() {
    let mut world = world();
    world.fill([-32, -16, 0], [47, 15, 15], "oak_leaves").unwrap();
    world.update().unwrap();
    let mut remeshed = |change: &dyn Fn(&mut World)| {
        change(&mut world);
        let mut sections = Vec::new();
        for job in world.take_jobs(100).unwrap() {
            sections.extend(job.sections());
            assert!(world.finish_job(run(&mut JobRunner::new(), &job, true)));
        }
        sections.sort();
        sections
    };
    let around = Vec::from_iter((-1..=1).flat_map(|x| [section(x, -1, 0), section(x, 0, 0)]));
    assert_eq!(remeshed(&|world| world.fill_biome([0; 3], [15; 3], "swamp").unwrap()), around);
    assert_eq!(remeshed(&|world| world.set_biome_seed(1)), [section(0, 0, 0)]);
    assert_eq!(remeshed(&|world| world.set_biome_seed(1)), []);
}
