//! Faults that users of other libraries met, each named for the symptom that must not show.

use voxrt_core::internal::MapSettingsExt;
use voxrt_core::{Absent, BlockTable, COORDINATE_LIMIT, Face, Section, SectionMap, SectionPos};
use voxrt_physics::{HitKind, Input, MAX_REACH, Ray, RayShape};

use crate::lab::{BOTH, HALF, Lab, NEW, RESTING, assert_near, keys};

#[test]
fn a_ray_from_a_whole_number_with_a_zero_component_does_not_miss() {
    let lab = Lab::void(NEW).put("stone", [5, 0, 0]);
    let cast = |x, direction| {
        let hit = lab.scene().raycast(&Ray::new([x, 0.5, 0.5], direction, 9.0)).unwrap().unwrap();
        (hit.distance, hit.face)
    };
    assert_eq!(cast(0.0, [1.0, 0.0, -0.0]), (5.0, Face::West));
    assert_eq!(cast(8.0, [-1.0, 0.0, 0.0]), (2.0, Face::East));
}

#[test]
fn no_ray_goes_on_for_ever() {
    let lab = Lab::void(NEW);
    let cast = |origin, direction, reach| lab.scene().raycast(&Ray::new(origin, direction, reach));
    assert_eq!(cast([0.0; 3], [0.0; 3], 5.0).unwrap_err().field, "direction");
    assert_eq!(cast([0.0; 3], [f64::NAN, 1.0, 0.0], 5.0).unwrap_err().field, "direction");
    assert_eq!(cast([0.0; 3], [1.0; 3], f64::INFINITY).unwrap_err().field, "reach");
    assert_eq!(cast([0.0; 3], [1.0; 3], MAX_REACH), Ok(None));
    assert_eq!(cast([f64::from(COORDINATE_LIMIT) - 1.0; 3], [1.0; 3], MAX_REACH), Ok(None));
}

#[test]
fn a_ray_does_not_stop_at_the_wrong_shape() {
    let distance = |lab: &Lab, shape| {
        let mut ray = Ray::new([0.5, 0.75, 0.5], [1.0, 0.0, 0.0], 9.0);
        ray.shape = shape;
        lab.scene().raycast(&ray).unwrap().unwrap().distance
    };
    let lab = Lab::void(NEW).put("stone_slab", [2, 0, 0]).put("stone", [4, 0, 0]);
    assert_eq!(distance(&lab, RayShape::Outline), 3.5);
    let lab = lab.put("tall_grass", [3, 0, 0]);
    assert_eq!([RayShape::Outline, RayShape::Collision].map(|s| distance(&lab, s)), [2.5, 3.5]);
}

#[test]
fn rounding_does_not_let_the_player_through_walls() {
    let faces = [5, 2, -2, 32, -32, 512, -512, 8192, -8192];
    let pushes = [(0, 1, -90.0), (0, -1, 90.0), (2, 1, 0.0), (2, -1, 180.0)];
    for (rules, face) in BOTH.into_iter().flat_map(|rules| faces.map(|face| (rules, face))) {
        for (axis, way, yaw) in pushes {
            let place =
                |along, y, across| if axis == 0 { [along, y, across] } else { [across, y, along] };
            let wall = if way > 0 { face } else { face - 1 };
            let mut start = [0.5, 0.0, 0.5];
            start[axis] = f64::from(face) - 1.5 * f64::from(way);
            let lab =
                Lab::void(rules).fill("stone", place(face - 3, -1, -2), place(face + 3, -1, 2));
            let mut lab = lab.fill("stone", place(wall, 0, -2), place(wall, 2, 2)).at(start);
            let gap =
                |lab: &Lab| (f64::from(face) - lab.body.position[axis]) * f64::from(way) - HALF;
            for _ in 0..100 {
                lab.step(&keys("forward").yaw(yaw));
                assert!(gap(&lab) > -1e-7, "{rules}, face {face}, yaw {yaw}");
            }
            assert!(gap(&lab).abs() < 1e-9, "{rules}, face {face}, yaw {yaw}");
        }
    }
}

#[test]
fn a_body_does_not_fall_through_unloaded_terrain() {
    let mut map = SectionMap::new(BlockTable::builtin()).with_absent(Absent::Unknown);
    let [air, stone] = ["air", "stone"].map(|name| Section::uniform(map.table().id(name).unwrap()));
    map.insert(SectionPos::new(0, 0, 0), air).unwrap();
    let mut lab = Lab { map, ..Lab::void(NEW) }.at([8.5, 6.0, 8.5]);
    let below = SectionPos::new(0, -1, 0);
    assert_eq!(lab.hold("", 100).waiting, Some(below));
    assert!(lab.body.position[1] > 0.0 && !lab.body.on_ground);
    let hit = lab.scene().raycast(&Ray::new(lab.body.eye(), [0.0, -1.0, 0.0], 20.0));
    assert_eq!(hit.unwrap().unwrap().kind, HitKind::Unknown);

    lab.map.insert(below, stone).unwrap();
    let events = lab.hold("", 20);
    assert!(events.waiting.is_none() && events.landed > Some(5.0));
    assert_eq!(lab.body.position, [8.5, 0.0, 8.5]);
}

#[test]
fn a_jump_is_not_off_by_the_rounding_of_a_float() {
    for rules in BOTH {
        let mut lab = Lab::floor(rules).moving([0.0; 3]);
        lab.hold("", 3);
        assert_eq!(lab.body.velocity[1], -0.0784000015258789);
        let heights: Vec<f64> = (1..=7).map(|n| lab.clone().after("jump", n).position[1]).collect();
        assert_eq!(heights[0], 0.41999998688697815);
        assert_near(heights[5], 1.2522033);
        assert!(heights[4] < heights[5] && heights[6] < heights[5]);
    }
}

#[test]
fn a_tall_shape_in_the_cell_below_is_not_missed() {
    for rules in BOTH {
        let fence = Lab::floor(rules).put("oak_fence", [0, 0, 0]);
        assert_eq!(fence.clone().at([0.5, 3.0, 0.5]).after("", 20).position[1], 1.5);
        assert!(fence.at([0.5, 0.0, -1.5]).after("forward jump", 60).position[2] < 0.1);
    }
}

#[test]
fn stepping_up_does_not_fail_under_a_ceiling() {
    for rules in BOTH {
        let lab = Lab::floor(rules).put("white_carpet", [0, 0, 1]).put("stone", [0, 2, 1]);
        let body = lab.at([0.5, 0.0, 1.0 - HALF]).after("forward", 3);
        assert!(body.position[2] > 1.0);
        assert_near(body.position[1], 0.0625);
    }
}

#[test]
fn sneaking_and_sprinting_do_not_simply_follow_the_keys() {
    for rules in BOTH {
        let mut lab = Lab::floor(rules);
        lab.hold("forward", 10);
        let speed = |keys, ticks| lab.clone().after(keys, ticks).velocity[2];
        assert_eq!(speed("forward sneak", 1), speed("forward", 1));
        assert!(speed("forward sneak", 2) < speed("forward", 2));

        let ledge = Lab::floor(rules).put("stone", [0, 0, 0]).at([0.5, 1.0, 0.5]);
        assert_eq!(ledge.after("forward left sneak", 200).position[1], 1.0);

        let mut lab =
            Lab::floor(rules).fill("stone", [0, 0, 3], [0, 1, 3]).at([0.5, 0.0, 3.0 - HALF]);
        assert!(lab.hold("forward sprint", 1).hit_wall && lab.body.sprinting);
        assert!(!lab.after("forward sprint", 1).sprinting);
    }
}

#[test]
fn friction_does_not_come_from_the_air_beside_a_ledge() {
    let mut lab = Lab::void(NEW).fill("ice", [0, -1, 0], [0, -1, 9]).at([1.2, 0.0, 0.5]).standing();
    lab.hold("", 1);
    assert_near(lab.moving([0.0, RESTING, 0.25]).after("", 1).velocity[2], 0.25 * 0.8918);
}

#[test]
fn nan_does_not_freeze_the_body_for_good() {
    let mut lab = Lab::floor(NEW);
    let (before, mut body) = (lab.body, lab.body);
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert_eq!(body.set_velocity([0.0, bad, 0.0]).unwrap_err().field, "velocity");
        assert_eq!(body.set_position([bad, 0.0, 0.0]).unwrap_err().field, "position");
        let turn = Input::new().yaw(bad as f32);
        assert_eq!(lab.scene().step(&mut body, &turn).unwrap_err().field, "yaw");
    }
    assert_eq!(body, before);
    lab.body = body;
    assert!(lab.after("forward", 1).position[2] > 0.5);
}
