//! Biomes in the section map, and the sampler against a plain version of the game's rule.

use std::sync::Arc;

use fastrand::Rng;
use voxrt_core::internal::{BiomePalette, BiomesExt, MapBiomesExt, SectionMapExt, TintSampler};
use voxrt_core::{
    BiomeError, BiomeTint, Biomes, BlockBox, BlockId, BlockPos, BlockTable, LocalPos, Section,
    SectionMap, SectionPos,
};

const TINTS: [BiomeTint; 4] =
    [BiomeTint::Grass, BiomeTint::Foliage, BiomeTint::DryFoliage, BiomeTint::Water];

fn empty_map() -> SectionMap {
    SectionMap::new(BlockTable::builtin())
}

fn map_of(name: &str, pos: SectionPos) -> SectionMap {
    let mut map = empty_map();
    map.insert(pos, Section::default().with_biomes(Biomes::uniform(name).unwrap())).unwrap();
    map
}

fn colour_at(map: &SectionMap, tint: BiomeTint, cell: BlockPos) -> u32 {
    let local = cell.local();
    let mut sampler = TintSampler::new(map, cell.section());
    let [red, green, blue] = sampler.colour(tint, local.x(), local.y() as i32, local.z());
    u32::from_be_bytes([0, red, green, blue])
}

fn random_biomes(rng: &mut Rng, names: &[&str]) -> Biomes {
    let indices = std::array::from_fn(|_| rng.u8(..names.len() as u8));
    Biomes::from_palette(names, &indices).unwrap()
}

#[test]
fn biomes_have_the_colours_of_the_game() {
    let origin = BlockPos::default();
    let colour = |name, tint| colour_at(&map_of(name, origin.section()), tint, origin);
    assert_eq!(colour("plains", BiomeTint::Grass), 0x91bd59);
    assert_eq!(colour("dark_forest", BiomeTint::Grass), 0x507a32);
    assert_eq!(colour("jungle", BiomeTint::Foliage), 0x30bb0b);
    assert_eq!(colour("minecraft:swamp", BiomeTint::Water), 0x617b64);
    assert_eq!(colour("mymod:glade", BiomeTint::Grass), 0x91bd59);
    for tint in TINTS {
        assert_eq!(BiomePalette::default().default_colour(tint), tint.default_colour());
        let map = empty_map();
        assert_eq!(
            TintSampler::new(&map, origin.section()).uniform(tint),
            Some(tint.default_colour())
        );
    }
    assert!(Biomes::built_in_names().is_sorted());
}

#[test]
fn a_pack_changes_only_the_colours_that_come_from_its_colormaps() {
    let only_grass = |tint, x, y| (tint == BiomeTint::Grass).then_some([x, y, 0]);
    let palette = Arc::new(BiomePalette::from_colormaps(&only_grass));
    let origin = BlockPos::default();
    let colour = |name, tint| {
        let mut map = map_of(name, origin.section());
        map.set_biome_palette(Some(palette.clone()));
        colour_at(&map.snapshot([origin.section()]), tint, origin)
    };
    assert_eq!(palette.default_colour(BiomeTint::Grass), [50, 173, 0]);
    assert_eq!(colour("desert", BiomeTint::Grass), 0x00ff00);
    assert_eq!(colour("frozen_peaks", BiomeTint::Grass), 0xffff00);
    assert_eq!(colour("dark_forest", BiomeTint::Grass), (0x4c7000 + 0x28340a) / 2);
    assert_eq!(colour("badlands", BiomeTint::Grass), 0x90814d);
    assert_eq!(colour("plains", BiomeTint::Foliage), 0x77ab2f);
}

/// The biome that a block takes its colour from, with `own` standing in for sections that have none.
fn plain_biome(map: &SectionMap, own: SectionPos, block: BlockPos) -> &str {
    let seed = map.biome_seed() as i64;
    let next = |state: i64, salt: i64| {
        let factor = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        state.wrapping_mul(factor).wrapping_add(salt)
    };
    let shifted = block.to_array().map(|at| at - 2);
    let distance = |cell: &[i32; 3]| {
        let for_x = [*cell, *cell].concat().iter().fold(seed, |state, &at| next(state, at.into()));
        let states = [for_x, next(for_x, seed), next(next(for_x, seed), seed)];
        let square = |axis: usize| {
            let jitter = ((states[axis] >> 24).rem_euclid(1024) as f64 / 1024.0 - 0.5) * 0.9;
            (f64::from(shifted[axis] - 4 * cell[axis]) / 4.0 + jitter).powi(2)
        };
        square(2) + square(1) + square(0)
    };
    let [x, y, z] = shifted.map(|at| at.div_euclid(4));
    let cells = (0..8).map(|corner| [x + corner / 4, y + corner / 2 % 2, z + corner % 2]);
    let nearest = cells.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap();

    let cell = BlockPos::from(nearest.map(|at| at * 4));
    let (min, max) = (own.blocks().min(), own.blocks().max());
    let level = BlockPos { y: cell.y.clamp(min.y, max.y), ..cell };
    let inside = BlockPos::new(cell.x.clamp(min.x, max.x), level.y, cell.z.clamp(min.z, max.z));
    let stored = |cell: BlockPos| Some(map.biomes(cell.section())?.get(cell.local()));
    stored(cell).or(stored(level)).or(stored(inside)).unwrap()
}

#[test]
fn the_sampler_agrees_with_the_plain_rule() {
    let names = ["desert", "dark_forest", "warm_ocean", "pale_garden", "mymod:glade", "taiga"];
    let origin = SectionPos::default();
    let alone = names.map(|name| {
        TINTS.map(|tint| TintSampler::new(&map_of(name, origin), origin).uniform(tint).unwrap())
    });
    let mut rng = Rng::with_seed(1);
    let mut uniform_layers = 0;
    for round in 0..12 {
        let own = SectionPos::new(rng.i32(-99999..99999), rng.i32(-9..9), rng.i32(-99999..99999));
        let mut map = empty_map();
        map.set_biome_seed(rng.u64(..));
        for pos in own.blocks().grown(1).sections() {
            // In every other round, only the sections below differ.
            let kinds =
                if round % 2 == 0 || pos.y < own.y { rng.usize(1..=names.len()) } else { 1 };
            if pos == own || rng.u8(..4) > 0 {
                let biomes = random_biomes(&mut rng, &names[..kinds]);
                map.insert(pos, Section::default().with_biomes(biomes)).unwrap();
            }
        }
        let mut sampler = TintSampler::new(&map, own);
        for _ in 0..150 {
            let [x, y, z] = [rng.i32(0..16), rng.i32(-1..16), rng.i32(0..16)];
            let cell = own.origin().offset([x, y, z]);
            let square = BlockBox::new(cell.offset([-2, 0, -2]), cell.offset([2, 0, 2]));
            let biome_of =
                |cell| names.iter().position(|&name| name == plain_biome(&map, own, cell));
            let biomes: Vec<usize> = square.cells().map(|cell| biome_of(cell).unwrap()).collect();
            for tint in TINTS {
                let expected = [0, 1, 2].map(|channel| {
                    let of = |&biome: &usize| u32::from(alone[biome][tint as usize][channel]);
                    (biomes.iter().map(of).sum::<u32>() / 25) as u8
                });
                assert_eq!(sampler.colour(tint, x as usize, y, z as usize), expected, "{cell}");
                assert!(sampler.uniform(tint).is_none_or(|colour| colour == expected));
                let of_layer = sampler.uniform_in_layer(tint, y);
                assert!(of_layer.is_none_or(|colour| colour == expected));
                assert!(of_layer.is_some() || round % 2 == 0 || y < 2);
                uniform_layers += usize::from(of_layer.is_some());
            }
        }
    }
    assert!(uniform_layers > 2000);
}

/// The patterns are from the simplex noise of deepslate 0.27.2, with a `g` where it is under −0.1.
#[test]
fn a_swamp_has_the_patches_of_the_game() {
    let lines = [
        ([0, 0], "..gggggg.........ggg.gggg..gg....ggg...g...ggg.gg.......g......."),
        ([-5000, 70000], "..g....gg..g.gg..g...g..g.ggg.....g.....g...ggg..........g......"),
    ];
    let mut unblended = 0;
    for ([x, z], pattern) in lines {
        for (step, expected) in (0..).zip(pattern.chars()) {
            let cell = BlockPos::new(x + 7 * step, 64, z - 11 * step);
            let found = match colour_at(&map_of("swamp", cell.section()), BiomeTint::Grass, cell) {
                0x4c763c => 'g',
                0x6a7039 => '.',
                _ => continue,
            };
            assert_eq!(found, expected, "{cell}");
            unblended += 1;
        }
    }
    assert!((80..128).contains(&unblended), "{unblended}");
}

#[test]
fn biomes_outlive_edits_and_a_column_shares_them() {
    let biomes = random_biomes(&mut Rng::with_seed(2), &["swamp", "river", "mymod:glade"]);
    let mut bare = empty_map();
    let mut map = empty_map();
    let stone = map.table().id("stone").unwrap();
    let column = || (0..24).map(|y| SectionPos::new(0, y, 0));
    for pos in column() {
        bare.insert(pos, Section::default()).unwrap();
        map.insert(pos, Section::default().with_biomes(biomes.clone())).unwrap();
    }
    assert!(map.memory_bytes() - bare.memory_bytes() < 200);

    map.set_block([1, 1, 1].into(), stone).unwrap();
    map.fill(BlockBox::new([0, 8, 0], [15, 50, 15]), stone).unwrap();
    map.insert([0, 5, 0].into(), Section::uniform(stone)).unwrap();
    assert!(column().all(|pos| map.biomes(pos) == Some(&biomes)));
    let mut section = map.section([0, 5, 0].into()).unwrap();
    section.set(LocalPos::default(), BlockId::AIR);
    section.set(LocalPos::default(), stone);
    assert_eq!(section.biomes(), Some(&biomes));

    assert!(column().all(|pos| map.remove(pos) && bare.remove(pos)));
    assert_eq!(map.memory_bytes(), bare.memory_bytes());
}

#[test]
fn any_number_of_names_comes_back_from_bytes_and_damaged_bytes_are_refused() {
    let names: Vec<String> = (0..64).map(|number| format!("mymod:b{number}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    for count in 1..=64 {
        let indices = std::array::from_fn(|cell| (cell % count) as u8);
        let biomes = Biomes::from_palette(&names, &indices).unwrap();
        assert_eq!(biomes.get(LocalPos::new(4, 12, 8)), names[57 % count]);
        let bytes = postcard::to_allocvec(&biomes).unwrap();
        assert_eq!(postcard::from_bytes::<Biomes>(&bytes).unwrap(), biomes);
        assert!(postcard::from_bytes::<Biomes>(&bytes[..bytes.len() - 1]).is_err());
    }
    assert!(postcard::from_bytes::<Biomes>(&[0, 0]).is_err());
    for bad in ["", "plians", "Mymod:x", "a:", ":a", "a:b:c", &format!("a:{}", "b".repeat(254))] {
        assert!(matches!(Biomes::uniform(bad), Err(BiomeError::NoSuchBiome(_))), "{bad}");
    }
    let error = Biomes::from_palette(&["plains"], &[1; 64]).unwrap_err();
    assert_eq!(error, BiomeError::IndexPastNames { index: 1, names: 1 });
}
