//! Copying a save that another program may be writing.
//!
//! The files are copied, and then compared with the copy. If nothing has changed, the copy is what a
//! crash between the two would have left, from which SQLite recovers the last whole commit. So that a
//! busy server lets that happen, a *pause file* beside the save asks it to hold its commits back.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::{LOG_SUFFIXES, with_suffix};
use crate::draft::ScratchFolder;
use crate::size_limit::SizeLimitGuard;

const PAUSE_SUFFIX: &str = "-pause";
/// A commit waits no longer than this for a copy, which may have been stopped.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// A commit that was under way when the pause began spoils the first tries.
const MOST_TRIES: u32 = 8;

/// Copies a save and its logs into a new folder inside `parent`, and gives that and the copy.
pub(super) fn copy_with_logs(path: &Path, parent: &Path) -> io::Result<(ScratchFolder, PathBuf)> {
    let folder = ScratchFolder::create_in(parent)?;
    let path = path.canonicalize()?;
    let copy = folder.0.join("save");
    let pairs = || {
        let suffixes = [""].into_iter().chain(LOG_SUFFIXES);
        suffixes.map(|suffix| (with_suffix(&path, suffix), with_suffix(&copy, suffix)))
    };
    let _pause = Pause::ask_for(&path);
    let _guard = SizeLimitGuard::new();
    for tries in 0..MOST_TRIES {
        pairs().try_for_each(|(from, to)| copy_file(&from, &to))?;
        if pairs().try_fold(true, |all, (from, to)| is_same(&from, &to).map(|it| all && it))? {
            return Ok((folder, copy));
        }
        sleep(POLL_INTERVAL * (1 << tries));
    }
    Err(io::Error::other("it keeps changing while it is copied"))
}

/// Returns once no one is copying the save at a path.
pub(super) fn wait_for_copies(path: &Path) {
    let Ok(file) =
        path.canonicalize().and_then(|path| File::open(with_suffix(&path, PAUSE_SUFFIX)))
    else {
        return;
    };
    let start = Instant::now();
    while matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))
        && start.elapsed() < LONGEST_PAUSE
    {
        sleep(POLL_INTERVAL);
    }
}

/// The pause lasts while its file is locked, and so ends if this program is killed.
struct Pause {
    _file: File,
    path: PathBuf,
}

impl Pause {
    /// `None` if the folder may not be written, or another program has asked already.
    fn ask_for(save: &Path) -> Option<Self> {
        let path = with_suffix(save, PAUSE_SUFFIX);
        let file = File::options().create(true).append(true).open(&path).ok()?;
        file.try_lock().ok()?;
        Some(Self { _file: file, path })
    }
}

impl Drop for Pause {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

/// A file that is absent counts as empty, as a log does for SQLite.
fn open_or_empty(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path.is_file() { Box::new(File::open(path)?) } else { Box::new(io::empty()) })
}

/// `fs::copy` would make the copy of a read-only file read-only too.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    io::copy(&mut open_or_empty(from)?, &mut File::create(to)?).map(drop)
}

fn is_same(one: &Path, other: &Path) -> io::Result<bool> {
    const PIECE_BYTES: u64 = 1 << 20;
    let mut files = [open_or_empty(one)?, open_or_empty(other)?];
    loop {
        let mut pieces = [Vec::new(), Vec::new()];
        for (file, piece) in files.iter_mut().zip(&mut pieces) {
            file.take(PIECE_BYTES).read_to_end(piece)?;
        }
        if pieces[0] != pieces[1] || pieces[0].is_empty() {
            return Ok(pieces[0] == pieces[1]);
        }
    }
}
