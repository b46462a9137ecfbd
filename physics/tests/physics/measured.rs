//! Figures that others measured in the game, here played on the built-in blocks.
//!
//! Those of `minosoft` are from the physics tests of Minosoft, by Moritz Zwerger (Bixilon), taken
//! in snapshot 22w45a. The others are from the tests of mineflayer-physics-utils, by
//! generel_schwerz and contributors, recorded in 1.21.11, and of azalea, by mat. Those of
//! `mc_zuri` are from recordings of the 26.2 client in the fork mc-zuri/prismarine-physics.

use voxrt_physics::{Pose, Rules};

use crate::lab::{BOTH, Lab, NEW, OLD, RESTING};

#[track_caller]
fn check(mut lab: Lab, script: &[(usize, &str)], position: [f64; 3], velocity: [f64; 3]) {
    script.iter().for_each(|&(ticks, keys)| _ = lab.hold(keys, ticks));
    assert_eq!((lab.body.position, lab.body.velocity), (position, velocity), "{}", lab.body.rules);
}

fn field(rules: Rules, block: &str) -> Lab {
    Lab::void(rules).fill(block, [-20, 0, -20], [20, 0, 20]).at([6.0, 1.0, 6.0])
}

fn pillar(rules: Rules) -> Lab {
    Lab::void(rules).put("stone", [17, 8, 8]).at([17.0, 9.0, 8.0])
}

#[test]
fn minosoft_walking_on_each_kind_of_ground() {
    let (walk, speed) = ([(50, "forward")], |z| [0.0, RESTING, z]);
    for rules in BOTH {
        let end = [6.0, 1.0, 16.233706712587654];
        check(field(rules, "stone"), &walk, end, speed(0.1178590650404726));
        let ice = field(rules, "ice").at([-6.0, 1.0, -6.0]);
        check(ice, &walk, [-6.0, 1.0, 2.641755815396057], speed(0.18475066865558915));
        let end = [6.0, 0.875, 11.94733037737146];
        check(field(rules, "soul_sand"), &walk, end, speed(0.027383833577600523));
        let end = [6.0, 0.9375, 12.04217347616948];
        check(field(rules, "honey_block"), &walk, end, speed(0.027383833577600523));
    }
}

#[test]
fn minosoft_jumping_falling_and_sneaking() {
    for rules in BOTH {
        let (end, speed) = ([17.0, 9.753199980521202, 8.0], [0.0, 0.24813599859094576, 0.0]);
        check(pillar(rules), &[(400, "jump")], end, speed);
        let (end, speed) = ([45.0, -10.612955100288408, 13.0], [0.0, -3.2837446328299578, 0.0]);
        check(Lab::void(rules).at([45.0, 178.0, 13.0]), &[(90, "")], end, speed);
        let (end, speed) = ([17.0, 9.0, 9.286411484141851], [0.0, RESTING, 0.03535772237947341]);
        let crouched = pillar(rules).with(|body| body.sneak_held = true);
        check(crouched, &[(300, "forward sneak")], end, speed);
        let wall = pillar(rules).put("stone", [17, 9, 9]);
        check(wall, &[(20, "forward sprint")], [17.0, 9.0, 8.699999988079071], [0.0, RESTING, 0.0]);
    }
}

#[test]
fn minosoft_blocks_that_bounce_hold_and_slow() {
    let over = |rules, block, y| Lab::void(rules).put(block, [5, 10, 5]).at([5.0, y, 5.0]);
    let fall = |lab, script: &[_], y, rise| check(lab, script, [5.0, y, 5.0], [0.0, rise, 0.0]);
    fall(over(OLD, "slime_block", 12.0), &[(33, "jump")], 12.001335979112149, 0.16477328182606651);
    for rules in BOTH {
        let bed = over(rules, "red_bed[facing=north,part=foot]", 12.0);
        fall(bed, &[(30, "jump")], 10.683796840539191, -0.4448259643949201);
        fall(over(rules, "powder_snow", 11.0), &[(10, "")], 9.904751976440435, -0.1552320045166016);
        let ladder = over(rules, "air", 15.0).fill("ladder[facing=north]", [5, 0, 5], [5, 10, 5]);
        fall(ladder, &[(20, "")], 9.586654892508815, -0.22540001022815717);
        let web = over(rules, "cobweb", 10.0).put("stone", [5, 9, 5]);
        fall(web, &[(10, ""), (3, "jump")], 10.01315999938786, RESTING);
        let honey = over(rules, "air", 11.0).fill("honey_block", [5, 1, 6], [5, 10, 6]);
        let end = [5.0, 5.630038399680596, 5.762499988079071];
        check(honey, &[(30, "forward")], end, [0.0, -0.12740000247955321, 0.0]);
    }
}

#[test]
fn minosoft_fluids() {
    let pool = |rules, fluid| {
        let bed = Lab::void(rules).fill("stone", [-10, 15, -10], [20, 15, 20]);
        bed.fill(fluid, [-10, 16, -10], [20, 16, 20]).at([4.0, 17.0, 7.0])
    };
    for rules in BOTH {
        let (end, speed) = ([4.0, 16.0, 2.627106815886404], [0.0, -0.005, -0.0783987179526886]);
        check(pool(rules, "water"), &[(48, "back")], end, speed);
        let (end, speed) = ([4.0, 16.0, 5.066823734968211], [0.0, -0.02, -0.01959999994337641]);
        check(pool(rules, "lava"), &[(48, "back")], end, speed);
    }
    let (end, speed) = ([4.0, 17.790628595164694, 7.0], [0.0, -0.251012561400887, 0.0]);
    check(pool(OLD, "bubble_column[drag=false]"), &[(18, "")], end, speed);
}

#[test]
fn minosoft_flight_elytra_and_levitation() {
    let flier = Lab::void(OLD).at([12.0, 5.0, -19.0]).with(|body| {
        (body.yaw, body.pitch, body.flying) = (12.0, 60.0, true);
    });
    let end = [-29.880757167364045, 5.0, 8.200726385024396];
    check(flier, &[(100, "forward right")], end, [-0.42394662905513114, 0.0, 0.2753449803378482]);
    for rules in BOTH {
        let high = Lab::void(rules).at([0.0, 30.5, 0.0]);
        let glider = high.with(|body| (body.pitch, body.glider) = (10.0, true));
        let end = [0.0, 27.344325090018774, 2.25861571106837];
        check(
            glider,
            &[(3, ""), (15, "jump")],
            end,
            [0.0, -0.1777975972596197, 0.2653968799703123],
        );
        let light = Lab::void(rules).at([12.0, 9.0, 4.0]).with(|body| body.effects.levitation = 91);
        check(light, &[(27, "")], [12.0, 101.38742311545764, 4.0], [0.0, 4.122918485416909, 0.0]);
    }
}

#[test]
fn mineflayer_physics_utils_input_under_the_new_rules() {
    let start = || Lab::floor(NEW).fill("stone", [-4, -1, 34], [4, -1, 42]).at([0.5, 0.0, 38.5]);
    assert_eq!(start().after("left", 1).velocity[0], 0.053508008053839436);
    let [x, _, z] = start().with(|body| body.yaw = -45.0).after("forward", 1).velocity;
    assert_eq!([x, z], [0.03783587469512084, 0.03783224843167181]);
    assert_eq!(start().after("forward left sneak", 2).position[0], 0.6387187067935365);
    assert_eq!(start().after("forward sneak sprint", 2).position[2], 38.73518043408735);
    let crawler = start().fill("stone", [0, 1, 38], [5, 1, 38]).at([2.5, 0.0, 38.5]);
    let crawler = crawler.with(|body| (body.yaw, body.pose) = (270.0, Pose::Swimming));
    assert_eq!(crawler.after("forward sprint", 1).position[0], 2.5294000033944846);
}

#[test]
fn azalea_sneaking() {
    let mut lab = Lab::floor(NEW);
    lab.hold("sneak", 2);
    assert_eq!(lab.after("forward sneak", 3).position, [0.5, 0.0, 0.6290694310673044]);
}

fn in_snow_boots(floor_y: i32) -> Lab {
    let floor = Lab::void(NEW).fill("stone", [-2, floor_y, 918], [2, floor_y, 922]);
    floor.fill("powder_snow", [-2, floor_y + 1, 918], [2, 105, 922]).with(|body| {
        body.snow_boots = true;
        body.on_ground = true;
    })
}

#[test]
fn mc_zuri_climbing_out_of_powder_snow() {
    let climb = |ticks, y, rise| {
        let start = in_snow_boots(97).at([0.5, 98.0, 920.5]);
        check(start, &[(ticks, "jump")], [0.5, y, 920.5], [0.0, rise, 0.0]);
    };
    climb(1, 98.41999998688698, 0.33319999363422365);
    climb(2, 98.91979997733831, 0.11760000228881837);
    climb(45, 106.38740012267839, 0.03684800296020513);
}

#[test]
fn mc_zuri_falling_onto_powder_snow() {
    let start = in_snow_boots(100).at([0.5, 113.0, 920.5]);
    assert_eq!(start.clone().after("", 15).position[1], 105.89999997615814);
    check(start, &[(16, "")], [0.5, 105.78239997386932, 920.5], [0.0, RESTING, 0.0]);
}
