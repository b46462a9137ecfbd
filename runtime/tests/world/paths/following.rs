//! What happens to a body on its way.

use voxrt_physics::Input;

use super::*;

fn under_way(course: &mut Course, goal: [i32; 3]) -> Path {
    let mut path = course.find(goal, &PathOptions::new()).unwrap();
    (0..6).for_each(|_| _ = course.tick(&mut path));
    path
}

#[test]
fn a_new_obstacle_is_gone_round() {
    for (bottom, top, block) in [(0, 2, "stone"), (-1, -1, "air"), (0, 0, "fire"), (-1, -1, "lava")]
    {
        let mut course = Course::field(&[]);
        let mut path = under_way(&mut course, [14, 0, 0]);
        course.fill(&[([4, bottom, -5], [10, top, 5], block)]);
        assert!(!course.follow(&mut path).was_hurt);
        assert_eq!(path.status(), PathStatus::Arrived, "{block}");
    }
}

#[test]
fn a_way_that_is_cut_ends_the_path_long_before_the_cut() {
    let mut course = Course::corridor(&[]);
    let mut path = under_way(&mut course, END);
    course.fill(&[([9, 0, 0], [9, 9, 0], "stone")]);
    course.follow(&mut path);
    assert_eq!(path.status(), PathStatus::NoWay);
    assert!(course.position()[0] < 4.0);
}

#[test]
fn a_door_that_is_shut_in_its_face_is_opened_again() {
    let gate = ([5, 0, 0], [5, 0, 0], "oak_fence_gate[facing=east]");
    let mut course = Course::corridor(&[gate]);
    let mut path = under_way(&mut course, END);
    while course.position()[0] < 4.8 {
        course.tick(&mut path);
    }
    course.fill(&[gate]);
    course.follow(&mut path);
    assert_eq!(path.status(), PathStatus::Arrived);
}

#[test]
fn a_body_that_is_pushed_or_teleported_finds_its_way_back() {
    let mut course = Course::field(&[([5, 0, 2], [5, 3, 12], "stone")]);
    let mut path = under_way(&mut course, END);
    course.world.body_mut(course.body).unwrap().add_impulse([-0.5, 0.5, 0.8]).unwrap();
    (0..30).for_each(|_| _ = course.tick(&mut path));
    course.world.body_mut(course.body).unwrap().set_position([-9.5, 4.0, 9.5]).unwrap();
    course.follow(&mut path);
    assert_eq!(path.status(), PathStatus::Arrived);
    assert_eq!(BlockPos::containing(course.position()), END.into());
}

#[test]
fn the_path_of_a_body_that_never_moves_ends() {
    let mut course = Course::field(&[]);
    let mut path = course.find(END, &PathOptions::new()).unwrap();
    for _ in 0..50_000 {
        path.next_input(&mut course.world).unwrap();
    }
    assert!(path.is_done() && path.status() == PathStatus::Stuck);
}

#[test]
fn the_path_of_a_body_that_loses_its_ground_ends() {
    let mut course = Course::field(&[]);
    let mut path = under_way(&mut course, END);
    course.fill(&[([-16, -1, -16], [6, -1, 15], "air")]);
    course.follow(&mut path);
    assert_eq!(path.status(), PathStatus::NoWay);
}

#[test]
fn a_body_follows_another_for_as_long_as_that_is_there() {
    let mut course = Course::field(&[([-6, 0, 4], [6, 2, 4], "stone")]);
    let leader = course.world.add_body(Body::new([-9.5, 0.0, 9.5]).unwrap());
    let mut path = course.find(leader, &PathOptions::new().within(2.5)).unwrap();
    for yaw in [-90.0, 180.0, 90.0] {
        for tick in 0..150 {
            let input = Input::new().forward(f32::from(tick < 80)).yaw(yaw);
            course.world.step(leader, &input).unwrap();
            course.tick(&mut path);
        }
        let ([x, _, z], at) = (course.position(), course.world.body(leader).unwrap().position);
        assert_eq!(path.status(), PathStatus::Arrived);
        assert!((x - at[0]).hypot(z - at[2]) <= 2.5);
    }
    course.world.remove_body(leader).unwrap();
    course.tick(&mut path);
    assert!(path.is_done() && path.status() == PathStatus::NoWay);
}

#[test]
fn a_path_takes_another_goal() {
    let mut course = Course::field(&[]);
    let mut path = under_way(&mut course, END);
    path.set_goal(&course.world, [-7, 0, 3]).unwrap();
    course.follow(&mut path);
    assert_eq!(BlockPos::containing(course.position()), [-7, 0, 3].into());
}

#[test]
fn a_new_goal_does_not_stop_a_body_in_the_middle_of_a_jump() {
    let mut course =
        Course::new(&[([0, -1, 0], [2, -1, 0], "stone"), ([6, -1, 0], [9, -1, 0], "stone")]);
    let mut path = course.find([9, 0, 0], &PathOptions::new()).unwrap();
    while course.position()[1] <= 0.0 {
        course.tick(&mut path);
    }
    path.set_goal(&course.world, [0, 0, 0]).unwrap();
    course.follow(&mut path);
    assert_eq!(BlockPos::containing(course.position()), [0, 0, 0].into());
}

#[test]
fn a_body_that_falls_is_met_where_it_lands() {
    let mut course = Course::field(&[]);
    let leader = course.world.add_body(Body::new([9.5, 20.0, 9.5]).unwrap());
    let path = course.find(leader, &PathOptions::new()).unwrap();
    assert!(path.points().last().is_some_and(|end| end[0] > 8.0 && end[1] == 0.0));
}

#[test]
fn a_body_that_has_arrived_in_water_stays_afloat() {
    let mut course = Course::corridor(&[([2, -7, 0], [8, -1, 0], "water")]);
    let mut path = course.find([6, 0, 0], &PathOptions::new()).unwrap();
    (0..300).for_each(|_| _ = course.tick(&mut path));
    assert!(path.is_done() && course.position()[1] > -1.2);
}
