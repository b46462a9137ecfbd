//! A box of a world, as every writer reads it.

use foldhash::HashSet;
use voxrt_core::internal::{BiomesExt, ResolvingExt};
use voxrt_core::{Biomes, BlockBox, BlockId, BlockPos, BlockTable, Section, SectionPos};
use voxrt_runtime::WorldError;
use voxrt_runtime::internal::UnsealedClip;
use voxrt_runtime::storage::StorageError;

use super::request::Request;
use super::{ExportError, Look, Loss, Losses, ModelFormat};
use crate::block_entity::BlockEntity;
use crate::structure::EMPTY_BLOCKS;

/// A box of a world. Its cells have the world's coordinates.
pub(crate) struct Model {
    pub format: ModelFormat,
    pub bounds: BlockBox,
    /// By id.
    pub blocks: Vec<ModelBlock>,
    /// Its table has only the blocks' names.
    clip: UnsealedClip,
}

/// One of the states in a model.
pub(crate) struct ModelBlock {
    pub name: String,
    pub look: Look,
    /// How many cells of the box have it. Air is not counted.
    pub cells: u64,
    /// Whether it is a kind of air, or `structure_void`.
    pub is_empty: bool,
}

impl ModelBlock {
    /// Whether it is a cube of plain colour, such as `#ff8800`.
    pub fn is_colour(&self) -> bool {
        self.name.starts_with('#')
    }
}

impl Model {
    /// Also gives what is lost in every format.
    pub fn of_request(bytes: &[u8]) -> Result<(Self, Losses), ExportError> {
        let damaged = |_| WorldError::from(StorageError::Damaged("clip".into()));
        let (request, clip): (Request, _) = postcard::take_from_bytes(bytes).map_err(damaged)?;
        let clip = UnsealedClip::read(clip, &BlockTable::new())?;
        let block = |id| ModelBlock {
            name: clip.table.name(id),
            look: Look::default(),
            cells: 0,
            is_empty: EMPTY_BLOCKS.contains(&clip.table.block_name(id)),
        };
        let mut blocks = Vec::from_iter((0..clip.table.len() as u32).map(BlockId).map(block));
        for (name, look) in request.looks {
            if let Some(BlockId(id)) = clip.table.find_saved_name(&name) {
                blocks[id as usize].look = look;
                blocks[id as usize].is_empty |= look.is_air;
            }
        }
        let mut model = Self { format: request.format, bounds: clip.bounds, blocks, clip };
        model.count_cells();

        let mut losses = Losses::default();
        losses.add(Loss::UnknownSections, request.unknown_sections as u64);
        losses.add(Loss::Pending, model.clip.pending as u64);
        losses.add(Loss::HostData, (model.clip.data.len() - model.block_entities().count()) as u64);
        Ok((model, losses))
    }

    fn count_cells(&mut self) {
        let mut counts = vec![0; self.blocks.len()];
        for (part, section) in self.parts() {
            if part == part.min().section().blocks() {
                section
                    .counts()
                    .for_each(|(BlockId(id), cells)| counts[id as usize] += cells as u64);
            } else {
                part.cells().for_each(|cell| counts[section.get(cell.local()).0 as usize] += 1);
            }
        }
        for (block, cells) in self.blocks.iter_mut().zip(counts).skip(1) {
            block.cells = cells;
        }
    }

    /// The cells along x, y and z.
    pub fn size(&self) -> [usize; 3] {
        self.bounds.size().map(|side| side as usize)
    }

    /// How far a cell is from the least corner.
    pub fn offset_of(&self, cell: BlockPos) -> [i32; 3] {
        let corner = self.bounds.min();
        [cell.x - corner.x, cell.y - corner.y, cell.z - corner.z]
    }

    /// The blocks that some cell has and that are not empty, each with its id.
    pub fn used_blocks(&self) -> impl Iterator<Item = (usize, &ModelBlock)> {
        self.blocks.iter().enumerate().filter(|(_, block)| block.cells > 0 && !block.is_empty)
    }

    pub fn block_count(&self) -> u64 {
        self.used_blocks().map(|(_, block)| block.cells).sum()
    }

    /// The block in a cell of the box.
    pub fn block(&self, cell: BlockPos) -> &ModelBlock {
        let id = self.section(cell.section()).map_or(BlockId::AIR, |it| it.get(cell.local()));
        &self.blocks[id.0 as usize]
    }

    pub fn section(&self, pos: SectionPos) -> Option<&Section> {
        let index = self.clip.sections.binary_search_by_key(&pos, |(held, _)| *held).ok()?;
        Some(&self.clip.sections[index].1)
    }

    /// Each section that was loaded, with its cells that are in the box.
    pub fn parts(&self) -> impl Iterator<Item = (BlockBox, &Section)> {
        let sections = self.clip.sections.iter();
        sections.filter_map(|(pos, it)| Some((self.bounds.intersection(pos.blocks())?, it)))
    }

    /// Visits every cell of a box within the bounds, with its section: along x, then z, then y.
    pub fn for_each_cell<'a>(
        &'a self,
        area: BlockBox,
        mut visit: impl FnMut(BlockPos, Option<&'a Section>),
    ) {
        let (min, max) = (area.min(), area.max());
        for start in BlockBox::new(min, [min.x, max.y, max.z]).cells() {
            let mut section = None;
            for cell in (min.x..=max.x).map(|x| BlockPos { x, ..start }) {
                if cell.x == min.x || cell.local().x() == 0 {
                    section = self.section(cell.section());
                }
                visit(cell, section);
            }
        }
    }

    /// The cell data that is a block entity.
    pub fn block_entities(&self) -> impl Iterator<Item = (BlockPos, BlockEntity<'_>)> {
        self.clip.data.iter().filter_map(|(cell, data)| Some((*cell, BlockEntity::of(data)?)))
    }

    /// The bytes of all its cell data.
    pub fn data_bytes(&self) -> usize {
        self.clip.data.iter().map(|(_, data)| data.bytes().len()).sum()
    }

    /// The names of the biomes in the sections that have any, sorted.
    pub fn biome_names(&self) -> Vec<&str> {
        let mut names = HashSet::default();
        for (part, section) in self.parts() {
            let Some(biomes) = section.biomes() else { continue };
            // A biome holds for 4×4×4 cells, so one of each is enough.
            let [min, max] = [part.min(), part.max()].map(|it| it.to_array().map(|at| at >> 2));
            let samples = BlockBox::new(min, max).cells();
            let samples = samples.map(|sample| BlockPos::from(sample.to_array().map(|at| at << 2)));
            names.extend(samples.map(|cell| biomes.get(cell.local())));
        }
        let mut names = Vec::from_iter(names);
        names.sort_unstable();
        names
    }

    /// How many biomes a format with none loses. Plains is what a world has anyway.
    pub fn biomes_to_lose(&self) -> u64 {
        let names = self.biome_names();
        if names == Biomes::plains().to_palette().0 { 0 } else { names.len() as u64 }
    }
}
