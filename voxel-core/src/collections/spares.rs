//! Working memory that worlds share, so that a thousand of them at rest hold none.

use std::sync::Mutex;

/// The most that a store keeps: one for each thread of a large machine.
const MAX_KEPT: usize = 64;

/// Values that no one is using, for a `static`.
///
/// It never waits for its lock. So no thread holds up another, and a process that was forked while
/// the lock was held goes on without the store.
pub struct Spares<T>(Mutex<Vec<Box<T>>>);

impl<T: Default> Spares<T> {
    /// A store with nothing in it.
    #[expect(clippy::new_without_default, reason = "it is only made in constants")]
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// One that has been given back, or a new one.
    pub fn take(&self) -> Box<T> {
        self.0.try_lock().ok().and_then(|mut kept| kept.pop()).unwrap_or_default()
    }

    /// Frees all that it keeps.
    pub fn clear(&self) {
        if let Ok(mut kept) = self.0.try_lock() {
            *kept = Vec::new();
        }
    }

    /// Keeps one for the next who asks, or drops it.
    pub fn give_back(&self, value: Box<T>) {
        if let Ok(mut kept) = self.0.try_lock()
            && kept.len() < MAX_KEPT
        {
            kept.push(value);
        }
    }
}
