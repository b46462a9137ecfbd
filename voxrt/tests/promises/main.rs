//! What the manual promises of the library as a whole: its limits, and that old data stays good.

#[allow(dead_code)]
#[path = "../../../formats/tests/formats/build.rs"]
mod build;
mod freeze;
mod limits;
mod releases;

use std::sync::{Arc, LazyLock};

use voxrt::net::*;
use voxrt::*;

static BLOCKS: LazyLock<Arc<BlockTable>> = LazyLock::new(|| BlockTable::builtin().into());

fn builder() -> WorldBuilder {
    World::builder().blocks(BLOCKS.clone()).threads(1).meshing(false)
}

fn client(name: &str) -> Client {
    let mut options = ClientOptions::new(name);
    (options.view, options.builder) = (View::new(2).vertical(2), builder());
    let mut client = Client::new(options).unwrap();
    client.connect();
    client
}
