//! How far leaves are from a log.
//!
//! The rule of block updates, repeated until nothing changes, would give the same. One search outward
//! from the logs is quicker, and needs no distance in a column that has not been given its own yet.

use foldhash::{HashMap, HashSet};
use voxrt_core::internal::{BlockTableExt, PropertiesExt};
use voxrt_core::{BlockId, BlockPos, BlockTable, ColumnPos, Face, SECTION_VOLUME};
use voxrt_core::{LocalPos, Section, SectionPos};
use voxrt_updates::ShapeFamily;

use super::{Change, cells_with};

/// The distance of leaves that no log feeds.
const TOO_FAR: u8 = 7;
/// What a cell without leaves has for a distance.
const NO_LEAVES: u8 = 0;

type Distances = HashMap<SectionPos, Box<[u8; SECTION_VOLUME]>>;

/// The leaves of the old columns whose distance is wrong.
pub(super) fn distance_changes(
    table: &BlockTable,
    sections: &[&(SectionPos, Section)],
    old: &HashSet<ColumnPos>,
) -> Vec<Change> {
    let is_leaves = |block| ShapeFamily::of(table, block) == Some(ShapeFamily::Leaves);
    let has_leaves = |section: &Section| section.counts().any(|(block, _)| is_leaves(block));
    let leafy = sections.iter().filter(|(pos, it)| old.contains(&pos.column()) && has_leaves(it));
    let leafy = Vec::from_iter(leafy);
    if leafy.is_empty() {
        return Vec::new();
    }

    let mut distances = Distances::default();
    let mut logs = Vec::new();
    for (pos, section) in sections {
        let leaves = cells_where(section, is_leaves);
        if !leaves.is_empty() {
            let array = distances.entry(*pos).or_insert(Box::new([NO_LEAVES; SECTION_VOLUME]));
            leaves.into_iter().for_each(|(local, ..)| array[local.index()] = TOO_FAR);
        }
        let feeding = cells_where(section, |block| table.update_rules(block).feeds_leaves);
        logs.extend(feeding.into_iter().map(|(local, ..)| pos.block(local)));
    }
    spread(&mut distances, logs);

    let mut states = HashMap::default();
    let mut changes = Vec::new();
    for (pos, section) in leafy {
        let array = &distances[pos];
        for (local, block, ()) in cells_where(section, is_leaves) {
            let distance = array[local.index()];
            let new_state = || table.with_value(block, "distance", &distance.to_string());
            let state = *states.entry((block, distance)).or_insert_with(new_state);
            if state != block {
                changes.push((pos.block(local), state));
            }
        }
    }
    changes
}

fn cells_where(
    section: &Section,
    is_wanted: impl Fn(BlockId) -> bool,
) -> Vec<(LocalPos, BlockId, ())> {
    let wanted = section.counts().filter(|&(block, _)| is_wanted(block));
    cells_with(section, &wanted.map(|(block, _)| (block, ())).collect())
}

/// A breadth-first search through the leaves.
fn spread(distances: &mut Distances, logs: Vec<BlockPos>) {
    let mut frontier = logs;
    for distance in 1..TOO_FAR {
        let mut reached = Vec::new();
        for cell in frontier.iter().flat_map(|cell| Face::ALL.map(|side| cell.neighbour(side))) {
            if let Some(array) = distances.get_mut(&cell.section())
                && array[cell.local().index()] == TOO_FAR
            {
                array[cell.local().index()] = distance;
                reached.push(cell);
            }
        }
        frontier = reached;
    }
}
