//! A topic file as it is written, and its expansion into ticks.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use voxrt_core::BlockBox;
use voxrt_physics::{Body, BodyState, Input, Keys, Rules};

use crate::blocks::BlockList;
use crate::error::Fallible;
use crate::{Checkpoint, Fill, Scenario, Suite, Tick};

#[derive(Deserialize)]
pub(crate) struct Topic<'a> {
    /// Each is a [`Recording`]. They are read one by one, so that a bad one fails alone.
    #[serde(borrow)]
    pub scenarios: Vec<&'a RawValue>,
}

/// A scenario as it is written.
#[derive(Deserialize)]
pub(crate) struct Recording {
    id: String,
    rules: Rules,
    #[serde(default)]
    unchanged_in_26_2: bool,
    world: World,
    start: Start,
    script: Vec<Segment>,
    checkpoints: Vec<Checkpoint>,
}

#[derive(Deserialize)]
struct World {
    #[serde(default)]
    fast_lava: bool,
    blocks: Vec<Placement>,
}

#[derive(Deserialize)]
struct Placement {
    block: String,
    at: Option<[i32; 3]>,
    from: Option<[i32; 3]>,
    to: Option<[i32; 3]>,
}

#[derive(Deserialize)]
struct Start {
    #[serde(default)]
    previous_keys: Vec<String>,
    /// Fields of [`BodyState`]. Kept as values, each `f32` is read as an `f64` and then rounded.
    #[serde(flatten)]
    state: Map<String, Value>,
}

/// Some ticks for which the same keys are held.
#[derive(Deserialize)]
struct Segment {
    ticks: usize,
    #[serde(default)]
    keys: Vec<String>,
    #[serde(default)]
    set: Overrides,
}

/// What is changed before the first tick of a segment.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Overrides {
    yaw: Option<f64>,
    pitch: Option<f64>,
    velocity: Option<[f64; 3]>,
    frozen_ticks: Option<u32>,
}

impl Recording {
    pub fn expand(self, blocks: &BlockList, most_ticks: usize) -> Fallible<Scenario> {
        let start = self.start_body()?;
        let mut ticks = self.ticks(&start, most_ticks)?;
        self.add_checkpoints(&mut ticks)?;
        let mut rules = vec![self.rules];
        if self.unchanged_in_26_2 && self.rules != Rules::Java26_2 {
            rules.push(Rules::Java26_2);
        }
        let fills = self.fills(blocks)?;
        Ok(Scenario { id: self.id, rules, fast_lava: self.world.fast_lava, fills, start, ticks })
    }

    fn start_body(&self) -> Fallible<Body> {
        let mut state = BodyState::deserialize(&self.start.state)?;
        let held = input_of(&self.start.previous_keys)?;
        state.rules = self.rules;
        state.jump_held = held.jump;
        state.sneak_held = held.sneak;
        Ok(state.try_into()?)
    }

    fn ticks(&self, start: &Body, most: usize) -> Fallible<Vec<Tick>> {
        let mut ticks = Vec::new();
        let mut look = start.look();
        // These wait for the next tick, since a segment may have none.
        let mut set_velocity = None;
        let mut set_frozen_ticks = None;
        for segment in &self.script {
            if segment.ticks > most - ticks.len() {
                return Err(format!("a folder may have at most {} ticks", Suite::MAX_TICKS).into());
            }
            let set = &segment.set;
            look.yaw = set.yaw.map_or(look.yaw, |yaw| yaw as f32);
            look.pitch = set.pitch.map_or(look.pitch, |pitch| pitch as f32);
            set_velocity = set.velocity.or(set_velocity);
            set_frozen_ticks = set.frozen_ticks.or(set_frozen_ticks);
            let input = input_of(&segment.keys)?.yaw(look.yaw).pitch(look.pitch);
            for _ in 0..segment.ticks {
                ticks.push(Tick {
                    set_velocity: set_velocity.take(),
                    set_frozen_ticks: set_frozen_ticks.take(),
                    input,
                    expected: Vec::new(),
                });
            }
        }
        Ok(ticks)
    }

    fn add_checkpoints(&self, ticks: &mut [Tick]) -> Fallible<()> {
        if self.checkpoints.is_empty() {
            return Err("it has no checkpoints".into());
        }
        let last = ticks.len();
        for checkpoint in &self.checkpoints {
            let number = checkpoint.tick;
            if !(1..=last).contains(&number) {
                let reason = format!(
                    "a checkpoint is at tick {number}, but the script has ticks 1 to {last}"
                );
                return Err(reason.into());
            }
            ticks[number - 1].expected.push(checkpoint.clone());
        }
        Ok(())
    }

    fn fills(&self, blocks: &BlockList) -> Fallible<Vec<Fill>> {
        let mut fills = Vec::new();
        let mut sections = 0;
        for placement in &self.world.blocks {
            let fill = placement.to_fill(blocks)?;
            sections += BlockBox::new(fill.from, fill.to).checked()?.section_count();
            if sections > Suite::MAX_SECTIONS as u128 {
                return Err(format!("its blocks span over {} sections", Suite::MAX_SECTIONS).into());
            }
            fills.push(fill);
        }
        Ok(fills)
    }
}

impl Placement {
    fn to_fill(&self, blocks: &BlockList) -> Fallible<Fill> {
        let name = &self.block;
        let block =
            blocks.name_in_pack(name).ok_or_else(|| format!("blocks.json has no `{name}`"))?;
        match (self.at, self.from, self.to) {
            (Some(cell), None, None) => Ok(Fill { block, from: cell, to: cell }),
            (None, Some(from), Some(to)) => Ok(Fill { block, from, to }),
            _ => Err(format!("give `{name}` either `at`, or `from` and `to`").into()),
        }
    }
}

fn input_of(keys: &[String]) -> Fallible<Input> {
    Ok(keys.join(" ").parse::<Keys>()?.into())
}
