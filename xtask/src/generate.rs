//! `cargo xtask generate`: what is made from the description of the boundary.

use anyhow::Result;
use voxrt_generator::{Boundary, Language};
use xshell::cmd;

use crate::npm::PACKAGE;
use crate::tools::Tools;

pub fn all(tools: &Tools) -> Result<()> {
    cmd!(tools.sh, "cargo run --quiet --package voxrt-declarations").run()?;
    javascript(tools)
}

/// Only what is committed can be stale. The rest is made by each build.
pub fn check(tools: &Tools) -> Result<()> {
    Ok(cmd!(tools.sh, "cargo run --quiet --locked --package voxrt-declarations -- --check")
        .run()?)
}

pub fn javascript(tools: &Tools) -> Result<()> {
    let folder = tools.root.join(PACKAGE).join("src/generated");
    for (name, text) in Boundary::read(&tools.root.join("ffi"), Language::JavaScript)?.javascript()
    {
        tools.sh.write_file(folder.join(name), text)?;
    }
    Ok(())
}
