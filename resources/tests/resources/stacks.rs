//! Stacks of packs, in the forms that people have them in.

use crate::*;

fn stone(colour: [u8; 4]) -> Pack {
    Pack::default().texture("stone", plain(16, colour))
}

fn with_metadata(pack: Pack, metadata: Value) -> Pack {
    pack.file("pack.mcmeta", metadata.to_string())
}

#[test]
fn the_top_pack_wins_file_by_file_and_the_rest_falls_back() {
    let (table, _) = load(&[&stone(RED).texture("dirt", plain(16, RED)), &stone(BLUE)]);
    let texels = ["stone", "stone_stairs", "dirt", "sand"].map(|name| side_texel(&table, name));
    assert_eq!(texels, [Some(BLUE), Some(BLUE), Some(RED), None]);

    let mut world = World::builder().blocks(table).build().unwrap();
    world.set_block([0, 0, 0], "sand").unwrap();
    let sand = triangles_of(&mut world, None).opaque;
    assert_eq!(sand.tint_colours[0], sand.colours[0].map(|part| (part * 65535.0).round() as u16));
}

#[test]
fn a_zip_a_folder_and_files_in_memory_load_alike() {
    let pack = Pack::basic().cube("ruby", "red").block("stone", json!({ "model": "block/ruby" }));
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in &pack.0 {
        let path = folder.path().join("pack").join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.path().join("pack/assets/loop")).unwrap();
    let zip = pack.zipped("");
    std::fs::write(folder.path().join("pack.jar"), &zip).unwrap();
    let forms = [
        pack.lent(),
        (&zip).into(),
        folder.path().join("pack").into(),
        folder.path().join("pack.jar").into(),
    ];
    for (form, name) in forms.into_iter().zip(["pack 1", "pack 1", "pack", "pack.jar"]) {
        let mut table = BlockTable::builtin();
        let report = table.load_resources([form]).unwrap();
        assert_eq!(
            (report.blocks, report.models, report.textures, report.problems),
            (1, 2, 2, vec![])
        );
        assert_eq!((side_texel(&table, "stone"), report.packs), (Some(RED), vec![name.into()]));
    }
}

#[test]
fn a_pack_that_was_zipped_with_its_folder_loads_and_says_so() {
    let junk = "assets/minecraft/textures/block/._stone.png";
    let zip = stone(RED).file(junk, "resource fork").zipped("My Pack/");
    let mut table = BlockTable::builtin();
    let report = table.load_resources([ResourcePack::from(&zip).named("mine.zip")]).unwrap();
    assert_eq!(side_texel(&table, "stone"), Some(RED));
    assert_eq!(report.problems.len(), 1);
    assert!(
        report.problems[0]
            .to_string()
            .starts_with("mine.zip: My Pack/: the pack lies in this folder")
    );
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let model = "{\r\n\r\n\"Parent\": \" Block/Whole\",\r\n\"textures\": { \"ALL\": \"block/Ruby\", \"all\": \"block/ruby\" } }\r\n";
    let utf_16 = format!("\u{feff}{model}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{model}").into_bytes(), utf_16] {
        let pack = Pack::basic()
            .file("Assets\\Minecraft\\Textures\\Block\\Ruby.PNG", plain(16, BLUE))
            .file("assets/minecraft/models/block/Ruby.JSON", bytes)
            .blockstate(
                "Oak_Log",
                json!({ "variants": { " Axis = Y ": { "model": "block/ruby", "y": 90.0 } } }),
            );
        assert_eq!(side_texel(&pack.table(), "oak_log"), Some(BLUE));
    }
}

#[test]
fn an_overlay_counts_if_it_is_for_the_jars_format() {
    let overlay = |pack: Pack, folder: &str, colour| {
        pack.file(&format!("{folder}/assets/minecraft/textures/block/stone.png"), plain(16, colour))
    };
    let entries = json!([
        { "directory": "old", "formats": [15, 60] },
        { "directory": "new", "min_format": [80, 0], "max_format": 90 },
        { "directory": "exact", "formats": 34 },
        { "directory": "never", "formats": { "min_inclusive": 1, "max_inclusive": 2 } },
    ]);
    let grey = [90, 90, 90, 255];
    let pack =
        overlay(overlay(overlay(stone([9, 9, 9, 255]), "old", RED), "new", BLUE), "exact", grey);
    let pack = with_metadata(pack, json!({ "overlays": { "entries": entries } }));
    let under = |format: Value| {
        let jar = Pack::basic().file("version.json", json!({ "pack_version": format }).to_string());
        side_texel(&load(&[&jar, &pack]).0, "stone").unwrap()
    };
    assert_eq!(side_texel(&pack.table(), "stone"), Some(BLUE));
    assert_eq!(under(json!({ "resource": 22 })), RED);
    assert_eq!(under(json!({ "resource": 34 })), grey, "the later overlay wins");
    assert_eq!(under(json!({ "resource_major": 69 })), [9, 9, 9, 255]);
}

#[test]
fn a_filter_hides_the_files_of_lower_packs_only() {
    let lower = stone(RED).texture("dirt", plain(16, RED)).texture("sand", plain(16, RED));
    let filter =
        json!({ "filter": { "block": [{ "namespace": "minecraft", "path": "block/s.*" }] } });
    let (table, problems) = load(&[&lower, &with_metadata(stone(BLUE), filter)]);
    assert_eq!(
        ["stone", "dirt", "sand"].map(|name| side_texel(&table, name)),
        [Some(BLUE), Some(RED), None]
    );
    assert_eq!(problems, [""; 0]);
}

#[test]
fn a_textures_options_count_only_from_its_own_pack_or_a_higher_one() {
    let strip =
        Pack::default().texture("stone", png(16, 32, |_, y| if y < 16 { RED } else { BLUE }));
    let options = Pack::default().options("stone", json!({ "animation": {} }));
    let moves = |stack: &[&Pack]| {
        !load(stack).0.resources().unwrap().animate(Packing::Array, 0, 1).is_empty()
    };
    assert!(moves(&[&strip, &options]) && !moves(&[&options, &strip]));
}

#[test]
fn an_atlas_file_renames_cuts_and_recolours() {
    let halves = || png(32, 16, |x, _| if x < 16 { RED } else { BLUE });
    let sources = json!([
        { "type": "single", "resource": "other/halves", "sprite": "one" },
        { "type": "minecraft:directory", "source": "other", "prefix": "moved/" },
        { "type": "unstitch", "resource": "other/halves", "divisor_x": 2, "regions": [{ "sprite": "right", "x": 1, "y": 0, "width": 1, "height": 1 }] },
        { "type": "paletted_permutations", "textures": ["block/red"], "palette_key": "other/halves", "permutations": { "grey": "other/greys" } },
    ]);
    let mut pack = Pack::basic()
        .file("assets/minecraft/textures/other/halves.png", halves())
        .file("assets/minecraft/textures/other/greys.png", png(32, 16, |_, _| [90, 90, 90, 255]))
        .file("assets/minecraft/atlases/blocks.json", json!({ "sources": sources }).to_string());
    let wearers =
        [("stone", "one"), ("dirt", "moved/halves"), ("sand", "right"), ("clay", "block/red_grey")];
    for (block, texture) in wearers {
        pack =
            pack.model(block, json!({ "parent": "block/whole", "textures": { "all": texture } }));
        pack = pack.block(block, json!({ "model": format!("block/{block}") }));
    }
    let table = pack.table();
    assert_eq!(
        wearers.map(|(block, _)| side_texel(&table, block).unwrap()),
        [RED, RED, BLUE, [90, 90, 90, 255]]
    );
}

#[test]
fn a_texture_under_its_name_of_release_0_1_dresses_just_the_blocks_that_wore_it() {
    let game = Pack::default().texture("oak_planks", plain(16, RED));
    let (table, _) = load(&[&game, &Pack::default().texture("oak_sign", plain(16, BLUE))]);
    let texels = ["oak_sign", "oak_wall_sign", "oak_planks"].map(|name| side_texel(&table, name));
    assert_eq!(texels, [Some(BLUE), Some(BLUE), Some(RED)]);
}

#[test]
fn a_block_pack_that_wears_a_name_of_release_0_1_gets_the_texture_that_took_its_place() {
    let former =
        include_str!("../../src/former_names.txt").lines().filter(|line| !line.starts_with('#'));
    let pairs = Vec::from_iter(former.map(|line| Vec::from_iter(line.split([' ', ',']))));
    let pack =
        pairs.iter().fold(Pack::default(), |pack, pair| pack.texture(pair[1], plain(16, RED)));
    let mut table = pack.table();
    let blocks =
        pairs.iter().map(|pair| (format!("old:{}", pair[0]), json!({ "texture": pair[0] })));
    table.load_pack(&json!({ "blocks": Value::from_iter(blocks) }).to_string()).unwrap();
    assert!(pairs.len() > 200);
    for pair in pairs {
        let texture = table.surfaces(table.id(&format!("old:{}", pair[0])).unwrap())[0].texture;
        assert_ne!(table.tiles()[texture as usize], Tile::NONE, "{}", pair[0]);
        assert!(table.texture_names().iter().any(|name| name == pair[1]), "{}", pair[1]);
    }
}

#[test]
fn a_texture_with_holes_moves_a_built_in_shape_to_a_layer_that_can_draw_it() {
    let pack = Pack::default()
        .texture("glass", plain(16, [0, 0, 200, 100]))
        .texture("oak_planks", plain(16, CLEAR));
    let table = pack.table();
    let layers = ["glass", "oak_stairs", "oak_planks"]
        .map(|name| table.traits(table.id(name).unwrap()).layer);
    assert_eq!(layers, [Layer::Translucent, Layer::Cutout, Layer::Opaque]);
}
