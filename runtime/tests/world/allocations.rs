//! The kernels that an edit runs, once they are warm.

use voxrt_core::{Biomes, BlockBox, BlockPos, BlockTable, Section, SectionMap};
use voxrt_lighting::{LightEngine, LightOptions};
use voxrt_mesher::{MeshOptions, Mesher, PackedMesh, TriangleMesh, TriangleOptions};

#[test]
fn relighting_and_meshing_allocate_nothing_once_warm() {
    for coloured in [false, true] {
        let mut map = SectionMap::new(BlockTable::builtin());
        // The water lies at a border, so that its colours are blended and its quads are cut.
        for (x, biome) in [(-1, "plains"), (0, "swamp")] {
            let section = Section::default().with_biomes(Biomes::uniform(biome).unwrap());
            map.insert([x, 0, 0].into(), section).unwrap();
        }
        for (from, to, name) in [
            ([-20, -3, -20], [20, 12, 20], "stone"),
            ([-18, 0, -18], [18, 11, 18], "air"),
            ([0, 0, 2], [6, 0, 6], "water"),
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
                    packed
                        .write_triangles(map.table(), &TriangleOptions::default(), &mut triangles)
                        .unwrap();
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

#[test]
fn worlds_share_the_built_in_table_and_a_new_colour_copies_none_of_it() {
    let small_world = || {
        let mut world = crate::builder().build().unwrap();
        world.set_block([0; 3], "stone").unwrap();
        world.update().unwrap();
        world
    };
    let _keeps_what_is_shared = small_world();
    let mut worlds = Vec::new();
    let held = allocation_counter::measure(|| worlds.extend((0..200).map(|_| small_world())));
    // Some of that may be working memory that other tests have taken meanwhile.
    assert!(held.bytes_current < 200 * 100_000, "{}", held.bytes_current);
    assert!(worlds[0].memory_bytes() < 30_000, "{}", worlds[0].memory_bytes());

    let world = &mut worlds[0];
    let colour = |number: u32| format!("#{number:06x}");
    (0..20_000).for_each(|number| _ = world.resolve_block(&colour(number)).unwrap());
    let mut tables = Vec::new();
    let added = allocation_counter::measure(|| {
        for number in 20_000..20_200 {
            tables.push(world.blocks().clone());
            world.resolve_block(&colour(number)).unwrap();
        }
    });
    assert!(added.bytes_total < 200 * 20_000, "{}", added.bytes_total);
    for (number, table) in (20_000..).zip(&tables) {
        assert!(table.id(&colour(number)).is_err());
        assert_eq!(table.id(&colour(number - 1)).unwrap().0 as usize, table.len() - 1);
    }
}
