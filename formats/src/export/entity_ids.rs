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

/// The id of the entity of a block, which is named without `minecraft:` and without properties.
pub(super) fn entity_id(block: &str) -> String {
    if block.contains(':') {
        return block.into();
    }
    let listed = KINDS.into_iter().find(|(ending, _)| block.ends_with(ending));
    let own = if block.starts_with("potted_") { "flower_pot" } else { block };
    format!("minecraft:{}", listed.map_or(own, |(_, kind)| kind))
}
