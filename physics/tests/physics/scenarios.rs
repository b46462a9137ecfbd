//! The scenarios that were recorded in the game.

use std::path::Path;

use voxrt_core::{BlockBox, BlockId, BlockPos, BlockTable, ShapeBox};
use voxrt_replay::Suite;

fn load(folder: &str) -> Suite {
    let parity = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/parity");
    Suite::load(parity.join(folder)).unwrap()
}

#[track_caller]
fn assert_all_pass(suite: &Suite, at_least: usize) {
    let report = suite.run().unwrap();
    let failures: Vec<String> = report.failures.iter().map(ToString::to_string).collect();
    assert!(failures.is_empty(), "{report}\n{}", failures.join("\n"));
    assert!(report.passed >= at_least);
}

#[test_with::path(../shared/parity/movement)]
#[test]
fn every_published_scenario_passes() {
    let suite = load("movement");
    assert_all_pass(&suite, 272);
    assert!(suite.scenarios.iter().filter(|scenario| scenario.rules.len() == 2).count() >= 160);
}

#[test_with::path(../shared/parity/recorded)]
#[test]
fn every_recording_of_the_client_passes() {
    assert_all_pass(&load("recorded"), 60);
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
    let middle = |part: i32| (f64::from(part) + 0.5) / 32.0;
    let is_solid = |part: BlockPos| {
        let point = part.to_array().map(middle);
        let holds = |shape: &ShapeBox| {
            (0..3).all(|axis| (shape.min[axis]..shape.max[axis]).contains(&point[axis]))
        };
        boxes.iter().any(holds)
    };
    BlockBox::new([0; 3], [31, 47, 31]).cells().map(is_solid).collect()
}

#[test_with::path(../shared/parity/movement)]
#[test]
fn the_scenarios_blocks_equal_their_built_in_counterparts() {
    let suite = load("movement");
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
            // Nor this, which no movement depends on.
            behaviour.harmful = false;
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
