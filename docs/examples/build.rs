//! Lists the pages, so that a new one is tested without being named anywhere.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    println!("cargo::rerun-if-changed=..");
    let mut items = String::new();
    for entry in fs::read_dir(&root)?.chain(fs::read_dir(root.join("docs"))?) {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if let Some(name) = name.strip_suffix(".md") {
            let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
            items += &format!("#[doc = include_str!({path:?})]\nmod page_{name} {{}}\n");
        }
    }
    fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("pages.rs"), items)
}
