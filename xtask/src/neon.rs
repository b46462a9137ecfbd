//! `cargo xtask neon`: the `voxrt` command for aarch64, under QEMU, against the native one.

use std::path::{self, Path};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Cmd, cmd};

use crate::cross::Target;
use crate::tools::Tools;

const ARM: Target =
    Target { name: "aarch64", triple: "aarch64-unknown-linux-gnu", conda_rust: "1.94" };
/// Where Debian puts the C library for that target.
const LIBRARIES: &str = "/usr/aarch64-linux-gnu";

/// Compares the meshes of generated terrain, or the meshes and the light of a Java world.
pub fn check(tools: &Tools, world: Option<&Path>) -> Result<()> {
    let need = |name, packages: &[&str]| {
        let found = tools.program(name, packages, "the NEON check")?;
        found.with_context(|| format!("`{name}` is not installed"))
    };
    let gcc = need("aarch64-linux-gnu-gcc", &["gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"])?;
    let (sh, qemu) = (&tools.sh, need("qemu-aarch64", &["qemu-user"])?);
    cmd!(sh, "cargo build --locked -p voxrt-cli").run()?;
    let (cargo, folder) = ARM.cargo(tools, "build")?;
    let cargo = cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", gcc);
    // conda-forge's release for this target is older than the workspace asks for.
    cargo.args(["-p", "voxrt-cli", "--ignore-rust-version"]).run()?;

    let (native, arm) = (tools.target.join("debug/voxrt"), folder.join("debug/voxrt"));
    let input = world.map_or(Ok("seed:1".into()), path::absolute)?;
    let compare = |command: &str, fields: [&str; 2]| {
        let run = |voxrt: Cmd| -> Result<Value> {
            Ok(serde_json::from_str(&voxrt.arg(command).arg(&input).arg("--json").read()?)?)
        };
        let (here, there) = (run(sh.cmd(&native))?, run(cmd!(sh, "{qemu} -L {LIBRARIES} {arm}"))?);
        for field in fields {
            let (here, there) = (&here[field], &there[field]);
            ensure!(!here.is_null() && here == there, "{field} is {here}, but {there} on aarch64");
            println!("{field} is {here} on both");
        }
        Ok(there)
    };
    let simd = &compare("mesh", ["quads", "mesh_hash"])?["simd"];
    ensure!(simd == "neon", "the command for aarch64 used {simd}, not NEON");
    if world.is_some() {
        compare("relight", ["sky_sum", "block_sum"])?;
    }
    Ok(())
}
