//! What a source asks of its storage and its base, and what it hears back.
//!
//! Answers may come at any later time, and in any order. A column has at most one load out, and a
//! world at most one commit.

use std::ops::Range;

use voxrt_core::{ColumnPos, Section};

use crate::storage::{Record, RecordKey, StorageError, Writer, column_prefix};

/// What the keys of the records that a world reads when it is opened start with: its settings, its
/// last writer, its time, the last id of its bodies, and the notes of a server.
pub const OPENING_PREFIXES: [&str; 7] =
    ["world", "writer", "clock", "last-body", "player", "inventory", "name/"];

/// One piece of work for whoever serves a source.
#[derive(Debug)]
pub enum Request {
    /// Answered by [`Answer::Loaded`].
    Load(Load),
    /// Answered by [`Answer::Committed`].
    Commit(Commit),
}

/// Asks for what is saved of a column, and for what the base has there.
#[derive(Clone, Debug)]
pub struct Load {
    /// The column.
    pub column: ColumnPos,
    /// The sections to generate: those that are wanted, and those above whose shade is not known.
    pub generated: Range<i32>,
    /// The same for saved sections, which may lie at any height.
    pub(crate) saved: Range<i32>,
}

impl Load {
    /// What the keys of the column's records start with.
    pub fn prefix(&self) -> String {
        column_prefix(self.column)
    }

    /// Whether the answer must have the record with this key.
    pub fn needs(&self, key: &str) -> bool {
        match RecordKey::parse(key) {
            Some(RecordKey::Section(pos)) => self.saved.contains(&pos.y),
            Some(RecordKey::Missing(_) | RecordKey::Body(..)) => true,
            _ => false,
        }
    }
}

/// Asks for records to be stored and removed, all or none.
#[derive(Debug)]
pub struct Commit {
    /// The records to store.
    pub puts: Vec<Record>,
    /// The keys to remove.
    pub deletes: Vec<String>,
    pub(crate) writer: Writer,
}

impl Commit {
    /// Has a record stored, or with no value, removed.
    pub(crate) fn add(&mut self, key: String, value: Option<Vec<u8>>) {
        match value {
            Some(value) => self.puts.push(Record { key, value }),
            None => self.deletes.push(key),
        }
    }

    /// The key whose value [`Self::check`] must be given first.
    pub fn guard_key(&self) -> String {
        RecordKey::Writer.to_string()
    }

    /// Whether it may go ahead. An error is its answer.
    pub fn check(&self, guard: Option<&[u8]>) -> Result<(), StorageError> {
        self.writer.check(guard)
    }
}

/// The outcome of a [`Request`].
#[derive(Debug)]
pub enum Answer {
    /// Of the load of this column.
    Loaded(ColumnPos, Result<ColumnData, StorageError>),
    /// Of the commit.
    Committed(Result<(), StorageError>),
}

/// What a [`Load`] has found.
#[derive(Debug)]
pub struct ColumnData {
    /// The records that it needs.
    pub records: Vec<Record>,
    /// The base's sections from the lowest up, above which is air. With `None`, the world generates
    /// them itself.
    pub sections: Option<Vec<Section>>,
}

impl ColumnData {
    /// Adds those of a base's records that a load needs, and that no saved record has replaced.
    pub fn add_base_records(&mut self, load: &Load, mut of_base: Vec<Record>) {
        let is_saved = |key: &str| self.records.iter().any(|saved| saved.key == key);
        of_base.retain(|record| load.needs(&record.key) && !is_saved(&record.key));
        self.records.append(&mut of_base);
    }
}
