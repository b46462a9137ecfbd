//! `cargo xtask freeze`: what this version leaves in `releases/` for every later one to honour.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::tools::Tools;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn run(tools: &Tools) -> Result<()> {
    let (sh, folder) = (&tools.sh, tools.root.join("releases").join(VERSION));
    ensure!(
        !folder.exists(),
        "the files of {VERSION} must stay as they are: raise the version first"
    );

    sh.create_dir(&folder)?;

    let test = cmd!(sh, "cargo test --workspace --all-features --test promises");
    Ok(test.args(["--", "--ignored", "freeze"]).env("VOXRT_FREEZE", &folder).run()?)
}
