//! The record of the Rust API in `voxrt/api`, which makes each change of it show in a diff.

use std::collections::BTreeSet;
use std::process::{Command, exit};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::tools::Tools;

const CRATES: [&str; 9] = [
    "voxrt",
    "voxrt-core",
    "voxrt-formats",
    "voxrt-lighting",
    "voxrt-mesher",
    "voxrt-net",
    "voxrt-physics",
    "voxrt-runtime",
    "voxrt-worldgen",
];

/// rustdoc's JSON changes from one version of Rust to the next, so the record is made with this one.
const RUST: &str = env!("CARGO_PKG_RUST_VERSION");

/// Set when cargo runs this program in place of rustdoc.
const AS_RUSTDOC: &str = "VOXRT_AS_RUSTDOC";

/// JSON output is unstable. Unlocking it for all of cargo would rebuild every dependency, so this
/// program stands between cargo and rustdoc, and unlocks it there.
pub fn stand_in_for_rustdoc() -> Result<()> {
    if env::var_os(AS_RUSTDOC).is_some() {
        let mut rustdoc = Command::new("rustdoc");
        rustdoc.args(env::args_os().skip(1)).env("RUSTC_BOOTSTRAP", "1");
        rustdoc.args(["-Zunstable-options", "--output-format=json", "-Dwarnings"]);
        exit(rustdoc.status()?.code().unwrap_or(1));
    }
    Ok(())
}

/// Compares each crate's API with its record, and with `write` records what has changed.
pub fn compare(tools: &Tools, write: bool) -> Result<()> {
    if !cmd!(tools.sh, "rustdoc --version").read()?.starts_with(&format!("rustdoc {RUST}.")) {
        return tools.skip(&format!("the check of the Rust API, which needs Rust {RUST}"));
    }
    let packages = CRATES.into_iter().flat_map(|name| ["--package", name]);
    let document = cmd!(tools.sh, "cargo doc --locked --no-deps --all-features {packages...}");
    document.env("RUSTDOC", env::current_exe()?).env(AS_RUSTDOC, "1").run()?;
    for name in CRATES {
        let json = tools.target.join("doc").join(name.replace('-', "_")).with_extension("json");
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
        let mut lines: Vec<_> =
            api.items().map(ToString::to_string).filter(|line| !is_implied(line)).collect();
        lines.dedup();
        let path = tools.root.join("voxrt/api").join(name).with_extension("txt");
        let record = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let (old, new): (BTreeSet<_>, BTreeSet<_>) =
            (record.lines().collect(), lines.iter().map(String::as_str).collect());
        let (gone, added): (Vec<_>, Vec<_>) =
            (old.difference(&new).collect(), new.difference(&old).collect());
        ensure!(
            write || gone.is_empty(),
            "programs may rely on what {name} no longer has. If users gain by the break, give the \
             upgrade step in CHANGELOG.md and run `cargo xtask api`: {gone:#?}"
        );
        ensure!(write || added.is_empty(), "`cargo xtask api` has yet to record: {added:#?}");
        if old != new {
            fs::write(path, lines.join("\n") + "\n")?;
        }
    }
    Ok(())
}

/// Whether a line follows from another, as a standard trait's method does from its `impl`, or is
/// about a marker that no program on stable Rust can name.
fn is_implied(line: &str) -> bool {
    const METHODS: [&str; 9] =
        ["clone", "cmp", "default", "deserialize", "eq", "fmt", "hash", "partial_cmp", "serialize"];
    const MARKERS: [&str; 3] = ["Freeze", "StructuralPartialEq", "UnsafeUnpin"];
    let path = line.strip_prefix("pub fn ").and_then(|rest| rest.split('(').next());
    let is_method = |name| {
        path.is_some_and(|p| p.ends_with(&format!("::{name}")) || p.contains(&format!("::{name}<")))
    };
    METHODS.into_iter().any(is_method)
        || MARKERS.iter().any(|name| line.contains(&format!("core::marker::{name} for")))
}
