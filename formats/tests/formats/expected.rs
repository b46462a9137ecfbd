//! Files that people have, each with its right result.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;
use voxrt_core::{BlockBox, BlockPos};
use voxrt_formats::{ImportError, ImportOptions, ImportReport, WorldFiles};
use voxrt_runtime::World;

const NO_BLOCKS: [&str; 4] = ["air", "cave_air", "void_air", "structure_void"];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/files")
}

fn numbers<const N: usize>(value: &Value) -> [i32; N] {
    std::array::from_fn(|index| value[index].as_i64().unwrap() as i32)
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn load(case: &Value) -> Result<(World, ImportReport), ImportError> {
    let mut options = ImportOptions::default();
    match Vec::from_iter(items(&case["args"]).iter().map(|word| word.as_str().unwrap()))[..] {
        [] => {}
        ["--dimension", name] => options.java.dimension = Some(name.into()),
        ["--area", corners] => {
            let [x0, z0, x1, z1] = numbers(&format!("[{corners}]").parse().unwrap());
            options.java.area = Some(BlockBox::new([x0, 0, z0], [x1, 0, z1]));
        }
        ref other => panic!("unknown arguments {other:?}"),
    }
    let mut world = World::builder().meshing(false).build().unwrap();
    let report = world.import(folder().join(case["input"].as_str().unwrap()), &options)?;
    Ok((world, report))
}

fn assert_counts(expected: &Value, found: &BTreeMap<&str, u64>, what: &str) {
    for (name, count) in expected.as_object().into_iter().flatten() {
        assert_eq!(found.get(&**name), count.as_u64().as_ref(), "{name} in {what}");
    }
}

fn check_blocks(case: &Value, world: &World, what: &str) {
    let table = world.blocks();
    let mut counts = BTreeMap::new();
    for section in world.sections().into_iter().filter_map(|pos| world.section(pos)) {
        for (block, count) in section.counts() {
            *counts.entry(table.block_name(block)).or_default() += count as u64;
        }
    }
    counts.retain(|name, _| !NO_BLOCKS.contains(name));
    if let Some(blocks) = case["blocks"].as_u64() {
        assert_eq!(counts.values().sum::<u64>(), blocks, "{what}");
    }
    assert_counts(&case["names"], &counts, what);
    for layer in items(&case["layers"]) {
        let ([x0, z0, x1, z1], y) = (numbers(&layer["area"]), layer["y"].as_i64().unwrap() as i32);
        let mut counts = BTreeMap::new();
        for cell in BlockBox::new([x0, y, z0], [x1, y, z1]).cells() {
            *counts.entry(table.block_name(world.get_block(cell))).or_default() += 1;
        }
        assert_counts(&layer["names"], &counts, what);
    }
    for state in items(&case["states"]) {
        let found = world.get_block(BlockPos::from(numbers(&state["at"])));
        let text = state["state"].as_str().unwrap().trim_end_matches(']');
        let (name, properties) = text.split_once('[').unwrap_or((text, ""));
        assert_eq!(table.block_name(found), name, "{state} in {what}");
        for (key, value) in properties.split(',').filter_map(|pair| pair.split_once('=')) {
            assert_eq!(table.property(found, key), Some(value), "{state} in {what}");
        }
    }
}

#[test_with::path(../shared/files)]
#[test]
fn every_file_gives_its_expected_result() {
    let cases = std::fs::read(folder().join("expected.json")).unwrap();
    for case in serde_json::from_slice::<Vec<Value>>(&cases).unwrap() {
        let what = &format!("{} {}", case["input"], case["args"]);
        let (mut world, report) = match load(&case) {
            Ok(loaded) => loaded,
            Err(error) => {
                let words = case["error"].as_str().or(case["or_error"].as_str());
                let is_named = |word| error.to_string().contains(word);
                assert!(
                    words.is_some_and(|words| words.split('|').any(is_named)),
                    "{what}: {error}"
                );
                continue;
            }
        };
        assert!(case["error"].is_null() && report.skipped.is_empty(), "{what}");
        assert_eq!(report.unknown_blocks.is_empty(), case["unknown_blocks"].is_null(), "{what}");
        check_blocks(&case, &world, what);
        if !case["size"].is_null() {
            assert_eq!(report.bounds.unwrap().size().map(|it| it as i32), numbers(&case["size"]));
        }
        if let Some(stored) = case["block_entities"].as_u64() {
            let kept = world.sections().into_iter().flat_map(|pos| world.cells_with_data(pos));
            assert_eq!(kept.count(), report.block_entities, "{what}");
            assert_eq!(
                (report.block_entities + report.stray_block_entities) as u64,
                stored,
                "{what}"
            );
        }
        for light in items(&case["light"]) {
            world.update().unwrap();
            let found = world.get_light(BlockPos::from(numbers(&light["at"]))).unwrap();
            let level = if light["kind"] == "sky" { found.sky } else { found.block };
            let [least, most] = numbers(&light["levels"]);
            assert!((least..=most).contains(&level.into()), "{what} has {level} for {light}");
        }
    }
}
