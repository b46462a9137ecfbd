//! Naming blocks, and changing the block table while the world runs.

use std::sync::Arc;

use voxrt_core::{BlockError, BlockId, BlockTable, FluidKind, Material, PackChanges};

use super::World;
use super::writes::Extent;
use crate::error::Result;
use crate::{Cause, ChangeKind, WorldError};

/// A block as a call takes it: an id, or a name such as `"oak_slab[type=top]"` or `"#ff8800"`.
pub trait IntoBlock {
    /// The block's id in a world.
    fn into_block(self, world: &mut World) -> Result<BlockId>;

    /// Whether it is air, which a world at its memory limit still takes.
    #[doc(hidden)]
    fn is_air(&self, _: &BlockTable) -> bool {
        false
    }
}

impl IntoBlock for BlockId {
    #[inline]
    fn into_block(self, _: &mut World) -> Result<BlockId> {
        Ok(self)
    }

    fn is_air(&self, _: &BlockTable) -> bool {
        *self == BlockId::AIR
    }
}

impl<Name: AsRef<str> + ?Sized> IntoBlock for &Name {
    fn into_block(self, world: &mut World) -> Result<BlockId> {
        world.resolve_block(self.as_ref())
    }

    fn is_air(&self, blocks: &BlockTable) -> bool {
        blocks.id(self.as_ref()) == Ok(BlockId::AIR)
    }
}

impl World {
    /// The block table.
    #[inline]
    pub fn blocks(&self) -> &Arc<BlockTable> {
        self.map.table()
    }

    /// The id of a block's name. A colour such as `#ff8800` is added to the table if it is new.
    pub fn resolve_block(&mut self, name: &str) -> Result<BlockId> {
        // Growing copies a table that jobs or meshes share, so it is tried last.
        match self.blocks().id(name) {
            Err(_) if name.trim_start().starts_with('#') => self.grow(|table| table.resolve(name)),
            found => Ok(found?),
        }
    }

    /// The id for a name from a save or a server. A state that the table lacks gets a placeholder,
    /// which keeps the name. It acts as the nearest state of its block, or as a plain cube.
    pub fn resolve_saved_block(&mut self, name: &str) -> Result<BlockId> {
        let found = self.blocks().find_saved_name(name);
        found.map_or_else(|| self.grow(|table| table.resolve_saved(name)), Ok)
    }

    /// The id of a cube of one sRGB colour, which is added to the table if it is new.
    pub fn add_colour(&mut self, rgba: [u8; 4], material: Material) -> Result<BlockId> {
        self.grow(|table| table.add_colour(rgba, material))
    }

    /// Adds the blocks of a JSON pack, and redefines those that the table has. Whatever holds a
    /// redefined block is lit and meshed again.
    pub fn load_pack(&mut self, json: &str) -> Result<PackChanges> {
        self.load_packs(&[("pack", json)])
    }

    /// Like [`Self::load_pack`], for files given by the name to report mistakes under and their text.
    pub fn load_packs(&mut self, files: &[(&str, &str)]) -> Result<PackChanges> {
        let mut table = BlockTable::clone(self.blocks());
        let changes = table.load_packs(files)?;
        self.adopt(table.into(), &changes.redefined);
        Ok(changes)
    }

    /// Replaces the block table by a copy of it that has grown, as by an import, and then runs
    /// `edit`. If that fails, which must change nothing, the old table is put back.
    #[doc(hidden)]
    pub fn with_grown_blocks<R>(
        &mut self,
        table: BlockTable,
        edit: impl FnOnce(&mut World) -> Result<R>,
    ) -> Result<R> {
        if table.redefined_since(self.blocks()).is_none_or(|redefined| !redefined.is_empty()) {
            return Err(WorldError::ForeignTable);
        }
        let old = self.map.swap_table(table.into());
        let outcome = edit(self).inspect_err(|_| _ = self.map.swap_table(old))?;
        self.append_new_blocks(Cause::Edit, &[]);
        Ok(outcome)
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

    fn adopt(&mut self, table: Arc<BlockTable>, redefined: &[BlockId]) {
        // Edits that wait must be relit by what their blocks were when they were made.
        self.absorb();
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
