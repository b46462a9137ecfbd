//! The test plays a host whose ground is not blocks.

use voxrt_core::internal::MapSettingsExt;
use voxrt_core::{Absent, BlockBox, BlockTable, SectionMap};
use voxrt_physics::internal::HostGeometryExt;
use voxrt_physics::{CellMask, HitKind, Ray, Region};

use crate::lab::{Lab, NEW, assert_near, keys};
use crate::seeded::Rng;

/// A strip from x = −4 to 4, between two points given as z and y.
fn strip([z0, y0]: [f64; 2], [z1, y1]: [f64; 2]) -> [[[f64; 3]; 3]; 2] {
    let [a, b, c, d] = [[-4.0, y0, z0], [4.0, y0, z0], [4.0, y1, z1], [-4.0, y1, z1]];
    [[a, b, c], [a, c, d]]
}

/// Ten cells along z.
fn stretch<'a>(z: i32) -> Region<'a> {
    Region::new([-4, -8, z], [3, 15, z + 9])
}

/// A course along +z: a floor, stairs up to y = 2, a ramp up to 5, a pool and its far bank.
fn send(lab: &mut Lab, part: i32) {
    let solid = |z, y, height: fn(u32) -> u32| {
        (-4..4).map(move |x| CellMask::from_fn([x, y, z], |_, y, z| y < height(z)))
    };
    let (mut masks, mut water) = (Vec::new(), Vec::new());
    let strips = match part {
        0 => vec![strip([-2.0, 0.0], [8.0, 0.0])],
        1 => {
            let stairs = |z| if z < 4 { 4 } else { 8 };
            masks.extend(solid(8, 0, stairs).chain(solid(9, 1, stairs)));
            vec![strip([10.0, 2.0], [18.0, 2.0])]
        }
        2 => vec![strip([18.0, 2.0], [24.0, 5.0]), strip([24.0, 5.0], [28.0, 5.0])],
        3 => {
            water = vec![4.9; 80];
            vec![strip([28.0, 1.0], [38.0, 1.0])]
        }
        _ => vec![strip([38.0, 1.0], [38.0, 5.0]), strip([38.0, 5.0], [48.0, 5.0])],
    };
    let region = stretch(part * 10 - 2).triangles(strips.as_flattened());
    lab.geometry.set_region(&region.masks(&masks).water(&water)).unwrap();
}

/// Plays the course, sending each part only once the body has waited for it.
fn run_course(held: impl Fn(&Lab) -> &'static str) -> Vec<voxrt_physics::Body> {
    let map = SectionMap::new(BlockTable::builtin()).with_absent(Absent::Unknown);
    let (mut lab, mut sent, mut path) = (Lab { map, ..Lab::void(NEW) }, 0, Vec::new());
    while lab.body.position[2] < 44.0 {
        assert!(path.len() < 600 && sent <= 5, "stuck at {:?}", lab.body.position);
        let before = lab.body.position;
        if lab.step(&keys(held(&lab))).waiting.is_some() {
            assert_eq!(lab.body.position, before);
            send(&mut lab, sent);
            sent += 1;
        }
        path.push(lab.body);
    }
    assert_eq!(sent, 5);
    path
}

#[test]
fn holding_forward_and_jump_crosses_a_streamed_floor_stairs_ramp_and_pool() {
    let path = run_course(|_| "forward jump");
    for body in &path {
        let [x, y, z] = body.position;
        let ground = match z {
            ..8.0 => 0.0,
            ..10.0 => z - 8.0,
            ..28.0 => (2.0 + (z - 18.0) / 2.0).clamp(2.0, 5.0),
            ..38.0 => 1.0,
            _ => 5.0,
        };
        assert!(x == 0.5 && y > ground - 1e-6, "{:?}", body.position);
        assert!(!body.in_water || (27.7..38.3).contains(&z));
    }
    let afloat = path.iter().filter(|body| (32.0..37.0).contains(&body.position[2]));
    assert!(afloat.clone().any(|body| body.in_water) && afloat.clone().all(|b| !b.on_ground));
    assert!(path.iter().any(|body| body.on_ground && body.position[2] > 38.0));
}

#[test]
fn a_walker_takes_stairs_in_steps_and_a_ramp_smoothly() {
    let path = run_course(|lab| if lab.body.in_water { "forward jump" } else { "forward" });
    for body in path.iter().filter(|body| (2.0..27.0).contains(&body.position[2])) {
        let [_, y, z] = body.position;
        let front = z + 0.3;
        let stairs = ((front - 7.5) * 2.0).floor().clamp(0.0, 4.0) / 2.0;
        assert!(body.on_ground, "{:?}", body.position);
        assert!((y - stairs - ((front - 18.0) / 2.0).clamp(0.0, 3.0)).abs() < 1e-3, "{y} at {z}");
    }
}

fn on_strips(strips: &[[[[f64; 3]; 3]; 2]]) -> Lab {
    let mut lab = Lab::void(NEW);
    lab.geometry.set_region(&stretch(-2).triangles(strips.as_flattened())).unwrap();
    lab
}

#[test]
fn a_steep_slope_is_slid_down_and_never_climbed() {
    let hill = || on_strips(&[strip([-2.0, 0.0], [2.0, 0.0]), strip([2.0, 0.0], [5.0, 9.0])]);
    assert!(hill().after("forward sprint", 100).position[1] < 0.7);
    let body = hill().at([0.5, 9.0, 4.0]).after("", 60);
    assert!(body.on_ground && body.position[1] < 0.01, "{:?}", body.position);
}

#[test]
fn sneaking_holds_at_the_edge_of_triangles_and_rays_hit_them() {
    let lab = on_strips(&[strip([-2.0, 0.0], [2.0, 0.0])]).standing();
    let hit = lab.scene().raycast(&Ray::new([0.0, 3.0, 1.0], [0.0, -1.0, 0.0], 9.0));
    let hit = hit.unwrap().unwrap();
    assert_eq!((hit.kind, hit.distance, hit.normal), (HitKind::Geometry, 3.0, [0.0, 1.0, 0.0]));
    let body = lab.after("forward sneak", 100);
    assert!(body.position[2] > 2.2);
    assert_near(body.position[1], 0.0);
}

#[test]
fn a_mask_moves_a_body_exactly_as_a_block_of_its_shape_does() {
    let mut masked = Lab::floor(NEW);
    let slab = CellMask::from_fn([0, 0, 2], |_, y, _| y < 4);
    masked.geometry.set_region(&stretch(-2).masks(&[slab])).unwrap();
    let mut built = Lab::floor(NEW).put("stone_slab", [0, 0, 2]);
    for _ in 0..30 {
        assert_eq!(masked.hold("forward", 1), built.hold("forward", 1));
        assert_eq!(masked.body.position, built.body.position);
    }
}

#[test]
fn a_region_replaces_its_box_and_an_epoch_clears_all() {
    let is_solid =
        |lab: &Lab, z| !lab.scene().is_free([0.0, -0.1, z], [0.5, 0.1, z + 0.5]).unwrap();
    let mut lab = on_strips(&[strip([-2.0, 0.0], [8.0, 0.0])]);
    lab.geometry.set_region(&stretch(4)).unwrap();
    assert!(is_solid(&lab, 3.0) && !is_solid(&lab, 5.0));
    lab.geometry.set_region(&stretch(40).epoch(1)).unwrap();
    assert!(!is_solid(&lab, 3.0));
    assert_eq!(lab.geometry.set_region(&stretch(0).epoch(0)).unwrap_err().field, "epoch");
}

fn height_under(lab: &Lab, x: f64, z: f64) -> Option<f64> {
    let hit = lab.scene().raycast(&Ray::new([x, 40.0, z], [0.0, -1.0, 0.0], 64.0)).unwrap();
    hit.map(|hit| hit.point[1])
}

/// Two triangles for each of `side` by `side` squares of a width, level at a height.
fn level_grid(side: u32, width: f64, y: f64) -> Vec<[[f64; 3]; 3]> {
    let corner = |x: u32, z: u32| [f64::from(x) * width, y, f64::from(z) * width];
    let square = |index: u32| {
        let x = index % side;
        let z = index / side;
        let far = corner(x + 1, z + 1);
        [[corner(x, z), corner(x + 1, z), far], [corner(x, z), corner(x, z + 1), far]]
    };
    (0..side * side).flat_map(square).collect()
}

#[test]
fn a_triangle_counts_once_however_many_sections_it_touches() {
    let mut lab = Lab::void(NEW);
    let mut triangles = level_grid(724, 1.0, 0.5);
    triangles.resize(Region::MAX_TRIANGLES, triangles[0]);
    let region = Region::new([0; 3], [723, 3, 723]);
    lab.geometry.set_region(&region.triangles(&triangles)).unwrap();
    assert_eq!(height_under(&lab, 700.3, 16.0), Some(0.5));

    triangles.push(triangles[0]);
    let error = lab.geometry.set_region(&region.triangles(&triangles)).unwrap_err();
    assert_eq!(error.to_string(), "triangles must not come to more than 1048576 triangles");
}

#[test]
fn huge_triangles_are_not_copied_to_every_section() {
    let mut lab = Lab::void(NEW);
    let floor_at = |y: f64| [[-9.0, y, -9.0], [3000.0, y, -9.0], [-9.0, y, 3000.0]];
    let floors: Vec<_> = (0..2048).map(|index| floor_at(f64::from(index) / 256.0)).collect();
    let region = Region::new([0; 3], [1023, 15, 1023]).triangles(&floors);
    let memory = allocation_counter::measure(|| lab.geometry.set_region(&region).unwrap());
    // A copy for each of the 4,096 sections would take 1.2 GB.
    assert!(memory.bytes_max < 400 << 20, "{memory:?}");
    assert_near(height_under(&lab, 1000.5, 17.5).unwrap(), 2047.0 / 256.0);
    assert_eq!(height_under(&lab, 1025.0, 17.5), None);
}

#[test]
fn replacing_one_cell_copies_nothing_of_those_around_it() {
    let mut lab = Lab::void(NEW);
    let fine = level_grid(128, 0.125, 2.5);
    lab.geometry.set_region(&Region::new([0; 3], [15; 3]).triangles(&fine)).unwrap();
    let patch = [[[5.0, 2.25, 5.0], [7.0, 2.25, 5.0], [5.0, 2.25, 7.0]]];
    let cell = Region::new([5, 2, 5], [5, 2, 5]).triangles(&patch);
    let memory = allocation_counter::measure(|| lab.geometry.set_region(&cell).unwrap());
    assert!(memory.bytes_total < 8192, "{memory:?}");
    assert_eq!(height_under(&lab, 5.5, 5.25), Some(2.25));
    assert_eq!(height_under(&lab, 6.25, 5.25), Some(2.5));
}

#[test]
fn geometry_counts_what_it_holds_until_its_last_piece_goes() {
    let mut lab = Lab::void(NEW);
    let triangles = level_grid(128, 0.5, 2.5);
    let masks = Vec::from_iter((0..64).map(|x| CellMask::from_fn([x, 0, 0], |x, y, _| x > y)));
    let water = [1.5; 64 * 64];
    let region = Region::new([0; 3], [63, 7, 63]).triangles(&triangles).masks(&masks).water(&water);
    let mut held = 0;
    let mut check = |change: &dyn Fn(&mut Lab)| {
        held += allocation_counter::measure(|| change(&mut lab)).bytes_current;
        let counted = lab.geometry.memory_bytes() as i64;
        assert!((counted - held).abs() <= held / 50 + 64, "{counted} of {held}");
        counted
    };
    let whole = check(&|lab| lab.geometry.set_region(&region).unwrap());
    assert!(whole > 3 << 20);
    assert_eq!(check(&|lab| lab.geometry.set_region(&region).unwrap()), whole);
    check(&|lab| lab.geometry.remove_region(BlockBox::new([3; 3], [20, 4, 20])));
    let half = check(&|lab| lab.geometry.remove_region(BlockBox::new([0; 3], [31, 7, 63])));
    assert!(half < whole * 3 / 5);
    assert_eq!(check(&|lab| lab.geometry.set_epoch(1)), 0);
}

/// A ray onto a ridge meets two triangles at one distance, and the first that it tests gives the normal.
#[test]
fn what_is_left_of_a_region_breaks_ties_as_if_it_had_been_sent_alone() {
    let rng = &mut Rng(6);
    for count in [2, 8, 20, 60] {
        let mut triangles = Vec::new();
        for _ in 0..count {
            let x = f64::from(rng.below(16));
            let z = f64::from(rng.below(16));
            let slope = |side: f64| [[x, 4.0, z - 2.0], [x, 4.0, z + 2.0], [x + side, 1.0, z]];
            triangles.push(slope(f64::from(1 + rng.below(6))));
            triangles.push(slope(f64::from(-1 - rng.below(6))));
        }
        let mut cut = Lab::void(NEW);
        cut.geometry.set_region(&Region::new([0; 3], [15; 3]).triangles(&triangles)).unwrap();
        cut.geometry.remove_region(BlockBox::new([6, 0, 0], [15; 3]));
        let mut alone = Lab::void(NEW);
        alone.geometry.set_region(&Region::new([0; 3], [5, 15, 15]).triangles(&triangles)).unwrap();
        for cell in BlockBox::new([0, 9, 0], [6, 9, 15]).cells() {
            let ray = Ray::new(cell.to_array().map(f64::from), [0.0, -1.0, 0.0], 16.0);
            assert_eq!(cut.scene().raycast(&ray), alone.scene().raycast(&ray), "{ray:?}");
        }
    }
}
