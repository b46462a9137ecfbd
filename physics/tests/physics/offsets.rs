//! Blocks that an offset moves from the middles of their cells.

use voxrt_core::BlockPos;
use voxrt_core::internal::{MapSettingsExt, TraitsExt};
use voxrt_physics::{Input, Keys, Ray, RayShape, Scene};

use crate::lab::{BOTH, HALF, Lab, NEW, assert_near};
use crate::seeded::Rng;

/// A cell whose blocks are moved by these along x and z, unless their offset is a narrow one.
const CELL: [i32; 3] = [0, 0, 1];
const SHIFT_X: f64 = -0.25;
const SHIFT_Z: f64 = 0.0833333432674408;

const PACK: &str = r#"{ "blocks": {
    "boulder": { "offset": "xz", "offset_shapes": true },
    "sunk": { "offset": "xyz", "offset_shapes": true, "shape": [4, 0, 4, 12, 16, 12] },
    "steps": { "like": "oak_stairs", "offset": "xz", "offset_shapes": true },
    "choking": { "like": "boulder", "suffocating": true },
    "only_drawn": { "offset": "xz" }
} }"#;

fn with_pack(mut lab: Lab) -> Lab {
    lab.map.table_mut().load_pack(PACK).unwrap();
    lab
}

#[test]
fn a_body_stops_at_bamboo_where_the_stalk_is_and_walks_through_the_middle_beside_it() {
    for rules in BOTH {
        let lab = Lab::floor(rules).put("bamboo", CELL);
        let end_z = |x| lab.clone().at([x, 0.0, 0.5]).after("forward", 20).position[2];
        assert_near(end_z(0.0), 1.0 + 6.5 / 16.0 + SHIFT_Z - HALF);
        assert!(end_z(0.7) > 3.0);
    }
}

#[test]
fn a_sneaking_body_stops_at_the_edge_of_a_spike_where_that_is() {
    let lab = Lab::void(NEW).put("pointed_dripstone[thickness=base]", CELL);
    let body = lab.at([0.5, 1.0, 1.5]).standing().after("forward sneak", 60);
    let last_hold = 1.0 + 14.0 / 16.0 + SHIFT_Z + HALF;
    assert_eq!(body.position[1], 1.0);
    assert!((last_hold - 0.05..last_hold).contains(&body.position[2]), "{:?}", body.position);
}

#[test]
fn a_body_steps_up_onto_each_box_of_a_moved_shape_where_that_begins() {
    for rules in BOTH {
        let lab = with_pack(Lab::floor(rules)).put("steps[facing=south]", CELL);
        let mut lab = lab.with(|body| body.attributes.step_height = 0.5).put("stone", [0, 2, 2]);
        while lab.body.position[1] < 0.5 {
            assert!(lab.body.position[2] + HALF <= 1.0 + SHIFT_Z);
            lab.hold("forward", 1);
        }
        let body = lab.with(|body| body.attributes.step_height = 0.0).after("forward", 10);
        assert_eq!(body.position[1], 0.5);
        assert_near(body.position[2], 1.5 + SHIFT_Z - HALF);
    }
}

#[test]
fn rays_of_both_shapes_hit_a_block_where_it_is() {
    for (block, west_side) in [
        ("bamboo", 6.5 / 16.0 + SHIFT_X),
        ("sulfur_spike", 5.0 / 16.0 - 0.125),
        ("boulder", SHIFT_X),
        ("only_drawn", 0.0),
    ] {
        let lab = with_pack(Lab::void(NEW)).put(block, CELL);
        for shape in [RayShape::Outline, RayShape::Collision] {
            let mut ray = Ray::new([-3.0, 0.5, 1.6], [1.0, 0.0, 0.0], 5.0);
            ray.shape = shape;
            let hit = lab.scene().raycast(&ray).unwrap().unwrap();
            assert_eq!((hit.position, hit.point[0]), (CELL.into(), west_side), "{block}");
        }
    }
}

#[test]
fn a_moved_cube_reaches_into_the_next_cell_and_leaves_room_in_its_own() {
    let lab = with_pack(Lab::void(NEW)).put("boulder", CELL);
    let scene = lab.scene();
    let found = scene.overlaps([-0.2, 0.2, 1.2], [-0.1, 0.8, 1.8]).unwrap();
    assert_eq!(Vec::from_iter(found.iter().map(|it| it.position)), [CELL.into()]);
    assert_eq!(scene.is_free([0.75, 0.0, 1.0], [1.0, 1.0, 2.0]), Ok(true));
    let sweep = scene.sweep([-2.0, 0.0, 1.2], [-1.0, 1.0, 1.8], [0.9, 0.0, 0.0]).unwrap();
    assert_eq!(sweep.motion, [1.0 + SHIFT_X, 0.0, 0.0]);
    let down_beside = Ray::new([-0.1, 3.0, 1.5], [0.0, -1.0, 0.0], 5.0);
    assert_eq!(scene.raycast(&down_beside).unwrap().unwrap().distance, 2.0);
}

#[test]
fn a_body_rests_on_a_block_that_is_moved_down() {
    let lab = with_pack(Lab::void(NEW)).put("sunk", [0, 0, 0]).at([0.25, 2.0, 0.25]);
    assert_eq!(lab.after("", 20).position[1], 1.0 - f64::from(0.2_f32));
}

#[test]
fn a_suffocating_block_pushes_a_body_out_of_the_column_that_it_reaches_into() {
    let lab = with_pack(Lab::floor(NEW)).at([-0.7, 0.0, 1.5]);
    let end_x = |block| lab.clone().put(block, CELL).after("", 1).position[0];
    assert_eq!(end_x("stone"), -0.7);
    assert!(end_x("choking") < -0.7);
}

#[test]
fn a_shape_counts_as_overhanging_only_if_its_offset_can_move_it_out() {
    let lab = with_pack(Lab::void(NEW));
    let table = lab.map.table();
    for (block, overhangs) in [
        ("bamboo", false),
        ("pointed_dripstone[thickness=base]", false),
        ("only_drawn", false),
        ("boulder", true),
        ("sunk", true),
    ] {
        let traits = table.traits(table.id(block).unwrap());
        let found = [traits.collision_overhangs(), traits.outline_overhangs()];
        assert_eq!(found, [overhangs; 2], "{block}");
        assert_eq!(traits.is_full_collision(), block == "only_drawn");
    }
}

/// A host's storage takes none of the fast paths, and so is the reference.
#[test]
fn sections_and_a_hosts_own_storage_give_the_same_moves_and_hits() {
    for blocks in [&["bamboo", "pointed_dripstone"][..], &["boulder", "sunk", "steps"]] {
        let rng = &mut Rng(11);
        let mut lab = with_pack(Lab::floor(NEW)).fill("stone", [-9, 0, -9], [9, 4, 9]);
        lab = lab.fill("air", [-8, 0, -8], [8, 4, 8]).at([0.5, 2.0, 0.5]);
        for block in blocks.iter().cycle().take(60) {
            lab = lab.put(block, [rng.below(17) - 8, 0, rng.below(17) - 8]);
        }
        let (map, mut body) = (lab.map.clone(), lab.body);
        let source = |cell: BlockPos| map.block(cell);
        let reference = Scene::from_source(&source, map.table());
        for _ in 0..200 {
            let keys: Keys = ["forward", "forward jump"][rng.below(2) as usize].parse().unwrap();
            let input = Input::from(keys).yaw(rng.below(360) as f32);
            for _ in 0..10 {
                let events = reference.step(&mut body, &input).unwrap();
                assert_eq!((lab.step(&input), lab.body), (events, body));
                let [x, y, z] = body.position;
                let direction = [(); 3].map(|()| f64::from(rng.below(200)) - 99.5);
                let ray = Ray::new([x, y + 0.5, z], direction, 20.0);
                assert_eq!(lab.scene().raycast(&ray), reference.raycast(&ray));
            }
        }
    }
}
