//! Where a world's edits are kept: as records, each of which names its blocks and checks itself.
//!
//! A [`Storage`] only keeps records. [`World::open`](crate::World::open) gives a world that streams
//! from one and saves itself there, and [`World::save`](crate::World::save) writes a copy to one.

pub(crate) mod body;
pub(crate) mod clip;
mod extras;
pub(crate) mod key;
mod memory;
pub(crate) mod reading;
mod record_map;
pub(crate) mod seal;
pub(crate) mod section;
pub(crate) mod settings;
pub(crate) mod sky;
mod writer;

pub(crate) use extras::{COUNTER_LIMIT, Extras};
pub use key::RecordKey;
pub(crate) use key::column_prefix;
pub use memory::MemoryStorage;
pub(crate) use reading::{read_all_records, read_records};
pub(crate) use record_map::{RecordMap, sorted_keys};
pub(crate) use seal::{seal, unseal};
pub(crate) use section::{SavedSection, SectionReader, seal_section};
pub(crate) use settings::{BaseKind, SavedSettings};

pub(crate) use sky::{seal_sky, unseal_sky};
pub(crate) use writer::Writer;

pub(crate) type Stored<T = ()> = Result<T, StorageError>;

/// One piece of a save, such as a section, a player or the world's settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// What it is of, such as `column/3,-5/4`. A later record replaces one with the same key.
    pub key: String,
    /// Its bytes, which every later release reads.
    pub value: Vec<u8>,
}

/// Where records are kept: a file, a database or memory.
pub trait Storage: Send {
    /// The value under a key, if there is one.
    fn get(&mut self, key: &str) -> Result<Option<Vec<u8>>, StorageError>;

    /// Every key that starts with `prefix`, in any order.
    fn list(&mut self, prefix: &str) -> Result<Vec<String>, StorageError>;

    /// Stores `puts` and removes `deletes`: all of them, or on an error none. Once it has returned,
    /// they must outlast a crash. No key is in both lists, and one to delete may not be there.
    fn commit(&mut self, puts: &[Record], deletes: &[String]) -> Result<(), StorageError>;
}

impl<S: Storage + ?Sized> Storage for Box<S> {
    fn get(&mut self, key: &str) -> Stored<Option<Vec<u8>>> {
        (**self).get(key)
    }

    fn list(&mut self, prefix: &str) -> Stored<Vec<String>> {
        (**self).list(prefix)
    }

    fn commit(&mut self, puts: &[Record], deletes: &[String]) -> Stored {
        (**self).commit(puts, deletes)
    }
}

/// Why a save could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StorageError {
    /// The storage itself failed, as on a full disk.
    #[error("{0}")]
    Failed(String),
    /// Writing would destroy what another world has saved.
    #[error("{0}")]
    Refused(String),
    /// Stored bytes are not what was written.
    #[error("the saved {0} is damaged")]
    Damaged(String),
    /// A column cannot be had, as where a Java world has a damaged chunk.
    #[error("the world lacks the column {0}")]
    Missing(String),
    /// The bytes were written by a later release.
    #[error("the saved {what} has format {format}, which only a later voxrt can read")]
    LaterFormat {
        /// What was being read.
        what: String,
        /// Its format.
        format: u32,
    },
    /// The world was asked to be other than its save says.
    #[error("the save's {setting} is {saved}, but the world was given {given}")]
    Contradiction {
        /// The setting, such as `seed`.
        setting: &'static str,
        /// Its value in the save.
        saved: String,
        /// The value that the world was given.
        given: String,
    },
    /// The world's terrain cannot be generated.
    #[error("{0}")]
    Terrain(String),
}

/// What an error calls the record under a key.
pub(crate) fn describe_record(key: &str) -> String {
    format!("record `{key}`")
}

/// The error for a setting that a save and a host disagree on.
pub(crate) fn contradiction(
    setting: &'static str,
    saved: &dyn std::fmt::Display,
    given: &dyn std::fmt::Display,
) -> StorageError {
    StorageError::Contradiction { setting, saved: saved.to_string(), given: given.to_string() }
}
