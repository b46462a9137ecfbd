//! What every export shares: errors, panics, locks and the caller's memory.

mod error;
mod memory;
mod records;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

pub use self::error::*;
pub use self::memory::*;
pub use self::records::*;

/// Runs the body of an export. No panic gets past it.
#[inline]
pub fn call(body: impl FnOnce() -> Result) -> vxr_result {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => VXR_OK,
        Ok(Err(error)) => error.report(),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            Error::new(VXR_ERROR_PANIC, format_args!("a bug in voxrt: {text}")).report()
        }
    }
}

/// An object that C may change. It never waits: a clash between threads, or a callback that comes
/// back in, is an error. After a panic in the middle of a change it refuses everything.
pub struct Guarded<T: ?Sized>(RwLock<T>);

impl<T> Guarded<T> {
    pub fn new(value: T) -> Self {
        Self(RwLock::new(value))
    }
}

impl<T: ?Sized> Guarded<T> {
    #[inline]
    pub fn read(&self) -> Result<RwLockReadGuard<'_, T>> {
        self.0.try_read().map_err(refusal)
    }

    #[inline]
    pub fn write(&self) -> Result<RwLockWriteGuard<'_, T>> {
        self.0.try_write().map_err(refusal)
    }
}

#[cold]
fn refusal<T>(error: TryLockError<T>) -> Error {
    match error {
        TryLockError::WouldBlock => Error::new(VXR_ERROR_BUSY, "another call is using the object"),
        TryLockError::Poisoned(_) => {
            Error::new(VXR_ERROR_PANIC, "an earlier call broke off; the object can only be freed")
        }
    }
}

/// The value that a constant from C stands for, given all of them in the order of their numbers.
pub fn constant<T: Copy>(name: &str, number: u32, values: &[T]) -> Result<T> {
    let last = values.len() - 1;
    let wrong = || Error::invalid(format_args!("`{name}` must be from 0 to {last}, not {number}"));
    values.get(number as usize).copied().ok_or_else(wrong)
}

/// The item of a list that C has asked for.
pub fn item<T>(list: &[T], index: u32) -> Result<&T> {
    let wrong = || Error::invalid(format_args!("`index` is {index}, in a list of {}", list.len()));
    list.get(index as usize).ok_or_else(wrong)
}

/// The reverse of [`constant`].
pub fn number<T: PartialEq>(value: T, values: &[T]) -> u32 {
    values.iter().position(|known| *known == value).map_or(u32::MAX, |at| at as u32)
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    #[test]
    fn a5_a_panic_becomes_a_code_and_its_object_refuses_all_else() {
        let object = Guarded::new(0);
        let broken = call(|| {
            let _change = object.write()?;
            panic!("halfway");
        });
        // SAFETY: the message ends with a NUL, and no call has failed since.
        let message = unsafe { CStr::from_ptr(vxr_last_error()) };
        assert_eq!((broken, message), (VXR_ERROR_PANIC, c"a bug in voxrt: halfway"));
        assert_eq!(call(|| object.read().map(drop)), VXR_ERROR_PANIC);
    }
}
