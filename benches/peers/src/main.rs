//! The races, with their peers. Run them with `cargo xtask bench`.

mod meshers {
    pub mod binary_greedy;
    pub mod block_mesh;
    pub mod voxelize;
}
mod palette_vec;
mod voxel_light;

use meshers::binary_greedy::BinaryGreedy;
use meshers::block_mesh::{BitMasks, Greedy};
use meshers::voxelize::Voxelize;
use palettevec::index_buffer::{AlignedIndexBuffer, FastIndexBuffer};
use voxrt_benches::races::{self, Ours};
use voxrt_benches::rivals::Rivals;

fn main() -> anyhow::Result<()> {
    races::main(Rivals {
        meshers: vec![
            ("mesh-geometry", Ours::Geometry, Box::new(BinaryGreedy::<16>::new())),
            ("mesh-terrain", Ours::Geometry, Box::new(BinaryGreedy::<62>::new())),
            ("mesh-lit", Ours::Lit, Box::new(BinaryGreedy::<16>::new())),
            ("mesh-lit-block-mesh", Ours::Lit, Box::new(Greedy::new())),
            ("mesh-true", Ours::True, Box::new(Greedy::new())),
            ("mesh-triangles", Ours::Triangles, Box::new(Voxelize::new())),
            ("mesh-checkerboard", Ours::Checkerboard, Box::new(BinaryGreedy::<16>::new())),
            ("mesh-checkerboard-bgm", Ours::Checkerboard, Box::new(BitMasks::default())),
        ],
        lighter: Box::new(voxel_light::VoxelLight::default()),
        stores: vec![
            palette_vec::store::<FastIndexBuffer>("palettevec 0.4.0, fast"),
            palette_vec::store::<AlignedIndexBuffer>("palettevec 0.4.0, aligned"),
        ],
    })
}
