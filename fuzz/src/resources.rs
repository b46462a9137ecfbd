//! Resource packs.

use voxrt::mesh::{TriangleMesh, TriangleOptions};
use voxrt::resources::{Packing, ResourcePack};
use voxrt::{JobResult, JobRunner, LoadResources, SavedName};

use crate::{builder, draw, parts, scene};

/// What a block pack says of the models in resource packs.
const BLOCKS: &str = r#"{ "blocks": {
    "sconce": { "resource_model": "block/a", "turn_y": 90, "offset": "xyz", "tint": "grass" },
    "bell": { "model": { "box": [4, 4, 4, 8, 8, 8], "surface": "detail" }, "keeps_detail": true }
} }"#;

/// The paths of the files that an input has, in its order.
pub const PATHS: [&str; 12] = [
    "assets/minecraft/blockstates/stone.json",
    "assets/minecraft/blockstates/slab.json",
    "assets/minecraft/blockstates/bell.json",
    "assets/mod/blockstates/ore.json",
    "assets/minecraft/models/block/a.json",
    "assets/minecraft/models/block/b.json",
    "assets/minecraft/textures/block/water.png",
    "assets/minecraft/textures/block/water.png.mcmeta",
    "assets/minecraft/textures/block/glass.png",
    "assets/minecraft/atlases/blocks.json",
    "pack.mcmeta",
    "assets/minecraft/textures/colormap/grass.png",
];

/// A zip, or else the files of [`PATHS`]. It is loaded twice over, so that its filter has work.
pub fn resources(data: &[u8]) {
    let pack = match data {
        [b'P', b'K', ..] => data.into(),
        _ => ResourcePack::files(PATHS.into_iter().zip(parts(data))),
    };
    let mut world = scene(builder());
    world.load_pack(BLOCKS).unwrap();
    if world.load_resources([pack.clone(), pack]).is_err() {
        return assert!(world.resources().is_none());
    }
    for (x, name) in (0..).zip(["sconce", "bell", "mod:ore[lit=true]", "mod:ore"]) {
        world.set_block([x, 4, 0], SavedName(name)).unwrap();
    }
    // A worker must accept whatever a pack can make of a block.
    let mut runner = JobRunner::new();
    while let Some(job) = world.take_jobs(1).unwrap_or_default().pop() {
        world.finish_job(
            JobResult::from_bytes(&runner.run_bytes(&job.to_bytes()).unwrap()).unwrap(),
        );
    }
    let resources = world.resources().unwrap();
    let mut options = TriangleOptions::default();
    options.atlas = Some(resources.atlas_rectangles().into());
    for mesh in world.take_meshes() {
        let mut triangles = TriangleMesh::default();
        mesh.write_triangles(&options, &mut triangles).unwrap();
        let all = [triangles.opaque, triangles.cutout, triangles.translucent];
        let numbers = all.iter().flat_map(|it| {
            [it.positions.as_flattened(), it.normals.as_flattened(), it.uvs.as_flattened()]
        });
        assert!(numbers.flatten().all(|number| number.is_finite()));
    }
    for packing in [Packing::Array, Packing::Atlas] {
        assert!(resources.image(packing).unwrap().layers <= 256);
        resources.animate(packing, 0, data.len() as u64);
    }
    world.set_block([1, 3, 1], "glass").unwrap();
    draw(&mut world);
}
