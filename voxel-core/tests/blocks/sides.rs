//! Textures and texture coordinates for single sides of blocks and boxes.

use voxrt_core::internal::TraitsExt;
use voxrt_core::{BlockTable, Face};

use crate::worn::{quad_facing, sides_of, uv_at};

const SIX_TEXTURES: &str = r#""texture":
    { "down": "d", "up": "u", "north": "n", "south": "s", "west": "w", "east": "e" }"#;

/// A table with a block `a` of some keys, and a block `b` that is like it.
#[track_caller]
fn table_with(keys: &str) -> BlockTable {
    let mut table = BlockTable::new();
    table.load_pack(&format!(r#"{{ "blocks": {{ "a": {{ {keys} }} }} }}"#)).unwrap();
    table.load_pack(r#"{ "blocks": { "b": { "like": "a" } } }"#).unwrap();
    table
}

/// The keys of a block that is one box, whose north side is as given.
fn box_with_north(side: &str) -> String {
    format!(r#""model": {{ "box": [2, 0, 4, 14, 8, 12], "sides": {{ "north": {side} }} }}"#)
}

#[test]
fn a_cube_can_have_six_textures_and_still_merges() {
    let table = table_with(SIX_TEXTURES);
    assert_eq!(["a", "b"].map(|block| sides_of(&table, block)), ["d u n s w e"; 2]);
    let traits = table.traits(table.id("a").unwrap());
    assert!(traits.is_opaque_cube && traits.merges());
}

#[test]
fn a_side_with_no_texture_of_its_own_wears_that_of_the_sides() {
    let table = table_with(r#""texture": { "side": "x", "up": "u", "west": "{name}_w" }"#);
    assert_eq!(["a", "b"].map(|block| sides_of(&table, block)), ["u u x x a_w x"; 2]);
}

#[test]
fn six_textures_turn_with_their_block() {
    let turned = |turn| sides_of(&table_with(&format!("{SIX_TEXTURES}, {turn}")), "a");
    assert_eq!(turned(r#""turn_y": 90"#), "d u w e s n");
    assert_eq!(turned(r#""turn_x": 90"#), "n s u d w e");
}

#[test]
fn a_block_that_is_like_a_turned_one_wears_the_same_on_each_side() {
    let table = table_with(r#""texture": { "side": "x", "south": "s" }, "turn_y": 90"#);
    assert_eq!(["a", "b"].map(|block| sides_of(&table, block)), ["x x x x s x"; 2]);
}

#[test]
fn a_side_with_its_own_coordinates_keeps_its_own_texture() {
    let model = r#""model": { "shape": "cube", "sides": { "west": { "uv": [0, 0, 8, 8] } } }"#;
    assert_eq!(sides_of(&table_with(&format!("{SIX_TEXTURES}, {model}")), "a"), "d u n s w e");
}

#[test]
fn a_sides_texture_comes_before_its_boxs_and_that_before_its_blocks() {
    let table = table_with(
        r##""texture": "block", "colour": { "side": "#102030", "top": "#405060" },
        "model": { "shape": "cube", "texture": "box", "sides": { "up": { "texture": "lid" } } }"##,
    );
    for block in ["a", "b"] {
        assert_eq!(sides_of(&table, block), "box lid box box box box");
        let id = table.id(block).unwrap();
        let colour =
            |face| table.surfaces(id)[usize::from(quad_facing(&table, block, face).surface)].colour;
        assert_eq!([Face::West, Face::Up].map(colour), [[16, 32, 48, 255], [64, 80, 96, 255]]);
        assert!(table.traits(id).is_opaque_cube);
    }
}

#[test]
fn a_boxs_texture_can_hold_the_name_of_the_block_and_of_the_member() {
    let mut table = BlockTable::new();
    let pack = r#"{
        "shapes": { "crate": { "shape": "cube", "texture": "{name}", "sides": { "up": { "texture": "{each}" } } } },
        "blocks": { "{each}_box": { "model": "crate", "each": { "r": {}, "g": {} } } }
    }"#;
    table.load_pack(pack).unwrap();
    assert_eq!(sides_of(&table, "r_box"), "r_box r r_box r_box r_box r_box");
    assert_eq!(sides_of(&table, "g_box"), "g_box g g_box g_box g_box g_box");
}

#[test]
fn a_block_that_is_like_another_keeps_the_name_in_a_boxs_texture() {
    let table = table_with(r#""model": { "shape": "cube", "texture": "{name}" }"#);
    assert_eq!(sides_of(&table, "b"), "a a a a a a");
}

#[test]
fn a_side_shows_the_rectangle_that_it_names_turned_clockwise() {
    // From the north, x = 14 is on the left.
    let top_left = |side| uv_at(&table_with(&box_with_north(side)), "a", Face::North, [14, 8, 4]);
    assert_eq!(top_left(r#""side""#), [2.0, 8.0]);
    assert_eq!(top_left("{}"), [2.0, 8.0]);
    assert_eq!(top_left(r#"{ "uv": [1, 2, 5, 7] }"#), [1.0, 2.0]);
    assert_eq!(top_left(r#"{ "uv": [5, 2, 1, 7] }"#), [5.0, 2.0]);
    assert_eq!(top_left(r#"{ "uv": [1, 2, 5, 7], "rotation": 90 }"#), [1.0, 7.0]);
    assert_eq!(top_left(r#"{ "uv": [1, 2, 5, 7], "rotation": 180 }"#), [5.0, 7.0]);
    assert_eq!(top_left(r#"{ "rotation": 270 }"#), [14.0, 8.0]);
}

#[test]
fn a_sides_rectangle_and_texture_turn_with_their_block() {
    let keys = box_with_north(r#"{ "uv": [1, 2, 5, 7], "texture": "n" }"#);
    let table = table_with(&format!(r#"{keys}, "texture": "x", "turn_y": 90"#));
    for block in ["a", "b"] {
        assert_eq!(sides_of(&table, block), "x x x x x n");
        assert_eq!(uv_at(&table, block, Face::East, [12, 8, 14]), [1.0, 2.0]);
    }
}

#[test]
fn a_box_whose_sides_have_their_own_looks_still_collides() {
    let table = table_with(r#""shape": { "box": [0, 0, 0, 16, 8, 16], "texture": "x" }"#);
    let boxes = table.collision(table.id("a").unwrap());
    assert_eq!((boxes.len(), boxes[0].max), (1, [1.0, 0.5, 1.0]));
}

#[test]
fn a_mistake_in_a_side_is_reported_with_its_place() {
    for (keys, words) in [
        (box_with_north(r#"{ "uv": [0, 0, 8] }"#), "sides.north.uv: expected"),
        (box_with_north(r#"{ "uv": [0, 0, 8, 33] }"#), "from -16 to 32"),
        (box_with_north(r#"{ "rotation": 45 }"#), "rotation: expected 0, 90, 180 or 270"),
        (box_with_north(r#"{ "textur": "x" }"#), "did you mean `texture`?"),
        (box_with_north(r#"{ "texture": 3 }"#), "sides.north.texture: expected"),
        (box_with_north(r#"{ "surface": "wets" }"#), "unknown surface `wets`"),
        (r#""model": { "shape": "cube", "uv": [0, 0, 8, 8] }"#.into(), "only a `quad` takes `uv`"),
        (r#""texture": { "soutn": "x" }"#.into(), "did you mean `south`?"),
        (r#""offset": "xy""#.into(), "unknown offset `xy`"),
        (r#""tint_colour": "red""#.into(), "tint_colour: write a colour"),
        (r#""tint_index": 256"#.into(), "from 0 to 255"),
    ] {
        let pack = format!(r#"{{ "blocks": {{ "a": {{ {keys} }} }} }}"#);
        let message = BlockTable::new().load_pack(&pack).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
