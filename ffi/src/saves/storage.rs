//! Storages: memory, a file, and the host's own.

use std::any::Any;
use std::cell::Cell;
use std::sync::{Arc, Mutex, PoisonError};

use voxrt::formats::SaveFile;
use voxrt::storage::{Record, Storage, StorageError};

use super::*;

/// Where records are kept: a file, memory, or the host's own store.
#[derive(Clone)]
pub struct vxr_storage(Arc<Mutex<dyn AnyStorage>>);

trait AnyStorage: Storage + Any {}

impl<T: Storage + Any> AnyStorage for T {}

/// A store of the host's own. Each function returns NULL, or why it failed, which becomes
/// VXR_ERROR_IO. No two run at once, and none may call a storage or a world.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_storage_def {
    pub struct_size: u32,
    pub reserved: u32,
    pub userdata: *mut c_void,
    /// Adds to `found` the record with this key, if there is one.
    pub get: Option<
        unsafe extern "C" fn(
            userdata: *mut c_void,
            key: *const c_char,
            found: *mut vxr_records,
        ) -> *const c_char,
    >,
    /// Adds to `found` every key that starts with `prefix`. The records need no value.
    pub list: Option<
        unsafe extern "C" fn(
            userdata: *mut c_void,
            prefix: *const c_char,
            found: *mut vxr_records,
        ) -> *const c_char,
    >,
    /// Stores `puts` and removes the keys of `deletes`: all of them, or none. Once it has returned,
    /// they must outlast a crash.
    pub commit: Option<
        unsafe extern "C" fn(
            userdata: *mut c_void,
            puts: *const vxr_records,
            deletes: *const vxr_records,
        ) -> *const c_char,
    >,
}

records!(vxr_storage_def);

struct HostStorage(vxr_storage_def);

// SAFETY: the host is told on which threads its functions run, and that no two run at once.
unsafe impl Send for HostStorage {}

type Stored<T = ()> = std::result::Result<T, StorageError>;
type Lookup = unsafe extern "C" fn(*mut c_void, *const c_char, *mut vxr_records) -> *const c_char;

impl HostStorage {
    fn look_up(&self, function: Option<Lookup>, text: &str) -> Stored<Vec<Record>> {
        let (mut found, text) = (vxr_records::new(Vec::new()), c_text(text));
        // SAFETY: the host keeps its function and its data valid, and returns text or null.
        let why = function.and_then(|function| unsafe {
            reply(function(self.0.userdata, text.as_ptr(), &mut found))
        });
        let found = || found.to_vec().map_err(|_| "the records are still in use".into());
        why.map_or_else(found, Err).map_err(StorageError::Failed)
    }
}

impl Storage for HostStorage {
    fn get(&mut self, key: &str) -> Stored<Option<Vec<u8>>> {
        let found = self.look_up(self.0.get, key)?;
        Ok(found.into_iter().find(|record| record.key == key).map(|record| record.value))
    }

    fn list(&mut self, prefix: &str) -> Stored<Vec<String>> {
        let keys = self.look_up(self.0.list, prefix)?.into_iter().map(|record| record.key);
        Ok(keys.filter(|key| key.starts_with(prefix)).collect())
    }

    fn commit(&mut self, puts: &[Record], deletes: &[String]) -> Stored {
        let (puts, deletes) = (vxr_records::new(puts.into()), vxr_records::of_keys(deletes.into()));
        // SAFETY: as in `look_up`.
        let why = self
            .0
            .commit
            .and_then(|commit| unsafe { reply(commit(self.0.userdata, &puts, &deletes)) });
        why.map_or(Ok(()), |why| Err(StorageError::Failed(why)))
    }
}

thread_local! {
    /// Whether this thread is within a call on a storage, where waiting for one might never end.
    static IS_IN_STORAGE: Cell<bool> = const { Cell::new(false) };
}

impl vxr_storage {
    pub(super) fn new(storage: impl Storage + 'static) -> Self {
        Self(Arc::new(Mutex::new(storage)))
    }

    /// It waits, since a world's own thread may be using the storage.
    fn with<R>(&self, work: impl FnOnce(&mut dyn AnyStorage) -> Stored<R>) -> Stored<R> {
        let was_in_storage = IS_IN_STORAGE.replace(true);
        let storage = match was_in_storage {
            true => self.0.try_lock().ok(),
            false => Some(self.0.lock().unwrap_or_else(PoisonError::into_inner)),
        };
        let busy = || Err(StorageError::Failed("another call is using the storage".into()));
        let outcome = storage.map_or_else(busy, |mut storage| work(&mut *storage));
        IS_IN_STORAGE.set(was_in_storage);
        outcome
    }
}

impl Storage for vxr_storage {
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

pub(super) unsafe fn shared(storage: *mut vxr_storage) -> Result<vxr_storage> {
    object("storage", storage).cloned()
}

/// Makes a storage that keeps its records in memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_new_memory(storage: *mut *mut vxr_storage) -> vxr_result {
    call(|| Out::new("storage", storage)?.own(vxr_storage::new(MemoryStorage::new())))
}

/// Opens a save that is one SQLite file. With `create`, an empty one is made if there is no such
/// file. A commit is whole or absent after a crash, and no one else can open the file meanwhile. One
/// that may not be written can be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_open_file(
    path: *const c_char,
    create: vxr_bool,
    storage: *mut *mut vxr_storage,
) -> vxr_result {
    call(|| {
        let (out, path) = (Out::new("storage", storage)?, text("path", path)?);
        let file = if create != 0 { SaveFile::create(path) } else { SaveFile::open(path) };
        out.own(vxr_storage::new(file?))
    })
}

/// Has a storage that is a file refuse commits that would make it larger than this, as a full disk
/// does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_limit_size(
    storage: *mut vxr_storage,
    bytes: u64,
) -> vxr_result {
    call(|| {
        let limited = shared(storage)?.with(|storage| {
            let file = (storage as &mut dyn Any).downcast_mut::<SaveFile>();
            file.map(|file| file.limit_size(bytes)).transpose()
        });
        limited?.ok_or_else(|| Error::invalid("`storage` is not a file"))
    })
}

/// Makes a storage of the host's own store. The functions and `userdata` are kept, and must stay
/// valid while it, or a world on it, lives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_new(
    def: *const vxr_storage_def,
    storage: *mut *mut vxr_storage,
) -> vxr_result {
    call(|| {
        let def = record("def", def)?;
        check_reserved(&def.reserved.to_ne_bytes())?;
        if def.get.is_none() || def.list.is_none() || def.commit.is_none() {
            return Err(Error::new(VXR_ERROR_NULL_POINTER, "`get`, `list` or `commit` is NULL"));
        }
        Out::new("storage", storage)?.own(vxr_storage::new(HostStorage(def)))
    })
}

/// Gives a list of the record with this key, which is empty if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_get(
    storage: *mut vxr_storage,
    key: *const c_char,
    records: *mut *mut vxr_records,
) -> vxr_result {
    call(|| {
        let (out, key) = (Out::new("records", records)?, text("key", key)?);
        let found = shared(storage)?.get(key)?.map(|value| Record { key: key.into(), value });
        out.own(vxr_records::new(found.into_iter().collect()))
    })
}

/// Gives a list of every key that starts with `prefix`, as records with no value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_list(
    storage: *mut vxr_storage,
    prefix: *const c_char,
    records: *mut *mut vxr_records,
) -> vxr_result {
    call(|| {
        let out = Out::new("records", records)?;
        out.own(vxr_records::of_keys(shared(storage)?.list(text("prefix", prefix)?)?))
    })
}

/// Stores `puts` and removes the keys of `deletes`: all of them, or on an error none. Each list is
/// optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_commit(
    storage: *mut vxr_storage,
    puts: *const vxr_records,
    deletes: *const vxr_records,
) -> vxr_result {
    let listed = |name, records: *const vxr_records| match records.is_null() {
        true => Ok(Vec::new()),
        false => object(name, records)?.to_vec(),
    };
    call(|| {
        let keys = listed("deletes", deletes)?.into_iter().map(|record| record.key);
        Ok(shared(storage)?.commit(&listed("puts", puts)?, &Vec::from_iter(keys))?)
    })
}

/// Frees a storage. Its file is closed once no world uses it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_free(storage: *mut vxr_storage) {
    free(storage);
}
