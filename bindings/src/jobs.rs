//! Jobs as bytes, for workers.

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
    pub fn take_job(&mut self) -> Result<Option<RawJob>> {
        Ok(self.get_mut().take_jobs(1)?.pop().map(RawJob))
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
