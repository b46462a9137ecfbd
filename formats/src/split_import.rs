//! An import in two halves that share only bytes, for the npm package's two modules.
//!
//! ```text
//! main module                            files module
//! import_request(world, ..)  -- bytes -> decode_file(request, file)
//! import_decoded(world)      <- bytes --'
//! ```
//!
//! The half that reads the file has no world. It reads against the built-in blocks, and sends the
//! name of each state that it has used. The other half looks those names up. The bytes hold within
//! one release only.

use serde::{Deserialize, Serialize};
use voxrt_core::internal::{RawSection, ResolvingExt, SectionExt, StateName};
use voxrt_core::{Biomes, BlockBox, BlockId, BlockPos, BlockTable, CellData, Section, SectionPos};
use voxrt_runtime::World;
use voxrt_runtime::internal::{GrowthCheck, MemoryExt, MemoryRoom, SplitError, check_allocatable};

use crate::block_entity::BlockEntities;
use crate::contents::{Contents, ImportReport, Placement};
use crate::error::ImportError;
use crate::kind::FileKind;
use crate::options::ImportOptions;
use crate::renumber::{renumbered, without_masks};
use crate::source::ImportSource;

/// The options of an import, and the room in the world that it is for.
#[derive(Serialize, Deserialize)]
struct Request<'a> {
    at: BlockPos,
    /// Two opposite corners.
    area: Option<[BlockPos; 2]>,
    dimension: Option<&'a str>,
    memory_limit: u64,
    world_limit: Option<MemoryRoom>,
}

/// A file's contents, with no table.
#[derive(Serialize, Deserialize)]
struct Decoded<'a> {
    /// The name of each id. It is empty for those that no section has.
    names: Vec<String>,
    #[serde(borrow)]
    sections: Vec<(SectionPos, RawSection<'a>, Option<Biomes>)>,
    /// The cell and the bytes of each block entity, and the cells of those that were too large.
    data: Vec<(BlockPos, &'a [u8])>,
    oversized: Vec<BlockPos>,
    placement: Placement,
}

/// Tells the kind of a file. The bytes that it gives may tell of a failure.
pub fn detect_kind(file: &[u8]) -> Vec<u8> {
    encode(&FileKind::of(file).map_err(SplitError::of))
}

/// The kind in what [`detect_kind`] gave.
pub fn detected_kind(bytes: &[u8]) -> Result<FileKind, SplitError> {
    decode(bytes)?
}

/// What [`decode_file`] needs to know of a world and of the options.
pub fn import_request(world: &World, options: &ImportOptions<'_>) -> Vec<u8> {
    encode(&Request {
        at: options.at,
        area: options.java.area.map(|area| [area.min(), area.max()]),
        dimension: options.java.dimension.as_deref(),
        memory_limit: options.java.memory_limit,
        world_limit: world.memory_room(),
    })
}

/// Reads a file. The bytes that it gives may tell of a failure.
pub fn decode_file(request: &[u8], file: &[u8]) -> Vec<u8> {
    let outcome = requested_options(request).and_then(|options| {
        let read =
            Contents::read(&ImportSource::Bytes(file), &BlockTable::builtin(), None, &options);
        read.and_then(encode_contents).map_err(SplitError::of)
    });
    outcome.unwrap_or_else(|error| encode(&Err::<Decoded, _>(error)))
}

/// Puts what [`decode_file`] gave into a world, as if that had imported the file itself.
pub fn import_decoded(world: &mut World, bytes: &[u8]) -> Result<ImportReport, SplitError> {
    // Each section is copied out of the bytes, into an allocation of its own.
    check_allocatable(bytes.len().saturating_mul(2)).map_err(SplitError::of)?;
    let outcome: Result<Decoded, SplitError> = decode(bytes)?;
    let contents = outcome?.resolve(world.blocks())?;
    contents.put_into(world).map_err(SplitError::of)
}

/// The options in what [`import_request`] gave.
pub(crate) fn requested_options(request: &[u8]) -> Result<ImportOptions<'static>, SplitError> {
    let request: Request = decode(request)?;
    let mut options = ImportOptions::at(request.at);
    options.java.area = request.area.map(|[from, to]| BlockBox::new(from, to));
    options.java.dimension = request.dimension.map(String::from);
    options.java.memory_limit = request.memory_limit;
    options.java.world_limit = request.world_limit;
    Ok(options)
}

/// The bytes for [`import_decoded`].
pub(crate) fn encode_contents(contents: Contents) -> Result<Vec<u8>, ImportError> {
    let Contents { table, sections, block_entities, placement, .. } = contents;
    let mut names = vec![String::new(); table.len()];
    for (block, _) in sections.iter().flat_map(|(_, section)| section.counts()) {
        let name = &mut names[block.0 as usize];
        if name.is_empty() {
            *name = table.name(block);
        }
    }
    let split =
        |(pos, section): (_, Section)| (pos, section.biomes().cloned(), without_masks(section));
    let sections = Vec::from_iter(sections.into_iter().map(split));
    let size: usize = sections.iter().map(|(_, _, section)| section.heap_bytes()).sum();
    // The bytes double their room as they grow.
    check_allocatable(size.saturating_mul(2))?;
    let sections = sections.iter();
    let sections =
        sections.map(|(pos, biomes, it)| (*pos, RawSection::of(it), biomes.clone())).collect();
    let data = block_entities.data.iter().map(|(cell, data)| (*cell, data.bytes())).collect();
    let oversized = block_entities.oversized.clone();
    Ok(encode(&Ok::<_, SplitError>(Decoded { names, sections, data, oversized, placement })))
}

impl Decoded<'_> {
    /// Looks the names up in a copy of `blocks`, which grows by those that it lacks.
    fn resolve(self, blocks: &BlockTable) -> Result<Contents, SplitError> {
        let mut table = blocks.clone();
        let mut ids = Vec::new();
        let mut unknown_blocks = Vec::<String>::new();
        for name in &self.names {
            // A palette may still list a block that none of its cells has.
            if name.is_empty() {
                ids.push(BlockId::AIR);
                continue;
            }
            let name = StateName::parse(name).map_err(SplitError::of)?;
            let id = table.resolve_imported(&name).map_err(SplitError::of)?;
            ids.push(id);
            let block = table.block_name(id);
            if table.is_placeholder(id)
                && let Err(place) = unknown_blocks.binary_search_by(|other| (**other).cmp(block))
            {
                unknown_blocks.insert(place, block.into());
            }
        }

        let mut sections = Vec::new();
        let mut bytes = 0;
        let mut growth = GrowthCheck::default();
        for (pos, raw, biomes) in self.sections {
            let section = renumbered(raw, |own| ids.get(own.0 as usize).copied());
            let section = section.ok_or_else(SplitError::of_another_release)?;
            bytes += size_of::<(SectionPos, Section)>() + section.heap_bytes();
            growth.check(bytes).map_err(SplitError::of)?;
            sections.push((pos, section.with_biomes(biomes)));
        }
        let data = self.data.into_iter().map(|(cell, bytes)| (cell, CellData::new(bytes)));
        let block_entities = BlockEntities { data: data.collect(), oversized: self.oversized };
        Ok(Contents { table, sections, block_entities, unknown_blocks, placement: self.placement })
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data can be encoded")
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, SplitError> {
    postcard::from_bytes(bytes).map_err(|_| SplitError::of_another_release())
}
