//! Saving a world as records, each of which names its blocks and checks itself.
//!
//! A [`Storage`] only keeps records. A [`Source`] reads a world that streams from one, over
//! generated terrain, and [`World::save`](crate::World::save) writes a whole world at once.

mod cells;
mod info;
mod key;
mod seal;
mod source;

use std::collections::BTreeMap;

#[doc(hidden)]
pub use cells::Cells;
pub use info::WorldInfo;
#[doc(hidden)]
pub use key::Key;
#[doc(hidden)]
pub use seal::{open, seal};
pub use source::{Source, Supply, Wanted};

/// One piece of a save: a section, a column's sky heights, a player, or the world's settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// What it is of, such as `column/3,-5/4`. A later record replaces one with the same key.
    pub key: String,
    /// Its bytes, which every later release reads.
    pub value: Vec<u8>,
}

/// Where records are kept: a file, a database or memory.
pub trait Storage: Send {
    /// Every record whose key starts with `prefix`, in any order.
    fn read(&mut self, prefix: &str) -> Result<Vec<Record>, StorageError>;

    /// Stores all of the records, or on an error none.
    fn write(&mut self, records: &[Record]) -> Result<(), StorageError>;
}

/// Why a save could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StorageError {
    /// The storage itself failed, as on a full disk.
    #[error("{0}")]
    Failed(String),
    /// Stored bytes are not what was written.
    #[error("the saved {0} is damaged")]
    Damaged(String),
    /// The bytes were written by a later release.
    #[error("the saved {what} has format {format}, which only a later voxrt can read")]
    LaterFormat {
        /// What was being read.
        what: String,
        /// Its format.
        format: u32,
    },
    /// No world can have the height or the spawn of these settings.
    #[error("these settings cannot be saved: {0}")]
    BadSettings(String),
    /// The world's terrain cannot be generated.
    #[error("{0}")]
    Terrain(String),
}

/// Records in memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryStorage(BTreeMap<String, Vec<u8>>);

impl MemoryStorage {
    /// No records.
    pub fn new() -> Self {
        Self::default()
    }

    /// The records whose keys start with `prefix`, sorted.
    pub fn records(&self, prefix: &str) -> Vec<Record> {
        let found =
            self.0.range(prefix.to_owned()..).take_while(|(key, _)| key.starts_with(prefix));
        found.map(|(key, value)| Record { key: key.clone(), value: value.clone() }).collect()
    }
}

impl Extend<Record> for MemoryStorage {
    fn extend<Records: IntoIterator<Item = Record>>(&mut self, records: Records) {
        self.0.extend(records.into_iter().map(|record| (record.key, record.value)));
    }
}

impl Storage for MemoryStorage {
    fn read(&mut self, prefix: &str) -> Result<Vec<Record>, StorageError> {
        Ok(self.records(prefix))
    }

    fn write(&mut self, records: &[Record]) -> Result<(), StorageError> {
        self.extend(records.iter().cloned());
        Ok(())
    }
}

impl<S: Storage + ?Sized> Storage for Box<S> {
    fn read(&mut self, prefix: &str) -> Result<Vec<Record>, StorageError> {
        (**self).read(prefix)
    }

    fn write(&mut self, records: &[Record]) -> Result<(), StorageError> {
        (**self).write(records)
    }
}
