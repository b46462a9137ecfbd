//! A state's properties, its turns and mirrors, and what a pack says of it for a game.

use std::collections::BTreeSet;

use voxrt_core::*;

fn all_states(table: &BlockTable) -> impl Iterator<Item = BlockId> {
    (0..table.len() as u32).map(BlockId)
}

/// The middles of the 4,096 sixteenths of a cell that a state's outline holds, in 32nds.
fn outline_points(table: &BlockTable, id: BlockId) -> BTreeSet<[i32; 3]> {
    let is_inside = |point: &[i32; 3]| {
        table.outline(id).iter().any(|part| {
            let along = |axis: usize| f64::from(point[axis]) / 32.0;
            (0..3).all(|axis| (part.min[axis]..part.max[axis]).contains(&along(axis)))
        })
    };
    let sixteenths = BlockBox::new([0; 3], [15; 3]).cells();
    sixteenths.map(|cell| cell.to_array().map(|at| 2 * at + 1)).filter(is_inside).collect()
}

#[test]
fn the_properties_of_every_state_spell_its_name() {
    let table = BlockTable::builtin();
    for id in all_states(&table).filter(|&id| !table.properties(id).is_empty()) {
        let properties = table.properties(id);
        let pairs = Vec::from_iter(properties.iter().map(|(key, value)| format!("{key}={value}")));
        assert_eq!(table.name(id), format!("{}[{}]", table.block_name(id), pairs.join(",")));
        let default = table.id(table.block_name(id)).unwrap();
        assert_eq!(table.with_properties(default, &properties), Ok(id));
    }
}

#[test]
fn a_property_or_a_value_that_a_block_lacks_is_named() {
    let table = BlockTable::builtin();
    let door = table.id("oak_door").unwrap();
    let refusal = |pair| table.with_properties(door, &[pair]).unwrap_err().to_string();
    assert!(refusal(("opne", "true")).contains("`opne`"), "{}", refusal(("opne", "true")));
    assert!(refusal(("facing", "up")).contains("`up`"), "{}", refusal(("facing", "up")));
    assert_eq!(table.property(door, "level"), None);
    assert!(table.properties(BlockId(u32::MAX - 1)).is_empty());
    assert!(table.with_properties(BlockId(u32::MAX - 1), &[]).is_err());
    let open = table.with_properties(door, &[("Open", "TRUE")]).unwrap();
    assert_eq!(table.property(open, "open"), Some("true"));
}

#[test]
fn a_name_fits_every_state_with_its_values() {
    let table = BlockTable::builtin();
    let count = |name| table.states(name).unwrap().len();
    assert_eq!(["stone", "oak_stairs", "oak_stairs[half=top]"].map(count), [1, 80, 40]);
    assert!(table.states("oak_stairs[half=middle]").is_err());
}

#[test]
fn four_turns_or_two_mirrors_give_every_state_back() {
    let table = BlockTable::builtin();
    for id in all_states(&table) {
        let name = table.name(id);
        assert_eq!(table.turned(table.turned(id, 1), 3), id, "{name}");
        assert_eq!(table.turned(id, -1), table.turned(id, 3), "{name}");
        let [across_x, across_z] = [Axis::X, Axis::Z].map(|axis| table.mirrored(id, axis));
        assert_eq!(table.mirrored(across_x, Axis::X), id, "{name}");
        assert_eq!(table.mirrored(across_z, Axis::Z), id, "{name}");
        assert_eq!(table.mirrored(across_x, Axis::Z), table.turned(id, 2), "{name}");
    }
}

#[test]
fn a_turned_or_mirrored_state_has_the_turned_or_mirrored_shape() {
    let table = BlockTable::builtin();
    let blocks =
        ["oak_stairs", "oak_door", "oak_trapdoor", "oak_fence", "ladder", "chest", "lever"];
    for id in blocks.iter().flat_map(|name| table.states(name).unwrap()) {
        let points = outline_points(&table, id);
        let check = |state: BlockId, motion: fn([i32; 3]) -> [i32; 3]| {
            let expected = BTreeSet::from_iter(points.iter().copied().map(motion));
            let names = [id, state].map(|id| table.name(id));
            assert!(outline_points(&table, state) == expected, "{names:?}");
        };
        check(table.turned(id, 1), |[x, y, z]| [32 - z, y, x]);
        check(table.mirrored(id, Axis::X), |[x, y, z]| [32 - x, y, z]);
        check(table.mirrored(id, Axis::Z), |[x, y, z]| [x, y, 32 - z]);
    }
}

#[test]
fn signs_rails_logs_and_slabs_follow_their_words() {
    let table = BlockTable::builtin();
    let id = |name: &str| table.id(name).unwrap();
    assert_eq!(table.turned(id("oak_sign[rotation=14]"), 1), id("oak_sign[rotation=2]"));
    assert_eq!(table.turned(id("rail[shape=south_east]"), 1), id("rail[shape=south_west]"));
    assert_eq!(table.turned(id("oak_log[axis=x]"), 1), id("oak_log[axis=z]"));
    assert_eq!(table.mirrored(id("oak_sign[rotation=3]"), Axis::X), id("oak_sign[rotation=13]"));
    assert_eq!(table.mirrored(id("oak_slab"), Axis::Y), id("oak_slab[type=top]"));
    assert_eq!(table.mirrored(id("torch"), Axis::Y), id("torch"));
}

#[test]
fn a_pack_carries_a_games_own_json() {
    let mut table = BlockTable::builtin();
    let pack = r#"{ "blocks": {
        "mod:ore": {
            "properties": { "rich": ["false", "true"] },
            "custom": { "drops": 1 },
            "when": { "rich=true": { "custom": { "drops": [2, "gem"] } } }
        },
        "mod:deep_ore": { "like": "mod:ore" }
    } }"#;
    table.load_pack(pack).unwrap();
    let custom = |name: &str| {
        let text = table.custom(table.id(name).unwrap())?;
        Some(serde_json::from_str::<serde_json::Value>(text).unwrap().to_string())
    };
    assert_eq!(custom("mod:ore").unwrap(), r#"{"drops":1}"#);
    assert_eq!(custom("mod:deep_ore[rich=true]").unwrap(), r#"{"drops":[2,"gem"]}"#);
    assert_eq!(custom("stone"), None);

    let long = format!(r#"{{ "blocks": {{ "a": {{ "custom": "{}" }} }} }}"#, "x".repeat(70_000));
    assert!(table.load_pack(&long).unwrap_err().to_string().contains("at most 64 KiB"));
}
