//! block-mesh's `greedy_quads`, and block-mesh-bgm's form of it on bit masks.

use block_mesh::ndshape::ConstShape3u32;
use block_mesh::{GreedyQuadsBuffer, MergeVoxel, QuadBuffer, Voxel, VoxelVisibility};
use block_mesh_bgm::{BinaryGreedyQuadsBuffer, binary_greedy_quads, binary_greedy_quads_ao_safe};
use voxrt_benches::rivals::{Mesher, Output, Padded};

const SHAPE: ConstShape3u32<18, 18, 18> = ConstShape3u32;
const FACES: [block_mesh::OrientedBlockFace; 6] = block_mesh::RIGHT_HANDED_Y_UP_CONFIG.faces;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Cube(u16);

impl Voxel for Cube {
    fn get_visibility(&self) -> VoxelVisibility {
        if self.0 == 0 { VoxelVisibility::Empty } else { VoxelVisibility::Opaque }
    }
}

impl MergeVoxel for Cube {
    type MergeValue = u16;

    fn merge_value(&self) -> u16 {
        self.0
    }
}

/// In its order, x changes fastest, then y, then z.
fn cubes(cells: &Padded) -> Vec<Cube> {
    (0..18 * 18 * 18)
        .map(|at| Cube(cells.blocks[cells.index([at % 18, at / 18 % 18, at / 324])]))
        .collect()
}

fn output(quads: &QuadBuffer) -> Output {
    let quads = quads.groups.iter().flatten();
    quads.map(|quad| Output { quads: 1, faces: (quad.width * quad.height) as usize }).sum()
}

pub struct Greedy(Vec<Cube>, GreedyQuadsBuffer);

impl Greedy {
    pub fn new() -> Self {
        Self(Vec::new(), GreedyQuadsBuffer::new(18 * 18 * 18))
    }
}

impl Mesher for Greedy {
    fn name(&self) -> &'static str {
        "block-mesh 0.2.0"
    }

    fn load(&mut self, cells: &Padded) {
        self.0 = cubes(cells);
    }

    fn mesh(&mut self) {
        block_mesh::greedy_quads(&self.0, &SHAPE, [0; 3], [17; 3], &FACES, &mut self.1);
    }

    fn output(&self) -> Output {
        output(&self.1.quads)
    }
}

#[derive(Default)]
pub struct BitMasks {
    cubes: Vec<Cube>,
    buffer: BinaryGreedyQuadsBuffer,
    is_safe_for_occlusion: bool,
}

impl BitMasks {
    /// The form that splits quads where occlusion would change, though it gives no values for it.
    pub fn safe_for_occlusion() -> Self {
        Self { is_safe_for_occlusion: true, ..Self::default() }
    }
}

impl Mesher for BitMasks {
    fn name(&self) -> &'static str {
        if self.is_safe_for_occlusion {
            "block-mesh-bgm 0.2.4, AO-safe"
        } else {
            "block-mesh-bgm 0.2.4"
        }
    }

    fn load(&mut self, cells: &Padded) {
        self.cubes = cubes(cells);
    }

    fn mesh(&mut self) {
        let Self { cubes, buffer, .. } = self;
        if self.is_safe_for_occlusion {
            binary_greedy_quads_ao_safe(cubes, &SHAPE, [0; 3], [17; 3], &FACES, buffer);
        } else {
            binary_greedy_quads(cubes, &SHAPE, [0; 3], [17; 3], &FACES, buffer);
        }
    }

    fn output(&self) -> Output {
        output(&self.buffer.quads)
    }
}
