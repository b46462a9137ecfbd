//! The mesher: working memory, and the call that meshes a section.

use voxrt_core::internal::{SectionMapExt, SimdExt};
use voxrt_core::{LightMap, SectionMap, SectionPos};

use crate::kernel::{MeshScratch, MeshSection, is_drawable};
use crate::{Lighting, MeshOptions, PackedMesh};

/// Turns sections into packed quads. Keep one for each thread: once warm, it allocates nothing.
#[derive(Default)]
pub struct Mesher {
    /// Made when the first section is meshed.
    scratch: Option<Box<MeshScratch>>,
    /// Kept between calls on a host's arrays, since it remembers what it has learnt of the blocks.
    pub(crate) padded: Option<SectionMap>,
}

impl Mesher {
    /// A mesher. It takes about 140 KiB of working memory once it meshes a section.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces `out` with the visible faces of a section, and keeps its capacity.
    ///
    /// The result depends on the section and on the two cells around it. Without a light map it is
    /// as with [`Lighting::None`].
    pub fn mesh(
        &mut self,
        map: &SectionMap,
        light: Option<&LightMap>,
        pos: SectionPos,
        mut options: MeshOptions,
        out: &mut PackedMesh,
    ) {
        out.clear();
        if light.is_none() {
            options.lighting = Lighting::None;
        }
        if is_drawable(map.masked(pos)) {
            map.simd().run(MeshSection {
                map,
                light,
                pos,
                options,
                scratch: self.scratch.get_or_insert_default(),
                out,
            });
        }
    }
}

/// What a world needs to schedule meshing.
#[easy_ext::ext(MesherExt)]
pub impl Mesher {
    /// All the bytes that it holds on the heap.
    fn memory_bytes(&self) -> usize {
        let scratch = self.scratch.as_ref().map_or(0, |scratch| scratch.memory_bytes());
        scratch + self.padded.as_ref().map_or(0, SectionMap::memory_bytes)
    }

    /// Whether a section holds any block that is drawn. If not, its mesh is empty.
    fn has_drawn_blocks(map: &SectionMap, pos: SectionPos) -> bool {
        is_drawable(map.masked(pos))
    }
}

impl std::fmt::Debug for Mesher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Mesher").finish_non_exhaustive()
    }
}
