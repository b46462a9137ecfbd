//! The lock that says that a side is running. The system frees it however that side ends.

use std::fs::File;
use std::io;

/// A lock of an open file description. Unlike `flock`, it meets the locks of Java, Python and Wine.
/// Unlike theirs, it holds when its process closes the file through another descriptor.
#[cfg(target_os = "linux")]
mod system {
    use std::os::fd::AsRawFd;

    use super::{File, io};

    /// Gives `fcntl` a command about a write lock of the whole file, and returns the lock as it was left.
    fn command(file: &File, command: libc::c_int) -> io::Result<libc::flock> {
        // SAFETY: the struct has only integers. Zeros stand for the whole file.
        let mut lock: libc::flock = unsafe { std::mem::zeroed() };
        lock.l_type = libc::F_WRLCK as libc::c_short;
        // SAFETY: the descriptor is open, and both commands take a pointer to such a struct.
        match unsafe { libc::fcntl(file.as_raw_fd(), command, &raw mut lock) } {
            -1 => Err(io::Error::last_os_error()),
            _ => Ok(lock),
        }
    }

    pub fn take(file: &File) -> io::Result<bool> {
        match command(file, libc::F_OFD_SETLK) {
            Err(error) if matches!(error.raw_os_error(), Some(libc::EAGAIN | libc::EACCES)) => {
                Ok(false)
            }
            outcome => outcome.map(|_| true),
        }
    }

    pub fn is_held(file: &File) -> bool {
        let is_conflict = |lock: libc::flock| lock.l_type != libc::F_UNLCK as libc::c_short;
        command(file, libc::F_OFD_GETLK).is_ok_and(is_conflict)
    }
}

/// `LockFileEx` on Windows, and `flock` elsewhere. Either can only be tested by taking it for a moment.
#[cfg(not(target_os = "linux"))]
mod system {
    use std::fs::TryLockError;
    use std::thread::sleep;
    use std::time::Duration;

    use super::{File, io};

    /// The peer may be testing the lock just then.
    const TRIES: u32 = 5;

    pub fn take(file: &File) -> io::Result<bool> {
        for _ in 0..TRIES {
            match file.try_lock() {
                Ok(()) => return Ok(true),
                Err(TryLockError::WouldBlock) => sleep(Duration::from_millis(2)),
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
        Ok(false)
    }

    pub fn is_held(file: &File) -> bool {
        match file.try_lock_shared() {
            Ok(()) => {
                _ = file.unlock();
                false
            }
            Err(error) => matches!(error, TryLockError::WouldBlock),
        }
    }
}

pub use system::{is_held, take};
