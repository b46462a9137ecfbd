//! Rays into hollow blocks: the point is on the outline, and the face is that of the opening.

use voxrt_core::Face;
use voxrt_core::internal::MapSettingsExt;
use voxrt_physics::{Ray, RayHit, RayShape};

use crate::lab::{Lab, NEW, assert_near};

/// Comes down through the middle of the top of the cell at the origin, toward its east wall.
fn slanting_in() -> Ray {
    Ray::new([-0.5, 1.5, 0.5], [1.0, -0.5, 0.0], 5.0)
}

fn cast(block: &str, ray: Ray) -> RayHit {
    Lab::void(NEW).put(block, [0, 0, 0]).scene().raycast(&ray).unwrap().unwrap()
}

#[test]
fn a_ray_that_slants_into_a_mouth_ends_on_the_inner_wall_and_reports_the_top() {
    let hollow = [
        "hopper",
        "hopper[facing=west]",
        "cauldron",
        "water_cauldron",
        "lava_cauldron",
        "composter",
    ];
    for block in hollow {
        for shape in [RayShape::Outline, RayShape::Collision] {
            let mut ray = slanting_in();
            ray.shape = shape;
            let hit = cast(block, ray);
            assert_eq!((hit.face, hit.normal), (Face::Up, [0.0, 1.0, 0.0]), "{block}");
            assert_eq!(hit.point[0], 0.875, "{block}");
            assert_near(hit.point[1], 0.8125);
        }
    }
}

#[test]
fn a_ray_at_the_outside_of_a_hollow_block_reports_the_side_that_it_hits() {
    for block in ["hopper", "cauldron", "composter", "scaffolding"] {
        let hit = cast(block, Ray::new([-1.0, 0.9, 0.5], [1.0, 0.0, 0.0], 5.0));
        assert_eq!((hit.face, hit.distance), (Face::West, 1.0), "{block}");
    }
}

#[test]
fn a_ray_down_into_a_composter_ends_on_the_compost() {
    let height = |block| cast(block, Ray::new([0.5, 2.0, 0.5], [0.0, -1.0, 0.0], 5.0)).point[1];
    let levels = ["composter[level=0]", "composter[level=3]", "composter[level=8]"];
    assert_eq!(levels.map(height), [2.0 / 16.0, 7.0 / 16.0, 15.0 / 16.0]);
}

#[test]
fn a_ray_between_the_legs_of_scaffolding_reports_the_side_by_which_it_came_in() {
    let hit = cast("scaffolding", Ray::new([-0.5, 0.0, 0.5], [1.0, 1.0, 0.0], 5.0));
    assert_eq!((hit.face, hit.point[1]), (Face::West, 0.875));
}

#[test]
fn the_top_of_a_hoppers_spout_counts_as_the_side_that_it_points_to() {
    let hit = cast("hopper[facing=east]", Ray::new([1.5, 0.8, 0.5], [-1.0, -0.5, 0.0], 5.0));
    assert_eq!((hit.face, hit.point[1]), (Face::East, 0.5));
}

#[test]
fn a_block_of_a_pack_can_have_an_opening_which_turns_with_it() {
    let mut lab = Lab::void(NEW);
    let pack = r#"{ "kinds": { "trough": { "shape": [0, 0, 0, 16, 16, 2], "turn_y": 90 } }, "blocks": {
        "plain": { "like": "trough" },
        "open": { "like": "trough", "interaction_shape": [0, 0, 2, 16, 16, 12] },
        "my_hopper": { "like": "hopper" }
    } }"#;
    lab.map.table_mut().load_pack(pack).unwrap();
    let face = |block| {
        let lab = lab.clone().put(block, [0, 0, 0]);
        lab.scene().raycast(&slanting_in()).unwrap().unwrap().face
    };
    assert_eq!(["plain", "open", "my_hopper"].map(face), [Face::West, Face::Up, Face::Up]);
}
