//! Writing the game's three formats. fastnbt reads the files, besides our own readers.

use std::io::Read;

use fastnbt::{Value, nbt};
use voxrt_core::{Absent, BlockBox, CellData, Section};
use voxrt_formats::{ImportOptions, ModelFormat, WorldFiles};
use voxrt_runtime::{SavedName, World};

use crate::build::*;

pub const GAME_FORMATS: [ModelFormat; 3] =
    [ModelFormat::Schem, ModelFormat::Litematic, ModelFormat::StructureNbt];

pub fn imported(file: &[u8], at: impl Into<voxrt_core::BlockPos>) -> World {
    let mut world = World::new();
    world.import(file, &ImportOptions::at(at)).unwrap();
    world
}

pub fn names(world: &World, area: BlockBox) -> Vec<String> {
    area.cells().map(|cell| world.blocks().name(world.get_block(cell))).collect()
}

fn root_of(file: &[u8]) -> Value {
    let mut nbt = Vec::new();
    flate2::read::GzDecoder::new(file).read_to_end(&mut nbt).unwrap();
    fastnbt::from_bytes(&nbt).unwrap()
}

fn data_version(file: &[u8]) -> i64 {
    let mut root = root_of(file);
    let root = fields(&mut root);
    root.get("DataVersion").or(root.get("MinecraftDataVersion")).unwrap().as_i64().unwrap()
}

fn entity_data(tags: Value, data_version: i32) -> CellData {
    CellData::new(encode(&with(tags, "DataVersion", nbt!(data_version))))
}

#[test]
fn every_state_comes_back_even_under_the_oldest_data_version() {
    let mut world = World::new();
    let table = world.blocks().clone();
    let area = BlockBox::new([-20, -3, 7], [20, 37, 37]);
    let states = (0..table.len() as u32).map(voxrt_core::BlockId);
    let is_block = |&id: &_| !table.traits(id).is_air && table.name(id) != "structure_void";
    for (cell, state) in area.cells().zip(states.filter(is_block)) {
        world.set_block(cell, state).unwrap();
    }
    world.set_block(area.max(), SavedName("mod:pipe[north=true]")).unwrap();
    world.set_data(area.max(), entity_data(nbt!({ "id": "mod:pipe" }), 2566)).unwrap();
    let expected = names(&world, area);
    for format in GAME_FORMATS {
        let exported = world.export(format, None).unwrap();
        assert_eq!((exported.blocks, exported.lost), (table.len() as u64 - 3, vec![]));
        assert_eq!(data_version(&exported.bytes), 2566);
        let found = names(&imported(&exported.bytes, area.min()), area);
        assert_eq!(found.iter().zip(&expected).find(|(found, expected)| found != expected), None);
    }
}

#[test]
fn an_area_has_only_its_own_cells_and_the_same_bytes_anywhere() {
    let build = |[x, y, z]: [i32; 3]| {
        let mut world = World::new();
        world.fill([x - 9, y - 9, z - 9], [x + 30, y, z + 30], "stone").unwrap();
        world.fill([x + 2, y + 1, z], [x + 19, y + 1, z + 1], "oak_log[axis=x]").unwrap();
        world.set_block([x - 1, y + 1, z], "#123456").unwrap();
        world.set_data([x - 1, y + 1, z], CellData::new("outside")).unwrap();
        (world, BlockBox::new([x, y, z], [x + 19, y + 2, z + 17]))
    };
    for format in GAME_FORMATS.into_iter().chain([ModelFormat::Vox]) {
        let [here, there] = [[1, 0, 0], [-1003, 77, 20_000_005]].map(|corner| {
            let (world, area) = build(corner);
            world.export(format, Some(area)).unwrap()
        });
        assert_eq!(here, there);
        assert_eq!(here.blocks, 20 * 18 + 18 * 2);
        assert_eq!(here.lost.len(), usize::from(format == ModelFormat::Vox));
    }
}

#[test]
fn a_file_has_the_version_of_its_oldest_block_entity_and_each_has_an_id() {
    let mut world = World::new();
    world.fill([0; 3], [2, 0, 0], "spawner").unwrap();
    let version =
        |world: &World| data_version(&world.export(ModelFormat::Schem, None).unwrap().bytes);
    for (block, expected) in [("stone", 4786), ("sulfur", 4903), ("poplar_door", 5023)] {
        world.set_block([3, 0, 0], block).unwrap();
        assert_eq!(version(&world), expected);
    }
    world.set_data([0; 3], entity_data(nbt!({ "Delay": 1i16 }), 3700)).unwrap();
    world.set_data([1, 0, 0], entity_data(nbt!({ "Delay": 2i16 }), 3465)).unwrap();
    assert_eq!(version(&world), 3465);
    world.set_data([2, 0, 0], entity_data(nbt!({ "id": "MobSpawner" }), 99)).unwrap();

    for format in [ModelFormat::Schem, ModelFormat::StructureNbt] {
        let exported = world.export(format, None).unwrap();
        assert!(exported.lost[0].starts_with("Wrote 3 block entities from another version"));
        let back = imported(&exported.bytes, [0; 3]);
        let tags_at = |x| fastnbt::from_bytes::<Value>(back.get_data([x, 0, 0]).unwrap().bytes());
        let spawner = nbt!({ "id": "minecraft:mob_spawner", "DataVersion": 2566 });
        assert_eq!(tags_at(1).unwrap(), with(spawner.clone(), "Delay", nbt!(2i16)));
        assert_eq!(tags_at(2).unwrap(), spawner);
    }
}

#[test]
fn biomes_come_back_from_a_schem_off_the_grid_and_at_every_height() {
    let mut world = World::new();
    let area = BlockBox::new([-3, 2, 5], [21, 40, 12]);
    world.fill_biome([-16, 0, 0], [31, 31, 15], "desert").unwrap();
    world.fill_biome([20, 0, 12], [20, 31, 12], "mod:glade").unwrap();
    world.fill_biome([0, 4, 0], [7, 11, 7], "lush_caves").unwrap();
    let exported = world.export(ModelFormat::Schem, Some(area)).unwrap();
    assert_eq!(exported.lost, [""; 0]);
    let back = imported(&exported.bytes, area.min());
    assert_eq!(area.cells().find(|&cell| back.get_biome(cell) != world.get_biome(cell)), None);

    // Other readers get those of the surface.
    let mut root = root_of(&exported.bytes);
    fields(&mut root).remove("Metadata").unwrap();
    let flat = imported(&encode(&root), area.min());
    let biomes = [[1, 5, 5], [21, 40, 12]].map(|cell| flat.get_biome(cell).unwrap());
    assert_eq!(biomes, ["desert", "mod:glade"]);
}

#[test]
fn each_kind_of_loss_has_one_sentence() {
    let mut world = World::builder().absent(Absent::Unknown).build().unwrap();
    world.load_section([0; 3], Section::default()).unwrap();
    let colours = ["#0a0a0f", "#99333380[material=glass]", "#ffe0a0[emission=9]"];
    for (x, block) in (0..).zip(colours.into_iter().chain(["chest"])) {
        world.set_block([x, 0, 0], block).unwrap();
    }
    world.set_data([0; 3], CellData::new("mine")).unwrap();
    world.set_data([3, 0, 0], entity_data(nbt!({}), 4903)).unwrap();
    world.set_data([4, 0, 0], entity_data(nbt!({}), 4903)).unwrap();
    world.book_tick([3, 0, 0], 5).unwrap();
    world.fill_biome([0; 3], [15; 3], "swamp").unwrap();

    let area = Some(BlockBox::new([0; 3], [40, 0, 0]));
    let exported = world.export(ModelFormat::Litematic, area).unwrap();
    let expected = [
        "Wrote air for 2 sections that the world has not loaded.",
        "Left out 1 booked tick or falling block.",
        "Left out the host's own data on 1 cell, which the .litematic format has no place for.",
        "Left out 1 biome, which the .litematic format has no place for.",
        "Replaced 3 blocks of plain colour by the nearest that the game has.",
        "Left out 1 block entity with no block.",
    ];
    assert_eq!(exported.lost, expected);
    let back = names(&imported(&exported.bytes, [0; 3]), BlockBox::new([0; 3], [2, 0, 0]));
    assert_eq!(back[..2], ["black_concrete", "red_stained_glass"]);
    assert!(back[2].starts_with("ochre_froglight"), "{back:?}");

    let expected = [
        "Reduced 1 block to plain colour, with no name or shape.",
        "Left out 2 block entities, which the .vox format has no place for.",
        "Left out 1 biome, which the .vox format has no place for.",
    ];
    assert_eq!(world.export(ModelFormat::Vox, area).unwrap().lost[3..], expected);
}

#[test]
fn an_empty_world_gives_an_empty_file_and_a_huge_box_is_refused() {
    let world = World::new();
    for extension in ["schem", "LITEMATIC", "Nbt", "vox"] {
        let format = ModelFormat::of_extension(extension).unwrap();
        let exported = world.export(format, None).unwrap();
        assert_eq!((exported.blocks, imported(&exported.bytes, [0; 3]).sections()), (0, vec![]));
        let export =
            |from: [i32; 3], to: [i32; 3]| world.export(format, Some(BlockBox::new(from, to)));
        assert_fails(export([0; 3], [1999; 3]), "2000 x 2000 x 2000 has over");
        assert_fails(export([i32::MIN; 3], [i32::MAX; 3]), "choose a smaller area");
        assert_fails(export([i32::MAX; 3], [i32::MAX; 3]), "range");
    }
    assert_eq!(ModelFormat::of_extension("schematic"), None);
}
