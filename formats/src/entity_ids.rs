//! Which kind of block entity a block of the game has. Litematica's files of 1.18 to 1.20 leave that
//! out, and until 1.10 the kinds had other names.

/// How the names of blocks end, and their kind. The first line that fits counts. Any other block has a
/// kind of its own name.
const KINDS: [(&str, &str); 19] = [
    ("_hanging_sign", "hanging_sign"),
    ("_sign", "sign"),
    ("_banner", "banner"),
    ("_bed", "bed"),
    ("_shulker_box", "shulker_box"),
    ("_skull", "skull"),
    ("_head", "skull"),
    ("_command_block", "command_block"),
    ("_shelf", "shelf"),
    ("copper_chest", "chest"),
    ("copper_golem_statue", "copper_golem_statue"),
    ("soul_campfire", "campfire"),
    ("bee_nest", "beehive"),
    ("moving_piston", "piston"),
    ("suspicious_sand", "brushable_block"),
    ("suspicious_gravel", "brushable_block"),
    ("trial_spawner", "trial_spawner"),
    ("spawner", "mob_spawner"),
    ("note_block", "noteblock"),
];

/// The kinds that the game gives each such block when it is placed, from 1.18 on.
const PLACED_KINDS: &str = "banner barrel beacon bed beehive bell blast_furnace brewing_stand \
    brushable_block calibrated_sculk_sensor campfire chest chiseled_bookshelf command_block \
    comparator conduit copper_golem_statue crafter creaking_heart daylight_detector decorated_pot \
    dispenser dropper enchanting_table end_gateway end_portal ender_chest furnace hanging_sign \
    hopper jigsaw jukebox lectern mob_spawner sculk_catalyst sculk_sensor sculk_shrieker shelf \
    shulker_box sign skull smoker structure_block trapped_chest trial_spawner vault";

/// Whether the game gives a block an entity. It does not draw a chest or a sign that has none.
pub(crate) fn needs_entity(block: &str) -> bool {
    let id = entity_id(block);
    let is_its_kind = |kind| id.strip_prefix("minecraft:") == Some(kind);
    block != "piston_head" && PLACED_KINDS.split(' ').any(is_its_kind)
}

/// The id of the entity of a block, which is named without `minecraft:` and without properties.
pub(crate) fn entity_id(block: &str) -> String {
    if block.contains(':') {
        return block.into();
    }
    let listed = KINDS.into_iter().find(|(ending, _)| block.ends_with(ending));
    let own = if block.starts_with("potted_") { "flower_pot" } else { block };
    format!("minecraft:{}", listed.map_or(own, |(_, kind)| kind))
}
