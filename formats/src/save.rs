//! A world's records in one SQLite file, as `docs/saves.md` specifies it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension};
use twox_hash::XxHash64;
use voxrt_runtime::storage::{Record, Storage, StorageError};

/// `vxrt`, which tells our files from other programs' databases.
const APPLICATION_ID: i32 = 0x7678_7274;
const FORMAT: u32 = 1;

/// A save on disk. While it is open, no other can be on the same file.
///
/// A write is whole or absent after a crash or a power cut. Damage is an error: opening checks that
/// no record is missing, and each is checked again when it is loaded.
#[derive(Debug)]
pub struct SaveFile {
    database: Connection,
    path: PathBuf,
}

impl SaveFile {
    /// Opens a save, or makes an empty one if there is no such file.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, StorageError> {
        let path = path.as_ref();
        if !path.exists() {
            // The file gets its name only when it is whole, so one that is cut short is damaged.
            // A random name would leave Rust's handle of a C host's thread for Valgrind to report.
            let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
            let draft = path.with_file_name(format!(".voxrt-{}-{now}", std::process::id()));
            let draft = std::fs::File::create_new(&draft)
                .and_then(|_| tempfile::TempPath::try_from_path(draft))
                .map_err(|error| failed(path, error))?;
            let schema = format!(
                "BEGIN;
                 PRAGMA application_id = {APPLICATION_ID};
                 PRAGMA user_version = {FORMAT};
                 CREATE TABLE records (key TEXT PRIMARY KEY, value BLOB NOT NULL);
                 CREATE TABLE tally (keys INTEGER NOT NULL);
                 INSERT INTO tally VALUES (0);
                 COMMIT;"
            );
            let made = connect(&draft).and_then(|draft| draft.execute_batch(&schema));
            made.map_err(|error| explain(path, error))?;
            // SQLite would play the log of a deleted save into the new one.
            let mut log = path.as_os_str().to_owned();
            log.push("-wal");
            if !path.exists() && Path::new(&log).exists() {
                std::fs::remove_file(log).map_err(|error| failed(path, error))?;
            }
            // Another program may have made it meanwhile, and opening tells.
            if let Err(error) = draft.persist_noclobber(path)
                && !path.exists()
            {
                return Err(failed(path, error.error));
            }
        }
        Self::open(path)
    }

    /// Opens a save that exists.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, StorageError> {
        let path = path.as_ref();
        std::fs::metadata(path).map_err(|error| failed(path, error))?;
        let database = connect(path).map_err(|error| explain(path, error))?;
        let save = Self { database, path: path.into() };
        save.claim().map_err(|error| explain(path, error))??;
        Ok(save)
    }

    /// Refuses writes that would make the file larger than this, as a full disk does.
    pub fn limit_size(&mut self, bytes: u64) -> Result<(), StorageError> {
        let limit = |database: &Connection| {
            let page: u32 = database.pragma_query_value(None, "page_size", |row| row.get(0))?;
            let pages = (bytes / u64::from(page)).clamp(1, u64::from(u32::MAX - 1)) as u32;
            database.pragma_update_and_check(None, "max_page_count", pages, |_| Ok(()))
        };
        limit(&self.database).map_err(|error| explain(&self.path, error))
    }

    /// Checks that the file is a whole save, and locks it.
    fn claim(&self) -> rusqlite::Result<Result<(), StorageError>> {
        let Self { database, path } = self;
        let what = format!("world {}", path.display());
        database.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
        let number = |name| database.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        if number("application_id")? != APPLICATION_ID {
            return Ok(Err(failed(path, "it is not a voxrt save")));
        }
        if let format @ (0 | 2..) = number("user_version")? as u32 {
            return Ok(Err(StorageError::LaterFormat { what, format }));
        }
        database.pragma_update(None, "journal_mode", "WAL")?;
        database.pragma_update(None, "synchronous", "FULL")?;
        database.execute_batch("BEGIN EXCLUSIVE; COMMIT")?;

        let verdict: String =
            database.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        let mut keys = database.prepare("SELECT key FROM records")?;
        let mut hashes = keys.query_map([], |row| Ok(hash(row.get_ref(0)?.as_str()?)))?;
        let sum = hashes.try_fold(0_i64, |sum, hash| hash.map(|hash| sum.wrapping_add(hash)))?;
        let is_whole = verdict == "ok" && sum == tally(database)?;
        Ok(if is_whole { Ok(()) } else { Err(StorageError::Damaged(what)) })
    }
}

impl Storage for SaveFile {
    fn read(&mut self, prefix: &str) -> Result<Vec<Record>, StorageError> {
        let read = || -> rusqlite::Result<_> {
            // No key has the last character there is, so this range is all with the prefix.
            let query = "SELECT key, value FROM records WHERE key >= ?1 AND key < ?1 || char(0x10FFFF, 0x10FFFF)";
            let mut query = self.database.prepare_cached(query)?;
            query
                .query_map([prefix], |row| Ok(Record { key: row.get(0)?, value: row.get(1)? }))?
                .collect()
        };
        read().map_err(|error| explain(&self.path, error))
    }

    fn write(&mut self, records: &[Record]) -> Result<(), StorageError> {
        let mut write = || {
            let change = self.database.transaction()?;
            let mut sum = tally(&change)?;
            for Record { key, value } in records {
                let mut find = change.prepare_cached("SELECT 1 FROM records WHERE key = ?1")?;
                if find.query_row([key], |_| Ok(())).optional()?.is_none() {
                    sum = sum.wrapping_add(hash(key));
                }
                change
                    .prepare_cached("REPLACE INTO records VALUES (?1, ?2)")?
                    .execute((key, value))?;
            }
            change.execute("UPDATE tally SET keys = ?1", [sum])?;
            change.commit()
        };
        write().map_err(|error| explain(&self.path, error))
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // Without a folder in front, SQLite takes names such as `file:a` and `:memory:` for its own.
    let database = Connection::open_with_flags(Path::new(".").join(path), flags)?;
    // A file from a stranger could hold SQL that never ends.
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    database.busy_timeout(Duration::ZERO)?;
    // On macOS, a plain sync leaves the data in the drive's cache.
    database.pragma_update(None, "fullfsync", true)?;
    Ok(database)
}

/// The sum of the hashes of all keys. A record that went missing would otherwise be generated anew.
fn tally(database: &Connection) -> rusqlite::Result<i64> {
    database.query_row("SELECT keys FROM tally", [], |row| row.get(0))
}

fn hash(key: &str) -> i64 {
    XxHash64::oneshot(0, key.as_bytes()) as i64
}

fn explain(path: &Path, error: rusqlite::Error) -> StorageError {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => failed(path, "another program has it open"),
        Some(ErrorCode::DiskFull) => failed(path, "the disk is full"),
        Some(ErrorCode::NotADatabase) => failed(path, "it is not a voxrt save"),
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::Unknown) | None => {
            StorageError::Damaged(format!("world {}", path.display()))
        }
        Some(_) => failed(path, error),
    }
}

fn failed(path: &Path, cause: impl std::fmt::Display) -> StorageError {
    StorageError::Failed(format!("cannot use the save {}: {cause}", path.display()))
}
