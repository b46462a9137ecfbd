//! palettevec, with either of its buffers of indices.

use palettevec::PaletteVec;
use palettevec::index_buffer::IndexBuffer;
use palettevec::palette::vec::VecPalette;
use voxrt_benches::rivals::Store;

struct Palette<Indices: IndexBuffer>(&'static str, PaletteVec<u32, VecPalette<u32>, Indices>);

pub fn store<Indices: IndexBuffer + 'static>(name: &'static str) -> Box<dyn Store> {
    Box::new(Palette::<Indices>(name, PaletteVec::new()))
}

impl<Indices: IndexBuffer> Store for Palette<Indices> {
    fn name(&self) -> &'static str {
        self.0
    }

    fn load(&mut self, blocks: &[u32; 4096]) {
        self.1 = PaletteVec::filled(blocks[0], blocks.len());
        blocks.iter().enumerate().for_each(|(cell, block)| self.1.set(cell, block));
        self.1.optimize();
    }

    fn get(&self, cells: &[u16]) -> u64 {
        cells
            .iter()
            .filter_map(|&cell| self.1.get(cell.into()))
            .map(|&block| u64::from(block))
            .sum()
    }

    fn set(&mut self, edits: &[(u16, u32)]) {
        edits.iter().for_each(|(cell, block)| self.1.set((*cell).into(), block));
    }
}
