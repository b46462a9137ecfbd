//! Rules of colliding, stepping, edges and blocks' effects that no recording would notice.
//!
//! Expected values follow from the rules as others have reimplemented them. None is measured.

use crate::lab::{AIR_DRAG, BOTH, HALF, Lab, NEW, OLD, RESTING, RISE_DRAG, assert_near};

/// A body that sneaks on a single block.
fn perched(rules: voxrt_physics::Rules) -> Lab {
    Lab::void(rules).put("stone", [0, -1, 0]).standing().with(|body| body.sneak_held = true)
}

#[test]
fn the_edge_guard_trims_x_and_then_both_axes() {
    for rules in BOTH {
        let body =
            perched(rules).at([1.2, 0.0, 0.5]).moving([0.22, RESTING, 0.0]).after("sneak", 1);
        assert_near(body.position[0], 1.27);
        // Each axis alone ends over an arm of an L, and both together over the gap.
        let ell = perched(rules).put("stone", [1, -1, 0]).put("stone", [0, -1, 1]);
        let body = ell.at([1.2, 0.0, 1.2]).moving([0.22, RESTING, 0.22]).after("sneak", 1);
        assert_near(body.position[0], 1.27);
        assert_near(body.position[2], 1.27);
    }
}

#[test]
fn the_edge_guard_holds_a_body_just_above_the_ground() {
    for rules in BOTH {
        let reach = |fallen| {
            let lab = perched(rules).at([1.2, 0.3, 0.5]).moving([0.22, -0.1, 0.0]);
            let lab = lab.with(|body| (body.on_ground, body.fall_distance) = (false, fallen));
            lab.after("sneak", 1).position[0]
        };
        assert_near(reach(0.2), 1.27);
        assert_near(reach(0.4), 1.42);
    }
}

#[test]
fn the_new_edge_guard_looks_only_under_the_feet() {
    let reach = |rules| {
        let lab = perched(rules).put("stone", [2, 0, 0]).at([1.2, 0.0, 0.5]);
        lab.moving([0.62, RESTING, 0.0]).after("sneak", 1).position[0]
    };
    assert_near(reach(OLD), 1.7);
    assert_near(reach(NEW), 1.27);
}

#[test]
fn a_tiny_free_move_happens_only_under_the_new_rules() {
    let height = |rules| {
        let mut lab = Lab::void(rules).put("cobweb", [0, 0, 0]).at([0.5, 0.5, 0.5]);
        lab.hold("", 1);
        lab.moving([0.0, 0.004, 0.0]).after("", 1).position[1]
    };
    assert_eq!(height(OLD), 0.5);
    assert_near(height(NEW), 0.5002);
    for rules in BOTH {
        let wall = Lab::floor(rules).put("stone", [1, 0, 0]).at([0.6999, 0.0, 0.5]);
        assert_eq!(wall.moving([0.2, RESTING, 0.0]).after("", 1).position[0], 0.6999);
    }
}

#[test]
fn the_longer_axis_of_a_move_goes_first() {
    let lab = Lab::void(NEW).put("stone", [1, 0, 1]);
    let sweep = |motion| lab.scene().sweep([0.0; 3], [0.75; 3], motion).unwrap().motion;
    assert_eq!(sweep([0.5, 0.0, 0.625]), [0.25, 0.0, 0.625]);
    assert_eq!(sweep([0.625, 0.0, 0.5]), [0.625, 0.0, 0.25]);
    assert_eq!(sweep([0.5, 0.0, 0.5]), [0.5, 0.0, 0.25]);
}

#[test]
fn a_component_under_the_contact_tolerance_is_dropped_near_a_block() {
    let sweep = |lab: Lab| lab.scene().sweep([0.0; 3], [0.5; 3], [5e-8, -1.0, 0.0]).unwrap();
    assert_eq!(sweep(Lab::floor(NEW)).motion[0], 0.0);
    assert_eq!(sweep(Lab::void(NEW)).motion[0], 5e-8);
}

#[test]
fn a_box_inside_a_shape_of_several_boxes_is_stopped_by_its_cuts() {
    let sweep = |block| {
        let lab = Lab::void(NEW).put(block, [0, 0, 0]);
        lab.scene().sweep([0.125; 3], [0.25; 3], [0.5, 0.0, 0.0]).unwrap().motion[0]
    };
    assert_eq!([sweep("stone_slab"), sweep("oak_stairs[facing=east]")], [0.5, 0.25]);
}

#[test]
fn a_body_steps_up_on_the_tick_that_it_lands() {
    for rules in BOTH {
        let height = |y| {
            let lab = Lab::floor(rules).put("stone_slab", [1, 0, 0]).at([0.6, y, 0.5]);
            lab.with(|b| b.on_ground = false).moving([0.3, -0.2, 0.0]).after("", 1).position[1]
        };
        assert_near(height(0.1), 0.5);
        assert_near(height(0.3), 0.1);
    }
}

#[test]
fn the_new_rules_take_the_lowest_step_that_gains_ground() {
    let height = |rules| {
        let lab = Lab::floor(rules).put("white_carpet", [1, 0, 0]).put("stone_slab", [2, 0, 0]);
        lab.at([0.6, 0.0, 0.5]).moving([1.5, RESTING, 0.0]).after("", 1).position[1]
    };
    assert_near(height(OLD), 0.5);
    assert_near(height(NEW), 0.0625);
}

#[test]
fn the_top_of_a_fence_counts_as_a_block_under_the_feet() {
    // Frost is the one thing that a fence changes by being the landing block.
    for rules in BOTH {
        let lab = Lab::void(rules).put("oak_fence", [0, 0, 0]).at([0.5, 1.5, 0.5]).standing();
        let mut lab = lab.with(|body| body.frozen_ticks = 140);
        lab.hold("", 1);
        assert_near(lab.after("forward", 1).position[2], 0.5 + 0.049);
    }
}

#[test]
fn of_two_supporting_blocks_equally_near_the_greater_counts() {
    let drag = |ice: [i32; 3]| {
        let mut lab = Lab::floor(NEW).put("ice", ice).at([1.0, 0.0, 0.5]);
        lab.hold("", 1);
        lab.moving([0.0, RESTING, 0.1]).after("", 1).velocity[2] / 0.1
    };
    assert_near(drag([1, -1, 0]), 0.8918);
    assert_near(drag([0, -1, 0]), 0.546);
}

#[test]
fn sneaking_stops_a_bounce() {
    for rules in BOTH {
        let drop = Lab::void(rules).put("slime_block", [0, -1, 0]).moving([0.0, -1.0, 0.0]);
        assert!(drop.clone().after("", 1).velocity[1] > 0.8);
        assert_eq!(drop.after("sneak", 1).velocity[1], RESTING);
    }
}

#[test]
fn water_at_the_feet_hides_slow_ground() {
    for rules in BOTH {
        let speed = |ground| {
            let lab = Lab::floor(rules).put(ground, [0, -1, 0]).put("water", [0, 0, 0]);
            lab.moving([0.1, 0.0, 0.0]).after("", 1).velocity[0]
        };
        assert_eq!(speed("soul_sand"), speed("stone"));
    }
}

#[test]
fn a_fast_slide_down_honey_also_slows_the_body_sideways() {
    let slide = |rules, rise| {
        let wall = Lab::void(rules).fill("honey_block", [1, -3, 0], [1, 0, 0]);
        let lab = wall.at([1.0625 - HALF, -0.5, 0.4]).moving([0.0, rise, 0.1]);
        let velocity = lab.after("", 1).velocity;
        assert_near(velocity[1], -0.13 * RISE_DRAG);
        velocity[2] / AIR_DRAG
    };
    for rules in BOTH {
        assert_near(slide(rules, -0.125), 0.1);
        assert_near(slide(rules, -0.25), 0.02);
    }
}

#[test]
fn under_the_new_rules_blocks_act_all_along_a_fast_path() {
    let is_caught = |rules, web| {
        let mut lab = Lab::void(rules).put("cobweb", web).moving([3.0, -4.0, 0.0]);
        lab.hold("", 1);
        let from = lab.body.position[0];
        lab.after("", 1).position[0] - from < 1.0
    };
    assert!(!is_caught(OLD, [0, -2, 0]) && is_caught(NEW, [0, -2, 0]));
    assert!(!is_caught(NEW, [2, 0, 0]), "the path goes down first, and then across");
}

#[test]
fn under_the_new_rules_a_body_stands_on_the_plate_of_hanging_scaffolding() {
    let height = |rules, block, y, keys| {
        let lab = Lab::void(rules).put(block, [0, 0, 0]).at([0.5, y, 0.5]);
        lab.after(keys, 30).position[1]
    };
    let hanging = "scaffolding[bottom=true,distance=2]";
    assert_eq!(height(NEW, hanging, 1.0, ""), 1.0);
    assert_eq!(height(NEW, hanging, 1.0, "sneak"), 0.125);
    assert_eq!(height(NEW, hanging, 0.5, ""), 0.125);
    assert!(height(OLD, hanging, 1.0, "sneak") < 0.0);
    assert!(height(NEW, "scaffolding[bottom=false]", 1.0, "sneak") < 0.0);

    let under = Lab::void(NEW).put(hanging, [0, 2, 0]).moving([0.0, 0.5, 0.0]);
    assert_eq!(under.after("", 1).position[1], 0.5, "the plate is no ceiling");
}

#[test]
fn weaving_weakens_cobwebs_and_nothing_else_under_the_new_rules() {
    let stuck_move = |rules, block, weaving| {
        let mut lab = Lab::void(rules).put(block, [0, 0, 0]);
        lab = lab.with(|body| body.effects.weaving = weaving);
        lab.hold("", 1);
        let [x, y, _] = lab.moving([0.25, 1.0, 0.0]).after("", 1).position;
        [(x - 0.5) / 0.25, y]
    };
    let plain = [0.25, f64::from(0.05_f32)];
    assert_eq!(stuck_move(NEW, "cobweb", 0), plain);
    assert_eq!(stuck_move(NEW, "cobweb", 1), [0.5, 0.25]);
    assert_eq!(stuck_move(OLD, "cobweb", 1), plain);
    assert_eq!(stuck_move(NEW, "sweet_berry_bush", 1), stuck_move(NEW, "sweet_berry_bush", 0));
}
