//! A world's sections as its players may see them: without the edits that are not yet committed.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use serde_bytes::ByteBuf;
use voxrt_core::internal::{MaskedSection, SectionMapExt, ShardedMap, shrink_if_sparse};
use voxrt_core::{Biomes, BlockId, LocalPos, SectionPos};
use voxrt_runtime::World;
use voxrt_runtime::internal::{CommitsExt, CompressedSection, DataEntries, DataEntry, DataExt};
use voxrt_updates::FallingBlock;

use crate::protocol::SharedData;

/// Each section shares its arrays with the world's until that is edited.
#[derive(Debug, Default)]
pub struct Shown {
    sections: ShardedMap<SectionPos, ShownSection>,
    /// Each is replaced when it changes, so that its address tells whether a client has it.
    data: HashMap<SectionPos, Arc<SharedData>>,
    falling: Vec<FallingBlock>,
    /// It rises whenever `falling` changes.
    falling_version: u64,
}

#[derive(Debug)]
struct ShownSection {
    blocks: MaskedSection,
    biomes: Option<Biomes>,
    /// The section as it is sent, so that it is compressed once for all clients.
    compressed: OnceLock<Arc<CompressedSection<BlockId>>>,
}

/// A section as a world had it at some time.
#[derive(Debug)]
pub struct Snapshot {
    /// `None` if it was not loaded.
    blocks: Option<MaskedSection>,
    biomes: Option<Biomes>,
    data: Option<DataEntries>,
}

impl Snapshot {
    pub fn of(world: &World, pos: SectionPos) -> Self {
        let blocks = world.map().contains(pos).then(|| world.map().masked(pos).clone());
        Self { blocks, biomes: world.map().biomes(pos).cloned(), data: world.section_data(pos) }
    }
}

impl Shown {
    /// All that a world has loaded, which must be committed if it has a storage.
    pub fn of(world: &World) -> Self {
        let mut shown = Self::default();
        let sections = world.map().positions().chain(world.sections_with_data());
        for pos in sections.filter(|&pos| !world.is_unsaved(pos)) {
            shown.set(pos, Snapshot::of(world, pos));
        }
        shown
    }

    pub fn has(&self, pos: SectionPos) -> bool {
        self.sections.contains(pos)
    }

    pub fn set(&mut self, pos: SectionPos, snapshot: Snapshot) {
        match snapshot.blocks {
            Some(blocks) => self.sections.insert(
                pos,
                ShownSection { blocks, biomes: snapshot.biomes, compressed: OnceLock::new() },
            ),
            None => self.sections.remove(pos),
        };
        self.set_data(pos, snapshot.data.as_deref().map_or(&[], Vec::as_slice));
    }

    fn set_data(&mut self, pos: SectionPos, entries: &[DataEntry]) {
        let shared = entries.iter().filter(|entry| entry.data.is_shared());
        let new = shared.map(|entry| (entry.cell.index() as u16, entry.data.bytes()));
        let old = self.data(pos).into_iter().flat_map(|data| data.iter());
        if new.clone().eq(old.map(|(cell, bytes)| (*cell, &bytes[..]))) {
            return;
        }
        let data: SharedData = new.map(|(cell, bytes)| (cell, ByteBuf::from(bytes))).collect();
        if data.is_empty() {
            self.data.remove(&pos);
            shrink_if_sparse(&mut self.data);
        } else {
            self.data.insert(pos, data.into());
        }
    }

    /// The data that a section shares, unless that is none.
    pub fn data(&self, pos: SectionPos) -> Option<&Arc<SharedData>> {
        self.data.get(&pos)
    }

    pub fn falling(&self) -> &[FallingBlock] {
        &self.falling
    }

    pub fn falling_version(&self) -> u64 {
        self.falling_version
    }

    pub fn set_falling(&mut self, falling: Vec<FallingBlock>) {
        self.falling_version += u64::from(falling != self.falling);
        self.falling = falling;
    }

    /// The block in a cell of a section that is known.
    pub fn block(&self, pos: SectionPos, cell: LocalPos) -> BlockId {
        self.sections.get(pos).map_or(BlockId::AIR, |section| section.blocks.get(cell))
    }

    /// The biomes of a section, if it has any.
    pub fn biomes(&self, pos: SectionPos) -> Option<&Biomes> {
        self.sections.get(pos)?.biomes.as_ref()
    }

    /// A known section as it is sent. Compressing one takes 1 from `compressions_left`.
    pub fn compressed(
        &self,
        pos: SectionPos,
        compressions_left: &mut usize,
    ) -> Arc<CompressedSection<BlockId>> {
        let compress =
            |blocks: &MaskedSection| Arc::new(CompressedSection::of(blocks, |block| block));
        let Some(section) = self.sections.get(pos) else { return compress(&MaskedSection::AIR) };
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
