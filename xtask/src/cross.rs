//! Finding a toolchain that builds for another target, and installing one if there is none.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, cmd};

use crate::tools::Tools;

/// A target other than this machine.
pub struct Target {
    /// What messages and folders call it.
    pub name: &'static str,
    pub triple: &'static str,
    /// A release for which conda-forge has its standard library, or the source of that.
    pub conda_rust: &'static str,
}

/// The form in which conda-forge has a target's standard library.
#[derive(Clone, Copy)]
enum Std {
    Built,
    Source,
}

impl Target {
    /// A command of cargo's for this target, and the folder in which it leaves one for each profile.
    pub fn cargo<'a>(&self, tools: &'a Tools, command: &str) -> Result<(Cmd<'a>, PathBuf)> {
        self.cargo_with(tools, command, Std::Built)
    }

    /// The same for a target whose standard library conda-forge has only as source.
    pub fn cargo_from_source<'a>(
        &self,
        tools: &'a Tools,
        command: &str,
    ) -> Result<(Cmd<'a>, PathBuf)> {
        self.cargo_with(tools, command, Std::Source)
    }

    fn cargo_with<'a>(
        &self,
        tools: &'a Tools,
        command: &str,
        std: Std,
    ) -> Result<(Cmd<'a>, PathBuf)> {
        let cargo = match self.toolchain(tools, std)? {
            Some(bin) => {
                let path = env::var_os("PATH").unwrap_or_default();
                let path = [bin.clone()].into_iter().chain(env::split_paths(&path));
                let cargo = tools.sh.cmd(bin.join("cargo")).env("RUSTC", bin.join("rustc"));
                let cargo = cargo.env("PATH", env::join_paths(path)?).arg(command);
                match std {
                    Std::Built => cargo,
                    // Only a nightly cargo, or one that is told to act as one, builds it.
                    Std::Source => cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std"),
                }
            }
            None => tools.sh.cmd("cargo").arg(command),
        };
        // A folder of its own keeps two toolchains from undoing each other's work.
        let folder = tools.target.join(self.name);
        let cargo = cargo.args(["--locked", "--target", self.triple]);
        Ok((cargo.env("CARGO_TARGET_DIR", &folder), folder.join(self.triple)))
    }

    /// The folder of a toolchain's programs, or `None` for the one on the path.
    fn toolchain(&self, tools: &Tools, std: Std) -> Result<Option<PathBuf>> {
        let (sh, &Self { name, triple, conda_rust }) = (&tools.sh, self);
        let library = cmd!(sh, "rustc --print target-libdir --target {triple}").quiet().read()?;
        if Path::new(&library).is_dir() {
            eprintln!("{name} toolchain: the installed target {triple}");
            return Ok(None);
        }
        let Ok(micromamba) = which::which("micromamba") else {
            eprintln!("{name} toolchain: adding the target {triple} with rustup");
            cmd!(sh, "rustup target add {triple}").run()?;
            return Ok(None);
        };
        let cache = dirs::cache_dir().context("this user has no cache folder")?;
        let (kind, package, library) = match std {
            Std::Built => (name, format!("rust-std-{triple}"), triple),
            Std::Source => ("source", "rust-src".into(), "src"),
        };
        let prefix = cache.join(format!("voxrt/{kind}-toolchain-{conda_rust}"));
        eprintln!("{name} toolchain: Rust {conda_rust} from conda-forge, in {}", prefix.display());
        let has_library = prefix.join("lib/rustlib").join(library).is_dir();
        if !(prefix.join("bin/cargo").is_file() && has_library) {
            cmd!(sh, "{micromamba} create --yes --quiet --prefix {prefix} --channel conda-forge")
                .args([format!("rust={conda_rust}"), format!("{package}={conda_rust}")])
                .run()?;
        }
        Ok(Some(prefix.join("bin")))
    }
}
