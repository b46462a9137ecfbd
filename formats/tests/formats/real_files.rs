//! Imports files that the game and the editors saved, and checks what is known of them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;
use voxrt_core::internal::TraitsExt;
use voxrt_core::{BlockTable, LocalPos};
use voxrt_formats::{FileKind, ImportOptions, JavaWorld, Structure};

fn fixtures(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/parity").join(name)
}

#[test_with::path(../shared/parity/worlds)]
#[test]
fn worlds_have_the_chunks_blocks_and_light_of_their_manifest() {
    let folder = fixtures("worlds");
    let manifest = std::fs::read(folder.join("manifest.json")).unwrap();
    let manifest: Value = serde_json::from_slice(&manifest).unwrap();
    let mut options = ImportOptions::default();
    options.java.stored_light = true;
    for facts in manifest["worlds"].as_array().unwrap() {
        let path = folder.join(facts["name"].as_str().unwrap());
        let mut table = BlockTable::builtin();
        let world = JavaWorld::open(&path, &mut table, &options).unwrap();
        assert_eq!((&world.skipped[..], &world.unknown_blocks[..]), (&[][..], &[][..]));
        assert_eq!(table.len(), 35_723);

        // The manifest's sums are of correct light, which the stale cells fall short of.
        let stale = std::fs::read_to_string(path.join("stale.csv")).unwrap_or_default();
        let shortfall = stale.lines().skip(1).map(|line| {
            let numbers: Vec<i64> = line.split(',').skip(4).map(|n| n.parse().unwrap()).collect();
            numbers[1] - numbers[0]
        });
        let (mut cells, mut sky, mut block) = (0, 0, shortfall.sum::<i64>());
        let mut shaped = 0;
        for chunk in world.comparable_chunks() {
            for (pos, section) in &chunk.sections {
                let stored = chunk.stored_light(pos.y).unwrap();
                for light in LocalPos::all().map(|cell| stored.get(cell)) {
                    cells += 1;
                    sky += i64::from(light.sky);
                    block += i64::from(light.block);
                }
                let counts = section.counts().filter(|&(id, _)| table.traits(id).has_light_shape());
                shaped += counts.map(|(_, count)| count as i64).sum::<i64>();
            }
        }
        let found = [
            ("min_y", world.min_y.into()),
            ("height", world.height.into()),
            ("chunks", (world.chunks.len() + world.unfinished_chunks) as i64),
            ("full_chunks", world.chunks.len() as i64),
            ("comparable_chunks", world.comparable_chunks().count() as i64),
            ("comparable_cells", cells),
            ("cells_with_light_shape", shaped),
            ("relit_sky_sum", sky),
            ("relit_block_sum", block),
        ];
        for (key, value) in found {
            assert_eq!(facts[key], value, "{key} of {}", facts["name"]);
        }
        assert_eq!(facts["has_sky_light"], world.dimension.sky);
    }
}

#[test_with::path(../shared/parity/worlds/forest)]
#[test]
fn a_world_is_the_same_from_any_of_its_paths_and_from_bytes() {
    let forest = fixtures("worlds/forest");
    let mut table = BlockTable::builtin();
    let mut options = ImportOptions::default();
    let whole = JavaWorld::open(&forest, &mut table, &options).unwrap();
    assert_eq!(whole.chunks.iter().flat_map(|chunk| &chunk.sections).count(), 6912);
    options.java.parallel = false;
    assert!(JavaWorld::open(forest.join("region"), &mut table, &options).unwrap() == whole);

    let west = JavaWorld::open(forest.join("region/r.-1.0.mca"), &mut table, &options).unwrap();
    let bytes = std::fs::read(forest.join("region/r.0.0.mca")).unwrap();
    assert_eq!(FileKind::of(&bytes).unwrap(), FileKind::JavaWorld);
    let east = JavaWorld::open(&bytes, &mut table, &options).unwrap();
    assert!([west.chunks, east.chunks].concat() == whole.chunks);
}

const MODELS: [(&str, usize, Option<[u64; 3]>); 6] = [
    ("chr_knight.vox", 398, None),
    ("test_meta_chunk.vox", 64_000, Some([40, 40, 40])),
    ("test_groups.vox", 1754, Some([84, 48, 8])),
    ("test_multiple_model_scene.vox", 12_926, Some([106, 16, 106])),
    ("smallhouse1.schem", 3201, Some([21, 28, 20])),
    ("test_cube.schem", 20, Some([3, 3, 3])),
];

#[test_with::path(../shared/parity/models)]
#[test]
fn models_have_their_known_counts_and_sizes() {
    let folder = fixtures("models");
    for (name, count, size) in MODELS {
        let mut table = BlockTable::builtin();
        let model = Structure::open(folder.join(name), &mut table).unwrap();
        assert_eq!(model.blocks().count(), count, "{name}");
        assert_eq!(size.unwrap_or(model.bounds.size()), model.bounds.size(), "{name}");
        assert!(model.blocks().all(|(cell, _)| model.bounds.contains(cell)), "{name}");
        assert_eq!(model.unknown_blocks, [""; 0], "{name}");
        let used: BTreeSet<_> = model.blocks().map(|(_, id)| id).collect();
        assert!(
            used.iter().all(|&id| table.traits(id).has_quads() || table.traits(id).fluid.is_some())
        );
    }
}

#[test_with::path(../shared/parity/models)]
#[test]
fn a_model_cut_at_any_length_is_an_error_that_leaves_the_table_alone() {
    let folder = fixtures("models");
    let mut table = BlockTable::new();
    for (name, ..) in MODELS {
        let bytes = std::fs::read(folder.join(name)).unwrap();
        for length in (1..bytes.len()).step_by(1 + bytes.len() / 1000) {
            let error = Structure::open(&bytes[..length], &mut table).unwrap_err();
            assert!(error.to_string().contains("cut short"), "{name} at {length}: {error}");
        }
    }
    assert_eq!(table.len(), 1);
}
