//! Which models a state shows, and which of them a cell picks.

use crate::*;

/// It has the cubes `c0` to `c6`, each in a texture of its own name.
fn numbered_cubes() -> Pack {
    (0..7)
        .map(|number| format!("c{number}"))
        .fold(Pack::basic(), |pack, name| pack.texture(&name, plain(16, RED)).cube(&name, &name))
}

fn cube(number: usize) -> Value {
    json!({ "model": format!("block/c{number}") })
}

#[test]
fn a_state_shows_the_variant_that_fits_its_properties() {
    let variants = json!({ "type=top,waterlogged=false": cube(0), "type=bottom": cube(1), "type=double,of_a_later_version=1": cube(2) });
    let table = numbered_cubes().blockstate("oak_slab", json!({ "variants": variants })).table();
    assert_eq!(worn(&table, "oak_slab[type=top]"), ["c0"]);
    assert_eq!(worn(&table, "oak_slab[type=bottom,waterlogged=true]"), ["c1"]);
    assert_eq!(worn(&table, "oak_slab[type=double]"), ["c2"]);
    assert_eq!(worn(&table, "oak_slab[type=top,waterlogged=true]"), ["oak_planks"], "none fits");
}

#[test]
fn conditions_nest_list_and_negate() {
    let whens = [
        json!({ "north": "low|tall" }),
        json!({ "north": "!none", "up": true }),
        json!({ "OR": [{ "east": "tall" }, { "AND": [{ "up": false }, { "west": "!tall|low" }] }] }),
        json!({ "of_a_later_version": 3 }),
    ];
    let parts = whens
        .into_iter()
        .enumerate()
        .map(|(number, when)| json!({ "when": when, "apply": cube(number) }));
    let multipart = Value::from_iter(parts.chain([json!({ "apply": cube(6) })]));
    let ages = json!({ "multipart": [{ "when": { "age": 3 }, "apply": cube(3) }] });
    let pack = numbered_cubes().blockstate("cobblestone_wall", json!({ "multipart": multipart }));
    let table = pack.blockstate("wheat", ages).table();
    let shown = |state: &str| {
        let mut names = worn(&table, state);
        names.sort();
        names.dedup();
        names.join(" ")
    };
    assert_eq!(shown("cobblestone_wall"), "c6");
    assert_eq!(shown("cobblestone_wall[north=tall]"), "c0 c1 c6");
    assert_eq!(shown("cobblestone_wall[north=low,up=false]"), "c0 c2 c6");
    assert_eq!(shown("cobblestone_wall[up=false,west=tall]"), "c6");
    assert_eq!(shown("cobblestone_wall[east=tall]"), "c2 c6");
    assert_eq!([shown("wheat[age=3]"), shown("wheat[age=2]")], ["c3", ""]);
}

#[test]
fn a_cell_picks_by_weight_as_the_game_does() {
    let weighted = json!([cube(0), { "model": "block/c1", "weight": 4 }, cube(2), cube(3)]);
    let pack = numbered_cubes()
        .block("stone", Value::from_iter((0..4).map(cube)))
        .block("dirt", weighted)
        .block("tall_grass", Value::from_iter((0..7).map(cube)))
        .blockstate(
            "sand",
            json!({ "multipart": [{ "apply": Value::from_iter((0..7).map(cube)) }] }),
        );
    let table = pack.table();
    for (cell, of_four, of_seven, as_part) in DRAWS {
        let picked = |state, cell| worn_at(&table, state, cell)[0][1..].parse::<usize>().unwrap();
        assert_eq!(picked("stone", cell), of_four);
        assert_eq!(picked("dirt", cell), [0, 1, 1, 1, 1, 2, 3][of_seven]);
        assert_eq!(picked("sand", cell), as_part);
        assert_eq!(picked("tall_grass[half=lower]", cell), of_seven);
        assert_eq!(picked("tall_grass[half=upper]", [cell[0], cell[1] + 1, cell[2]]), of_seven);
    }
}

#[test]
fn what_the_game_draws_in_code_keeps_its_own_shape() {
    let particle_only = json!({ "textures": { "particle": "block/red" } });
    let pack = Pack::basic()
        .texture("oak_planks", plain(16, BLUE))
        .model("in_code", particle_only)
        .model("nothing", json!({ "elements": [] }))
        .cube("frame", "red")
        .block("oak_sign", json!({ "model": "block/in_code" }))
        .block("poppy", json!({ "model": "block/nothing" }))
        .block("bell", json!({ "model": "block/frame" }));
    let (own, table) = (BlockTable::builtin(), pack.table());
    let sign = own.id("oak_sign").unwrap();
    assert_eq!(table.model(sign), own.model(sign));
    assert_eq!(side_texel(&table, "oak_sign"), Some(BLUE));
    assert_eq!(worn(&table, "poppy"), [""; 0], "a pack may hide a block on purpose");
    assert!(
        table.model(table.id("bell").unwrap()).quads.len() > 6,
        "the body is added to the frame"
    );
}

#[test]
fn a_block_is_found_under_its_name_of_an_older_version() {
    let table = numbered_cubes().block("grass", cube(1)).table();
    assert_eq!(worn(&table, "short_grass"), ["c1"]);
}

#[test]
fn only_the_faces_of_a_blocks_tint_index_are_tinted() {
    let face = |index: i32| json!({ "texture": "#all", "tintindex": index });
    let faces = json!({ "down": face(-1), "up": face(0), "north": face(1) });
    let model = json!({ "textures": { "all": "block/red" }, "elements": [{ "from": [0, 0, 0], "to": [8, 8, 8], "faces": faces }] });
    let blocks = ["birch_leaves", "cherry_leaves", "pink_petals", "melon_stem", "redstone_wire"];
    let pack = Pack::basic().model("test", model);
    let table = blocks
        .iter()
        .fold(pack, |pack, block| pack.block(block, json!({ "model": "block/test" })))
        .table();
    let tints = |state| {
        let block = table.id(state).unwrap();
        let tint = |quad: &ModelQuad| table.surfaces(block)[usize::from(quad.surface)].tint_colour;
        Vec::from_iter(table.model(block).quads.iter().map(tint))
    };
    let white = [255; 3];
    assert_eq!(tints("birch_leaves"), [white, [0x80, 0xa7, 0x55], white]);
    assert_eq!(tints("cherry_leaves"), [white; 3]);
    assert_eq!(tints("pink_petals"), [white, white, [0x91, 0xbd, 0x59]]);
    assert_eq!(tints("melon_stem[age=5]")[1], [160, 215, 20]);
    assert_eq!(tints("redstone_wire[power=15]")[1][0], 255);
}
