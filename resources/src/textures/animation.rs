//! The frames of an animated texture, and which of them shows at a tick.

use crate::files::Fault;
use crate::files::json::{self, Value};
use crate::limits::MAX_TEXTURES;

/// What the section `animation` of a `.mcmeta` file says.
pub struct AnimationOptions {
    /// The width and the height of a frame.
    size: [Option<usize>; 2],
    ticks_per_frame: u32,
    /// The frames to show, each with its own ticks. Without them, all are shown in order.
    steps: Option<Vec<(usize, Option<u32>)>>,
    blends: bool,
}

/// When each frame shows. A still texture has none.
#[derive(Default)]
pub struct Timeline {
    /// Each frame that is shown, with the tick at which it ends.
    steps: Vec<(usize, u64)>,
    blends: bool,
}

/// What shows at one tick: a frame, blended so many 256ths of the way to another.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Moment {
    pub frame: usize,
    pub next: usize,
    pub blend: u16,
}

impl AnimationOptions {
    pub fn read(value: &Value) -> Result<Self, Fault> {
        let positive = |value: &Value| Ok(json::whole(value, 1, i32::MAX)? as u32);
        let index = |value: &Value| Ok(json::whole(value, 0, i32::MAX)? as usize);
        let step = |step: &Value| match step {
            Value::Object(_) => {
                Ok((json::required(step, "index", index)?, json::optional(step, "time", positive)?))
            }
            _ => Ok((index(step)?, None)),
        };
        let length =
            |key| Ok::<_, Fault>(json::optional(value, key, positive)?.map(|it| it as usize));
        Ok(Self {
            size: [length("width")?, length("height")?],
            ticks_per_frame: json::optional(value, "frametime", positive)?.unwrap_or(1),
            steps: json::optional(value, "frames", |steps| {
                json::list(steps)?.iter().map(step).collect()
            })?,
            blends: json::optional(value, "interpolate", json::flag)?.unwrap_or(false),
        })
    }

    /// The width and the height of a frame in an image, which has its frames row by row.
    pub fn frame_size(&self, [width, height]: [usize; 2]) -> Result<[usize; 2], Fault> {
        let [frame_width, frame_height] = match self.size {
            [None, None] => [width.min(height); 2],
            [own_width, own_height] => [own_width.unwrap_or(width), own_height.unwrap_or(height)],
        };
        if width % frame_width != 0 || height % frame_height != 0 {
            return Err(format!(
                "its image of {width}×{height} is no whole number of frames of {frame_width}×{frame_height}"
            ));
        }
        if (width / frame_width) * (height / frame_height) > MAX_TEXTURES {
            return Err(format!("its image has more than {MAX_TEXTURES} frames"));
        }
        Ok([frame_width, frame_height])
    }

    /// As in the game, a step whose frame the image lacks is left out.
    pub fn timeline(&self, frames: usize) -> Timeline {
        let all = || (0..frames).map(|frame| (frame, None)).collect();
        let mut end = 0;
        let mut steps = Vec::new();
        for (frame, ticks) in self.steps.clone().unwrap_or_else(all) {
            if frame < frames {
                end += u64::from(ticks.unwrap_or(self.ticks_per_frame));
                steps.push((frame, end));
            }
        }
        Timeline { steps, blends: self.blends }
    }
}

impl Timeline {
    pub fn is_still(&self) -> bool {
        self.steps.len() < 2
    }

    /// The greatest number of a frame that it shows.
    pub fn last_frame(&self) -> usize {
        self.steps.iter().map(|&(frame, _)| frame).max().unwrap_or(0)
    }

    pub fn at(&self, tick: u64) -> Moment {
        let Some(&(_, length)) = self.steps.last() else { return Moment::default() };
        let tick = tick % length;
        let step = self.steps.partition_point(|&(_, end)| end <= tick);
        let (frame, end) = self.steps[step];
        let next = self.steps[(step + 1) % self.steps.len()].0;
        let start = step.checked_sub(1).map_or(0, |before| self.steps[before].1);
        let blend = ((tick - start) * 256 / (end - start)) as u16;
        if self.blends && next != frame && blend > 0 {
            Moment { frame, next, blend }
        } else {
            Moment { frame, next: frame, blend: 0 }
        }
    }
}
