//! Budgets, and the ways in which a search ends.

use super::*;

/// Ground of stone that reaches farther than any search here.
fn plain(fills: &[Fill]) -> Course {
    Course::new(&[([-512, -16, -512], [511, -1, 511], "stone")]).with(fills)
}

/// Only the sections from x = 0 to 31 along z = 0 are loaded.
fn strip() -> Course {
    let world = World::builder().light(false).meshing(false).absent(Absent::Unknown);
    let mut course = Course::in_world(world.build().unwrap(), &[]);
    (0..2).for_each(|x| load_column(&mut course.world, x));
    course.edited(|body| body.position = [4.5, 0.0, 8.5])
}

fn load_column(world: &mut World, x: i32) {
    let stone = world.blocks().id("stone").unwrap();
    let section = |y, block| (SectionPos::new(x, y, 0), Section::uniform(block));
    world.load_sections([section(-1, stone), section(0, BlockId::AIR)]).unwrap();
}

#[test]
fn a_goal_at_the_start_is_reached_at_once() {
    let path = Course::field(&[]).find([0, 0, 0], &PathOptions::new()).unwrap();
    assert!(path.is_done() && path.status() == PathStatus::Arrived);
}

#[test]
fn a_body_in_the_air_or_on_an_edge_finds_its_way() {
    Course::field(&[]).edited(|body| body.position[1] = 30.0).walk(END);
    Course::field(&[]).edited(|body| body.position[1] = 2.0).walk([0, 0, 0]);
    Course::field(&[]).edited(|body| body.position = [16.25, 0.0, 16.25]).walk(END);
    assert!(!Course::field(&[]).edited(|body| body.position[0] = 20.0).has_way(END));
}

#[test]
fn there_is_no_way_into_stone_into_the_air_or_over_the_void() {
    for goal in [[5, -1, 5], [5, 2, 5], [40, 0, 0], [29_000_000, 0, 0]] {
        assert!(!Course::field(&[]).has_way(goal));
    }
}

#[test]
fn a_goal_that_is_shut_in_is_found_out_without_searching_the_whole_plain() {
    let options = PathOptions::new().limit(20_000);
    let pen = [([20, 0, 0], [26, 0, 6], "oak_fence"), ([21, 0, 1], [25, 0, 5], "air")];
    assert!(plain(&pen).find([23, 0, 3], &options).is_none());
    assert!(plain(&[([20, 0, 0], [22, 4, 2], "stone")]).find([21, 5, 1], &options).is_none());
    assert!(plain(&[]).find([21, 5, 1], &options).is_none());
}

#[test]
fn a_search_gives_up_at_its_limit() {
    let course = plain(&[([20, 0, -512], [20, 3, 511], "stone")]);
    let path = course.find([30, 0, 0], &PathOptions::new().limit(5000)).unwrap();
    assert!(path.is_done() && path.status() == PathStatus::OverLimit);
}

#[test]
fn a_search_that_is_continued_finds_the_same_way() {
    let mut course = Course::field(&[([5, 0, -14], [5, 3, 15], "stone")]);
    let whole = course.find(END, &PathOptions::new()).unwrap();
    let mut path = course.find(END, &PathOptions::new().budget(10)).unwrap();
    let mut followed = path.clone();
    let mut calls = 0;
    while path.search(&course.world).unwrap() == PathStatus::Searching {
        calls += 1;
    }
    assert!(calls > 20);
    assert_eq!(path.points(), whole.points());

    // Following continues it too, by no more than the budget in each tick.
    let walk = course.follow(&mut followed);
    assert_eq!(walk.positions[calls - 1], [0.5, 0.0, 0.5]);
    assert_eq!(followed.status(), PathStatus::Arrived);
}

#[test]
fn a_way_into_what_is_not_loaded_ends_at_its_edge_until_there_is_more() {
    let mut course = strip();
    let mut path = course.find([40, 0, 8], &PathOptions::new()).unwrap();
    assert_eq!(path.status(), PathStatus::NotLoaded);
    course.follow(&mut path);
    assert_eq!(path.status(), PathStatus::NotLoaded);
    assert!(course.position()[0] > 30.0);

    load_column(&mut course.world, 2);
    assert_eq!(path.search(&course.world).unwrap(), PathStatus::Found);
    course.follow(&mut path);
    assert_eq!(path.status(), PathStatus::Arrived);
}

#[test]
fn a_wall_across_what_is_loaded_may_have_a_way_round() {
    let mut course = strip().with(&[([16, 0, 0], [16, 5, 15], "stone")]);
    let mut path = course.find([24, 0, 8], &PathOptions::new()).unwrap();
    course.follow(&mut path);
    assert_eq!(path.status(), PathStatus::NotLoaded);
    assert!(!course.has_way([16, 0, 8]));

    let over_unknown = strip().edited(|body| body.position[0] = 100.0);
    let path = over_unknown.find([24, 0, 8], &PathOptions::new()).unwrap();
    assert!(path.is_done() && path.status() == PathStatus::NotLoaded);
}

#[test]
fn a_swimmer_keeps_away_from_the_edge_of_what_is_loaded() {
    let lake = [([8, -3, 0], [22, -1, 15], "water"), ([15, -3, 1], [15, 5, 15], "stone")];
    let mut course = strip().with(&lake);
    let mut path = course.find([28, 0, 8], &PathOptions::new()).unwrap();
    assert_eq!(path.status(), PathStatus::NotLoaded);
    course.follow(&mut path);
    course.fill(&[([15, -3, 1], [15, 5, 1], "air"), ([15, -3, 1], [15, -1, 1], "water")]);
    course.walk([28, 0, 8]);
}

#[test]
fn near_enough_will_do() {
    let mut course = Course::field(&[([10, 0, 0], [10, 2, 0], "stone")]);
    let mut path = course.find([10, 3, 0], &PathOptions::new().within(5.0)).unwrap();
    course.follow(&mut path);
    let [x, y, z] = course.position();
    let distance = (x - 10.5).hypot(y - 3.0).hypot(z - 0.5);
    assert!((4.0..=5.0).contains(&distance), "{distance}");
    assert!(course.find([10, 3, 0], &PathOptions::new().within(2.0)).is_none());
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let mut course = Course::field(&[]);
    let refusal = |goal: [i32; 3], options: PathOptions| {
        course.world.find_path(course.body, goal, &options).unwrap_err().to_string()
    };
    let usual = PathOptions::new;
    assert!(refusal(END, usual().within(f64::NAN)).contains("within"));
    assert!(refusal(END, usual().max_drop(-1.0)).contains("max_drop"));
    assert!(refusal(END, usual().budget(0)).contains("budget"));
    assert!(refusal(END, usual().limit(u32::MAX)).contains("limit"));
    assert!(refusal(END, usual().weight(BlockId::AIR, 0.0)).contains("weight"));
    assert!(refusal(END, usual().weight(BlockId(9_999_999), 2.0)).contains("9999999"));
    assert!(refusal([i32::MAX, 0, 0], usual()).contains("2147483647"));

    let mut path = course.find(END, &usual()).unwrap();
    course.world.remove_body(course.body).unwrap();
    assert_eq!(path.next_input(&mut course.world), Err(WorldError::NoSuchBody(course.body)));
}

#[test]
fn extreme_bodies_end_their_paths() {
    let changes: [fn(&mut BodyState); 8] = [
        |body| body.attributes.gravity = 0.0,
        |body| body.attributes.gravity = -1.0,
        |body| body.attributes.jump_strength = 32.0,
        |body| body.attributes.movement_speed = 1024.0,
        |body| body.attributes.bounciness = 1.0,
        |body| body.attributes.friction_modifier = 0.0,
        |body| body.attributes.scale = 1.0 / 16.0,
        |body| body.size = Some(BodySize::new(16.0, 16.0)),
    ];
    for change in changes {
        let mut course = Course::field(&[([12, 0, -16], [15, 0, 15], "stone")]).edited(change);
        if let Some(mut path) = course.find([13, 1, 0], &PathOptions::new().limit(20_000)) {
            course.follow(&mut path);
            assert!(path.status() != PathStatus::Arrived || course.position()[0] > 12.0);
        }
    }
}
