//! What can be loaded is, and each file that cannot be is reported with its cause.

use crate::*;

/// Loads a pack in which stone shows the model `bad`, and checks that the rest of it works.
fn problems_of(pack: Pack) -> Vec<String> {
    let good = pack.cube("good", "blue").block("dirt", json!({ "model": "block/good" }));
    let (table, problems) = good.load();
    assert_eq!(side_texel(&table, "dirt"), Some(BLUE));
    assert_eq!(table.model(table.id("stone").unwrap()).quads.len(), 6, "stone is never invisible");
    problems
}

fn with_bad_stone() -> Pack {
    Pack::basic().block("stone", json!({ "model": "block/bad" }))
}

#[track_caller]
fn assert_reports(pack: Pack, expected: &[&str]) {
    let problems = problems_of(pack);
    let fits = problems.len() == expected.len()
        && problems.iter().zip(expected).all(|(it, start)| it.starts_with(start));
    assert!(fits, "{problems:#?}");
}

#[test]
fn broken_models() {
    let element = |from: Value, face: Value| json!({ "elements": [{ "from": from, "to": [1, 1, 1], "faces": face }] });
    let far = json!({ "elements": [{ "from": [0, 0, 0], "to": [1, 1, 1], "faces": { "up": { "texture": "#a" } }, "rotation": { "y": 90, "origin": [1e30, 0, 0] } }] });
    for (model, cause) in [
        (json!([]), "it must hold an object"),
        (far, "elements: [0]: rotation: origin: 1e30 is too far from the block"),
        (element(json!([0, 0]), json!({})), "elements: [0]: from: expected a list of 3 numbers"),
        (
            element(json!([0, 0, 99]), json!({})),
            "elements: [0]: from: expected numbers from -16 to 32",
        ),
        (element(json!([0, 0, 0]), json!({ "top": {} })), "elements: [0]: faces: `top` is no side"),
        (
            element(json!([0, 0, 0]), json!({ "up": {} })),
            "elements: [0]: faces: up: `texture` is missing",
        ),
        (
            json!({ "parent": "block/cube_all" }),
            "its parent `minecraft:block/cube_all` is in no pack; is the game's jar below",
        ),
        (
            json!({ "elements": vec![whole_cell("#a"); 700] }),
            "elements: they have more than 4000 faces",
        ),
    ] {
        assert_reports(with_bad_stone().model("bad", model), &[&format!("bad.json: {cause}")]);
    }
    let cut_short = with_bad_stone().asset("models/block", "bad", "json", "{\n\"parent\": ");
    assert_reports(
        cut_short,
        &["bad.json: it is not valid JSON: EOF while parsing a value at line 2"],
    );
    let nested = with_bad_stone().asset("models/block", "bad", "json", "[".repeat(100_000));
    assert_reports(nested, &["bad.json: it is not valid JSON: recursion limit"]);
    assert_reports(
        with_bad_stone(),
        &["stone.json: the model `minecraft:block/bad` is in no pack"],
    );
}

#[test]
fn loops() {
    let parents = with_bad_stone()
        .model("bad", json!({ "parent": "block/worse" }))
        .model("worse", json!({ "parent": "block/bad" }));
    assert_reports(
        parents,
        &[
            "bad.json: its parents form a loop",
            "worse.json: its parent `minecraft:block/bad` is broken",
        ],
    );
    let variables =
        json!({ "parent": "block/whole", "textures": { "all": "#other", "other": "#all" } });
    assert_reports(
        with_bad_stone().model("bad", variables),
        &["bad.json: the texture variable `#all` leads into a loop"],
    );
    let link = |pack: Pack, number: u32| {
        pack.model(&format!("m{number}"), json!({ "parent": format!("block/m{}", number + 1) }))
    };
    let long = (0..500).fold(with_bad_stone().model("bad", json!({ "parent": "block/m0" })), link);
    assert_eq!(problems_of(long)[0], "bad.json: it has over 64 parents");
}

#[test]
fn broken_blockstates() {
    let good = json!({ "model": "block/good" });
    for (blockstate, cause) in [
        (json!({}), "it has neither `variants` nor `multipart`"),
        (json!({ "variants": { "": [] } }), "variants: \"\": it lists no model"),
        (
            json!({ "variants": { "lit": good } }),
            "variants: \"lit\": write each test as `name=value`",
        ),
        (
            json!({ "variants": { "": { "model": "a", "x": 45 } } }),
            "variants: \"\": x: expected 0, 90, 180 or 270",
        ),
        (
            json!({ "variants": { "": { "model": "a", "weight": 0 } } }),
            "variants: \"\": weight: expected a whole number from 1",
        ),
        (
            json!({ "multipart": [{ "when": { "XOR": [] }, "apply": good }] }),
            "multipart: when: only `OR` and `AND`",
        ),
        (
            json!({ "variants": { "": vec![&good; 20_000] } }),
            "variants: \"\": it has more than 16384 tests",
        ),
    ] {
        assert_reports(
            Pack::basic().blockstate("stone", blockstate),
            &[&format!("stone.json: {cause}")],
        );
    }
    let many = Pack::basic()
        .blockstate("stone", json!({ "multipart": vec![json!({ "apply": good }); 700] }));
    assert_reports(many, &[": `stone` keeps its own shape"]);
}

#[test]
fn missing_damaged_and_huge_textures() {
    let wearing = || with_bad_stone().cube("bad", "ruby");
    assert_reports(wearing(), &["bad.json: the texture `minecraft:block/ruby` is in no pack"]);
    for file in [b"GIF89a".to_vec(), Vec::new(), plain(16, RED)[..50].to_vec()] {
        assert_reports(
            wearing().texture("ruby", file),
            &["ruby.png: it is not a PNG file that can be read"],
        );
    }
    let mut lying = plain(16, RED);
    lying[16..24].copy_from_slice([60_000_u32.to_be_bytes(); 2].as_flattened());
    assert_reports(
        wearing().texture("ruby", lying),
        &["ruby.png: it has 60000×60000 pixels, and the limit is"],
    );

    let wide = wearing().texture("ruby", png(2048, 2, |_, _| RED));
    assert_eq!(side_texel(&wide.load().0, "stone"), Some(RED));
    assert_reports(wide, &["ruby.png: it is too large at 2048×2, and was scaled down"]);

    let strip = || wearing().texture("ruby", png(16, 40, |_, y| if y < 16 { RED } else { BLUE }));
    let uneven = strip().options("ruby", json!({ "animation": {} }));
    assert_eq!(side_texel(&uneven.load().0, "stone"), Some(RED));
    assert_reports(uneven, &["ruby.png.mcmeta: its image of 16×40 is no whole number of frames"]);
    assert_reports(
        strip().options("ruby", json!({ "animation": { "frametime": 0 } })),
        &["ruby.png.mcmeta: animation: frametime: expected"],
    );
}

#[test]
fn a_file_that_inflates_past_its_limit_is_not_read() {
    let bomb = Pack::basic().asset("models/block", "bomb", "json", vec![b' '; 5 << 20]).zipped("");
    let report = BlockTable::builtin().load_resources([&bomb]).unwrap();
    assert_eq!(report.problems[0].cause, "it is larger than the limit of 4 MiB");
}

#[test]
fn what_is_no_pack_is_an_error_that_changes_nothing() {
    let mut world = Pack::basic().world();
    let table = world.blocks().clone();
    let holding = |path| Pack::default().file(path, "").zipped("");
    let zip = Pack::basic().zipped("");
    for (bytes, cause) in [
        (b"hello".to_vec(), "it is no zip file"),
        (zip[..zip.len() / 2].to_vec(), "it is no zip file, or is cut short"),
        (holding("World/level.dat"), "it is a world"),
        (holding("manifest.json"), "may be for Bedrock Edition"),
        (holding("pack.zip"), "unpack it first"),
    ] {
        let error = world.load_resources([&bytes]).unwrap_err().to_string();
        assert!(
            error.starts_with("pack 1 is not a resource pack") && error.contains(cause),
            "{error}"
        );
    }
    assert!(
        world
            .load_resources([OUR_PACK, "nowhere.zip"])
            .unwrap_err()
            .to_string()
            .starts_with("cannot read nowhere.zip")
    );
    assert!(std::sync::Arc::ptr_eq(world.blocks(), &table));

    // Some mods have no assets, which must not keep the others from loading.
    let report = world.load_resources([&zip, &holding("Mod.class")]).unwrap();
    assert_eq!(report.problems[0].to_string(), "pack 2: it has no folder `assets`");
}

#[test]
fn a_pack_for_a_version_before_the_flattening_says_so() {
    let (_, problems) =
        Pack::default().file("assets/minecraft/textures/blocks/stone.png", plain(16, RED)).load();
    assert_eq!(
        problems,
        [": the pack is for version 1.12 or older, whose textures had other names"]
    );
}
