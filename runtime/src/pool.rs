//! A world's own threads, and the working memory of each.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use voxrt_core::internal::Spares;
use voxrt_core::{LightMap, SectionMap, SectionPos};
use voxrt_lighting::internal::{LightScratch, free_spare_floods};
use voxrt_mesher::internal::{MesherExt, PackedMeshExt};
use voxrt_mesher::{MeshOptions, Mesher, PackedMesh};

use crate::WorldError;
use crate::allocation::check_allocatable_items;
use crate::error::Result;
use crate::meshes::FinishedMesh;

pub const MAX_THREADS: usize = 1024;
/// About the working memory that a busy thread needs.
const THREAD_BYTES: usize = 256 << 10;

/// The meshers that no world is using.
static SPARE_MESHERS: Spares<MesherScratch> = Spares::new();
/// How many pools there are. The last to go frees the spares, so that the library leaves nothing behind.
static POOLS: AtomicUsize = AtomicUsize::new(0);

/// What one thread keeps between pieces of work.
#[derive(Default)]
pub struct Scratch {
    pub light: LightScratch,
    /// Taken on first use, which on a server is never.
    mesher: Option<Box<MesherScratch>>,
}

#[derive(Default)]
struct MesherScratch {
    mesher: Mesher,
    mesh: PackedMesh,
}

impl Scratch {
    /// Meshes a section, into memory of just the right size.
    pub fn mesh_section(
        &mut self,
        map: &SectionMap,
        light: Option<&LightMap>,
        pos: SectionPos,
        options: MeshOptions,
    ) -> FinishedMesh {
        let scratch = self.mesher.get_or_insert_with(|| SPARE_MESHERS.take());
        scratch.mesher.mesh(map, light, pos, options, &mut scratch.mesh);
        FinishedMesh::new(pos, scratch.mesh.clone())
    }

    /// Lets other worlds use it, until it is next needed.
    pub fn give_back(&mut self) {
        self.light.give_back();
        if let Some(mesher) = self.mesher.take() {
            SPARE_MESHERS.give_back(mesher);
        }
    }

    fn memory_bytes(&self) -> usize {
        let of_mesher =
            |scratch: &MesherScratch| scratch.mesher.memory_bytes() + scratch.mesh.memory_bytes();
        self.light.memory_bytes() + self.mesher.as_deref().map_or(0, of_mesher)
    }
}

pub struct Pool {
    /// One for each thread, the caller's first.
    scratch: Vec<Scratch>,
    #[cfg(not(target_family = "wasm"))]
    workers: Workers,
}

impl Pool {
    /// A pool of so many threads, or for 0, of one for each core.
    pub fn new(threads: usize) -> Result<Self> {
        if threads > MAX_THREADS {
            return Err(WorldError::Threads(threads));
        }
        let threads = if cfg!(target_family = "wasm") {
            1
        } else if threads == 0 {
            std::thread::available_parallelism().map_or(1, usize::from)
        } else {
            check_allocatable_items(threads, THREAD_BYTES)?;
            threads
        };
        POOLS.fetch_add(1, Relaxed);
        Ok(Self {
            scratch: std::iter::repeat_with(Scratch::default).take(threads).collect(),
            #[cfg(not(target_family = "wasm"))]
            workers: Workers { count: threads, started: Default::default() },
        })
    }

    pub fn threads(&self) -> usize {
        self.scratch.len()
    }

    pub fn memory_bytes(&self) -> usize {
        self.scratch.iter().map(Scratch::memory_bytes).sum()
    }

    /// Lets other worlds use its working memory. A world at rest then holds none, and is the same size
    /// on any number of threads.
    pub fn give_back_scratch(&mut self) {
        self.scratch.iter_mut().for_each(Scratch::give_back);
    }

    /// Runs `work` where rayon's parallel iterators use this pool, if it has threads.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        #[cfg(not(target_family = "wasm"))]
        if let Some(workers) = self.workers.get() {
            return workers.install(work);
        }
        work()
    }

    /// Works on items in order, in pieces of `piece_length`, and returns how many were begun before
    /// `may_go_on` said no. The first piece is always done.
    ///
    /// The caller's thread gives the results to `take` in order, between its own pieces of work, so
    /// that the other threads need not wait for that.
    pub fn for_each<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        piece_length: usize,
        may_go_on: impl Fn() -> bool + Sync,
        work: impl Fn(&T, &mut Scratch) -> R + Sync,
        mut take: impl FnMut(&T, R),
    ) -> usize {
        let results: Vec<Mutex<Option<R>>> = items.iter().map(|_| Mutex::new(None)).collect();
        let next_item = AtomicUsize::new(0);
        let do_piece = |scratch: &mut Scratch| {
            let is_first = next_item.load(Relaxed) == 0;
            if !is_first && !may_go_on() {
                return false;
            }
            let start = next_item.fetch_add(piece_length, Relaxed);
            let end = items.len().min(start + piece_length);
            for index in start..end {
                let result = work(&items[index], scratch);
                *results[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
            }
            end < items.len()
        };
        let result_of = |index: usize| results.get(index)?.lock().ok()?.take();
        let mut taken = 0;
        let mut take_ready = || {
            while let Some(result) = result_of(taken) {
                take(&items[taken], result);
                taken += 1;
            }
        };
        self.share(items.len().div_ceil(piece_length), &do_piece, &mut take_ready);
        take_ready();
        taken
    }

    /// Calls `do_piece` until it returns false, on the calling thread and on as many others as there
    /// are pieces for. The calling thread calls `between_pieces` after each of its own.
    #[cfg_attr(target_family = "wasm", allow(unused_variables))]
    fn share(
        &mut self,
        pieces: usize,
        do_piece: &(dyn Fn(&mut Scratch) -> bool + Sync),
        between_pieces: &mut dyn FnMut(),
    ) {
        let Some((own_scratch, other_scratch)) = self.scratch.split_first_mut() else { return };
        let mut do_own_share = || {
            let mut has_more = true;
            while has_more {
                has_more = do_piece(own_scratch);
                between_pieces();
            }
        };
        #[cfg(not(target_family = "wasm"))]
        if pieces > 1
            && let Some(workers) = self.workers.get()
        {
            return workers.in_place_scope(|scope| {
                for scratch in other_scratch.iter_mut().take(pieces - 1) {
                    scope.spawn(move |_| while do_piece(scratch) {});
                }
                do_own_share();
            });
        }
        do_own_share();
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        if POOLS.fetch_sub(1, Relaxed) == 1 {
            SPARE_MESHERS.clear();
            free_spare_floods();
        }
    }
}

/// The threads of a pool, which are started on first use.
#[cfg(not(target_family = "wasm"))]
struct Workers {
    count: usize,
    /// Holds `None` if the system has refused to start them.
    started: std::sync::OnceLock<Option<crate::process::ProcessBound<rayon::ThreadPool>>>,
}

#[cfg(not(target_family = "wasm"))]
impl Workers {
    /// `None` if the caller must do all the work: the pool has one thread, the system has refused
    /// more, or they were started before a `fork` and belong to the parent.
    fn get(&self) -> Option<&rayon::ThreadPool> {
        if self.count == 1 {
            return None;
        }
        let started = self.started.get_or_init(|| {
            let builder = rayon::ThreadPoolBuilder::new().num_threads(self.count);
            let pool = builder.thread_name(|index| format!("voxrt-{index}")).build();
            pool.ok().map(crate::process::ProcessBound::new)
        });
        started.as_ref()?.get()
    }
}
