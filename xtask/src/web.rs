//! The browser client: putting its files together, serving it, and testing it.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::npm;
use crate::tools::Tools;

pub fn demo(tools: &Tools, port: u16, options: &[String]) -> Result<()> {
    let (site, server, port) = (site(tools)?, server(tools)?, port.to_string());
    // The seed that the client has when it plays alone, whose spawn looks out on a mountain.
    let has_world = options.iter().any(|option| option.starts_with("--world"));
    let world = (!has_world).then_some("--world=home=seed:395");
    let pasture = (!options.iter().any(|option| option == "--pasture")).then_some("--pasture");
    let has_data = options.iter().any(|option| option.starts_with("--data"));
    let data = (!has_data).then(|| worlds_folder(tools)).transpose()?;
    let data = data.map(|folder| format!("--data={}", folder.display()));
    let serve =
        cmd!(tools.sh, "{server} --port {port} --static {site} {pasture...} {world...} {data...}");
    Ok(serve.args(options).run()?)
}

/// Where the demo saves: outside `target`, which `cargo clean` deletes. What 0.1.0 saved there is
/// moved out.
fn worlds_folder(tools: &Tools) -> Result<PathBuf> {
    let (sh, old) = (&tools.sh, tools.target.join("worlds"));
    let folder = sh.create_dir(tools.root.join("voxrt-worlds"))?;
    let files = if old.is_dir() { sh.read_dir(&old)? } else { Vec::new() };
    for save in files.iter().filter(|file| file.extension().is_some_and(|e| e == "voxrt")) {
        let name = save.file_name().context("a save has no name")?.to_string_lossy();
        if folder.join(&*name).exists() {
            eprintln!("{} stays where `cargo clean` deletes it: its name is taken", save.display());
            continue;
        }
        // The log goes first, as a save without it may lack edits.
        let parts = [format!("{name}-wal"), name.to_string()];
        for part in parts.iter().filter(|part| old.join(part).exists()) {
            sh.copy_file(old.join(part), &folder)?;
        }
        parts.iter().rev().try_for_each(|part| sh.remove_path(old.join(part)))?;
    }
    Ok(folder)
}

/// Checks the examples' types, and plays them in Chromium and Firefox, and through nginx.
pub fn test(tools: &Tools) -> Result<()> {
    let Some(npm) = npm::declare(tools)? else { return Ok(()) };
    for project in ["examples", "examples/resource-pack", "benches/node", "benches/resources"] {
        cmd!(tools.sh, "{npm} exec --no -- tsc --project {project}").run()?;
    }
    let (site, server) = (site(tools)?, crate::test::native_programs(tools)?.join(server_file()));
    let _folder = tools.sh.push_dir("examples/web/tests");
    let (firefox, nginx) = firefox_and_nginx(tools)?;
    let node = npm::node_test(tools, "the browser client")?;
    let node = node.env("VOXRT_FIREFOX", firefox).env("VOXRT_NGINX", nginx);
    Ok(node.env("VOXRT_SITE", site).env("VOXRT_SERVER", server).run()?)
}

/// Their paths. That of one which cannot be installed is empty.
pub fn firefox_and_nginx(tools: &Tools) -> Result<(PathBuf, PathBuf)> {
    // Firefox draws on a display and with the system's OpenGL, which with no GPU is Mesa's.
    let purpose = "the browser client in Firefox";
    let display = tools.program("Xvfb", &["xvfb"], purpose)?;
    let with_mesa = ["firefox-esr", "libegl1", "libgl1", "libgl1-mesa-dri", "libpci3"];
    let firefox = display.and(tools.program("firefox-esr", &with_mesa, purpose)?);
    let purpose = "the browser client behind a proxy";
    let openssl = tools.program("openssl", &["openssl"], purpose)?;
    let nginx = openssl.and(tools.program("nginx", &["nginx-light"], purpose)?);
    Ok((firefox.unwrap_or_default(), nginx.unwrap_or_default()))
}

pub fn bench(tools: &Tools, radii: &[String]) -> Result<()> {
    let purpose = "the browser's benchmark";
    let chromium =
        tools.npm_packages(".", purpose)?.and(tools.program("chromium", &["chromium"], purpose)?);
    let chromium = chromium.context("the browser's benchmark needs Node and Chromium")?;
    let (site, server) = (site(tools)?, server(tools)?);
    let node = cmd!(tools.sh, "node examples/web/tests/bench.js {radii...}");
    let node = node.env("VOXRT_CHROMIUM", chromium);
    Ok(node.env("VOXRT_SITE", site).env("VOXRT_SERVER", server).run()?)
}

/// Fills `target/web` with the client and the package, for any server of static files.
fn site(tools: &Tools) -> Result<PathBuf> {
    npm::build(tools)?;
    let (sh, site) = (&tools.sh, tools.target.join("web"));
    sh.remove_path(&site)?;
    for part in ["index.html", "scenes.html", "style.css", "touch.css", "src"] {
        copy(sh, &tools.root.join("examples/web").join(part), &site)?;
    }
    for sound in sh.read_dir(tools.root.join("examples/sounds/wav"))? {
        copy(sh, &sound, &site.join("sounds"))?;
    }
    for part in ["src", "wasm"] {
        copy(sh, &tools.root.join(npm::PACKAGE).join(part), &site.join("voxrt"))?;
    }
    Ok(site)
}

fn server(tools: &Tools) -> Result<PathBuf> {
    cmd!(tools.sh, "cargo build --locked --release -p voxrt-server --bin voxrt-server").run()?;
    Ok(tools.target.join("release").join(server_file()))
}

pub fn server_file() -> String {
    format!("voxrt-server{EXE_SUFFIX}")
}

/// Copies a file, or a folder and all in it, into a folder.
fn copy(sh: &Shell, from: &Path, into: &Path) -> Result<()> {
    if !from.is_dir() {
        return Ok(sh.copy_file(from, sh.create_dir(into)?)?);
    }
    let into = into.join(from.file_name().context("a folder has no name")?);
    sh.read_dir(from)?.iter().try_for_each(|child| copy(sh, child, &into))
}
