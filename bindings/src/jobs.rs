//! Jobs as bytes, for workers.

use js_sys::{ArrayBuffer, Uint8Array};
use voxrt::internal::JobsExt;
use voxrt::{Job, JobResult, JobRunner, Ticket};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::home::RawWorld;

#[wasm_bindgen]
pub struct RawJob(Job);

#[wasm_bindgen]
impl RawJob {
    pub fn ticket(&self) -> f64 {
        self.0.ticket().0 as f64
    }

    pub fn is_urgent(&self) -> bool {
        self.0.is_urgent()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// Its bytes in `spare` if they fit, and else in a new buffer that later jobs may fit in too.
    /// A new buffer's pages cost more than the copy does.
    pub fn to_buffer(&self, spare: Option<ArrayBuffer>) -> Uint8Array {
        let bytes = self.0.to_bytes();
        let length = bytes.len() as u32;
        let buffer = spare.filter(|spare| spare.byte_length() >= length);
        let buffer = buffer.unwrap_or_else(|| ArrayBuffer::new(length.next_power_of_two()));
        let view = Uint8Array::new_with_byte_offset_and_length(&buffer, 0, length);
        view.copy_from(&bytes);
        view
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct RawRunner(JobRunner);

#[wasm_bindgen]
impl RawRunner {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn run(&mut self, job: &[u8]) -> Result<Vec<u8>> {
        Ok(self.0.run_bytes(job)?)
    }
}

#[wasm_bindgen]
impl RawWorld {
    /// With `if_urgent`, it takes one only where that may be urgent.
    pub fn take_job(&mut self, if_urgent: bool) -> Result<Option<RawJob>> {
        let world = &mut *self.get_mut();
        let limit = usize::from(!if_urgent || world.may_have_urgent_job());
        Ok(world.take_jobs(limit)?.pop().map(RawJob))
    }

    pub fn finish_job(&mut self, result: &[u8]) -> Result<bool> {
        Ok(self.get_mut().finish_job(JobResult::from_bytes(result)?))
    }

    pub fn cancel_job(&mut self, ticket: f64) -> bool {
        self.get_mut().cancel_job(Ticket(ticket as u64))
    }

    /// Runs and finishes a job on this thread, with no bytes in between.
    pub fn run_job(&mut self, job: &RawJob, runner: &mut RawRunner) {
        self.get_mut().finish_job(runner.0.run(&job.0));
    }
}
