//! What terrain promises: the same blocks however it is asked, and a world that holds together.

use std::collections::BTreeSet;

use voxrt_core::{
    BlockBox, BlockId, BlockPos, BlockTable, COORDINATE_LIMIT, ColumnPos, Face, SectionMap,
    SectionPos,
};
use voxrt_worldgen::{Terrain, TerrainError};

fn terrain(seed: u64) -> (Terrain, BlockTable) {
    let table = BlockTable::builtin();
    (Terrain::new(seed, &table).unwrap(), table)
}

/// Columns far enough apart to meet every kind of land.
fn scattered(count: i32) -> impl Iterator<Item = ColumnPos> {
    (0..count).map(|at| ColumnPos::new(at % 16 * 9 - 70, at / 16 * 9 - 70))
}

fn load(terrain: &Terrain, map: &mut SectionMap, pos: ColumnPos) {
    let column = terrain.column(pos);
    (-4..20).for_each(|y| map.insert(pos.section(y), column.section(y)).unwrap());
}

/// FNV-1a over whole ids, of sections −4 to 19 of the columns (37i − 150, 150 − 53i), i from 0 to 15.
#[test]
fn version_1_gives_the_same_blocks_for_ever() {
    let (terrain, _) = terrain(1);
    let mut hash = 0x811c_9dc5_u32;
    for i in 0..16 {
        let column = terrain.column(ColumnPos::new(37 * i - 150, 150 - 53 * i));
        for block in (-4..20).flat_map(|y| column.section(y).to_ids()) {
            hash = (hash ^ block.0).wrapping_mul(0x0100_0193);
        }
    }
    assert_eq!(format!("{hash:08x}"), "63c2969a");
}

#[test]
fn a_section_is_the_same_alone_and_in_any_order() {
    let (terrain, table) = terrain(2);
    for pos in scattered(6) {
        let column = terrain.column(pos);
        let upward: Vec<_> = (-6..22).map(|y| (y, column.section(y))).collect();
        for (y, section) in upward.into_iter().rev() {
            assert_eq!(Terrain::new(2, &table).unwrap().section(pos.section(y)), section);
            assert!(y <= column.top_section() || section.as_uniform() == Some(BlockId::AIR));
        }
    }
}

#[test]
fn every_bit_of_the_seed_counts() {
    let heights = |seed| terrain(seed).0.column(ColumnPos::new(0, 0)).section(0).to_ids();
    let distinct: BTreeSet<_> = [0, 1, 1 << 32, 1 << 63, u64::MAX].map(heights).into();
    assert_eq!(distinct.len(), 5);
}

#[test]
fn any_position_generates_and_beyond_the_range_is_air() {
    let (terrain, table) = terrain(3);
    let edge = COORDINATE_LIMIT >> 4;
    let only = |x, y, z| terrain.section(SectionPos::new(x, y, z)).as_uniform();
    assert_eq!(only(0, -edge, 0), table.id("deepslate").ok());
    assert_eq!(only(0, edge - 1, 0), Some(BlockId::AIR));
    assert_eq!([only(edge - 1, 0, -edge), only(-edge, 0, edge - 1)], [None; 2]);
    for far in [i32::MIN, -edge - 1, edge, i32::MAX] {
        assert_eq!([only(far, 0, 0), only(0, far, 0), only(0, 0, far)], [Some(BlockId::AIR); 3]);
        assert_eq!(terrain.column(ColumnPos::new(far, 0)).sky_heights(), [i32::MIN; 256]);
    }
}

#[test]
fn sky_heights_are_exact() {
    let (terrain, table) = terrain(4);
    let mut map = SectionMap::new(table);
    for pos in scattered(96) {
        load(&terrain, &mut map, pos);
        let (corner, mut reader) = (pos.section(0).origin(), map.reader());
        for (cell, height) in (0..).zip(terrain.column(pos).sky_heights()) {
            let block = |y| reader.block(corner.offset([cell & 15, y, cell >> 4]));
            let open =
                (-64..320).rev().map(block).take_while(|&at| map.table().traits(at).opacity == 0);
            assert_eq!(height, 320 - open.count() as i32);
        }
    }
}

#[test]
fn a_world_has_every_feature() {
    let (terrain, table) = terrain(5);
    let mut seen = BTreeSet::new();
    for column in scattered(256).map(|pos| terrain.column(pos)) {
        (-4..20).for_each(|y| seen.extend(column.section(y).counts().map(|(block, _)| block)));
    }
    let names: Vec<&str> = seen.into_iter().map(|block| table.block_name(block)).collect();
    let wanted = "water sand gravel grass_block snow_block lava coal_ore deepslate_diamond_ore \
                  oak_log birch_leaves spruce_leaves short_grass poppy cornflower";
    for name in wanted.split_whitespace() {
        assert!(names.contains(&name), "no {name} among {names:?}");
    }
}

#[test]
fn fluids_are_held_plants_are_rooted_and_crowns_cross_borders() {
    let (terrain, table) = terrain(6);
    let mut map = SectionMap::new(table.clone());
    let (mut fluids, mut plants, mut crossings) = (0, 0, 0);
    for pos in scattered(48) {
        pos.and_neighbours().into_iter().for_each(|pos| load(&terrain, &mut map, pos));
        let corner = pos.section(-4).origin();
        let mut reader = map.reader();
        for cell in BlockBox::new(corner, corner.offset([15, 300, 15])).cells() {
            let block = reader.block(cell);
            if block == BlockId::AIR {
                continue;
            }
            let name = table.block_name(block);
            let beside = |face| table.block_name(map.block(cell.neighbour(face)));
            let mut sides = Face::ALL.into_iter().filter(|&face| face != Face::Up).map(beside);
            if table.traits(block).fluid.is_some() {
                fluids += 1;
                assert!(sides.all(|other| other != "air"), "{name} leaks at {cell:?}");
            } else if !table.traits(block).collides {
                plants += 1;
                assert_eq!(beside(Face::Down), "grass_block", "{name} at {cell:?}");
            } else if name.ends_with("_log") {
                assert!([name, "dirt"].contains(&beside(Face::Down)), "{name} at {cell:?}");
                if beside(Face::Up) != name {
                    crossings += i32::from([cell.x, cell.z].iter().any(|at| (at + 1) & 15 < 2));
                    assert!(sides.all(|other| other != "air"), "a cut crown at {cell:?}");
                }
            }
        }
    }
    assert!(fluids > 1000 && plants > 100 && crossings > 3, "{fluids} {plants} {crossings}");
}

#[test]
fn the_spawn_point_is_on_open_grass_near_the_origin() {
    let table = BlockTable::builtin();
    for seed in 0..200 {
        let terrain = Terrain::new(seed, &table).unwrap();
        let feet = BlockPos::containing(terrain.spawn());
        let block = |up| {
            let cell = feet.offset([0, up, 0]);
            terrain.section(cell.section()).get(cell.local())
        };
        assert_eq!(table.block_name(block(-1)), "grass_block", "seed {seed}");
        assert!(!table.traits(block(0)).collides && block(1) == BlockId::AIR, "seed {seed}");
        assert!(
            feet.y > Terrain::SEA_LEVEL && feet.x.abs().max(feet.z.abs()) < 1000,
            "seed {seed}"
        );
    }
}

#[test]
fn a_missing_block_or_an_unknown_version_is_named() {
    let missing = Terrain::new(0, &BlockTable::new()).unwrap_err();
    assert!(missing.to_string().contains("water"), "{missing}");
    for version in [0, Terrain::VERSION + 1] {
        let refused = Terrain::with_version(0, version, &BlockTable::builtin());
        assert!(matches!(refused, Err(TerrainError::UnknownVersion(found)) if found == version));
    }
}

#[test]
fn biomes_fit_the_ground() {
    let (terrain, table) = terrain(7);
    let mut seen = BTreeSet::new();
    for pos in scattered(256) {
        let mut map = SectionMap::new(table.clone());
        load(&terrain, &mut map, pos);
        let biomes = terrain.biomes(pos).unwrap();
        assert!((-4..20).all(|y| map.biomes(pos.section(y)) == Some(&biomes)));
        for [x, z] in [[2, 2], [14, 6], [6, 10]] {
            let at = |y| pos.section(0).origin().offset([x, y, z]);
            let has = |name| (40..320).any(|y| table.block_name(map.block(at(y))) == name);
            let is_under_water = table.block_name(map.block(at(Terrain::SEA_LEVEL))) == "water";
            let biome = biomes.get(at(0).local());
            match biome {
                "ocean" | "deep_ocean" => assert!(is_under_water),
                "river" => assert!(is_under_water || has("sand") || has("sandstone")),
                "beach" => assert!(!is_under_water && has("sand")),
                "snowy_slopes" | "stony_peaks" | "jagged_peaks" => {
                    assert!((120..320).any(|y| map.block(at(y)) != BlockId::AIR));
                }
                _ => assert!(!is_under_water && !has("sand"), "{biome} at {}", at(0)),
            }
            seen.insert(biome.to_owned());
        }
    }
    assert_eq!(seen.len(), 12, "{seen:?}");
    assert_eq!(terrain.biomes(ColumnPos::new(i32::MAX, 0)), None);
}
