//! Units, axes, origin and winding, in each of the 48 ways that axes can lie.

use std::array::from_fn;

use crate::*;

const AXES: [Axis; 6] =
    [Axis::X, Axis::Y, Axis::Z, Axis::NegativeX, Axis::NegativeY, Axis::NegativeZ];

fn spaces() -> impl Iterator<Item = Space> {
    let all = (0..216).map(|number| [number % 6, number / 6 % 6, number / 36]);
    all.filter(|[a, b, c]| a % 3 != b % 3 && b % 3 != c % 3 && a % 3 != c % 3).map(
        |[east, up, south]| Space {
            units_per_block: 4.0,
            east: AXES[east],
            up: AXES[up],
            south: AXES[south],
            origin: [100.0, -200.0, 300.0],
            clockwise: east % 2 == 1,
        },
    )
}

/// A direction of voxrt's along the host's axes, worked out apart from the library.
fn turned(space: &Space, [x, y, z]: [f64; 3]) -> [f64; 3] {
    let unit = |axis: Axis| -> [f64; 3] {
        let place = AXES.iter().position(|&it| it == axis).unwrap();
        from_fn(|index| f64::from(index == place % 3) * if place < 3 { 1.0 } else { -1.0 })
    };
    let [east, up, south] = [space.east, space.up, space.south].map(unit);
    from_fn(|index| x * east[index] + y * up[index] + z * south[index])
}

fn in_host(space: &Space, point: [f64; 3]) -> [f64; 3] {
    let turned = turned(space, point);
    from_fn(|index| space.origin[index] + 4.0 * turned[index])
}

fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    from_fn(|at| a[(at + 1) % 3] * b[(at + 2) % 3] - a[(at + 2) % 3] * b[(at + 1) % 3])
}

fn rotated([x, y, z, w]: [f64; 4], point: [f64; 3]) -> [f64; 3] {
    let twice = cross([x, y, z], point).map(|it| 2.0 * it);
    let again = cross([x, y, z], twice);
    from_fn(|at| point[at] + w * twice[at] + again[at])
}

#[track_caller]
fn assert_near(found: [f64; 3], expected: [f64; 3]) {
    assert!(
        (0..3).all(|at| (found[at] - expected[at]).abs() < 1e-5),
        "{found:?}, not {expected:?}"
    );
}

#[test]
fn ground_reaches_the_guest_in_its_own_space() {
    assert_eq!(spaces().count(), 48);
    for space in spaces() {
        let mut pair = Pair::in_space(space);
        let corners = [[1.0, 2.0, 3.0], [4.0, 5.0, 7.0], [-1.0, 0.0, 2.0]];
        let bounds = Bounds {
            min: in_host(&space, [-2.2, 0.0, 1.0]),
            max: in_host(&space, [8.0, 5.9, 9.0]),
        };
        // The host's part that lies furthest east, lowest, and second from the north.
        let part = turned(&space, [3.5, -3.5, -2.5]).map(|it| (it + 3.5) as usize);
        let layers = from_fn(|y| u64::from(y == part[1]) << (part[0] + 8 * part[2]));
        let mask = Mask { point: in_host(&space, [1.5; 3]), layers };
        let triangle = Triangle { corners: corners.map(|it| in_host(&space, it)), flags: 1 };
        pair.host.set_region(bounds, &[triangle], &[mask]).unwrap();

        let expected = Region {
            epoch: 0,
            cells: Cells { min: [-2, 0, 1], max: [7, 5, 8] },
            triangles: vec![Triangle { corners, flags: 1 }],
            masks: vec![Mask { point: [1.5; 3], layers: [1 << 15, 0, 0, 0, 0, 0, 0, 0] }],
        };
        assert_eq!(pair.next_collision(), Collision::Region(expected), "{space:?}");

        let up = AXES.iter().position(|&it| it == space.up).unwrap() % 3;
        let first_column = in_host(&space, [-7.5, 0.0, -7.5]);
        let surface = in_host(&space, [0.0, 2.5, 0.0])[up];
        pair.host.set_water(|point| (point == first_column).then_some(surface)).unwrap();
        let water = pair.guest().water.read().unwrap().unwrap();
        assert_eq!((water.corner, &water.surfaces[..2]), ([-8, -8], &[2.5, Water::DRY][..]));
    }
}

#[test]
fn a_collider_turns_the_same_way_on_both_sides() {
    for space in spaces() {
        let mut pair = Pair::in_space(space);
        let rotation = [0.1, 0.5, -0.7, 0.5];
        pair.host
            .move_collider(ColliderMove { id: 1, rotation, ..ColliderMove::default() })
            .unwrap();
        let Collision::Move(sent) = pair.next_collision() else { panic!("no move") };
        let point = [1.0, 2.0, 3.0];
        assert_near(
            turned(&space, rotated(sent.rotation, point)),
            rotated(rotation, turned(&space, point)),
        );
    }
}

#[test]
fn the_camera_looks_where_the_host_does() {
    for space in spaces() {
        let mut pair = Pair::in_space(space);
        let ticks = [Tick { eye: [1.0, 2.0, 3.0], ..Tick::default() }; 3];
        let flags = GuestState::HAS_PLAYER;
        let state = GuestState {
            flags,
            ticks,
            camera: CameraMode::Behind,
            distance: 5.0,
            ..Default::default()
        };
        pair.guest().guest_state.write(&state).unwrap();
        let look = turned(&space, [-0.8, -0.6, 0.0]);
        pair.host.frame(&Frame { look, ..Frame::default() }).unwrap();

        let sent = pair.guest().host_state.read().unwrap().unwrap();
        assert_near([sent.yaw.into(), sent.pitch.into(), 0.0], [90.0, 36.869_898, 0.0]);
        let player = pair.host.player().unwrap();
        assert_near(player.forward, look);
        assert_near(player.up, turned(&space, [-0.6, 0.8, 0.0]));
        assert_near(player.camera, in_host(&space, [5.0, 5.0, 3.0]));
    }
}

#[test]
fn quads_come_in_the_hosts_units_and_winding() {
    let corners = [[0.0, 1.0, 0.0], [0.0, 1.0, 1.0], [1.0, 1.0, 1.0], [1.0, 1.0, 0.0]];
    let vertex = |position: [f64; 3]| Vertex {
        position: position.map(|it| it as f32),
        normal: [0, 127, 0],
        ..Vertex::default()
    };
    let batches = vec![Batch { quads: vec![Quad(corners.map(vertex))], ..Batch::default() }];
    let section = [1, -1, 2];
    for space in spaces() {
        let mesh = Render::Mesh(SectionMesh { section, batches: batches.clone() });
        let (taken, _) = Pair::in_space(space).render(&[ATLAS, mesh]);
        let Render::Mesh(mesh) = &taken[1] else { panic!("no mesh") };
        let origin = space.section_origin(section);
        let order = if space.clockwise { [0, 3, 2, 1] } else { [0, 1, 2, 3] };
        for (vertex, [x, y, z]) in
            mesh.batches[0].quads[0].0.iter().zip(order.map(|at| corners[at]))
        {
            let place = from_fn(|at| origin[at] + f64::from(vertex.position[at]));
            assert_near(place, in_host(&space, [16.0 + x, y - 16.0, 32.0 + z]));
            assert_near(vertex.normal.map(f64::from), turned(&space, [0.0, 127.0, 0.0]));
        }
    }
}

#[test]
fn a_space_that_is_none_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let usual = Space::default();
    for space in [Space { up: Axis::NegativeX, ..usual }, Space { units_per_block: 0.0, ..usual }] {
        let mut options = HostOptions::default();
        options.space = space;
        assert!(matches!(Host::open(folder.path(), options), Err(BridgeError::Invalid(_))));
    }
}
