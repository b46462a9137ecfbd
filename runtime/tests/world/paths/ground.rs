//! Ground and obstacles that are not blocks.

use voxrt_physics::{Collider, Region};

use super::*;

/// Two triangles that span a rectangle from x = `from` to `to`, each given with its height.
fn ramp(from: [f64; 2], to: [f64; 2]) -> [[[f64; 3]; 3]; 2] {
    let corner = |[x, y]: [f64; 2], z| [x, y, z];
    let (near, far) = (-3.0, 4.0);
    [
        [corner(from, near), corner(to, near), corner(to, far)],
        [corner(from, near), corner(to, far), corner(from, far)],
    ]
}

fn hill(height: f64, absent: Absent) -> Course {
    let parts = [ramp([-3.0, 0.0], [2.0, 0.0]), ramp([2.0, 0.0], [8.0, height])];
    let triangles = [&parts.concat()[..], &ramp([8.0, height], [13.0, height])].concat();
    let mut course = Course::in_world(World::builder().absent(absent).build().unwrap(), &[]);
    let region = Region::new([-8, -8, -8], [16, 24, 8]).triangles(&triangles);
    course.world.geometry_mut().set_region(&region).unwrap();
    course
}

#[test]
fn a_hosts_slopes_are_walked_unless_they_are_steep() {
    for absent in [Absent::Air, Absent::Unknown] {
        for height in [0, 2, 6] {
            let mut course = hill(height.into(), absent);
            course.walk([11, height, 2]);
            course.walk([0, 0, -1]);
        }
    }
    assert!(!hill(14.0, Absent::Air).has_way([11, 14, 0]));
}

#[test]
fn a_hosts_water_is_swum() {
    let mut course = Course::corridor(&[([2, -6, 0], [8, -1, 0], "air")]);
    assert!(!course.has_way(END));
    let region = Region::new([2, -6, 0], [8, 0, 0]).water(&[-0.1; 7]);
    course.world.geometry_mut().set_region(&region).unwrap();
    course.walk(END);
}

fn add_box(course: &mut Course, size: [f64; 3], position: [f64; 3]) -> voxrt_physics::ColliderId {
    course.world.add_collider(Collider::of_box(size, position).unwrap()).unwrap()
}

#[test]
fn colliders_are_climbed_walked_on_and_gone_round() {
    let mut crate_ = Course::corridor(&[]);
    add_box(&mut crate_, [1.3, 0.9, 1.0], [5.2, 0.0, 0.5]);
    crate_.walk(END);

    let mut bridge = Course::corridor(&[([2, -8, 0], [8, -1, 0], "air")]);
    assert!(!bridge.has_way(END));
    add_box(&mut bridge, [7.0, 0.25, 1.0], [5.5, -0.25, 0.5]);
    bridge.walk(END);

    // This wall is between the middles of two cells.
    let mut thin_wall = Course::field(&[]);
    add_box(&mut thin_wall, [0.1, 3.0, 12.0], [5.0, 0.0, 0.0]);
    thin_wall.walk(END);

    let mut low_roof = Course::corridor(&[]);
    add_box(&mut low_roof, [1.0, 8.0, 1.0], [5.5, 1.2, 0.5]);
    assert!(!low_roof.has_way(END));
    low_roof.sized(0.6, 1.1).walk(END);
}

#[test]
fn a_collider_that_moves_into_the_way_is_gone_round() {
    let mut course = Course::field(&[]);
    let wall = add_box(&mut course, [1.0, 3.0, 8.0], [7.0, 0.0, 12.0]);
    let mut path = course.find([14, 0, 0], &PathOptions::new()).unwrap();
    assert!(path.points().iter().all(|point| point[2] == 0.5));
    for tick in 1..=24 {
        course.world.move_collider(wall, [7.0, 0.0, 12.0 - f64::from(tick) / 2.0]).unwrap();
        course.tick(&mut path);
    }
    course.follow(&mut path);
    assert_eq!(path.status(), PathStatus::Arrived);
}

#[test]
fn a_body_walks_off_a_platform_that_carries_it() {
    let mut course = Course::field(&[]).edited(|body| body.position[1] = 0.5);
    let platform = add_box(&mut course, [7.0, 0.5, 7.0], [0.5, 0.0, 0.5]);
    let mut path = course.find([14, 0, 0], &PathOptions::new()).unwrap();
    for tick in 1..200 {
        let travel = f64::from(tick) / 20.0;
        course.world.move_collider(platform, [0.5, travel / 2.0, 0.5 + travel]).unwrap();
        course.tick(&mut path);
    }
    assert_eq!(path.status(), PathStatus::Arrived);
}
