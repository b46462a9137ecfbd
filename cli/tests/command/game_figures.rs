//! Light levels that the game stored in real saves, against the same blocks in a shaft of our own.
//!
//! The saves are the test data of owengage/fastnbt (`ocean`), Theobl08/NetherBoats (`nether`) and
//! HiveGamesOSS/Chunker (`gallery`), all MIT, and of Minestom/Minestom (`snow`), Apache-2.0. Each
//! case names its save and its first cell. Only the figures are taken from them.

use voxrt::{Light, World};

/// The light from the bottom up in a shaft of these blocks, which is open to the sky.
fn light_in_shaft(blocks: &[&str]) -> Vec<Light> {
    let mut world = World::builder().meshing(false).build().unwrap();
    let top = blocks.len() as i32 - 1;
    world.fill([-1, -1, -1], [1, top, 1], "stone").unwrap();
    for (y, &block) in (0..).zip(blocks) {
        world.set_block([0, y, 0], block).unwrap();
    }
    world.update_light().unwrap();
    (0..=top).map(|y| world.get_light([0, y, 0]).unwrap()).collect()
}

#[test]
fn sky_light_fades_down_through_the_sea_as_in_the_game() {
    // `ocean`, from (16, 63, 16) down: one cell of air, and then water.
    let stored = [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 0];
    let mut blocks = vec!["water"; 16];
    blocks.push("air");
    let ours: Vec<u8> = light_in_shaft(&blocks).iter().rev().map(|light| light.sky).collect();
    assert_eq!(ours, stored);
}

#[test]
fn block_light_fades_above_each_source_as_in_the_game() {
    // Where it was read, the source, what is above it, and the levels from the source up.
    let cases = [
        ("ocean (26, -55, 75)", "lava", "air", [15, 14, 13, 12, 11]),
        ("ocean (71, 53, 71)", "crying_obsidian", "water", [10, 9, 8, 7, 6]),
        ("ocean (74, 31, 187)", "magma_block", "water", [3, 2, 1, 0, 0]),
        ("ocean (40, -46, 166)", "glow_lichen[west=true]", "air", [7, 6, 5, 4, 3]),
        ("gallery (-272, -57, -10)", "wall_torch[facing=north]", "air", [14, 13, 12, 11, 10]),
        ("nether (79, 34, 146)", "glowstone", "cave_air", [15, 14, 13, 12, 11]),
        ("nether (26, 36, 187)", "soul_fire", "air", [10, 9, 8, 7, 6]),
        ("nether (76, 78, 210)", "brown_mushroom", "air", [1, 0, 0, 0, 0]),
        ("snow (1047, 30, 304)", "amethyst_cluster[facing=south]", "air", [5, 4, 3, 2, 1]),
    ];
    for (place, source, above, stored) in cases {
        let light = light_in_shaft(&[source, above, above, above, above]);
        let ours: Vec<u8> = light.iter().map(|light| light.block).collect();
        assert_eq!(ours, stored, "{source} in {place}");
    }
}
