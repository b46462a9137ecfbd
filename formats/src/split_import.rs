//! An import in two halves that share only bytes, for the npm package's two modules.
//!
//! ```text
//! main module                          files module
//! import_request(options)  -- bytes -> decode_file(request, file)
//! import_decoded(world)    <- bytes --'
//! ```
//!
//! The half that reads the file has no world and an empty block table, in which every block of the
//! file becomes a placeholder that keeps its name. The other half looks those names up. The bytes
//! hold within one release only.

use serde::{Deserialize, Serialize};
use voxrt_core::internal::{RawSection, ResolvingExt, SectionExt, StateName};
use voxrt_core::{Biomes, BlockBox, BlockId, BlockPos, BlockTable, CellData, Section, SectionPos};
use voxrt_runtime::World;
use voxrt_runtime::internal::{GrowthCheck, SplitError, check_allocatable};

use crate::block_entity::BlockEntities;
use crate::contents::{Contents, ImportReport, Placement};
use crate::error::ImportError;
use crate::kind::FileKind;
use crate::options::ImportOptions;
use crate::renumber::{order_palette_by_cells, renumbered, without_masks};
use crate::source::ImportSource;

/// Those options that mean something for the bytes of one file.
#[derive(Serialize, Deserialize)]
struct Request {
    at: BlockPos,
    /// Two opposite corners.
    area: Option<[BlockPos; 2]>,
}

/// A file's contents, with no table.
#[derive(Serialize, Deserialize)]
struct Decoded<'a> {
    /// The name of each id in the sections.
    names: Vec<String>,
    /// The blocks that those are states of, sorted.
    blocks: Vec<String>,
    #[serde(borrow)]
    sections: Vec<(SectionPos, RawSection<'a>)>,
    /// Those of each section, in the same order.
    biomes: Vec<Option<Biomes>>,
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

/// What [`decode_file`] needs to know of the options.
pub fn import_request(options: &ImportOptions<'_>) -> Vec<u8> {
    let area = options.java.area.map(|area| [area.min(), area.max()]);
    encode(&Request { at: options.at, area })
}

/// Reads a file. The bytes that it gives may tell of a failure.
pub fn decode_file(request: &[u8], file: &[u8]) -> Vec<u8> {
    let outcome = decode(request).and_then(|request| read(request, file).map_err(SplitError::of));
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

fn read(request: Request, file: &[u8]) -> Result<Vec<u8>, ImportError> {
    let mut options = ImportOptions::at(request.at);
    options.java.area = request.area.map(|[from, to]| BlockBox::new(from, to));
    let Contents { table, sections, block_entities, placement, unknown_blocks } =
        Contents::read(&ImportSource::Bytes(file), &BlockTable::new(), None, &options)?;
    let names = (0..table.len() as u32).map(|id| table.name(BlockId(id))).collect();
    let biomes = sections.iter().map(|(_, section)| section.biomes().cloned()).collect();
    let sections: Vec<_> =
        sections.into_iter().map(|(pos, section)| (pos, without_masks(section))).collect();
    let size: usize = sections.iter().map(|(_, section)| section.heap_bytes()).sum();
    // The bytes double their room as they grow.
    check_allocatable(size.saturating_mul(2))?;
    let sections = sections.iter().map(|(pos, section)| (*pos, RawSection::of(section))).collect();
    let data = block_entities.data.iter().map(|(cell, data)| (*cell, data.bytes())).collect();
    let oversized = block_entities.oversized.clone();
    let blocks = unknown_blocks;
    let decoded = Decoded { names, blocks, sections, biomes, data, oversized, placement };
    Ok(encode(&Ok::<_, SplitError>(decoded)))
}

impl Decoded<'_> {
    /// Looks the names up in a copy of `blocks`, which grows by those that it lacks.
    fn resolve(self, blocks: &BlockTable) -> Result<Contents, SplitError> {
        let mut table = blocks.clone();
        let mut ids = Vec::new();
        for name in &self.names {
            let name = StateName::parse(name).map_err(SplitError::of)?;
            ids.push(table.resolve_imported(&name).map_err(SplitError::of)?);
        }

        let mut sections = Vec::new();
        let mut bytes = 0;
        let mut growth = GrowthCheck::default();
        for ((pos, raw), biomes) in self.sections.into_iter().zip(self.biomes) {
            let section = renumbered(raw, |own| ids.get(own.0 as usize).copied());
            let mut section = section.ok_or_else(SplitError::of_another_release)?;
            if section.counts().any(|(block, _)| table.is_placeholder(block)) {
                order_palette_by_cells(&mut section);
            }
            bytes += size_of::<(SectionPos, Section)>() + section.heap_bytes();
            growth.check(bytes).map_err(SplitError::of)?;
            sections.push((pos, section.with_biomes(biomes)));
        }
        let mut unknown_blocks = self.blocks;
        unknown_blocks.retain(|name| {
            let no_properties: [(&str, &str); 0] = [];
            table.find_imported(name, &no_properties).is_none_or(|id| table.is_placeholder(id))
        });
        let data = self.data.into_iter().map(|(cell, bytes)| (cell, CellData::new(bytes)));
        let block_entities = BlockEntities { data: data.collect(), oversized: self.oversized };
        Ok(Contents { table, sections, block_entities, unknown_blocks, placement: self.placement })
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data can be encoded")
}

fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, SplitError> {
    postcard::from_bytes(bytes).map_err(|_| SplitError::of_another_release())
}
