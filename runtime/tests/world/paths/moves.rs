//! Each kind of obstacle, alone.

use super::*;

#[test]
fn a_body_crosses_a_field_at_a_sprint_and_stops_in_the_middle_of_the_cell() {
    let mut course = Course::field(&[]);
    assert!(course.walk([14, 0, 0]).positions.len() < 60);
    assert!((course.position()[0] - 14.5).abs() < 0.1);
    let walk = course.walk_with([0, 0, 0], &PathOptions::new().sprint(false));
    assert!((64..80).contains(&walk.positions.len()));
}

#[test]
fn low_things_are_crossed_and_tall_ones_are_not() {
    let low = ["stone", "oak_slab", "red_carpet", "snow[layers=5]", "oak_stairs[facing=east]"];
    let odd = ["oak_stairs[facing=west]", "red_bed", "chest", "cauldron", "cobweb", "oak_trapdoor"];
    for block in low.into_iter().chain(odd) {
        println!("{block}");
        Course::corridor(&[([5, 0, 0], [5, 0, 0], block)]).walk(END);
    }
    for block in ["oak_fence", "cobblestone_wall"] {
        assert!(!Course::corridor(&[([5, 0, 0], [5, 0, 0], block)]).has_way(END), "{block}");
    }
    // A carpet on a fence can be jumped onto.
    let fence = [([5, 0, 0], [5, 0, 0], "oak_fence"), ([5, 1, 0], [5, 1, 0], "red_carpet")];
    Course::corridor(&fence).walk(END);
}

#[test]
fn odd_floors_are_crossed() {
    for floor in ["ice", "blue_ice", "soul_sand", "honey_block", "slime_block", "dirt_path"] {
        println!("{floor}");
        Course::corridor(&[([2, -1, 0], [10, -1, 0], floor)]).walk(END);
    }
    let bends = [([0, -1, 0], [8, -1, 0], "ice"), ([8, -1, 0], [8, -1, 8], "blue_ice")];
    Course::new(&bends).with(&[([2, -1, 8], [8, -1, 8], "ice")]).walk([2, 0, 8]);
}

#[test]
fn step_height_and_jump_strength_decide_what_is_climbed() {
    let wall = |height: i32| Course::corridor(&[([5, 0, 0], [5, height - 1, 0], "stone")]);
    assert!(!wall(2).has_way(END));
    wall(2).edited(|body| body.attributes.jump_strength = 0.6).walk(END);
    wall(2).edited(|body| body.attributes.step_height = 2.0).walk(END);
    wall(3).edited(|body| body.effects.jump_boost = 4).walk(END);

    let grounded = |course: Course| course.edited(|body| body.attributes.jump_strength = 0.0);
    assert!(!grounded(wall(1)).has_way(END));
    let stairs = [([4, 0, 0], [4, 0, 0], "oak_stairs[facing=east]")];
    grounded(wall(1).with(&stairs)).walk(END);
}

#[test]
fn slow_and_fast_bodies_keep_to_a_narrow_bridge() {
    let bridge = [([0, -1, 0], [6, -1, 0], "stone"), ([6, 0, 1], [6, 0, 6], "stone")];
    for speed in [0.02, 0.05, 0.3, 1.0] {
        Course::new(&bridge).edited(|body| body.attributes.movement_speed = speed).walk([6, 1, 6]);
    }
    assert!(
        !Course::new(&bridge)
            .edited(|body| body.attributes.movement_speed = 0.0)
            .has_way([6, 1, 6])
    );
}

#[test]
fn a_body_that_may_fly_or_glide_stays_on_foot() {
    let steps = [([3, 0, 0], [10, 0, 0], "stone"), ([4, 1, 0], [7, 1, 0], "stone")];
    let pool = [([8, -2, 0], [9, 0, 0], "water")];
    let mut course = Course::corridor(&steps).with(&pool).edited(|body| body.may_fly = true);
    course.walk([10, 1, 0]);
    Course::corridor(&steps).with(&pool).edited(|body| body.glider = true).walk([10, 1, 0]);
}

#[test]
fn a_body_goes_only_through_openings_that_it_fits() {
    let wall_with = |width: i32, height: i32| {
        let opening = ([5, 0, 3], [5, height - 1, 2 + width], "air");
        Course::field(&[([5, 0, -16], [5, 8, 15], "stone"), opening])
    };
    for (width, height) in [(0.3, 0.4), (0.9, 1.4), (1.4, 0.9), (0.6, 2.9), (2.5, 3.5)] {
        let (wide, high) = (f32::ceil(width) as i32, f32::ceil(height) as i32);
        wall_with(wide, high).sized(width, height).walk(END);
        if wide > 1 {
            assert!(!wall_with(wide - 1, high).sized(width, height).has_way(END));
        }
        if high > 1 {
            assert!(!wall_with(wide, high - 1).sized(width, height).has_way(END));
        }
    }
}

fn doorway(door: &str) -> Course {
    let half = |half| format!("{door},half={half}]");
    let lintel = ([5, 2, 0], [5, 9, 0], "stone");
    let lower = ([5, 0, 0], [5, 0, 0], &*half("lower"));
    Course::corridor(&[lintel, lower, ([5, 1, 0], [5, 1, 0], &half("upper"))])
}

#[test]
fn doors_that_a_hand_opens_are_opened() {
    for facing in ["east", "west"] {
        let mut course = doorway(&format!("oak_door[facing={facing}"));
        assert!(course.find(END, &PathOptions::new().doors(false)).is_none());
        course.walk(END);
        let upper = course.world.get_block([5, 1, 0]);
        assert_eq!(course.world.blocks().property(upper, "open"), Some("true"));
        course.walk_with([0, 0, 0], &PathOptions::new().doors(false));
        doorway(&format!("oak_door[facing={facing}")).sized(0.7, 1.9).walk(END);
    }
    // This one is in the way when it is open.
    doorway("oak_door[facing=north,open=true").walk(END);
    assert!(!doorway("iron_door[facing=east").has_way(END));
    doorway("iron_door[facing=east,open=true").walk(END);
}

#[test]
fn gates_are_opened() {
    let mut course = Course::corridor(&[([5, 0, 0], [5, 0, 0], "oak_fence_gate[facing=east]")]);
    assert!(course.find(END, &PathOptions::new().doors(false)).is_none());
    course.walk(END);
}

#[test]
fn ladders_vines_and_scaffolds_are_climbed_up_and_down() {
    let cliff = ([5, 0, 0], [10, 5, 0], "stone");
    for block in ["ladder[facing=west]", "vine[east=true]", "scaffolding[distance=0]"] {
        println!("{block}");
        let mut course = Course::corridor(&[cliff, ([4, 0, 0], [4, 5, 0], block)]);
        course.walk([10, 6, 0]);
        assert!(course.walk([0, 0, 0]).highest_fall <= 3.0);
        course.walk([4, 3, 0]);
    }
    let ladder = ([4, 0, 0], [4, 5, 0], "ladder[facing=west]");
    Course::corridor(&[cliff, ladder]).sized(0.9, 1.4).walk([10, 6, 0]);
    // This one begins above the ground.
    Course::corridor(&[cliff, ladder, ([4, 0, 0], [4, 0, 0], "air")]).walk([10, 6, 0]);
}

#[test]
fn a_ladder_is_left_through_a_low_opening() {
    let shaft = [([5, 0, 0], [10, 9, 0], "stone"), ([4, 0, 0], [4, 9, 0], "ladder[facing=west]")];
    let mut course = Course::corridor(&shaft).with(&[([0, 2, 0], [3, 9, 0], "stone")]);
    course.fill(&[([0, 5, 0], [3, 6, 0], "air")]);
    course.walk([0, 5, 0]);
    course.walk([4, 9, 0]);
    course.walk([0, 5, 0]);
    course.walk([0, 0, 0]);
}

#[test]
fn a_trapdoor_over_a_ladder_is_opened_from_both_sides() {
    for half in ["top", "bottom"] {
        let hatch = format!("oak_trapdoor[facing=west,half={half}]");
        let closed = ([4, 5, 0], [4, 5, 0], &*hatch);
        let floors = [([0, 5, 0], [10, 5, 0], "stone"), ([5, 0, 0], [5, 4, 0], "stone")];
        let ladder = ([4, 0, 0], [4, 4, 0], "ladder[facing=west]");
        let mut course = Course::corridor(&floors).with(&[ladder, closed]);
        assert!(course.find([10, 6, 0], &PathOptions::new().doors(false)).is_none());
        course.walk([10, 6, 0]);
        course.fill(&[closed]);
        course.walk([0, 0, 0]);
    }
}

#[test]
fn water_is_swum_and_left_by_a_low_bank() {
    for depth in [1, 2, 6] {
        let pool = ([2, -depth, 0], [8, -1, 0], "water");
        let options = PathOptions::new().gaps(false);
        Course::corridor(&[pool]).walk_with(END, &options);
        Course::corridor(&[pool]).sized(0.4, 0.7).walk_with(END, &options);
        Course::corridor(&[pool]).walk([5, -depth, 0]);
    }
    let high_bank = [([2, -4, 0], [8, -1, 0], "water"), ([9, 0, 0], [10, 1, 0], "stone")];
    assert!(!Course::corridor(&high_bank).has_way([10, 2, 0]));
    let sump = [([2, -5, 0], [8, -1, 0], "water"), ([5, -3, 0], [5, 9, 0], "stone")];
    Course::corridor(&sump).walk(END);
}

#[test]
fn a_stream_is_waded_against_its_current() {
    let mut course = Course::corridor(&[]);
    course.world.set_block_and_update([9, 0, 0], "water").unwrap();
    for _ in 0..60 {
        course.world.tick().unwrap();
    }
    course.walk(END);
    course.walk([5, 0, 0]);
}

#[test]
fn gaps_are_jumped_as_far_as_the_body_can() {
    let gap = |width: i32, y: i32| {
        let far_side = ([3 + width, y - 1, 0], [12, y - 1, 0], "stone");
        Course::new(&[([0, -1, 0], [2, -1, 0], "stone"), far_side])
    };
    for (width, y) in [(1, 0), (2, 0), (3, 0), (1, 1), (2, 1), (3, -1)] {
        println!("{width} {y}");
        gap(width, y).walk([12, y, 0]);
    }
    assert!(!gap(5, 0).has_way([12, 0, 0]));
    assert!(gap(1, 0).find([12, 0, 0], &PathOptions::new().gaps(false)).is_none());
    assert!(gap(3, 0).find([12, 0, 0], &PathOptions::new().sprint(false)).is_none());
    assert!(!gap(3, 0).edited(|body| body.hungry = true).has_way([12, 0, 0]));
    assert!(!gap(3, 0).with(&[([0, 2, 0], [12, 2, 0], "stone")]).has_way([12, 0, 0]));
    gap(3, 0).with(&[([3, -1, 0], [5, -1, 0], "lava")]).walk([12, 0, 0]);

    let posts = [[0, -1, 0], [3, -1, 1], [5, 0, 3], [5, 0, 7], [2, -1, 9]];
    Course::new(&posts.map(|cell| (cell, cell, "stone"))).walk([2, 0, 9]);
}

#[test]
fn drops_keep_to_their_limits() {
    let cliff = |depth: i32| Course::corridor(&[([5, -depth, 0], [10, -1, 0], "air")]);
    assert!(cliff(3).walk([10, -3, 0]).highest_fall <= 3.0);
    assert!(!cliff(4).has_way([10, -4, 0]));
    cliff(7).walk_with([10, -7, 0], &PathOptions::new().max_drop(7.0));
    assert!(cliff(2).find([10, -2, 0], &PathOptions::new().max_drop(1.0)).is_none());

    let mut over_water = cliff(7).with(&[([5, -7, 0], [6, -7, 0], "water")]);
    over_water.fill(&[([7, -7, 0], [10, -7, 0], "stone")]);
    assert!(over_water.find([10, -6, 0], &PathOptions::new().max_dive(4.0)).is_none());
    assert!(over_water.walk([10, -6, 0]).highest_fall <= 3.0);
}

#[test]
fn harmful_blocks_are_never_touched() {
    let in_the_way =
        ["lava", "fire", "cactus", "sweet_berry_bush", "campfire", "powder_snow", "wither_rose"];
    let rows = in_the_way.map(|block| (0, block)).into_iter().chain([(-1, "magma_block")]);
    for (y, block) in rows {
        println!("{block}");
        Course::field(&[([5, y, -12], [5, y, 12], block)]).walk(END);
        assert!(!Course::corridor(&[([3, y, 0], [8, y, 0], block)]).has_way(END), "{block}");
    }
    Course::corridor(&[([3, 0, 0], [8, 0, 0], "campfire[lit=false]")]).walk(END);
}

#[test]
fn a_pack_says_what_is_harmful() {
    let mut course = Course::corridor(&[([3, -1, 0], [8, -1, 0], "magma_block")]);
    let pack = r#"{ "format": 1, "blocks": {
        "magma_block": { "like": "magma_block", "harmful": false },
        "spikes": { "shape": "none", "harmful": true }
    } }"#;
    course.world.load_pack(pack).unwrap();
    assert!(course.has_way(END));
    assert!(!course.with(&[([3, 0, 0], [8, 0, 0], "spikes")]).has_way(END));
}

#[test]
fn a_body_that_is_being_hurt_gets_out() {
    let mut course = Course::field(&[([0, 0, 0], [0, 0, 0], "fire")]);
    let mut path = course.find(END, &PathOptions::new()).unwrap();
    course.follow(&mut path);
    assert_eq!(path.status(), PathStatus::Arrived);
}

#[test]
fn weights_draw_a_body_to_blocks_and_keep_it_off_them() {
    let widest = |fills: &[Fill], block: &str, weight: f64| {
        let mut course = Course::field(fills);
        let options = PathOptions::new().weight(course.world.blocks().id(block).unwrap(), weight);
        let walk = course.walk_with(END, &options);
        walk.positions.iter().map(|position| (position[2] - 0.5).abs()).fold(0.0, f64::max)
    };
    let crop = [([2, 0, -3], [8, 0, 3], "wheat[age=7]")];
    assert!(widest(&crop, "wheat", 1.0) < 0.1);
    assert!(widest(&crop, "wheat", 10.0) > 3.5);
    assert!(widest(&crop, "wheat", f64::INFINITY) > 3.8);
    let road = [([0, -1, 0], [10, -1, 5], "gravel"), ([1, -1, 0], [9, -1, 4], "stone")];
    assert!(widest(&road, "gravel", 0.1) > 4.0);
}
