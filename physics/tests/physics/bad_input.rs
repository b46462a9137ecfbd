//! What is refused names its field, and changes nothing.

use voxrt_core::COORDINATE_LIMIT;
use voxrt_physics::{Body, BodySize, BodyState, Clock, Input, Problem, Region};

use crate::lab::{Lab, NEW, keys};

#[test]
fn a_bad_field_of_a_body_is_named() {
    type Change = fn(&mut BodyState);
    let cases: [(&str, Change); 10] = [
        ("position", |body| body.position[2] = 4e7),
        ("velocity", |body| body.velocity[0] = 1025.0),
        ("pitch", |body| body.pitch = 91.0),
        ("width", |body| body.size = Some(BodySize::new(0.0, 1.0))),
        ("fall_distance", |body| body.fall_distance = f64::NAN),
        ("scale", |body| body.attributes.scale = 0.0),
        ("height", |body| {
            body.size = Some(BodySize::new(1.0, 9.0));
            body.attributes.scale = 2.0;
        }),
        ("fly_speed", |body| body.fly_speed = -1.0),
        ("gravity", |body| body.attributes.gravity = f64::INFINITY),
        ("step_height", |body| body.attributes.step_height = 11.0),
    ];
    for (field, change) in cases {
        let mut body = Body::default();
        assert!(body.edit(change).unwrap_err().to_string().starts_with(field));
        assert_eq!(body, Body::default());
    }
}

#[test]
fn one_bad_input_stops_a_whole_batch() {
    let lab = Lab::floor(NEW);
    let mut bodies = [lab.body; 2];
    let error = lab.scene().step_all(&mut bodies, &[keys("forward"), Input::new().strafe(2.0)]);
    assert_eq!(error.unwrap_err().to_string(), "strafe (item 1) must be from -1 to 1, not 2");
    assert_eq!(lab.scene().step_all(&mut bodies, &[]).unwrap_err().field, "inputs");
    assert_eq!(bodies, [lab.body; 2]);
}

#[test]
fn saved_bytes_that_are_cut_padded_or_from_a_later_release_are_refused() {
    for scale in [1.0, 2.0] {
        let lab = Lab::floor(NEW).with(|body| body.attributes.scale = scale);
        let bytes = lab.after("forward", 3).to_bytes();
        assert!((0..bytes.len()).all(|length| Body::from_bytes(&bytes[..length]).is_err()));
        let problem = |parts: [&[u8]; 2]| Body::from_bytes(&parts.concat()).unwrap_err().problem;
        assert_eq!(problem([&bytes, &[0]]), Problem::Damaged);
        assert_eq!(problem([&[9], &bytes[1..]]), Problem::UnknownFormat(9));
    }
}

#[test]
fn a_bad_region_is_named_and_leaves_the_geometry_alone() {
    let mut geometry = Lab::void(NEW).geometry;
    let region = Region::new([0; 3], [3; 3]);
    let mut refusal = |region: Region| geometry.set_region(&region).unwrap_err().to_string();
    let lost = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, f64::NAN, 0.0]];
    assert!(refusal(region.triangles(&[lost])).starts_with("triangles (item 0) must be a finite"));
    assert_eq!(refusal(region.water(&[1.0])), "water must have 16 items, not 1");
    assert!(refusal(Region::new([0; 3], [1 << 20; 3])).starts_with("cells must not"));
    assert!(geometry.is_empty());
}

#[test]
fn a_triangle_with_no_area_is_left_out_of_its_region() {
    let mut lab = Lab::void(NEW);
    let line = [[0.0; 3], [1.0; 3], [2.0; 3]];
    let floor = [[-9.0, -1.0, -9.0], [9.0, -1.0, -9.0], [0.0, -1.0, 9.0]];
    let triangles = [line, floor, [[0.0; 3]; 3]];
    lab.geometry.set_region(&Region::new([-4; 3], [3; 3]).triangles(&triangles)).unwrap();
    for _ in 0..20 {
        lab.step(&Input::new());
    }
    assert!(lab.body.on_ground && (lab.body.position[1] + 1.0).abs() < 1e-3);
}

#[test]
fn a_body_stops_at_the_edge_of_space_and_says_so() {
    let edge = f64::from(COORDINATE_LIMIT);
    let mut lab = Lab::void(NEW).at([edge - 9.0, 9.0 - edge, 0.0]).moving([60.0, -60.0, 0.0]);
    assert!(lab.hold("", 3).at_limit);
    assert!(lab.body.position[0] <= edge && lab.body.position[1] >= -edge);
}

#[test]
fn the_clock_ticks_at_any_frame_rate_and_drops_a_stall() {
    for rate in [7, 30, 60, 144] {
        let mut clock = Clock::new();
        let frames = (0..rate * 10).map(|_| clock.advance(1.0 / f64::from(rate)).unwrap());
        assert!((199..=200).contains(&frames.sum::<u32>()));
    }
    let mut clock = Clock::new();
    assert_eq!(clock.advance(f64::NAN).unwrap_err().field, "seconds");
    assert_eq!(clock.advance(60.025), Ok(5));
    let body = Lab::floor(NEW).after("forward", 1);
    assert!((clock.eye(&body)[2] - (0.5 + body.position[2]) / 2.0).abs() < 1e-9);
}
