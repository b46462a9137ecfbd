//! The built-in block that an unknown one is like, as its name and properties tell.
//!
//! Mods follow the game's naming, so `mymod:elm_slab[type=top]` is a top slab.

use super::names::StateName;
use super::table::{Compiled, Row};

/// The end of a name, the built-in block that it suggests, and a property that it must then have.
/// The first line that fits counts.
const LIKENESSES: &[(&str, &str, &str)] = &[
    ("_slab", "oak_slab", "type"),
    ("_stairs", "oak_stairs", "half"),
    ("_fence", "oak_fence", "north"),
    ("_fence_gate", "oak_fence_gate", "open"),
    ("_wall", "cobblestone_wall", "up"),
    ("_pane", "glass_pane", "north"),
    ("_bars", "iron_bars", "north"),
    ("_leaves", "oak_leaves", ""),
    ("_sapling", "oak_sapling", ""),
    ("_door", "oak_door", "hinge"),
    ("_trapdoor", "oak_trapdoor", "half"),
    ("_carpet", "white_carpet", ""),
    ("_button", "oak_button", "face"),
    ("_pressure_plate", "oak_pressure_plate", ""),
    ("_wall_hanging_sign", "oak_wall_hanging_sign", "facing"),
    ("_hanging_sign", "oak_hanging_sign", "rotation"),
    ("_wall_sign", "oak_wall_sign", "facing"),
    ("_sign", "oak_sign", "rotation"),
    ("_wall_torch", "wall_torch", "facing"),
    ("_torch", "torch", ""),
];

impl Compiled {
    /// The row for a state that no pack defines, if it is like a built-in one. It has that state's
    /// shapes, light and water, but plain surfaces. Later packs have no part in it, so it is the same
    /// whenever the state is added.
    pub(super) fn row_by_likeness(&self, name: &StateName) -> Option<Row> {
        let builtin = self.built_in()?;
        let has = |property: &str| name.properties.iter().any(|(key, _)| key == property);
        // From 26.3 a default state has no properties. But nor has a cube that is called a wall.
        let is_default = name.properties.is_empty() && !name.block.ends_with("_wall");
        let fits = |&&(end, _, needed): &&(&str, &str, &str)| {
            name.block.ends_with(end) && (needed.is_empty() || has(needed) || is_default)
        };
        let &(_, like, _) = LIKENESSES.iter().find(fits)?;
        let is_unlit = name.properties.iter().any(|(key, value)| key == "lit" && value == "false");
        let like = match like {
            "oak_sapling" if name.block.contains("potted_") => "flower_pot",
            "torch" if is_unlit => "redstone_torch",
            "wall_torch" if is_unlit => "redstone_wall_torch",
            like => like,
        };
        let block = &builtin.blocks[*builtin.by_name.get(like)? as usize];
        // A value that the built-in block lacks, as in a slab that stands upright, means another shape.
        let is_foreign = |(key, value): &(String, String)| {
            block.properties.iter().any(|own| own.name == *key && own.position(value).is_none())
        };
        if name.properties.iter().any(is_foreign) {
            return None;
        }
        let row = builtin.rows[block.state(&name.properties).0 as usize];
        // Neighbours join it as they would its like. But what a mod's block stands on is not known, so
        // it must not break for want of that.
        let rules = &builtin.rules[row.rules as usize];
        let stands_alone = rules.support.is_none() && rules.other_half.is_none();
        Some(Row {
            surfaces: Row::PLAIN.surfaces,
            rules: if stands_alone && rules.forms.is_none() { row.rules } else { Row::PLAIN.rules },
            ..row
        })
    }
}
