//! What every export shares: errors, panics, locks and the caller's memory.

mod convert;
mod error;
mod inputs;
mod loans;
mod outputs;
mod owners;
mod presence;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use self::convert::*;
pub use self::error::*;
pub use self::inputs::*;
pub use self::loans::*;
pub use self::outputs::*;
pub use self::owners::*;
use self::presence::Presence;

/// Whether the caller is the npm package. Its side is generated too, and so its pointers and the
/// sizes of its structs need no checks.
pub const IS_JAVASCRIPT: bool = cfg!(target_family = "wasm");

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

/// An empty vector with room for a number of items that the caller has chosen.
pub fn with_room<T>(items: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(items).map_err(|_| Error::out_of_memory())?;
    Ok(list)
}

/// That many items, each the default.
pub fn zeroes<T: Clone + Default>(items: usize) -> Result<Vec<T>> {
    let mut list = with_room(items)?;
    list.resize(items, T::default());
    Ok(list)
}

/// Fails if memory is nearly used up. A call that makes many small allocations asks first, since
/// any one of those failing would end the process.
pub fn check_headroom() -> Result {
    /// More than a new world takes, or one round of an update.
    const HEADROOM: usize = 16 << 20;
    /// Asking for the headroom would itself grow WebAssembly's memory, so it waits for this size.
    #[cfg(target_arch = "wasm32")]
    const CROWDED_PAGES: usize = (1 << 30) / 65536;
    #[cfg(target_arch = "wasm32")]
    if std::arch::wasm32::memory_size(0) < CROWDED_PAGES {
        return Ok(());
    }
    voxrt::internal::try_allocating(HEADROOM).map_err(|_| Error::out_of_memory())
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_its_object_refuses_all_else() {
        let object = Guarded::from(0);
        let broken = call(|| {
            let _change = object.exclusive()?;
            panic!("halfway");
        });
        // SAFETY: the message ends with a NUL, and no call has failed since.
        let message = unsafe { CStr::from_ptr(vxr_last_error()) };
        assert_eq!((broken, message), (VXR_ERROR_PANIC, c"a bug in voxrt: halfway"));
        assert_eq!(call(|| object.shared().map(drop)), VXR_ERROR_PANIC);
    }
}
