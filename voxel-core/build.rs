//! Compiles the built-in block pack with the crate's own loader, so that a program starts without
//! parsing it.

#![allow(dead_code, unused_imports, reason = "the script needs only part of the modules")]

#[path = "src/blocks/mod.rs"]
mod blocks;
#[path = "src/space/mod.rs"]
mod space;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use blocks::*;
use space::*;

const PACK: &str = "packs/java-26.2";

fn main() {
    println!("cargo::rerun-if-changed={PACK}");
    println!("cargo::rustc-cfg=builtin_pack");
    if let Err(error) = compile() {
        println!("cargo::error={error}");
    }
}

fn compile() -> Result<(), Box<dyn Error>> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(PACK)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    // The order of the files is the order of the ids.
    paths.sort();
    let mut files = Vec::new();
    for path in paths {
        files.push((path.display().to_string(), fs::read_to_string(path)?));
    }
    let files: Vec<(&str, &str)> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
    let mut table = BlockTable::new();
    table.load_pack_texts(&files)?;
    let blob = blob::encode(&table).map_err(|error| error.to_string())?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("java-26.2.blob"), blob)?)
}
