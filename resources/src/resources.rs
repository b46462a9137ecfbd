//! Loading resources into a world or a table, and what a host then draws with.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use voxrt_core::internal::DressingExt;
use voxrt_core::{BlockTable, Tile};
use voxrt_runtime::World;
use voxrt_runtime::internal::DressingWorldExt;

use crate::load::{Loaded, load};
use crate::textures::Textures;
use crate::{Packing, ResourceError, ResourcePack, ResourceReport, TextureImage, TextureRegion};

/// Resource packs for a [`World`], or for a [`BlockTable`] that is used without one.
pub trait LoadResources {
    /// Gives the blocks the models and textures of a stack of packs, lowest first, in place of any
    /// that they had. The game's jar is such a pack. An empty stack gives them their own looks back.
    ///
    /// Neither light nor collision changes. A world makes all its meshes again.
    ///
    /// # Errors
    /// If a pack cannot be opened. Nothing has then changed. A file in a pack that cannot be used
    /// is left out, and listed in the report.
    fn load_resources<'a>(
        &mut self,
        packs: impl IntoIterator<Item = impl Into<ResourcePack<'a>>>,
    ) -> Result<ResourceReport, ResourceError>;

    /// The textures that have been loaded, if any.
    fn resources(&self) -> Option<Resources>;
}

impl LoadResources for World {
    fn load_resources<'a>(
        &mut self,
        packs: impl IntoIterator<Item = impl Into<ResourcePack<'a>>>,
    ) -> Result<ResourceReport, ResourceError> {
        let mut table = BlockTable::clone(self.blocks());
        let report = table.load_resources(packs)?;
        self.take_looks(table)?;
        Ok(report)
    }

    fn resources(&self) -> Option<Resources> {
        self.blocks().resources()
    }
}

impl LoadResources for BlockTable {
    fn load_resources<'a>(
        &mut self,
        packs: impl IntoIterator<Item = impl Into<ResourcePack<'a>>>,
    ) -> Result<ResourceReport, ResourceError> {
        let packs = Vec::from_iter(packs.into_iter().map(Into::into));
        if packs.is_empty() {
            *self = self.undressed();
            return Ok(ResourceReport::default());
        }
        let Loaded { wardrobe, textures, report } = load(&packs)?;
        let (table, misfits) = self.dressed(wardrobe.into(), Arc::new(textures));
        *self = table;
        Ok(report.with_misfits(misfits))
    }

    fn resources(&self) -> Option<Resources> {
        let pixels: Arc<dyn Any + Send + Sync> = self.pixels()?.clone();
        Some(Resources { textures: pixels.downcast().ok()?, blocks: self.clone() })
    }
}

/// The textures of a stack of resource packs, ready for a GPU. It is cheap to clone.
///
/// Its lists go by the texture indices that its table had. Ask for it again after a block pack.
#[derive(Clone)]
pub struct Resources {
    textures: Arc<Textures>,
    blocks: BlockTable,
}

impl Resources {
    /// Makes the texture array or the atlas, as it is at tick 0.
    ///
    /// # Errors
    /// If there is no memory for it.
    pub fn image(&self, packing: Packing) -> Result<TextureImage, ResourceError> {
        self.textures.image(packing)
    }

    /// For each texture index, its place in the texture array.
    pub fn tiles(&self) -> &[Tile] {
        self.blocks.tiles()
    }

    /// For each texture index, its rectangle in the atlas, as `TriangleOptions::atlas` takes them.
    /// A texture that the packs lack has a white one.
    pub fn atlas_rectangles(&self) -> Vec<[f32; 4]> {
        self.textures.atlas_rectangles(self.tiles())
    }

    /// What to write into an image that shows one tick, so that it shows another. A tick is 50 ms.
    pub fn animate(&self, packing: Packing, shown_tick: u64, tick: u64) -> Vec<TextureRegion> {
        self.textures.animate(packing, shown_tick, tick)
    }
}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resources").finish_non_exhaustive()
    }
}
