//! Block entities as cell data.
//!
//! A *block entity* is what the game keeps on a cell beside its block, such as a chest's items. As
//! cell data it is a file of NBT that is not compressed: the entity's own tags, its `id`, and the
//! `DataVersion` of the game that wrote them. It has no position, so it can be moved as it is.

use voxrt_core::{BlockPos, CellData};

use crate::nbt::{self, Compound, Tag};

/// The tags in which one format or another says where an entity is, and what kind it is.
const FRAME: [&str; 7] = ["x", "y", "z", "Pos", "id", "Id", "DataVersion"];

/// The block entities of a chunk or a model, such as chests' items and signs' text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlockEntities {
    /// Each with its cell, as data for [`World::set_data`](voxrt_runtime::World::set_data).
    pub data: Vec<(BlockPos, CellData)>,
    /// The cells of those that were left out, as they pass a limit of [`CellData`].
    pub oversized: Vec<BlockPos>,
}

impl BlockEntities {
    /// Those of a list. Of two in one cell the later counts, as in the game.
    pub(crate) fn of(mut all: Vec<(BlockPos, CellData)>) -> Self {
        all.reverse();
        all.sort_by_key(|(cell, _)| (cell.section(), cell.local().index()));
        all.dedup_by_key(|(cell, _)| *cell);
        let mut entities = Self::default();
        for section in all.chunk_by(|(a, _), (b, _)| a.section() == b.section()) {
            let mut room = CellData::MAX_SECTION_BYTES;
            for (cell, data) in section {
                let bytes = data.bytes().len();
                if bytes <= room.min(CellData::MAX_BYTES) {
                    room -= bytes;
                    entities.data.push((*cell, data.clone()));
                } else {
                    entities.oversized.push(*cell);
                }
            }
        }
        entities
    }

    /// About the memory that they take.
    pub(crate) fn heap_bytes(&self) -> usize {
        self.data.iter().map(|entry| size_of_val(entry) + entry.1.bytes().len()).sum()
    }
}

/// The cell data for an entity with these tags. `id` is its kind.
pub(crate) fn cell_data(tags: Tag<'_>, id: Option<Tag<'_>>, data_version: i32) -> CellData {
    CellData::new(nbt::write("", |root| {
        root.int("DataVersion", data_version);
        if let Some(id) = id {
            root.copy(b"id", id);
        }
        root.copy_except(tags, &FRAME);
    }))
}

/// The same for an entity that has no tags of its own, and so has the game's defaults.
pub(crate) fn blank(id: &str, data_version: i32) -> CellData {
    CellData::new(nbt::write("", |root| {
        root.int("DataVersion", data_version);
        root.text("id", id);
    }))
}

/// Cell data that is a block entity.
#[derive(Clone, Copy)]
pub(crate) struct BlockEntity<'a> {
    root: Tag<'a>,
    /// Its kind, such as `minecraft:chest`. Some files leave that to the block.
    pub id: Option<Tag<'a>>,
    pub data_version: i32,
}

impl<'a> BlockEntity<'a> {
    /// `None` for bytes of a host's own.
    pub fn of(data: &'a CellData) -> Option<Self> {
        let root = Tag::root(data.bytes()).ok()?;
        let [id, data_version] = root.fields(["id", "DataVersion"]);
        Some(Self { root, id, data_version: data_version?.int()? })
    }

    /// Writes its own tags, which are neither its id nor its position.
    pub fn write_tags(&self, into: &mut Compound<'_>) {
        into.copy_except(self.root, &FRAME);
    }
}
