//! A world's own threads, and the working memory of each.

use std::sync::Mutex;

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

    /// Works on items in order, `grain` at a time, and returns the results of as many as were
    /// begun before `go_on` said no. The first `grain` are always done.
    pub fn map<T: Sync, R: Send>(
        &mut self,
        (items, grain): (&[T], usize),
        go_on: impl Fn() -> bool + Sync,
        work: impl Fn(&T, &mut Scratch) -> R + Sync,
    ) -> impl Iterator<Item = R> {
        self.items_done += items.len();
        let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
        let pieces = Mutex::new(items.chunks(grain).zip(results.chunks_mut(grain)).enumerate());
        let next = || {
            let mut pieces = pieces.lock().ok()?;
            let is_first = pieces.len() == items.len().div_ceil(grain);
            (is_first || go_on()).then(|| pieces.next()).flatten()
        };
        let run = |scratch: &mut Scratch| {
            while let Some((_, (items, results))) = next() {
                for (item, result) in items.iter().zip(results) {
                    *result = Some(work(item, scratch));
                }
            }
        };
        self.share(items.len().div_ceil(grain), &run);
        results.into_iter().map_while(|result| result)
    }

    /// Runs `run` on the calling thread, and on as many others as there is work for.
    #[cfg_attr(target_family = "wasm", allow(unused_variables))]
    fn share(&mut self, pieces: usize, run: &(dyn Fn(&mut Scratch) + Sync)) {
        let count = self.threads();
        let Some((own, others)) = self.scratch.split_first_mut() else { return };
        #[cfg(not(target_family = "wasm"))]
        if let Some(threads) = (pieces > 1).then(|| start(&self.threads, count)).flatten() {
            return threads.in_place_scope(|scope| {
                for scratch in others.iter_mut().take(pieces - 1) {
                    scope.spawn(|_| run(scratch));
                }
                run(own);
            });
        }
        run(own);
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
