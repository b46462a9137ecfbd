//! A seeded history in which every kind of block update takes part. Each target must play it alike.

use serde_json::{Value, json};

use super::{Blast, Change, ChangeKind, Click, Face, World};

const HALF_WIDTH: i32 = 12;
const BLOCKS: [&str; 16] = [
    "water",
    "lava",
    "sand",
    "red_concrete_powder",
    "oak_fence",
    "cobblestone_wall",
    "glass_pane",
    "oak_stairs",
    "oak_slab",
    "oak_door",
    "oak_sign",
    "torch",
    "rail",
    "oak_leaves",
    "oak_log",
    "dirt",
];

/// Plays it on a floor of dirt, and gives each round with what was done in it and what came of that.
pub fn play() -> Vec<Value> {
    let mut world = World::builder().meshing(false).build().unwrap();
    world.fill([-32, -16, -32], [31, -1, 31], "dirt").unwrap();
    let mut random = fastrand::Rng::with_seed(16);
    let mut feed = world.watch();
    let round = |index: u32| {
        let [x, z] = [(); 2].map(|()| random.i32(-HALF_WIDTH..=HALF_WIDTH));
        let block = BLOCKS[random.u32(..BLOCKS.len() as u32) as usize];
        let yaw = random.i32(-720..720) as f32 / 4.0;
        let deed = if index % 100 == 99 {
            let centre = [f64::from(x) + 0.25, 0.75, f64::from(z)];
            world.explode(Blast::new(centre, 3.5)).unwrap();
            json!({ "blast": centre, "power": 3.5 })
        } else if index.is_multiple_of(3) {
            let cell = [x, random.i32(0..6), z];
            world.set_block_and_update(cell, block).unwrap();
            json!({ "write": cell, "block": block })
        } else {
            world.place(block, Click::new([x, -1, z], Face::Up).looking(yaw, 30.0)).unwrap();
            json!({ "placeOn": [x, -1, z], "block": block, "yaw": yaw, "pitch": 30 })
        };
        world.tick().unwrap();
        let write = |change: Change| match change.kind {
            ChangeKind::Block { position, after, .. } => {
                Some(json!([position.to_array(), world.blocks().name(after)]))
            }
            _ => None,
        };
        let writes = Vec::from_iter(feed.take().into_iter().filter_map(write));
        let heights = Vec::from_iter(world.falling_blocks().iter().map(|it| it.position[1]));
        json!({ "deed": deed, "writes": writes, "heights": heights })
    };
    (0..600).map(round).collect()
}
