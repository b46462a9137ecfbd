//! A world's sections as its players may see them: without the edits that are not yet committed.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use voxrt_core::internal::{MaskedSection, SectionMapExt, shrink_if_sparse};
use voxrt_core::{BlockId, LocalPos, SectionPos};
use voxrt_runtime::World;
use voxrt_runtime::internal::{CommitsExt, CompressedSection};

/// Each section shares its arrays with the world's until that is edited.
#[derive(Debug)]
pub struct Shown(HashMap<SectionPos, ShownSection>);

#[derive(Debug)]
struct ShownSection {
    blocks: MaskedSection,
    /// The section as it is sent, so that it is compressed once for all clients.
    compressed: OnceLock<Arc<CompressedSection<BlockId>>>,
}

/// A section as a world has it now, or `None` if it is not loaded.
pub fn snapshot(world: &World, pos: SectionPos) -> Option<MaskedSection> {
    world.map().contains(pos).then(|| world.map().masked(pos).clone())
}

impl Shown {
    /// All that a world has loaded, which must be committed if it has a storage.
    pub fn of(world: &World) -> Self {
        let mut shown = Self(HashMap::default());
        for (pos, blocks) in world.map().iter().filter(|&(pos, _)| !world.is_unsaved(pos)) {
            shown.set(pos, Some(blocks.clone()));
        }
        shown
    }

    pub fn has(&self, pos: SectionPos) -> bool {
        self.0.contains_key(&pos)
    }

    pub fn set(&mut self, pos: SectionPos, blocks: Option<MaskedSection>) {
        match blocks {
            Some(blocks) => {
                self.0.insert(pos, ShownSection { blocks, compressed: OnceLock::new() })
            }
            None => self.0.remove(&pos),
        };
        shrink_if_sparse(&mut self.0);
    }

    /// The block in a cell of a section that is known.
    pub fn block(&self, pos: SectionPos, cell: LocalPos) -> BlockId {
        self.0.get(&pos).map_or(BlockId::AIR, |section| section.blocks.get(cell))
    }

    /// A known section as it is sent. Compressing one takes 1 from `compressions_left`.
    pub fn compressed(
        &self,
        pos: SectionPos,
        compressions_left: &mut usize,
    ) -> Arc<CompressedSection<BlockId>> {
        let compress =
            |blocks: &MaskedSection| Arc::new(CompressedSection::of(blocks, |block| block));
        let Some(section) = self.0.get(&pos) else { return compress(&MaskedSection::AIR) };
        if section.blocks.as_uniform().is_some() {
            return compress(&section.blocks);
        }
        let compressed = section.compressed.get_or_init(|| {
            *compressions_left = compressions_left.saturating_sub(1);
            compress(&section.blocks)
        });
        compressed.clone()
    }
}
