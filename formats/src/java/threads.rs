//! The threads that an import decodes chunks on.
//!
//! It never uses rayon's global pool. That belongs to the host, and in a forked process its threads
//! may be gone.

use voxrt_runtime::World;

use super::chunk::Scratch;
use crate::error::ImportError;

#[cfg_attr(target_family = "wasm", allow(dead_code))]
pub(crate) enum Threads<'a> {
    /// Only the calling thread, or if that is one of a pool of the host's, that pool.
    OfCaller { is_parallel: bool },
    /// Those of the world that is imported into.
    OfWorld(&'a World),
    /// Started for as long as the import lasts. They are those of an empty world, which
    /// waits for them to end, as a bare pool does not.
    #[cfg(not(target_family = "wasm"))]
    Own(Box<World>),
}

impl<'a> Threads<'a> {
    /// `count` is how many to start if there is no destination: 0 is one for each core, and 1 is none.
    pub fn new(destination: Option<&'a World>, count: usize) -> Self {
        let is_parallel = count != 1;
        match destination {
            Some(world) if is_parallel && world.threads() > 1 => return Self::OfWorld(world),
            Some(_) => return Self::OfCaller { is_parallel: false },
            None => {}
        }
        #[cfg(not(target_family = "wasm"))]
        if is_parallel
            && !is_in_pool()
            && let Ok(world) = World::builder().light(false).meshing(false).threads(count).build()
        {
            return Self::Own(world.into());
        }
        Self::OfCaller { is_parallel }
    }

    /// Maps slots in order, until one fails. Each thread has one scratch for all of its slots.
    pub(super) fn map<T: Send>(
        &self,
        slots: &[usize],
        work: impl Fn(&mut Scratch, usize) -> Result<T, ImportError> + Sync,
    ) -> Result<Vec<T>, ImportError> {
        let in_turn = || {
            let mut scratch = Scratch::default();
            slots.iter().map(|&slot| work(&mut scratch, slot)).collect()
        };
        #[cfg(not(target_family = "wasm"))]
        {
            use rayon::prelude::*;
            use voxrt_runtime::internal::ThreadsExt;

            let at_once = || {
                // A world whose threads could not be had runs this on the caller's.
                if !is_in_pool() {
                    return in_turn();
                }
                slots
                    .par_iter()
                    .map_init(Scratch::default, |scratch, &slot| work(scratch, slot))
                    .collect()
            };
            match self {
                Self::OfCaller { is_parallel: false } => in_turn(),
                Self::OfCaller { is_parallel: true } => at_once(),
                Self::OfWorld(world) => world.install(at_once),
                Self::Own(world) => world.install(at_once),
            }
        }
        #[cfg(target_family = "wasm")]
        in_turn()
    }
}

#[cfg(not(target_family = "wasm"))]
fn is_in_pool() -> bool {
    rayon::current_thread_index().is_some()
}
