//! The races of light that go through a world, and visit each place once, with nothing warmed.

use anyhow::{Result, ensure};
use voxrt::internal::LoadingExt;
use voxrt::{Absent, BlockBox, BlockId, BlockPos, Light, World};

use super::light::BASELINE;
use super::race::Race;
use super::timing::{Times, time};
use crate::flood::Flood;
use crate::scenes::Scene;

/// Cells, each with the block that it gets.
type Edit = Vec<(BlockPos, BlockId)>;

/// A torch is placed and removed within 8 blocks of another lamp or a stair.
pub fn busy(scene: &Scene) -> Result<Race> {
    let torch = scene.blocks.id("torch")?;
    let pair = |cell| [torch, BlockId::AIR].map(|block| vec![(cell, block)]);
    race("light-busy", scene, &Vec::from_iter(busy_places(scene, 200).into_iter().map(pair)))
}

/// A ball is dug out of the surface, down to the bedrock at most, and filled again with what was there.
pub fn crater(scene: &Scene) -> Result<Race> {
    const RADIUS: u16 = 6;
    let map = scene.map();
    let pair = |centre: BlockPos| {
        let is_in_ball = |cell: &BlockPos| {
            let steps = [cell.x - centre.x, cell.y - centre.y, cell.z - centre.z];
            steps.iter().map(|step| step * step).sum::<i32>() <= i32::from(RADIUS * RADIUS)
        };
        let ball = BlockBox::new(centre, centre).grown(RADIUS).cells().filter(is_in_ball);
        let blocks = ball.map(|cell| (cell, map.block(cell)));
        let is_dug = |&(_, block): &(_, BlockId)| {
            ![BlockId::AIR, BlockId::UNKNOWN].contains(&block)
                && scene.blocks.hardness(block).is_finite()
        };
        let filling: Edit = blocks.filter(is_dug).collect();
        [filling.iter().map(|&(cell, _)| (cell, BlockId::AIR)).collect(), filling]
    };
    race("light-crater", scene, &Vec::from_iter(scene.surface(50).into_iter().map(pair)))
}

/// Up to `count` cells of air that lie on a block, within 8 blocks of a lamp or a stair.
pub(super) fn busy_places(scene: &Scene, count: usize) -> Vec<BlockPos> {
    let table = &scene.blocks;
    let is_landmark =
        |block| table.traits(block).emission > 0 || table.block_name(block).ends_with("_stairs");
    let mut landmarks = Vec::new();
    for pos in scene.inner() {
        let section = &scene.sections[&pos];
        if section.counts().any(|(block, _)| is_landmark(block)) {
            landmarks
                .extend(pos.blocks().cells().filter(|cell| is_landmark(section.get(cell.local()))));
        }
    }
    let map = scene.map();
    let mut random = fastrand::Rng::with_seed(4);
    let place = |_| {
        let offset = [(); 3].map(|()| random.i32(-8..=8));
        let cell = random.choice(&landmarks)?.offset(offset);
        let is_near = offset.iter().map(|step| step * step).sum::<i32>() <= 8 * 8;
        let has_ground = table.traits(map.block(cell.offset([0, -1, 0]))).collides;
        (is_near && has_ground && map.block(cell) == BlockId::AIR).then_some(cell)
    };
    (0..count * 2000).filter_map(place).take(count).collect()
}

/// Makes each pair of edits once. The second of a pair undoes the first.
fn race(name: &str, scene: &Scene, pairs: &[[Edit; 2]]) -> Result<Race> {
    let builder = World::builder().blocks(scene.blocks.clone()).absent(Absent::Unknown);
    let mut world = builder.threads(1).meshing(false).build()?;
    world.load_sections(scene.sections.clone())?;
    world.update()?;
    let mut flood = Flood::new(world.map(), scene.bounds());
    flood.first_light();

    let mut times = Vec::new();
    for pair in pairs {
        let ours = time(|| pair.iter().for_each(|edit| apply(&mut world, edit)));
        let peer = time(|| pair.iter().for_each(|edit| flood.set_blocks(edit)));
        times.push(Times { ours, peer });
    }
    // Checking would warm the caches, so it has a pass of its own.
    for edit in pairs.iter().flatten() {
        apply(&mut world, edit);
        flood.set_blocks(edit);
        let cells = edit.iter().map(|&(cell, _)| BlockBox::new(cell, cell));
        let around = cells.reduce(BlockBox::union).map(|cells| cells.grown(16));
        if let Some(area) = around.and_then(|around| around.intersection(scene.bounds())) {
            ensure_same_light(&world, &flood, area)?;
        }
    }
    let slow = Times::percentile(&times, 0.99)?;
    let note = format!("99th percentile {:.1} µs against {:.1}", slow.ours / 1e3, slow.peer / 1e3);
    Ok(Race::new(name, BASELINE, "pair of edits", Times::percentile(&times, 0.5)?).with_note(note))
}

fn apply(world: &mut World, edit: &Edit) {
    let written = match edit[..] {
        [(cell, block)] => world.set_block(cell, block).map(drop),
        _ => world.set_blocks(edit),
    };
    written.and_then(|()| world.update()).expect("loaded cells, and no limit");
}

fn ensure_same_light(world: &World, flood: &Flood, area: BlockBox) -> Result<()> {
    let mut levels = vec![Light::default(); area.volume() as usize];
    world.read_light(area, &mut levels)?;
    for (cell, light) in area.cells().zip(levels) {
        let theirs = flood.light(cell);
        ensure!(light == theirs, "at {cell}, we have {light:?} and they {theirs:?}");
    }
    Ok(())
}
