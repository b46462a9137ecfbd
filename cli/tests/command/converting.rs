//! `voxrt convert` and `voxrt relight --write`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::{Desk, fixture};

/// The name and the bytes of each file in a folder.
fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = folder.read_dir().unwrap().map(Result::unwrap);
    files.map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap())).collect()
}

fn desk_with_forest() -> Desk {
    let desk = Desk::new();
    for (name, bytes) in files_in(fixture("worlds/forest/region").as_ref()) {
        desk.write(&format!("forest/region/{name}"), bytes);
    }
    desk
}

#[test]
fn terrain_goes_through_every_format_and_says_what_each_loses() {
    let desk = Desk::new();
    let area = ["--area", "-16,0,15,15"];
    let meshed = desk.json(&[&["mesh", "seed:7"], &area[..]].concat());
    let mut input = "seed:7";
    for (output, loses) in [
        ("a.schem", ""),
        ("b.voxrt", ""),
        ("c.litematic", "biome"),
        ("d.nbt", ""),
        ("e.vox", "colour"),
    ] {
        let area = if input == "seed:7" { &area[..] } else { &[] };
        let report = desk.json(&[&["convert", input, output], area].concat());
        assert_eq!(report["blocks"], meshed["blocks"], "{output}");
        assert_eq!(desk.json(&["mesh", output])["blocks"], meshed["blocks"], "{output}");
        assert_eq!(report["lost"][0].is_null(), loses.is_empty(), "{output}: {report}");
        assert!(report["lost"].to_string().contains(loses), "{output}: {report}");
        input = output;
    }
    desk.assert_fails(&["convert", "a.schem", "a.schem"], "it is the input");
    desk.assert_fails(&["convert", "a.schem", "a.png"], "must end in .schem");
    desk.assert_fails(
        &["convert", "a.schem", "b.schem", "--at", "1,2,3"],
        "only for a model that goes",
    );
}

/// The area crosses the border between two parts of the world.
#[test_with::path(../shared/parity/worlds/forest)]
#[test]
fn a_glb_that_is_made_in_parts_has_the_bytes_of_one_that_is_made_at_once() {
    let (desk, forest) = (Desk::new(), fixture("worlds/forest"));
    desk.json(&["convert", &forest, "parts.glb", "--area", "-32,32,31,79"]);
    desk.json(&["mesh", &forest, "-o", "whole.glb", "--area", "-32,32,31,79"]);
    assert!(desk.read("parts.glb") == desk.read("whole.glb"));
    desk.assert_valid_glb("parts.glb");
}

#[test_with::path(../shared/parity/worlds/forest)]
#[test]
fn a_limit_on_memory_suggests_an_area() {
    let (desk, forest) = (Desk::new(), fixture("worlds/forest"));
    desk.assert_fails(&["mesh", &forest, "--memory-limit", "1"], "`--area`");
    desk.json(&["mesh", &forest, "--memory-limit", "1", "--area", "0,32,31,63"]);
}

#[cfg(unix)]
#[test_with::path(../shared/parity/worlds/forest)]
#[test]
fn a_full_disk_changes_no_region_and_the_next_try_repairs_the_light() {
    let desk = desk_with_forest();
    let regions = desk.0.path().join("forest/region");
    let before = files_in(&regions);
    let script = "ulimit -f 100 && exec \"$0\" relight forest --write";
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", script, env!("CARGO_BIN_EXE_voxrt")]).current_dir(&desk.0);
    let output = limited.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("error: cannot write"), "{output:?}");
    assert!(files_in(&regions) == before);

    desk.write("forest/region/.voxrt-draft-1-2-3", "what a kill has left");
    assert_eq!(desk.json(&["relight", "forest", "--write"])["block_mismatches"], 78);
    assert_eq!(desk.json(&["relight", "forest"])["block_mismatches"], 0);
    assert!(files_in(&regions).keys().eq(before.keys()));
}

#[test_with::path(../shared/parity)]
#[test]
fn a_schematic_goes_into_a_world_with_its_light() {
    let desk = desk_with_forest();
    let house = fixture("models/smallhouse1.schem");
    let report = desk.json(&["convert", &house, "forest", "--at", "-8,150,64"]);
    assert_eq!(report["blocks"], 3201);
    let light = desk.json(&["relight", "forest"]);
    assert_eq!([&light["sky_mismatches"], &light["block_mismatches"]], [0, 78]);
}
