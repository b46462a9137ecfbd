//! Naming blocks, and changing the block table while the world runs.

use std::sync::Arc;

use voxrt_core::internal::{
    BlockTableExt, DressingExt, EditChecksExt, HistoryExt, MapSettingsExt, ResolvingExt,
    SectionMapExt,
};
use voxrt_core::{BlockError, BlockId, BlockTable, FluidKind, Material, PackChanges, PackFiles};

use super::World;
use super::writes::Extent;
use crate::error::Result;
use crate::{Cause, ChangeKind, WorldError};

/// A block as a call takes it: an id, a name such as `"oak_slab[type=top]"` or `"#ff8800"`, a
/// [`SavedName`], or a colour with its [`Material`].
pub trait IntoBlock {
    /// The block's id in a world.
    fn into_block(self, world: &mut World) -> Result<BlockId>;

    /// The block, if it is an id already.
    #[doc(hidden)]
    #[inline]
    fn as_id(&self) -> Option<BlockId> {
        None
    }

    /// Whether it is air, which a world at its memory limit still takes.
    fn is_air(&self, _: &BlockTable) -> bool {
        false
    }
}

impl IntoBlock for BlockId {
    #[inline]
    fn into_block(self, _: &mut World) -> Result<BlockId> {
        Ok(self)
    }

    #[inline]
    fn as_id(&self) -> Option<BlockId> {
        Some(*self)
    }

    fn is_air(&self, _: &BlockTable) -> bool {
        *self == BlockId::AIR
    }
}

impl<Name: AsRef<str> + ?Sized> IntoBlock for &Name {
    fn into_block(self, world: &mut World) -> Result<BlockId> {
        let name = self.as_ref();
        match world.blocks().id(name) {
            Err(_) if name.trim_start().starts_with('#') => world.grow(|table| table.resolve(name)),
            found => Ok(found?),
        }
    }

    fn is_air(&self, blocks: &BlockTable) -> bool {
        blocks.id(self.as_ref()) == Ok(BlockId::AIR)
    }
}

/// The name of a block from a save or a server, which the table need not know.
///
/// A state that the table lacks gets a placeholder, which keeps the name. It acts as the nearest
/// state of its block, or as a plain cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavedName<'a>(pub &'a str);

impl IntoBlock for SavedName<'_> {
    fn into_block(self, world: &mut World) -> Result<BlockId> {
        match world.blocks().find_saved_name(self.0) {
            Some(block) => Ok(block),
            None => world.grow(|table| table.resolve_saved(self.0)),
        }
    }

    fn is_air(&self, blocks: &BlockTable) -> bool {
        blocks.find_saved_name(self.0) == Some(BlockId::AIR)
    }
}

/// A cube of one sRGB colour with alpha, in a material.
impl IntoBlock for ([u8; 4], Material) {
    fn into_block(self, world: &mut World) -> Result<BlockId> {
        let (rgba, material) = self;
        world.grow(|table| table.add_colour(rgba, material))
    }
}

impl World {
    /// The block table.
    #[inline]
    pub fn blocks(&self) -> &Arc<BlockTable> {
        self.map.table()
    }

    /// The id of a block. A colour such as `#ff8800` is added to the table if it is new, and so is
    /// the placeholder for a [`SavedName`].
    #[inline]
    pub fn resolve_block(&mut self, block: impl IntoBlock) -> Result<BlockId> {
        let block = block.into_block(self)?;
        self.map.check_block(block)?;
        Ok(block)
    }

    /// Adds the blocks of a JSON pack of one file or several, and redefines those that the table
    /// has. Whatever holds a redefined block is lit and meshed again.
    pub fn load_pack(&mut self, files: &(impl PackFiles + ?Sized)) -> Result<PackChanges> {
        let mut table = BlockTable::clone(self.blocks());
        let changes = table.load_pack(files)?;
        self.adopt_table(table.into(), &changes.redefined);
        Ok(changes)
    }

    /// Like [`Self::with_grown_blocks`], where the table may not have had to grow.
    pub(super) fn with_any_grown_blocks(
        &mut self,
        table: Option<BlockTable>,
        edit: impl FnOnce(&mut World) -> Result,
    ) -> Result {
        match table {
            Some(table) => self.with_grown_blocks(table, edit),
            None => edit(self),
        }
    }

    /// Adds a state that needs no pack.
    fn grow(
        &mut self,
        add: impl FnOnce(&mut BlockTable) -> std::result::Result<BlockId, BlockError>,
    ) -> Result<BlockId> {
        let block = add(self.map.table_mut())?;
        self.append_new_blocks(Cause::Edit, &[]);
        Ok(block)
    }

    /// Takes on a table in which a pack has been loaded.
    fn adopt_table(&mut self, table: Arc<BlockTable>, redefined: &[BlockId]) {
        // Edits that wait must be relit by what their blocks were when they were made.
        self.prepare_light();
        self.bodies.wake_all();
        let old = self.map.swap_table(table);
        // A fluid's block draws it in waterlogged blocks too.
        let is_fluid_changed = [FluidKind::Water, FluidKind::Lava].into_iter().any(|kind| {
            let block = self.blocks().fluid_block(kind);
            block != old.fluid_block(kind) || redefined.contains(&block)
        });
        let outdated = self.map.refresh(redefined);
        self.append_new_blocks(Cause::Pack, redefined);
        for pos in outdated {
            self.append(ChangeKind::Section(pos), Cause::Pack, Extent::Any);
        }
        if is_fluid_changed {
            self.remesh();
        }
    }
}

/// Editing with blocks that the table has yet to get.
#[easy_ext::ext(TableExt)]
pub impl World {
    /// Replaces the block table by a copy of it that has grown, as by an import, and then runs
    /// `edit`. If that fails, which must change nothing, the old table is put back.
    fn with_grown_blocks<R>(
        &mut self,
        table: BlockTable,
        edit: impl FnOnce(&mut World) -> Result<R>,
    ) -> Result<R> {
        if !table.has_only_grown_from(self.blocks()) {
            return Err(WorldError::ForeignTable);
        }
        let old = self.map.swap_table(table.into());
        let outcome = edit(self);
        if outcome.is_ok() {
            self.append_new_blocks(Cause::Edit, &[]);
        } else {
            self.map.swap_table(old);
        }
        outcome
    }
}

/// Changing how a world's blocks look, and nothing else of them.
#[easy_ext::ext(DressingWorldExt)]
pub impl World {
    /// Takes on a copy of its table that has been dressed or undressed. All meshes are made again.
    fn take_looks(&mut self, table: BlockTable) -> Result {
        let growth = table.memory_bytes().saturating_sub(self.blocks().memory_bytes());
        if growth > 0 {
            self.check_memory_limit(growth)?;
        }
        let all = Vec::from_iter((0..table.len() as u32).map(BlockId));
        self.map.swap_table(table.into());
        self.map.refresh(&all);
        self.append_new_blocks(Cause::Pack, &all);
        self.visibility.clear();
        if let Some(meshes) = &mut self.meshes {
            self.map.positions().for_each(|pos| meshes.outbox.drop_quads(pos));
        }
        self.remesh();
        Ok(())
    }

    /// Takes on the resources of a world that this one replaces.
    fn take_resources_of(&mut self, old: &World) -> Result {
        self.blocks().dressed_like(old.blocks()).map_or(Ok(()), |table| self.take_looks(table))
    }
}
