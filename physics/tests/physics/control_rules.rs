//! Rules of poses, sprinting, jumping, flying and gliding that no recording would notice.
//!
//! Expected values follow from the rules as others have reimplemented them. None is measured.

use voxrt_physics::{BodySize, Input, Pose};

use crate::lab::{AIR_DRAG, BOTH, Lab, NEW, OLD, RESTING, RISE_DRAG, assert_near};

#[test]
fn each_pose_has_its_eye_height() {
    use Pose::*;
    for (pose, eye) in [(Standing, 1.62_f32), (Crouching, 1.27), (Swimming, 0.4), (Gliding, 0.4)] {
        assert_eq!(Lab::void(NEW).with(|body| body.pose = pose).body.eye()[1], f64::from(eye));
    }
}

#[test]
fn a_low_ceiling_slows_a_body_that_holds_no_sneak() {
    for rules in BOTH {
        let low = Lab::floor(rules).put("stone_slab[type=top]", [0, 1, 0]);
        let body = low.with(|body| body.pose = Pose::Crouching).after("forward", 1);
        assert_eq!(body.pose, Pose::Crouching);
        assert_near(body.position[2], 0.5 + 0.098 * 0.3);
    }
}

#[test]
fn a_body_is_pushed_out_by_the_nearest_open_side() {
    for rules in BOTH {
        let stuck = |x, z| Lab::floor(rules).put("stone", [0, 0, 0]).at([x, 0.0, z]);
        assert_near(stuck(1.1, 0.5).after("", 1).position[0], 1.2);
        assert_near(stuck(0.5, -0.1).after("", 1).position[2], -0.2);
        assert_eq!(stuck(1.25, 0.5).after("", 1).position[0], 1.25, "no probe is in the block");
        let walled = stuck(1.1, 0.5).fill("stone", [0, 0, 1], [1, 0, 1]).put("stone", [1, 0, 0]);
        assert!(walled.after("", 1).position[2] < 0.5, "a blocked side is passed over");
        let glass = stuck(1.1, 0.5).put("glass", [0, 0, 0]);
        assert_eq!(glass.after("", 1).position[0], 1.1, "glass does not suffocate");
    }
}

#[test]
fn the_old_rules_need_four_fifths_of_the_stick_to_sprint() {
    let sprints = |rules, forward| {
        let mut lab = Lab::floor(rules);
        lab.step(&Input::new().forward(forward).sprint(true));
        lab.body.sprinting
    };
    assert_eq!([sprints(OLD, 0.79), sprints(OLD, 0.8), sprints(NEW, 0.1)], [false, true, true]);
}

#[test]
fn only_the_new_rules_sprint_while_flying_through_shallow_water() {
    let sprints = |rules| {
        let lab = Lab::void(rules).put("water", [0, 0, 0]).with(|body| body.flying = true);
        lab.after("forward sprint", 1).sprinting
    };
    assert_eq!(BOTH.map(sprints), [false, true]);
}

#[test]
fn sprinting_doubles_the_acceleration_of_flight() {
    for rules in BOTH {
        let flown = |keys| Lab::void(rules).with(|body| body.flying = true).after(keys, 1);
        assert_near(flown("forward").position[2], 0.5 + 0.049);
        assert_near(flown("forward sprint").position[2], 0.5 + 0.098);
    }
}

#[test]
fn frost_goes_by_the_block_under_the_end_of_a_move() {
    let lab = Lab::void(NEW).fill("stone", [1, -1, -4], [4, -1, 4]);
    let lab = lab.with(|body| body.frozen_ticks = 140);
    let stride_after = |x: f64, speed: f64| {
        let mut lab = lab.clone().at([x, 0.15, 0.5]).moving([speed, 0.0, 0.0]);
        lab.hold("", 1);
        lab.at([2.5, 0.0, 0.5]).standing().after("forward", 1).position[2] - 0.5
    };
    assert_near(stride_after(0.95, 0.1), 0.049);
    assert_near(stride_after(1.05, -0.1), 0.098);
}

#[test]
fn frost_slows_only_a_body_with_a_block_under_it() {
    for rules in BOTH {
        let frozen = |lab: Lab| lab.with(|body| body.frozen_ticks = 140);
        let stride = |mut lab: Lab| {
            lab.hold("", 1);
            lab.at([0.5, 0.0, 0.5]).standing().after("forward", 1).position[2] - 0.5
        };
        assert_near(stride(frozen(Lab::floor(rules))), 0.049);
        assert_near(stride(frozen(Lab::floor(rules).at([0.5, 9.0, 0.5]))), 0.098);
    }
}

#[test]
fn the_new_rules_add_a_jump_in_single_precision_and_skip_one_of_no_speed() {
    let height = |rules| Lab::floor(rules).with(|b| b.effects.jump_boost = 1).after("jump", 1);
    assert_eq!(height(OLD).position[1], f64::from(0.42_f32) + f64::from(0.1_f32));
    assert_eq!(height(NEW).position[1], f64::from(0.42_f32 + 0.1));
    let weak = |rules| Lab::floor(rules).with(|body| body.attributes.jump_strength = 0.0);
    assert_eq!(BOTH.map(|rules| weak(rules).hold("jump", 1).jumped), [true, false]);
}

#[test]
fn a_jump_under_the_new_rules_never_slows_a_rise() {
    let height = |rules| Lab::floor(rules).moving([0.0, 1.0, 0.0]).after("jump", 1).position[1];
    assert_eq!(BOTH.map(height), [f64::from(0.42_f32), 1.0]);
}

#[test]
fn taking_flight_from_the_ground_jumps_under_the_new_rules() {
    let height = |rules| {
        let mut lab = Lab::floor(rules).with(|body| body.may_fly = true);
        lab.hold("jump", 1);
        lab.hold("", 1);
        let body = lab.at([0.5, 0.0, 0.5]).standing().after("jump", 1);
        assert!(body.flying);
        body.position[1]
    };
    assert_near(height(OLD), RESTING + 0.15);
    assert_near(height(NEW), 0.42 + 0.15);
}

#[test]
fn attributes_replace_the_constants() {
    let fall = |gravity, slow_falling| {
        let set = |body: &mut voxrt_physics::BodyState| {
            (body.attributes.gravity, body.effects.slow_falling) = (gravity, slow_falling);
        };
        Lab::void(NEW).with(set).after("", 1).velocity[1] / -RISE_DRAG
    };
    assert_near(fall(0.04, 0), 0.04);
    assert_near(fall(0.04, 1), 0.01);
    assert_near(fall(0.005, 1), 0.005);
    let tall = Lab::floor(NEW).with(|body| body.attributes.step_height = 1.0);
    assert_eq!(tall.fill("stone", [0, 0, 1], [0, 0, 9]).after("forward", 9).position[1], 1.0);
    let speed = |efficiency| {
        let sand = Lab::floor(NEW).put("soul_sand", [0, -1, 0]).at([0.5, -0.125, 0.5]);
        sand.with(|body| body.attributes.movement_efficiency = efficiency).after("forward", 1)
    };
    assert_near(speed(0.5).velocity[2] / speed(0.0).velocity[2], 0.7 / 0.4);
}

#[test]
fn a_flying_body_climbs_only_under_the_old_rules() {
    let run = |rules| {
        let lab = Lab::void(rules).put("vine[north=true]", [0, 0, 0]).moving([0.4, 0.0, 0.0]);
        lab.with(|body| body.flying = true).after("", 1).position[0] - 0.5
    };
    assert_near(run(OLD), 0.15);
    assert_near(run(NEW), 0.4);
}

#[test]
fn boots_climb_out_of_powder_snow_and_under_the_new_rules_one_tick_late() {
    let rise = |rules, boots, ticks| {
        let snow = Lab::void(rules).fill("powder_snow", [0, -1, 0], [0, 1, 0]);
        let sunk = snow.at([0.5, 0.5, 0.5]).with(|body| body.snow_boots = boots);
        sunk.after("jump", ticks).velocity[1]
    };
    assert_near(rise(OLD, true, 1), 0.12 * RISE_DRAG);
    assert_near(rise(NEW, true, 1), RESTING);
    for rules in BOTH {
        assert_near(rise(rules, true, 2), 0.12 * RISE_DRAG);
        assert_near(rise(rules, false, 2), RESTING);
    }
}

#[test]
fn under_the_new_rules_boots_climb_snow_that_only_the_head_touches() {
    let rise = |rules| {
        let lab = Lab::void(rules).put("powder_snow", [0, 1, 0]);
        lab.with(|body| body.snow_boots = true).after("jump", 2).velocity[1]
    };
    assert!(rise(OLD) < 0.0);
    assert_near(rise(NEW), 0.12 * RISE_DRAG);
}

fn gliding(lab: Lab) -> Lab {
    lab.with(|body| (body.glider, body.gliding, body.pose) = (true, true, Pose::Gliding))
}

#[test]
fn a_shallow_glide_keeps_the_fall_short() {
    for rules in BOTH {
        let fallen = |rise| {
            let lab = gliding(Lab::void(rules)).with(|body| body.fall_distance = 20.0);
            let body = lab.moving([0.0, rise, 1.0]).after("", 1);
            body.fall_distance + body.position[1]
        };
        assert_near(fallen(-0.4), 1.0);
        assert!((fallen(-0.6) - 20.0).abs() < 1e-5);
    }
}

#[test]
fn the_ground_levitation_or_lost_elytra_end_a_glide_on_the_next_tick() {
    for rules in BOTH {
        let mut lab = gliding(Lab::floor(rules).with(|body| body.on_ground = false));
        lab.hold("", 1);
        assert!(lab.body.on_ground && lab.body.gliding);
        assert!(!lab.after("", 1).gliding);
        let aloft = || gliding(Lab::void(rules));
        assert!(aloft().after("", 1).gliding);
        assert!(!aloft().with(|body| body.glider = false).after("", 1).gliding);
        assert!(!aloft().with(|body| body.effects.levitation = 1).after("", 1).gliding);
    }
}

#[test]
fn a_ladder_ends_a_glide_under_the_new_rules_and_a_vine_does_not() {
    let glides = |block| {
        BOTH.map(|rules| gliding(Lab::void(rules).put(block, [0, 0, 0])).after("", 1).gliding)
    };
    for block in ["ladder", "scaffolding"] {
        assert_eq!(glides(block), [true, false], "{block}");
    }
    for block in ["vine", "cave_vines", "cave_vines_plant", "twisting_vines", "weeping_vines_plant"]
    {
        assert_eq!(glides(block), [true, true], "{block}");
    }
}

#[test]
fn a_glide_does_not_start_on_a_vine() {
    let starts = |block| {
        let lab = |rules| Lab::void(rules).put(block, [0, 0, 0]).with(|body| body.glider = true);
        BOTH.map(|rules| lab(rules).after("jump", 1).gliding)
    };
    assert_eq!(starts("air"), [true, true]);
    assert_eq!(starts("vine"), [false, false]);
}

#[test]
fn scale_multiplies_every_size_under_the_new_rules() {
    let scaled = |rules, scale| Lab::floor(rules).with(|body| body.attributes.scale = scale);
    let giant = scaled(NEW, 16.0).after("sneak", 1).size();
    assert_eq!([giant.width, giant.height, giant.eye_height], [9.6, 24.0, 20.32]);
    let mob = scaled(NEW, 2.0).with(|body| body.size = Some(BodySize::new(1.0, 0.5))).body.size();
    assert_eq!([mob.width, mob.height], [2.0, 1.0]);

    let passes_under_one_block = |rules| {
        let lab = scaled(rules, 0.5).fill("stone", [-1, 1, 2], [1, 1, 2]);
        lab.after("forward", 30).position[2] > 3.0
    };
    assert_eq!(BOTH.map(passes_under_one_block), [false, true]);
}

#[test]
fn a_player_scaled_below_the_depth_of_wading_swims_in_a_puddle() {
    let jumps = |scale| {
        let puddle = Lab::floor(NEW).put("water[level=6]", [0, 0, 0]);
        puddle.with(|body| body.attributes.scale = scale).hold("jump", 1).jumped
    };
    assert_eq!([jumps(1.0), jumps(0.2)], [true, false]);
}

#[test]
fn a_slow_drift_is_cut_by_axis_or_as_a_whole() {
    let drift = |rules, x, z| Lab::void(rules).moving([x, 0.0, z]).after("", 1).velocity[0];
    assert_eq!([drift(OLD, 0.0025, 0.0025), drift(NEW, 0.0025, 0.0025)], [0.0, 0.0025 * AIR_DRAG]);
    assert_eq!(drift(NEW, 0.002, 0.002), 0.0);
}

#[test]
fn fall_distance_is_double_precision_under_the_new_rules() {
    let fallen = |rules| {
        let lab = Lab::void(rules).with(|body| body.fall_distance = 16.0);
        lab.moving([0.0, -0.1, 0.0]).after("", 1).fall_distance
    };
    assert_eq!(BOTH.map(fallen), [f64::from(16.1_f32), 16.0 + f64::from(0.1_f32)]);
}
