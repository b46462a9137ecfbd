//! The objects that a host holds pointers to, and their locks.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

use super::*;

/// What an owner's pointer leads to.
pub struct Owned<Held> {
    pub held: Held,
    loans: Loans,
}

impl<Held> Owned<Held> {
    pub fn new(held: Held) -> Self {
        Self { held, loans: Loans::default() }
    }

    pub fn lender(&self, result: &'static str) -> Lender<'_> {
        Lender(Some((&self.loans, result)))
    }
}

/// A parameter that takes its own locks, and that the header must not declare as const.
pub type Changing<'a, Held> = &'a Held;

/// What lets a call use a `T`, under a lock. The work is not generic, so that WebAssembly has the
/// locking only once.
pub trait Lends<T> {
    fn read(&self, work: &mut dyn FnMut(&T) -> Result) -> Result;
    fn write(&self, work: &mut dyn FnMut(&mut T) -> Result) -> Result;

    /// Like [`Self::read`], for work that has a result.
    fn look<R>(&self, mut work: impl FnMut(&T) -> Result<R>) -> Result<R> {
        let mut outcome = None;
        self.read(&mut |value| Ok(outcome = Some(work(value)?)))?;
        Ok(outcome.expect("the work has run"))
    }

    /// Like [`Self::write`], for work that has a result.
    fn change<R>(&self, mut work: impl FnMut(&mut T) -> Result<R>) -> Result<R> {
        let mut outcome = None;
        self.write(&mut |value| Ok(outcome = Some(work(value)?)))?;
        Ok(outcome.expect("the work has run"))
    }
}

/// A copy of what an owner lends, which is cheap for all that a struct can point to.
pub fn copy_of<T: Clone>(held: &impl Lends<T>) -> Result<T> {
    held.look(|value| Ok(value.clone()))
}

/// An object that the host may change. It never waits: a clash between threads, or a callback that
/// comes back in, is an error. After a panic in the middle of a change it refuses everything.
pub struct Guarded<T> {
    pub(super) lock: RwLock<T>,
    pub(super) presence: Presence,
}

impl<T> From<T> for Guarded<T> {
    fn from(value: T) -> Self {
        Self { lock: RwLock::new(value), presence: Presence::default() }
    }
}

impl<T> Guarded<T> {
    #[inline]
    pub fn shared(&self) -> Result<RwLockReadGuard<'_, T>> {
        let value = self.lock.try_read();
        self.presence.check()?;
        value.map_err(|error| refusal(matches!(error, TryLockError::Poisoned(_))))
    }

    #[inline]
    pub fn exclusive(&self) -> Result<RwLockWriteGuard<'_, T>> {
        let value = self.lock.try_write();
        self.presence.check()?;
        value.map_err(|error| refusal(matches!(error, TryLockError::Poisoned(_))))
    }

    /// This waits for the calls that are running, since it must not fail.
    pub fn replace(&self, value: T) {
        *self.lock.write().unwrap_or_else(PoisonError::into_inner) = value;
    }
}

#[cold]
fn refusal(is_poisoned: bool) -> Error {
    if is_poisoned {
        Error::new(VXR_ERROR_PANIC, "an earlier call broke off; the object can only be freed")
    } else {
        Error::new(VXR_ERROR_BUSY, "another call is using the object")
    }
}

impl<T> Lends<T> for Guarded<T> {
    #[inline]
    fn read(&self, work: &mut dyn FnMut(&T) -> Result) -> Result {
        work(&*self.shared()?)
    }

    #[inline]
    fn write(&self, work: &mut dyn FnMut(&mut T) -> Result) -> Result {
        work(&mut *self.exclusive()?)
    }
}

/// A guarded object that views, such as those of a server's worlds, keep alive.
pub struct Shared<T>(pub Arc<Guarded<T>>);

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(value.into()))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Lends<T> for Shared<T> {
    #[inline]
    fn read(&self, work: &mut dyn FnMut(&T) -> Result) -> Result {
        self.0.read(work)
    }

    #[inline]
    fn write(&self, work: &mut dyn FnMut(&mut T) -> Result) -> Result {
        self.0.write(work)
    }
}

/// Frees an owner, whether or not the last call on it succeeds.
pub unsafe fn free<T>(pointer: *mut T, last_call: impl FnOnce(&T) -> Result) {
    if !pointer.is_null() {
        let owner = Box::from_raw(pointer);
        call(|| Ok(_ = last_call(&owner)));
        call(|| Ok(drop(owner)));
    }
}
