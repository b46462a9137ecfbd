//! The native client: building it, playing it, and testing it under Xvfb.

use std::env::consts::OS;
use std::ffi::OsString;
use std::path::PathBuf;
use std::{env, thread};

use anyhow::{Context, Result};
use xshell::cmd;

use crate::tools::Tools;
use crate::{dist_c, hosts, test, test_c, web};

const SOURCE: &str = "examples/c/client";
const BUILD_TOOLS: [&str; 3] = ["cmake", "g++", "make"];
/// A screen with OpenGL, and programs that set its density and press its keys.
const DESKTOP: [&str; 6] =
    ["libgl1", "libgl1-mesa-dri", "libglx-mesa0", "x11-xserver-utils", "xdotool", "xvfb"];
pub const PILLOW: &str = "pillow==13.0.0";
const PYTHON_PACKAGES: [&str; 2] = [PILLOW, "websockets==17.4"];

pub fn play(tools: &Tools, arguments: &[OsString]) -> Result<()> {
    let client = build(tools, "c", &["-DCMAKE_BUILD_TYPE=Release"])?;
    let client = client.context("the client needs the packages that CMake has named above")?;
    // The paths among the arguments count from where the user is.
    let _folder = tools.sh.push_dir(env::current_dir()?);
    Ok(cmd!(tools.sh, "{client} {arguments...}").run()?)
}

pub fn test(tools: &Tools) -> Result<()> {
    let (sh, purpose) = (&tools.sh, "the native client");
    if OS != "linux" {
        return tools.skip("the native client, which is for Linux");
    }
    tools.install_missing(&DESKTOP)?;
    for program in ["c++", "cmake", "make", "xdotool", "xrdb", "Xvfb"] {
        if tools.program(program, &BUILD_TOOLS, purpose)?.is_none() {
            return Ok(());
        }
    }
    let flags = format!("-DCMAKE_CXX_FLAGS=-D_GLIBCXX_ASSERTIONS {}", test_c::WARNINGS.join(" "));
    let Some(client) = build(tools, "c-tested", &[&flags])? else {
        return tools.skip("the native client: its libraries are not installed");
    };
    let Some(python) = hosts::python_with(tools, &PYTHON_PACKAGES, purpose)? else { return Ok(()) };
    let server = test::native_programs(tools)?.join(web::server_file());
    let pytest = cmd!(sh, "{python} -m pytest {SOURCE}/tests").env("VOXRT_CLIENT", client);
    let pytest = pytest.env("VOXRT_PREFIX", dist_c::build(tools)?).env("VOXRT_SERVER", server);
    Ok(pytest.run()?)
}

/// Builds in a folder within `target`, and gives the program, unless its libraries are missing.
fn build(tools: &Tools, folder: &str, options: &[&str]) -> Result<Option<PathBuf>> {
    let (sh, folder) = (&tools.sh, tools.target.join(folder));
    let libraries = sh.read_file(format!("{SOURCE}/debian-packages.txt"))?;
    tools.install_missing(&Vec::from_iter(libraries.lines().chain(BUILD_TOOLS)))?;
    let prefix = dist_c::build(tools)?;
    cmd!(sh, "cmake -S examples/c -B {folder} -DCMAKE_PREFIX_PATH={prefix} {options...}").run()?;
    let jobs = thread::available_parallelism()?.to_string();
    cmd!(sh, "cmake --build {folder} --parallel {jobs}").ignore_stdout().run()?;
    Ok(Some(folder.join("client")).filter(|client| client.exists()))
}
