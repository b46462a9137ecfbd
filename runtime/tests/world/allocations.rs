//! The kernels that an edit runs, once they are warm.

use voxrt_core::{BlockBox, BlockPos, BlockTable, SectionMap};
use voxrt_lighting::{LightEngine, LightOptions};
use voxrt_mesher::{MeshOptions, Mesher, PackedMesh, TriangleMesh, TriangleOptions};

#[test]
fn relighting_and_meshing_allocate_nothing_once_warm() {
    for coloured in [false, true] {
        let mut map = SectionMap::new(BlockTable::builtin());
        for (from, to, name) in [
            ([-20, -3, -20], [20, 12, 20], "stone"),
            ([-18, 0, -18], [18, 11, 18], "air"),
            ([2, 0, 2], [6, 0, 6], "water"),
            ([-6, 0, 2], [-2, 0, 6], "oak_slab"),
            ([2, 0, -6], [6, 2, -2], "glass"),
            ([-6, 0, -6], [-2, 0, -2], "poppy"),
        ] {
            map.fill(BlockBox::new(from, to), map.table().id(name).unwrap()).unwrap();
        }
        let mut options = LightOptions::default();
        options.coloured = coloured;
        let mut light = LightEngine::new(&map, options);
        light.update(&map);

        let (mut mesher, mut packed) = (Mesher::new(), PackedMesh::default());
        let (mut triangles, mut relit) = (TriangleMesh::default(), Vec::with_capacity(1024));
        let mut edit = |(at, name): ([i32; 3], &str)| {
            let at = BlockPos::from(at);
            let old = map.set_block(at, map.table().id(name).unwrap()).unwrap();
            let counted = allocation_counter::measure(|| {
                light.block_changed(&map, at, old);
                light.update(&map);
                relit.extend(light.take_relit());
                assert!(!relit.is_empty());
                for pos in relit.drain(..) {
                    let options = MeshOptions::default();
                    mesher.mesh(&map, Some(light.light_map()), pos, options, &mut packed);
                    packed.write_triangles(
                        map.table(),
                        &TriangleOptions::default(),
                        &mut triangles,
                    );
                }
            });
            counted.count_total
        };
        // A torch, and a hole in the roof.
        let edits =
            [([0; 3], "torch"), ([0; 3], "air"), ([0, 12, 0], "air"), ([0, 12, 0], "stone")];
        assert_ne!(edits.map(&mut edit), [0; 4]);
        _ = edits.map(&mut edit);
        assert_eq!(edits.map(&mut edit), [0; 4], "coloured: {coloured}");
    }
}
