//! The races, with their peers. Run them with `cargo xtask bench`.

mod meshers {
    pub mod binary_greedy;
    pub mod block_mesh;
    pub mod voxelize;
}
mod palette_vec;
mod parry;
mod regions;
mod voxel_light;

use meshers::binary_greedy::BinaryGreedy;
use meshers::block_mesh::{BitMasks, Greedy};
use meshers::voxelize::Voxelize;
use palettevec::index_buffer::{AlignedIndexBuffer, FastIndexBuffer};
use voxrt_benches::races;
use voxrt_benches::rivals::{MeshRace, MeshWork, Rivals};

fn main() -> anyhow::Result<()> {
    races::main(Rivals {
        meshers: vec![
            MeshRace::new("mesh-geometry", MeshWork::Geometry, BinaryGreedy::<16>::new()),
            MeshRace::new("mesh-terrain", MeshWork::Geometry, BinaryGreedy::<62>::new()),
            MeshRace::new("mesh-lit", MeshWork::Lit, BinaryGreedy::<16>::new()),
            MeshRace::new("mesh-true", MeshWork::True, Greedy::new()),
            MeshRace::new("mesh-true-bgm", MeshWork::True, BitMasks::safe_for_occlusion()),
            MeshRace::new("mesh-triangles", MeshWork::Triangles, Voxelize::new()),
            MeshRace::new("mesh-triangles-host", MeshWork::HostTriangles, Voxelize::new()),
            MeshRace::new("mesh-checkerboard", MeshWork::Checkerboard, BinaryGreedy::<16>::new()),
            MeshRace::new("mesh-checkerboard-bgm", MeshWork::Checkerboard, BitMasks::default()),
        ],
        lighter: Box::new(voxel_light::VoxelLight::default()),
        ray_caster: Box::new(parry::Parry::default()),
        region_reader: Box::new(regions::Regions::default()),
        stores: vec![
            palette_vec::store::<FastIndexBuffer>("palettevec 0.4.0, fast"),
            palette_vec::store::<AlignedIndexBuffer>("palettevec 0.4.0, aligned"),
        ],
    })
}
