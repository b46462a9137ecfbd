//! Region files and the chunks in them.

use fastnbt::{LongArray, Value, nbt};
use voxrt_core::internal::TraitsExt;
use voxrt_core::{BlockBox, BlockTable, LocalPos};
use voxrt_formats::internal::{decode_file, import_decoded, import_request};
use voxrt_formats::{ImportOptions, JavaWorld, WorldFiles};
use voxrt_runtime::World;

use crate::build::*;

fn positions(world: &JavaWorld) -> Vec<[i32; 2]> {
    world.chunks.iter().map(|chunk| [chunk.x, chunk.z]).collect()
}

#[test]
fn palettes_of_any_size_unpack_and_a_section_of_light_alone_is_air() {
    let table = BlockTable::builtin();
    let names: Vec<&str> = table.block_names().skip(1).take(17).collect();
    let mut sections: Vec<Value> =
        [(-1, 17), (0, 2), (2, 1)].map(|(y, size)| section(y, &names[..size])).into();
    let longs = sections.iter_mut().map(|section| {
        match fields(fields(section).get_mut("block_states").unwrap()).get("data") {
            Some(Value::LongArray(longs)) => longs.len(),
            _ => 0,
        }
    });
    assert_eq!(longs.collect::<Vec<_>>(), [342, 256, 0]);
    sections.push(with(nbt!({ "Y": 1i8 }), "SkyLight", byte_array(&[0xff; 2048])));

    let (world, _) = import(&region(&[([-1, -33], chunk([-1, -33], sections))])).unwrap();
    assert_eq!((world.min_y, world.height), (-16, 64));
    let palettes = [&names[..17], &names[..2], &["air"], &names[..1]];
    for ((pos, section), palette) in world.chunks[0].sections.iter().zip(palettes) {
        assert_eq!([pos.x, pos.z], [-1, -33]);
        for cell in LocalPos::all() {
            assert_eq!(table.block_name(section.get(cell)), palette[cell.index() % palette.len()]);
        }
    }
}

#[test]
fn one_broken_chunk_is_reported_while_every_compression_loads() {
    // Large enough for LZ4 to need several blocks.
    let stored = |at: [i32; 2], method: u8| {
        let chunk = with(solid(at, "minecraft:stone"), "Filler", byte_array(&[7; 100_000]));
        (at, method, compress(method, &encode(&chunk)))
    };
    for method in 1..=4 {
        let mut chunks: Vec<_> =
            (1..=4).map(|good| stored([64 + good as i32, -32], good)).collect();
        chunks.push(stored([70, -29], method));
        let broken = &mut chunks[4].2;
        broken.truncate(broken.len() / 2);
        let (world, table) = import(&raw_region(&chunks)).unwrap();
        assert_eq!(positions(&world), [[65, -32], [66, -32], [67, -32], [68, -32]]);
        assert_eq!(name_at(&world, &table, [68 * 16, 3, -512]), "stone");
        let [skipped] = &world.skipped[..] else { panic!("{:?}", world.skipped) };
        assert_eq!(skipped.chunk, Some([70, -29]));
        assert!(skipped.to_string().starts_with("chunk (70, -29): its "), "{skipped}");
        assert!(skipped.cause.contains("cut short"), "{skipped}");
    }
}

/// Why a chunk beside a good one is skipped.
fn cause(method: u8, stored: Vec<u8>) -> Result<(), String> {
    let good = ([0, 0], 3, encode(&solid([0, 0], "stone")));
    let (world, _) = import(&raw_region(&[good, ([1, 0], method, stored)])).unwrap();
    world.skipped.first().map_or(Ok(()), |skipped| Err(skipped.cause.clone()))
}

/// A good chunk with one more tag, of any bytes.
fn with_tag(kind: u8, payload: &[u8]) -> Vec<u8> {
    let mut bytes = encode(&solid([1, 0], "stone"));
    bytes.pop();
    [&bytes[..], &[kind, 0, 1, b'x'], payload, &[0]].concat()
}

#[test]
fn odd_sign_text_imports_and_huge_or_deep_lists_are_errors() {
    assert_eq!(cause(3, with_tag(8, &[0, 5, 0xc0, 0x80, 0xed, 0xa0, 0x80])), Ok(()));
    assert_fails(cause(3, with_tag(9, &[10, 0x7f, 0xff, 0xff, 0xff])), "2147483647 items");
    let nested = [[9, 0, 0, 0, 1].repeat(10_000), vec![0; 5]].concat();
    assert_fails(cause(3, with_tag(9, &nested)), "nested more than 512 deep");
}

#[test]
fn each_kind_of_damage_to_a_chunk_is_named() {
    let of = |sections: Vec<Value>| encode(&chunk([1, 0], sections));
    let no_data =
        nbt!({ "Y": 0i8, "block_states": { "palette": [{ "Name": "a" }, { "Name": "b" }] } });
    assert_fails(cause(9, Vec::new()), "unknown compression type 9");
    assert_fails(cause(2, b"not zlib".into()), "corrupt");
    assert_fails(cause(2, compress(2, &vec![0; 33 << 20])), "more than 32 MiB");
    assert_fails(cause(130, Vec::new()), ".mcc file");
    assert_fails(import(&region(&[([1, 0], solid([i32::MAX - 30, 0], "stone"))])), "must be from");
    assert_fails(cause(3, of(vec![section(0, &["stone"]); 2])), "two sections at Y 0");
    assert_fails(cause(3, of(vec![section(3, &[])])), "at section Y 3");
    assert_fails(cause(3, of(vec![no_data])), "at section Y 0");
}

#[test]
fn an_unknown_block_keeps_its_name_is_a_plain_cube_and_is_reported() {
    let palette = ["stone", "create:shaft[axis=x]", "minecraft:grass", "oak_log[axis=z,new=1]"];
    let file = region(&[([0, 0], chunk([0, 0], vec![section(0, &palette)]))]);
    let (world, table) = import(&file).unwrap();
    assert_eq!(world.unknown_blocks, ["create:shaft"]);
    let names = [1, 2, 3].map(|x| name_at(&world, &table, [x, 0, 0]));
    assert_eq!(names, ["create:shaft[axis=x]", "short_grass", "oak_log[axis=z]"]);
    let traits = table.traits(table.id("create:shaft[axis=x]").unwrap());
    assert!(traits.is_opaque_cube && traits.is_full_collision() && traits.opacity == 15);

    let mut again = table.clone();
    let second = JavaWorld::open(&file, &mut again, &ImportOptions::default()).unwrap();
    assert_eq!((second, again.len()), (world, table.len()));
}

/// The order shows in the bytes of a save.
#[test]
fn a_palette_keeps_the_order_of_the_file_unless_it_has_an_unknown_block() {
    let second_entry_first = |y, palette: &[&str]| {
        let mut section = section(y, palette);
        let longs = Value::LongArray(LongArray::new(vec![1; 256]));
        fields(fields(&mut section).get_mut("block_states").unwrap()).insert("data".into(), longs);
        section
    };
    let sections = vec![
        second_entry_first(0, &["stone", "dirt"]),
        second_entry_first(1, &["stone", "mod:ore"]),
    ];
    let file = region(&[([0, 0], chunk([0, 0], sections))]);
    let options = ImportOptions::default();
    let mut whole = World::new();
    whole.import(&file, &options).unwrap();
    let mut split = World::new();
    let decoded = decode_file(&import_request(&split, &options), &file);
    import_decoded(&mut split, &decoded).unwrap();
    for world in [whole, split] {
        let palette = |y| {
            let section = world.section([0, y, 0]).unwrap();
            Vec::from_iter(section.counts().map(|(block, _)| world.blocks().name(block)))
        };
        assert_eq!([palette(0), palette(1)], [["stone", "dirt"], ["mod:ore", "stone"]]);
    }
}

#[test]
fn half_generated_chunks_are_left_out() {
    let half = with(solid([1, 0], "mod:ore"), "Status", nbt!("minecraft:carvers"));
    let full = with(solid([0, 0], "stone"), "Status", nbt!("full"));
    let (world, _) = import(&region(&[([0, 0], full), ([1, 0], half)])).unwrap();
    assert_eq!((positions(&world), world.unfinished_chunks), (vec![[0, 0]], 1));
    assert!(world.skipped.is_empty() && world.unknown_blocks.is_empty());
}

#[test]
fn a_chunk_that_optimize_world_set_back_to_empty_is_whole_if_it_was() {
    let upgraded = |x, target| {
        let chunk = with(solid([x, 0], "stone"), "Status", nbt!("minecraft:empty"));
        ([x, 0], with(chunk, "below_zero_retrogen", nbt!({ "target_status": target })))
    };
    let chunks = [upgraded(0, "heightmaps"), upgraded(1, "minecraft:spawn"), upgraded(2, "noise")];
    let (world, _) = import(&region(&chunks)).unwrap();
    assert_eq!((positions(&world), world.unfinished_chunks), (vec![[0, 0], [1, 0]], 1));
}

#[test]
fn the_palettes_and_the_status_of_the_newest_games_are_read() {
    let with_palette = |y, palette| {
        let mut section = section(y, &["air", "air"]);
        fields(fields(&mut section).get_mut("block_states").unwrap())
            .insert("palette".into(), palette);
        section
    };
    let mixed =
        nbt!([{ "": "minecraft:stone" }, { "id": "oak_log", "properties": { "axis": "x" } }]);
    let bare = nbt!(["minecraft:dirt", "minecraft:oak_log"]);
    let mut new = chunk([0, 0], vec![with_palette(0, mixed), with_palette(1, bare)]);
    let status = fields(&mut new).remove("Status").unwrap();
    let (world, table) = import(&region(&[([0, 0], with(new, "status", status))])).unwrap();
    let names = [[0, 0], [1, 0], [0, 16], [1, 16]].map(|[x, y]| name_at(&world, &table, [x, y, 0]));
    assert_eq!(names, ["stone", "oak_log[axis=x]", "dirt", "oak_log[axis=y]"]);
}

#[test]
fn a_dimension_whose_lit_chunks_store_no_sky_light_has_none() {
    let has_sky = |chunk: Value| import(&region(&[([0, 0], chunk)])).unwrap().0.dimension.sky;
    let lit = with(section(0, &["stone"]), "SkyLight", byte_array(&[0; 2048]));
    assert!(has_sky(chunk([0, 0], vec![lit])));
    assert!(!has_sky(solid([0, 0], "netherrack")));
    // An editor's chunks hold no light at all, which says nothing of the sky.
    assert!(has_sky(with(solid([0, 0], "stone"), "isLightOn", nbt!(0i8))));
}

#[test]
fn an_area_and_a_memory_limit_are_kept_to() {
    let file = region(&[0, 1, 2].map(|x| ([x, 0], solid([x, 0], "mod:ore"))));
    let (mut table, mut options) = (BlockTable::new(), ImportOptions::default());
    options.java.memory_limit = 100;
    assert_fails(JavaWorld::open(&file, &mut table, &options), "limit of 100 bytes");
    assert_eq!(table.len(), 1);
    options = ImportOptions::default();
    options.java.area = Some(BlockBox::new([31, 500, 0], [32, 500, 0]));
    let world = JavaWorld::open(&file, &mut table, &options).unwrap();
    assert_eq!(positions(&world), [[1, 0], [2, 0]]);
}
