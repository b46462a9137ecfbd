//! Bodies that earlier releases saved. These files never change: a new format adds its own.

use voxrt_physics::internal::BodyExt;
use voxrt_physics::{Body, BodyState};

use crate::lab::{Lab, NEW, OLD};

#[test]
fn a_body_that_release_0_1_0_saved_in_a_jump_goes_on_as_it_did_then() {
    let saved: [(&[u8], _, _); 2] = [
        (
            include_bytes!("../released/0.1.0-java-1.19.3.body"),
            OLD,
            [-3.6278904496073205, 1.3464829904612299, 7.650243695746805],
        ),
        (
            include_bytes!("../released/0.1.0-java-26.2.body"),
            NEW,
            [-3.6391171574316497, 1.3464829685535422, 7.669690328582905],
        ),
    ];
    for (bytes, rules, end) in saved {
        let body = Body::from_bytes(bytes).unwrap();
        assert_eq!(body.to_bytes(), bytes);
        let BodyState { effects, attributes, .. } = *body;
        let size = body.size();
        assert_eq!((body.rules, body.yaw, body.pitch), (rules, 30.0, -10.0));
        assert_eq!((size.width, size.height, size.eye_height), (0.75, 1.5, 1.25));
        assert_eq!([body.sprinting, body.jump_held, body.may_fly, body.snow_boots], [true; 4]);
        assert_eq!([body.on_ground, body.sneak_held, body.hungry, body.glider], [false; 4]);
        assert_eq!((body.fly_speed, body.frozen_ticks), (0.25, 70));
        assert_eq!((effects.speed, effects.jump_boost, effects.dolphins_grace), (2, 1, 3));
        assert_eq!((attributes.gravity, attributes.step_height), (0.0625, 1.0));
        assert_eq!(Lab { body, ..Lab::floor(rules) }.after("forward jump", 20).position, end);
    }
}

#[test]
fn each_field_that_format_1_lacks_is_saved_in_format_2() {
    let changes: [fn(&mut BodyState); 3] = [
        |body| body.in_powder_snow = true,
        |body| body.effects.weaving = 1,
        |body| body.attributes.scale = 0.5,
    ];
    for change in changes {
        let body = Body::default().with(change).unwrap();
        let bytes = body.to_bytes();
        assert_eq!((bytes[0], Body::from_bytes(&bytes)), (2, Ok(body)));
    }
}
