//! The option `--resources`, with each kind of pack and of input.

use fastnbt::{ByteArray, nbt};
use serde_json::json;
use voxrt::formats::SaveFile;
use voxrt::{SavedName, World};

use crate::Desk;
use crate::made_up::{chunk, region};
use crate::packs::{BLUE, Pack, RED, example_pack, is_blue, is_red};
use crate::textured_glb::Glb;

/// Draws into `p.png`, and exports into `m.glb`.
const OUTPUTS: [&str; 6] = ["--picture", "p.png", "--pixels", "64", "-o", "m.glb"];

#[test]
fn a_mods_jar_gives_its_block_its_looks_in_every_kind_of_input() {
    let desk = Desk::new();
    Pack::of_ruby(|_, _| RED).write_zip(&desk, "mod.jar");
    desk.write("r.0.0.mca", region(&[chunk(0, "mod:ruby")]));
    let schematic = nbt!({
        "Version": 2, "DataVersion": 3700, "Width": 1i16, "Height": 1i16, "Length": 1i16,
        "Palette": { "mod:ruby": 0 }, "BlockData": ByteArray::new(vec![0]),
    });
    desk.write("ruby.schem", fastnbt::to_bytes(&schematic).unwrap());
    let mut world = World::new();
    world.set_block([0, 0, 0], SavedName("mod:ruby")).unwrap();
    world.save(&mut SaveFile::create(desk.0.path().join("w.voxrt")).unwrap()).unwrap();
    desk.write("blocks.json", r#"{ "blocks": { "mod:ruby": { "emission": 9 } } }"#);

    let inputs: [&[&str]; 5] = [
        &["r.0.0.mca"],
        &["ruby.schem"],
        &["w.voxrt"],
        &["block:mod:ruby"],
        &["block:mod:ruby", "--blocks", "blocks.json"],
    ];
    for input in inputs {
        let found = desk.json(&[&["mesh", "--resources", "mod.jar"], input, &OUTPUTS].concat());
        assert_eq!(found["resource_problems"], json!([]));
        assert!(desk.share("p.png", is_red) > 0.005, "{input:?}");
        assert_eq!(Glb::parse(&desk.read("m.glb")).json["images"][0]["name"], "mod:block/ruby");
    }
    desk.assert_fails(&["mesh", "block:mod:rubi", "--resources", "mod.jar"], "mod:rubi");
    desk.assert_fails(&["mesh", "block:stne", "--resources", &example_pack()], "did you mean");
    desk.assert_fails(&["mesh", "block:stone[a=b]", "--resources", &example_pack()], "`a`");
}

#[test]
fn the_last_pack_wins_whether_it_is_a_zip_or_a_folder() {
    let desk = Desk::new();
    Pack::of_ruby(|_, _| RED).write_zip(&desk, "red.zip");
    Pack::of_ruby(|_, _| BLUE).write_folder(&desk, "blue");
    let shown = |lower, upper| {
        let stack = ["mesh", "block:mod:ruby", "--resources", lower, "--resources", upper];
        desk.json(&[stack, OUTPUTS].concat());
        [is_red, is_blue].map(|test| desk.share("p.png", test) > 0.0)
    };
    assert_eq!(shown("blue", "red.zip"), [true, false]);
    assert_eq!(shown("red.zip", "blue"), [false, true]);
}

#[test]
fn problems_are_all_in_the_json_and_the_first_few_are_printed() {
    let desk = Desk::new();
    for number in 0..8 {
        desk.write(&format!("pack/assets/mod/blockstates/b{number}.json"), "{");
    }
    let arguments = ["mesh", "block:stone", "--resources", "pack"];
    let problems = desk.json(&arguments)["resource_problems"].take();
    assert_eq!(problems.as_array().unwrap().len(), 8);
    assert_eq!(problems[7]["pack"], "pack");
    assert_eq!(problems[7]["file"], "assets/mod/blockstates/b7.json");

    let run = desk.run(&arguments);
    let cause = problems[0]["cause"].as_str().unwrap();
    assert!(run.err.contains(&format!("warning: pack: assets/mod/blockstates/b0.json: {cause}")));
    assert!(run.is_success && run.err.contains("8 problems") && !run.err.contains("b7.json"));
    assert_eq!(desk.json(&["mesh", "block:stone"])["resource_problems"], json!([]));
}

#[test]
fn a_pack_that_cannot_be_opened_is_an_error_before_any_work() {
    let desk = Desk::new();
    desk.write("cat.gif", "GIF89a");
    for (pack, words) in [("nowhere", "cannot read nowhere"), ("cat.gif", "is not a resource pack")]
    {
        let run = desk.run(&[&["mesh", "seed:1", "--resources", pack][..], &OUTPUTS].concat());
        assert!(!run.is_success && run.err.starts_with("error: "), "{}", run.err);
        assert!(run.err.contains(words), "{}", run.err);
    }
    assert_eq!(std::fs::read_dir(&desk.0).unwrap().count(), 1);
}
