//! Litematics, structure blocks' files, MCEdit's schematics, and what all kinds share.

use fastnbt::{Value, nbt};
use voxrt_core::{BlockPos, BlockTable};
use voxrt_formats::{FileKind, ImportError, ImportOptions, Structure, WorldFiles};
use voxrt_runtime::World;

use crate::build::*;
use crate::build_schematics::*;

fn open(file: &[u8]) -> Result<(Structure, BlockTable), ImportError> {
    let mut table = BlockTable::builtin();
    Ok((Structure::open(file, &mut table)?, table))
}

/// Asserts that the first cells along x have these states. Properties that are left out have defaults.
#[track_caller]
fn assert_row(file: &[u8], states: &[&str]) -> Structure {
    let (structure, table) = open(file).unwrap();
    let found = (0..states.len() as i32).map(|x| table.name(structure.get([x, 0, 0])));
    let expected = states.iter().map(|state| table.name(table.id(state).unwrap()));
    assert_eq!(Vec::from_iter(found), Vec::from_iter(expected));
    structure
}

fn entities(structure: &Structure) -> Vec<([i32; 3], Value)> {
    let data = structure.block_entities.data.iter();
    data.map(|(cell, data)| (cell.to_array(), fastnbt::from_bytes(data.bytes()).unwrap())).collect()
}

#[test]
fn a_litematic_has_its_cells_from_its_least_corner_whatever_the_signs_of_its_size() {
    let table = BlockTable::builtin();
    for entries in [2, 5, 33, 300] {
        let palette = Vec::from_iter(table.block_names().take(entries));
        let cells = Vec::from_iter((0..19 * 17 * 5).map(|cell| cell * 7 % entries));
        for size in [[19, 17, 5], [-19, 17, -5], [-19, -17, -5]] {
            let region = litematic_region([4, -9, 100], size, &palette, &cells);
            let (structure, _) = open(&litematic(7, 4903, &[region])).unwrap();
            assert_eq!(structure.bounds.size(), [19, 17, 5]);
            for (cell, &index) in structure.bounds.cells().zip(&cells) {
                assert_eq!(structure.get(cell), table.id(palette[index]).unwrap());
            }
        }
    }
}

#[test]
fn a_later_region_replaces_blocks_and_their_entities_but_its_air_erases_nothing() {
    let chests = litematic_region([-5, 0, 0], [3, 1, 1], &["air", "chest"], &[1, 1, 1]);
    let in_chests = Vec::from_iter((0..4).map(|x| entity_at([x, 0, 0], "minecraft:chest")));
    let chests = with(chests, "TileEntities", nbt!(in_chests));
    let over = litematic_region([-1, 0, 0], [-4, 1, 1], &["air", "stone"], &[0, 1, 0, 1]);
    let over = with(over, "Entities", nbt!([{ "id": "minecraft:pig" }]));
    let file = litematic(6, 3700, &[chests, over]);
    let structure = assert_row(&file, &["chest", "chest", "stone", "air", "stone"]);
    let chest = nbt!({ "id": "minecraft:chest", "DataVersion": 3700 });
    assert_eq!(entities(&structure), [([0, 0, 0], chest.clone()), ([1, 0, 0], chest)]);
    assert_eq!((structure.stray_block_entities, structure.left_out_entities), (2, 1));
}

#[test]
fn the_names_of_1_12_become_those_of_today() {
    let pairs = [
        ("stone[variant=smooth_granite]", "polished_granite"),
        ("wool[color=silver]", "light_gray_wool"),
        ("grass[snowy=false]", "grass_block"),
        ("log2[axis=z,variant=dark_oak]", "dark_oak_log[axis=z]"),
        ("stone_slab[half=top,variant=quartz]", "quartz_slab[type=top]"),
        ("stone_stairs[facing=south,half=top]", "cobblestone_stairs[facing=south,half=top]"),
        ("torch[facing=west]", "wall_torch[facing=west]"),
        ("lit_furnace[facing=east]", "furnace[facing=east,lit=true]"),
        ("powered_repeater[delay=3,facing=west]", "repeater[delay=3,facing=west,powered=true]"),
        ("anvil[damage=2,facing=east]", "damaged_anvil[facing=east]"),
        ("bed[facing=north,part=head]", "blue_bed[facing=north,part=head]"),
        ("mod:ore[variant=tin]", "mod:ore[variant=tin]"),
    ];
    let (old, today): (Vec<&str>, Vec<&str>) = pairs.into_iter().unzip();
    let region = litematic_region([0; 3], [12, 1, 1], &old, &Vec::from_iter(0..12));
    // Version 1 wraps an entity.
    let bed = nbt!({ "x": 10, "y": 0, "z": 0, "TileNBT": { "id": "minecraft:bed", "color": 11 } });
    let region = with(region, "TileEntities", nbt!([bed]));
    assert_eq!(assert_row(&litematic(1, 0, &[region]), &today).unknown_blocks, ["mod:ore"]);
}

#[test]
fn a_structure_has_only_the_cells_that_it_lists() {
    let palette = ["minecraft:grass", "minecraft:structure_void", "minecraft:barrel"];
    let mut root = structure_nbt([9_000_000, 900, 9], &palette, &[([0; 3], 0), ([1, 0, 0], 1)]);
    let barrel = nbt!({ "pos": [3, 0, 0], "state": 2, "nbt": { "id": "barrel", "Lock": "key" } });
    let Some(Value::List(blocks)) = fields(&mut root).get_mut("blocks") else { unreachable!() };
    blocks.push(barrel);
    let file = gzipped(&with(root, "DataVersion", nbt!(3465)));
    let structure = assert_row(&file, &["short_grass", "air", "air", "barrel"]);
    assert_eq!((structure.sections.len(), structure.bounds.size()), (1, [9_000_000, 900, 9]));
    let barrel = nbt!({ "id": "barrel", "Lock": "key", "DataVersion": 3465 });
    assert_eq!(entities(&structure), [([3, 0, 0], barrel)]);
}

#[test]
fn numeric_ids_get_their_shapes_and_what_their_entities_say() {
    let root = mcedit_row(&[(85, 0), (85, 0), (0, 0), (35, 14), (25, 0)]);
    let note = with(entity_at([4, 0, 0], "Music"), "note", nbt!(7i8));
    let file = gzipped(&with(root, "TileEntities", nbt!([note])));
    let fences = ["oak_fence[east=true]", "oak_fence[west=true]"];
    assert_row(&file, &[&fences[..], &["air", "red_wool", "note_block[note=7]"]].concat());
}

#[test]
fn the_high_bits_of_ids_are_read_in_the_order_of_each_editor() {
    let row = || mcedit_row(&[(1, 0), (1, 5), (1, 0)]);
    let expected = ["stone", "numeric:513[data=5]", "stone"];
    assert_row(&encode(&with(row(), "AddBlocks", byte_array(&[0x02, 0]))), &expected);
    assert_row(&encode(&with(row(), "Add", byte_array(&[0, 2, 0]))), &expected);
    let of_world_edit = with(row(), "WEOriginX", nbt!(0));
    assert_row(&encode(&with(of_world_edit, "AddBlocks", byte_array(&[0x20]))), &expected);

    let mapping = nbt!({ "Build|Core:Pipe": 513i16, "minecraft:glass": 1i16 });
    let mapped = with(with(row(), "Add", byte_array(&[0, 2])), "SchematicaMapping", mapping);
    let structure = assert_row(&encode(&mapped), &["glass", "build_core:pipe[data=5]", "glass"]);
    assert_eq!(structure.unknown_blocks, ["build_core:pipe"]);
}

#[test]
fn a_sponge_file_with_no_data_version_is_of_1_13_unless_its_palette_shows_otherwise() {
    let file = |other: &str| encode(&sponge([2, 1, 1], &["minecraft:stone_slab", other]));
    assert_row(&file("minecraft:sign"), &["smooth_stone_slab", "oak_sign"]);
    assert_row(&file("minecraft:deepslate"), &["stone_slab", "deepslate"]);
    assert_row(&file("minecraft:wool[color=red]"), &["smooth_stone_slab", "red_wool"]);
}

#[test]
fn sponge_3_has_its_entities_apart_and_a_biome_for_each_cell() {
    let mut old = sponge([1, 8, 1], &["minecraft:chest"]);
    let entity = nbt!({ "Id": "minecraft:chest", "Data": { "Lock": "key", "x": 9 } });
    let entity = with(entity, "Pos", int_array([0, 2, 0]));
    let blocks = nbt!({ "Palette": (numbered(&["chest"])), "BlockEntities": [entity] });
    let blocks = with(blocks, "Data", fields(&mut old).remove("BlockData").unwrap());
    let biomes = nbt!({ "Palette": (numbered(&["minecraft:desert", "mod:glade"])) });
    let biomes = with(biomes, "Data", byte_array(&[0, 0, 0, 0, 1, 1, 1, 1]));
    let inner = with(with(with(old, "Version", nbt!(3)), "Blocks", blocks), "Biomes", biomes);
    let file = gzipped(&with(nbt!({}), "Schematic", with(inner, "DataVersion", nbt!(3700))));

    let (structure, _) = open(&file).unwrap();
    let chest = nbt!({ "id": "minecraft:chest", "Lock": "key", "DataVersion": 3700 });
    assert_eq!(entities(&structure), [([0, 2, 0], chest)]);
    assert_eq!(
        [3, 4, 8].map(|y| structure.biome([0, y, 0])),
        [Some("desert"), Some("mod:glade"), None]
    );

    let mut world = World::new();
    world.import(&file, &ImportOptions::at([-1, 12, 0])).unwrap();
    let biomes = [11, 12, 16, 20].map(|y| world.get_biome([-1, y, 0]).unwrap());
    assert_eq!(biomes, ["plains", "desert", "mod:glade", "plains"]);
    assert_eq!(world.cells_with_data([-1, 0, 0]), [BlockPos::new(-1, 14, 0)]);
}

#[test]
fn sponge_2_has_a_biome_for_each_column_and_damaged_ones_cost_no_block() {
    let root = with(sponge([8, 20, 1], &["air", "stone"]), "DataVersion", nbt!(2586));
    let root = with(root, "BiomePalette", numbered(&["minecraft:mountains", "minecraft:swamp"]));
    let import = |data: &[u8], at: [i32; 3]| {
        let mut world = World::builder().height(0..=31).build().unwrap();
        let file = encode(&with(root.clone(), "BiomeData", byte_array(data)));
        let is_imported = world.import(&file, &ImportOptions::at(at)).is_ok();
        assert_eq!(is_imported, !world.sections().is_empty());
        (is_imported, [0, 4].map(|x| world.get_biome([x, 19, 0]).unwrap().to_owned()))
    };
    let sound = [0, 0, 0, 0, 1, 1, 1, 1];
    assert_eq!(import(&sound, [0; 3]), (true, ["windswept_hills", "swamp"].map(String::from)));
    let plains = ["plains"; 2].map(String::from);
    assert_eq!(import(&[7; 8], [0; 3]), (true, plains.clone()));
    assert_eq!(import(&sound, [0, 16, 0]), (false, plains));
}

#[test]
fn every_kind_of_empty_cell_leaves_the_world_as_it_is() {
    let empty = ["air", "cave_air", "void_air", "structure_void", "minecraft:__reserved__"];
    let mut world = World::new();
    world.fill([0; 3], [4, 0, 0], "stone").unwrap();
    let before = world.section([0; 3]);
    let report = world.import(&encode(&sponge([5, 1, 1], &empty)), &ImportOptions::default());
    assert_eq!((world.section([0; 3]), report.unwrap().unknown_blocks), (before, vec![]));
}

#[test]
fn the_kind_is_told_by_contents_even_if_they_come_late() {
    let mut region = litematic(6, 3700, &[litematic_region([0; 3], [1; 3], &["stone"], &[0])]);
    let files = [
        (FileKind::Litematic, region.clone()),
        (FileKind::StructureNbt, encode(&structure_nbt([1; 3], &["stone"], &[([0; 3], 0)]))),
        (FileKind::Schematic, encode(&mcedit_row(&[(1, 0)]))),
        (FileKind::Schem, encode(&sponge([1; 3], &["stone"]))),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("misnamed.schem");
    for (kind, plain) in files {
        for file in [compress(1, &plain), plain] {
            std::fs::write(&path, &file).unwrap();
            assert_eq!([FileKind::of(&file).unwrap(), FileKind::of(&path).unwrap()], [kind; 2]);
            assert_row(&file, &["stone"]);
        }
    }
    // A preview comes first, as a byte array of 1 MiB with the name `p`.
    region.splice(3..3, [&[7, 0, 1, b'p', 0, 16, 0, 0][..], &vec![0; 1 << 20]].concat());
    assert_eq!(FileKind::of(&compress(1, &region)).unwrap(), FileKind::Litematic);
    assert_eq!(FileKind::of(b"PK\x03\x04 and so on").unwrap(), FileKind::JavaWorld);
}

#[test]
fn other_files_are_refused_as_what_they_are() {
    let bedrock = b"\x0a\0\0\x0a\x09\0structure\x09\x0d\0block_indices";
    let files: [(&[u8], &str); 6] = [
        (bedrock, ".mcstructure file of Bedrock Edition"),
        (&compress(1, bedrock), "Bedrock Edition"),
        (b"\x0a\0\0\0\x20\x0b\0\0\x0a\0\0\x08\x0d\0BiomeOverride", "level.dat of Bedrock Edition"),
        (&gzipped(&nbt!({ "Data": { "DataVersion": 3700 } })), "a Java world's level.dat"),
        (&gzipped(&nbt!({ "Inventory": [1] })), "a player's file"),
        (&gzipped(&nbt!({ "a": 1 })), "NBT of a kind that has no blocks"),
    ];
    for (file, words) in files {
        assert_fails(FileKind::of(file), words);
        assert_fails(World::new().import(file, &ImportOptions::default()), words);
    }
    let pocket = with(mcedit_row(&[(1, 0)]), "Materials", nbt!("Pocket"));
    assert_fails(open(&encode(&pocket)), "Bedrock Edition");
}

#[test]
fn damage_and_sizes_past_a_limit_are_named() {
    let region = |at, size, cell| litematic_region(at, size, &["air", "stone"], &[cell]);
    let of = |regions: &[Value]| open(&litematic(6, 3700, regions));
    assert_fails(of(&[]), "it has no region");
    assert_fails(of(&[region([0; 3], [1, 0, 1], 0)]), "no valid Position or Size");
    assert_fails(of(&[region([i32::MAX; 3], [2; 3], 0)]), "no valid Position or Size");
    assert_fails(of(&[region([0; 3], [1; 3], 3)]), "lacks the index 3");
    assert_fails(of(&[region([0; 3], [512; 3], 0)]), "needs 4194304 longs");
    assert_fails(of(&[region([0; 3], [-4096; 3], 0)]), "over 268435456 cells");
    let far_apart = [i32::MIN, i32::MAX].map(|x| region([x, 0, 0], [1; 3], 1));
    assert_fails(of(&far_apart), "span over 16777216 cells");
    assert_fails(open(&litematic(8, 9000, &[])), "of version 8");

    let structure = |size, cell| open(&encode(&structure_nbt(size, &["stone"], &[cell])));
    assert_fails(structure([1, -1, 1], ([0; 3], 0)), "three numbers above 0");
    assert_fails(structure([i32::MAX; 3], ([0; 3], 0)), "over 16777216 cells");
    assert_fails(structure([1; 3], ([0, 1, 0], 0)), "[0, 1, 0] lies outside");
    assert_fails(structure([1; 3], ([0; 3], -1)), "lacks the index -1");

    let changed = |key, value| open(&encode(&with(mcedit_row(&[(1, 0)]), key, value)));
    assert_fails(changed("Height", nbt!(-1i16)), "1 x 65535 x 1, but has 1 cells");
    assert_fails(changed("Data", byte_array(&[])), "0 values for 1 cells");
}
