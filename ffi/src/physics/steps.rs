//! Stepping the bodies of a world.

use voxrt::physics::StepEvents;
use voxrt::{BodyId, Input};

use super::vxr_body;
use crate::basics::*;
use crate::boundary::*;
use crate::world::*;

/// What a player holds during one tick. All zero is nothing held, and no turn.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_input {
    pub struct_size: u32,
    /// From -1, back, to 1, ahead.
    pub forward: f32,
    /// From -1, left, to 1, right.
    pub strafe: f32,
    /// The yaw to turn to, if `has_yaw` is set. It is never wrapped.
    pub yaw: f32,
    /// The pitch to turn to, from -90 to 90, if `has_pitch` is set.
    pub pitch: f32,
    pub has_yaw: vxr_bool,
    pub has_pitch: vxr_bool,
    /// Jumps, swims up, climbs or flies up.
    pub jump: vxr_bool,
    /// Crouches, dives or flies down.
    pub sneak: vxr_bool,
    /// Starts a sprint, which goes on after this is let go.
    pub sprint: vxr_bool,
    pub reserved: [u8; 3],
}

/// What happened to a body in a tick.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_step_events {
    pub struct_size: u32,
    /// The unknown section, if `waiting` is set.
    pub waiting_for: vxr_section_pos,
    /// The blocks that it fell, if `landed` is set.
    pub fall: f64,
    pub jumped: vxr_bool,
    pub landed: vxr_bool,
    pub hit_wall: vxr_bool,
    pub hit_ceiling: vxr_bool,
    pub entered_water: vxr_bool,
    pub entered_lava: vxr_bool,
    /// The edge of the coordinate range stopped it.
    pub at_limit: vxr_bool,
    /// The tick needs a section that is unknown. The body has turned, and nothing else.
    pub waiting: vxr_bool,
}

records!(vxr_input, vxr_step_events);

impl vxr_input {
    pub fn input(self) -> Result<Input> {
        check_reserved(&self.reserved)?;
        let mut input = Input::new().forward(self.forward).strafe(self.strafe);
        (input.jump, input.sneak, input.sprint) =
            (self.jump != 0, self.sneak != 0, self.sprint != 0);
        input.yaw = (self.has_yaw != 0).then_some(self.yaw);
        input.pitch = (self.has_pitch != 0).then_some(self.pitch);
        Ok(input)
    }
}

impl From<StepEvents> for vxr_step_events {
    fn from(events: StepEvents) -> Self {
        Self {
            struct_size: 0,
            waiting_for: events.waiting.unwrap_or_default().into(),
            fall: events.landed.unwrap_or_default(),
            jumped: events.jumped.into(),
            landed: events.landed.is_some().into(),
            hit_wall: events.hit_wall.into(),
            hit_ceiling: events.hit_ceiling.into(),
            entered_water: events.entered_water.into(),
            entered_lava: events.entered_lava.into(),
            at_limit: events.at_limit.into(),
            waiting: events.waiting.is_some().into(),
        }
    }
}

/// A place for the events of `count` steps, which C may do without.
pub unsafe fn optional_events(
    events: *mut vxr_step_events,
    count: usize,
    stride: usize,
) -> Result<Records<vxr_step_events>> {
    Records::array("events", events, if events.is_null() { 0 } else { count }, stride)
}

/// Moves a body by one tick. `events` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_step(
    world: *mut vxr_world,
    id: u64,
    input: *const vxr_input,
    events: *mut vxr_step_events,
) -> vxr_result {
    writing(world, |world| {
        let input = record("input", input)?.input()?;
        Records::optional("events", events)?.set(world.step(BodyId(id), &input)?)
    })
}

/// Moves `count` bodies by one tick, on the world's threads: all of them, or on an error none.
/// Each array has an item for each body; `events` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_step_all(
    world: *mut vxr_world,
    count: usize,
    ids: *const u64,
    inputs: *const vxr_input,
    input_stride: usize,
    events: *mut vxr_step_events,
    event_stride: usize,
) -> vxr_result {
    writing(world, |world| {
        let ids = slice("ids", ids, count)?.iter().copied().map(BodyId);
        let inputs = record_array("inputs", (inputs, count, input_stride), vxr_input::input)?;
        let out = optional_events(events, count, event_stride)?;
        out.fill(world.step_all(&Vec::from_iter(ids.zip(inputs)))?).map(drop)
    })
}

/// Plays `count` sequences of inputs from one start, on the world's threads, for a bot that
/// searches. It changes nothing. The sequences lie end to end in `inputs`, and `lengths` has the
/// ticks of each. `ends` gets where each leads, and the optional `events` all that happened on the
/// way. A sequence stops early at an unknown section.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_play(
    world: *const vxr_world,
    start: *const vxr_body,
    count: usize,
    lengths: *const u32,
    inputs: *const vxr_input,
    input_stride: usize,
    ends: *mut vxr_body,
    end_stride: usize,
    events: *mut vxr_step_events,
    event_stride: usize,
) -> vxr_result {
    reading(world, |world| {
        let lengths = slice("lengths", lengths, count)?.iter().map(|&length| length as usize);
        let ticks = lengths.clone().fold(0, usize::saturating_add);
        let inputs = record_array("inputs", (inputs, ticks, input_stride), vxr_input::input)?;
        let ends = Records::array("ends", ends, count, end_stride)?;
        let events = optional_events(events, count, event_stride)?;
        let mut rest = &inputs[..];
        let sequences = Vec::from_iter(lengths.filter_map(|length| rest.split_off(..length)));
        let playouts = world.play(&record("start", start)?.body()?, &sequences)?;
        ends.fill(playouts.iter().map(|playout| &playout.body))?;
        events.fill(playouts.iter().map(|playout| playout.events)).map(drop)
    })
}
