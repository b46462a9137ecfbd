//! `cargo xtask freeze`: what this version leaves in `releases/` for every later one to honour.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::dist_c;
use crate::tools::Tools;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn run(tools: &Tools) -> Result<()> {
    let (sh, folder) = (&tools.sh, tools.root.join("releases").join(VERSION));
    ensure!(
        !folder.exists(),
        "the files of {VERSION} must stay as they are: raise the version first"
    );
    let earlier = sh.read_dir("releases")?;
    sh.create_dir(&folder)?;
    earlier.last().map(|last| sh.copy_file(last.join("program.c"), &folder)).transpose()?;
    dist_c::write_header(tools)?;
    sh.copy_file("ffi/include/voxrt.h", &folder)?;
    let test = cmd!(sh, "cargo test --workspace --all-features --test promises");
    Ok(test.args(["--", "--ignored", "freeze"]).env("VOXRT_FREEZE", &folder).run()?)
}
