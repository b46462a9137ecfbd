//! Keeping a process that `fork` has made away from what only its parent may use.
//!
//! A forked child has a copy of its parent's memory and shares its open files, but has none of its
//! threads. Waiting for one of those would never end. Writing to one of the files, or even closing
//! it properly, would damage what the parent is writing.

/// A value that only the process which made it can use. Any other neither sees nor drops it.
#[derive(Debug)]
pub struct ProcessBound<T> {
    /// `None` only while it is being dropped.
    value: Option<T>,
    process: u32,
}

impl<T> ProcessBound<T> {
    /// Binds a value to this process.
    pub fn new(value: T) -> Self {
        Self { value: Some(value), process: this_process() }
    }

    /// The value, unless this process has inherited it.
    pub fn get(&self) -> Option<&T> {
        if self.is_inherited() { None } else { self.value.as_ref() }
    }

    /// The value to change, unless this process has inherited it.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        if self.is_inherited() { None } else { self.value.as_mut() }
    }

    /// Whether this process is a fork of the one that made the value.
    pub fn is_inherited(&self) -> bool {
        self.process != this_process()
    }
}

impl<T> Drop for ProcessBound<T> {
    fn drop(&mut self) {
        if self.is_inherited() {
            std::mem::forget(self.value.take());
        }
    }
}

/// Only Unix can fork, and WebAssembly has no process to ask for its id.
fn this_process() -> u32 {
    if cfg!(unix) { std::process::id() } else { 0 }
}
