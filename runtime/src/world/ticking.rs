//! A world that acts: writes that tell their neighbours, and the ticks that follow from them.

use voxrt_core::{BlockBox, BlockId, BlockPos, CellData};
use voxrt_physics::internal::{CopyingExt, HostGeometryExt};
use voxrt_physics::{BodyId, StepEvents};
use voxrt_updates::internal::PendingExt;
use voxrt_updates::{CellChange, DueTick, FallingBlock, TickReport};

use super::edits::MIXED_BYTES;
use super::obstacles::obstacles_of;
use super::{IntoBlock, ProjectileHit, World};
use crate::error::Result;
use crate::internal::BodyTicksExt;

/// What [`World::tick`] has done, and what it has left. Its lists of bodies have the oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WorldTick {
    /// Its writes, in order.
    pub changes: Vec<CellChange>,
    /// The host's own ticks that have come due, in order.
    pub due: Vec<DueTick>,
    /// How many ticks of fluids it has run.
    pub fluid_ticks: usize,
    /// How many others it has run.
    pub block_ticks: usize,
    /// How many are booked for later.
    pub booked: usize,
    /// How many more wait for a section that is unknown.
    pub waiting: usize,
    /// How many blocks are falling.
    pub falling: usize,
    /// How many passive bodies and projectiles it has looked at. Those at rest are not among them.
    pub awake: usize,
    /// The passive bodies that have landed, hit something, entered a fluid, or been pushed or crushed.
    pub events: Vec<(BodyId, StepEvents)>,
    /// The projectiles that have hit something.
    pub hits: Vec<ProjectileHit>,
    /// The projectiles that have been removed at the end of their lifetime.
    pub expired: Vec<BodyId>,
}

/// A write to a cell, and what the cell had before.
#[derive(Clone, Debug, PartialEq)]
pub struct Overwrite {
    /// The cell.
    pub position: BlockPos,
    /// The block that was there.
    pub before: BlockId,
    /// The block that took its place.
    pub after: BlockId,
    /// The data that was on the cell.
    pub data: Option<CellData>,
}

impl World {
    /// Puts a block in a cell as the game does, and returns the block that was there. Its neighbours
    /// answer at once, as a fence does, or in a later [`Self::tick`], as water does.
    ///
    /// ```
    /// # use voxrt_runtime::World;
    /// let mut world = World::new();
    /// world.fill([-9, -1, -9], [9, -1, 9], "stone")?;
    /// world.set_block_and_update([0, 0, 0], "water")?;
    /// for _ in 0..40 {
    ///     world.tick()?;
    /// }
    /// assert_eq!(world.blocks().name(world.get_block([7, 0, 0])), "water[level=7]");
    /// # Ok::<(), voxrt_runtime::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::set_block`].
    pub fn set_block_and_update(
        &mut self,
        pos: impl Into<BlockPos>,
        block: impl IntoBlock,
    ) -> Result<BlockId> {
        let pos = pos.into();
        self.check_edit(BlockBox::new(pos, pos))?;
        let block = self.admit_block(block, MIXED_BYTES)?;
        self.restore_for_edit([pos.section()])?;
        let before = self.get_block(pos);
        self.write_and_update(&[(pos, block)])?;
        Ok(before)
    }

    /// Runs one game tick of 50 ms: the block ticks that are due, the falling blocks, and then the
    /// passive bodies and projectiles. It moves no other body. With all at rest it costs next to nothing.
    ///
    /// # Errors
    /// If there is something to do and the world is at its memory limit. All then waits.
    pub fn tick(&mut self) -> Result<WorldTick> {
        self.resume_where_ground_arrived();
        if !self.updates.is_idle() {
            self.check_memory_limit(MIXED_BYTES)?;
        }
        self.updates.options = self.dimension().update_options();
        let obstacles = obstacles_of!(self);
        let report = self.updates.tick(&mut self.map, &obstacles);
        self.append_changes(&report.changes);
        self.note_pending_changes();
        let TickReport { changes, due, fluid_ticks, block_ticks, booked, waiting, falling, .. } =
            report;
        let of_bodies = self.tick_bodies()?;
        Ok(WorldTick {
            changes,
            due,
            fluid_ticks,
            block_ticks,
            booked,
            waiting,
            falling,
            ..of_bodies
        })
    }

    /// Has every block between two corners look at its neighbours in the next tick. Water that was
    /// filled or pasted in then flows, sand falls and fences join. Unknown sections are passed over.
    ///
    /// # Errors
    /// If the box is out of range, or has more than 2²⁴ cells.
    pub fn wake(&mut self, from: impl Into<BlockPos>, to: impl Into<BlockPos>) -> Result {
        self.check_memory_limit(MIXED_BYTES)?;
        self.updates.wake(&self.map, BlockBox::new(from, to))?;
        self.note_pending_changes();
        Ok(())
    }

    /// Books a tick for a rule of the host's own. After `delay` ticks, and at least 1, it is among
    /// [`WorldTick::due`], if the cell still holds the same block. It is saved with the cell.
    ///
    /// It says whether it was booked. A cell has one such tick for its block, and the first stands.
    ///
    /// # Errors
    /// If the cell is out of range or unknown.
    pub fn book_tick(&mut self, cell: impl Into<BlockPos>, delay: u32) -> Result<bool> {
        let cell = cell.into();
        self.check_edit(BlockBox::new(cell, cell))?;
        self.check_memory_limit(0)?;
        self.restore_for_edit([cell.section()])?;
        let is_new = self.updates.book_tick(&self.map, cell, delay)?;
        self.note_pending_changes();
        Ok(is_new)
    }

    /// The blocks that are falling, oldest first, for the host to draw.
    pub fn falling_blocks(&self) -> &[FallingBlock] {
        self.updates.falling_blocks()
    }

    /// Lets the ticks run that may have waited for a region. One that still lacks it waits again.
    fn resume_where_ground_arrived(&mut self) {
        let awaited = self.geometry.awaits_regions().then(|| self.geometry.regions_stamp());
        if std::mem::replace(&mut self.awaited_regions, awaited) == awaited {
            return;
        }
        for section in self.updates.awaited_sections() {
            if awaited.is_none() || self.geometry.has_regions_in(section) {
                self.updates.section_loaded(section);
            }
        }
    }
}

/// Block updates for a server and its clients.
#[easy_ext::ext(TickingExt)]
pub impl World {
    /// Writes some known cells together as the game does, and gives all that has changed.
    fn write_and_update(&mut self, writes: &[(BlockPos, BlockId)]) -> Result<Vec<Overwrite>> {
        self.resume_where_ground_arrived();
        self.updates.options = self.dimension().update_options();
        let obstacles = obstacles_of!(self);
        let changes = self.updates.write(&mut self.map, &obstacles, writes)?;
        let with_data = |&CellChange { position, before, after, .. }: &CellChange| Overwrite {
            position,
            before,
            after,
            data: self.get_data(position).cloned(),
        };
        let overwrites = changes.iter().map(with_data).collect();
        self.append_changes(&changes);
        self.note_pending_changes();
        Ok(overwrites)
    }

    /// Whether the world's limit on memory lets a block be placed.
    fn check_room_to_place(&self) -> Result {
        self.check_memory_limit(MIXED_BYTES)
    }

    /// Has it show a server's falling blocks as its own.
    fn show_falling(&mut self, blocks: Vec<FallingBlock>) {
        self.updates.show_falling(blocks);
    }

    /// Drops every booked tick, in a world whose server runs them.
    fn forget_bookings(&mut self) {
        self.updates.forget_bookings();
    }
}
