//! Chunks from before 1.18, and what chunks of any age hold besides blocks.

use fastnbt::{IntArray, LongArray, Value, nbt};
use voxrt_core::{BlockPos, BlockTable, LocalPos};
use voxrt_formats::{ImportOptions, JavaWorld};

use crate::build::*;

/// A cell within the lowest section of a chunk, an id and a data value.
type Numeric = ([usize; 3], u16, u8);

fn numeric_section(blocks: &[Numeric]) -> Value {
    let (mut ids, mut add, mut data) = ([0; 4096], [0; 2048], [0; 2048]);
    for &([x, y, z], id, value) in blocks {
        let cell = y * 256 + z * 16 + x;
        ids[cell] = id as u8;
        add[cell / 2] |= ((id >> 8) as u8) << (cell % 2 * 4);
        data[cell / 2] |= value << (cell % 2 * 4);
    }
    let section = with(nbt!({ "Y": 0i8 }), "Blocks", byte_array(&ids));
    with(with(section, "Add", byte_array(&add)), "Data", byte_array(&data))
}

/// A section as 1.13 to 1.15 stored it, whose cell `i` holds entry `i % len`.
fn spanning_section(y: i8, palette: &[&str]) -> Value {
    let bits = (palette.len().next_power_of_two().ilog2() as usize).max(4);
    let mut longs = vec![0_i64; 64 * bits];
    for bit in 0..4096 * bits {
        longs[bit / 64] |= ((bit / bits % palette.len()) as i64 >> (bit % bits) & 1) << (bit % 64);
    }
    with(old_section(y, palette), "BlockStates", Value::LongArray(LongArray::new(longs)))
}

/// The same as 1.16 and 1.17 stored it.
fn old_section(y: i8, palette: &[&str]) -> Value {
    let mut states = fields(&mut section(y, palette)).remove("block_states").unwrap();
    let section = with(nbt!({ "Y": y }), "Palette", fields(&mut states).remove("palette").unwrap());
    let zeros = Value::LongArray(LongArray::new(vec![0; 256]));
    with(section, "BlockStates", fields(&mut states).remove("data").unwrap_or(zeros))
}

/// A chunk at some x with more tags in its `Level`.
fn old_chunk(x: i32, version: i32, sections: Vec<Value>, mut more: Value) -> ([i32; 2], Value) {
    let mut level = nbt!({ "xPos": x, "zPos": 0, "Sections": sections });
    fields(&mut level).extend(fields(&mut more).drain());
    ([x, 0], with(nbt!({ "DataVersion": version }), "Level", level))
}

fn full() -> Value {
    nbt!({ "Status": "full" })
}

fn import_all(chunks: &[([i32; 2], Value)]) -> (JavaWorld, BlockTable) {
    let (mut table, mut options) = (BlockTable::builtin(), ImportOptions::default());
    options.java.stored_light = true;
    options.java.stored_ticks = true;
    options.java.parallel = false;
    let world = JavaWorld::open(&region(chunks), &mut table, &options).unwrap();
    assert_eq!(world.skipped, []);
    (world, table)
}

/// Asserts that some cells have states with these properties, and any others.
#[track_caller]
fn assert_states((world, table): &(JavaWorld, BlockTable), expected: &[([i32; 3], &str)]) {
    for &(cell, state) in expected {
        let found = name_at(world, table, cell);
        let fitting = table.states(state).unwrap();
        assert!(fitting.contains(&table.id(&found).unwrap()), "{found} at {cell:?} is no {state}");
    }
}

#[test]
fn numeric_ids_become_states_in_a_column_of_sixteen_sections() {
    let blocks = [([1, 0, 0], 35, 14), ([2, 3, 4], 17, 5), ([3, 0, 0], 0x123, 4)];
    let (at, mut unversioned) = old_chunk(0, 0, vec![numeric_section(&blocks)], nbt!({}));
    fields(&mut unversioned).remove("DataVersion");
    let read = import_all(&[(at, unversioned)]);
    assert_states(&read, &[([1, 0, 0], "red_wool"), ([2, 3, 4], "spruce_log[axis=x]")]);
    assert_states(&read, &[([3, 0, 0], "numeric:291[data=4]"), ([0, 255, 0], "air")]);
    assert_eq!((read.0.min_y, read.0.height), (0, 256));
    assert_eq!(read.0.unknown_blocks, ["numeric:291"]);

    let short = with(numeric_section(&[]), "Data", byte_array(&[0; 5]));
    let file = region(&[old_chunk(0, 1343, vec![short], nbt!({}))]);
    assert_fails(import(&file), "Data does not have 2048 bytes");
}

#[test]
fn numeric_ids_take_their_shapes_from_neighbours_also_in_the_next_chunk() {
    let cases: &[(Numeric, &str)] = &[
        (([15, 0, 0], 85, 0), "oak_fence[east=true,west=false]"),
        (([15, 0, 2], 18, 0), "oak_leaves[distance=1]"),
        (([14, 0, 2], 18, 0), "oak_leaves[distance=2]"),
        (([12, 0, 2], 18, 0), "oak_leaves[distance=7]"),
        (([0, 0, 0], 2, 0), "grass_block[snowy=true]"),
        (([0, 1, 0], 78, 0), "snow"),
        (([2, 0, 0], 64, 5), "oak_door[half=lower,facing=south,open=true,hinge=left]"),
        (([2, 1, 0], 64, 8), "oak_door[half=upper,facing=south,open=true,hinge=left]"),
        (([4, 0, 0], 175, 3), "large_fern[half=lower]"),
        (([4, 1, 0], 175, 10), "large_fern[half=upper]"),
        (([6, 0, 0], 54, 2), "chest[facing=north,type=left]"),
        (([7, 0, 0], 54, 2), "chest[facing=north,type=right]"),
        (([8, 0, 0], 146, 2), "trapped_chest[type=single]"),
        (([0, 0, 4], 55, 0), "redstone_wire[east=up,west=side,north=none,south=none]"),
        (([1, 0, 4], 1, 0), "stone"),
        (([1, 1, 4], 55, 0), "redstone_wire[east=side,west=side,north=none,south=none]"),
        (([4, 0, 4], 105, 7), "attached_melon_stem[facing=east]"),
        (([5, 0, 4], 103, 0), "melon"),
        (([8, 0, 4], 93, 0), "repeater[facing=south,locked=true]"),
        (([9, 0, 4], 94, 3), "repeater[facing=east,locked=false]"),
        (([0, 0, 8], 53, 0), "oak_stairs[facing=east,shape=outer_right]"),
        (([1, 0, 8], 53, 2), "oak_stairs[facing=south,shape=straight]"),
        (([4, 0, 8], 106, 1), "vine[south=true,up=false]"),
        (([6, 0, 8], 121, 0), "end_stone"),
        (([6, 1, 8], 199, 0), "chorus_plant[down=true,up=false]"),
        (([8, 0, 8], 5, 0), "oak_planks"),
        (([8, 1, 8], 25, 0), "note_block[instrument=bass]"),
        (([9, 0, 8], 51, 0), "fire[west=true,east=false]"),
        (([0, 0, 12], 131, 3), "tripwire_hook[facing=east]"),
        (([1, 0, 12], 132, 0), "tripwire[west=true,east=false]"),
        (([4, 0, 12], 139, 0), "cobblestone_wall[east=low,up=true]"),
        (([5, 0, 12], 107, 0), "oak_fence_gate[in_wall=true]"),
    ];
    let blocks = Vec::from_iter(cases.iter().map(|case| case.0));
    let beyond = numeric_section(&[([0, 0, 0], 85, 0), ([0, 0, 2], 17, 0)]);
    let read = import_all(&[
        old_chunk(0, 1343, vec![numeric_section(&blocks)], nbt!({})),
        old_chunk(1, 1343, vec![beyond], nbt!({})),
    ]);
    for ((cell, ..), state) in cases {
        assert_states(&read, &[(cell.map(|coordinate| coordinate as i32), state)]);
    }
}

#[test]
fn numeric_ids_take_colours_plants_and_notes_from_block_entities() {
    let cases = [
        (26, 8, nbt!({ "color": 11 }), "blue_bed[part=head]"),
        (177, 4, nbt!({ "Base": 1 }), "red_wall_banner[facing=west]"),
        (140, 0, nbt!({ "Item": "minecraft:red_flower", "Data": 2 }), "potted_allium"),
        (140, 0, nbt!({ "Item": 81 }), "potted_cactus"),
        (140, 1, nbt!({ "Item": "minecraft:air" }), "flower_pot"),
        (144, 1, nbt!({ "SkullType": 4i8, "Rot": 6i8 }), "creeper_head[rotation=6]"),
        (144, 3, nbt!({ "SkullType": 1i8 }), "wither_skeleton_wall_skull[facing=south]"),
        (25, 0, nbt!({ "note": 13i8 }), "note_block[note=13]"),
    ];
    let blocks = Vec::from_iter((0..).zip(&cases).map(|(x, case)| ([x, 0, 0], case.0, case.1)));
    let placed = |(x, case): (i32, &(_, _, Value, _))| {
        with(with(with(case.2.clone(), "x", nbt!(x)), "y", nbt!(0)), "z", nbt!(0))
    };
    let entities = Value::List((0..).zip(&cases).map(placed).collect());
    let more = with(nbt!({}), "TileEntities", entities);
    let read = import_all(&[old_chunk(0, 1343, vec![numeric_section(&blocks)], more)]);
    for (x, case) in (0..).zip(&cases) {
        assert_states(&read, &[([x, 0, 0], case.3)]);
    }
    assert_eq!(read.0.chunks[0].block_entities.data.len(), cases.len());
}

#[test]
fn each_chunk_of_a_mixed_world_is_read_by_its_own_version() {
    let levels = Vec::from_iter((0..16).map(|level| format!("water[level={level}]")));
    let palette = Vec::from_iter(levels.iter().map(|name| &**name).chain(["stone_slab"]));
    let only_light = nbt!({ "Y": (-1i8) });
    let read = import_all(&[
        old_chunk(0, 1631, vec![spanning_section(0, &palette)], nbt!({ "Status": "fullchunk" })),
        old_chunk(1, 2230, vec![only_light, spanning_section(0, &palette)], full()),
        old_chunk(2, 2586, vec![old_section(0, &palette)], full()),
        old_chunk(3, 2840, vec![section(0, &palette)], full()),
        ([4, 0], chunk([4, 0], vec![section(0, &palette)])),
        old_chunk(5, 1631, vec![], nbt!({ "Status": "decorated" })),
        old_chunk(6, 2586, vec![], nbt!({ "Status": "features" })),
    ]);
    assert_eq!((read.0.chunks.len(), read.0.unfinished_chunks, read.0.min_y), (5, 2, 0));
    for x in [0, 16, 32, 48, 64] {
        let slab = if x == 0 { "smooth_stone_slab" } else { "stone_slab" };
        assert_states(&read, &[([x, 0, 1], slab), ([x + 12, 0, 0], "water[level=12]")]);
        assert_states(&read, &[([x + 15, 15, 15], "water[level=15]")]);
    }
}

#[test]
fn a_palette_may_have_more_entries_than_a_section_has_cells() {
    let mut palette = vec!["stone"; 4097];
    palette[4095] = "dirt";
    let read = import_all(&[
        ([0, 0], chunk([0, 0], vec![section(0, &palette)])),
        old_chunk(1, 2230, vec![spanning_section(0, &palette)], full()),
    ]);
    assert_states(
        &read,
        &[([15, 15, 15], "dirt"), ([31, 15, 15], "dirt"), ([30, 15, 15], "stone")],
    );
    let endless = chunk([0, 0], vec![section(0, &["stone"; 9000])]);
    assert_fails(import(&region(&[([0, 0], endless)])), "more than 8192 entries");
}

#[test]
fn numeric_biomes_get_todays_names() {
    let with_biomes = |ids: Vec<i32>| with(full(), "Biomes", Value::IntArray(IntArray::new(ids)));
    let halves: [u8; 256] = std::array::from_fn(|column| if column % 16 < 8 { 3 } else { 140 });
    let rising = |cells, first| (0..cells).map(|cell| if cell < 64 { first } else { 12 }).collect();
    let stone = |y| vec![old_section(y, &["stone"])];
    let (world, _) = import_all(&[
        old_chunk(0, 1343, vec![], with(nbt!({}), "Biomes", byte_array(&halves))),
        old_chunk(1, 1976, stone(0), with_biomes(vec![47; 256])),
        old_chunk(2, 2586, stone(0), with_biomes(rising(1024, 2))),
        old_chunk(3, 2694, stone(-4), with_biomes(rising(1536, 175))),
    ]);
    for (cell, name) in [
        ([7, 200, 0], "windswept_hills"),
        ([8, 0, 0], "ice_spikes"),
        ([16, 99, 0], "warm_ocean"),
        ([32, 15, 0], "desert"),
        ([32, 16, 0], "snowy_plains"),
        ([48, -49, 0], "lush_caves"),
        ([48, 319, 0], "snowy_plains"),
    ] {
        let cell = BlockPos::from(cell);
        let mut sections = world.chunks.iter().flat_map(|chunk| &chunk.sections);
        let (_, section) = sections.find(|(pos, _)| *pos == cell.section()).unwrap();
        assert_eq!(section.biomes().unwrap().get(cell.local()), name, "{cell}");
    }
}

#[test]
fn the_block_entities_and_ticks_of_a_moved_chunk_move_with_it() {
    let chest = |y| nbt!({ "id": "minecraft:chest", "x": (-95), "y": y, "z": 50, "Lock": "key" });
    let tick = nbt!({ "i": "minecraft:grass", "x": (-95), "y": 3, "z": 50, "t": 4 });
    let mut moved = with(solid([-6, 3], "chest"), "DataVersion", nbt!(3465));
    moved = with(moved, "block_entities", Value::List(vec![chest(3), chest(16), nbt!({})]));
    moved = with(with(moved, "block_ticks", Value::List(vec![tick])), "LastUpdate", nbt!(10i64));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r.1.0.mca");
    std::fs::write(&path, region(&[([0, 0], moved)])).unwrap();
    let mut options = ImportOptions::default();
    options.java.stored_ticks = true;
    let world = JavaWorld::open(&path, &mut BlockTable::builtin(), &options).unwrap();

    let [(cell, data)] = &world.chunks[0].block_entities.data[..] else { panic!("not one entity") };
    assert_eq!(*cell, BlockPos::new(513, 3, 2));
    let tags: Value = fastnbt::from_bytes(data.bytes()).unwrap();
    assert_eq!(tags, nbt!({ "DataVersion": 3465, "id": "minecraft:chest", "Lock": "key" }));
    let tick = &world.chunks[0].stored_ticks[0];
    assert_eq!((tick.position, &*tick.name, tick.due), (*cell, "short_grass", 14));
}

#[test]
fn a_tick_of_numeric_ids_is_named_for_its_cell() {
    let tick = |x, name| nbt!({ "i": name, "x": x, "y": 0, "z": 0, "t": 1 });
    let ticks = Value::List(vec![tick(0, "flowing_water"), tick(1, "unpowered_repeater")]);
    let blocks = numeric_section(&[([0, 0, 0], 8, 0), ([1, 0, 0], 93, 0)]);
    let (world, _) =
        import_all(&[old_chunk(0, 1343, vec![blocks], with(nbt!({}), "TileTicks", ticks))]);
    let ticks = world.chunks[0].stored_ticks.iter().map(|tick| (&*tick.name, tick.is_fluid));
    assert_eq!(Vec::from_iter(ticks), [("water", true), ("repeater", false)]);
}

#[test]
fn an_old_nether_has_no_sky_although_it_stores_arrays_for_it() {
    let zeros = || byte_array(&[0; 2048]);
    let ground = numeric_section(&[([0, 0, 0], 1, 0)]);
    let blocks = with(with(ground, "SkyLight", zeros()), "BlockLight", zeros());
    for (biome, has_sky) in [(8, false), (9, false), (1, true)] {
        let more = with(nbt!({ "LightPopulated": 1i8 }), "Biomes", byte_array(&[biome; 256]));
        let (world, _) = import_all(&[old_chunk(0, 1343, vec![blocks.clone()], more)]);
        assert_eq!((world.chunks[0].is_lit, world.dimension.sky), (true, has_sky));
    }
}

#[test]
fn missing_sky_light_repeats_the_layer_above_unless_it_is_dark() {
    let mut levels = [0xff; 2048];
    levels[..128].fill(0x99);
    let lit = with(section(3, &["air"]), "SkyLight", byte_array(&levels));
    let sky_of = |chunk: Value| {
        let (world, _) = import_all(&[([0, 0], chunk)]);
        assert!(world.chunks[0].is_lit);
        let top = LocalPos::new(0, 15, 0);
        [0, 1, 2, 3, 4].map(|y| world.chunks[0].stored_light(y).unwrap().get(top).sky)
    };
    assert_eq!(sky_of(chunk([0, 0], vec![section(1, &["air"]), lit.clone()])), [9, 9, 9, 15, 15]);
    assert_eq!(sky_of(chunk([0, 0], vec![section(1, &["stone"]), lit.clone()])), [0, 0, 9, 15, 15]);

    let all_zero = with(section(1, &["air"]), "starlight.skylight_state", nbt!(1));
    let starlit = with(chunk([0, 0], vec![all_zero, lit]), "starlight.light_version", nbt!(10));
    assert_eq!(sky_of(with(starlit, "isLightOn", nbt!(0i8))), [0, 0, 9, 15, 15]);
}

#[test]
fn shapes_are_restored_at_the_edges_of_the_world() {
    let fences = numeric_section(&[([15, 0, 0], 85, 0), ([14, 0, 0], 85, 0), ([15, 15, 0], 18, 0)]);
    let sections = [i8::MIN, i8::MAX].map(|y| with(fences.clone(), "Y", nbt!(y)));
    let last = (1 << 21) - 1;
    let read = import_all(&[old_chunk(last, 1343, sections.into(), nbt!({}))]);
    for y in [-2048, 2032] {
        assert_states(&read, &[([last * 16 + 15, y, 0], "oak_fence[west=true,east=false]")]);
    }
}

#[test]
fn an_old_chunk_with_any_of_its_tags_damaged_imports_or_fails_and_leaves_the_table_alone() {
    let more = nbt!({
        "Status": "full",
        "TileEntities": [{ "id": "Skull", "x": 0, "y": 0, "z": 0, "SkullType": 2i8, "Rot": 3i8 }],
        "TileTicks": [{ "i": "skull", "x": 0, "y": 0, "z": 0, "t": 1 }],
    });
    let builtin = BlockTable::builtin();
    let mut options = ImportOptions::default();
    options.java.stored_ticks = true;
    options.java.parallel = false;
    let numeric = numeric_section(&[([0, 0, 0], 144, 1)]);
    for (version, section) in [(1343, numeric), (2230, spanning_section(0, &["mod:a"]))] {
        let bytes = encode(&old_chunk(0, version, vec![section], more.clone()).1);
        // The arrays are nearly all zeros, and the tags are what lies between them.
        let is_in_tags = |&at: &usize| bytes[at..].iter().take(4).any(|&byte| byte != 0);
        for at in (0..bytes.len()).filter(is_in_tags) {
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x81;
            let mut table = builtin.clone();
            let result =
                JavaWorld::open(&raw_region(&[([0, 0], 3, damaged)]), &mut table, &options);
            assert!(result.is_ok() || table.len() == builtin.len());
        }
    }
}
