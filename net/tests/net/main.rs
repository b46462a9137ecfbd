//! A server and its clients, as hosts use them.

mod actions;
mod arriving;
mod colliders;
mod crowds;
#[allow(dead_code)]
#[path = "../../../runtime/tests/world/disk.rs"]
mod disk;
mod fairness;
mod guards;
mod inventory;
mod no_item_is_made;
mod own_ground;
mod players;
mod prediction;
mod rig;
mod saving;
mod simulation;
mod stage;
mod streaming;
mod touching_ground;
mod updates;

use std::sync::{Arc, LazyLock};

use disk::Disk;
use rig::{Rig, Wire};
use voxrt_core::*;
use voxrt_net::*;
use voxrt_physics::Input;
use voxrt_runtime::{Base, View, World, WorldBuilder};

static BLOCKS: LazyLock<Arc<BlockTable>> = LazyLock::new(|| BlockTable::builtin().into());

/// Runs each of these functions in process and over a socket, where it must say the same.
macro_rules! on_both_wires {
    ($($test:ident),* $(,)?) => {
        mod wires {$(
            #[test]
            fn $test() {
                let [direct, socket] = [crate::Wire::Direct, crate::Wire::socket()].map(|wire| {
                    let mut rig = crate::Rig::new(wire);
                    super::$test(&mut rig);
                    rig.transcript
                });
                assert!(!direct.is_empty() && direct == socket);
            }
        )*}
    };
}
use on_both_wires;

fn builder() -> WorldBuilder {
    World::builder().blocks(BLOCKS.clone()).threads(1).meshing(false)
}

/// Stone up to y = 3, over 256×256 blocks.
fn plain() -> World {
    let mut world = builder().height(0..=63).build().unwrap();
    world.fill([-128, 0, -128], [127, 3, 127], "stone").unwrap();
    world
}

/// A server with one world, which streams from a disk and saves to it.
fn serve(disk: &Disk, base: Base, options: ServerOptions) -> Rig {
    let mut server = Server::new(options).unwrap();
    server.add_world("land", builder().open(disk.clone(), base).unwrap(), None).unwrap();
    Rig::of(server)
}

/// A disk with a small plain on it, whose spawn is that of [`Rig::new`].
fn saved_plain() -> Disk {
    let (mut world, mut disk) = (builder().height(0..=63).build().unwrap(), Disk::default());
    world.fill([-16, 0, -16], [15, 3, 15], "stone").unwrap();
    world.set_spawn([0.5, 4.0, 0.5]).unwrap();
    world.save(&mut disk).unwrap();
    disk
}

fn options(name: &str) -> ClientOptions {
    let mut options = ClientOptions::new(name);
    (options.view, options.builder) = (View::new(2), builder());
    options
}

fn slot(index: u8) -> Slot {
    index.try_into().unwrap()
}

fn name_at(world: &World, cell: [i32; 3]) -> String {
    world.blocks().block_name(world.get_block(cell)).into()
}

fn walk() -> Input {
    Input::new().forward(1.0)
}

/// The client has sections, and each is the server's.
fn assert_mirrors(client: &Client, world: &World) {
    let sections = client.world().sections();
    assert!(sections.len() >= 25);
    for pos in sections {
        assert!(
            client.world().section(pos) == Some(world.section(pos).unwrap_or_default()),
            "{pos}"
        );
        assert_eq!(client.world().map().biomes(pos), world.map().biomes(pos), "{pos}");
    }
}
