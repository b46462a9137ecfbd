//! A world's records in one SQLite file.

mod copy;
mod database;
mod reader;

use std::fmt::Display;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;
use voxrt_runtime::internal::ProcessBound;
use voxrt_runtime::storage::{Record, Storage, StorageError};

use self::copy::{copy_with_logs, wait_for_copies};
use self::database::{Database, Inspection};
pub(crate) use self::reader::SaveReader;
use crate::draft::{Draft, ScratchFolder};
use crate::lock::{Access, Lock};
use crate::size_limit::SizeLimitGuard;

type Result<T = ()> = std::result::Result<T, StorageError>;

/// What SQLite adds to a file's name for those that hold its unfinished or latest writes.
const LOG_SUFFIXES: [&str; 2] = ["-journal", "-wal"];
const IN_USE: &str = "another program has it open";
const INHERITED: &str =
    "it was opened before the process was forked, and only the parent may use it";
const FOREIGN: &str = "it is not a voxrt save";

/// A save on disk. While it is open, no other can be on the same file.
///
/// A commit is whole or absent after a crash or a power cut, and is in the file itself once it has
/// returned. Damage is an error: opening checks that no record is missing, and each is checked
/// again when it is loaded.
///
/// A process that `fork` has made can neither use nor close a save that its parent had open.
#[derive(Debug)]
pub struct SaveFile {
    open: ProcessBound<OpenDatabase>,
    access: Access,
    path: PathBuf,
}

/// The fields are dropped in this order.
#[derive(Debug)]
struct OpenDatabase {
    database: Database,
    /// Set while it is dropped, as closing the database may write.
    closing: Option<SizeLimitGuard>,
    _lock: Lock,
    /// Where the database is, if it had to be copied to be read.
    copy: Option<ScratchFolder>,
}

impl SaveFile {
    /// Opens a save, or makes an empty one if there is no such file.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if !path.exists() {
            create_empty(path)?;
        }
        Self::open(path)
    }

    /// Opens a save that exists. One that may not be written can be read, and refuses commits.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let (lock, mut access) = lock(path)?;
        let guard = SizeLimitGuard::new();
        let mut opened = open_database(path, access);
        let mut copy = None;
        if opened.as_ref().is_err_and(needs_write_access) {
            // Reading a file of format 1, or one that a crash has left, takes files beside it.
            let (folder, file) =
                copy_with_logs(path, &std::env::temp_dir()).map_err(|error| failed(path, error))?;
            opened = open_database(&file, Access::Write);
            copy = Some(folder);
            access = Access::Read;
        }
        let what = format!("world {}", path.display());
        match opened.map_err(|error| explain(path, error, &guard))? {
            (database, Inspection::Whole) => {
                let open = OpenDatabase { database, closing: None, _lock: lock, copy };
                Ok(Self { open: ProcessBound::new(open), access, path: path.into() })
            }
            (_, Inspection::Foreign) => Err(failed(path, FOREIGN)),
            (_, Inspection::LaterFormat(format)) => Err(StorageError::LaterFormat { what, format }),
            (_, Inspection::Damaged) => Err(StorageError::Damaged(what)),
        }
    }

    /// Opens a save to read it. If another program has it open, this is of a copy in the folder `scratch`.
    pub(crate) fn open_or_copy(path: &Path, scratch: &Path) -> Result<Self> {
        match Self::open(path) {
            Err(error) if error == failed(path, IN_USE) => {}
            opened => return opened,
        }
        let (folder, copy) = copy_with_logs(path, scratch).map_err(|error| failed(path, error))?;
        let mut file = Self::open(copy)?;
        file.open.get_mut().expect("this process has opened it").copy = Some(folder);
        Ok(Self { access: Access::Read, path: path.into(), ..file })
    }

    /// Makes an empty save of a draft.
    pub(crate) fn start_in(draft: &Draft) -> Result<Self> {
        create_tables(draft)?;
        Ok(Self { path: draft.target().into(), ..Self::open(draft.path())? })
    }

    /// Shows each key to a function, and so needs no list of all.
    pub(crate) fn for_each_key(&mut self, visit: impl FnMut(&str)) -> Result {
        self.run(|database| database.for_each_key(visit))
    }

    /// Refuses commits that would make the file larger than this, as a full disk does.
    pub fn limit_size(&mut self, bytes: u64) -> Result {
        self.run(|database| database.limit_size(bytes))
    }

    fn run<T>(&mut self, work: impl FnOnce(&mut Database) -> rusqlite::Result<T>) -> Result<T> {
        let open = self.open.get_mut().ok_or_else(|| failed(&self.path, INHERITED))?;
        let guard = SizeLimitGuard::new();
        work(&mut open.database).map_err(|error| explain(&self.path, error, &guard))
    }
}

impl Storage for SaveFile {
    fn get(&mut self, key: &str) -> Result<Option<Vec<u8>>> {
        self.run(|database| database.get(key))
    }

    fn list(&mut self, prefix: &str) -> Result<Vec<String>> {
        self.run(|database| database.list(prefix))
    }

    fn commit(&mut self, puts: &[Record], deletes: &[String]) -> Result {
        match self.access {
            Access::Read => Err(failed(&self.path, "it is read-only")),
            Access::Write => {
                wait_for_copies(&self.path);
                self.run(|database| database.commit(puts, deletes))
            }
        }
    }
}

impl Drop for OpenDatabase {
    fn drop(&mut self) {
        self.closing = Some(SizeLimitGuard::new());
    }
}

/// Makes the file under another name first, so that it has its own only when it is whole.
fn create_empty(path: &Path) -> Result {
    let draft = Draft::of(path).map_err(|error| failed(path, error))?;
    create_tables(&draft)?;
    if !path.exists() {
        remove_logs(path)?;
    }
    match draft.create() {
        // Another program may have made it meanwhile, and opening tells.
        Err(error) if !path.exists() => Err(failed(path, error)),
        _ => Ok(()),
    }
}

/// SQLite would play the logs of a save that is gone into a new one of its name.
pub(crate) fn remove_logs(path: &Path) -> Result {
    let logs = LOG_SUFFIXES.map(|suffix| with_suffix(path, suffix));
    let mut present = logs.into_iter().filter(|log| log.exists());
    present.try_for_each(fs::remove_file).map_err(|error| failed(path, error))
}

fn create_tables(draft: &Draft) -> Result {
    let guard = SizeLimitGuard::new();
    let made = Database::connect(draft.path(), Access::Write).and_then(|new| new.create_tables());
    made.map_err(|error| explain(draft.target(), error, &guard))
}

/// Locks a file for writing if it may be written, and otherwise for reading.
fn lock(path: &Path) -> Result<(Lock, Access)> {
    let metadata = fs::metadata(path).map_err(|error| failed(path, error))?;
    // Opening a pipe or a device could keep us waiting for ever.
    if !metadata.is_file() {
        return Err(failed(path, FOREIGN));
    }
    let (file, access) = if !metadata.permissions().readonly()
        && let Ok(file) = File::options().read(true).write(true).open(path)
    {
        (Ok(file), Access::Write)
    } else {
        (File::open(path), Access::Read)
    };
    let lock =
        file.and_then(|file| Lock::take(file, access)).map_err(|error| failed(path, error))?;
    Ok((lock.ok_or_else(|| failed(path, IN_USE))?, access))
}

fn open_database(path: &Path, access: Access) -> rusqlite::Result<(Database, Inspection)> {
    let database = Database::connect(path, access)?;
    database.inspect(access).map(|verdict| (database, verdict))
}

fn needs_write_access(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly))
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn explain(path: &Path, error: rusqlite::Error, guard: &SizeLimitGuard) -> StorageError {
    if guard.has_been_passed() {
        return failed(path, "it has reached the limit on a file's size");
    }
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => failed(path, IN_USE),
        Some(ErrorCode::DiskFull) => failed(path, "the disk is full"),
        Some(ErrorCode::NotADatabase) => failed(path, FOREIGN),
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::Unknown) | None => {
            StorageError::Damaged(format!("world {}", path.display()))
        }
        Some(_) => failed(path, error),
    }
}

fn failed(path: &Path, cause: impl Display) -> StorageError {
    StorageError::Failed(format!("cannot use the save {}: {cause}", path.display()))
}
