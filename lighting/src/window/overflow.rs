//! Changes that go on beyond a window, for others to repair.

use std::ops::RangeInclusive;

use voxrt_core::BlockBox;

use super::Damage;
use super::place::{Place, WindowLayers};
use super::sheet::{self, SIDE, StoredSheet};

/// The changes that have reached the edge of a window's interior, and may go on beyond it.
pub struct Overflow {
    cells: StoredSheet,
    layers: WindowLayers,
    /// The levels of the cells beyond that may follow from them.
    levels: RangeInclusive<u8>,
}

impl Overflow {
    #[cold]
    pub fn note(overflow: &mut Option<Self>, cells: StoredSheet, layers: WindowLayers, level: u8) {
        let first = Self { cells, layers, levels: level - 1..=level - 1 };
        let overflow = overflow.get_or_insert(first);
        for (plane, new) in overflow.cells.iter_mut().zip(cells) {
            *plane = *plane | new;
        }
        overflow.layers = overflow.layers.with(layers);
        overflow.levels = level - 1..=*overflow.levels.end();
    }

    /// Adds a box around its cells on each side of the window that has any.
    #[cold]
    pub fn add_damage(self, place: Place, further: &mut Vec<Damage>) {
        let [lowest, highest] = self.layers.ends();
        let mut sides: [Option<BlockBox>; 4] = [None; 4];
        for cell in sheet::cells(self.cells) {
            let column = BlockBox::new(place.cell(cell, lowest), place.cell(cell, highest));
            let [x, z] = cell;
            let is_on_side = [x == 1, x == SIDE - 2, z == 1, z == SIDE - 2];
            let side = &mut sides[is_on_side.iter().position(|&is_on| is_on).unwrap_or(0)];
            *side = Some(side.map_or(column, |cells| cells.union(column)));
        }
        for cells in sides.into_iter().flatten() {
            further.push(Damage { cells, levels: self.levels.clone() });
        }
    }
}
