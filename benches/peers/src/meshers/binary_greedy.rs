//! binary-greedy-meshing's `fast_mesh`, with its padding and its masks made beforehand.

use binary_greedy_meshing as bgm;
use voxrt_benches::rivals::{Mesher, Output, Padded};

pub struct BinaryGreedy<const SIDE: usize> {
    mesher: bgm::Mesher<SIDE>,
    voxels: Vec<u16>,
    opaque: Vec<u64>,
    transparent: Vec<u64>,
}

impl<const SIDE: usize> BinaryGreedy<SIDE> {
    pub fn new() -> Self {
        let transparent = vec![0; (SIDE + 2).pow(2)];
        Self { mesher: bgm::Mesher::new(), voxels: Vec::new(), opaque: Vec::new(), transparent }
    }
}

impl<const SIDE: usize> Mesher for BinaryGreedy<SIDE> {
    fn name(&self) -> &'static str {
        "binary-greedy-meshing 0.5.2"
    }

    fn side(&self) -> usize {
        SIDE
    }

    fn load(&mut self, cells: &Padded) {
        // In its order, z changes fastest, then x, then y.
        let side = cells.side;
        let cell = |at| cells.blocks[cells.index([at / side % side, at / side / side, at % side])];
        self.voxels = (0..cells.blocks.len()).map(cell).collect();
        self.opaque = bgm::compute_opaque_mask::<SIDE>(&self.voxels, &Default::default()).into();
    }

    fn mesh(&mut self) {
        self.mesher.clear();
        self.mesher.fast_mesh(&self.voxels, &self.opaque, &self.transparent);
    }

    fn output(&self) -> Output {
        let quads = self.mesher.quads.iter().flatten();
        quads.map(|quad| Output { quads: 1, faces: (quad.width() * quad.height()) as usize }).sum()
    }
}
