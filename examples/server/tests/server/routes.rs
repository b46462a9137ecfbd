//! The server over HTTP.

use std::fs;

use serde_json::Value;
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::*;

fn json(server: &Process, path: &str) -> Value {
    serde_json::from_slice(&server.get(path).1).unwrap()
}

#[test]
fn the_manifest_is_true_and_the_catalog_pages() {
    let data = tempfile::tempdir().unwrap();
    let packages = data.path().join("packages");
    fs::create_dir_all(packages.join("zinc")).unwrap();
    fs::write(packages.join("zinc/Pack.JSON"), "\u{feff}{ \"blocks\": { \"zinc\": {} } }\r\n")
        .unwrap();
    fs::write(packages.join("zinc/run.js"), "alert(1)").unwrap();
    let server = Process::start(data.path(), &["--packages", packages.to_str().unwrap()]);
    let manifest = json(&server, "/api/manifest");
    let packages = manifest["packages"].as_array().unwrap();
    let files: Vec<_> = packages.iter().flat_map(|p| p["files"].as_array().unwrap()).collect();
    let kinds: Vec<_> = files.iter().map(|file| &file["kind"]).collect();
    assert_eq!(kinds, ["pack", "shader", "sound", "texture", "texture", "pack"]);
    for file in files {
        let (_, bytes) = server.get(file["url"].as_str().unwrap());
        assert!(
            file["size"] == bytes.len() && file["sha256"] == hex::encode(Sha256::digest(&bytes))
        );
    }
    assert_eq!(server.get("/packages/zinc/run.js").0, 404);

    let total = BLOCKS.len() + 3;
    let page = json(&server, &format!("/api/catalog?offset={}&limit=9", total - 3));
    let names: Vec<_> = page["blocks"].as_array().unwrap().iter().map(|b| &b["name"]).collect();
    assert!(page["total"] == total && names == ["trampoline", "launch_pad", "zinc"], "{page}");
    assert_eq!(server.get("/api/catalog?limit=1001").0, 400);
    let chosen = json(&server, &format!("/api/catalog?ids={},0,%20{}", total - 1, total - 3));
    let names: Vec<_> = chosen["blocks"].as_array().unwrap().iter().map(|b| &b["name"]).collect();
    assert_eq!(names, ["zinc", "air", "trampoline"]);
    for query in ["stone", "-1", &total.to_string(), "1&limit=5", &"1,".repeat(1001)] {
        let (status, words) = server.get(&format!("/api/catalog?ids={query}"));
        assert!(status == 400 && String::from_utf8(words).unwrap().contains("`ids`"), "{query}");
    }
    assert_eq!(server.get("/health"), (200, b"ok\n".into()));
    assert!(String::from_utf8(server.get("/metrics").1).unwrap().contains("\nvoxrt_players 0\n"));
}

#[test]
fn a_resource_pack_in_a_package_is_checked_at_the_start() {
    let data = tempfile::tempdir().unwrap();
    let packages = data.path().join("packages");
    fs::create_dir_all(packages.join("zinc")).unwrap();
    let arguments = ["--packages", packages.to_str().unwrap()];
    let write_zip = |only_file: &str| {
        let mut zip = ZipWriter::new(fs::File::create(packages.join("zinc/looks.zip")).unwrap());
        zip.start_file(only_file, SimpleFileOptions::default()).unwrap();
        zip.finish().unwrap();
    };
    write_zip("level.dat");
    let said = refusal(data.path(), &arguments);
    assert!(said.contains("zinc/looks.zip is not a resource pack: it is a world"), "{said}");

    write_zip("assets/minecraft/textures/block/empty.png");
    let server = Process::start(data.path(), &arguments);
    assert_eq!(json(&server, "/api/manifest")["packages"][1]["files"][0]["kind"], "resources");
    let log = fs::read_to_string(data.path().join("log")).unwrap();
    assert!(log.contains("zinc/looks.zip: assets/minecraft/textures/block/empty.png: "), "{log}");
}

#[test]
fn each_mistake_in_a_package_is_named_with_its_file() {
    let data = tempfile::tempdir().unwrap();
    let packages = data.path().join("packages");
    fs::create_dir_all(packages.join("zinc/sounds")).unwrap();
    let arguments = ["--packages", packages.to_str().unwrap()];
    for file in ["stray.json", "zinc/top.png", "zinc/shine.glsl", "zinc/zinc.wav"] {
        fs::write(packages.join(file), "something else").unwrap();
    }
    drop(Process::start(data.path(), &arguments));
    let log = log(data.path());
    let lines = [
        "stray.json is left out: each package must be a folder",
        "sounds is left out: a package holds only plain files",
        "zinc/top.png: ",
        "zinc/shine.glsl: it defines no function",
        "zinc/zinc.wav: it is no WAV or Ogg file",
    ];
    assert!(lines.iter().all(|line| log.contains(line)) && !log.contains("trampoline"), "{log}");

    fs::write(packages.join("zinc/pack.json"), r#"{ "blocks": { "zinc": { "bounze": 1 } } }"#)
        .unwrap();
    let said = refusal(data.path(), &arguments);
    assert!(said.contains("zinc/pack.json:1: blocks.zinc.bounze: unknown key"), "{said}");
}

#[test]
fn no_route_serves_a_file_outside_its_folder() {
    let data = tempfile::tempdir().unwrap();
    let (site, secret) = (data.path().join("site"), data.path().join("secret.json"));
    fs::create_dir_all(site.join("inner")).unwrap();
    fs::write(site.join("index.html"), "home").unwrap();
    fs::write(&secret, "{}").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(&secret, site.join("inner/link.json")).unwrap();
    let site = site.to_str().unwrap();
    let server = Process::start(data.path(), &["--static", site, "--packages", site]);
    assert_eq!(server.get("/"), (200, b"home".into()));
    let absolute = format!("/{}", secret.display());
    let paths = [
        "/../secret.json",
        "/%2e%2e/secret.json",
        "/inner/..%2f..%2fsecret.json",
        "/inner/link.json",
        "/packages/inner/link.json",
        "/packages/trampoline/..%2f..%2fsecret.json",
        "/a%00b",
        &absolute,
    ];
    assert_eq!(paths.map(|path| server.get(path).0), [404; 8]);
}

#[test]
fn no_save_is_served_and_asking_for_one_leaves_its_lock() {
    let site = tempfile::tempdir().unwrap();
    let (data, root) = (site.path().join("voxrt-worlds"), site.path().to_str().unwrap());
    fs::create_dir_all(&data).unwrap();
    fs::create_dir_all(site.path().join(".git")).unwrap();
    fs::write(site.path().join(".git/config"), "secret").unwrap();
    fs::write(site.path().join("index.html"), "home").unwrap();
    let server = Process::start(&data, &["--static", root]);
    fs::copy(data.join("world.voxrt"), site.path().join("backup.db")).unwrap();
    let paths = ["/voxrt-worlds/world.voxrt", "/voxrt-worlds/log", "/backup.db", "/.git/config"];
    assert_eq!(paths.map(|path| server.get(path).0), [404; 4]);
    assert_eq!(server.get("/").0, 200);
    assert!(refusal(&data, &[]).contains("another program has it open"));
}
