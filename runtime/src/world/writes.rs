//! The one place that every change to a world's blocks and biomes goes through.
//!
//! Whatever writes to the map then appends an entry to the feed, and tells no one else. The world's
//! own parts read each entry as it is appended, so they never fall behind and keep no cursor.

use voxrt_core::internal::{EditEffects, SectionMapExt, shrink_if_sparse};
use voxrt_core::{BlockBox, BlockId, BlockPos, SectionMap, SectionPos};
use voxrt_lighting::LightEngine;
use voxrt_lighting::internal::SmallEditsExt;

use super::World;
use crate::meshes::{Meshes, Urgency};
use crate::{Cause, Change, ChangeKind, Feed};

/// How many cells away a block can change a mesh: by the faces that it hides and shades.
const CUBE_REACH: u16 = 1;
/// The same for a block whose shape leaves its cell.
const OVERHANG_REACH: u16 = 2;
/// The same for a biome: by the jitter of its borders, and the blending across them.
const BIOME_REACH: u16 = 4;

/// Which cells of a section may look different after a change to the section as a whole.
#[derive(Clone, Copy)]
pub enum Extent {
    /// None: a section of air has come or gone where absent sections are air.
    Nothing,
    /// Those in a box, by an edit that is small enough for a player to wait for.
    Small(BlockBox),
    /// Any of them.
    Any,
}

impl World {
    /// Starts a reader of all that changes from now on.
    ///
    /// ```
    /// # use voxrt_runtime::{ChangeKind, World};
    /// let mut world = World::new();
    /// world.fill([0, 0, 0], [15, 0, 15], "stone")?;
    /// let mut feed = world.watch();
    /// world.set_block([3, 1, 3], "barrier")?;
    /// assert!(matches!(feed.take()[0].kind, ChangeKind::Block { .. }));
    /// # Ok::<(), voxrt_runtime::WorldError>(())
    /// ```
    pub fn watch(&self) -> Feed {
        self.feed.add_reader()
    }

    /// Appends an entry for what has just been written to the map.
    pub(super) fn append(&mut self, kind: ChangeKind, cause: Cause, extent: Extent) {
        self.edit_run.end();
        self.append_new_blocks(cause, &[]);
        let change = Change { kind, cause };
        if let Some(pos) = change.section() {
            self.read_own_feed(pos, &change, extent);
        }
        self.feed.push(change);
    }

    /// Does the same for a change of only a section's biomes, which no light depends on.
    pub(super) fn append_biomes(&mut self, pos: SectionPos, cause: Cause, urgency: Urgency) {
        self.edit_run.end();
        if let Some(meshes) = &mut self.meshes {
            match urgency {
                Urgency::Edit => meshes.note_edit(&self.map, pos.blocks().grown(BIOME_REACH)),
                Urgency::Bulk => meshes.note_replaced(&self.map, pos),
            }
        }
        let change = Change { kind: ChangeKind::Biomes(pos), cause };
        self.note_for_saving(pos, &change);
        self.feed.push(change);
    }

    /// Does the same for an edit of one cell.
    #[inline]
    pub(super) fn append_cell(&mut self, position: BlockPos, before: BlockId, after: BlockId) {
        let pos = position.section();
        if !self.edit_run.covers(pos) {
            if !self.edit_run.is_in(pos) {
                self.note_section_change(pos, &edit_of_cell(position, before, after));
            }
            // Edits that a long run covers would not drop the data of the blocks that they replace.
            if self.data.section(pos).is_some() {
                self.edit_run.end();
            }
            if self.edit_run.extend(pos) {
                self.note_edited_cells(pos.blocks(), EditEffects::ANY);
            } else {
                let effects = EditEffects::of(self.blocks(), before, after);
                self.note_edited_cells(BlockBox::new(position, position), effects);
            }
        }
        self.push_cell(position, before, after);
    }

    /// Does the same for a cell of a list, whose caller ends with [`Self::note_edited_cells`].
    #[inline]
    pub(super) fn append_listed_cell(
        &mut self,
        position: BlockPos,
        before: BlockId,
        after: BlockId,
        is_first_in_section: bool,
    ) {
        if is_first_in_section {
            self.note_section_change(position.section(), &edit_of_cell(position, before, after));
        }
        self.push_cell(position, before, after);
    }

    #[inline]
    fn push_cell(&mut self, position: BlockPos, before: BlockId, after: BlockId) {
        if self.feed.has_readers() {
            self.append_new_blocks(Cause::Edit, &[]);
            self.feed.push(edit_of_cell(position, before, after));
        }
        self.drop_orphaned_data(position, after);
    }

    /// Appends an entry for the states that the table has gained since the last, and for these that
    /// it has redefined, unless there are none.
    #[inline]
    pub(super) fn append_new_blocks(&mut self, cause: Cause, redefined: &[BlockId]) {
        let added = self.blocks_in_feed..self.blocks().len() as u32;
        if !added.is_empty() || !redefined.is_empty() {
            self.blocks_in_feed = added.end;
            let blocks = redefined.iter().copied().chain(added.map(BlockId)).collect();
            self.feed.push(Change { kind: ChangeKind::Table(blocks), cause });
        }
    }

    /// Shows edits of some cells of one section to the parts that care which cells have changed.
    #[inline]
    pub(super) fn note_edited_cells(&mut self, cells: BlockBox, effects: EditEffects) {
        if let Some(light) = &mut self.light {
            light.cells_edited(cells, effects);
        }
        if let Some(meshes) = &mut self.meshes {
            let reach = if effects.overhangs { OVERHANG_REACH } else { CUBE_REACH };
            meshes.note_edit(&self.map, cells.grown(reach));
        }
    }

    /// Shows an entry for a whole section to each of the world's own parts.
    fn read_own_feed(&mut self, pos: SectionPos, change: &Change, extent: Extent) {
        if let Some(light) = &mut self.light {
            relight(light, &self.map, pos, change, extent);
        }
        if let Some(meshes) = &mut self.meshes {
            remesh(meshes, &self.map, pos, change, extent);
        }
        if change.cause == Cause::Edit || !matches!(change.kind, ChangeKind::Unloaded(_)) {
            self.data.drop_orphans(pos, self.map.masked(pos), self.map.table());
        }
        if matches!(change.kind, ChangeKind::Loaded(_)) {
            self.updates.section_loaded(pos);
        }
        self.note_section_change(pos, change);
    }

    /// Shows an entry to the parts that only care that its section has.
    fn note_section_change(&mut self, pos: SectionPos, change: &Change) {
        if !self.visibility.is_empty() {
            self.visibility.remove(&pos);
            shrink_if_sparse(&mut self.visibility);
        }
        self.bodies.wake_near_section(pos);
        self.shade.read(&self.map, pos, change);
        self.unloaded_edits.read(pos, change);
        self.note_for_saving(pos, change);
    }

    /// Shows an entry to the parts that decide what is saved.
    #[inline]
    pub(super) fn note_for_saving(&mut self, pos: SectionPos, change: &Change) {
        match &mut self.source {
            Some(source) => source.read(pos, change),
            None => self.provenance.read(pos, change),
        }
    }
}

/// Replacing a world under the readers of its feed.
#[easy_ext::ext(FeedExt)]
pub impl World {
    /// Takes over the readers of a world that this one replaces. To them, all of that world is
    /// unloaded, and then this one's blocks and sections come.
    fn take_readers_of(&mut self, old: &mut World) {
        if !old.feed.has_readers() {
            return;
        }
        std::mem::swap(&mut self.feed, &mut old.feed);
        let gone = old.sections().into_iter().map(ChangeKind::Unloaded);
        let table = ChangeKind::Table((0..self.blocks().len() as u32).map(BlockId).collect());
        let come = self.sections().into_iter().map(ChangeKind::Loaded);
        for kind in gone.chain([table]).chain(come) {
            self.feed.push(Change { kind, cause: Cause::Source });
        }
    }
}

#[inline]
fn edit_of_cell(position: BlockPos, before: BlockId, after: BlockId) -> Change {
    Change { kind: ChangeKind::Block { position, before, after }, cause: Cause::Edit }
}

fn relight(
    light: &mut LightEngine,
    map: &SectionMap,
    pos: SectionPos,
    change: &Change,
    extent: Extent,
) {
    let was_known = || matches!(change.kind, ChangeKind::Section(_)) || !map.absent_is_unknown(pos);
    match extent {
        Extent::Nothing => {}
        Extent::Small(cells) if was_known() => light.cells_edited(cells, EditEffects::ANY),
        _ => light.section_changed(map, pos),
    }
}

fn remesh(meshes: &mut Meshes, map: &SectionMap, pos: SectionPos, change: &Change, extent: Extent) {
    match extent {
        Extent::Nothing => meshes.outdate(map, pos, Urgency::Edit),
        Extent::Small(cells) => {
            meshes.outdate(map, pos, Urgency::Edit);
            meshes.note_edit(map, cells.grown(OVERHANG_REACH));
        }
        Extent::Any => meshes.note_replaced(map, pos),
    }
    // The quads may stay the same while what they refer to has changed.
    if change.cause == Cause::Pack {
        meshes.republish(map, pos);
    }
}
