//! palettevec, with either of its buffers of indices, in a hash table of sections.

use foldhash::HashMap;
use palettevec::PaletteVec;
use palettevec::index_buffer::IndexBuffer;
use palettevec::palette::vec::VecPalette;
use voxrt::{BlockId, BlockPos, SectionPos};
use voxrt_benches::rivals::Store;

struct Palettes<Indices: IndexBuffer> {
    name: &'static str,
    sections: HashMap<SectionPos, PaletteVec<u32, VecPalette<u32>, Indices>>,
}

pub fn store<Indices: IndexBuffer + 'static>(name: &'static str) -> Box<dyn Store> {
    Box::new(Palettes::<Indices> { name, sections: HashMap::default() })
}

impl<Indices: IndexBuffer> Store for Palettes<Indices> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn load(&mut self, pos: SectionPos, blocks: &[u32; 4096]) {
        let mut section = PaletteVec::filled(blocks[0], blocks.len());
        blocks.iter().enumerate().for_each(|(cell, block)| section.set(cell, block));
        section.optimize();
        self.sections.insert(pos, section);
    }

    fn get(&self, pos: SectionPos, cells: &[u16]) -> u64 {
        let section = &self.sections[&pos];
        let blocks = cells.iter().filter_map(|&cell| section.get(cell.into()));
        blocks.map(|&block| u64::from(block)).sum()
    }

    fn set(&mut self, edits: &[(BlockPos, BlockId)]) {
        for (cell, block) in edits {
            let section = self.sections.get_mut(&cell.section()).expect("a loaded section");
            section.set(cell.local().index(), &block.0);
        }
    }
}
