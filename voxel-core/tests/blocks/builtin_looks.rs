//! The textures, tints and offsets of the built-in pack.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use voxrt_core::internal::{ModelExt, TraitsExt};
use voxrt_core::{BlockId, BlockTable, Face, Layer, Surface};

use crate::worn::{sides_of, texture_of, uv_at};

/// The slot of the surface `detail`.
const DETAIL: u8 = 4;

/// The names of the blocks of which some state passes a test, in order and with spaces between them.
fn blocks_where(table: &BlockTable, test: impl Fn(BlockId) -> bool) -> String {
    let passing = (0..table.len() as u32).map(BlockId).filter(|&id| test(id));
    let names: BTreeSet<&str> = passing.map(|id| table.block_name(id)).collect();
    Vec::from_iter(names).join(" ")
}

/// What a state says of the models that resource packs have for it.
fn fitting(table: &BlockTable, id: BlockId) -> Value {
    json!(table.traits(id))["fitting"].take()
}

fn first_tinted(table: &BlockTable, id: BlockId) -> Option<Surface> {
    table.surfaces(id).iter().copied().find(|surface| surface.tint != 0)
}

#[test]
fn each_side_wears_the_texture_that_the_game_has_there() {
    let table = BlockTable::builtin();
    for (state, sides) in [
        ("sandstone", "@_bottom @_top @ @ @ @"),
        ("crafting_table", "oak_planks @_top @_front @_side @_front @_side"),
        ("farmland[moisture=6]", "dirt @ dirt dirt dirt dirt"),
        ("farmland[moisture=7]", "dirt @_moist dirt dirt dirt dirt"),
        ("hay_block[axis=x]", "@_side @_side @_side @_side @_top @_top"),
        ("barrel[facing=up,open=true]", "@_bottom @_top_open @_side @_side @_side @_side"),
        ("observer[facing=east,powered=true]", "@_top @_top @_side @_side @_back_on @_front"),
        ("command_block[facing=up]", "@_back @_front @_side @_side @_side @_side"),
        ("crafter[orientation=down_east]", "@_north @_south @_west @_east @_bottom @_top"),
        ("mushroom_stem[up=false]", "@ mushroom_block_inside @ @ @ @"),
        ("cake[bites=1]", "@_bottom @_top @_side @_side @_inner @_side"),
        ("glass_pane", "@_top @_top glass glass glass glass"),
    ] {
        let block = table.block_name(table.id(state).unwrap());
        assert_eq!(sides_of(&table, state), sides.replace('@', block), "{state}");
    }
}

#[test]
fn a_models_textures_follow_its_state() {
    let table = BlockTable::builtin();
    for (state, textures) in [
        ("cocoa[age=1]", "cocoa_stage1"),
        ("redstone_wall_torch[lit=false]", "redstone_torch_off"),
        ("repeater[powered=true]", "redstone_torch repeater_on smooth_stone"),
        ("waxed_copper_bulb[lit=true,powered=true]", "copper_bulb_lit_powered"),
        ("waxed_lightning_rod[powered=true]", "lightning_rod_on"),
        ("bamboo[leaves=large]", "bamboo_large_leaves bamboo_stalk"),
        ("pointed_dripstone[vertical_direction=down]", "pointed_dripstone_down_tip"),
        ("red_bed", "oak_planks red_wool"),
        ("warped_wall_hanging_sign", "warped_planks"),
    ] {
        let id = table.id(state).unwrap();
        let worn = table.model(id).quads.iter().map(|quad| texture_of(&table, id, quad));
        assert_eq!(Vec::from_iter(BTreeSet::from_iter(worn)).join(" "), textures, "{state}");
    }
}

#[test]
fn both_faces_of_a_door_have_the_left_of_its_texture_at_the_hinge() {
    let table = BlockTable::builtin();
    for (state, faces) in [
        ("hinge=left", [(Face::North, [0, 16, 13]), (Face::South, [0, 16, 16])]),
        ("hinge=right", [(Face::North, [16, 16, 13]), (Face::South, [16, 16, 16])]),
        ("hinge=left,open=true", [(Face::West, [0, 16, 16]), (Face::East, [3, 16, 16])]),
        ("hinge=right,open=true", [(Face::West, [13, 16, 16]), (Face::East, [16, 16, 16])]),
    ] {
        for (face, corner) in faces {
            let uv = uv_at(&table, &format!("oak_door[{state}]"), face, corner);
            assert_eq!(uv, [0.0, 0.0], "{state}");
        }
    }
}

#[test]
fn just_the_blocks_that_the_game_tints_have_a_tint() {
    let table = BlockTable::builtin();
    let expected = [
        ("birch", "birch_leaves"),
        ("dry_foliage", "leaf_litter"),
        ("foliage", "acacia_leaves dark_oak_leaves jungle_leaves mangrove_leaves oak_leaves vine"),
        (
            "grass",
            "bush fern grass_block large_fern pink_petals potted_fern short_grass sugar_cane \
             tall_grass wildflowers",
        ),
        ("lily_pad", "lily_pad"),
        ("redstone", "redstone_wire"),
        ("spruce", "spruce_leaves"),
        ("stem", "attached_melon_stem attached_pumpkin_stem melon_stem pumpkin_stem"),
        ("water", "bubble_column water water_cauldron"),
    ];
    let names = table.tint_names();
    assert_eq!(names.len(), 1 + expected.len());
    for (tint, blocks) in expected {
        let has_it =
            |id| first_tinted(&table, id).is_some_and(|it| names[it.tint as usize] == tint);
        assert_eq!(blocks_where(&table, has_it), blocks);
    }
    let has_second_index = |id| fitting(&table, id)["tint_index"] == 1;
    assert_eq!(blocks_where(&table, has_second_index), "pink_petals wildflowers");
}

#[test]
fn a_tint_that_follows_no_biome_has_the_games_colour() {
    let table = BlockTable::builtin();
    let tint = |state: &str| first_tinted(&table, table.id(state).unwrap()).unwrap().tint_colour;
    assert_eq!(tint("birch_leaves"), [0x80, 0xa7, 0x55]);
    assert_eq!(tint("spruce_leaves"), [0x61, 0x99, 0x61]);
    assert_eq!(tint("lily_pad"), [0x20, 0x80, 0x30]);
    assert_eq!(tint("attached_melon_stem"), [0xe0, 0xc7, 0x1c]);
    for age in 0..8 {
        assert_eq!(tint(&format!("melon_stem[age={age}]")), [32 * age, 255 - 8 * age, 4 * age]);
    }
    for power in 0..16_u8 {
        let share = f32::from(power) / 15.0;
        let red = share * 0.6 + if power == 0 { 0.3 } else { 0.4 };
        let green = (share * share * 0.7 - 0.5).max(0.0);
        let expected = [red, green, 0.0].map(|part| (part * 255.0) as u8);
        assert_eq!(tint(&format!("redstone_wire[power={power}]")), expected);
    }
}

#[test]
fn the_games_39_blocks_have_offsets_and_three_move_their_shapes() {
    let table = BlockTable::builtin();
    let with = |offset: &str| blocks_where(&table, |id| fitting(&table, id)["offset"] == offset);
    assert_eq!(with("Xyz"), "fern short_dry_grass short_grass tall_dry_grass");
    assert_eq!(with("ShallowXyz"), "small_dripleaf");
    assert_eq!(with("NarrowXz"), "pointed_dripstone sulfur_spike");
    assert_eq!(
        with("Xz"),
        "allium azure_bluet bamboo bamboo_sapling blue_orchid closed_eyeblossom cornflower \
         crimson_roots dandelion golden_dandelion hanging_roots large_fern lilac \
         lily_of_the_valley mangrove_propagule nether_sprouts open_eyeblossom orange_tulip \
         oxeye_daisy peony pink_tulip pitcher_plant poppy red_tulip rose_bush sunflower \
         tall_grass tall_seagrass torchflower warped_roots white_tulip wither_rose"
    );
    let moves_shapes = |id| table.traits(id).shape_offset.is_some();
    assert_eq!(blocks_where(&table, moves_shapes), "bamboo pointed_dripstone sulfur_spike");
}

#[test]
fn magma_the_ends_portals_and_active_sensors_are_drawn_at_full_light() {
    let table = BlockTable::builtin();
    let is_bright = |id| table.traits(id).is_full_bright;
    assert_eq!(
        blocks_where(&table, is_bright),
        "calibrated_sculk_sensor end_gateway end_portal magma_block sculk_sensor"
    );
    let sensor = |phase| table.id(&format!("sculk_sensor[sculk_sensor_phase={phase}]")).unwrap();
    assert_eq!(["inactive", "active", "cooldown"].map(sensor).map(is_bright), [false, true, false]);
}

#[test]
fn a_bell_keeps_its_body_and_nothing_else_beside_a_resource_packs_model() {
    let table = BlockTable::builtin();
    assert_eq!(blocks_where(&table, |id| fitting(&table, id)["keeps_detail"] == true), "bell");
    for id in table.states("bell").unwrap() {
        for quad in &table.model(id).quads {
            let is_body = quad.corners.iter().all(|&[_, y, _]| (0.25..=0.8125).contains(&y))
                && texture_of(&table, id, quad) == "bell_side";
            assert_eq!(quad.surface == DETAIL, is_body, "{}", table.name(id));
        }
    }
}

#[test]
fn powder_snow_hides_only_its_own_faces_and_still_shades() {
    let table = BlockTable::builtin();
    let id = table.id("powder_snow").unwrap();
    let traits = table.traits(id);
    assert_eq!((traits.layer, traits.is_cube, traits.is_opaque_cube), (Layer::Cutout, true, false));
    assert_eq!((traits.opacity, table.model(id).octants()), (1, u8::MAX));
    let is_of_its_group = |other| table.traits(other).cull_group() == traits.cull_group();
    assert_eq!(blocks_where(&table, is_of_its_group), "powder_snow");
}
