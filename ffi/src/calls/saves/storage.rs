//! Storages: memory, a file, and the host's own.

use std::any::Any;
use std::cell::Cell;
use std::sync::{Arc, Mutex, PoisonError};

use voxrt::formats::SaveFile;
use voxrt::storage::{MemoryStorage, Storage, StorageError};

use super::Stored;
use crate::calls::prelude::*;

trait AnyStorage: Storage + Any {}

impl<T: Storage + Any> AnyStorage for T {}

#[derive(Clone)]
pub(crate) struct SharedStorage(Arc<Mutex<dyn AnyStorage>>);

thread_local! {
    /// Whether this thread is within a call on a storage, where waiting for one might never end.
    static IS_IN_STORAGE: Cell<bool> = const { Cell::new(false) };
}

impl SharedStorage {
    pub(super) fn new(storage: impl Storage + 'static) -> Self {
        Self(Arc::new(Mutex::new(storage)))
    }

    /// It waits, since a world's own thread may be using the storage.
    fn with<R>(&self, work: impl FnOnce(&mut dyn AnyStorage) -> Stored<R>) -> Stored<R> {
        let was_in_storage = IS_IN_STORAGE.replace(true);
        let storage = if was_in_storage {
            self.0.try_lock().ok()
        } else {
            Some(self.0.lock().unwrap_or_else(PoisonError::into_inner))
        };
        let busy = || Err(StorageError::Failed("another call is using the storage".into()));
        let outcome = storage.map_or_else(busy, |mut storage| work(&mut *storage));
        IS_IN_STORAGE.set(was_in_storage);
        outcome
    }
}

/// It has a lock of its own, so a struct that points to it just takes a share.
impl Lends<Self> for SharedStorage {
    fn read(&self, work: &mut dyn FnMut(&Self) -> Result) -> Result {
        work(self)
    }

    fn write(&self, work: &mut dyn FnMut(&mut Self) -> Result) -> Result {
        work(&mut self.clone())
    }
}

impl Storage for SharedStorage {
    fn get(&mut self, key: &str) -> Stored<Option<Vec<u8>>> {
        self.with(|storage| storage.get(key))
    }

    fn list(&mut self, prefix: &str) -> Stored<Vec<String>> {
        self.with(|storage| storage.list(prefix))
    }

    fn commit(&mut self, puts: &[Record], deletes: &[String]) -> Stored {
        self.with(|storage| storage.commit(puts, deletes))
    }
}

/// Makes a storage of the host's own store, or if `def` is NULL, one in memory. The functions and
/// `userdata` are kept, and must stay valid while it, or a world on it, lives.
pub fn storage_new(def: Option<HostStorage>, storage: Out<SharedStorage>) -> Result {
    storage.set(match def {
        None => SharedStorage::new(MemoryStorage::new()),
        Some(host @ HostStorage { get: Some(_), list: Some(_), commit: Some(_), .. }) => {
            SharedStorage::new(host)
        }
        Some(_) => {
            return Err(Error::new(VXR_ERROR_NULL_POINTER, "`get`, `list` or `commit` is NULL"));
        }
    })
}

/// Opens a save that is one SQLite file. With `create`, an empty one is made if there is no such
/// file. A commit is whole or absent after a crash, and no one else can open the file until no
/// storage and no world uses it. One that may not be written can be read.
pub fn storage_open_file(path: &str, create: bool, storage: Out<SharedStorage>) -> Result {
    let file = if create { SaveFile::create(path)? } else { SaveFile::open(path)? };
    storage.set(SharedStorage::new(file))
}

/// Has a storage that is a file refuse commits that would make it larger than this, as a full disk
/// does.
pub fn storage_limit_size(storage: Changing<SharedStorage>, bytes: u64) -> Result {
    let limited = storage.with(|storage| {
        let file = (storage as &mut dyn Any).downcast_mut::<SaveFile>();
        file.map(|file| file.limit_size(bytes)).transpose()
    });
    limited?.ok_or_else(|| Error::invalid("`storage` is not a file"))
}

/// Lists the records whose keys start with `prefix`.
pub fn storage_read(storage: Changing<SharedStorage>, prefix: &str, out: List<Record>) -> Result {
    let records = storage.with(|storage| {
        let mut records = Vec::new();
        for key in storage.list(prefix)? {
            records.extend(storage.get(&key)?.map(|value| Record { key, value }));
        }
        Ok(records)
    });
    out.set(records?)
}

/// Stores `puts` and removes the keys in `deletes`: all of them, or on an error none.
pub fn storage_commit(
    storage: Changing<SharedStorage>,
    puts: Vec<Record>,
    deletes: Vec<String>,
) -> Result {
    Ok(storage.clone().commit(&puts, &deletes)?)
}
