//! Telling that someone else has written to a storage since a world read it.
//!
//! Two worlds on one storage would each write their own copy of a section over the other's. So each
//! commit also puts the record `writer`, and goes ahead only if that record is still this world's
//! own, or is as the world found it.

use std::hash::BuildHasher;

use web_time::SystemTime;

use super::{Record, RecordKey, StorageError, Stored, seal, unseal};

/// One world, as a writer of one storage.
#[derive(Clone, Debug)]
pub struct Writer {
    id: u64,
    /// Makes the record differ after each commit.
    commits: u64,
    /// The record when the world was opened.
    found: Option<Vec<u8>>,
}

impl Writer {
    /// A new writer of the storage that has these among its records.
    pub fn new(records: &[Record]) -> Self {
        let key = RecordKey::Writer.to_string();
        let found =
            records.iter().find(|record| record.key == key).map(|record| record.value.clone());
        // The hasher's seed differs within a program, and the time between programs.
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let id = foldhash::quality::RandomState::default().hash_one((now, &found));
        Self { id, commits: 0, found }
    }

    /// The record to put with the next commit.
    pub fn next_record(&mut self) -> Record {
        self.commits += 1;
        Record { key: RecordKey::Writer.to_string(), value: seal(&(self.id, self.commits)) }
    }

    /// Whether it may commit, given the record as it is stored now.
    pub fn check(&self, stored: Option<&[u8]>) -> Stored {
        let last_writer = stored.and_then(|bytes| unseal::<(u64, u64)>(bytes, "").ok());
        if stored == self.found.as_deref() || last_writer.is_some_and(|(id, _)| id == self.id) {
            return Ok(());
        }
        let why = "another world has written to this save since it was opened here";
        Err(StorageError::Refused(why.into()))
    }
}
