//! The bridge's folder: a lock for each side, the mappings, and the file that names the present one.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::{Side, lock};
use crate::BridgeError;
use crate::error::Result;

const NAME_FILE: &str = "link";
const MAPPING_PREFIX: &str = "link-";
const MAPPING_SUFFIX: &str = ".map";
const MOST_NAME_BYTES: u64 = 256;

/// A bridge's folder, in which one side holds its lock.
#[derive(Debug)]
pub struct Folder {
    pub path: PathBuf,
    _own_lock: File,
    peer_lock: File,
}

impl Folder {
    /// Makes the folder if there is none.
    pub fn enter(path: &Path, side: Side) -> Result<Self> {
        // The process may change its working folder later.
        let path = std::path::absolute(path).map_err(BridgeError::io("find", path))?;
        make_private_folder(&path)?;
        let open_lock = |side: Side| {
            let path = path.join(format!("{}.lock", side.name()));
            let file = private_file().create(true).open(&path);
            file.map_err(BridgeError::io("open", &path))
        };
        let own_lock = open_lock(side)?;
        if !lock::take(&own_lock).map_err(BridgeError::io("lock", &path))? {
            return Err(BridgeError::Taken { side: side.name(), path });
        }
        Ok(Self { _own_lock: own_lock, peer_lock: open_lock(side.peer())?, path })
    }

    /// Whether the other side is running. Across Wine, one may run and not be seen to.
    pub fn has_peer(&self) -> bool {
        lock::is_held(&self.peer_lock)
    }

    /// Creates an empty file for a mapping, under a name that none has had.
    pub fn create_mapping(&self) -> Result<(File, PathBuf)> {
        let number = getrandom::u64().map_err(|error| BridgeError::Invalid(error.to_string()))?;
        let path = self.path.join(format!("{MAPPING_PREFIX}{number:016x}{MAPPING_SUFFIX}"));
        let file = private_file().create_new(true).open(&path);
        Ok((file.map_err(BridgeError::io("create", &path))?, path))
    }

    /// Makes a mapping the present one, in one step.
    pub fn publish(&self, mapping: &Path) -> Result {
        let name = mapping.file_name().unwrap_or_default().as_encoded_bytes();
        let draft = self.path.join(format!("{NAME_FILE}.new"));
        let write = || {
            private_file().create(true).truncate(true).open(&draft)?.write_all(name)?;
            fs::rename(&draft, self.path.join(NAME_FILE))
        };
        write().map_err(BridgeError::io("write", &draft))
    }

    /// Deletes every mapping. A peer that still has one mapped keeps its memory.
    pub fn remove_mappings(&self) {
        _ = fs::remove_file(self.path.join(NAME_FILE));
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(is_mapping_name) {
                // Windows refuses while it is mapped, and a later call gets it.
                _ = fs::remove_file(entry.path());
            }
        }
    }

    /// The present mapping, if a host has published one.
    pub fn published(&self) -> Result<Option<PathBuf>> {
        let path = self.path.join(NAME_FILE);
        let Some(file) = open_if_there(&path)? else { return Ok(None) };
        let mut bytes = Vec::new();
        let read = file.take(MOST_NAME_BYTES).read_to_end(&mut bytes);
        read.map_err(BridgeError::io("read", &path))?;
        let text = String::from_utf8_lossy(&bytes);
        let name = text.trim_start_matches('\u{feff}').trim();
        if !is_mapping_name(name) {
            return Err(BridgeError::refused(&path, "it holds no name such as link-1f3a.map"));
        }
        Ok(Some(self.path.join(name)))
    }
}

/// Opens a file of the peer's. It is `None` if that has just removed it.
pub fn open_if_there(path: &Path) -> Result<Option<File>> {
    let file = match private_file().open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        file => file.map_err(BridgeError::io("open", path))?,
    };
    // Reading a pipe would wait for ever.
    if !file.metadata().is_ok_and(|metadata| metadata.is_file()) {
        return Err(BridgeError::refused(path, "it is not a plain file"));
    }
    Ok(Some(file))
}

/// So no name leads out of the folder.
fn is_mapping_name(name: &str) -> bool {
    let middle = name.strip_prefix(MAPPING_PREFIX).and_then(|it| it.strip_suffix(MAPPING_SUFFIX));
    middle.is_some_and(|it| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

/// For reading and writing a file that only its owner may open.
pub fn private_file() -> OpenOptions {
    let mut options = File::options();
    options.read(true).write(true);
    #[cfg(unix)]
    {
        use std::os::unix::fs::OpenOptionsExt;
        options.mode(0o600).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK);
    }
    options
}

fn make_private_folder(path: &Path) -> Result {
    if path.exists() && !path.is_dir() {
        return Err(BridgeError::refused(path, "a bridge is a folder, and this is a file"));
    }
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(BridgeError::io("make the folder", path))?;
    if is_open_to_others(path).map_err(BridgeError::io("look at", path))? {
        let reason = "other users can write to it; name a new folder inside it";
        return Err(BridgeError::refused(path, reason));
    }
    Ok(())
}

#[cfg(unix)]
fn is_open_to_others(folder: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    const WRITABLE_BY_ALL: u32 = 0o002;
    let metadata = fs::metadata(folder)?;
    // SAFETY: it takes nothing and cannot fail.
    let user = unsafe { libc::geteuid() };
    Ok(metadata.uid() != user || metadata.mode() & WRITABLE_BY_ALL != 0)
}

/// On Windows a folder takes the rights of the one that it is in.
#[cfg(not(unix))]
fn is_open_to_others(_: &Path) -> io::Result<bool> {
    Ok(false)
}
