//! What a player's hands do: placing, breaking and using blocks, and taking a fluid in a bucket.

use voxrt_core::{BlockBox, BlockId, BlockPos};
use voxrt_physics::BodySource;
use voxrt_updates::{Click, Placement, UpdateError};

use super::edits::MIXED_BYTES;
use super::obstacles::{WorldObstacles, obstacles_of};
use super::{IntoBlock, World};
use crate::error::Result;
use crate::internal::TickingExt;

impl World {
    /// Places a block as a player does, and returns its cells: one, or two for a door, a bed or a
    /// tall plant. There are none if the game would refuse, as with no support or a body in the way.
    /// A fluid is placed as from a bucket.
    ///
    /// ```
    /// # use voxrt_core::Face;
    /// # use voxrt_runtime::World;
    /// # use voxrt_updates::Click;
    /// let mut world = World::new();
    /// world.set_block([0, 0, 0], "stone")?;
    /// let cells = world.place("torch", Click::new([0, 0, 0], Face::East))?;
    /// assert_eq!(world.blocks().name(world.get_block(cells[0])), "wall_torch[facing=east]");
    /// # Ok::<(), voxrt_runtime::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// If the block is not in the table, or a number of the click cannot be used.
    pub fn place(&mut self, block: impl IntoBlock, click: Click) -> Result<Vec<BlockPos>> {
        click.check()?;
        let block = self.admit_block(block, MIXED_BYTES)?;
        let Some(placement) = self.placement(block, &click, &self.bodies)? else {
            return Ok(Vec::new());
        };
        self.write_and_update(&placement.writes)?;
        Ok(placement.writes[..placement.own_cells].iter().map(|&(cell, _)| cell).collect())
    }

    /// Breaks a block as a player does, and returns it. It leaves its water, if it held any.
    ///
    /// # Errors
    /// If the cell is out of range or unknown.
    pub fn break_block(&mut self, cell: impl Into<BlockPos>) -> Result<BlockId> {
        let cell = cell.into();
        let block = self.block_to_edit(cell)?;
        self.write_and_update(&[(cell, voxrt_updates::remains(self.blocks(), block))])?;
        Ok(block)
    }

    /// Opens or closes a door, a trapdoor or a gate, or flips a lever, and says whether anything
    /// happened. Given the player's `yaw`, a gate opens away from the player.
    ///
    /// # Errors
    /// If the cell is out of range or unknown.
    pub fn use_block(&mut self, cell: impl Into<BlockPos>, yaw: Option<f32>) -> Result<bool> {
        if yaw.is_some_and(|yaw| !yaw.is_finite()) {
            return Err(UpdateError::NotFinite("yaw").into());
        }
        let cell = cell.into();
        let block = self.block_to_edit(cell)?;
        let Some(used) = voxrt_updates::used(self.blocks(), block, yaw) else { return Ok(false) };
        self.write_and_update(&[(cell, used)])?;
        Ok(true)
    }

    /// Takes the source out of a cell as an empty bucket does, and returns the fluid. Flowing fluid
    /// cannot be taken. A ray with [`sources`](voxrt_physics::Ray::sources) finds the cell.
    ///
    /// # Errors
    /// If the cell is out of range or unknown.
    pub fn take_fluid(&mut self, cell: impl Into<BlockPos>) -> Result<Option<BlockId>> {
        let cell = cell.into();
        let block = self.block_to_edit(cell)?;
        let Some((fluid, left)) = voxrt_updates::without_source(self.blocks(), block) else {
            return Ok(None);
        };
        self.write_and_update(&[(cell, left)])?;
        Ok(Some(fluid))
    }

    fn block_to_edit(&mut self, cell: BlockPos) -> Result<BlockId> {
        self.check_edit(BlockBox::new(cell, cell))?;
        self.restore_for_edit([cell.section()])?;
        Ok(self.get_block(cell))
    }
}

/// Placing in two steps, for a server that asks its game in between, and a client that predicts.
#[easy_ext::ext(PlacingExt)]
pub impl World {
    /// What [`World::place`] would write, if these were the bodies.
    fn placement(
        &self,
        block: BlockId,
        click: &Click,
        bodies: &dyn BodySource,
    ) -> Result<Option<Placement>> {
        let obstacles = WorldObstacles { bodies, ..obstacles_of!(self) };
        Ok(voxrt_updates::placement(&self.map, &obstacles, block, click)?)
    }

    /// Whether a block in a cell would overlap one of these bodies.
    fn has_body_in_the_way(&self, cell: BlockPos, block: BlockId, bodies: &dyn BodySource) -> bool {
        let obstacles = WorldObstacles { bodies, ..obstacles_of!(self) };
        voxrt_updates::internal::has_body_in_the_way(self.blocks(), &obstacles, cell, block)
    }

    /// The cell that a click on the host's regions places in, if such ground is at the click.
    fn cell_on_ground(&self, click: &Click) -> Option<BlockPos> {
        voxrt_updates::internal::cell_on_ground(&self.map, &obstacles_of!(self), click)
    }

    /// The world's own bodies.
    fn body_source(&self) -> &dyn BodySource {
        &self.bodies
    }
}
