//! A playground and 10,000 ticks of play in it, the same on every target.
//!
//! The npm package's tests replay it, and compare each tick.

use voxrt_physics::{Input, Keys};

/// The blocks that are strewn about.
#[rustfmt::skip]
pub const BLOCKS: [&str; 20] = [
    "stone", "stone", "glass", "ice", "slime_block", "honey_block", "soul_sand", "stone_slab",
    "oak_stairs[facing=east]", "oak_fence", "white_carpet", "red_bed", "ladder[facing=north]",
    "scaffolding", "powder_snow", "sweet_berry_bush[age=3]", "water", "water[level=3]", "lava",
    "bubble_column[drag=false]",
];

pub const START: [f64; 3] = [0.5, 6.0, 0.5];

/// Knuth's 64-bit linear congruential generator.
pub struct Rng(pub u64);

impl Rng {
    pub fn below(&mut self, limit: i32) -> i32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as i32 % limit
    }
}

/// Boxes to fill in order: a closed room with a pool, and blocks all over its floor.
pub fn fills() -> Vec<(&'static str, [i32; 3], [i32; 3])> {
    let mut fills = vec![
        ("stone", [-21, -5, -21], [21, 20, 21]),
        ("air", [-20, 0, -20], [20, 19, 20]),
        ("water", [4, -4, -20], [20, -1, -4]),
    ];
    let rng = &mut Rng(1);
    for block in BLOCKS.into_iter().cycle().take(300) {
        let cell = [rng.below(41) - 20, rng.below(3) - 1, rng.below(41) - 20];
        fills.push((block, cell, cell));
    }
    fills
}

/// For a body that may fly and has elytra.
pub fn inputs() -> Vec<Input> {
    let mut rng = Rng(2);
    let mut keys = Keys::NONE;
    let mut yaw = 0.0;
    let tick = |_| {
        if rng.below(6) == 0 {
            // Each key is held a quarter of the time, and forward more often.
            keys = Keys((rng.below(128) & rng.below(128) | rng.below(2)) as u8);
        }
        yaw += (rng.below(2001) - 990) as f32 / 100.0;
        Input::from(keys).yaw(yaw).pitch((rng.below(121) - 60) as f32)
    };
    (0..10_000).map(tick).collect()
}
