//! The npm package: its WebAssembly, its types, its tarball and its tests.

use std::path::PathBuf;

use anyhow::Result;
use xshell::cmd;

use crate::tools::Tools;
use crate::wasm;

pub const PACKAGE: &str = "bindings/npm";

/// Installs what the storage for Node needs, which may mean compiling SQLite.
pub fn install_node_example(tools: &Tools) -> Result<()> {
    tools.npm_packages("examples/node", "the storage for Node").map(drop)
}

/// Completes the package's folder, so that a page can load it. It needs no Node.
pub fn build(tools: &Tools) -> Result<()> {
    crate::generate::javascript(tools)?;
    wasm::build(tools, "voxrt-ffi")?;
    wasm::build(tools, "voxrt-wasm-resources")?;
    let built = wasm::build(tools, "voxrt-wasm-files")?;
    let folder = tools.root.join(PACKAGE).join("wasm");
    wasm::bind(&built.join("voxrt.wasm"), "voxrt", &folder)?;
    wasm::bind(&built.join("voxrt_wasm_resources.wasm"), "resources", &folder)?;
    wasm::bind(&built.join("voxrt_wasm_files.wasm"), "files", &folder)
}

/// Builds the package, checks its types and writes its declarations. Gives the path of `npm`, or
/// `None` if there is no Node.
pub fn declare(tools: &Tools) -> Result<Option<PathBuf>> {
    let Some(npm) = tools.npm_packages(".", "the npm package")? else { return Ok(None) };
    build(tools)?;
    tools.sh.remove_path(tools.root.join(PACKAGE).join("types"))?;
    cmd!(tools.sh, "{npm} exec --no -- tsc --project {PACKAGE}").run()?;
    Ok(Some(npm))
}

/// Leaves the tarball in `target/dist`, and gives its path, or `None` if there is no Node.
pub fn dist(tools: &Tools) -> Result<Option<PathBuf>> {
    let Some(npm) = declare(tools)? else { return Ok(None) };
    let (sh, dist) = (&tools.sh, tools.sh.create_dir(tools.target.join("dist"))?);
    let _folder = sh.push_dir(PACKAGE);
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        sh.copy_file(tools.root.join(licence), licence)?;
    }
    let name = cmd!(sh, "{npm} pack --loglevel=error --pack-destination {dist}").read()?;
    println!("npm package: {}", dist.join(&name).display());
    Ok(Some(dist.join(name)))
}

/// Installs the tarball as a user would, and runs the package's tests against it.
pub fn test(tools: &Tools) -> Result<()> {
    let Some(tarball) = dist(tools)? else { return Ok(()) };
    let (sh, native) = (&tools.sh, tools.target.join("native.json"));
    let programs = crate::test::native_programs(tools)?;
    sh.cmd(programs.join("examples/native")).arg(&native).run()?;
    let npm = which::which("npm")?;
    install_node_example(tools)?;
    tools.npm_packages("bindings/tests/older-vite", "the tests with Vite 6 and 7")?;
    cmd!(sh, "{npm} exec --no -- tsc --project examples/node").run()?;
    let _folder = sh.push_dir("bindings/tests");
    sh.remove_path("node_modules")?;
    let quietly = ["--no-save", "--no-audit", "--no-fund", "--offline", "--loglevel=error"];
    cmd!(sh, "{npm} install {quietly...} {tarball}").run()?;
    let node = node_test(tools, "the npm package in a browser")?;
    let node = node.env("VOXRT_SERVER", programs.join(crate::web::server_file()));
    Ok(node.env("VOXRT_NATIVE", native).env("VOXRT_TARBALL", tarball).run()?)
}

/// Runs the `*.test.js` files under the shell's folder, and tells them where Chromium is.
pub fn node_test<'a>(tools: &'a Tools, purpose: &str) -> Result<xshell::Cmd<'a>> {
    let chromium = tools.program("chromium", &["chromium"], purpose)?.unwrap_or_default();
    let mut files = tools.sh.read_dir(".")?;
    files.retain(|file| file.to_string_lossy().ends_with(".test.js"));
    let node = cmd!(tools.sh, "node --test --test-concurrency=1 --test-reporter=spec {files...}");
    Ok(node.env("VOXRT_CHROMIUM", chromium))
}
