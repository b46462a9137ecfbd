//! Placing and using.

use Face::*;

use crate::*;

/// A click on one side of a stone at (0, 5, 0), at a height within it.
fn on(face: Face, height: f64) -> Click {
    let click = Click::new([0, 5, 0], face);
    let [x, y, z] = click.point;
    click.at([x, if face.axis() == Axis::Y { y } else { 5.0 + height }, z])
}

#[test]
fn the_state_follows_the_face_the_point_and_the_look() {
    let top = on(Up, 0.0).looking(90.0, 40.0);
    let side = on(East, 0.25);
    let high = on(East, 0.75);
    let under = on(Down, 0.0).looking(90.0, -60.0);
    let cases = [
        ("oak_stairs", top, "oak_stairs[facing=west,half=bottom]"),
        ("oak_stairs", high, "oak_stairs[facing=west,half=top]"),
        (
            "oak_stairs[half=top,shape=inner_left,waterlogged=true]",
            side,
            "oak_stairs[half=bottom,shape=straight,waterlogged=false]",
        ),
        ("oak_slab", under, "oak_slab[type=top]"),
        ("oak_slab", side, "oak_slab[type=bottom]"),
        ("oak_log", side, "oak_log[axis=x]"),
        ("furnace", top, "furnace[facing=east]"),
        ("anvil", top, "anvil[facing=north]"),
        ("piston", under, "piston[facing=down]"),
        ("observer", top, "observer[facing=west]"),
        ("end_rod", side, "end_rod[facing=east]"),
        ("hopper", side, "hopper[facing=west]"),
        ("hopper", under, "hopper[facing=down]"),
        ("oak_trapdoor", high, "oak_trapdoor[facing=east,half=top]"),
        ("oak_trapdoor", top, "oak_trapdoor[facing=east,half=bottom]"),
        ("torch", top, "torch"),
        ("soul_torch", side, "soul_wall_torch[facing=east]"),
        ("wall_torch", top, "torch"),
        ("oak_sign", top.looking(100.0, 40.0), "oak_sign[rotation=12]"),
        ("oak_sign", top.looking(-200.0, 40.0), "oak_sign[rotation=15]"),
        ("oak_sign", on(North, 0.5), "oak_wall_sign[facing=north]"),
        ("creeper_head", top, "creeper_head[rotation=4]"),
        (
            "oak_hanging_sign",
            under.looking(110.0, -60.0),
            "oak_hanging_sign[attached=false,rotation=12]",
        ),
        ("oak_hanging_sign", side.looking(60.0, 0.0), "oak_wall_hanging_sign[facing=north]"),
        ("stone_button", side, "stone_button[face=wall,facing=east]"),
        ("stone_button", top, "stone_button[face=floor,facing=west]"),
        ("lever", under, "lever[face=ceiling,facing=west]"),
        ("ladder", on(South, 0.5), "ladder[facing=south]"),
        ("lantern", under, "lantern[hanging=true]"),
        ("bell", side, "bell[attachment=single_wall,facing=west]"),
        ("vine", side, "vine[west=true,east=false]"),
        ("oak_leaves", top, "oak_leaves[persistent=true,distance=7]"),
        ("tube_coral", top, "tube_coral[waterlogged=false]"),
        ("crafter", under, "crafter[orientation=down_east]"),
        ("rail", top, "rail[shape=east_west]"),
    ];
    for (name, click, expected) in cases {
        let mut lab = Lab::new();
        lab.put([0, 5, 0], "stone");
        let cell = click.cell.neighbour(click.face).to_array();
        assert_eq!(lab.place(name, click), [cell], "{name}");
        lab.expect(cell, expected);
    }
}

#[test]
fn a_block_with_no_support_is_refused() {
    let cases = [
        ("torch", Down),
        ("ladder", Up),
        ("poppy", Up),
        ("oak_door", East),
        ("rail", West),
        ("kelp", Up),
        ("oak_sign", Down),
    ];
    for (name, face) in cases {
        let mut lab = Lab::new();
        lab.put([0, 5, 0], "stone");
        assert!(lab.place(name, on(face, 0.5)).is_empty(), "{name}");
    }
}

#[test]
fn only_what_is_replaceable_gives_up_its_cell() {
    let replaced = ["short_grass", "snow[layers=1]", "vine[north=true]", "fire"];
    for name in
        replaced.into_iter().chain(["wheat", "redstone_wire", "poppy", "torch", "snow[layers=2]"])
    {
        let mut lab = Lab::new();
        lab.put([0, 0, 0], name);
        let y = i32::from(!replaced.contains(&name));
        assert_eq!(lab.place("bricks", Click::new([0, 0, 0], Up)), [[0, y, 0]], "{name}");
        // Nor does a click on the floor beneath push it out.
        lab.put([3, 0, 0], name);
        assert_eq!(lab.place("bricks", Click::new([3, -1, 0], Up)).len(), 1 - y as usize, "{name}");
    }
}

#[test]
fn doors_beds_and_tall_plants_need_and_get_both_cells() {
    let mut lab = Lab::new();
    let click = Click::new([0, -1, 0], Up).looking(90.0, 30.0);
    assert_eq!(lab.place("red_bed[part=head]", click), [[0, 0, 0], [-1, 0, 0]]);
    lab.expect([-1, 0, 0], "red_bed[facing=west,part=head]");
    lab.put([5, 1, 0], "glass");
    assert!(lab.place("oak_door", Click::new([5, -1, 0], Up)).is_empty());
    lab.put([7, -1, 0], "dirt");
    lab.stand([7, 0, 0], "rose_bush", 0.0);
    lab.expect([7, 1, 0], "rose_bush[half=upper]");
}

#[test]
fn a_door_hinges_by_its_neighbours_and_else_by_the_point() {
    // The player looks south, so its right is west.
    let hinge = |prepare: &dyn Fn(&mut Lab), x: f64| {
        let mut lab = Lab::new();
        prepare(&mut lab);
        lab.place("oak_door", Click::new([0, -1, 0], Up).at([x, 0.0, 0.5]).looking(0.0, 30.0));
        assert_eq!(lab.name([0, 0, 0]).replace("lower", "upper"), lab.name([0, 1, 0]));
        lab.map.table().property(lab.map.block([0, 0, 0].into()), "hinge").unwrap().to_owned()
    };
    assert_eq!(hinge(&|_| {}, 0.8), "left");
    assert_eq!(hinge(&|_| {}, 0.2), "right");
    assert_eq!(hinge(&|lab| lab.put([-1, 1, 0], "stone"), 0.8), "right");
    assert_eq!(hinge(&|lab| lab.put([1, 0, 0], "stone"), 0.2), "left");
    assert_eq!(hinge(&|lab| lab.stand([1, 0, 0], "birch_door", 0.0), 0.8), "right");
}

#[test]
fn slabs_snow_and_candles_stack() {
    let mut lab = Lab::new();
    lab.put([0, 0, 0], "oak_slab[waterlogged=true]");
    let on_slab = Click::new([0, 0, 0], Up).at([0.5, 0.5, 0.5]);
    assert_eq!(
        lab.place("oak_slab", Click::new([0, 0, 0], East).at([1.0, 0.25, 0.5])),
        [[1, 0, 0]]
    );
    assert_eq!(lab.place("birch_slab", on_slab), [[0, 1, 0]]);
    assert_eq!(lab.place("oak_slab", on_slab), [[0, 0, 0]]);
    lab.expect([0, 0, 0], "oak_slab[type=double,waterlogged=false]");

    for (name, count, most) in [("snow", "layers", 8), ("red_candle", "candles", 4)] {
        lab.stand([9, 0, most], name, 0.0);
        for expected in 2..=most {
            lab.place(name, Click::new([9, 0, most], Up));
            lab.expect([9, 0, most], &format!("{name}[{count}={expected}]"));
        }
    }
    assert_eq!(lab.place("snow", Click::new([9, 0, 8], Up)), [[9, 1, 8]]);
    assert!(lab.place("red_candle", Click::new([9, 0, 4], Up)).is_empty());
}

#[test]
fn a_block_takes_in_a_source_but_no_flowing_water() {
    for (water, is_logged) in [("water", true), ("water[level=1]", false), ("lava", false)] {
        let mut lab = Lab::new();
        lab.put([0, 0, 0], water);
        lab.stand([0, 0, 0], "campfire", 0.0);
        lab.expect([0, 0, 0], &format!("campfire[waterlogged={is_logged},lit={}]", !is_logged));
    }
    let mut lab = Lab::new();
    lab.fill([0, -3, 0], [0, -1, 0], "water");
    assert_eq!(lab.place("lily_pad", Click::new([0, -4, 0], Up)), [[0, 0, 0]]);
    assert_eq!(lab.place("tall_seagrass", Click::new([0, -4, 0], Up)).len(), 2);
}

#[test]
fn buckets_put_and_take_a_source() {
    let mut lab = Lab::new();
    lab.put([0, 0, 0], "oak_fence");
    assert_eq!(lab.place("water", Click::new([0, 0, 0], East)), [[0, 0, 0]]);
    lab.run(5);
    lab.expect([1, 0, 0], "water[level=1]");
    assert_eq!(lab.place("lava[level=3]", Click::new([9, -1, 9], Up)), [[9, 0, 9]]);
    lab.expect([9, 0, 9], "lava[level=0]");

    let table = lab.map.table();
    let taken = |name| without_source(table, lab.id(name)).map(|(fluid, left)| [fluid, left]);
    assert_eq!(taken("oak_fence[waterlogged=true]"), Some([lab.id("water"), lab.id("oak_fence")]));
    assert_eq!(taken("lava"), Some([lab.id("lava"), BlockId::AIR]));
    assert_eq!(["water[level=1]", "kelp", "stone"].map(taken), [None; 3]);
}

#[test]
fn a_body_is_in_the_way_of_collision_boxes_alone() {
    struct Player;
    impl Obstacles for Player {
        fn has_body_in(&self, min: [f64; 3], max: [f64; 3]) -> bool {
            let (low, high) = ([0.2, 0.5, 0.2], [0.8, 2.3, 0.8]);
            (0..3).all(|axis| min[axis] < high[axis] && low[axis] < max[axis])
        }
    }
    let lab = Lab::new();
    let fits = |name| {
        placement(&lab.map, &Player, lab.id(name), &Click::new([0, -1, 0], Up)).unwrap().is_some()
    };
    assert_eq!(
        ["stone", "oak_slab", "torch", "oak_door", "oak_fence"].map(fits),
        [false, true, true, true, false]
    );
}

#[test]
fn a_body_is_in_the_way_of_bamboo_where_its_offset_puts_it() {
    /// A body that fills all that is west of some x.
    struct WestOf(f64);
    impl Obstacles for WestOf {
        fn has_body_in(&self, min: [f64; 3], _: [f64; 3]) -> bool {
            min[0] < self.0
        }
    }
    let mut lab = Lab::new();
    lab.put([0, -1, 0], "dirt");
    let click = Click::new([0, -1, 0], Up);
    let fits = |x| placement(&lab.map, &WestOf(x), lab.id("bamboo"), &click).unwrap().is_some();
    // Here the stalk begins at x = 2.5 / 16.
    assert_eq!([0.15, 0.2].map(fits), [true, false]);
}

#[test]
fn chests_pair_up_and_part_again() {
    let mut lab = Lab::new();
    for x in [0, 1, 2] {
        lab.stand([x, 0, 0], "chest", 0.0);
    }
    lab.expect([0, 0, 0], "chest[facing=north,type=left]");
    lab.expect([1, 0, 0], "chest[type=right]");
    lab.expect([2, 0, 0], "chest[type=single]");
    lab.place("chest", Click::new([3, -1, 0], Up).looking(0.0, 40.0).sneaking(true));
    lab.expect([2, 0, 0], "chest[type=single]");
    lab.write([0, 0, 0], "air");
    lab.expect([1, 0, 0], "chest[type=single]");
}

#[test]
fn rails_turn_and_climb_to_meet_each_other() {
    let mut lab = Lab::new();
    lab.put([1, 0, 2], "stone");
    for cell in [[0, 0, 0], [1, 0, 0], [1, 0, 1], [1, 1, 2], [2, 0, 0]] {
        lab.stand(cell, "rail", 0.0);
    }
    lab.expect([0, 0, 0], "rail[shape=east_west]");
    lab.expect([1, 0, 0], "rail[shape=south_west]");
    lab.expect([1, 0, 1], "rail[shape=ascending_south]");
    lab.expect([2, 0, 0], "rail[shape=north_south]");
}

#[test]
fn using_opens_both_halves_and_a_gate_swings_away() {
    let mut lab = Lab::new();
    let table = lab.map.table().clone();
    lab.stand([0, 0, 0], "oak_door", 0.0);
    let upper = used(&table, lab.map.block([0, 1, 0].into()), None).unwrap();
    lab.write([0, 1, 0], &table.name(upper));
    lab.expect([0, 0, 0], "oak_door[half=lower,open=true]");

    let after = |name, yaw| used(&table, lab.id(name), yaw);
    assert_eq!(
        after("oak_fence_gate[facing=north]", Some(0.0)),
        Some(lab.id("oak_fence_gate[facing=south,open=true]"))
    );
    assert_eq!(after("copper_trapdoor[open=true]", None), Some(lab.id("copper_trapdoor")));
    assert_eq!(after("lever", None), Some(lab.id("lever[powered=true]")));
    assert_eq!(["iron_door", "iron_trapdoor", "stone"].map(|name| after(name, None)), [None; 3]);
}

#[test]
fn whatever_is_placed_stays_when_its_neighbours_are_written_again() {
    let mut lab = Lab::new();
    let table = lab.map.table().clone();
    let mut placed = 0;
    for (number, name) in (0..).zip(table.block_names()) {
        lab.fill([-2, -1, -2], [2, 3, 2], "stone");
        lab.fill([0, 0, 0], [0, 1, 1], "air");
        lab.put([0, -1, 0], ["dirt", "farmland", "stone"][number % 3]);
        let face = Face::ALL[1 + number % 5];
        let cells =
            lab.place(name, Click::new(BlockPos::new(0, 0, 0).neighbour(face.opposite()), face));
        let states: Vec<_> = cells.iter().map(|&cell| lab.name(cell)).collect();
        lab.engine.wake(&lab.map, BlockBox::new([0, 0, 0], [0, 1, 1])).unwrap();
        lab.settle();
        assert_eq!(Vec::from_iter(cells.iter().map(|&cell| lab.name(cell))), states);
        placed += usize::from(!cells.is_empty());
    }
    assert!(placed > 1000, "{placed}");
}
