//! Ground and obstacles that are not blocks.

use voxrt_physics::Region;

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
