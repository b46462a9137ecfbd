//! The keeper, which answers a source's requests from a storage and a base: at once, or on a
//! thread of its own.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use voxrt_worldgen::Terrain;

use super::MOST_LOADS;
use super::base::{Supplier, generate};
use super::requests::{Answer, ColumnData, Commit, Load, Request};
use crate::error::Result;
use crate::storage::{Record, Storage, StorageError, Stored, read_all_records, read_records};

/// Whoever serves a source.
pub trait Keeper: Send + Sync {
    /// Takes requests on, and gives the answers that are ready. If there is none, it waits for one
    /// as long as `patience` allows.
    fn exchange(&mut self, requests: &mut VecDeque<Request>, patience: Duration) -> Vec<Answer>;

    /// How many loads are worth having out at once.
    fn most_loads(&self) -> usize;

    /// Everything that the storage holds.
    fn records(&mut self) -> Result<Vec<Record>>;
}

/// A keeper with a thread of its own if that is wanted and can be had, and otherwise with none.
pub fn start(
    storage: Box<dyn Storage>,
    supplier: Option<Supplier>,
    wants_thread: bool,
) -> Box<dyn Keeper> {
    let direct = Direct(Arc::new(Mutex::new(Backend { storage, supplier })));
    if wants_thread && let Some(threaded) = Threaded::start(direct.clone()) {
        return Box::new(threaded);
    }
    Box::new(direct)
}

pub fn generator_of(terrain: Arc<Terrain>) -> Supplier {
    Supplier::Generator(Box::new(move |column, layers| Ok(generate(&terrain, column, layers))))
}

/// What requests are answered from.
struct Backend {
    storage: Box<dyn Storage>,
    supplier: Option<Supplier>,
}

impl Backend {
    fn load(&mut self, load: &Load) -> Stored<ColumnData> {
        let records = read_records(&mut self.storage, &load.prefix(), &|key| load.needs(key))?;
        let mut data = ColumnData { records, sections: None };
        match &mut self.supplier {
            Some(Supplier::Generator(generate)) => {
                let sections = generate(load.column, load.generated.clone());
                data.sections = Some(sections.map_err(StorageError::Failed)?);
            }
            Some(Supplier::Records(read)) => {
                data.add_base_records(load, read(load.column).map_err(StorageError::Failed)?);
            }
            None => {}
        }
        Ok(data)
    }

    fn commit(&mut self, commit: &Commit) -> Stored {
        commit.check(self.storage.get(&commit.guard_key())?.as_deref())?;
        self.storage.commit(&commit.puts, &commit.deletes)
    }
}

/// Serves each request on the caller's thread.
#[derive(Clone)]
struct Direct(Arc<Mutex<Backend>>);

impl Direct {
    fn serve(&self, request: Request) -> Answer {
        let mut backend = lock(&self.0);
        match request {
            Request::Load(load) => Answer::Loaded(load.column, catch_panic(|| backend.load(&load))),
            Request::Commit(commit) => Answer::Committed(catch_panic(|| backend.commit(&commit))),
        }
    }
}

impl Keeper for Direct {
    fn exchange(&mut self, requests: &mut VecDeque<Request>, _: Duration) -> Vec<Answer> {
        requests.drain(..).map(|request| self.serve(request)).collect()
    }

    fn most_loads(&self) -> usize {
        1
    }

    fn records(&mut self) -> Result<Vec<Record>> {
        read_all_records(&mut lock(&self.0).storage)
    }
}

/// Serves requests on a thread, so that an update waits for no disk and no generator.
struct Threaded {
    direct: Direct,
    /// Dropping it ends the thread.
    requests: Option<Sender<Request>>,
    answers: Mutex<Receiver<Answer>>,
    thread: Option<JoinHandle<()>>,
}

impl Threaded {
    fn start(direct: Direct) -> Option<Self> {
        let (requests, inbox) = mpsc::channel();
        let (outbox, answers) = mpsc::channel();
        let served = direct.clone();
        let thread = thread::Builder::new().name("voxrt-source".into());
        let thread = thread.spawn(move || serve_until_dropped(&served, &inbox, &outbox)).ok()?;
        Some(Self {
            direct,
            requests: Some(requests),
            answers: answers.into(),
            thread: Some(thread),
        })
    }
}

fn serve_until_dropped(direct: &Direct, inbox: &Receiver<Request>, outbox: &Sender<Answer>) {
    let mut waiting = VecDeque::new();
    loop {
        // All that has come is gathered before any is served, and only an idle thread sleeps.
        let received = if waiting.is_empty() {
            inbox.recv().map_err(|_| TryRecvError::Disconnected)
        } else {
            inbox.try_recv()
        };
        match received {
            // Players wait to see what is committed, so it goes before all loads.
            Ok(commit @ Request::Commit(_)) => waiting.push_front(commit),
            Ok(load) => waiting.push_back(load),
            Err(TryRecvError::Empty) => {
                if let Some(request) = waiting.pop_front() {
                    _ = outbox.send(direct.serve(request));
                }
            }
            Err(TryRecvError::Disconnected) => return,
        }
    }
}

impl Keeper for Threaded {
    fn exchange(&mut self, requests: &mut VecDeque<Request>, patience: Duration) -> Vec<Answer> {
        if let Some(sender) = &self.requests {
            for request in requests.drain(..) {
                _ = sender.send(request);
            }
        }
        let answers = lock(&self.answers);
        let first = match patience {
            Duration::ZERO => answers.try_recv().ok(),
            _ => answers.recv_timeout(patience).ok(),
        };
        first.into_iter().chain(answers.try_iter()).collect()
    }

    fn most_loads(&self) -> usize {
        MOST_LOADS
    }

    fn records(&mut self) -> Result<Vec<Record>> {
        self.direct.records()
    }
}

impl Drop for Threaded {
    /// Waits for the thread, so that the storage is closed when the world is gone.
    fn drop(&mut self) {
        self.requests = None;
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

/// A host's storage or generator that panics has failed, and its request still gets an answer.
fn catch_panic<T>(work: impl FnOnce() -> Stored<T>) -> Stored<T> {
    let panicked = |_| StorageError::Failed("the world's storage or generator has panicked".into());
    catch_unwind(AssertUnwindSafe(work)).map_err(panicked)?
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
