//! Blocks that fall: how one starts, moves and lands.

use voxrt_core::{BlockId, BlockPos, Face, FluidKind, SectionPos};

use crate::cascade::Run;
use crate::cells::{Awaited, Cells};
use crate::direction::{BESIDE, CommonProperties};
use crate::limits::MAX_FALLING_BLOCKS;
use crate::placing::is_replaceable;
use crate::state::collision_in;
use crate::{fluid, remains};

/// In blocks a tick, each tick.
const GRAVITY: f64 = 0.04;
/// The share of its speed that it keeps from one tick to the next.
const DRAG: f64 = 0.98;
/// It is this much narrower than its cell on each side.
const INSET: f64 = 0.01;
/// A box whose top is less than this above its feet still stops it.
const TOUCH: f64 = 1e-7;
/// The ticks after which it is gone, and the same outside the world's height.
const LIFETIME: u16 = 600;
const LIFETIME_OUTSIDE: u16 = 100;

/// A block on its way down. It is 0.98 wide and high, and moves only up and down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FallingBlock {
    /// The same for as long as it falls, and never 0.
    pub id: u64,
    /// What it looks like, and will be when it lands.
    pub block: BlockId,
    /// The middle of its base.
    pub position: [f64; 3],
    /// How far it has fallen in its last tick, to draw it between two ticks.
    pub last_drop: f64,
    /// The ticks for which it has fallen.
    pub age: u16,
}

impl FallingBlock {
    fn cell(&self) -> BlockPos {
        BlockPos::containing(self.position)
    }
}

/// Falling blocks that a save or a server has told of.
#[easy_ext::ext(FallingBlockExt)]
pub impl FallingBlock {
    /// One with these fields, unless none could have them.
    fn restored(
        id: u64,
        block: BlockId,
        position: [f64; 3],
        last_drop: f64,
        age: u16,
    ) -> Option<FallingBlock> {
        let fastest = GRAVITY / (1.0 - DRAG);
        let is_valid = position.iter().all(|coordinate| coordinate.is_finite())
            && BlockPos::containing(position).checked().is_ok()
            && (0.0..=fastest).contains(&last_drop);
        is_valid.then_some(FallingBlock { id, block, position, last_drop, age })
    }

    /// The section that it is saved with.
    fn section(&self) -> SectionPos {
        self.cell().section()
    }
}

/// The blocks that are falling, in the order of their ids.
pub type FallingBlocks = Vec<FallingBlock>;

/// How a tick ends for a falling block.
enum Outcome {
    /// Its feet are now at this height.
    Falls(f64),
    /// It has come to rest with its feet in this cell.
    Lands(BlockPos),
    /// Water has set it in this cell, as this block.
    Sets(BlockPos, BlockId),
}

/// What water makes of a block such as concrete powder, if any touches its cell from above or beside.
pub fn set_by_water(cells: &Cells, cell: BlockPos, block: BlockId) -> Option<BlockId> {
    let name = cells.rules(block).falls.as_ref()?.in_water.as_ref()?;
    let is_wet = |side: Face| {
        let next = cells.state(cell.neighbour(side));
        next.kind == Some(FluidKind::Water) && !next.has_full_face(cells.table, side.opposite())
    };
    [Face::Up].into_iter().chain(BESIDE).any(is_wet).then(|| cells.linked(name))?
}

/// What such a block becomes in a cell that itself holds water.
pub fn set_in_water(cells: &Cells, cell: BlockPos, block: BlockId) -> Option<BlockId> {
    let name = cells.rules(block).falls.as_ref()?.in_water.as_ref()?;
    (cells.state(cell).kind == Some(FluidKind::Water)).then(|| cells.linked(name))?
}

fn is_free_below(cells: &Cells, cell: BlockPos) -> bool {
    !cells.has_ground(cell, Face::Down) && cells.state(cell.neighbour(Face::Down)).is_replaceable
}

impl Run<'_> {
    /// The tick of a block that falls.
    pub fn fall_if_free(
        &mut self,
        cell: BlockPos,
        block: BlockId,
        falling: &mut FallingBlocks,
    ) -> Result<(), Awaited> {
        let cells = self.cells();
        if !cells.known(is_free_below(&cells, cell))? {
            return Ok(());
        }
        if falling.len() >= MAX_FALLING_BLOCKS {
            self.book_block(cell, block, 1);
            return Ok(());
        }
        let dry = cells.table.with_flag(block, "waterlogged", false);
        self.write(cell, remains(cells.table, block));
        let [x, y, z] = cell.to_array().map(f64::from);
        let id = self.schedule.next_order();
        let position = [x + 0.5, y, z + 0.5];
        falling.push(FallingBlock { id, block: dry, position, last_drop: 0.0, age: 0 });
        Ok(())
    }

    /// Moves a falling block by one tick, and says whether it still falls. Over an unknown cell it
    /// hangs where it is.
    pub fn move_falling(&mut self, falling: &mut FallingBlock) -> bool {
        let cells = self.cells();
        let drop = falling.last_drop * DRAG + GRAVITY;
        let outcome = fall(&cells, falling, drop);
        let landed = match outcome {
            Outcome::Falls(_) => None,
            Outcome::Lands(cell) => landed(&cells, cell, falling.block).map(|block| (cell, block)),
            Outcome::Sets(cell, block) => Some((cell, block)),
        };
        let Ok(landed) = cells.known(landed) else { return true };
        self.schedule.touch(falling.section());
        if let Some((cell, block)) = landed {
            self.write(cell, block);
        }
        let Outcome::Falls(feet) = outcome else { return false };
        falling.position[1] = feet;
        falling.last_drop = drop;
        falling.age = falling.age.saturating_add(1);
        self.schedule.touch(falling.section());
        let is_inside = self.map.height().contains(&falling.cell().y);
        falling.age <= if is_inside { LIFETIME } else { LIFETIME_OUTSIDE }
    }
}

/// Goes down through the cells that a block's feet pass in one tick.
fn fall(cells: &Cells, falling: &FallingBlock, drop: f64) -> Outcome {
    let start = falling.position[1];
    let end = start - drop;
    let mut cell = falling.cell();
    loop {
        let state = cells.state(cell);
        if state.is_replaceable
            && let Some(set) = set_in_water(cells, cell, falling.block)
        {
            return Outcome::Sets(cell, set);
        }
        let floor = f64::from(cell.y);
        let below = cell.neighbour(Face::Down);
        // A fence in the cell below reaches up into this one.
        let mut tops = tops_in(cells, cell).chain(tops_in(cells, below));
        if tops.any(|top| top >= floor && top > end && top <= start + TOUCH) {
            return Outcome::Lands(cell);
        }
        if end >= floor {
            return Outcome::Falls(end);
        }
        if cells.has_ground(cell, Face::Down) {
            return Outcome::Lands(cell);
        }
        cell = below;
    }
}

/// The heights of the tops of those of a cell's collision boxes that lie in a falling block's way.
fn tops_in<'a>(cells: &Cells<'a>, cell: BlockPos) -> impl Iterator<Item = f64> + use<'a> {
    let boxes = collision_in(cells.table, cells.block(cell), cell);
    let in_the_way = boxes.filter(|shape| {
        [0, 2].into_iter().all(|axis| shape.min[axis] < 1.0 - INSET && shape.max[axis] > INSET)
    });
    in_the_way.map(move |shape| f64::from(cell.y) + shape.max[1])
}

/// The block that a fall leaves in the cell where it ends, unless it breaks there.
fn landed(cells: &Cells, cell: BlockPos, block: BlockId) -> Option<BlockId> {
    let table = cells.table;
    let there = cells.state(cell);
    let shatters = cells.rules(block).falls.as_ref().is_some_and(|fall| fall.shatters);
    if shatters || !is_replaceable(table, there.id) || is_free_below(cells, cell) {
        return None;
    }
    Some(fluid::with_water_of(cells, &there, block))
}
