//! Hosts call from job threads with small stacks. An overflow aborts the tests.

use voxrt_core::internal::MapSettingsExt;
use voxrt_core::*;
use voxrt_lighting::{LightEngine, LightOptions};
use voxrt_mesher::*;
use voxrt_worldgen::Terrain;

use crate::triangles_of;

/// Half of the 128 KiB that a host's job thread may have.
const STACK_BYTES: usize = 64 << 10;

/// Generates, lights, edits and meshes a column, and returns how many triangles it has.
fn run_every_kernel(map: &mut SectionMap) -> usize {
    let terrain = Terrain::new(7, map.table()).unwrap();
    let feet = BlockPos::containing(terrain.spawn());
    let pos = feet.section().column();
    let column = terrain.column(pos);
    for y in -4..8 {
        map.insert(pos.section(y), column.section(y)).unwrap();
    }
    let mut options = LightOptions::default();
    options.coloured = true;
    let mut light = LightEngine::new(map, options);
    light.update(map);
    for name in ["torch", "air", "stone", "oak_stairs", "water", "glowstone"] {
        let old = map.set_block(feet, map.table().id(name).unwrap()).unwrap();
        light.block_changed(map, feet, old);
        light.update(map);
    }
    assert_eq!(light.light(map, feet.offset([0, 1, 0])).unwrap().block, 14);

    let mut mesher = Mesher::new();
    let mut mesh = PackedMesh::default();
    let mut indices = 0;
    for y in -4..8 {
        mesher.mesh(
            map,
            Some(light.light_map()),
            pos.section(y),
            MeshOptions::default(),
            &mut mesh,
        );
        indices +=
            triangles_of(&mesh, map.table(), &TriangleOptions::default()).opaque.indices.len();
    }
    indices / 3
}

#[test]
fn terrain_light_and_meshing_fit_on_a_small_stack() {
    for simd in Simd::available() {
        let mut map = SectionMap::new(BlockTable::builtin()).with_simd(simd);
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let triangles = thread.spawn(move || run_every_kernel(&mut map)).unwrap().join().unwrap();
        assert!(triangles > 100, "{triangles} with {}", simd.name());
    }
}
