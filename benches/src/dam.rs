//! A reservoir above a valley of rough terraces. When its dam bursts, over 100,000 cells get wet.

use voxrt::{World, WorldBuilder, WorldError};

/// Along x. The water runs towards +z.
const WIDTH: i32 = 416;
const TERRACES: i32 = 64;
/// The length of a terrace, and how far it lies above the next.
const TREAD: i32 = 3;
const RISE: i32 = 2;
/// The floor of the reservoir, and the depth of its water.
const TOP: i32 = TERRACES * RISE;
const DEPTH: i32 = 4;
/// One cell of the terraces in this many has a boulder, so that the water must find its way.
const BOULDER_ODDS: u32 = 24;

/// The valley, dry and at rest.
pub fn valley(builder: WorldBuilder) -> Result<World, WorldError> {
    let mut world = builder.height(-16..=TOP + 15).build()?;
    let end = TERRACES * TREAD + 16;
    world.fill([-1, -16, -17], [WIDTH, TOP + DEPTH, end], "stone")?;
    world.fill([0, TOP + 1, -16], [WIDTH - 1, TOP + DEPTH, -2], "water")?;
    let mut random = fastrand::Rng::with_seed(1);
    for terrace in 0..=TERRACES {
        let [y, z] = [TOP + 1 - terrace * RISE, terrace * TREAD];
        world.fill([0, y, z], [WIDTH - 1, TOP + DEPTH, end - 1], "air")?;
        for _ in 0..(WIDTH * TREAD) as u32 / BOULDER_ODDS {
            world.set_block([random.i32(0..WIDTH), y, z + random.i32(0..TREAD)], "cobblestone")?;
        }
    }
    Ok(world)
}

/// Takes the dam away.
pub fn burst(world: &mut World) -> Result<(), WorldError> {
    world.fill([0, TOP + 1, -1], [WIDTH - 1, TOP + DEPTH, -1], "air")?;
    world.wake([0, TOP + 1, -2], [WIDTH - 1, TOP + DEPTH, -2])
}

/// A place on the rim of the reservoir or of the valley's end, for each of some watchers.
pub fn lookout(index: u32, count: u32) -> [f64; 3] {
    let x = (f64::from(index) + 0.5) / f64::from(count) * f64::from(WIDTH);
    let z = if index.is_multiple_of(2) { -17 } else { TERRACES * TREAD + 16 };
    [x, f64::from(TOP + DEPTH + 1), f64::from(z) + 0.5]
}
