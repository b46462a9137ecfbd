//! The rules that a server enforces and a client predicts, which must be one piece of code.

use glam::DVec3;
use voxrt_core::{BlockBox, BlockPos, SectionPos};
use voxrt_physics::internal::{BodyExt, InputExt};
use voxrt_physics::{Body, Look, StepEvents};
use voxrt_runtime::World;

use crate::NetError;
use crate::error::Result;
use crate::limits::{MAX_CHAT, MAX_CUSTOM_BYTES, MAX_NAME};
use crate::protocol::Control;

/// The upward speed of an ordinary jump, in blocks a tick.
const TAKE_OFF_SPEED: f64 = 0.42;
/// The cells beyond a body and its velocity that a tick may read: for a step up, for a tick's
/// acceleration, and for shapes that leave their cells.
const TICK_MARGIN: f64 = 3.0;
/// A faster body does not wait for the cells further off than this, which the smallest view may never
/// hold. If the client lacks them, the server corrects it.
const MAX_AWAITED_REACH: f64 = 16.0;

/// Moves a body by one control. One that waits only turns it.
pub fn step(world: &World, body: &mut Body, control: &Control, waits: bool) -> Result<StepEvents> {
    let input = control.input();
    input.check()?;
    if control.has(Control::TOGGLE_FLIGHT) && body.may_fly {
        body.edit(|body| {
            body.flying = !body.flying;
            // Touching the ground ends flight, so a take-off hops.
            if body.flying && body.on_ground {
                body.velocity[1] = body.velocity[1].max(TAKE_OFF_SPEED);
            }
        })?;
    }
    if waits {
        body.set_look(Look { yaw: control.yaw, pitch: control.pitch })?;
        return Ok(StepEvents::default());
    }
    Ok(world.scene().step(body, &input)?)
}

/// The cells that a body's next tick may read.
pub fn surroundings(body: &Body) -> BlockBox {
    let (min, max) = body.bounds();
    let margin =
        DVec3::from(body.velocity).abs().min(DVec3::splat(MAX_AWAITED_REACH)) + TICK_MARGIN;
    let corners = [DVec3::from(min) - margin, DVec3::from(max) + margin];
    BlockBox::new(BlockPos::containing(corners[0].into()), BlockPos::containing(corners[1].into()))
}

/// The sections of [`surroundings`] that a server has to send.
pub fn needed_sections(world: &World, body: &Body) -> impl Iterator<Item = SectionPos> + use<> {
    let height = world.map().height();
    let is_sent = move |pos: &SectionPos| pos.checked().is_ok() && height.contains(&pos.origin().y);
    surroundings(body).sections().filter(is_sent)
}

/// A name without the spaces around it, if it is one that can be shown.
pub fn clean_name<'a>(what: &str, name: &'a str) -> Result<&'a str> {
    clean_text(&format!("the name of a {what}"), name, MAX_NAME)
}

/// A line of chat without the spaces around it, if it is one that can be shown.
pub fn clean_chat(text: &str) -> Result<&str> {
    clean_text("a line of chat", text, MAX_CHAT)
}

pub fn check_custom(bytes: &[u8]) -> Result {
    if bytes.len() > MAX_CUSTOM_BYTES {
        let problem =
            format!("a game's message can have {MAX_CUSTOM_BYTES} bytes, not {}", bytes.len());
        return Err(NetError::Invalid(problem));
    }
    Ok(())
}

fn clean_text<'a>(what: &str, text: &'a str, most: usize) -> Result<&'a str> {
    let text = text.trim();
    let length = text.chars().count();
    if !(1..=most).contains(&length) {
        return Err(NetError::Invalid(format!(
            "{what} must have 1 to {most} characters, not {length}"
        )));
    }
    if text.chars().any(|character| character.is_control() || changes_direction(character)) {
        return Err(NetError::Invalid(format!("{what} must have no control characters")));
    }
    Ok(text)
}

/// Whether a character turns the text after it around, which would let one player write in
/// another's line.
fn changes_direction(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
