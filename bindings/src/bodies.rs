//! Bodies, their inputs and the clock.

use voxrt::physics::{BodySize, BodyState, Clock, Look, Pose, Rules, StepEvents};
use voxrt::{Body, BodyId, Input};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::home::RawWorld;

pub const POSES: [Pose; 4] = [Pose::Standing, Pose::Crouching, Pose::Swimming, Pose::Gliding];

/// A field of a body, as one number.
trait Number {
    fn get(&self) -> f64;
    fn set(&mut self, number: f64);
}

macro_rules! numbers {
    ($($kind:ty: |$value:ident| $get:expr, |$number:ident| $set:expr;)*) => {$(
        impl Number for $kind {
            fn get(&self) -> f64 {
                let $value = *self;
                $get
            }

            fn set(&mut self, $number: f64) {
                *self = $set;
            }
        }
    )*};
}

numbers! {
    f64: |value| value, |number| number;
    f32: |value| value.into(), |number| number as f32;
    u32: |value| value.into(), |number| number as u32;
    u16: |value| value.into(), |number| number as u16;
    bool: |value| u8::from(value).into(), |number| number != 0.0;
    Pose: |value| place(&POSES, value), |number| POSES[number as usize % POSES.len()];
    Rules: |value| place(Rules::ALL, value), |number| Rules::ALL[number as usize % Rules::ALL.len()];
}

pub fn place<T: PartialEq>(all: &[T], value: T) -> f64 {
    all.iter().position(|known| *known == value).unwrap_or(0) as f64
}

/// Every field but the size, in the order of the table in `npm/src/body-state.js`.
#[rustfmt::skip]
fn fields(body: &mut BodyState) -> [&mut dyn Number; 44] {
    let ([x, y, z], [speed_x, speed_y, speed_z]) = (&mut body.position, &mut body.velocity);
    let (effects, attributes) = (&mut body.effects, &mut body.attributes);
    [
        x, y, z, speed_x, speed_y, speed_z, &mut body.rules, &mut body.yaw, &mut body.pitch,
        &mut body.pose, &mut body.on_ground, &mut body.sprinting, &mut body.swimming,
        &mut body.flying, &mut body.gliding, &mut body.in_water, &mut body.in_lava,
        &mut body.eyes_in_water, &mut body.jump_held, &mut body.sneak_held,
        &mut body.fall_distance, &mut body.may_fly, &mut body.fly_speed, &mut body.hungry,
        &mut body.snow_boots, &mut body.glider, &mut body.frozen_ticks,
        &mut effects.speed, &mut effects.slowness, &mut effects.jump_boost,
        &mut effects.levitation, &mut effects.slow_falling, &mut effects.blindness,
        &mut effects.dolphins_grace,
        &mut attributes.movement_speed, &mut attributes.gravity, &mut attributes.jump_strength,
        &mut attributes.step_height, &mut attributes.sneaking_speed,
        &mut attributes.movement_efficiency, &mut attributes.water_movement_efficiency,
        &mut attributes.bounciness, &mut attributes.friction_modifier,
        &mut attributes.air_drag_modifier,
    ]
}

/// The fields, whether the body has a size of its own, and its size.
pub fn state(body: &Body) -> Vec<f64> {
    let size = body.size();
    let mut numbers: Vec<f64> = fields(&mut (*body).into()).map(|field| field.get()).into();
    numbers.extend([
        body.size.is_some().get(),
        size.width.get(),
        size.height.get(),
        size.eye_height.get(),
    ]);
    numbers
}

/// The body with each number of `changes` that is not NaN, in the order of [`state`].
pub fn changed(body: Body, changes: &[f64]) -> Result<Body> {
    Ok(body.with(|body| {
        let given = fields(body).into_iter().zip(changes).filter(|(_, number)| !number.is_nan());
        given.for_each(|(field, &number)| field.set(number));
        match *changes {
            [.., 0.0, _, _, _] => body.size = None,
            [.., 1.0, width, height, eye_height] => {
                let size = body.size.insert(BodySize::new(width as f32, height as f32));
                if !eye_height.is_nan() {
                    size.eye_height = eye_height as f32;
                }
            }
            _ => {}
        }
    })?)
}

/// Forward, strafe, the bits of jump, sneak and sprint, and yaw and pitch or NaN.
pub fn input(&[forward, strafe, held, yaw, pitch]: &[f32; 5]) -> Input {
    let mut input = Input::new().forward(forward).strafe(strafe);
    [input.jump, input.sneak, input.sprint] = [1, 2, 4].map(|bit| held as u8 & bit != 0);
    [input.yaw, input.pitch] = [yaw, pitch].map(|angle| Some(angle).filter(|a| !a.is_nan()));
    input
}

fn inputs(numbers: &[f32]) -> Vec<Input> {
    numbers.as_chunks().0.iter().map(input).collect()
}

/// Eight bits for what happened, the height of a fall, and the section that is waited for.
pub fn events(events: StepEvents) -> [f64; 5] {
    let happened = [
        events.jumped,
        events.landed.is_some(),
        events.hit_wall,
        events.hit_ceiling,
        events.entered_water,
        events.entered_lava,
        events.at_limit,
        events.waiting.is_some(),
    ];
    let bits = happened.iter().rev().fold(0, |bits, &is_set| bits << 1 | u8::from(is_set));
    let [x, y, z] = events.waiting.unwrap_or_default().to_array().map(f64::from);
    [bits.into(), events.landed.unwrap_or(0.0), x, y, z]
}

pub fn body_id(id: f64) -> BodyId {
    BodyId(id as u64)
}

#[wasm_bindgen]
impl RawWorld {
    pub fn add_body(&mut self, bytes: Option<Box<[u8]>>, changes: &[f64]) -> Result<f64> {
        let body = bytes.map_or(Ok(Body::default()), |bytes| Body::from_bytes(&bytes))?;
        Ok(self.get_mut().add_body(changed(body, changes)?).0 as f64)
    }

    pub fn body_ids(&self) -> Vec<f64> {
        self.get().bodies().map(|(id, _)| id.0 as f64).collect()
    }

    pub fn remove_body(&mut self, id: f64) -> Result {
        Ok(self.get_mut().remove_body(body_id(id)).map(drop)?)
    }

    pub fn body_state(&self, id: f64) -> Result<Vec<f64>> {
        Ok(state(self.get().body(body_id(id))?))
    }

    /// The eye at a fraction of the last tick, and the two corners of the body's box.
    pub fn body_points(&self, id: f64, fraction: f64) -> Result<Vec<f64>> {
        let body = *self.get().body(body_id(id))?;
        let (eye, (min, max)) =
            (if fraction == 1.0 { body.eye() } else { body.eye_at(fraction) }, body.bounds());
        Ok([eye, min, max].concat())
    }

    pub fn body_bytes(&self, id: f64) -> Result<Vec<u8>> {
        Ok(self.get().body(body_id(id))?.to_bytes())
    }

    pub fn edit_body(&mut self, id: f64, bytes: Option<Box<[u8]>>, changes: &[f64]) -> Result {
        let mut world = self.get_mut();
        let body = world.body_mut(body_id(id))?;
        *body = changed(bytes.map_or(Ok(*body), |bytes| Body::from_bytes(&bytes))?, changes)?;
        Ok(())
    }

    pub fn set_position(&mut self, id: f64, x: f64, y: f64, z: f64) -> Result {
        Ok(self.get_mut().body_mut(body_id(id))?.set_position([x, y, z])?)
    }

    pub fn add_impulse(&mut self, id: f64, x: f64, y: f64, z: f64) -> Result {
        Ok(self.get_mut().body_mut(body_id(id))?.add_impulse([x, y, z])?)
    }

    /// `None` stands for a tick in which nothing happened, as in most.
    pub fn step(
        &mut self,
        id: f64,
        forward: f32,
        strafe: f32,
        held: f32,
        yaw: f32,
        pitch: f32,
    ) -> Result<Option<Vec<f64>>> {
        let happened =
            self.get_mut().step(body_id(id), &input(&[forward, strafe, held, yaw, pitch]))?;
        Ok((happened != StepEvents::default()).then(|| events(happened).into()))
    }

    pub fn step_all(&mut self, ids: &[f64], numbers: &[f32]) -> Result<Vec<f64>> {
        let steps: Vec<_> = ids.iter().copied().map(body_id).zip(inputs(numbers)).collect();
        Ok(self.get_mut().step_all(&steps)?.into_iter().flat_map(events).collect())
    }

    /// For each sequence, the ticks played, the events and the state at the end.
    pub fn play(&self, id: f64, numbers: &[f32], lengths: &[u32]) -> Result<Vec<f64>> {
        let inputs = inputs(numbers);
        let mut rest = &inputs[..];
        let sequences: Vec<_> =
            lengths.iter().map_while(|&length| rest.split_off(..length as usize)).collect();
        let playouts = self.get().play(self.get().body(body_id(id))?, &sequences)?.into_iter();
        Ok(playouts
            .flat_map(|end| {
                [&[end.ticks as f64][..], &events(end.events), &state(&end.body)].concat()
            })
            .collect())
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct RawClock(Clock);

#[wasm_bindgen]
impl RawClock {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn advance(&mut self, seconds: f64) -> Result<u32> {
        Ok(self.0.advance(seconds)?)
    }

    pub fn fraction(&self) -> f64 {
        self.0.fraction()
    }
}

#[wasm_bindgen]
pub fn look_direction(yaw: f32, pitch: f32) -> Vec<f64> {
    Look { yaw, pitch }.direction().into()
}

#[wasm_bindgen]
pub fn look_along(x: f64, y: f64, z: f64) -> Result<Vec<f32>> {
    let look = Look::from_direction([x, y, z])?;
    Ok(vec![look.yaw, look.pitch])
}
