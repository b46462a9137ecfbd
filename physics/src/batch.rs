//! Many bodies, or many futures of one body, in one call.

use crate::error::{Result, length};
use crate::internal::{InputExt, StepEventsExt};
use crate::{Body, Input, Scene, StepEvents, tick};

/// The fewest bodies, and the fewest sequences, that are worth handing to another thread.
pub(crate) const BODIES_PER_TASK: usize = 64;
const SEQUENCES_PER_TASK: usize = 4;

/// Where one sequence of inputs leads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playout {
    /// The body at the end.
    pub body: Body,
    /// The ticks played: all, unless the body had to wait for an unknown section.
    pub ticks: usize,
    /// All that happened on the way, summed up.
    pub events: StepEvents,
}

impl Scene<'_> {
    /// Moves each body by one tick, under the input with its index. Bodies pass through each other.
    ///
    /// Called inside a rayon pool, it shares the work among that pool's threads. Anywhere else it
    /// stays on the calling thread. The results are the same.
    ///
    /// # Errors
    /// If the lists differ in length, or any input is out of range. No body has then moved.
    pub fn step_all(&self, bodies: &mut [Body], inputs: &[Input]) -> Result<Vec<StepEvents>> {
        length("inputs", inputs.len(), bodies.len())?;
        for (index, input) in inputs.iter().enumerate() {
            input.check().map_err(|error| error.at(index))?;
        }
        Ok(map_mut(bodies, BODIES_PER_TASK, |index, body| tick::run(self, body, &inputs[index])))
    }

    /// Plays each sequence of inputs from the same start, for a bot that searches.
    ///
    /// It uses threads as [`Self::step_all`] does.
    ///
    /// # Errors
    /// If any input is out of range. The error's index is that of its sequence.
    pub fn play(&self, start: &Body, sequences: &[impl AsRef<[Input]>]) -> Result<Vec<Playout>> {
        let mut sequences: Vec<&[Input]> = sequences.iter().map(AsRef::as_ref).collect();
        for (index, inputs) in sequences.iter().enumerate() {
            inputs.iter().try_for_each(Input::check).map_err(|error| error.at(index))?;
        }
        Ok(map_mut(&mut sequences, SEQUENCES_PER_TASK, |_, inputs| self.play_one(start, inputs)))
    }

    fn play_one(&self, start: &Body, inputs: &[Input]) -> Playout {
        let mut playout = Playout { body: *start, ticks: 0, events: StepEvents::default() };
        for input in inputs {
            playout.events = playout.events.merged(tick::run(self, &mut playout.body, input));
            if playout.events.waiting.is_some() {
                break;
            }
            playout.ticks += 1;
        }
        playout
    }
}

/// Maps items in order. No thread is handed fewer than `per_task` of them.
#[cfg_attr(target_family = "wasm", allow(unused_variables))]
pub(crate) fn map_mut<T: Send, R: Send>(
    items: &mut [T],
    per_task: usize,
    work: impl Fn(usize, &mut T) -> R + Sync,
) -> Vec<R> {
    let work = |(index, item)| work(index, item);
    // Outside a pool, rayon would start its global one.
    #[cfg(not(target_family = "wasm"))]
    if rayon::current_thread_index().is_some() {
        use rayon::prelude::*;
        return items.par_iter_mut().enumerate().with_min_len(per_task).map(work).collect();
    }
    items.iter_mut().enumerate().map(work).collect()
}
