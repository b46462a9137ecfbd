//! Where players start in a Java world.

use foldhash::HashSet;
use voxrt_core::{BlockBox, BlockPos, BlockTable, SectionPos};

use super::dimension::{NETHER_ROOF_Y, has_nether_roof};
use super::world::{JavaChunk, JavaWorld, SkippedChunk};

/// Room to stand in among some chunks: ground in the open, or in the Nether, the lowest floor under
/// its roof. It is as near as can be to the spawn that the world states, if that is among them.
/// It is not next to a chunk that could not be read, where a player could not move.
pub(super) fn find(world: &JavaWorld, table: &BlockTable, stated: Option<BlockPos>) -> [f64; 3] {
    let missing = HashSet::from_iter(world.skipped.iter().flat_map(SkippedChunk::columns));
    let is_by_a_gap = |chunk: &JavaChunk| {
        chunk.column().and_neighbours().iter().any(|column| missing.contains(column))
    };
    let stated = stated.filter(|cell| world.chunk(cell.section().column()).is_some());
    let middle = stated.unwrap_or_else(|| middle_of(world));
    let mut chunks = Vec::from_iter(world.chunks.iter().filter(|chunk| !is_by_a_gap(chunk)));
    // With no stated spawn, plain chunks come last, so that a flat world opens among its buildings.
    let most = chunks.iter().map(|chunk| variety(chunk)).max().unwrap_or(0);
    chunks.sort_by_cached_key(|chunk| {
        let is_plain = stated.is_none() && 2 * variety(chunk) < most;
        let cell = nearest_in(chunk, middle);
        (is_plain, cell.x.abs_diff(middle.x) + cell.z.abs_diff(middle.z))
    });
    let room_in = |chunk: &JavaChunk| {
        let nearest = nearest_in(chunk, middle);
        let mut floor = Vec::from_iter(floor_of(chunk).cells());
        floor.sort_by_key(|cell| cell.x.abs_diff(nearest.x) + cell.z.abs_diff(nearest.z));
        floor.into_iter().find_map(|cell| room_over(cell, chunk, world, table))
    };
    let cell = chunks.into_iter().find_map(room_in).unwrap_or(middle);
    [f64::from(cell.x) + 0.5, cell.y.into(), f64::from(cell.z) + 0.5]
}

/// The place for a player's feet at the x and z of a cell, if there is one.
fn room_over(
    cell: BlockPos,
    chunk: &JavaChunk,
    world: &JavaWorld,
    table: &BlockTable,
) -> Option<BlockPos> {
    let traits = |y| table.traits(chunk.block(BlockPos { y, ..cell }));
    let is_clear = |&y: &i32| !traits(y).collides && traits(y).fluid.is_none();
    let is_room = |&y: &i32| traits(y - 1).is_opaque_cube && is_clear(&y) && is_clear(&(y + 1));
    let from_top = (world.min_y..=world.min_y + world.height as i32).rev();
    let in_the_open = || from_top.clone().take_while(is_clear).find(is_room);
    let under_a_roof = || from_top.clone().skip_while(is_clear).filter(is_room).last();
    // The bedrock tells even where something is built on it, or a tool has stored sky light.
    let y = if has_nether_roof(chunk, table) {
        (world.min_y..NETHER_ROOF_Y).find(is_room)
    } else if world.dimension.fast_lava {
        under_a_roof()
    } else {
        in_the_open()
    };
    Some(BlockPos { y: y?, ..cell })
}

/// Above the middle of all chunks.
fn middle_of(world: &JavaWorld) -> BlockPos {
    let bounds = world.chunks.iter().map(floor_of).reduce(BlockBox::union);
    let [min, max] = bounds.map(|bounds| [bounds.min(), bounds.max()]).unwrap_or_default();
    BlockPos::new(min.x.midpoint(max.x), world.min_y + world.height as i32, min.z.midpoint(max.z))
}

/// A chunk's cells at y = 0.
fn floor_of(chunk: &JavaChunk) -> BlockBox {
    let corner = SectionPos::new(chunk.x, 0, chunk.z).origin();
    BlockBox::new(corner, corner.offset([15, 0, 15]))
}

fn nearest_in(chunk: &JavaChunk, cell: BlockPos) -> BlockPos {
    let (min, max) = (floor_of(chunk).min(), floor_of(chunk).max());
    BlockPos::new(cell.x.clamp(min.x, max.x), 0, cell.z.clamp(min.z, max.z))
}

/// The most kinds of block in any of a chunk's sections.
fn variety(chunk: &JavaChunk) -> usize {
    chunk.sections.iter().map(|(_, section)| section.counts().count()).max().unwrap_or(0)
}
