//! What a player's edit writes. A server does it and a client predicts it, by this one piece of code.

use voxrt_core::internal::{BlockTableExt, EditChecksExt};
use voxrt_core::{BlockBox, BlockId, BlockPos};
use voxrt_physics::BodySource;
use voxrt_physics::internal::HostGeometryExt;
use voxrt_runtime::World;
use voxrt_runtime::internal::{Overwrite, PlacingExt, TickingExt};
use voxrt_updates::Click;
use voxrt_updates::internal::is_replaceable;

use crate::error::Result;
use crate::protocol::EditSound;

/// Whether players' edits follow the rules of block updates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editing {
    /// As in the game.
    ByTheRules,
    /// Each changes one cell, to just the block that is held, and no neighbour answers.
    Exact,
}

/// The writes of one edit. The first is to the cell that the edit is known by.
#[derive(Clone, Debug)]
pub struct Edit {
    writes: Vec<(BlockPos, BlockId)>,
    /// The second cell of a placed block that has two.
    pub other_cell: Option<BlockPos>,
    /// What is heard of it, and from which block.
    pub sound: (EditSound, BlockId),
    pub trade: Trade,
}

/// What an edit does to its player's items, in a world where they are gathered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trade {
    Nothing,
    /// It spends one of what is held.
    Spends,
    /// It yields what it breaks.
    Yields,
    /// It yields one of this fluid.
    Scoops(BlockId),
}

impl Edit {
    fn of_cell(cell: BlockPos, block: BlockId, sound: (EditSound, BlockId), trade: Trade) -> Self {
        Self { writes: vec![(cell, block)], other_cell: None, sound, trade }
    }

    /// Its cell, and what that gets.
    pub fn first_write(&self) -> (BlockPos, BlockId) {
        self.writes[0]
    }

    /// Breaking a block, which leaves its water.
    pub fn breaking(world: &World, cell: BlockPos) -> Self {
        let block = world.get_block(cell);
        let left = voxrt_updates::remains(world.blocks(), block);
        Self::of_cell(cell, left, (EditSound::Break, block), Trade::Yields)
    }

    /// Filling a bucket, with the fluid that it gets.
    pub fn taking_fluid(world: &World, cell: BlockPos) -> Option<(Self, BlockId)> {
        let (fluid, left) = voxrt_updates::without_source(world.blocks(), world.get_block(cell))?;
        Some((Self::of_cell(cell, left, (EditSound::Break, fluid), Trade::Scoops(fluid)), fluid))
    }
}

impl Editing {
    pub fn new(has_updates: bool) -> Self {
        if has_updates { Self::ByTheRules } else { Self::Exact }
    }

    /// Placing a block against one that can be pointed at or against a region, unless that is refused.
    pub fn placing(
        self,
        world: &World,
        block: BlockId,
        click: &Click,
        bodies: &dyn BodySource,
    ) -> Option<Edit> {
        let on_ground = world.cell_on_ground(click);
        if on_ground.is_none() && !can_be_pointed_at(world, click.cell) {
            return None;
        }
        let sound = (EditSound::Place, block);
        if self == Self::ByTheRules {
            let placement = world.placement(block, click, bodies).ok()??;
            let other_cell =
                placement.writes[1..placement.own_cells].first().map(|&(cell, _)| cell);
            return Some(Edit {
                writes: placement.writes,
                other_cell,
                sound,
                trade: Trade::Spends,
            });
        }
        let geometry = world.geometry();
        let is_free = |cell: &BlockPos| {
            world.map().check_edit(BlockBox::new(*cell, *cell)).is_ok()
                && is_replaceable(world.blocks(), world.get_block(*cell))
                && (!geometry.awaits_regions() || geometry.covers_cell(*cell))
        };
        let cell = match on_ground {
            Some(cell) => Some(cell).filter(is_free)?,
            None => [click.cell, click.cell.neighbour(click.face)].into_iter().find(is_free)?,
        };
        let has_room = !world.has_body_in_the_way(cell, block, bodies);
        has_room.then(|| Edit::of_cell(cell, block, sound, Trade::Spends))
    }

    /// Using a block such as a door, if that does anything.
    pub fn using(self, world: &World, cell: BlockPos, yaw: f32) -> Option<Edit> {
        let blocks = world.blocks();
        let used = voxrt_updates::used(blocks, world.get_block(cell), Some(yaw))?;
        let flag = blocks.update_rules(used).toggles.as_ref()?;
        let is_open = blocks.property(used, flag) == Some("true");
        let sound = (if is_open { EditSound::Open } else { EditSound::Close }, used);
        (self == Self::ByTheRules).then(|| Edit::of_cell(cell, used, sound, Trade::Nothing))
    }

    /// Makes an edit, and gives all that it has changed.
    pub fn apply(self, world: &mut World, edit: &Edit) -> Result<Vec<Overwrite>> {
        let (position, after) = edit.first_write();
        if self == Self::Exact {
            let data = world.get_data(position).cloned();
            let before = world.set_block(position, after)?;
            return Ok(vec![Overwrite { position, before, after, data }]);
        }
        // A world at its limit on memory can still be dug.
        if after != BlockId::AIR {
            world.check_room_to_place()?;
        }
        Ok(world.write_and_update(&edit.writes)?)
    }

    /// Takes an edit back, but for the cells that have changed again since.
    pub fn undo(self, world: &mut World, overwrites: &[Overwrite]) {
        // These fail only at the memory limit, or for a section that has gone.
        for Overwrite { position, before, after, data } in overwrites.iter().rev().cloned() {
            if world.get_block(position) == after {
                _ = world.set_block(position, before);
                if let Some(data) = data {
                    _ = world.set_data(position, data);
                }
            }
            if self == Self::ByTheRules {
                // Water that the edit has let loose must run dry.
                _ = world.wake(position.offset([-1; 3]), position.offset([1; 3]));
            }
        }
    }
}

/// Whether there is a block in a cell that a player can point at.
pub fn can_be_pointed_at(world: &World, cell: BlockPos) -> bool {
    let block = world.get_block(cell);
    block != BlockId::UNKNOWN && !world.blocks().outline(block).is_empty()
}
