//! Worlds in a zip.

use std::io::{Cursor, Write};

use voxrt_core::BlockTable;
use voxrt_formats::{ImportError, ImportOptions, JavaReader, JavaWorld, RelightOptions};
use zip::write::SimpleFileOptions;

use crate::build::*;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn first_block(zip: &[u8], dimension: Option<&str>) -> Result<String, ImportError> {
    let (mut table, mut options) = (BlockTable::builtin(), ImportOptions::default());
    options.java.dimension = dimension.map(String::from);
    Ok(name_at(&JavaWorld::open(zip, &mut table, &options)?, &table, [0; 3]))
}

/// Has the central directory claim another size for every file.
fn claiming(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    for start in 0..zip.len() - 28 {
        if zip[start..].starts_with(b"PK\x01\x02") {
            zip[start + 24..][..4].copy_from_slice(&size.to_le_bytes());
        }
    }
    zip
}

#[test]
fn a_world_is_found_however_a_tool_has_zipped_it() {
    let stone = region_of("stone");
    for name in [
        "r.0.0.mca",
        "region/r.0.0.mca",
        "My Wörld/region/r.0.0.mca",
        "./map v2/saves/World/REGION/R.0.0.MCA",
        "World\\region\\r.0.0.mca",
        "/World/dimensions/minecraft/overworld/region/r.0.0.mca",
    ] {
        let litter = "__MACOSX/World/region/._r.0.0.mca";
        let zip = zipped(&[("README.txt", b"Enjoy"), (litter, b"metadata"), (name, &stone)]);
        assert_eq!(first_block(&zip, None).unwrap(), "stone", "{name}");
    }
}

#[test]
fn a_zipped_server_has_its_dimensions_and_its_oversized_chunks() {
    let zip = zipped(&[
        ("server/world/region/r.0.0.mca", &raw_region(&[([0, 0], 130, Vec::new())])),
        ("server/world/region/c.0.0.mcc", &compress(2, &encode(&solid([0, 0], "stone")))),
        ("server/world_nether/DIM-1/region/r.0.0.mca", &region_of("netherrack")),
        ("server/world_the_end/DIM1/region/r.0.0.mca", &region_of("end_stone")),
    ]);
    let found = [None, Some("nether"), Some("end")].map(|name| first_block(&zip, name).unwrap());
    assert_eq!(found, ["stone", "netherrack", "end_stone"]);
}

#[test]
fn a_zip_that_is_no_one_world_says_what_it_is() {
    let stone = region_of("stone");
    let two = zipped(&[("Day/region/r.0.0.mca", &stone), ("Night/region/r.0.0.mca", &stone)]);
    assert_fails(first_block(&two, None), "holds 2 worlds; choose one, such as: Day, Night");
    assert_fails(first_block(&two[..two.len() - 30], None), "zip is cut short or corrupt");
    let bedrock = zipped(&[("level.dat", b""), ("db/CURRENT", b"")]);
    assert_fails(first_block(&bedrock, None), "Bedrock Edition");
    assert_fails(first_block(&zipped(&[("pack.mcmeta", b"{}")]), None), "resource pack");
    assert_fails(first_block(&zipped(&[]), None), "is not a Java world");
}

#[test]
fn bombs_and_paths_that_leave_the_zip_are_refused() {
    let stone = region_of("stone");
    let leaving = zipped(&[("World/../../region/r.0.0.mca", &stone)]);
    assert_fails(first_block(&leaving, None), "a path that leaves it");
    assert_fails(first_block(&zipped(&[(&"a/".repeat(40), b"")]), None), "over 32 parts");

    let zip = zipped(&[("region/r.0.0.mca", &stone)]);
    assert_fails(first_block(&claiming(zip.clone(), 1 << 30), None), "over 200 times its size");
    assert_fails(first_block(&claiming(zip, 9000), None), "r.0.0.mca");
}

#[test]
fn a_zip_is_never_written_to() {
    let java =
        JavaReader::open(&zipped(&[("region/r.0.0.mca", &region_of("stone"))]), None).unwrap();
    let mut options = RelightOptions::default();
    assert_eq!(java.relight(&options).unwrap().chunks, 1);
    options.write = true;
    assert_fails(java.relight(&options), "unpack it first");
}
