//! Worlds, models and movement from the real game and its editors.

use std::fs;

use serde_json::Value;

use crate::{Desk, fixture};

#[test_with::path(../shared/parity/worlds)]
#[test]
fn relight_differs_from_the_game_only_in_its_own_stale_cells() {
    let worlds = fixture("worlds");
    let manifest = fs::read(format!("{worlds}/manifest.json")).unwrap();
    let manifest: Value = serde_json::from_slice(&manifest).unwrap();
    for facts in manifest["worlds"].as_array().unwrap() {
        let world = format!("{worlds}/{}", facts["name"].as_str().unwrap());
        let found = Desk::new().json(&["relight", &world, "--list", "1000"]);
        for (ours, theirs) in [
            ("comparable_cells", "comparable_cells"),
            ("sky_mismatches", "sky_mismatches"),
            ("block_mismatches", "block_mismatches"),
            ("sky_sum", "relit_sky_sum"),
            ("block_sum", "relit_block_sum"),
        ] {
            assert_eq!(found[ours], facts[theirs], "{ours} of {world}");
        }
        let row = |at: &Value| {
            let (channel, cell) = (at["channel"].as_str().unwrap(), &at["cell"]);
            format!("{channel},{},{},{},{},{}", cell[0], cell[1], cell[2], at["stored"], at["ours"])
        };
        let mut ours: Vec<_> = found["mismatches"].as_array().unwrap().iter().map(row).collect();
        let stale = fs::read_to_string(format!("{world}/stale.csv")).unwrap_or_default();
        let mut stale: Vec<_> = stale.lines().skip(1).collect();
        ours.sort_unstable();
        stale.sort_unstable();
        assert_eq!(ours, stale);
    }
}

#[test_with::path(../shared/parity/worlds/forest)]
#[test]
fn the_forest_meshes_alike_every_way_within_11_mb_and_gives_a_picture_and_a_valid_file() {
    let forest = fixture("worlds/forest");
    let desk = Desk::new();
    let best =
        desk.json(&["mesh", &forest, "-o", "f.glb", "--picture", "f.png", "--pixels", "400"]);
    assert_eq!((&best["sections"], &best["unknown_blocks"]), (&6912.into(), &Value::Array(vec![])));
    assert_eq!(best["mesh_hash"], "26a592d37a630932");
    assert_eq!(best["simd"], voxrt::Simd::detect().name());
    assert_eq!(best["threads"], std::thread::available_parallelism().unwrap().get());
    for (simd, threads) in [("off", "1"), ("off", "2"), ("on", "1"), ("on", "16")] {
        let other = desk.json(&["mesh", &forest, "--simd", simd, "--threads", threads]);
        assert_eq!(other["mesh_hash"], best["mesh_hash"]);
        assert_eq!(other["simd"] == "off", simd == "off");
        // It differs from run to run by a few bytes a section.
        assert!(other["memory_bytes"].as_u64().unwrap() <= 1625 * 6912, "{other}");
    }
    assert!(desk.share("f.png", |[r, g, b]| g > r + 10 && g > b + 10) > 0.15, "leaves");
    assert!(desk.share("f.png", |[r, _, b]| b > r + 80 && r < 110) > 0.005, "a river");
    desk.assert_valid_glb("f.glb");
}

#[test_with::path(../shared/parity/worlds/forest)]
#[test]
fn the_light_in_a_slice_does_not_depend_on_where_its_area_ends() {
    let forest = fixture("worlds/forest");
    let desk = Desk::new();
    let rows = |y, channel, area| {
        let found = desk.json(&["slice", &forest, "--y", y, "--light", channel, "--area", area]);
        Vec::from_iter(found["rows"].as_array().unwrap().iter().map(|row| row.to_string()))
    };
    for (y, channel) in [("-61", "sky"), ("-50", "block"), ("66", "sky")] {
        let wide = rows(y, channel, "48,8,135,92");
        let part = Vec::from_iter(wide[32..=44].iter().map(|row| format!("{:?}", &row[41..=48])));
        assert_eq!(rows(y, channel, "88,40,95,52"), part);
    }
}

#[test_with::path(../shared/parity/models)]
#[test]
fn each_model_has_its_known_count_and_exports_a_valid_file() {
    let models = fixture("models");
    let desk = Desk::new();
    for (name, blocks) in [
        ("chr_knight.vox", 398),
        ("test_meta_chunk.vox", 64_000),
        ("test_groups.vox", 1754),
        ("test_multiple_model_scene.vox", 12_926),
        ("smallhouse1.schem", 3201),
        ("test_cube.schem", 20),
    ] {
        let path = format!("{models}/{name}");
        assert_eq!(desk.json(&["mesh", &path, "-o", "model.glb"])["blocks"], blocks, "{name}");
        desk.assert_valid_glb("model.glb");
        desk.write(name, &fs::read(path).unwrap()[..200]);
        desk.assert_fails(&["mesh", name], "is damaged");
    }
}

#[test_with::path(../shared/parity/movement)]
#[test]
fn replay_passes_the_recordings_and_names_the_tick_and_field_of_a_changed_one() {
    let movement = fixture("movement");
    let desk = Desk::new();
    let run = desk.run(&["replay", &movement]);
    assert_eq!((run.is_success, &*run.out), (true, "272 passed, 0 failed\n"));

    let read = |name| fs::read_to_string(format!("{movement}/{name}")).unwrap();
    desk.write("blocks.json", read("blocks.json").replace("0.98", "0.97"));
    desk.write("ice.json", read("ice.json"));
    let run = desk.run(&["replay", "."]);
    assert!(!run.is_success && run.out.contains("tick ") && run.out.contains(", expected "));
}

#[test_with::path(../shared/parity/recorded)]
#[test]
fn replay_passes_the_recordings_of_the_client_beside_a_scenario_that_cannot_be_played() {
    let desk = Desk::new();
    for entry in fs::read_dir(fixture("recorded")).unwrap() {
        let entry = entry.unwrap();
        desk.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    assert_eq!(desk.run(&["replay", "."]).out, "60 passed, 0 failed\n");

    desk.write("odd.json", r#"{ "format": 1, "scenarios": [{ "id": "odd" }] }"#);
    let run = desk.run(&["replay", "."]);
    let cause = "odd cannot be played: in odd.json, missing field `rules`";
    assert_eq!((run.is_success, run.out), (false, format!("{cause}\n60 passed, 1 failed\n")));
}

#[test_with::path(../shared/parity/updates)]
#[test]
fn settle_gives_every_expected_figure_and_differs_only_in_the_games_own_stale_cells() {
    let expected = fs::read(fixture("updates/expected.json")).unwrap();
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    let stale = fs::read_to_string(fixture("updates/stale.csv")).unwrap();
    for facts in expected["worlds"].as_array().unwrap() {
        let name = facts["name"].as_str().unwrap();
        let world = fixture(&format!("worlds/{name}"));
        let found = Desk::new().json(&["settle", &world, "--list", "100"]);
        for (field, value) in facts.as_object().unwrap().iter().filter(|fact| fact.0 != "name") {
            assert_eq!(&found[field], value, "{field} of {name}");
        }
        let mismatches = found["mismatches"].as_array().unwrap();
        assert_eq!(mismatches.len(), stale.lines().filter(|row| row.starts_with(name)).count());
        for cell in mismatches.iter().map(|mismatch| &mismatch["cell"]) {
            assert!(stale.contains(&format!("{name},{},{},{},", cell[0], cell[1], cell[2])));
        }
    }
}
