//! Sand and its kin.

use crate::*;

#[test]
fn sand_starts_after_two_ticks_and_falls_by_the_games_figures() {
    let mut lab = Lab::new();
    lab.write([0, 10, 0], "sand");
    lab.run(1);
    assert!(lab.engine.falling_blocks().is_empty());
    let (mut y, mut speed) = (10.0, 0.0);
    loop {
        speed -= 0.04;
        y += speed;
        speed *= 0.98;
        lab.run(1);
        if y < 0.0 {
            break;
        }
        lab.expect([0, 10, 0], "air");
        assert_eq!(lab.engine.falling_blocks()[0].position, [0.5, y, 0.5]);
    }
    assert!(lab.engine.falling_blocks().is_empty());
    lab.expect([0, 0, 0], "sand");
}

#[test]
fn it_passes_a_block_that_an_offset_moves_out_of_its_way() {
    let mut lab = Lab::with_pack(
        r#"{ "blocks": { "rim": { "shape": [0, 0, 0, 2, 16, 16], "offset": "xz", "offset_shapes": true } } }"#,
    );
    // The first is moved to the west, out of its cell, and the second to the east.
    for x in [0, 1] {
        lab.put([x, 2, 0], "rim");
        lab.write([x, 6, 0], "sand");
    }
    lab.settle();
    lab.expect([0, 0, 0], "sand");
    lab.expect([1, 3, 0], "sand");
}

#[test]
fn it_lands_or_breaks_by_what_it_meets() {
    // What falls, what is on the floor, and what the two cells from the floor up then hold.
    let cases = [
        ("gravel", "torch", ["torch", "air"]),
        ("gravel", "oak_slab[type=bottom]", ["oak_slab", "air"]),
        ("gravel", "oak_slab[type=top]", ["oak_slab", "gravel"]),
        ("gravel", "oak_fence", ["oak_fence", "gravel"]),
        ("gravel", "snow[layers=1]", ["gravel", "air"]),
        ("gravel", "snow[layers=2]", ["snow", "air"]),
        ("gravel", "fire", ["gravel", "air"]),
        ("gravel", "lava", ["gravel", "air"]),
        ("suspicious_sand", "air", ["air", "air"]),
        ("anvil[facing=east]", "air", ["anvil[facing=east]", "air"]),
        ("red_concrete_powder", "air", ["red_concrete_powder", "air"]),
    ];
    for (name, obstacle, [lower, upper]) in cases {
        let mut lab = Lab::new();
        lab.put([0, 0, 0], obstacle);
        lab.write([0, 40, 0], name);
        lab.settle();
        lab.expect([0, 0, 0], lower);
        lab.expect([0, 1, 0], upper);
    }
}

#[test]
fn a_column_comes_down_whole_and_the_egg_waits_longer() {
    let mut lab = Lab::new();
    lab.put([0, 5, 0], "stone");
    lab.fill([0, 6, 0], [0, 25, 0], "sand");
    lab.write([0, 5, 0], "air");
    lab.write([3, 5, 0], "dragon_egg");
    lab.run(4);
    lab.expect([3, 5, 0], "dragon_egg");
    lab.run(1);
    lab.expect([3, 5, 0], "air");
    lab.settle();
    (0..20).for_each(|y| lab.expect([0, y, 0], "sand"));
    lab.expect([0, 20, 0], "air");
}

#[test]
fn concrete_powder_sets_beside_water_and_on_falling_into_it() {
    let mut lab = Lab::new();
    lab.put([0, 0, 0], "red_concrete_powder");
    lab.write([1, 0, 0], "oak_stairs[facing=west,waterlogged=true]");
    lab.expect([0, 0, 0], "red_concrete_powder");
    lab.write([0, 1, 0], "water");
    lab.expect([0, 0, 0], "red_concrete");

    let mut lab = Lab::new();
    lab.fill([0, -5, 0], [0, -1, 0], "water");
    lab.write([0, 60, 0], "lime_concrete_powder");
    lab.settle();
    lab.expect([0, -1, 0], "lime_concrete");
}

#[test]
fn a_fall_with_no_end_is_over_after_600_ticks() {
    let mut lab = Lab::new();
    lab.write([100, 0, 0], "sand");
    lab.run(601);
    assert_eq!(lab.engine.falling_blocks()[0].age, 600);
    lab.run(1);
    assert!(lab.engine.is_idle());
}
