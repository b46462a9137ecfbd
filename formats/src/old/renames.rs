//! The blocks that the game has renamed since the flattening.
//!
//! The facts are the game's own, as PaperMC's DataConverter lists them.

use std::ops::Range;

use crate::versions::FLATTENING;

/// The data versions that had a name, that name, and today's. A `*` stands for any text, which is kept.
///
/// A name that another block has today is renamed only for the versions that surely meant the old
/// block. The first line that fits counts.
const RENAMES: &[(Range<i32>, &str, &str)] = &[
    // The snapshots of 1.13.
    (FLATTENING..1474, "purple_shulker_box", "shulker_box"),
    (0..1475, "flowing_water", "water"),
    (0..1475, "flowing_lava", "lava"),
    (0..1484, "sea_grass", "seagrass"),
    (0..1484, "tall_sea_grass", "tall_seagrass"),
    (0..1487, "prismarine_bricks_*", "prismarine_brick_*"),
    (FLATTENING..1488, "kelp", "kelp_plant"),
    (0..1488, "kelp_top", "kelp"),
    (0..1490, "melon_block", "melon"),
    (0..1510, "portal", "nether_portal"),
    (0..1510, "*_bark", "*_wood"),
    (0..1510, "mob_spawner", "spawner"),
    (FLATTENING..1515, "*_coral_fan", "*_coral_wall_fan"),
    // 1.14 to 1.16.
    (0..1802, "stone_slab", "smooth_stone_slab"),
    (0..1802, "sign", "oak_sign"),
    (0..1802, "wall_sign", "oak_wall_sign"),
    (0..2209, "bee_hive", "beehive"),
    (0..2508, "*_fungi", "*_fungus"),
    (0..2528, "soul_fire_*", "soul_*"),
    // 1.17 and its snapshots. Their `weathered_cut_copper` is today's oxidized one, but keeps its name,
    // as files that we write have today's names under any version.
    (0..2680, "grass_path", "dirt_path"),
    (0..2690, "weathered_copper_block", "oxidized_copper"),
    (0..2690, "semi_weathered_copper_block", "weathered_copper"),
    (0..2690, "lightly_weathered_copper_block", "exposed_copper"),
    (0..2690, "semi_weathered_*", "weathered_*"),
    (0..2690, "lightly_weathered_*", "exposed_*"),
    (0..2690, "waxed_semi_weathered_*", "waxed_weathered_*"),
    (0..2690, "waxed_lightly_weathered_*", "waxed_exposed_*"),
    (0..2691, "waxed_copper", "waxed_copper_block"),
    (0..2691, "oxidized_copper_block", "oxidized_copper"),
    (0..2691, "weathered_copper_block", "weathered_copper"),
    (0..2691, "exposed_copper_block", "exposed_copper"),
    (0..2696, "grimstone_slab", "cobbled_deepslate_slab"),
    (0..2696, "grimstone_stairs", "cobbled_deepslate_stairs"),
    (0..2696, "grimstone_wall", "cobbled_deepslate_wall"),
    (0..2696, "grimstone*", "deepslate*"),
    (0..2696, "polished_grimstone*", "polished_deepslate*"),
    (0..2696, "chiseled_grimstone", "chiseled_deepslate"),
    (0..2700, "cave_vines_head", "cave_vines"),
    (0..2700, "cave_vines_body", "cave_vines_plant"),
    (0..2717, "azalea_leaves_flowers", "flowering_azalea_leaves"),
    // 1.20.3 and 1.21.9.
    (0..3692, "grass", "short_grass"),
    (0..4541, "chain", "iron_chain"),
];

/// Before this version, corals were named for their colours.
const CORAL_KINDS: i32 = 1480;
const CORALS: [(&str, &str); 5] = [
    ("blue", "tube"),
    ("pink", "brain"),
    ("purple", "bubble"),
    ("red", "fire"),
    ("yellow", "horn"),
];

/// Today's name for a block of some version, if that differs. A mod's block keeps its name.
pub(super) fn renamed(block: &str, data_version: i32) -> Option<String> {
    if block.contains(':') {
        return None;
    }
    if data_version < CORAL_KINDS
        && let Some(coral) = renamed_coral(block)
    {
        return Some(coral);
    }
    let mut of_version = RENAMES.iter().filter(|(versions, ..)| versions.contains(&data_version));
    of_version.find_map(|&(_, old, new)| match old.split_once('*') {
        Some((start, end)) => Some(new.replace('*', block.strip_prefix(start)?.strip_suffix(end)?)),
        None => (block == old).then(|| new.into()),
    })
}

fn renamed_coral(block: &str) -> Option<String> {
    let (colour, form) = block.split_once('_')?;
    let (_, kind) = CORALS.iter().find(|(known, _)| *known == colour)?;
    Some(match form {
        "coral" => format!("{kind}_coral_block"),
        "dead_coral" => format!("dead_{kind}_coral_block"),
        "coral_plant" => format!("{kind}_coral"),
        "coral_fan" => format!("{kind}_coral_wall_fan"),
        _ => return None,
    })
}
