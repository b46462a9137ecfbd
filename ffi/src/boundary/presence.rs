//! Objects whose contents another owner can take, as a guest takes its server for each step.

use super::*;

/// Whether an object has its contents. In WebAssembly it always has, and this takes no room.
#[derive(Default)]
pub(super) struct Presence {
    #[cfg(not(target_family = "wasm"))]
    state: std::sync::atomic::AtomicU8,
}

#[cfg(target_family = "wasm")]
impl Presence {
    #[inline]
    pub(super) fn check(&self) -> Result {
        Ok(())
    }
}

#[cfg(not(target_family = "wasm"))]
mod native {
    use std::sync::PoisonError;
    use std::sync::atomic::Ordering::{Acquire, Release};

    use super::*;

    const PRESENT: u8 = 0;
    const AWAY: u8 = 1;
    const RETIRED: u8 = 2;

    impl Presence {
        /// Call it with the object's lock held, so that the answer holds for as long as that is.
        #[inline]
        pub(in crate::boundary) fn check(&self) -> Result {
            match self.state.load(Acquire) {
                PRESENT => Ok(()),
                state => Err(absence(state)),
            }
        }
    }

    #[cold]
    fn absence(state: u8) -> Error {
        if state == AWAY {
            Error::new(VXR_ERROR_BUSY, "a step of its guest is using the object")
        } else {
            Error::new(VXR_ERROR_STALE_ID, "its guest has left that world, or has been freed")
        }
    }

    impl<T> Guarded<T> {
        /// Has `take` move the contents out. Every call then gives `VXR_ERROR_BUSY`.
        pub fn take_away<R>(&self, take: impl FnOnce(&mut T) -> R) -> Result<R> {
            let mut value = self.exclusive()?;
            self.presence.state.store(AWAY, Release);
            Ok(take(&mut value))
        }

        /// Undoes [`Self::take_away`]. It waits only for calls that are about to be refused.
        pub fn put_back(&self, put: impl FnOnce(&mut T)) {
            let mut value = self.lock.write().unwrap_or_else(PoisonError::into_inner);
            put(&mut value);
            self.presence.state.store(PRESENT, Release);
        }

        /// Every call gives `VXR_ERROR_STALE_ID` from now on.
        pub fn retire(&self) {
            self.presence.state.store(RETIRED, Release);
        }
    }
}
