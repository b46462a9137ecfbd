//! The damage that some edits have left in one channel, and its repair window by window.

use voxrt_core::internal::Isa;
use voxrt_core::{BlockBox, BlockPos, ColumnPos};

use crate::plan::Plan;
use crate::window::{Damage, MAX_BOX, StoredLight, Window};

/// After this many windows, lighting the rest afresh is the quicker way, and one that can wait.
const MAX_WINDOWS: usize = 48;
/// Boxes are joined if their union is at most this much longer, along each axis, than they are together.
const MAX_GAP: u64 = 2;

#[derive(Default)]
pub struct Damages {
    waiting: Vec<Damage>,
    /// What the last window has left beyond its edge.
    further: Vec<Damage>,
}

impl Damages {
    /// Adds damage, to a box that is close to it if one window can take both.
    pub fn add(&mut self, new: Damage) {
        let Some(near) = self.waiting.iter_mut().rev().find(|it| may_join(it.cells, new.cells))
        else {
            return self.add_in_parts(new);
        };
        near.cells = near.cells.union(new.cells);
        let lowest = *near.levels.start().min(new.levels.start());
        near.levels = lowest..=*near.levels.end().max(new.levels.end());
    }

    /// Repairs all of it, or where that cannot be done, plans to light its surroundings afresh.
    #[inline(always)]
    pub fn repair_all<I: Isa>(
        &mut self,
        isa: I,
        window: &mut Window,
        stored: &mut StoredLight,
        plan: &mut Plan,
    ) {
        let mut windows = 0;
        while let Some(damage) = self.take_brightest() {
            windows += 1;
            let is_repaired = windows <= MAX_WINDOWS
                && window.repair(isa, stored, &damage, &mut self.further).is_ok();
            if !is_repaired {
                plan_afresh(damage.cells, plan);
            }
            while let Some(further) = self.further.pop() {
                self.add(further);
            }
        }
    }

    pub fn memory_bytes(&self) -> usize {
        (self.waiting.capacity() + self.further.capacity()) * size_of::<Damage>()
    }

    /// The lower levels follow from the higher, so mending those first mends each cell least often.
    fn take_brightest(&mut self) -> Option<Damage> {
        let levels = self.waiting.iter().map(|damage| *damage.levels.end());
        let (index, _) = levels.enumerate().max_by_key(|&(_, level)| level)?;
        Some(self.waiting.swap_remove(index))
    }

    /// Adds damage as it is, or in halves if it is too large for a window.
    fn add_in_parts(&mut self, Damage { cells, levels }: Damage) {
        let Some(axis) = (0..3).find(|&axis| cells.size()[axis] > MAX_BOX[axis]) else {
            return self.waiting.push(Damage { cells, levels });
        };
        let mut end_of_first = cells.max().to_array();
        let mut start_of_second = cells.min().to_array();
        start_of_second[axis] += (cells.size()[axis] / 2) as i32;
        end_of_first[axis] = start_of_second[axis] - 1;
        let first = BlockBox::new(cells.min(), end_of_first);
        let second = BlockBox::new(start_of_second, cells.max());
        self.add_in_parts(Damage { cells: first, levels: levels.clone() });
        self.add_in_parts(Damage { cells: second, levels });
    }
}

fn may_join(one: BlockBox, other: BlockBox) -> bool {
    let union = one.union(other).size();
    let most = |axis: usize| MAX_BOX[axis].min(one.size()[axis] + other.size()[axis] + MAX_GAP);
    (0..3).all(|axis| union[axis] <= most(axis))
}

/// Has all lit afresh that damage in or next to a box can have reached.
#[cold]
fn plan_afresh(cells: BlockBox, plan: &mut Plan) {
    let [least, greatest] = [cells.min(), cells.max()].map(BlockPos::section);
    for x in least.x..=greatest.x {
        for z in least.z..=greatest.z {
            plan.stale.add_around(ColumnPos::new(x, z), &(least.y..greatest.y + 1));
        }
    }
}
