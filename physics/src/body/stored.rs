//! A body as bytes that every later release reads.
//!
//! The first byte is the format, and then come the fields, each as postcard writes it. A later format
//! adds fields at the end. A body is written in the earliest format that holds all of it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::BodyState;
use crate::Problem;

const LATEST_FORMAT: u8 = 3;
/// More than the longest body takes, which is under 300.
const MOST_BYTES: usize = 384;

/// Writes or reads the fields of a body in turn, so that one list serves both.
enum Codec<'a> {
    /// The room that is left.
    Write(&'a mut [u8]),
    Read(&'a [u8]),
    /// A field could not be read.
    Failed,
}

impl Codec<'_> {
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn field<T: Serialize + DeserializeOwned>(&mut self, value: &mut T) {
        match self {
            Codec::Write(room) => {
                let written =
                    postcard::to_slice(value, room).expect("there is room for any body").len();
                *room = &mut std::mem::take(room)[written..];
            }
            Codec::Read(bytes) => match postcard::take_from_bytes(bytes) {
                Ok((read, rest)) => {
                    *value = read;
                    *bytes = rest;
                }
                Err(_) => *self = Codec::Failed,
            },
            Codec::Failed => {}
        }
    }

    /// The order here is the stored format.
    fn body(&mut self, body: &mut BodyState, format: u8) {
        macro_rules! fields {
            ($owner:expr => $($field:ident)*) => { $(self.field(&mut $owner.$field);)* };
        }
        fields!(body => rules position velocity yaw pitch size pose);
        fields!(body => on_ground sprinting swimming flying gliding in_water in_lava eyes_in_water);
        fields!(body => jump_held sneak_held fall_distance may_fly fly_speed hungry snow_boots);
        fields!(body => glider frozen_ticks);
        fields!(body.effects => speed slowness jump_boost levitation slow_falling blindness);
        fields!(body.effects => dolphins_grace);
        fields!(body.attributes => movement_speed gravity jump_strength step_height sneaking_speed);
        fields!(body.attributes => movement_efficiency water_movement_efficiency bounciness);
        fields!(body.attributes => friction_modifier air_drag_modifier);
        fields!(body.memory => hit_wall_head_on sprinted jump_delay tap_timer frost slowdown);
        fields!(body.memory => support unsupported previous_eye);
        if format >= 2 {
            fields!(body => in_powder_snow);
            fields!(body.effects => weaving);
            fields!(body.attributes => scale);
        }
        if format >= 3 {
            fields!(body.memory => shove);
        }
    }
}

fn earliest_format(body: &BodyState) -> u8 {
    if !body.memory.shove.is_empty() {
        return 3;
    }
    let needs_2 = body.in_powder_snow || body.effects.weaving != 0 || body.attributes.scale != 1.0;
    if needs_2 { 2 } else { 1 }
}

pub(super) fn write(mut body: BodyState) -> Vec<u8> {
    let format = earliest_format(&body);
    let mut bytes = [format; MOST_BYTES];
    let mut codec = Codec::Write(&mut bytes[1..]);
    codec.body(&mut body, format);
    let Codec::Write(room) = codec else { unreachable!("only reading can fail") };
    let length = MOST_BYTES - room.len();
    bytes[..length].to_vec()
}

pub(super) fn read(bytes: &[u8]) -> Result<BodyState, Problem> {
    let (&format, fields) = bytes.split_first().ok_or(Problem::Damaged)?;
    if !(1..=LATEST_FORMAT).contains(&format) {
        return Err(Problem::UnknownFormat(format));
    }
    let mut body = BodyState::default();
    let mut codec = Codec::Read(fields);
    codec.body(&mut body, format);
    match codec {
        Codec::Read([]) => Ok(body),
        _ => Err(Problem::Damaged),
    }
}
