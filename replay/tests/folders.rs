//! Reading and playing folders of scenarios that the tests write themselves.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;
use voxrt_core::BlockTable;
use voxrt_replay::{ReplayError, Report, Suite};

/// A jump from a floor, whose first tick is the same under both rule sets.
fn jump() -> Value {
    json!({
        "id": "jump",
        "rules": "java-1.19.3",
        "unchanged_in_26_2": true,
        "world": { "blocks": [{ "block": "floor", "from": [-2, -1, -2], "to": [2, -1, 2] }] },
        "start": { "position": [0.5, 0.0, 0.5], "on_ground": true, "yaw": 0.1 },
        "script": [{ "ticks": 2, "keys": ["jump"], "set": {} }],
        "checkpoints": [{ "tick": 1, "position": [null, 0.41999998688697815, 0.5] }],
    })
}

fn jump_with(pointer: &str, value: Value) -> Value {
    let mut scenario = jump();
    *scenario.pointer_mut(pointer).unwrap() = value;
    scenario
}

/// A folder of these scenarios, whose files `save` turns into bytes.
fn folder(scenarios: &[Value], save: fn(String) -> Vec<u8>) -> TempDir {
    let folder = TempDir::new().unwrap();
    let scaffold = [[0.0, 0.875, 0.0, 1.0, 1.0, 1.0], [0.0, 0.0, 0.0, 1.0, 0.125, 1.0]];
    let blocks = json!({ "format": 1, "blocks": {
        "floor": { "boxes": [[0, 0, 0, 1, 1, 1]] },
        "web": { "boxes": [], "slowdown": [0.25, 0.05000000074505806, 0.25] },
        "vine": { "boxes": [], "climbable": true },
        "rope": { "boxes": [], "climbable": true, "glide_through": false },
        "scaffold": { "boxes": scaffold, "climbable": true, "scaffold": true },
    } });
    let topic = json!({ "format": 1, "scenarios": scenarios });
    for (name, value) in [("blocks.json", blocks), ("My Jumps.JSON", topic)] {
        fs::write(folder.path().join(name), save(format!("{value:#}"))).unwrap();
    }
    folder
}

fn load(scenarios: &[Value]) -> Suite {
    Suite::load(folder(scenarios, String::into_bytes)).unwrap()
}

fn run(scenarios: &[Value]) -> Report {
    load(scenarios).run().unwrap()
}

/// Plays one tick of 26.2 with a block at the origin, and checks one checkpoint.
#[track_caller]
fn assert_passes(block: &str, start: Value, keys: &[&str], mut checkpoint: Value) {
    checkpoint["tick"] = json!(1);
    let report = run(&[json!({
        "id": block,
        "rules": "java-26.2",
        "world": { "blocks": [{ "block": block, "at": [0, 0, 0] }] },
        "start": start,
        "script": [{ "ticks": 1, "keys": keys }],
        "checkpoints": [checkpoint],
    })]);
    assert_eq!((report.passed, report.failures), (1, Vec::new()));
}

#[test]
fn files_in_utf_16_or_with_a_bom_crlf_or_another_letter_case_read_like_clean_ones() {
    let clean = load(&[jump()]);
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    let utf_16 =
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Suite::load(folder(&[jump()], windows)).unwrap(), clean);
    assert_eq!(Suite::load(folder(&[jump()], utf_16)).unwrap(), clean);
    assert_eq!(load(&[jump_with("/world/blocks/0/block", json!(" Floor"))]), clean);
    assert_eq!(clean.run().unwrap().to_string(), "1 passed, 0 failed");
}

#[test]
fn every_number_is_read_to_its_last_bit() {
    let speeds: Vec<f64> = (1..500).map(|step| f64::from(step).sqrt() / 97.0).collect();
    let set = |speed| jump_with("/script/0/set", json!({ "velocity": [speed, 0, 0] }));
    let suite = load(&speeds.iter().map(set).collect::<Vec<_>>());
    let read = suite.scenarios.iter().map(|scenario| scenario.ticks[0].set_velocity.unwrap()[0]);
    assert_eq!(read.collect::<Vec<_>>(), speeds);
}

#[test]
fn a_failure_names_the_tick_the_field_and_both_values() {
    let report = run(&[jump_with("/checkpoints/0/position/1", json!(0.4199999868869782))]);
    assert_eq!(report.to_string(), "0 passed, 1 failed");
    assert_eq!(
        report.failures[0].to_string(),
        "jump (java-1.19.3), tick 1: position.y is 0.41999998688697815, expected 0.4199999868869782"
    );
}

#[test]
fn a_scenario_marked_unchanged_must_pass_under_both_rule_sets() {
    // Only the old rules cut a drift on one axis while the other is fast.
    let mut scenario = jump();
    scenario["start"]["velocity"] = json!([0.1, 0.0, 0.002]);
    let failure = run(&[scenario.clone()]).failures[0].to_string();
    assert!(failure.starts_with("jump (java-26.2), tick 1: position.z"), "{failure}");
    scenario["unchanged_in_26_2"] = json!(false);
    assert_eq!(run(&[scenario]).passed, 1);
}

#[test]
fn a_scenario_that_starts_at_100_blocks_a_tick_is_played() {
    let start = json!({ "position": [0.5, 2.0, 0.5], "velocity": [100, 0, 0] });
    let end = json!({ "position": [100.5, 2.0, 0.5], "velocity": [100.0 * f64::from(0.91_f32), null, 0] });
    assert_passes("floor", start, &[], end);
}

#[test]
fn a_scenario_that_cannot_be_played_fails_alone_with_its_cause() {
    let nested = (0..40).fold(json!(0), |inner, _| json!([inner]));
    let cases = [
        ("/script/0/ticks", json!(4_000_000_000_u32), "at most 250000 ticks"),
        ("/script/0/keys/0", json!("fly"), "keys must be one of"),
        ("/script/0/set", json!({ "velocity": [1e9, 0, 0] }), "on tick 1, velocity must be from"),
        ("/script/0/set", json!({ "pitch": 91 }), "on tick 1, pitch must be from"),
        ("/checkpoints/0/tick", json!(3), "ticks 1 to 2"),
        ("/checkpoints/0/tick", json!(0), "ticks 1 to 2"),
        ("/checkpoints/0", json!({ "tick": 1, "postion": [0, 0, 0] }), "unknown field `postion`"),
        ("/checkpoints", json!([]), "no checkpoints"),
        (
            "/world/blocks/0/block",
            json!("granite"),
            "in My Jumps.JSON, blocks.json has no `granite`",
        ),
        ("/world/blocks/0/to", json!([30_000_000, 0, 30_000_000]), "over 65536 sections"),
        ("/start/position/1", json!(1e300), "position must be from"),
        ("/start", json!({ "effects": { "luck": 1 } }), "unknown field `luck`"),
        ("/start", nested, "at most 32 deep"),
        ("/rules", json!("bedrock"), "unknown variant `bedrock`"),
    ];
    for (pointer, value, cause) in cases {
        let report = run(&[jump(), jump_with(pointer, value), jump()]);
        assert_eq!(report.to_string(), "2 passed, 1 failed");
        let message = report.failures[0].to_string();
        assert!(
            message.starts_with("jump cannot be played: ") && message.contains(cause),
            "{message}"
        );
    }
    assert_eq!(run(&[jump(), json!(7)]).failures[0].scenario, "scenario 2");
}

#[test]
fn a_damaged_topic_file_fails_alone() {
    let folder = folder(&[jump()], String::into_bytes);
    fs::write(folder.path().join("cut.json"), "{ \"format\": 1, \"scen").unwrap();
    fs::write(folder.path().join("later.json"), "{ \"format\": 2 }").unwrap();
    let report = Suite::load(folder).unwrap().run().unwrap();
    assert_eq!(report.to_string(), "1 passed, 2 failed");
    assert_eq!(report.failures[0].scenario, "cut.json");
    assert!(report.failures[1].to_string().contains("format 2"));
}

#[test]
fn a_folder_without_usable_blocks_or_without_scenarios_is_refused() {
    let refusal = |folder: TempDir| Suite::load(folder).unwrap_err().to_string();
    let later = |text: String| text.replace("\"format\": 1", "\"format\": 2").into_bytes();
    assert!(refusal(folder(&[jump()], later)).contains("blocks.json: it is in format 2"));
    assert!(refusal(folder(&[], String::into_bytes)).contains("has no scenarios"));
    assert!(refusal(TempDir::new().unwrap()).contains("has no blocks.json"));
    let absent = TempDir::new().unwrap().path().join("absent");
    assert!(matches!(Suite::load(absent), Err(ReplayError::Io { .. })));
}

#[test]
fn a_start_can_set_the_scale_weaving_and_the_touch_of_powder_snow() {
    let small = json!({ "position": [0.5, -1.0, 0.5], "velocity": [0, 1, 0], "attributes": { "scale": 0.5 } });
    assert_passes("floor", small, &[], json!({ "position": [0.5, -f64::from(0.9_f32), 0.5] }));

    let booted = json!({ "position": [0.5, 5.0, 0.5], "snow_boots": true, "in_powder_snow": true });
    let climbing = (0.2 - 0.08) * f64::from(0.98_f32);
    assert_passes("floor", booted, &["jump"], json!({ "velocity": [0, climbing, 0] }));

    let weaver = jump_with("/start", json!({ "effects": { "weaving": 1 } }));
    assert_eq!(load(&[weaver]).scenarios[0].start.effects.weaving, 1);
}

#[test]
fn vines_cobwebs_and_hanging_scaffolds_are_known_without_keys_of_their_own() {
    let glider = json!({ "position": [0.5, 0.5, 0.5], "glider": true, "gliding": true });
    assert_passes("vine", glider.clone(), &[], json!({ "gliding": true }));
    assert_passes("rope", glider, &[], json!({ "gliding": false }));

    let sinking = json!({ "position": [0.5, 0.25, 0.5], "velocity": [0, -1, 0] });
    assert_passes("scaffold", sinking, &["sneak"], json!({ "position": [0.5, 0.125, 0.5] }));

    let mut table = BlockTable::new();
    table.load_pack(&load(&[jump()]).pack).unwrap();
    let web = table.behaviour(table.id("replay:web").unwrap());
    assert_eq!(web.weaving_slowdown, Some([0.5, 0.25, 0.5]));
}

#[test]
fn the_json_for_other_runners_has_an_input_for_each_tick() {
    let text = load(&[jump()]).to_json();
    assert!(text.contains("0.41999998688697815") && text.contains("\"yaw\":0.10000000149011612"));
    let exported: Value = serde_json::from_str(&text).unwrap();
    let scenario = &exported["scenarios"][0];
    assert_eq!(scenario["rules"], json!(["java-1.19.3", "java-26.2"]));
    assert_eq!(scenario["fills"][0]["block"], "replay:floor");
    assert_eq!(scenario["ticks"][1]["input"]["jump"], true);
    BlockTable::builtin().load_pack(exported["pack"].as_str().unwrap()).unwrap();
}
