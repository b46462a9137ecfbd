//! Where players start in an imported world.

use std::collections::{BTreeMap, BTreeSet};

use voxrt::{BlockBox, BlockPos, ColumnPos, World};

/// Room to stand in: ground under the open sky, or with no sky, the lowest floor under a roof.
/// It is not next to a `missing` column, where a player could not move.
pub fn find(world: &World, has_sky: bool, missing: &BTreeSet<ColumnPos>) -> Option<[f64; 3]> {
    let bounds = world.bounds()?;
    let min = bounds.min();
    let max = bounds.max();
    let middle = BlockPos::new(min.x.midpoint(max.x), max.y + 1, min.z.midpoint(max.z));
    let traits = |cell: BlockPos| *world.blocks().traits(world.get_block(cell));
    let is_clear = |&cell: &BlockPos| !traits(cell).collides && traits(cell).fluid.is_none();
    let is_room = |cell: &BlockPos| {
        traits(cell.offset([0, -1, 0])).is_opaque_cube
            && is_clear(cell)
            && is_clear(&cell.offset([0, 1, 0]))
    };
    let is_by_a_gap = |&corner: &BlockPos| {
        let mut around = BlockBox::new(corner, corner).grown(1).sections();
        around.any(|pos| missing.contains(&pos.column()))
    };
    let corners = corners(world, middle).into_iter();
    let cell = corners.filter(|corner| !is_by_a_gap(corner)).find_map(|corner| {
        let from_top = (min.y..=max.y + 1).rev().map(|y| BlockPos { y, ..corner });
        if has_sky {
            from_top.take_while(is_clear).find(is_room)
        } else {
            from_top.skip_while(is_clear).filter(is_room).last()
        }
    });
    let cell = cell.unwrap_or(middle);
    Some([f64::from(cell.x) + 0.5, cell.y.into(), f64::from(cell.z) + 0.5])
}

/// A corner of each column, nearest to `middle` first. Plain columns, with under half as many kinds
/// of block as the most varied, come last, so that a flat world opens among its buildings.
fn corners(world: &World, middle: BlockPos) -> Vec<BlockPos> {
    let mut kinds = BTreeMap::<BlockPos, usize>::new();
    for pos in world.sections() {
        let most = kinds.entry(pos.column().section(0).origin()).or_default();
        *most = world.section(pos).map_or(0, |section| section.counts().count()).max(*most);
    }
    let most = kinds.values().copied().max().unwrap_or(0);
    let mut corners = Vec::from_iter(kinds.keys().copied());
    corners.sort_by_cached_key(|at| {
        (2 * kinds[at] < most, at.x.abs_diff(middle.x) + at.z.abs_diff(middle.z))
    });
    corners
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stone up to y = 7, with its middle nearest to the corner at 0, 0.
    fn plain() -> World {
        let mut world = World::builder().meshing(false).build().unwrap();
        world.fill([-64, 0, -64], [63, 7, 63], "stone").unwrap();
        world
    }

    #[test]
    fn a_flat_world_opens_among_its_buildings() {
        let mut world = plain();
        assert_eq!(find(&world, true, &BTreeSet::new()), Some([0.5, 8.0, 0.5]));
        for (x, block) in (50..).zip(["oak_planks", "glass", "bricks", "oak_log"]) {
            world.set_block([x, 8, 40], block).unwrap();
        }
        assert_eq!(find(&world, true, &BTreeSet::new()), Some([48.5, 8.0, 32.5]));
    }

    #[test]
    fn the_nether_opens_under_its_roof() {
        let mut world = plain();
        world.fill([30, 2, 30], [34, 4, 34], "air").unwrap();
        assert_eq!(find(&world, false, &BTreeSet::new()), Some([32.5, 2.0, 32.5]));
    }

    #[test]
    fn a_sea_opens_on_its_island_and_not_in_a_cave_beneath_it() {
        let mut world = plain();
        world.fill([-64, 8, -64], [63, 12, 63], "water").unwrap();
        world.fill([-4, 2, -4], [4, 4, 4], "air").unwrap();
        world.fill([30, 8, 30], [34, 13, 34], "stone").unwrap();
        assert_eq!(find(&world, true, &BTreeSet::new()), Some([32.5, 14.0, 32.5]));
        assert_eq!(find(&world, false, &BTreeSet::new()), Some([0.5, 2.0, 0.5]));
    }
}
