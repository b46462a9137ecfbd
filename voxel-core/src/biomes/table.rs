//! The game's biomes, with the figures that decide their colours.
//!
//! Climates and own colours are those of Java Edition 26.1, as PrismarineJS's minecraft-data (MIT)
//! lists them. A `Map` colour is what the game's colormap has at the biome's climate.

use self::Source::{Map, Own};

/// What is known of one built-in biome.
#[derive(Clone, Copy)]
pub struct Facts {
    pub name: &'static str,
    pub temperature: f32,
    pub downfall: f32,
    /// In the order of `BiomeTint`.
    pub colours: [Source; 4],
    pub grass_modifier: GrassModifier,
}

/// Where a colour comes from, and its value as `0xRRGGBB`.
#[derive(Clone, Copy)]
pub enum Source {
    /// From a colormap, which a resource pack may replace.
    Map(u32),
    /// From the biome itself.
    Own(u32),
}

/// What a biome does to its colour of grass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GrassModifier {
    None,
    /// It is mixed with a dark green.
    DarkForest,
    /// It is replaced by patches of two colours.
    Swamp,
}

/// The number of built-in biomes.
pub const BUILT_IN_COUNT: usize = ROWS.len();

/// The built-in biomes, sorted by name. An index here is a biome's *id*, which is never saved.
pub static BUILT_IN: &[Facts] = ROWS;

/// The id of plains, which stands in wherever no built-in biome is known.
pub const PLAINS: u8 = {
    let mut id = 0;
    while !matches!(ROWS[id].name.as_bytes(), b"plains") {
        id += 1;
    }
    id as u8
};

/// The id of a built-in biome, by its name without a namespace.
pub fn built_in_id(name: &str) -> Option<u8> {
    BUILT_IN.binary_search_by_key(&name, |facts| facts.name).ok().map(|id| id as u8)
}

const fn row(
    name: &'static str,
    temperature: f32,
    downfall: f32,
    grass: Source,
    foliage: Source,
    dry_foliage: Source,
    water: u32,
) -> Facts {
    let colours = [grass, foliage, dry_foliage, Own(water)];
    Facts { name, temperature, downfall, colours, grass_modifier: GrassModifier::None }
}

impl Facts {
    const fn darkened(self) -> Self {
        Self { grass_modifier: GrassModifier::DarkForest, ..self }
    }

    const fn swampy(self) -> Self {
        Self { grass_modifier: GrassModifier::Swamp, ..self }
    }
}

#[rustfmt::skip]
const ROWS: &[Facts] = &[
    //  name             temperature, downfall  grass          foliage        dry foliage    water
    row("badlands",                  2.00, 0.0, Own(0x90814d), Own(0x9e814d), Map(0xa38046), 0x3f76e4),
    row("bamboo_jungle",             0.95, 0.9, Map(0x59c93c), Map(0x30bb0b), Map(0xa36346), 0x3f76e4),
    row("basalt_deltas",             2.00, 0.0, Map(0xbfb755), Map(0xaea42a), Map(0xa38046), 0x3f76e4),
    row("beach",                     0.80, 0.4, Map(0x91bd59), Map(0x77ab2f), Map(0xa37546), 0x3f76e4),
    row("birch_forest",              0.60, 0.6, Map(0x88bb66), Map(0x6ba940), Map(0xa37246), 0x3f76e4),
    row("cherry_grove",              0.50, 0.8, Own(0xb6db61), Own(0xb6db61), Map(0xa17148), 0x5db7ef),
    row("cold_ocean",                0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x3d57d6),
    row("crimson_forest",            2.00, 0.0, Map(0xbfb755), Map(0xaea42a), Map(0xa38046), 0x3f76e4),
    row("dark_forest",               0.70, 0.8, Map(0x79c05a), Map(0x59ae30), Own(0x7b5334), 0x3f76e4).darkened(),
    row("deep_cold_ocean",           0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x3d57d6),
    row("deep_dark",                 0.80, 0.4, Map(0x91bd59), Map(0x77ab2f), Map(0xa37546), 0x3f76e4),
    row("deep_frozen_ocean",         0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x3938c9),
    row("deep_lukewarm_ocean",       0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x45adf2),
    row("deep_ocean",                0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x3f76e4),
    row("desert",                    2.00, 0.0, Map(0xbfb755), Map(0xaea42a), Map(0xa38046), 0x3f76e4),
    row("dripstone_caves",           0.80, 0.4, Map(0x91bd59), Map(0x77ab2f), Map(0xa37546), 0x3f76e4),
    row("end_barrens",               0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x3f76e4),
    row("end_highlands",             0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x3f76e4),
    row("end_midlands",              0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x3f76e4),
    row("eroded_badlands",           2.00, 0.0, Own(0x90814d), Own(0x9e814d), Map(0xa38046), 0x3f76e4),
    row("flower_forest",             0.70, 0.8, Map(0x79c05a), Map(0x59ae30), Map(0xa36d46), 0x3f76e4),
    row("forest",                    0.70, 0.8, Map(0x79c05a), Map(0x59ae30), Map(0xa36d46), 0x3f76e4),
    row("frozen_ocean",              0.00, 0.5, Map(0x80b497), Map(0x60a17b), Map(0x8f7a5a), 0x3938c9),
    row("frozen_peaks",             -0.70, 0.9, Map(0x80b497), Map(0x60a17b), Map(0x8f7a5a), 0x3f76e4),
    row("frozen_river",              0.00, 0.5, Map(0x80b497), Map(0x60a17b), Map(0x8f7a5a), 0x3938c9),
    row("grove",                    -0.20, 0.8, Map(0x80b497), Map(0x60a17b), Map(0x8f7a5a), 0x3f76e4),
    row("ice_spikes",                0.00, 0.5, Map(0x80b497), Map(0x60a17b), Map(0x8f7a5a), 0x3f76e4),
    row("jagged_peaks",             -0.70, 0.9, Map(0x80b497), Map(0x60a17b), Map(0x8f7a5a), 0x3f76e4),
    row("jungle",                    0.95, 0.9, Map(0x59c93c), Map(0x30bb0b), Map(0xa36346), 0x3f76e4),
    row("lukewarm_ocean",            0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x45adf2),
    row("lush_caves",                0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x3f76e4),
    row("mangrove_swamp",            0.80, 0.9, Map(0x6ac44e), Own(0x8db127), Own(0x7b5334), 0x3a7a6a).swampy(),
    row("meadow",                    0.50, 0.8, Map(0x83bb6d), Map(0x63a948), Map(0xa17148), 0x0e4ecf),
    row("mushroom_fields",           0.90, 1.0, Map(0x55c93f), Map(0x2bbb0f), Map(0xa36246), 0x3f76e4),
    row("nether_wastes",             2.00, 0.0, Map(0xbfb755), Map(0xaea42a), Map(0xa38046), 0x3f76e4),
    row("ocean",                     0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x3f76e4),
    row("old_growth_birch_forest",   0.60, 0.6, Map(0x88bb66), Map(0x6ba940), Map(0xa37246), 0x3f76e4),
    row("old_growth_pine_taiga",     0.30, 0.8, Map(0x86b87f), Map(0x68a55f), Map(0x9c754d), 0x3f76e4),
    row("old_growth_spruce_taiga",   0.25, 0.8, Map(0x86b783), Map(0x68a464), Map(0x9a764f), 0x3f76e4),
    row("pale_garden",               0.70, 0.8, Own(0x778272), Own(0x878d76), Own(0xa0a69c), 0x76889d),
    row("plains",                    0.80, 0.4, Map(0x91bd59), Map(0x77ab2f), Map(0xa37546), 0x3f76e4),
    row("river",                     0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x3f76e4),
    row("savanna",                   2.00, 0.0, Map(0xbfb755), Map(0xaea42a), Map(0xa38046), 0x3f76e4),
    row("savanna_plateau",           2.00, 0.0, Map(0xbfb755), Map(0xaea42a), Map(0xa38046), 0x3f76e4),
    row("small_end_islands",         0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x3f76e4),
    row("snowy_beach",               0.05, 0.3, Map(0x83b593), Map(0x64a278), Map(0x917958), 0x3d57d6),
    row("snowy_plains",              0.00, 0.5, Map(0x80b497), Map(0x60a17b), Map(0x8f7a5a), 0x3f76e4),
    row("snowy_slopes",             -0.30, 0.9, Map(0x80b497), Map(0x60a17b), Map(0x8f7a5a), 0x3f76e4),
    row("snowy_taiga",              -0.50, 0.4, Map(0x80b497), Map(0x60a17b), Map(0x8f7a5a), 0x3d57d6),
    row("soul_sand_valley",          2.00, 0.0, Map(0xbfb755), Map(0xaea42a), Map(0xa38046), 0x3f76e4),
    row("sparse_jungle",             0.95, 0.8, Map(0x64c73f), Map(0x3eb80f), Map(0xa36646), 0x3f76e4),
    row("stony_peaks",               1.00, 0.3, Map(0x9abe4b), Map(0x82ac1e), Map(0xa37946), 0x3f76e4),
    row("stony_shore",               0.20, 0.3, Map(0x8ab689), Map(0x6da36b), Map(0x967753), 0x3f76e4),
    row("sunflower_plains",          0.80, 0.4, Map(0x91bd59), Map(0x77ab2f), Map(0xa37546), 0x3f76e4),
    row("swamp",                     0.80, 0.9, Map(0x6ac44e), Own(0x6a7039), Own(0x7b5334), 0x617b64).swampy(),
    row("taiga",                     0.25, 0.8, Map(0x86b783), Map(0x68a464), Map(0x9a764f), 0x3f76e4),
    row("the_end",                   0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x3f76e4),
    row("the_void",                  0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x3f76e4),
    row("warm_ocean",                0.50, 0.5, Map(0x8eb971), Map(0x71a74d), Map(0xa17448), 0x43d5ee),
    row("warped_forest",             2.00, 0.0, Map(0xbfb755), Map(0xaea42a), Map(0xa38046), 0x3f76e4),
    row("windswept_forest",          0.20, 0.3, Map(0x8ab689), Map(0x6da36b), Map(0x967753), 0x3f76e4),
    row("windswept_gravelly_hills",  0.20, 0.3, Map(0x8ab689), Map(0x6da36b), Map(0x967753), 0x3f76e4),
    row("windswept_hills",           0.20, 0.3, Map(0x8ab689), Map(0x6da36b), Map(0x967753), 0x3f76e4),
    row("windswept_savanna",         2.00, 0.0, Map(0xbfb755), Map(0xaea42a), Map(0xa38046), 0x3f76e4),
    row("wooded_badlands",           2.00, 0.0, Own(0x90814d), Own(0x9e814d), Map(0xa38046), 0x3f76e4),
];
