//! Inputs that need no data from the game.

use fastnbt::{Value, nbt};
use voxrt::SavedName;
use voxrt::formats::SaveFile;
use voxrt::terrain::Terrain;
use voxrt::{Base, BlockBox, World};

use crate::packs::example_pack;
use crate::{Desk, root};

/// A region whose chunks lie along x, each stored as it is given.
pub fn region(chunks: &[Vec<u8>]) -> Vec<u8> {
    let mut file = vec![0; 8192];
    for (slot, chunk) in chunks.iter().enumerate() {
        file[slot * 4..][..4].copy_from_slice(&[0, 0, slot as u8 + 2, 1]);
        file.extend([&(chunk.len() as u32 + 1).to_be_bytes()[..], &[3], chunk].concat());
        file.resize(file.len().next_multiple_of(4096), 0);
    }
    file
}

pub fn chunk(x: i32, block: &str) -> Vec<u8> {
    let sections: Vec<Value> =
        vec![nbt!({ "Y": 0i8, "block_states": { "palette": [{ "Name": block }] } })];
    let chunk =
        nbt!({ "DataVersion": 3700, "Status": "full", "xPos": x, "zPos": 0, "sections": sections });
    fastnbt::to_bytes(&chunk).unwrap()
}

#[test]
fn a_damaged_chunk_and_an_unknown_block_are_reported_while_the_rest_loads() {
    let desk = Desk::new();
    desk.write("r.0.0.mca", region(&[chunk(0, "stone"), vec![10, 0, 0, 99], chunk(2, "mod:ruby")]));
    let found = desk.json(&["mesh", "r.0.0.mca"]);
    assert_eq!(found["blocks"], 8192);
    assert_eq!(found["unknown_blocks"][0], "mod:ruby");
    assert!(found["skipped_chunks"][0].as_str().unwrap().starts_with("chunk (1, 0) in r.0.0.mca"));
    let run = desk.run(&["slice", "r.0.0.mca", "--y", "3"]);
    assert!(run.err.contains("chunk (1, 0)") && run.out.contains("m mod:ruby"));
}

#[test]
fn a_depth_camera_sees_a_wall_on_its_left() {
    let desk = Desk::new();
    desk.write("r.0.0.mca", region(&[chunk(0, "stone")]));
    let arguments = ["depth", "r.0.0.mca", "--eye", "0,8,-4"];
    let row = &desk.json(&arguments)["distances"][10];
    assert!((row[39].as_f64().unwrap() - 4.0).abs() < 0.01 && row[40].is_null());
    assert!(desk.run(&arguments).out.starts_with("###"));
    desk.assert_fails(&["depth", "r.0.0.mca", "--eye", "0,8"], "three numbers");
    desk.assert_fails(&["depth", "r.0.0.mca", "--eye", "0,8,0", "--reach", "1e9"], "reach");
}

#[test]
fn bad_input_fails_with_its_cause() {
    let desk = Desk::new();
    desk.write("old/region/r.0.0.mcr", "");
    desk.write("cat.gif", "GIF89a");
    desk.write("pack.json", "{\n\"blocks\": { \"a\": { \"emision\": 1 } } }");
    desk.assert_fails(&["mesh", "old"], "older than Minecraft 1.2");
    desk.assert_fails(&["mesh", "cat.gif"], "this is not a world, a schematic or a .vox file");
    desk.assert_fails(&["relight", "nowhere"], "cannot read nowhere");
    desk.assert_fails(&["mesh", "seed:many"], "not `many`");
    desk.assert_fails(&["mesh", "seed:1", "--area", "0,0,99999,99999"], "at most");
    desk.assert_fails(&["mesh", "block:stne"], "did you mean `stone`");
    desk.assert_fails(&["mesh", "block:a", "--blocks", "pack.json"], "pack.json:2");
    desk.assert_fails(&["mesh", "block:stone", "-o", "no/such.glb"], "cannot write no/such.glb");
    desk.assert_fails(&["slice", "block:stone", "--y", "2147483647"], "2147483647");
    desk.assert_fails(&["replay", "."], "blocks.json");
    assert!(desk.run(&["mesh", "cat.gif", "--json"]).out.starts_with(r#"{"error":"this is not"#));
}

#[test]
fn an_output_never_replaces_another_kind_of_file_and_no_option_is_ignored() {
    let (desk, region) = (Desk::new(), region(&[chunk(0, "stone")]));
    desk.write("r.0.0.mca", &region);
    desk.write("misnamed.glb", &region);
    desk.assert_fails(&["mesh", "r.0.0.mca", "-o", "r.0.0.mca"], "must end in .glb");
    desk.assert_fails(&["mesh", "r.0.0.mca", "--picture", "./r.0.0.mca"], "must end in .png");
    desk.assert_fails(&["mesh", "misnamed.glb", "-o", "misnamed.glb"], "that is not a .glb");
    desk.assert_fails(&["mesh", "r.0.0.mca", "-o", "m.obj"], "must end in .glb");
    for name in ["r.0.0.mca", "misnamed.glb"] {
        assert!(std::fs::read(desk.0.path().join(name)).unwrap() == region);
    }
    assert_eq!(std::fs::read_dir(&desk.0).unwrap().count(), 2);
    (0..2).for_each(|_| _ = desk.json(&["mesh", "r.0.0.mca", "-o", "M.GLB"]));

    desk.assert_fails(&["mesh", "seed:1", "--dimension", "nether"], "only a Java world has");
    desk.assert_fails(&["mesh", "block:stone", "--area", "0,0,1,1"], "only a world has an --area");
    desk.assert_fails(&["mesh", "block:stone", "--yaw", "3"], "--picture");
}

#[test]
fn generated_terrain_has_one_hash_for_a_seed_and_exports_a_valid_file() {
    let desk = Desk::new();
    let hash = |more: &[&str]| {
        desk.json(&[&["mesh", "--area", "-32,-32,31,31"], more].concat())["mesh_hash"].clone()
    };
    let first = hash(&["seed:7", "-o", "terrain.glb"]);
    assert_eq!(hash(&["seed:7", "--simd", "off", "--threads", "1"]), first);
    assert_ne!(hash(&["seed:-7"]), first);
    desk.assert_valid_glb("terrain.glb");
}

#[test]
fn the_biomes_of_generated_terrain_fray_by_its_seed() {
    let hash_with = |biome_seed| {
        let mut world = World::new();
        world.set_biome_seed(biome_seed);
        let terrain = Terrain::new(7, world.blocks()).unwrap();
        for pos in BlockBox::new([0, -64, -32], [31, 319, -1]).sections() {
            world.load_section(pos, terrain.section(pos)).unwrap();
        }
        world.update().unwrap();
        format!("{:016x}", world.take_meshes().map(|mesh| mesh.digest()).fold(0, u64::wrapping_add))
    };
    let found = Desk::new().json(&["mesh", "seed:7", "--area", "0,-32,31,-1"]);
    assert_eq!(found["mesh_hash"], hash_with(7));
    assert_ne!(found["mesh_hash"], hash_with(8));
}

#[test]
fn a_world_with_nothing_in_it_exports_a_valid_file_and_a_picture() {
    let desk = Desk::new();
    let found =
        desk.json(&["mesh", "block:air", "--top", "-9", "-o", "e.glb", "--picture", "e.png"]);
    assert_eq!((&found["blocks"], &found["quads"]), (&0.into(), &0.into()));
    assert_eq!(desk.share("e.png", |[r, ..]| r > 100), 0.0);
    desk.assert_valid_glb("e.glb");
}

#[test]
fn a_slice_shows_light_falling_off_from_a_torch() {
    let found =
        Desk::new().json(&["slice", "block:torch", "--y", "0", "--light", "--area", "-3,0,3,1"]);
    assert_eq!(found["rows"], serde_json::json!(["bcdedcb", "abcdcba"]));
}

#[test]
fn the_packs_and_the_command_of_the_manual_show_a_glowing_block() {
    let page = std::fs::read_to_string(root().join("docs/block-packs.md")).unwrap();
    let blocks = |kind| page.split(kind).skip(1).map(|rest| rest.split("```").next().unwrap());
    let (desk, packs) = (Desk::new(), Vec::from_iter(blocks("```json")));
    desk.write("jelly.json", packs[0]);
    desk.write("lamps.json", packs[1]);
    desk.json(&Vec::from_iter(blocks("```sh").next().unwrap().split_whitespace().skip(1)));
    assert!(desk.share("jelly.png", |[r, g, b]| r > 200 && b > 150 && g < r - 60) > 0.01);
    desk.json(&["mesh", "block:ruby_lamp[lit=true]", "--blocks", "lamps.json"]);
    desk.write("rules.json", packs[2]);
    desk.json(&["mesh", "block:wall_lamp[facing=east]", "--blocks", "rules.json"]);
}

#[test]
fn the_commands_of_the_manual_run() {
    let page = std::fs::read_to_string(root().join("docs/command.md")).unwrap();
    let lines = Vec::from_iter(page.lines().filter_map(|line| line.strip_prefix("voxrt ")));
    assert!(!lines.is_empty());
    let pack = example_pack();
    for line in lines {
        let in_place = |word| if word == "examples/resource-pack/pack" { &*pack } else { word };
        Desk::new().json(&Vec::from_iter(line.split_whitespace().map(in_place)));
    }
}

#[test]
fn a_save_shows_its_edits_over_its_terrain() {
    let desk = Desk::new();
    let path = desk.0.path().join("w.voxrt");
    let mut world = World::open(SaveFile::create(&path).unwrap(), Base::seed(7)).unwrap();
    world.add_viewer([900.0, 300.0, 0.0], voxrt::View::new(2)).unwrap();
    world.update().unwrap();
    let ruby = world.resolve_block(SavedName("mod:ruby")).unwrap();
    world.set_block([900, 300, 0], ruby).unwrap();
    world.close().unwrap();

    let found = desk.json(&["mesh", "w.voxrt"]);
    assert_eq!(found["sections"], (16 * 16 + 1) * 24);
    assert_eq!(found["unknown_blocks"][0], "mod:ruby");
    let blocks =
        |input, area| desk.json(&["mesh", input, "--area", area])["blocks"].as_u64().unwrap();
    assert_eq!(blocks("w.voxrt", "900,0,900,0"), blocks("seed:7", "900,0,900,0") + 1);
    assert_eq!(blocks("w.voxrt", "0,0,0,0"), blocks("seed:7", "0,0,0,0"));
    desk.write("cut.voxrt", &std::fs::read(path).unwrap()[..5000]);
    desk.assert_fails(&["mesh", "cut.voxrt"], "damaged");
}
