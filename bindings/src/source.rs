//! A world's source, whose requests the JavaScript answers from a storage and a generator.

use std::cell::RefCell;
use std::time::Duration;

use voxrt::internal::BaseExt;
use voxrt::internal::BuilderExt;
use voxrt::internal::CommitsExt;
use voxrt::internal::OpeningExt;
use voxrt::internal::StreamingExt;
use voxrt::internal::{Answer, ColumnData, OPENING_PREFIXES, Pace, Request};
use voxrt::storage::StorageError;
use voxrt::{Base, Section};
use wasm_bindgen::prelude::*;

use crate::convert::section;
use crate::error::{Error, Result};
use crate::home::{Home, RawWorld};
use crate::saves::RawRecords;
use crate::world::{RawBuilder, status_number};

#[wasm_bindgen(raw_module = "../src/alarm.js")]
extern "C" {
    /// Says that the world with this number has been edited.
    fn wake(number: u32);
}

#[wasm_bindgen]
pub fn opening_prefixes() -> Vec<String> {
    OPENING_PREFIXES.map(String::from).into()
}

/// A request, and for a load, the sections that have been generated for it so far.
#[wasm_bindgen]
pub struct RawRequest(Request, Option<Vec<Section>>);

#[wasm_bindgen]
impl RawRequest {
    /// For a load, the x and z of its column and the range of its sections. Empty for a commit.
    pub fn wanted(&self) -> Vec<i32> {
        let Request::Load(load) = &self.0 else { return Vec::new() };
        vec![load.column.x, load.column.z, load.generated.start, load.generated.end]
    }

    /// What the keys of a load start with, or the key that guards a commit.
    pub fn key(&self) -> String {
        match &self.0 {
            Request::Load(load) => load.prefix(),
            Request::Commit(commit) => commit.guard_key(),
        }
    }

    pub fn needs(&self, key: &str) -> bool {
        matches!(&self.0, Request::Load(load) if load.needs(key))
    }

    pub fn add_section(
        &mut self,
        palette: &[u32],
        indices: Option<Box<[u16]>>,
        longs: Option<Box<[u64]>>,
    ) -> Result {
        self.1.get_or_insert_default().push(section(palette, indices, longs)?);
        Ok(())
    }

    /// Why a commit may not go ahead, if it may not.
    pub fn refusal(&self, guard: Option<Vec<u8>>) -> Option<String> {
        let Request::Commit(commit) = &self.0 else { return None };
        commit.check(guard.as_deref()).err().map(|error| error.to_string())
    }

    pub fn take_puts(&mut self) -> RawRecords {
        let Request::Commit(commit) = &mut self.0 else { return RawRecords::new() };
        RawRecords(std::mem::take(&mut commit.puts))
    }

    pub fn take_deletes(&mut self) -> Vec<String> {
        let Request::Commit(commit) = &mut self.0 else { return Vec::new() };
        std::mem::take(&mut commit.deletes)
    }
}

#[wasm_bindgen]
impl RawWorld {
    /// `number` is what the world's edits are announced under.
    pub fn begin_opening(
        builder: RawBuilder,
        records: RawRecords,
        seed: Option<u64>,
        has_generator: bool,
        number: u32,
    ) -> Result<RawWorld> {
        let without_seed = || if has_generator { Base::requested() } else { Base::saved() };
        let mut world =
            builder.0.begin_opening(records.0, &seed.map_or_else(without_seed, Base::seed))?;
        world.on_edit(move || wake(number));
        Ok(Self(Home::Own(RefCell::new(world).into())))
    }

    pub fn finish_opening(&mut self) -> Result {
        Ok(self.get_mut().finish_opening()?)
    }

    /// The budget is in milliseconds, and may be infinite. Only then does `retries` count.
    pub fn stream(&mut self, budget: f64, retries: bool) {
        let budget = Duration::try_from_secs_f64(budget / 1000.0);
        self.get_mut().stream(budget.map_or(Pace::Whole { retries }, Pace::Frame));
    }

    pub fn source_status(&mut self) -> u32 {
        status_number(self.get_mut().source_status())
    }

    pub fn take_source_error(&mut self) -> Option<JsValue> {
        self.get_mut().take_source_error().map(|error| Error::from(error).into())
    }

    pub fn take_request(&mut self) -> Option<RawRequest> {
        self.get_mut().take_request().map(|request| RawRequest(request, None))
    }

    /// Answers a request. `records` are what a load has found.
    pub fn answer(&mut self, RawRequest(request, sections): RawRequest, records: RawRecords) {
        self.get_mut().answer(match request {
            Request::Load(load) => {
                Answer::Loaded(load.column, Ok(ColumnData { records: records.0, sections }))
            }
            Request::Commit(_) => Answer::Committed(Ok(())),
        });
    }

    pub fn fail(&mut self, request: RawRequest, why: String, is_refusal: bool) {
        let error = if is_refusal { StorageError::Refused(why) } else { StorageError::Failed(why) };
        self.get_mut().answer(match request.0 {
            Request::Load(load) => Answer::Loaded(load.column, Err(error)),
            Request::Commit(_) => Answer::Committed(Err(error)),
        });
    }

    pub fn edit_mark(&self) -> f64 {
        self.get().edit_mark() as f64
    }

    pub fn has_committed(&self, mark: f64) -> bool {
        self.get().has_committed(mark as u64)
    }

    pub fn start_commit(&mut self, is_whole: bool) {
        self.get_mut().start_commit(if is_whole { usize::MAX } else { Pace::SECTIONS_IN_A_FRAME });
    }

    /// Why the last commit failed. With `is_told`, no update will report it again.
    pub fn save_failure(&mut self, is_told: bool) -> Option<JsValue> {
        let world = &mut *self.get_mut();
        if is_told {
            world.take_commit_error();
        }
        world.save_failure().map(|error| Error::from(error.clone()).into())
    }

    pub fn unsaved(&self) -> usize {
        self.get().unsaved()
    }

    pub fn seed(&self) -> Option<u64> {
        self.get().terrain().map(|terrain| terrain.seed())
    }

    pub fn spawn(&self) -> Vec<f64> {
        self.get().spawn().into()
    }

    pub fn set_spawn(&mut self, x: f64, y: f64, z: f64) -> Result {
        Ok(self.get_mut().set_spawn([x, y, z])?)
    }
}
