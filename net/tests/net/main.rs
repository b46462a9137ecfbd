//! A server and its clients, as hosts use them.

mod actions;
mod guards;
mod prediction;
mod rig;
mod simulation;
mod streaming;

use std::sync::{Arc, LazyLock};

use rig::{Rig, Wire};
use voxrt_core::*;
use voxrt_net::*;
use voxrt_physics::Input;
use voxrt_runtime::{View, World, WorldBuilder};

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
    }
}
