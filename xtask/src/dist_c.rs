//! The C prefix: libraries, the header, and what pkg-config and CMake need to find them.

use std::env::consts::OS;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::cmd;

use crate::tools::Tools;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const MAJOR: &str = env!("CARGO_PKG_VERSION_MAJOR");
/// The number in the name of the shared library.
pub const ABI: &str = include_str!("../../ffi/packaging/abi-version.txt").trim_ascii();

/// Where each library goes in the prefix.
struct Names {
    /// What a program loads.
    shared: String,
    /// What a linker is given for it.
    linked: &'static str,
    archive: &'static str,
}

impl Names {
    fn here() -> Self {
        let (shared, linked, archive) = match OS {
            "windows" if cfg!(target_env = "msvc") => {
                ("bin/voxrt.dll".into(), "lib/voxrt.dll.lib", "lib/voxrt.lib")
            }
            "windows" => ("bin/voxrt.dll".into(), "lib/libvoxrt.dll.a", "lib/libvoxrt.a"),
            "macos" => {
                (format!("lib/libvoxrt.{ABI}.dylib"), "lib/libvoxrt.dylib", "lib/libvoxrt.a")
            }
            _ => (format!("lib/libvoxrt.so.{ABI}"), "lib/libvoxrt.so", "lib/libvoxrt.a"),
        };
        Self { shared, linked, archive }
    }
}

/// The names of the header's functions, sorted.
pub fn functions(tools: &Tools) -> Result<Vec<String>> {
    let header = tools.sh.read_file("ffi/include/voxrt.h")?;
    let code = header.lines().filter(|line| !line.starts_with(['/', ' ', '#']));
    let names = code.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
    let mut names = Vec::from_iter(names.filter(|name| name.starts_with("vxr_")).map(String::from));
    names.sort_unstable();
    Ok(names)
}

/// Makes the prefix, and gives its path.
pub fn build(tools: &Tools) -> Result<PathBuf> {
    let (sh, names) = (&tools.sh, Names::here());
    let system_libs = compile(tools)?;
    let prefix = tools.target.join("dist/c");
    sh.remove_path(&prefix)?;
    let built = |name: &str| tools.target.join("release").join(&name["lib/".len()..]);
    let place = |from: &Path, to: &str| -> Result<()> {
        sh.create_dir(prefix.join(to).parent().context("no folder")?)?;
        Ok(sh.copy_file(from, prefix.join(to))?)
    };
    place(Path::new("ffi/include/voxrt.h"), "include/voxrt.h")?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        place(Path::new(licence), &format!("share/doc/voxrt/{licence}"))?;
    }
    #[cfg(unix)]
    {
        place(&built(names.linked), &names.shared)?;
        std::os::unix::fs::symlink(&names.shared["lib/".len()..], prefix.join(names.linked))?;
    }
    #[cfg(not(unix))]
    for name in [&*names.shared, names.linked] {
        place(&built(name), name)?;
    }
    if OS == "linux" {
        seal_archive(tools, &built(names.archive), &prefix.join(names.archive))?;
    } else {
        place(&built(names.archive), names.archive)?;
    }

    let values = [
        ("@version@", VERSION),
        ("@major@", MAJOR),
        ("@shared@", &names.shared),
        ("@linked@", names.linked),
        ("@static@", names.archive),
        ("@system_libs@", &system_libs),
    ];
    let fill = |template: &str, to: &str, own: &[(&str, &str)]| -> Result<()> {
        let text = sh.read_file(format!("ffi/packaging/{template}.in"))?;
        let text =
            own.iter().chain(&values).fold(text, |text, (key, value)| text.replace(key, value));
        Ok(sh.write_file(prefix.join("lib").join(to), text)?)
    };
    for (name, libs) in
        [("voxrt", "-L${prefix}/lib -lvoxrt"), ("voxrt-static", "${prefix}/@static@ @system_libs@")]
    {
        fill("voxrt.pc", &format!("pkgconfig/{name}.pc"), &[("@name@", name), ("@libs@", libs)])?;
    }
    for file in ["voxrt-config.cmake", "voxrt-config-version.cmake"] {
        fill(file, &format!("cmake/voxrt/{file}"), &[])?;
    }
    Ok(prefix)
}

/// Builds the libraries, and gives the system libraries that the static one needs.
fn compile(tools: &Tools) -> Result<String> {
    let list = tools.sh.create_dir(&tools.target)?.join("voxrt-system-libs.txt");
    let print = format!("--print=native-static-libs={}", list.display());
    let build =
        || cmd!(tools.sh, "cargo rustc --release --package voxrt-ffi --lib -- {print}").run();
    build()?;
    if !list.is_file() {
        cmd!(tools.sh, "cargo clean --release --package voxrt-ffi").run()?;
        build()?;
    }
    // A C compiler adds these itself, and there is no gcc_s for a program that is wholly static.
    let is_needed =
        |library: &&str| !["-lc", "-lgcc_s"].contains(library) && !library.starts_with('/');
    Ok(Vec::from_iter(fs::read_to_string(list)?.split_whitespace().filter(is_needed)).join(" "))
}

/// Makes the archive one object in which only our functions are global. Otherwise it would clash
/// with a host's own SQLite, or with another Rust library.
fn seal_archive(tools: &Tools, from: &Path, to: &Path) -> Result<()> {
    let sh = &tools.sh;
    if tools.program("objcopy", &["binutils"], "the static library")?.is_none() {
        bail!("the static library needs binutils");
    }
    let object = tools.target.join("release/voxrt.o");
    let roots = functions(tools)?.into_iter().map(|name| format!("--undefined={name}"));
    cmd!(sh, "ld -r --gc-sections --strip-debug {roots...} {from} -o {object}").quiet().run()?;
    cmd!(sh, "objcopy -w -G vxr_* -R .llvmbc -R .llvmcmd {object}").run()?;
    cmd!(sh, "objcopy -R .group --strip-unneeded {object}").run()?;
    Ok(cmd!(sh, "ar rcsD {to} {object}").run()?)
}
