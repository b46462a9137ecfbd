//! Rules of water and lava that no recording would notice.
//!
//! Expected values follow from the rules as others have reimplemented them. None is measured.

use voxrt_physics::{Pose, Rules};

use crate::lab::{BOTH, HALF, Lab, NEW, OLD, assert_near};

/// A body in a fluid that reaches up to the cell at `top`.
fn sea(rules: Rules, fluid: &str, top: i32) -> Lab {
    Lab::void(rules).fill(fluid, [-4, -8, -4], [4, top, 4])
}

#[test]
fn lava_halves_the_fall_distance() {
    for rules in BOTH {
        let lab = sea(rules, "lava", 4).with(|body| body.fall_distance = 8.0);
        assert_eq!(lab.after("", 1).fall_distance, 4.0);
    }
}

#[test]
fn fall_distance_grows_in_water_only_under_the_old_rules() {
    let fallen = |rules| sea(rules, "water", 4).moving([0.0, -0.25, 0.0]).after("", 1);
    assert_eq!(BOTH.map(|rules| fallen(rules).fall_distance), [0.25, 0.0]);
}

#[test]
fn a_swimmer_steers_by_its_look_but_not_out_of_the_surface() {
    for rules in BOTH {
        let rise = |top, pitch, keys| {
            let lab = sea(rules, "water", top).at([0.5, 0.25, 0.5]).with(|body| {
                (body.swimming, body.sprinting, body.eyes_in_water) = (true, true, true);
                (body.pose, body.pitch) = (Pose::Swimming, pitch);
            });
            lab.after(keys, 1).position[1] - 0.25
        };
        let close = |found: f64, expected: f64| assert!((found - expected).abs() < 1e-4, "{found}");
        close(rise(4, 30.0, "forward"), -0.5 * 0.085);
        close(rise(4, 10.0, "forward"), -0.17365 * 0.06);
        close(rise(4, -30.0, "forward"), 0.5 * 0.06);
        close(rise(0, -30.0, "forward"), 0.0);
        close(rise(0, -30.0, "forward jump"), 0.04 + 0.46 * 0.06);
    }
}

#[test]
fn a_ladder_is_climbed_under_water() {
    for rules in BOTH {
        let lab = sea(rules, "water", 4).put("ladder[facing=north,waterlogged=true]", [0, 0, 0]);
        let body = lab.at([0.5, 0.0, 0.8125 - HALF]).after("forward", 1);
        assert_near(body.velocity[1], 0.2 * 0.8 - 0.005);
    }
}

#[test]
fn sinking_has_a_special_case_that_only_other_gravity_reaches() {
    let lab = sea(NEW, "water", 4).with(|body| body.attributes.gravity = 0.016);
    assert_eq!(lab.after("", 1).velocity[1], -0.003);
    assert_eq!(sea(NEW, "water", 4).after("", 1).velocity[1], -0.005);
}

#[test]
fn a_body_hops_out_onto_a_low_bank_but_not_up_a_cliff() {
    for rules in BOTH {
        for fluid in ["water", "lava"] {
            let rise = |y| {
                let bank = sea(rules, fluid, 0).fill("stone", [-4, -8, 1], [4, 0, 4]);
                bank.at([0.5, y, 1.0 - HALF]).after("forward", 1).velocity[1]
            };
            assert_eq!(rise(0.5), f64::from(0.3_f32));
            assert!(rise(0.25) < 0.0, "its box would still be in the fluid");
        }
    }
}

#[test]
fn water_flows_toward_a_drop_unless_a_solid_block_is_in_the_way() {
    for rules in BOTH {
        let ledge = Lab::floor(rules).put("water", [0, 0, 0]).put("water", [1, -1, 0]);
        assert_near(ledge.clone().after("", 1).position[0], 0.514);
        assert_eq!(ledge.put("stone", [1, 0, 0]).after("", 1).position[0], 0.5);
    }
}

#[test]
fn falling_water_pulls_down_beside_a_wall_that_is_not_ice() {
    for rules in BOTH {
        let sunk = |wall, y| {
            let lab = Lab::void(rules).put("water[level=8]", [0, 0, 0]).put(wall, [1, y, 0]);
            lab.after("", 1).position[1]
        };
        assert_near(sunk("stone", 0), -0.014);
        assert_near(sunk("stone", 1), -0.014);
        assert_eq!([sunk("ice", 0), sunk("air", 0)], [0.0; 2]);
    }
}

#[test]
fn the_old_rules_test_a_point_a_ninth_of_a_block_below_the_eyes() {
    let is_under = |rules, eyes: f64| {
        let lab = sea(rules, "water", 0).at([0.5, 8.0 / 9.0 + eyes - 1.62, 0.5]);
        lab.after("", 1).eyes_in_water
    };
    assert_eq!([-0.01, 0.1, 0.12].map(|eyes| is_under(OLD, eyes)), [true, true, false]);
    assert_eq!([-0.01, 0.01].map(|eyes| is_under(NEW, eyes)), [true, false]);
}

/// A body whose feet are this deep in a current along +x.
fn paddling(rules: Rules, depth: f64) -> Lab {
    let lab = Lab::void(rules).put("water", [0, 0, 0]).put("water[level=1]", [1, 0, 0]);
    lab.at([0.5, f64::from(8.0_f32 / 9.0) - depth, 0.5])
}

#[test]
fn a_push_too_short_to_have_a_direction_is_lost() {
    // The old rules scale the flow by the depth less 0.001, and need a push of 0.0001.
    assert_eq!(paddling(OLD, 0.007).after("", 1).position[0], 0.5);
    assert_near(paddling(OLD, 0.009).after("", 1).position[0], 0.5045);
    // The new rules need only 0.00001, but drop a flow of under 0.00316 first.
    assert_near(paddling(NEW, 0.0033).after("", 1).position[0], 0.5045);
    assert_eq!(paddling(NEW, 0.0031).after("", 1).position[0], 0.5);
}

#[test]
fn the_new_rules_measure_depth_from_the_feet() {
    let jumps = |rules| {
        let lab = Lab::floor(rules).put("water", [0, 0, 0]).at([0.5, 8.0 / 9.0 - 0.4005, 0.5]);
        lab.clone().hold("jump", 1).jumped
    };
    assert_eq!(BOTH.map(jumps), [true, false]);
}

#[test]
fn lava_pushes_twice_a_tick_under_the_new_rules() {
    let gain = |rules| {
        let lab = Lab::void(rules).put("lava", [0, 0, 0]).put("lava[level=2]", [1, 0, 0]);
        (lab.moving([0.01, 0.0, 0.0]).after("", 1).velocity[0] / 0.5 - 0.01) / 0.007 * 3.0
    };
    assert_near(gain(OLD), 1.0);
    assert_near(gain(NEW), 2.0);
}

#[test]
fn under_the_new_rules_bubbles_act_after_drag_and_not_on_a_body_that_has_left_them() {
    let column = |rules| Lab::void(rules).put("bubble_column[drag=false]", [0, 0, 0]);
    assert_near(column(OLD).after("", 1).velocity[1], 0.1 * 0.8 - 0.005);
    assert_near(column(NEW).after("", 1).velocity[1], 0.1 - 0.005);
    let leaving = column(NEW).at([0.5, 0.75, 0.5]).moving([0.0, 0.5, 0.0]);
    assert_near(leaving.after("", 1).velocity[1], 0.5 * 0.8 - 0.005);
    let roofed = column(NEW).put("water", [0, 1, 0]);
    assert_near(roofed.after("", 1).velocity[1], 0.06 - 0.005);
}
