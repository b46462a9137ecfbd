//! The lock that keeps every other program, and every other handle, out of a save that is open, or
//! out of a Java world that is being written.
//!
//! SQLite's own locks on Unix belong to the process, which loses them as soon as it closes any
//! descriptor of the file: to copy it, to serve it or to look at its kind. So there SQLite takes
//! none, and this module takes one that belongs to a descriptor of its own. Other users of SQLite,
//! and the game, still run into it.

use std::fs::File;
use std::io;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Others may read too.
    #[cfg_attr(not(feature = "sqlite"), allow(dead_code))]
    Read,
    Write,
}

#[derive(Debug)]
pub struct Lock(File);

impl Lock {
    /// Locks a file that has been opened for this access, or gives `None` if someone else has.
    pub fn take(file: File, access: Access) -> io::Result<Option<Self>> {
        match set(&file, Some(access)) {
            Ok(()) => Ok(Some(Self(file))),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl Drop for Lock {
    /// Closing would not do: a child process that is being started shares the descriptor.
    fn drop(&mut self) {
        _ = set(&self.0, None);
    }
}

/// Linux keeps `flock` apart from SQLite's locks, but not its open file description locks.
#[cfg(any(target_os = "linux", target_os = "android"))]
fn set(file: &File, access: Option<Access>) -> io::Result<()> {
    use nix::libc;
    // SAFETY: the struct holds only numbers. With these at 0, it spans the whole file.
    let mut lock: libc::flock = unsafe { std::mem::zeroed() };
    lock.l_type = match access {
        Some(Access::Read) => libc::F_RDLCK,
        Some(Access::Write) => libc::F_WRLCK,
        None => libc::F_UNLCK,
    } as _;
    Ok(nix::fcntl::fcntl(file, nix::fcntl::FcntlArg::F_OFD_SETLK(&lock)).map(drop)?)
}

#[cfg(all(unix, not(any(target_os = "linux", target_os = "android"))))]
fn set(file: &File, access: Option<Access>) -> io::Result<()> {
    match access {
        Some(Access::Read) => Ok(file.try_lock_shared()?),
        Some(Access::Write) => Ok(file.try_lock()?),
        None => file.unlock(),
    }
}

/// On Windows, SQLite's locks belong to its own handle.
#[cfg(not(unix))]
fn set(_: &File, _: Option<Access>) -> io::Result<()> {
    Ok(())
}
