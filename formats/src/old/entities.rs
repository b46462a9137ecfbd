//! The parts of a state that lay in a block entity until the flattening.

use voxrt_core::internal::PropertiesExt;
use voxrt_core::{BlockId, BlockTable};

use super::SavedState;
use super::state::as_block;
use crate::nbt::Tag;

/// In the order of wool's data values. A banner counts from the other end.
const COLOURS: [&str; 16] = [
    "white",
    "orange",
    "magenta",
    "light_blue",
    "yellow",
    "lime",
    "pink",
    "gray",
    "light_gray",
    "cyan",
    "purple",
    "blue",
    "brown",
    "green",
    "red",
    "black",
];

/// By `SkullType`, the words before and after `wall` in a name.
const SKULLS: [(&str, &str); 6] = [
    ("skeleton", "skull"),
    ("wither_skeleton", "skull"),
    ("zombie", "head"),
    ("player", "head"),
    ("creeper", "head"),
    ("dragon", "head"),
];

/// The old names of what a pot could hold, with their numeric ids.
const PLANTS: [(&str, u16); 8] = [
    ("sapling", 6),
    ("tallgrass", 31),
    ("deadbush", 32),
    ("yellow_flower", 37),
    ("red_flower", 38),
    ("brown_mushroom", 39),
    ("red_mushroom", 40),
    ("cactus", 81),
];

const HIGHEST_NOTE: i32 = 24;

/// The block of a numeric id, with what its block entity says of it: a bed's or a banner's colour, a
/// pot's plant, a skull's kind and turn, or a note. Any other block stays as it is.
pub(crate) fn with_block_entity(table: &BlockTable, block: BlockId, entity: Tag<'_>) -> BlockId {
    let number = |name| entity.field(name).and_then(Tag::int);
    let index = |name| usize::try_from(number(name)?).ok();
    let name = match table.block_name(block) {
        "red_bed" => index("color").and_then(|at| COLOURS.get(at)).map(|it| format!("{it}_bed")),
        name @ ("white_banner" | "white_wall_banner") => {
            let colour = index("Base").and_then(|at| COLOURS.iter().nth_back(at));
            colour.map(|colour| name.replace("white", colour))
        }
        name @ ("skeleton_skull" | "skeleton_wall_skull") => {
            let kind = index("SkullType").and_then(|at| SKULLS.get(at)).unwrap_or(&SKULLS[0]);
            let name = name.replace("skeleton", kind.0).replace("skull", kind.1);
            let rotation = number("Rot").unwrap_or(0).rem_euclid(16).to_string();
            return table.with_value(as_block(table, block, &name), "rotation", &rotation);
        }
        "note_block" => {
            let note = number("note").unwrap_or(0).clamp(0, HIGHEST_NOTE).to_string();
            let is_powered = number("powered").is_some_and(|flag| flag != 0);
            let tuned = table.with_value(block, "note", &note);
            return table.with_value(tuned, "powered", &is_powered.to_string());
        }
        name if name == "flower_pot" || name.starts_with("potted_") => pot_name(table, entity),
        _ => None,
    };
    name.map_or(block, |name| as_block(table, block, &name))
}

/// The block for a pot, if its entity says what it holds. That is a name, or before 1.8 a number.
fn pot_name(table: &BlockTable, entity: Tag<'_>) -> Option<String> {
    let [item, data] = entity.fields(["Item", "Data"]);
    let (number, text) = (item?.int(), item?.text());
    let name = text.as_deref().map(|name| name.trim_start_matches("minecraft:"));
    let plant =
        PLANTS.iter().find(|&&(known, id)| name == Some(known) || number == Some(id.into()));
    let data = data.and_then(Tag::int).unwrap_or(0) as u8;
    let potted = plant.map(|&(_, id)| format!("potted_{}", SavedState::of_numeric(id, data).block));
    Some(potted.filter(|name| table.id(name).is_ok()).unwrap_or_else(|| "flower_pot".into()))
}
