//! What the blocks of numeric ids are made of, told by the words in their names.

const WOODS: &str = "oak spruce birch jungle acacia";
/// Things that are named for a wood or a stone, but count as neither.
const SMALL_THINGS: &str = "sapling button potted";
const STONES: &str = "stone cobblestone sandstone granite diorite andesite bedrock obsidian ore \
    brick bricks terracotta concrete netherrack quartz prismarine purpur coal magma petrified \
    furnace dispenser dropper observer spawner ender enchanting";

/// Whether a name has one of some words, which have spaces between them.
fn has_word(name: &str, words: &str) -> bool {
    name.split('_').any(|word| words.split(' ').any(|known| known == word))
}

/// Whether fire spreads to a block.
pub(super) fn burns(name: &str) -> bool {
    const OTHERS: &str = "wool carpet bookshelf tnt vine hay fern bush dandelion poppy orchid \
        allium bluet tulip daisy sunflower lilac peony";
    let is_spared =
        has_word(name, SMALL_THINGS) || has_word(name, "door trapdoor sign plate petrified");
    let is_fuel = matches!(name, "coal_block" | "short_grass" | "tall_grass")
        || has_word(name, WOODS)
        || has_word(name, OTHERS);
    is_fuel && !is_spared
}

/// What a note block sounds like on top of a block.
pub(super) fn instrument_of(name: &str) -> &'static str {
    match name {
        "gold_block" => "bell",
        "clay" => "flute",
        "packed_ice" => "chime",
        "bone_block" => "xylophone",
        "iron_block" => "iron_xylophone",
        "soul_sand" => "cow_bell",
        "emerald_block" => "bit",
        "hay_block" => "banjo",
        "glowstone" => "pling",
        "brown_mushroom_block" | "red_mushroom_block" | "mushroom_stem" => "bass",
        _ if has_word(name, SMALL_THINGS) || has_word(name, "leaves") => "harp",
        _ if has_word(name, "wool") => "guitar",
        _ if has_word(name, "sand gravel powder") => "snare",
        _ if has_word(name, "glass beacon sea") => "hat",
        _ if has_word(name, STONES) => "basedrum",
        _ if has_word(name, WOODS) => "bass",
        _ if has_word(name, "chest bookshelf crafting jukebox note banner daylight") => "bass",
        _ => "harp",
    }
}
