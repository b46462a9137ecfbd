//! A topic file as it is written, and its expansion into ticks.

use std::error::Error;

use serde::Deserialize;
use serde_json::{Map, Value};
use voxrt_core::BlockBox;

use super::pack::Blocks;
use super::{Checkpoint, Fill, Scenario, Suite, Tick};
use crate::{Body, BodyState, Input, Keys, Rules};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
pub(super) struct Topic {
    pub scenarios: Vec<Recorded>,
}

#[derive(Deserialize)]
pub(super) struct Recorded {
    pub id: String,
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

#[derive(Deserialize)]
struct Segment {
    ticks: usize,
    #[serde(default)]
    keys: Vec<String>,
    #[serde(default)]
    set: Overrides,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Overrides {
    yaw: Option<f64>,
    pitch: Option<f64>,
    velocity: Option<[f64; 3]>,
    frozen_ticks: Option<u32>,
}

impl Recorded {
    pub fn expand(&self, blocks: &Blocks, most_ticks: usize) -> Result<Scenario> {
        let start = self.start_body()?;
        let mut ticks = self.ticks(start, most_ticks)?;
        if self.checkpoints.is_empty() {
            return Err("it has no checkpoints".into());
        }
        for checkpoint in &self.checkpoints {
            let (number, last) = (checkpoint.tick, ticks.len());
            let tick = ticks.get_mut(number.wrapping_sub(1)).ok_or_else(|| {
                format!("a checkpoint is at tick {number}, but the script has ticks 1 to {last}")
            })?;
            tick.expected.push(checkpoint.clone());
        }
        let mut rules = vec![self.rules];
        if self.unchanged_in_26_2 && self.rules != Rules::Java26_2 {
            rules.push(Rules::Java26_2);
        }
        let (id, fast_lava) = (self.id.clone(), self.world.fast_lava);
        Ok(Scenario { id, rules, fast_lava, fills: self.fills(blocks)?, start, ticks })
    }

    fn start_body(&self) -> Result<Body> {
        let mut state = BodyState::deserialize(&self.start.state)?;
        let held = input_of(&self.start.previous_keys)?;
        (state.rules, state.jump_held, state.sneak_held) = (self.rules, held.jump, held.sneak);
        Ok(state.try_into()?)
    }

    fn ticks(&self, start: Body, most: usize) -> Result<Vec<Tick>> {
        let (mut ticks, mut yaw, mut pitch) = (Vec::new(), start.yaw, start.pitch);
        let (mut set_velocity, mut set_frozen_ticks) = (None, None);
        for Segment { ticks: count, keys, set } in &self.script {
            if *count > most - ticks.len() {
                return Err(format!("a folder may have at most {} ticks", Suite::MAX_TICKS).into());
            }
            yaw = set.yaw.map_or(yaw, |yaw| yaw as f32);
            pitch = set.pitch.map_or(pitch, |pitch| pitch as f32);
            set_velocity = set.velocity.or(set_velocity);
            set_frozen_ticks = set.frozen_ticks.or(set_frozen_ticks);
            let input = input_of(keys)?.yaw(yaw).pitch(pitch);
            ticks.extend((0..*count).map(|_| Tick {
                set_velocity: set_velocity.take(),
                set_frozen_ticks: set_frozen_ticks.take(),
                input,
                expected: Vec::new(),
            }));
        }
        Ok(ticks)
    }

    fn fills(&self, blocks: &Blocks) -> Result<Vec<Fill>> {
        let mut sections = 0;
        let fill = |placement: &Placement| {
            let name = &placement.block;
            let block =
                blocks.pack_name(name).ok_or_else(|| format!("blocks.json has no `{name}`"))?;
            let (from, to) = match (placement.at, placement.from, placement.to) {
                (Some(at), None, None) => (at, at),
                (None, Some(from), Some(to)) => (from, to),
                _ => return Err(format!("give `{name}` either `at`, or `from` and `to`").into()),
            };
            sections += BlockBox::new(from, to).checked()?.section_count();
            if sections > Suite::MAX_SECTIONS as u128 {
                return Err(format!("its blocks span over {} sections", Suite::MAX_SECTIONS).into());
            }
            Ok(Fill { block, from, to })
        };
        self.world.blocks.iter().map(fill).collect()
    }
}

fn input_of(keys: &[String]) -> Result<Input> {
    Ok(keys.join(" ").parse::<Keys>()?.into())
}
