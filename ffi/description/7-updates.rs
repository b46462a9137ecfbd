//! Block updates: ticks, falling blocks, placing and explosions.

use voxrt::updates::{DueTick, FallingBlock, PushedBody, RemovedBlock};
use voxrt::{Blast, Click, Explosion};

type TickReport = voxrt::WorldTick;

/// A tick that the host has booked, and that has come due.
#[closed] #[output]
struct DueTick {
    position: BlockPos,
    /// The state that is there, which is of the block that it was booked for.
    block: BlockId,
}

/// What a game tick has done, and what it has left.
#[output]
struct TickReport {
    /// How many writes it has made.
    #[get(value.changes.len())] writes: usize,
    /// How many ticks of fluids it has run.
    fluid_ticks: usize,
    /// How many others it has run.
    block_ticks: usize,
    /// How many are booked for later.
    booked: usize,
    /// How many more wait for a section that is unknown.
    waiting: usize,
    /// How many blocks are falling.
    falling: usize,
    /// The host's own ticks that have come due, in order.
    #[count(due_count)] due: Vec<DueTick>,
    /// How many passive bodies and projectiles it has looked at. Those at rest are not among them.
    awake: usize,
    /// The passive bodies that have landed, hit something, entered a fluid, or been pushed or crushed.
    #[count(event_count)] events: Vec<BodyEvents>,
    /// The projectiles that have hit something.
    #[count(hit_count)] hits: Vec<ProjectileHit>,
    /// The projectiles that have been removed at the end of their lifetime.
    #[count(expired_count)] #[js_type("import('../body.js').Body[]")]
    expired: Vec<BodyId>,
}

/// A block on its way down, for the host to draw. It moves only up and down.
#[output]
struct FallingBlock {
    /// What it looks like, and will be when it lands.
    block: BlockId,
    /// The same for as long as it falls.
    id: u64,
    /// The middle of its base.
    position: Vec3,
    /// How far it has fallen in its last tick, to draw it between two ticks.
    last_drop: f64,
    /// The ticks for which it has fallen.
    age: u32,
}

/// A click on a side of a block. What is left out is as for a player who looks straight at the
/// middle of that side.
#[input] #[internal] #[make(Click::new(cell, face))]
struct Click {
    #[required] face: Face,
    /// The block's cell.
    #[required] cell: BlockPos,
    /// Whether the player sneaks, which keeps chests single and candles from stacking.
    sneaking: bool,
    /// The exact point, as a ray's hit has it.
    #[set(value.point = point)] point: Option<Vec3>,
    /// Where the player looks, in degrees.
    #[set(value.yaw = yaw)] yaw: Option<f32>,
    #[set(value.pitch = pitch)] pitch: Option<f32>,
}

/// Where a block has been placed.
#[output] #[internal]
struct Placed {
    #[count(cell_count)] cells: Vec<BlockPos>,
}

/// An explosion to set off.
#[input] #[make(Blast::new(centre, power))]
struct Blast {
    /// From 0 to 128: 3 for a creeper, 4 for TNT.
    #[required] power: f32,
    #[required] centre: Vec3,
    /// It decides the strength of each ray. By default it follows from the centre.
    #[set(value.seed = seed)] seed: Option<Wide>,
}

/// A block that an explosion has removed.
#[closed] #[output]
struct RemovedBlock {
    position: BlockPos,
    block: BlockId,
    /// The data that it had.
    #[count(size)] #[get(value.data.as_ref().map(|data| data.bytes().to_vec()))] data: Option<Vec<u8>>,
}

/// A body that an explosion has reached.
#[closed] #[output]
struct PushedBody {
    #[js_type("import('../body.js').Body")] body: BodyId,
    /// From 0 to 1: how near it is, times the share of it that nothing shields.
    impact: f64,
    /// What was added to its velocity. A body that flies is not moved.
    impulse: Vec3,
}

/// What an explosion has done.
#[output]
struct Explosion {
    /// The blocks that its rays have destroyed, and then those that lost their support.
    #[count(removed_count)] removed: Vec<RemovedBlock>,
    /// The bodies within twice its power.
    #[count(pushed_count)] pushed: Vec<PushedBody>,
}
