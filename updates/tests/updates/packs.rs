//! Blocks and fluids of a pack's own.

use crate::*;

const MOD: &str = r#"{ "blocks": {
  "mod:fence": { "like": "oak_fence" },
  "mod:door": { "like": "oak_door" },
  "mod:ash": { "like": "sand" },
  "mod:soil": { "like": "dirt" },
  "mod:lamp": { "like": "lantern", "emission": 3 },
  "mod:half_door": { "like": "oak_door[half=lower,facing=east]" },
  "mod:pipe": {
    "properties": { "facing": ["north", "south", "west", "east"] },
    "support": { "south": "full_face" },
    "placement": "attached",
    "when": { "facing=east": { "turn_y": 90 }, "facing=south": { "turn_y": 180 }, "facing=west": { "turn_y": 270 } }
  },
  "mod:honey": { "like": "water", "flow": { "delay": 12, "drop": 3, "reach": 1, "makes_sources": false } },
  "mod:tar": {
    "properties": { "level": "0..15" }, "fluid": "lava", "shape": "none",
    "flow": { "drop": 4, "hardens": { "touching": "dirt", "into": "mod:ash" } }
  }
} }"#;

#[test]
fn like_gives_a_block_all_the_rules() {
    let mut lab = Lab::with_pack(MOD);
    lab.stand([0, 0, 0], "oak_fence", 0.0);
    lab.stand([1, 0, 0], "mod:fence", 0.0);
    lab.expect([0, 0, 0], "oak_fence[east=true]");
    lab.stand([3, 0, 0], "mod:door", 90.0);
    lab.expect([3, 1, 0], "mod:door[half=upper,facing=west]");
    lab.write([5, 5, 0], "mod:ash");
    lab.settle();
    lab.expect([5, 0, 0], "mod:ash");
    lab.put([7, -1, 0], "mod:soil");
    lab.stand([7, 0, 0], "poppy", 0.0);
    assert_eq!(lab.place("mod:pipe", Click::new([7, -1, 24], Face::South)), [[7, -1, 25]]);
    lab.expect([7, -1, 25], "mod:pipe[facing=south]");
    assert_eq!(lab.place("mod:lamp", Click::new([0, -8, 0], Face::Down)), [[0, -9, 0]]);
    lab.expect([0, -9, 0], "mod:lamp[hanging=true]");
    // A block that is like one state lacks the properties for some of them.
    assert_eq!(lab.place("mod:half_door", Click::new([9, -1, 0], Face::Up)), [[9, 0, 0]]);
}

#[test]
fn a_fluid_of_a_pack_flows_at_its_own_pace_and_mixes_with_no_other() {
    let mut lab = Lab::with_pack(MOD);
    lab.write([0, 0, 0], "mod:honey");
    lab.write([2, 0, 0], "mod:honey");
    lab.run(11);
    lab.expect([1, 0, 0], "air");
    lab.settle();
    lab.expect([1, 0, 0], "mod:honey[level=3]");
    lab.expect([4, 0, 0], "mod:honey[level=6]");
    lab.expect([5, 0, 0], "air");
    lab.write([6, 0, 0], "water");
    lab.settle();
    lab.expect([4, 0, 0], "mod:honey[level=6]");

    lab.put([-15, 0, 2], "dirt");
    lab.write([-15, 0, 0], "mod:tar");
    lab.settle();
    lab.expect([-16, 0, 0], "mod:tar[level=4]");
    lab.expect([-15, 0, 1], "mod:ash");
    assert_eq!(lab.map.table().traits(lab.id("mod:tar[level=4]")).fluid.unwrap().amount, 4);
}

#[test]
fn rules_that_make_no_sense_are_refused_with_their_line() {
    let cases = [
        (r#""family": "fence""#, "needs the property `north`"),
        (r#""family": "fense""#, "did you mean `fence`"),
        (r#""flow": { "delay": 3 }"#, "`\"level\": \"0..15\"`"),
        (r#""flow": { "delay": 0 }, "like": "water""#, "from 1 to 1200"),
        (r#""flow": { "drop": 0 }, "like": "water""#, "from 1 to 8"),
        (r#""flow": { "reach": 99 }, "like": "water""#, "from 0 to 8"),
        (r#""flow": { "quenched": "stoen" }, "like": "lava""#, "did you mean `stone`"),
        (r#""flow": {}, "like": "water", "fluid": null"#, "only a block with a `fluid`"),
        (r#""falls": true, "like": "water""#, "both flow and fall"),
        (r#""falls": { "in_water": "mod:nothing" }"#, "unknown block `mod:nothing`"),
        (r#""support": {}"#, "nothing could hold it"),
        (r#""support": { "down": "drit" }"#, "unknown tag `drit`; did you mean `dirt`"),
        (r#""other_half": "up""#, "`half` or `part`"),
        (r#""placement": "axis""#, "needs the property `axis`"),
        (r#""placement": "attached""#, "needs a `support`"),
        (r#""toggles": "type", "like": "oak_slab""#, "needs the value `true`"),
        (r#""stacks": "count""#, "needs the property `count`"),
        (r#""room": "loggable""#, "`waterlogged`"),
        (r#""forms": { "upright": "torch" }"#, "give both"),
        (r#""resistance": -1"#, "a number from 0"),
    ];
    for (keys, words) in cases {
        let mut table = BlockTable::builtin();
        let json = format!("{{ \"blocks\": {{\n\"mod:odd\": {{\n{keys}\n}} }} }}");
        let error = table.load_pack(&json).unwrap_err().to_string();
        assert!(error.contains(":3: blocks.mod:odd.") && error.contains(words), "{keys}: {error}");
        assert!(table.id("mod:odd").is_err());
    }
}

#[test]
fn a_placeholder_follows_the_rules_once_its_pack_is_loaded() {
    let mut table = BlockTable::builtin();
    let saved = table
        .resolve_saved("mod:fence[east=false,north=false,south=false,waterlogged=false,west=true]")
        .unwrap();
    table.load_pack(MOD).unwrap();
    let mut lab = Lab { map: SectionMap::new(table), engine: UpdateEngine::default() };
    lab.map.set_block([0, 0, 0].into(), saved).unwrap();
    lab.write([1, 0, 0], "stone");
    lab.expect([0, 0, 0], "mod:fence[east=true,west=true]");
}
