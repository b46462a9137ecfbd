//! The thread that generates, reads and saves one world, so that the tick never waits for any.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow};
use tracing::{error, info};
use voxrt::net::{Server, WorldId};
use voxrt::storage::{Record, Source, StorageError, Supply, Wanted};

use crate::metrics::Metrics;

/// The loads that may be out at once. A save waits behind no more than these.
const MOST_LOADS: usize = 96;

enum Order {
    Load(Wanted),
    Save(Vec<Record>),
}

pub struct Keeper {
    world: WorldId,
    /// In order, so that a load sees every save that was sent before it.
    orders: mpsc::Sender<Order>,
    loaded: mpsc::Receiver<(Wanted, Result<Supply, StorageError>)>,
    loads_out: usize,
    thread: JoinHandle<Result<(), StorageError>>,
}

impl Keeper {
    pub fn start(world: WorldId, name: String, mut source: Source, metrics: Arc<Metrics>) -> Self {
        let ((orders, inbox), (outbox, loaded)) = (mpsc::channel(), mpsc::channel());
        let thread = thread::spawn(move || {
            let mut unsaved = 0;
            for order in inbox {
                match order {
                    Order::Load(wanted) => _ = outbox.send((wanted.clone(), source.load(wanted))),
                    Order::Save(records) => {
                        source.keep(records);
                        match (source.flush(), unsaved) {
                            (Err(error), 0) => {
                                error!(world = name, "{error}; edits stay in memory")
                            }
                            (Ok(()), 1..) => info!(world = name, "saving works again"),
                            _ => {}
                        }
                        metrics.unsaved.fetch_add(source.unsaved(), Relaxed);
                        metrics.unsaved.fetch_sub(unsaved, Relaxed);
                        unsaved = source.unsaved();
                    }
                }
            }
            source.flush()
        });
        Self { world, orders, loaded, loads_out: 0, thread }
    }

    /// Gives the server what has been loaded, and asks for what it wants next.
    pub fn serve(&mut self, server: &mut Server) -> Result<()> {
        for (wanted, supply) in self.loaded.try_iter() {
            self.loads_out -= 1;
            let supplied = supply.map_err(Into::into).and_then(|s| server.supply(self.world, s));
            if let Err(error) = supplied {
                error!("{error}; that part of the world is left out");
                server.withhold(self.world, &wanted)?;
            }
        }
        for wanted in server.take_wanted(self.world, MOST_LOADS.saturating_sub(self.loads_out))? {
            self.loads_out += 1;
            self.order(Order::Load(wanted))?;
        }
        Ok(())
    }

    pub fn save(&self, server: &mut Server) -> Result<()> {
        self.order(Order::Save(server.take_changes(self.world)?))
    }

    /// Saves, and waits until that is done.
    pub fn finish(self, server: &mut Server) -> Result<()> {
        self.save(server)?;
        drop(self.orders);
        let saved = self.thread.join().map_err(|_| anyhow!("the thread of a world has failed"))?;
        saved.context("some edits were not saved")
    }

    fn order(&self, order: Order) -> Result<()> {
        self.orders.send(order).map_err(|_| anyhow!("the thread of a world has failed"))
    }
}
