//! A storage that tests can make fail.

use std::sync::{Arc, Mutex, MutexGuard};

use voxrt_runtime::storage::*;

/// Clones share their records and their switches.
#[derive(Clone, Default)]
pub struct Disk {
    pub records: MemoryStorage,
    switches: Arc<Mutex<Switches>>,
}

#[derive(Default)]
pub struct Switches {
    pub is_full: bool,
    pub is_unreadable: bool,
    /// Every key that has been put, in order.
    pub written: Vec<String>,
}

impl Disk {
    pub fn switches(&self) -> MutexGuard<'_, Switches> {
        self.switches.lock().unwrap()
    }

    fn check_readable(&self) -> Result<(), StorageError> {
        match self.switches().is_unreadable {
            true => Err(StorageError::Failed("the disk cannot be read".into())),
            false => Ok(()),
        }
    }
}

impl Storage for Disk {
    fn get(&mut self, key: &str) -> Result<Option<Vec<u8>>, StorageError> {
        self.check_readable()?;
        self.records.get(key)
    }

    fn list(&mut self, prefix: &str) -> Result<Vec<String>, StorageError> {
        self.check_readable()?;
        self.records.list(prefix)
    }

    fn commit(&mut self, puts: &[Record], deletes: &[String]) -> Result<(), StorageError> {
        if self.switches().is_full {
            return Err(StorageError::Failed("the disk is full".into()));
        }
        assert!(puts.iter().all(|record| !deletes.contains(&record.key)));
        self.switches().written.extend(puts.iter().map(|record| record.key.clone()));
        self.records.commit(puts, deletes)
    }
}
