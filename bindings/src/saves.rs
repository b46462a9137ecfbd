//! Saves, as lists of records.

use voxrt::internal::RestoringExt;
use voxrt::internal::SavePlan;
use voxrt::internal::SavingExt;
use voxrt::storage::Record;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::home::RawWorld;

#[wasm_bindgen]
#[derive(Default)]
pub struct RawRecords(pub(crate) Vec<Record>);

#[wasm_bindgen]
impl RawRecords {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(&mut self, key: String, value: Vec<u8>) {
        self.0.push(Record { key, value });
    }

    pub fn last_key(&self) -> Option<String> {
        self.0.last().map(|record| record.key.clone())
    }

    pub fn pop(&mut self) -> Vec<u8> {
        self.0.pop().map(|record| record.value).unwrap_or_default()
    }
}

#[wasm_bindgen]
pub struct RawPlan(SavePlan);

#[wasm_bindgen]
impl RawPlan {
    pub fn take_puts(&mut self) -> RawRecords {
        RawRecords(std::mem::take(&mut self.0.puts))
    }

    pub fn take_deletes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.0.deletes)
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn section_bytes(&self, x: i32, y: i32, z: i32) -> Option<Vec<u8>> {
        self.get().section_bytes([x, y, z])
    }

    pub fn load_section_bytes(&mut self, x: i32, y: i32, z: i32, bytes: &[u8]) -> Result {
        Ok(self.get_mut().load_section_bytes([x, y, z], bytes)?)
    }

    /// `own` is all that the world's own storage holds, if it has one.
    pub fn save_records(&mut self, own: RawRecords) -> RawRecords {
        RawRecords(self.get_mut().save_records(own.0))
    }

    pub fn plan_save(&mut self, own: RawRecords, other: RawRecords) -> Result<RawPlan> {
        Ok(RawPlan(self.get_mut().plan_save(own.0, other.0)?))
    }

    pub fn load(&mut self, records: RawRecords) -> Result {
        Ok(self.get_mut().load_records(records.0)?)
    }
}
