//! Saves, as lists of records.

use voxrt::storage::{MemoryStorage, Record};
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

impl From<RawRecords> for MemoryStorage {
    fn from(records: RawRecords) -> Self {
        let mut storage = Self::new();
        storage.extend(records.0);
        storage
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

    pub fn save(&mut self) -> Result<RawRecords> {
        let mut storage = MemoryStorage::new();
        self.get_mut().save(&mut storage)?;
        Ok(RawRecords(storage.records("")))
    }

    pub fn load(&mut self, records: RawRecords) -> Result {
        Ok(self.get_mut().load(&mut MemoryStorage::from(records))?)
    }
}
