//! Fences, panes, walls, gates, stairs, snowy ground and leaves.

use crate::*;

/// Whether a block that is placed at the origin joins what is north of it.
fn joins(name: &str, neighbour: &str) -> bool {
    let mut lab = Lab::new();
    lab.put([0, 0, -1], neighbour);
    lab.stand([0, 0, 0], name, 0.0);
    let placed = lab.name([0, 0, 0]);
    // One that was there first comes to the same.
    let mut lab = Lab::new();
    lab.stand([0, 0, 0], name, 0.0);
    lab.write([0, 0, -1], neighbour);
    assert_eq!(lab.name([0, 0, 0]), placed);
    placed.contains("north=true") || placed.contains("north=low")
}

#[test]
fn each_family_joins_its_own_neighbours() {
    // Whether a fence, a pane and a wall join it.
    let cases = [
        ("stone", [true, true, true]),
        ("glass", [true, true, true]),
        ("soul_sand", [true, true, true]),
        ("snow[layers=8]", [true, true, true]),
        ("oak_stairs[facing=south]", [true, true, true]),
        ("oak_stairs[facing=north]", [false, false, false]),
        ("oak_slab", [false, false, false]),
        ("oak_leaves", [false, false, false]),
        ("melon", [false, false, false]),
        ("red_shulker_box", [false, false, false]),
        ("birch_fence", [true, false, false]),
        ("nether_brick_fence", [false, false, false]),
        ("oak_fence_gate[facing=east]", [true, false, true]),
        ("oak_fence_gate[facing=north]", [false, false, false]),
        ("iron_bars", [false, true, true]),
        ("brick_wall", [false, true, true]),
    ];
    for (neighbour, expected) in cases {
        assert_eq!(
            ["oak_fence", "glass_pane", "cobblestone_wall"].map(|name| joins(name, neighbour)),
            expected,
            "{neighbour}"
        );
    }
    assert!(joins("nether_brick_fence", "nether_brick_fence"));
}

#[test]
fn as_many_states_are_joined_and_raise_posts_as_in_the_game() {
    let mut lab = Lab::new();
    let table = lab.map.table().clone();
    let fence = lab.id("nether_brick_fence");
    let joined = lab.id("nether_brick_fence[south=true]");
    let mut count = 0;
    for block in (0..STATES_OF_26_2).map(BlockId) {
        lab.map.set_block([0, 0, 1].into(), block).unwrap();
        let is_kin = table.block_name(block) == "nether_brick_fence"
            || ShapeFamily::of(&table, block) == Some(ShapeFamily::Gate);
        count += i32::from(!is_kin && shaped(&lab.map, [0, 0, 0].into(), fence) == Some(joined));
    }
    assert_eq!(count, 4855);
    let rules = (0..STATES_OF_26_2).map(|id| internal_rules(&table, id));
    assert_eq!(rules.clone().filter(|rules| rules.raises_post).count(), 994);
    assert_eq!(rules.filter(|rules| rules.feeds_leaves).count(), 132);
    let is_firm =
        |&id: &u32| internal_rules(&table, id).firm.unwrap_or(table.behaviour(BlockId(id)).solid);
    assert_eq!((0..STATES_OF_26_2).filter(is_firm).count(), 27820);
}

fn internal_rules(table: &BlockTable, id: u32) -> &voxrt_core::internal::UpdateRules {
    voxrt_core::internal::BlockTableExt::update_rules(table, BlockId(id))
}

#[test]
fn a_reshaped_fence_redoes_only_the_side_that_was_written() {
    let mut lab = Lab::new();
    lab.put([0, 0, 0], "oak_fence[west=true]");
    lab.write([1, 0, 0], "stone");
    lab.expect([0, 0, 0], "oak_fence[west=true,east=true]");
    lab.write([0, 1, 0], "stone");
    lab.expect([0, 0, 0], "oak_fence[west=true]");
}

#[test]
fn a_wall_rises_to_its_roof_and_has_a_post_where_the_game_has() {
    let cases = [
        ("air", "north=low,south=low,up=false"),
        ("stone", "north=tall,south=tall,up=false"),
        ("torch", "north=low,south=low,up=true"),
        ("oak_fence", "north=low,south=low,up=true"),
        ("glass_pane[north=true]", "north=tall,south=low,up=true"),
        ("brick_wall[up=true,north=low,south=low]", "north=tall,south=tall,up=true"),
        ("oak_hanging_sign", "north=low,south=low,up=false"),
    ];
    for (above, expected) in cases {
        let mut lab = Lab::new();
        for z in [-1, 0, 1] {
            lab.stand([0, 0, z], "brick_wall", 0.0);
        }
        lab.write([0, 1, 0], above);
        lab.expect([0, 0, 0], &format!("brick_wall[{expected}]"));
        lab.expect([0, 0, 1], "brick_wall[north=low,south=none,up=true]");
    }
    let mut lab = Lab::new();
    for [x, z] in [[0, 0], [1, 0], [-1, 0], [0, 1]] {
        lab.stand([x, 0, z], "brick_wall", 0.0);
    }
    lab.expect([0, 0, 0], "brick_wall[up=true]");
    lab.stand([0, 0, -1], "brick_wall", 0.0);
    lab.expect([0, 0, 0], "brick_wall[up=false]");
}

#[test]
fn a_gate_sinks_between_walls_at_its_ends() {
    let mut lab = Lab::new();
    lab.stand([0, 0, 0], "oak_fence_gate", 0.0);
    lab.write([0, 0, 1], "brick_wall");
    lab.expect([0, 0, 0], "oak_fence_gate[in_wall=false]");
    lab.write([1, 0, 0], "brick_wall");
    lab.expect([0, 0, 0], "oak_fence_gate[in_wall=true]");
}

#[test]
fn stairs_form_corners_unless_they_run_on() {
    // What lies around stairs that face north, and the shape that they then have.
    type Neighbour = ([i32; 3], &'static str);
    let cases: [(&[Neighbour], &str); 7] = [
        (&[([0, 0, -1], "facing=east")], "outer_right"),
        (&[([0, 0, -1], "facing=west")], "outer_left"),
        (&[([0, 0, 1], "facing=east")], "inner_right"),
        (&[([0, 0, -1], "facing=east,half=top")], "straight"),
        (&[([0, 0, -1], "facing=east"), ([-1, 0, 0], "facing=north")], "straight"),
        (&[([0, 0, 1], "facing=east"), ([1, 0, 0], "facing=north")], "straight"),
        (&[([0, 0, -1], "facing=west"), ([0, 0, 1], "facing=east")], "outer_left"),
    ];
    for (neighbours, shape) in cases {
        let mut lab = Lab::new();
        lab.stand([0, 0, 0], "oak_stairs", 180.0);
        for (cell, properties) in neighbours {
            lab.write(*cell, &format!("brick_stairs[{properties}]"));
        }
        lab.expect([0, 0, 0], &format!("oak_stairs[facing=north,shape={shape}]"));
    }
}

#[test]
fn ground_is_snowy_under_any_snow() {
    let mut lab = Lab::new();
    lab.put([0, -1, 0], "podzol");
    for (above, is_snowy) in [
        ("snow", true),
        ("air", false),
        ("powder_snow", true),
        ("ice", false),
        ("snow_block", true),
    ] {
        lab.write([0, 0, 0], above);
        lab.expect([0, -1, 0], &format!("podzol[snowy={is_snowy}]"));
    }
}

#[test]
fn leaves_count_their_distance_one_cell_a_tick() {
    let mut lab = Lab::new();
    lab.fill([1, 3, 0], [8, 3, 0], "birch_leaves[distance=7]");
    lab.write([0, 3, 0], "stripped_warped_hyphae");
    for distance in 1..=6 {
        lab.expect([distance, 3, 0], "birch_leaves[distance=7]");
        lab.run(1);
        lab.expect([distance, 3, 0], &format!("birch_leaves[distance={distance}]"));
    }
    lab.write([0, 3, 0], "air");
    lab.settle();
    (1..=8).for_each(|x| lab.expect([x, 3, 0], "birch_leaves[distance=7]"));
}
