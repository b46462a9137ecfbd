//! The parts of a state that followed from a block's neighbours until the flattening.
//!
//! A column gets the same shapes whether or not those around it get theirs in the same call. So no
//! rule trusts a shape in another column: what it needs of one, it works out afresh.

mod leaves;
mod materials;
mod rules;
mod wiring;

use foldhash::{HashMap, HashSet};
use voxrt_core::{BlockId, BlockPos, BlockTable, ColumnPos, LocalPos, Section, SectionMap};
use voxrt_core::{Face, SectionPos};
use voxrt_runtime::WorldError;

use self::rules::Rule;
use crate::ImportError;

const BESIDE: [Face; 4] = [Face::North, Face::South, Face::West, Face::East];

/// A cell, and the state that it is to have.
type Change = (BlockPos, BlockId);

/// Gives blocks that came from numeric ids what their neighbours tell, such as a fence's joints.
///
/// `sections` is in any order, and what is absent is air. Only columns for which `is_old` holds change.
/// No rule looks further than the eight columns around one.
pub(crate) fn restore_shapes(
    table: &BlockTable,
    sections: &mut [(SectionPos, Section)],
    is_old: &dyn Fn(ColumnPos) -> bool,
) -> Result<(), ImportError> {
    let columns = HashSet::from_iter(sections.iter().map(|(pos, _)| pos.column()));
    let old = HashSet::from_iter(columns.into_iter().filter(|&column| is_old(column)));
    let near = HashSet::from_iter(old.iter().flat_map(|column| column.and_neighbours()));
    let mut nearby: Vec<&(SectionPos, Section)> =
        sections.iter().filter(|(pos, _)| near.contains(&pos.column())).collect();
    // From the top down, as a wall goes by the shape of what stands on it.
    nearby.sort_unstable_by_key(|(pos, _)| (pos.x, pos.z, std::cmp::Reverse(pos.y)));

    let mut changes = shape_changes(table, &nearby, &old)?;
    changes.extend(leaves::distance_changes(table, &nearby, &old));

    let places = sections.iter().enumerate().filter(|(_, (pos, _))| old.contains(&pos.column()));
    let places = HashMap::from_iter(places.map(|(index, (pos, _))| (*pos, index)));
    for (cell, block) in changes {
        if let Some(&index) = places.get(&cell.section()) {
            sections[index].1.set(cell.local(), block);
        }
    }
    Ok(())
}

/// What the rules change. Some of it lies just outside the old columns.
fn shape_changes(
    table: &BlockTable,
    sections: &[&(SectionPos, Section)],
    old: &HashSet<ColumnPos>,
) -> Result<Vec<Change>, WorldError> {
    let mut known_rules = HashMap::default();
    let mut rule_of = |block| *known_rules.entry(block).or_insert_with(|| Rule::of(table, block));
    // Each section that has work, with the blocks of it that have a rule.
    let mut work = Vec::new();
    for (pos, section) in sections {
        let is_old = old.contains(&pos.column());
        let ruled = section.counts().filter_map(|(block, _)| Some((block, rule_of(block)?)));
        let ruled = Vec::from_iter(ruled.filter(|(_, rule)| is_old || rule.makes_faces()));
        if !ruled.is_empty() {
            work.push((*pos, section, ruled));
        }
    }

    let mut map = map_around(table, sections, work.iter().map(|(pos, ..)| *pos))?;
    let mut changes = Vec::new();
    for makes_faces in [true, false] {
        for (pos, section, ruled) in &work {
            let of_pass = ruled.iter().filter(|(_, rule)| rule.makes_faces() == makes_faces);
            let of_pass = HashMap::from_iter(of_pass.copied());
            for (local, block, rule) in cells_with(section, &of_pass) {
                let cell = pos.block(local);
                let shaped = rule.apply(&map, cell, block);
                if shaped != block {
                    map.set_block(cell, shaped)?;
                    changes.push((cell, shaped));
                }
            }
        }
    }
    Ok(changes)
}

/// A map of the sections that touch some others, even if only at a corner.
fn map_around(
    table: &BlockTable,
    sections: &[&(SectionPos, Section)],
    centres: impl Iterator<Item = SectionPos>,
) -> Result<SectionMap, WorldError> {
    let mut needed = HashSet::default();
    for centre in centres {
        for column in centre.column().and_neighbours() {
            needed.extend([-1, 0, 1].map(|step| column.section(centre.y + step)));
        }
    }
    let mut map = SectionMap::new(table.clone());
    for (pos, section) in sections.iter().filter(|(pos, _)| needed.contains(pos)) {
        map.insert(*pos, section.clone())?;
    }
    Ok(map)
}

/// The cells of a section that have one of some blocks, from the top down, each with that block's value.
fn cells_with<Value: Copy>(
    section: &Section,
    values: &HashMap<BlockId, Value>,
) -> Vec<(LocalPos, BlockId, Value)> {
    let mut cells = Vec::new();
    if values.is_empty() {
        return cells;
    }
    let blocks = section.to_ids();
    let mut end = blocks.len();
    for run in blocks.chunk_by(BlockId::eq).rev() {
        let (block, start) = (run[0], end - run.len());
        if let Some(&value) = values.get(&block) {
            cells.extend((start..end).rev().map(|at| (LocalPos::from_index(at), block, value)));
        }
        end = start;
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::old::SavedState;

    #[test]
    fn a_column_gets_the_same_shapes_alone_as_with_the_others() {
        // Air, stone, log, leaves, stairs, chest, wire, door, fence, pane, vine, gate and wall.
        const IDS: [u16; 16] = [0, 1, 17, 18, 18, 18, 53, 53, 54, 55, 64, 85, 102, 106, 107, 139];
        let mut table = BlockTable::builtin();
        let states = IDS.iter().flat_map(|&id| (0..16).map(move |data| (id, data)));
        let states = states.map(|(id, data)| SavedState::of_numeric(id, data).resolve(&mut table));
        let states = Vec::from_iter(states.map(Result::unwrap));
        let mut random = 1_u32;
        let mut next_state = || {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            states[(random >> 24) as usize]
        };
        let middle = ColumnPos::new(0, -1);
        let raw = middle.and_neighbours().map(|column| {
            let mut cells = [BlockId::AIR; 4096];
            cells[..1024].fill_with(&mut next_state);
            (column.section(0), Section::from_ids(&cells))
        });
        let (mut together, mut alone) = (raw.clone(), raw.clone());
        restore_shapes(&table, &mut together, &|_| true).unwrap();
        restore_shapes(&table, &mut alone, &|column| column == middle).unwrap();
        for ((raw, together), alone) in raw.iter().zip(&together).zip(&alone) {
            assert!(raw != together);
            assert!(alone == if raw.0.column() == middle { together } else { raw });
        }
    }
}
