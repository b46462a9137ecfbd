//! Checks the tables of old states against the built-in pack.

use voxrt_core::{BlockId, BlockTable};

use super::SavedState;

/// The name of the built-in state that has every property that is given.
#[track_caller]
fn exact_name(table: &BlockTable, state: &SavedState) -> String {
    let pairs =
        Vec::from_iter(state.properties.iter().map(|(key, value)| format!("{key}={value}")));
    let id = table.id(&format!("{}[{}]", state.block, pairs.join(","))).unwrap();
    assert_eq!(table.block_name(id), state.block, "it is only an alias");
    table.name(id)
}

#[test]
fn every_numeric_id_is_an_exact_built_in_state() {
    let table = BlockTable::builtin();
    for id in (0..=252).chain([255]) {
        for data in 0..16 {
            exact_name(&table, &SavedState::of_numeric(id, data));
        }
    }
}

#[test]
fn a_data_value_without_a_state_is_the_ids_first_and_an_unknown_id_has_a_name() {
    let mut table = BlockTable::builtin();
    for (id, data, name) in [
        (1, 9, "stone"),
        (50, 0, "wall_torch[facing=east]"),
        (8, 9, "water[level=9]"),
        (11, 2, "lava[level=2]"),
        (69, 5, "lever[face=floor,facing=north,powered=false]"),
        (118, 2, "water_cauldron[level=2]"),
        (253, 0, "numeric:253[data=0]"),
        (4095, 15, "numeric:4095[data=15]"),
    ] {
        let block = SavedState::of_numeric(id, data).resolve(&mut table).unwrap();
        assert_eq!(table.name(block), name);
    }
}

#[test]
fn old_states_become_exact_states_of_today() {
    let table = BlockTable::builtin();
    for (version, old, new) in [
        (1470, "red_coral", "fire_coral_block"),
        (1470, "oak_leaves[decayable=false,check_decay=true]", "oak_leaves[persistent=true]"),
        (1487, "kelp", "kelp_plant"),
        (1500, "stripped_oak_bark[axis=x]", "stripped_oak_wood[axis=x]"),
        (1519, "tube_coral", "tube_coral[waterlogged=true]"),
        (1631, "kelp", "kelp"),
        (1631, "minecraft:stone_slab[type=top]", "smooth_stone_slab[type=top]"),
        (1631, "wall_sign[facing=east]", "oak_wall_sign[facing=east]"),
        (1976, "stone_slab", "stone_slab"),
        (2230, "brick_wall[east=true,west=false]", "brick_wall[east=low,west=none]"),
        (2230, "jigsaw[facing=down]", "jigsaw[orientation=down_south]"),
        (2230, "redstone_wire[east=up]", "redstone_wire[east=up,west=side]"),
        (2230, "redstone_wire[east=up,north=side]", "redstone_wire[east=up,north=side]"),
        (2526, "soul_fire_wall_torch", "soul_wall_torch"),
        (2566, "chain", "iron_chain[axis=y]"),
        (2586, "cauldron[level=0]", "cauldron"),
        (2586, "cauldron[level=2]", "water_cauldron[level=2]"),
        (2586, "grass_path", "dirt_path"),
        (2685, "weathered_copper_block", "oxidized_copper"),
        (2690, "weathered_copper_block", "weathered_copper"),
        (2685, "waxed_lightly_weathered_cut_copper_slab", "waxed_exposed_cut_copper_slab"),
        (2695, "grimstone_tile_wall", "deepslate_tile_wall"),
        (3337, "torchflower_crop[age=2]", "torchflower"),
        (3578, "grass", "short_grass"),
        (4082, "creaking_heart[creaking=dormant]", "creaking_heart[creaking_heart_state=dormant]"),
        (4189, "creaking_heart[active=true]", "creaking_heart[creaking_heart_state=awake]"),
    ] {
        let upgraded = SavedState::parse(old).unwrap().upgraded(version);
        assert_eq!(exact_name(&table, &upgraded), table.name(table.id(new).unwrap()), "{old}");
    }
}

#[test]
fn todays_states_stay_as_they_are_from_1_16_on() {
    let table = BlockTable::builtin();
    for id in (0..table.len() as u32).map(BlockId) {
        let state = SavedState::parse(&table.name(id)).unwrap();
        for version in [2566, 2685, 4082] {
            assert_eq!(state.clone().upgraded(version), state);
        }
    }
}
