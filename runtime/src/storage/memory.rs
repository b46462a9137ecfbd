//! Records that last as long as the program.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Record, Storage, Stored};

/// Records in memory. Clones share them, so keep one to open the world again.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage(Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl MemoryStorage {
    /// No records.
    pub fn new() -> Self {
        Self::default()
    }

    /// The records whose keys start with `prefix`, sorted.
    pub fn records(&self, prefix: &str) -> Vec<Record> {
        let values = self.values();
        let found =
            values.range(prefix.to_owned()..).take_while(|(key, _)| key.starts_with(prefix));
        found.map(|(key, value)| Record { key: key.clone(), value: value.clone() }).collect()
    }

    fn values(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn get(&mut self, key: &str) -> Stored<Option<Vec<u8>>> {
        Ok(self.values().get(key).cloned())
    }

    fn list(&mut self, prefix: &str) -> Stored<Vec<String>> {
        let values = self.values();
        let keys = values.range(prefix.to_owned()..).map(|(key, _)| key);
        Ok(keys.take_while(|key| key.starts_with(prefix)).cloned().collect())
    }

    fn commit(&mut self, puts: &[Record], deletes: &[String]) -> Stored {
        let mut values = self.values();
        values.extend(puts.iter().map(|record| (record.key.clone(), record.value.clone())));
        for key in deletes {
            values.remove(key);
        }
        Ok(())
    }
}
