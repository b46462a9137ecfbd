//! The blocks of the game that stand in for cubes of plain colour.

use voxrt_core::BlockTable;

use super::Look;

const LAMPS: [&str; 6] = [
    "glowstone",
    "sea_lantern",
    "shroomlight",
    "ochre_froglight",
    "verdant_froglight",
    "pearlescent_froglight",
];

/// Each with its name and its look.
pub(crate) struct PlainBlocks<'a>(Vec<(&'a str, Look)>);

impl<'a> PlainBlocks<'a> {
    /// `game` is the built-in table.
    pub fn new(game: &'a BlockTable) -> Self {
        let is_plain = |name: &&str| {
            let is_dyed = ["_concrete", "_wool", "terracotta", "_stained_glass"]
                .iter()
                .any(|ending| name.ends_with(ending));
            (is_dyed && !name.contains("glazed")) || LAMPS.contains(name)
        };
        let with_look = |name| Some((name, Look::of(game, game.id(name).ok()?)));
        Self(game.block_names().filter(is_plain).filter_map(with_look).collect())
    }

    /// Stained glass for glass, a lamp for what gives light, and otherwise concrete, wool or terracotta.
    pub fn nearest(&self, wanted: Look) -> &'a str {
        let nearest = self.0.iter().min_by_key(|(_, look)| look.distance(wanted));
        nearest.expect("the built-in table has plain blocks").0
    }
}
