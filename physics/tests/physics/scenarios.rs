//! The recorded scenarios, and the reader of their folders.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;
use voxrt_core::{BlockId, BlockTable, ShapeBox};
use voxrt_physics::replay::{ReplayError, Suite};

fn recorded() -> Option<Suite> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/parity/movement");
    if !folder.is_dir() {
        eprintln!("skipped: {} is absent", folder.display());
        return None;
    }
    Some(Suite::load(folder).unwrap())
}

#[test]
fn every_recorded_scenario_passes() {
    let Some(suite) = recorded() else { return };
    let report = suite.run().unwrap();
    let failures: Vec<String> = report.failures.iter().map(ToString::to_string).collect();
    assert!(failures.is_empty(), "{report}\n{}", failures.join("\n"));
    assert!(report.passed >= 272);
    assert!(suite.scenarios.iter().filter(|scenario| scenario.rules.len() == 2).count() >= 160);
}

/// The built-in state that a block of the scenarios stands for.
fn counterpart(name: &str) -> String {
    match name.split_once('_').unwrap_or((name, "")) {
        (kind @ ("slime" | "honey"), "") => format!("{kind}_block"),
        ("bed", _) => "red_bed[facing=north,part=foot]".into(),
        ("slab", half) => format!("stone_slab[type={half}]"),
        ("snow", layers) => format!("snow[layers={layers}]"),
        ("ladder", facing) => format!("ladder[facing={facing}]"),
        ("vines", _) => "vine[north=true]".into(),
        ("trapdoor", "open_north") => "oak_trapdoor[open=true,facing=north]".into(),
        ("berry", _) => "sweet_berry_bush[age=3]".into(),
        ("bubbles", way) => format!("bubble_column[drag={}]", way == "down"),
        (kind @ ("water" | "lava"), amount) => {
            format!("{kind}[level={}]", 8 - amount.parse::<u8>().unwrap())
        }
        _ => name.into(),
    }
}

/// Which 32nds of a cell are solid, since one shape can be cut into boxes in many ways.
fn solid_parts(boxes: &[ShapeBox]) -> Vec<bool> {
    let holds = |shape: &ShapeBox, index: u32| {
        let point = [index & 31, index >> 10, index >> 5 & 31].map(|c| (f64::from(c) + 0.5) / 32.0);
        (0..3).all(|axis| (shape.min[axis]..shape.max[axis]).contains(&point[axis]))
    };
    (0..48 << 10).map(|index| boxes.iter().any(|shape| holds(shape, index))).collect()
}

#[test]
fn the_scenarios_blocks_equal_their_built_in_counterparts() {
    let Some(suite) = recorded() else { return };
    let mut table = BlockTable::builtin();
    let added = table.load_pack(&suite.pack).unwrap().added;
    assert!(added.len() >= 37);
    let mut differences = Vec::new();
    for theirs in added.map(BlockId) {
        let name = table.name(theirs);
        let ours = table.id(&counterpart(name.trim_start_matches("replay:"))).unwrap();
        let facts = |block| {
            let mut behaviour = *table.behaviour(block);
            // No scenario has falling fluid, so their blocks do not say this.
            behaviour.sheds_fluid = false;
            (behaviour, table.traits(block).fluid)
        };
        if facts(ours) != facts(theirs) {
            differences.push(format!("{name}: {:?}\n  built in: {:?}", facts(theirs), facts(ours)));
        }
        let [their_boxes, our_boxes] = [theirs, ours].map(|block| table.collision(block));
        if solid_parts(our_boxes) != solid_parts(their_boxes) {
            differences.push(format!("{name}: {their_boxes:?}\n  built in: {our_boxes:?}"));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

/// A jump from a floor, whose first tick is the same under both rule sets.
fn jump() -> Value {
    json!({
        "id": "jump",
        "rules": "java-1.19.3",
        "unchanged_in_26_2": true,
        "world": { "blocks": [{ "block": "floor", "from": [-2, -1, -2], "to": [2, -1, 2] }] },
        "start": { "position": [0.5, 0.0, 0.5], "on_ground": true, "yaw": 0.1 },
        "script": [{ "ticks": 2, "keys": ["jump"] }],
        "checkpoints": [{ "tick": 1, "position": [null, 0.41999998688697815, 0.5] }],
    })
}

fn load_as_saved(scenario: Value, save: fn(String) -> String) -> Result<Suite, ReplayError> {
    let folder = TempDir::new().unwrap();
    let blocks = json!({ "format": 1, "blocks": { "floor": { "boxes": [[0, 0, 0, 1, 1, 1]] } } });
    let topic = json!({ "format": 1, "scenarios": [scenario] });
    for (name, value) in [("blocks.json", blocks), ("My Jumps.JSON", topic)] {
        fs::write(folder.path().join(name), save(format!("{value:#}"))).unwrap();
    }
    Suite::load(folder.path())
}

fn load_with(pointer: &str, value: Value) -> Result<Suite, ReplayError> {
    let mut scenario = jump();
    *scenario.pointer_mut(pointer).unwrap() = value;
    load_as_saved(scenario, |text| text)
}

#[test]
fn files_with_a_bom_crlf_or_another_letter_case_read_like_clean_ones() {
    let clean = load_as_saved(jump(), |text| text).unwrap();
    let saved = load_as_saved(jump(), |text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(saved.unwrap(), clean);
    assert_eq!(load_with("/world/blocks/0/block", json!(" Floor")).unwrap(), clean);
    assert_eq!(clean.run().unwrap().to_string(), "1 passed, 0 failed");
}

#[test]
fn a_failure_names_the_tick_the_field_and_both_values() {
    let suite = load_with("/checkpoints/0/position/1", json!(0.4199999868869782)).unwrap();
    let report = suite.run().unwrap();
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
    let report = load_as_saved(scenario.clone(), |text| text).unwrap().run().unwrap();
    assert_eq!(
        (report.failures[0].rules.name(), report.failures[0].field),
        ("java-26.2", "position.z")
    );
    scenario["unchanged_in_26_2"] = json!(false);
    assert_eq!(load_as_saved(scenario, |text| text).unwrap().run().unwrap().passed, 1);
}

#[test]
fn a_bad_scenario_is_refused_with_its_file_and_the_cause() {
    let cases = [
        ("/script/0/ticks", json!(4_000_000_000_u32), "at most 250000 ticks"),
        ("/script/0/keys/0", json!("fly"), "keys must be one of"),
        ("/checkpoints/0/tick", json!(3), "ticks 1 to 2"),
        ("/checkpoints/0/tick", json!(0), "ticks 1 to 2"),
        ("/checkpoints/0", json!({ "tick": 1, "postion": [0, 0, 0] }), "unknown field `postion`"),
        ("/checkpoints", json!([]), "no checkpoints"),
        ("/world/blocks/0/block", json!("granite"), "has no `granite`"),
        ("/world/blocks/0/to", json!([30_000_000, 0, 30_000_000]), "over 65536 sections"),
        ("/start/position/1", json!(1e300), "position must be from"),
        ("/rules", json!("bedrock"), "unknown variant `bedrock`"),
    ];
    for (pointer, value, cause) in cases {
        let message = load_with(pointer, value).unwrap_err().to_string();
        assert!(message.contains("My Jumps.JSON") && message.contains(cause), "{message}");
    }
    let later = load_as_saved(jump(), |text| text.replace("\"format\": 1", "\"format\": 2"));
    assert!(later.unwrap_err().to_string().contains("format 2"));
    let empty = TempDir::new().unwrap();
    assert!(Suite::load(empty.path()).unwrap_err().to_string().contains("has no blocks.json"));
    assert!(matches!(Suite::load(empty.path().join("absent")), Err(ReplayError::Io { .. })));
}

#[test]
fn the_json_for_other_runners_has_an_input_for_each_tick() {
    let suite = load_as_saved(jump(), |text| text).unwrap();
    let exported: Value = serde_json::from_str(&suite.to_json()).unwrap();
    let scenario = &exported["scenarios"][0];
    assert_eq!(scenario["rules"], json!(["java-1.19.3", "java-26.2"]));
    assert_eq!(scenario["fills"][0]["block"], "replay:floor");
    assert_eq!(scenario["ticks"][1]["input"]["yaw"], f64::from(0.1_f32));
    assert_eq!(scenario["ticks"][0]["expected"][0]["position"][1], 0.41999998688697815);
    BlockTable::builtin().load_pack(exported["pack"].as_str().unwrap()).unwrap();
}
