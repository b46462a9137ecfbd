//! The rules of fluids that no saved world shows.

use crate::*;

/// Stone up to y = 0 around the origin, to dig trenches in.
fn quarry() -> Lab {
    let mut lab = Lab::new();
    lab.fill([-12, 0, -12], [12, 0, 12], "stone");
    lab
}

fn trench(length: i32) -> Lab {
    let mut lab = quarry();
    lab.fill([0, 0, 0], [length - 1, 0, 0], "air");
    lab
}

/// The times are those of the recording `water_hole` of Schem-at/Nucleation (MIT), from 26.2.
#[test]
fn the_timed_trench_fills_as_it_did_in_the_game() {
    let mut lab = quarry();
    lab.fill([1, 0, 0], [6, 0, 0], "air");
    lab.fill([3, 0, 1], [3, 0, 2], "air");
    lab.put([6, -1, 0], "air");
    lab.put([1, 0, 0], "water");
    lab.put([2, 0, 0], "stone");
    lab.write([2, 0, 0], "air");
    let mut seen = Vec::new();
    for tick in 1..=60 {
        for change in lab.tick().changes {
            seen.push((tick, change.position.to_array(), lab.map.table().name(change.after)));
        }
    }
    let level = |tick, cell, level| (tick, cell, format!("water[level={level}]"));
    let mut expected: Vec<_> =
        (1..=5).map(|step| level(5 * step, [1 + step, 0, 0], step)).collect();
    expected.push(level(30, [6, -1, 0], 8));
    assert_eq!(seen, expected);
}

#[test]
fn each_fluid_has_its_own_pace_and_length() {
    for (fluid, fast_lava, delay, length) in
        [("water", false, 5, 7), ("lava", false, 30, 3), ("lava", true, 10, 7)]
    {
        let mut lab = trench(12);
        lab.engine.options.fast_lava = fast_lava;
        lab.write([0, 0, 0], fluid);
        lab.run(delay - 1);
        lab.expect([1, 0, 0], "air");
        lab.run(1);
        lab.expect([1, 0, 0], fluid);
        lab.settle();
        lab.expect([length, 0, 0], fluid);
        lab.expect([length + 1, 0, 0], "air");
    }
}

#[test]
fn a_flow_drains_once_its_source_is_gone() {
    let mut lab = Lab::new();
    lab.write([0, 3, 0], "water");
    lab.settle();
    lab.expect([5, 0, 3], "water");
    lab.write([0, 3, 0], "air");
    lab.settle();
    assert!(
        BlockBox::new([-12, 0, -12], [12, 3, 12])
            .cells()
            .all(|cell| lab.map.block(cell) == BlockId::AIR)
    );
}

#[test]
fn two_sources_make_a_third_only_of_water_and_over_a_firm_floor() {
    let cases = [
        ("water", "stone", 0),
        ("water", "water", 0),
        ("water", "cobweb", 0),
        ("water", "white_carpet", 1),
        ("lava", "stone", 2),
    ];
    for (fluid, floor, level) in cases {
        let mut lab = trench(3);
        lab.put([1, -1, 0], floor);
        lab.write([0, 0, 0], fluid);
        lab.write([2, 0, 0], fluid);
        lab.run(if fluid == "lava" { 30 } else { 5 });
        lab.expect([1, 0, 0], &format!("{fluid}[level={level}]"));
    }
}

#[test]
fn only_a_source_enters_a_loggable_block_and_puts_out_its_fire() {
    let mut lab = trench(3);
    lab.put([1, 0, 0], "campfire[lit=true]");
    lab.write([0, 0, 0], "water");
    lab.settle();
    lab.expect([1, 0, 0], "campfire[lit=true,waterlogged=false]");
    lab.write([2, 0, 0], "water");
    lab.settle();
    lab.expect([1, 0, 0], "campfire[lit=false,waterlogged=true]");
}

#[test]
fn a_waterlogged_block_is_a_source_through_its_gaps_alone() {
    let mut lab = Lab::new();
    lab.put([0, 0, 0], "oak_stairs[facing=north]");
    lab.write([0, 0, 0], "oak_stairs[facing=north,waterlogged=true]");
    lab.run(5);
    lab.expect([0, 0, -1], "air");
    for cell in [[1, 0, 0], [-1, 0, 0], [0, 0, 1]] {
        lab.expect(cell, "water[level=1]");
    }

    // A bottom slab and a top slab together close the side between them.
    let mut lab = trench(3);
    lab.put([0, 0, 0], "oak_slab[type=bottom,waterlogged=true]");
    lab.put([1, 0, 0], "oak_slab[type=top]");
    lab.write([2, 0, 0], "water");
    lab.write([0, 1, 0], "glass");
    lab.settle();
    lab.expect([1, 0, 0], "oak_slab[waterlogged=false]");
}

#[test]
fn water_washes_away_what_is_open_and_stops_at_what_is_shut() {
    let washed =
        ["torch", "wheat", "snow", "cobweb", "redstone_wire", "white_carpet", "flower_pot"];
    let kept = [
        "oak_door",
        "sugar_cane",
        "ladder",
        "oak_sign",
        "stone_pressure_plate",
        "rail",
        "nether_portal",
    ];
    for name in washed.into_iter().chain(kept) {
        let mut lab = trench(3);
        lab.engine.options.fluids_only = true;
        lab.put([1, 0, 0], name);
        lab.write([0, 0, 0], "water");
        lab.settle();
        lab.expect([1, 0, 0], if washed.contains(&name) { "water" } else { name });
    }
}

#[test]
fn lava_hardens_by_what_it_touches() {
    let mut lab = trench(6);
    lab.put([0, 0, 0], "lava");
    lab.put([2, 0, 0], "lava[level=2]");
    lab.write([1, 0, 0], "oak_slab[waterlogged=true]");
    lab.expect([0, 0, 0], "obsidian");
    lab.expect([2, 0, 0], "cobblestone");

    lab.put([4, -1, 0], "soul_soil");
    lab.put([4, 0, 1], "blue_ice");
    lab.write([4, 0, 0], "lava");
    lab.expect([4, 0, 0], "basalt[axis=y]");

    // It never looks down: lava over water falls into it instead.
    let mut lab = trench(1);
    lab.put([0, -1, 0], "water");
    lab.write([0, 0, 0], "lava");
    lab.run(30);
    lab.expect([0, 0, 0], "lava");
    lab.expect([0, -1, 0], "stone");
}

#[test]
fn a_spring_falls_in_its_first_tick_and_widens_in_its_second() {
    let mut lab = Lab::new();
    lab.write([0, 5, 0], "water");
    lab.run(5);
    lab.expect([0, 4, 0], "water[level=8]");
    lab.expect([1, 5, 0], "air");
    lab.run(5);
    lab.expect([1, 5, 0], "water[level=1]");
}

#[test]
fn a_cell_has_one_booking_of_a_kind_and_the_first_stands() {
    let mut lab = Lab::new();
    let cell = BlockPos::new(0, -1, 0);
    assert_eq!(lab.engine.book_tick(&lab.map, cell, 3), Ok(true));
    assert_eq!(lab.engine.book_tick(&lab.map, cell, 1), Ok(false));
    let later = BlockPos::new(5, -1, 0);
    let replaced = BlockPos::new(6, -1, 0);
    lab.run(1);
    lab.engine.book_tick(&lab.map, replaced, 2).unwrap();
    lab.engine.book_tick(&lab.map, later, 2).unwrap();
    lab.put([6, -1, 0], "dirt");
    assert!(lab.tick().due.is_empty());
    assert_eq!(Vec::from_iter(lab.tick().due.iter().map(|tick| tick.position)), [cell, later]);
    assert!(lab.engine.is_idle());
}

/// The counts are those of `states_with` for the game's own table.
#[test]
fn as_many_states_let_water_in_as_in_the_game() {
    let mut lab = trench(2);
    lab.engine.options.fluids_only = true;
    let table = lab.map.table().clone();
    let water = lab.id("water");
    let (mut open, mut loggable) = (0, 0);
    for block in (0..STATES_OF_26_2).map(BlockId) {
        let dry = table.with_properties(block, &[("waterlogged", "false")]);
        lab.map.set_block([1, 0, 0].into(), dry.clone().unwrap_or(block)).unwrap();
        let poured = placement(&lab.map, &(), water, &Click::new([2, 0, 0], Face::West)).unwrap();
        match poured.map(|poured| poured.writes[0].1) {
            Some(written) if written != water => loggable += 1,
            // A bucket also replaces some plants that no flow would, and changes nothing in a source.
            _ if ["seagrass", "tall_seagrass", "bubble_column", "structure_void"]
                .contains(&table.block_name(block)) => {}
            Some(_) => open += 1,
            None => open += i32::from(block == water),
        }
    }
    assert_eq!((open, loggable), (3379, 23318));
}
