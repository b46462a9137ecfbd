//! The SQL of a save, as `docs/save-format.md` specifies it.

use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Result};
use twox_hash::XxHash64;
use voxrt_runtime::storage::Record;

use crate::lock::Access;

/// The VFS that SQLite must open a locked file with, if not its default. On Unix it takes no locks.
const VFS: Option<&str> = if cfg!(unix) { Some("unix-none") } else { None };

/// It tells our files from other programs' databases.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"vxrt");
/// The format that is written. Every one from 1 up to it is read.
const FORMAT: u32 = 2;
/// The bytes that the journal keeps between commits, so that most need no new room on the disk.
const JOURNAL_BYTES: u32 = 64 << 10;

#[derive(Debug)]
pub struct Database {
    connection: Connection,
    /// Whether a commit has succeeded, which brings the file to [`FORMAT`].
    has_committed: bool,
}

/// What a database turns out to be.
pub enum Inspection {
    Whole,
    Foreign,
    LaterFormat(u32),
    Damaged,
}

impl Database {
    pub fn connect(path: &Path, access: Access) -> Result<Self> {
        let flags = match access {
            Access::Read => OpenFlags::SQLITE_OPEN_READ_ONLY,
            Access::Write => OpenFlags::SQLITE_OPEN_READ_WRITE,
        } | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        // Without a folder in front, SQLite takes names such as `file:a` and `:memory:` for its own.
        let path = Path::new(".").join(path);
        let connection = match VFS {
            Some(vfs) => Connection::open_with_flags_and_vfs(path, flags, vfs),
            None => Connection::open_with_flags(path, flags),
        }?;
        // A file from a stranger could hold SQL that never ends.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
        connection.busy_timeout(Duration::ZERO)?;
        connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
        // On macOS, a plain sync leaves the data in the drive's cache.
        connection.pragma_update(None, "fullfsync", true)?;
        Ok(Self { connection, has_committed: false })
    }

    pub fn create_tables(&self) -> Result<()> {
        self.connection.execute_batch(&format!(
            "BEGIN;
             PRAGMA application_id = {APPLICATION_ID};
             PRAGMA user_version = {FORMAT};
             CREATE TABLE records (key TEXT PRIMARY KEY, value BLOB NOT NULL);
             CREATE TABLE tally (keys INTEGER NOT NULL);
             INSERT INTO tally VALUES (0);
             COMMIT;"
        ))
    }

    /// Whether it is a save from which no record is missing.
    pub fn inspect(&self, access: Access) -> Result<Inspection> {
        let connection = &self.connection;
        let number = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        if number("application_id")? != APPLICATION_ID {
            return Ok(Inspection::Foreign);
        }
        match number("user_version")? as u32 {
            0 => return Ok(Inspection::Damaged),
            1..=FORMAT => {}
            later => return Ok(Inspection::LaterFormat(later)),
        }
        // Where SQLite does the locking, this takes the lock, which it then keeps.
        if access == Access::Write && VFS.is_none() {
            connection.execute_batch("BEGIN EXCLUSIVE; COMMIT")?;
        }
        let verdict: String =
            connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        let mut keys = connection.prepare("SELECT key FROM records")?;
        let mut hashes = keys.query_map([], |row| Ok(hash(row.get_ref(0)?.as_str()?)))?;
        let sum = hashes.try_fold(0_i64, |sum, hash| hash.map(|hash| sum.wrapping_add(hash)))?;
        let is_whole = verdict == "ok" && sum == tally(connection)?;
        Ok(if is_whole { Inspection::Whole } else { Inspection::Damaged })
    }

    pub fn limit_size(&self, bytes: u64) -> Result<()> {
        let page: u32 = self.connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
        let pages = (bytes / u64::from(page)).clamp(1, u64::from(u32::MAX - 1)) as u32;
        self.connection.pragma_update_and_check(None, "max_page_count", pages, |_| Ok(()))
    }

    pub fn get(&self, key: &str) -> Result<Option<Vec<u8>>> {
        let mut query =
            self.connection.prepare_cached("SELECT value FROM records WHERE key = ?1")?;
        query.query_row([key], |row| row.get(0)).optional()
    }

    pub fn list(&self, prefix: &str) -> Result<Vec<String>> {
        // No key has the last character there is, so this range is all with the prefix.
        let query =
            "SELECT key FROM records WHERE key >= ?1 AND key < ?1 || char(0x10FFFF, 0x10FFFF)";
        self.connection.prepare_cached(query)?.query_map([prefix], |row| row.get(0))?.collect()
    }

    pub fn for_each_key(&self, mut visit: impl FnMut(&str)) -> Result<()> {
        let mut query = self.connection.prepare("SELECT key FROM records")?;
        query
            .query_map([], |row| row.get_ref(0)?.as_str().map(&mut visit).map_err(Into::into))?
            .collect()
    }

    pub fn commit(&mut self, puts: &[Record], deletes: &[String]) -> Result<()> {
        if !self.has_committed {
            // With a rollback journal the file itself has every commit, so a copy of it does too.
            // Format 1 has a write-ahead log, which this folds into the file.
            self.connection.pragma_update(None, "synchronous", "FULL")?;
            self.connection.pragma_update(None, "journal_mode", "DELETE")?;
            self.connection.pragma_update(None, "journal_size_limit", JOURNAL_BYTES)?;
        }
        let change = self.connection.transaction()?;
        if !self.has_committed {
            change.pragma_update(None, "user_version", FORMAT)?;
        }
        let mut sum = tally(&change)?;
        for Record { key, value } in puts {
            let mut update =
                change.prepare_cached("UPDATE records SET value = ?2 WHERE key = ?1")?;
            if update.execute((key, value))? == 0 {
                change
                    .prepare_cached("INSERT INTO records VALUES (?1, ?2)")?
                    .execute((key, value))?;
                sum = sum.wrapping_add(hash(key));
            }
        }
        for key in deletes {
            if change.prepare_cached("DELETE FROM records WHERE key = ?1")?.execute([key])? > 0 {
                sum = sum.wrapping_sub(hash(key));
            }
        }
        change.execute("UPDATE tally SET keys = ?1", [sum])?;
        change.commit()?;
        self.has_committed = true;
        Ok(())
    }
}

/// The sum of the hashes of all keys. A record that went missing would otherwise be generated anew.
fn tally(connection: &Connection) -> Result<i64> {
    connection.query_row("SELECT keys FROM tally", [], |row| row.get(0))
}

fn hash(key: &str) -> i64 {
    XxHash64::oneshot(0, key.as_bytes()) as i64
}
