//! Surviving a limit on the size of files, as `ulimit -f` sets.
//!
//! A write past that limit raises SIGXFSZ, which by default kills the process without a word. While
//! the signal is blocked, the write fails instead. Blocking it on one thread for one call leaves
//! the host's own handling of signals as it is.

#[cfg(unix)]
use nix::sys::signal::{SigSet, SigmaskHow, Signal};

/// Blocks the signal on this thread for as long as it lives.
#[derive(Debug)]
pub struct SizeLimitGuard {
    /// Whether the host had blocked it already, and so will deal with it.
    was_blocked: bool,
}

#[cfg(unix)]
impl SizeLimitGuard {
    pub fn new() -> Self {
        let before = SigSet::from(Signal::SIGXFSZ).thread_swap_mask(SigmaskHow::SIG_BLOCK);
        Self { was_blocked: before.is_ok_and(|before| before.contains(Signal::SIGXFSZ)) }
    }

    /// Whether a write has passed the limit.
    pub fn has_been_passed(&self) -> bool {
        let mut pending = *SigSet::empty().as_ref();
        // SAFETY: the set is initialised, and the first call only fills it.
        unsafe {
            nix::libc::sigpending(&mut pending);
            nix::libc::sigismember(&pending, nix::libc::SIGXFSZ) == 1
        }
    }
}

#[cfg(unix)]
impl Drop for SizeLimitGuard {
    fn drop(&mut self) {
        let signal = SigSet::from(Signal::SIGXFSZ);
        if !self.was_blocked {
            if self.has_been_passed() {
                _ = signal.wait();
            }
            _ = signal.thread_unblock();
        }
    }
}

#[cfg(not(unix))]
impl SizeLimitGuard {
    pub fn new() -> Self {
        Self { was_blocked: false }
    }

    pub fn has_been_passed(&self) -> bool {
        self.was_blocked
    }
}
