//! A world's own threads, and the working memory of each.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use voxrt_lighting::LightScratch;
use voxrt_mesher::{Mesher, PackedMesh};

use crate::WorldError;
use crate::error::Result;

pub const MAX_THREADS: usize = 1024;
const MANY_ITEMS: usize = 1024;

/// What one thread keeps between pieces of work.
#[derive(Default)]
pub struct Scratch {
    pub light: LightScratch,
    /// Made on first use, which on a server is never.
    mesher: Option<Mesher>,
    mesh: PackedMesh,
}

impl Scratch {
    /// A mesher, and a mesh for it to write.
    pub fn mesher(&mut self) -> (&mut Mesher, &mut PackedMesh) {
        (self.mesher.get_or_insert_default(), &mut self.mesh)
    }

    fn memory_bytes(&self) -> usize {
        self.light.memory_bytes() + self.mesher.as_ref().map_or(0, |_| Mesher::BYTES)
    }
}

pub struct Pool {
    /// One for each thread, the caller's first.
    scratch: Vec<Scratch>,
    /// Since the last trim.
    items_done: usize,
    /// Started on first use. If the system refuses, the caller does all the work.
    #[cfg(not(target_family = "wasm"))]
    threads: std::sync::OnceLock<Option<rayon::ThreadPool>>,
}

impl Pool {
    pub fn new(threads: usize) -> Result<Self> {
        let threads = match threads {
            _ if threads > MAX_THREADS => return Err(WorldError::Threads(threads)),
            _ if cfg!(target_family = "wasm") => 1,
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            _ => threads,
        };
        Ok(Self {
            scratch: std::iter::repeat_with(Scratch::default).take(threads).collect(),
            items_done: 0,
            #[cfg(not(target_family = "wasm"))]
            threads: Default::default(),
        })
    }

    pub fn threads(&self) -> usize {
        self.scratch.len()
    }

    pub fn memory_bytes(&self) -> usize {
        self.scratch.iter().map(Scratch::memory_bytes).sum()
    }

    /// Frees what lighting a large area has left behind. After so much work that making it again
    /// costs nothing in comparison, frees all and says so: a world at rest is alike on any machine.
    pub fn trim(&mut self) -> bool {
        let is_all = std::mem::take(&mut self.items_done) >= MANY_ITEMS;
        if is_all {
            self.scratch.fill_with(Scratch::default);
        }
        for scratch in self.scratch.iter_mut().filter(|s| s.light.memory_bytes() > 512 << 10) {
            scratch.light = LightScratch::default();
        }
        is_all
    }

    /// Runs `work` where rayon's parallel iterators use this pool, if it has threads.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        #[cfg(not(target_family = "wasm"))]
        if let Some(threads) = start(&self.threads, self.threads()) {
            return threads.install(work);
        }
        work()
    }

    /// Works on items in order, `grain` at a time, and returns how many were begun before `go_on`
    /// said no. The first `grain` are always done.
    ///
    /// The caller's thread gives the results to `take` in order, between its own pieces of work, so
    /// that the other threads need not wait for that.
    pub fn for_each<T: Sync, R: Send>(
        &mut self,
        (items, grain): (&[T], usize),
        go_on: impl Fn() -> bool + Sync,
        work: impl Fn(&T, &mut Scratch) -> R + Sync,
        mut take: impl FnMut(&T, R),
    ) -> usize {
        self.items_done += items.len();
        let results: Vec<Mutex<Option<R>>> = items.iter().map(|_| Mutex::new(None)).collect();
        let (next, mut taken) = (AtomicUsize::new(0), 0);
        let do_piece = |scratch: &mut Scratch| {
            if next.load(Relaxed) > 0 && !go_on() {
                return false;
            }
            let start = next.fetch_add(grain, Relaxed);
            for at in start..items.len().min(start + grain) {
                let result = work(&items[at], scratch);
                *results[at].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
            }
            start + grain < items.len()
        };
        let mut take_ready = || {
            while let Some(result) = results.get(taken).and_then(|place| place.lock().ok()?.take())
            {
                take(&items[taken], result);
                taken += 1;
            }
        };
        self.share(items.len().div_ceil(grain), &do_piece, &mut take_ready);
        take_ready();
        taken
    }

    /// Calls `do_piece` until it says no, on the calling thread and on as many others as there are
    /// pieces for. The calling thread calls `between` after each of its own.
    #[cfg_attr(target_family = "wasm", allow(unused_variables))]
    fn share(
        &mut self,
        pieces: usize,
        do_piece: &(dyn Fn(&mut Scratch) -> bool + Sync),
        between: &mut dyn FnMut(),
    ) {
        let count = self.threads();
        let Some((own, others)) = self.scratch.split_first_mut() else { return };
        let mut own_share = || {
            let mut has_more = true;
            while has_more {
                has_more = do_piece(own);
                between();
            }
        };
        #[cfg(not(target_family = "wasm"))]
        if let Some(threads) = (pieces > 1).then(|| start(&self.threads, count)).flatten() {
            return threads.in_place_scope(|scope| {
                for scratch in others.iter_mut().take(pieces - 1) {
                    scope.spawn(move |_| while do_piece(scratch) {});
                }
                own_share();
            });
        }
        own_share();
    }
}

#[cfg(not(target_family = "wasm"))]
fn start(
    pool: &std::sync::OnceLock<Option<rayon::ThreadPool>>,
    threads: usize,
) -> Option<&rayon::ThreadPool> {
    let builder = || rayon::ThreadPoolBuilder::new().thread_name(|at| format!("voxrt-{at}"));
    pool.get_or_init(|| (threads > 1).then(|| builder().num_threads(threads).build().ok())?)
        .as_ref()
}
