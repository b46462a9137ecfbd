//! A host and a guest in one process, with a real mapping between them.

mod building;
mod combat;
mod controls;
mod extremes;
mod items;
mod moving;
mod servers;
mod worlds;

use std::collections::HashMap;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex};

use tempfile::TempDir;
use voxrt::bridge::*;
use voxrt::net::{Server, ServerOptions, WorldRules};
use voxrt::storage::MemoryStorage;
use voxrt::{Base, View, World};
use voxrt_trials::{Peer, Rig, level};

/// The slots of the default hotbar.
const PLANKS: Control = Control::Slot1;
const TORCH: Control = Control::Slot5;
const WATER: Control = Control::Slot6;
const SAND: Control = Control::Slot7;
const SWORD: Control = Control::Slot8;
const BOW: Control = Control::Slot9;

/// The saves of a guest's worlds, by their ids.
#[derive(Clone, Default)]
struct Saves(Arc<Mutex<HashMap<u64, MemoryStorage>>>);

impl Saves {
    fn home(&self, rules: WorldRules) -> Home {
        let saves = self.clone();
        Home::private(move |id| {
            let storage = saves.0.lock().unwrap().entry(id).or_default().clone();
            let world = World::builder().threads(1).meshing(false).open(storage, Base::saved())?;
            let mut server = Server::new(ServerOptions::default())?;
            let world = server.add_world("world", world, None)?;
            server.set_world_rules(world, rules)?;
            Ok(server)
        })
    }
}

/// A rig, and the folder of its bridge.
struct Game {
    rig: Rig,
    folder: TempDir,
}

impl Game {
    fn new() -> Self {
        Self::with(Saves::default().home(WorldRules::default()), HostOptions::default())
    }

    fn with(home: Home, host: HostOptions) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let peer = peer(&folder, home, GuestOptions::default());
        Self { rig: Rig::open(folder.path(), host, peer).unwrap(), folder }
    }

    /// With the player at the middle of a cell of a level floor.
    fn on_floor() -> Self {
        let mut game = Self::new();
        game.enter(&level::floor(), [0.5, 0.0, 0.5]).unwrap();
        game
    }

    fn block(&mut self, cell: [i32; 3]) -> String {
        let world = self.guest().client().world();
        world.blocks().name(world.get_block(cell))
    }
}

fn peer(folder: &TempDir, home: Home, mut options: GuestOptions) -> Peer {
    options.client.view = View::new(3);
    options.client.builder = options.client.builder.threads(1);
    Peer::Inside(Guest::open(folder.path(), home, options).unwrap().into(), Vec::new())
}

impl Deref for Game {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.rig
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Rig {
        &mut self.rig
    }
}

#[track_caller]
fn assert_near(found: [f64; 3], expected: [f64; 3], slack: f64) {
    let is_near = (0..3).all(|axis| (found[axis] - expected[axis]).abs() <= slack);
    assert!(is_near, "{found:?} is not within {slack} of {expected:?}");
}
