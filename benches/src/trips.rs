//! Random trips over a scene's surface, for the race of paths and for their tests.

use anyhow::Result;
use voxrt::{BlockBox, BlockId, BlockPos, Body, BodyId, Path, PathStatus, World};

use crate::scenes::Scene;

/// Two cells to stand in.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    /// Where the body starts.
    pub from: BlockPos,
    /// Where it is to go.
    pub to: BlockPos,
}

/// What became of a body that followed a path.
#[derive(Clone, Copy, Debug, Default)]
pub struct Walk {
    /// Whether the path says that it has arrived.
    pub has_arrived: bool,
    /// Whether it was ever in the cell of a harmful block, or stood on one.
    pub was_hurt: bool,
    /// The highest fall that it landed from.
    pub highest_fall: f64,
    /// How long it took.
    pub ticks: u32,
}

impl Trip {
    /// Seeded trips between the inner columns of a scene. The surface is the ground, a roof or the
    /// top of the water, under any leaves.
    pub fn random(scene: &Scene, count: usize) -> Vec<Self> {
        let map = scene.map();
        let table = &scene.blocks;
        let bounds = scene.bounds();
        let inner = scene.inner();
        let mut random = fastrand::Rng::with_seed(1);
        let is_clear = |block| !table.traits(block).collides && !table.behaviour(block).harmful;
        let is_surface = |block| {
            let is_leaves = table.block_name(block).ends_with("leaves");
            (!is_clear(block) || table.traits(block).fluid.is_some()) && !is_leaves
        };
        let cell_on_surface = |_| {
            let corner = random.choice(&inner)?.origin();
            let column = corner.offset([random.i32(0..16), 0, random.i32(0..16)]);
            let cells = (bounds.min().y..bounds.max().y).map(|y| BlockPos { y, ..column });
            let top = cells.rev().find(|&cell| is_surface(map.block(cell)))?;
            let has_room = [1, 2].iter().all(|&up| is_clear(map.block(top.offset([0, up, 0]))));
            (has_room && !table.behaviour(map.block(top)).harmful).then(|| top.offset([0, 1, 0]))
        };
        let cells: Vec<_> = (0..count * 40).filter_map(cell_on_surface).take(2 * count).collect();
        cells.chunks_exact(2).map(|pair| Self { from: pair[0], to: pair[1] }).collect()
    }

    /// A body like this one, at the start.
    pub fn body(&self, like: &Body) -> Result<Body> {
        let [x, y, z] = self.from.to_array().map(f64::from);
        let mut body = *like;
        body.set_position([x + 0.5, y, z + 0.5])?;
        Ok(body)
    }
}

impl Walk {
    /// Follows a path until it is done.
    pub fn along(path: &mut Path, world: &mut World, body: BodyId) -> Result<Self> {
        let mut walk = Self::default();
        while !path.is_done() {
            let input = path.next_input(world)?;
            let events = world.step(body, &input)?;
            walk.highest_fall = walk.highest_fall.max(events.landed.unwrap_or(0.0));
            walk.was_hurt |= touches_harm(world, world.body(body)?);
            walk.ticks += 1;
        }
        walk.has_arrived = path.status() == PathStatus::Arrived;
        Ok(walk)
    }
}

fn touches_harm(world: &World, body: &Body) -> bool {
    let (min, max) = body.bounds();
    let under_feet = BlockPos::containing([min[0], min[1] - 0.001, min[2]]);
    BlockBox::new(under_feet, BlockPos::containing(max)).cells().any(|cell| {
        let block = world.get_block(cell);
        let is_harmful = block != BlockId::UNKNOWN && world.blocks().behaviour(block).harmful;
        is_harmful && (f64::from(cell.y + 1) > min[1] || world.blocks().traits(block).collides)
    })
}
