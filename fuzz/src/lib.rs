//! The bodies of the fuzz targets. Each takes any bytes, and panics only if voxrt has a fault.

mod blocks;
mod bridge;
mod calls;
mod clips;
mod files;
mod java;
mod jobs;
mod models;
mod net;
#[cfg(test)]
mod replay;
mod resources;
mod saves;
#[cfg(test)]
mod seeds;
mod updates;

use std::sync::{Arc, LazyLock};

use voxrt::{BlockTable, CellData, World, WorldBuilder};

pub use self::blocks::{block_names, body_bytes, packs};
pub use self::bridge::{from_guest, from_host};
pub use self::calls::{c_calls, edits};
pub use self::clips::clip_bytes;
pub use self::files::{regions, schem, vox};
pub use self::java::{old_chunks, patches, zips};
pub use self::jobs::{job_bytes, result_bytes};
pub use self::models::{litematic, mcedit, structure_nbt};
pub use self::net::{down_messages, up_messages};
pub use self::resources::resources;
pub use self::saves::{records, save_file, section_bytes};
pub use self::updates::updates;

/// Memory that is asked for and never touched would not show in what libFuzzer measures.
#[cfg(fuzzing)]
#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, 512 << 20);

/// Makes a program of one of this crate's functions.
#[macro_export]
macro_rules! target {
    ($body:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|data: &[u8]| $crate::$body(data));

        #[cfg(not(fuzzing))]
        fn main() -> std::io::Result<()> {
            let mut files = std::env::args_os().skip(1);
            files.try_for_each(|file| std::fs::read(file).map(|data| $crate::$body(&data)))
        }
    };
}

/// Stands between the parts of an input. Unlike a length, it outlasts bytes put in or taken out.
const CUT: &[u8] = b"\xffCUT";

/// One block of each kind. A table this small is quick to copy and to send.
const PACK: &str = r##"{ "blocks": {
    "stone": {},
    "lamp": { "emission": 15, "light_colour": "#ff8000" },
    "glass": { "layer": "translucent", "cull_group": "glass", "opacity": 0 },
    "water": { "shape": "none", "fluid": "water", "layer": "translucent", "opacity": 1 },
    "slab": {
        "properties": { "top": false },
        "shape": [0, 0, 0, 16, 8, 16],
        "light_shape": true,
        "when": { "top=true": { "shape": [0, 8, 0, 16, 16, 16] } }
    },
    "awning": { "shape": [-16, 8, 0, 32, 16, 16] },
    "sand": { "falls": true }
} }"##;

static BLOCKS: LazyLock<Arc<BlockTable>> = LazyLock::new(|| {
    let mut table = BlockTable::new();
    table.load_pack(PACK).unwrap();
    table.into()
});

static BUILTIN: LazyLock<Arc<BlockTable>> = LazyLock::new(|| BlockTable::builtin().into());

fn builder() -> WorldBuilder {
    World::builder().blocks(BLOCKS.clone()).threads(1).memory_limit(32 << 20)
}

/// A floor below y = 4 with every block on it, all in the section at the origin.
fn scene(builder: WorldBuilder) -> World {
    let mut world = builder.build().unwrap();
    world.fill([0, 0, 0], [15, 3, 15], "stone").unwrap();
    for (x, name) in (6..).zip(["lamp", "glass", "water", "slab", "slab[top=true]", "awning"]) {
        world.set_block([x, 4, 10], name).unwrap();
    }
    world.fill_biome([0, 0, 0], [7, 7, 15], "swamp").unwrap();
    world.fill_biome([0, 0, 0], [0, 0, 0], "mod:glade").unwrap();
    world.set_data([6, 4, 10], CellData::new("sign").shared(true)).unwrap();
    world.book_tick([6, 4, 10], 3).unwrap();
    world.set_block_and_update([12, 15, 10], "sand").unwrap();
    run_ticks(&mut world);
    world
}

fn parts(data: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(data);
    std::iter::from_fn(move || {
        let data = rest?;
        let end = data.windows(CUT.len()).position(|window| window == CUT);
        rest = end.map(|end| &data[end + CUT.len()..]);
        Some(&data[..end.unwrap_or(data.len())])
    })
}

/// Runs enough ticks for sand to start falling. They may fail for want of memory.
fn run_ticks(world: &mut World) {
    (0..4).for_each(|_| _ = world.tick());
}

/// Lights and meshes a world, which may only fail for want of memory.
fn draw(world: &mut World) {
    let updated = world.update();
    assert!(matches!(updated, Ok(_) | Err(voxrt::WorldError::MemoryLimit { .. })), "{updated:?}");
    world.take_meshes().for_each(|mesh| _ = mesh.triangles());
}
