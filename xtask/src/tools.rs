//! Finding the programs that chores need, and installing them where that is allowed.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

/// A shell at the root of the workspace, and a record of what had to be skipped.
pub struct Tools {
    pub sh: Shell,
    pub root: PathBuf,
    /// Where cargo builds.
    pub target: PathBuf,
    skipped: RefCell<Vec<String>>,
    has_package_lists: Cell<bool>,
}

impl Tools {
    pub fn new() -> Result<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("no workspace")?;
        let sh = Shell::new()?;
        sh.change_dir(root);
        let target = env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from);
        let target = std::path::absolute(target)?;
        sh.set_var("CARGO_TARGET_DIR", &target);
        let (skipped, has_package_lists) = Default::default();
        Ok(Self { sh, root: root.into(), target, skipped, has_package_lists })
    }

    /// Finds a program, installing these Debian packages if it is missing and we are root.
    ///
    /// Without it, `purpose` is recorded as skipped, or with `CI` set, is an error.
    pub fn program(&self, name: &str, packages: &[&str], purpose: &str) -> Result<Option<PathBuf>> {
        if which::which(name).is_err() {
            self.install(packages)?;
        }
        let found = which::which(name).ok();
        if found.is_none() {
            self.skip(&format!("{purpose}: `{name}` is not installed"))?;
        }
        Ok(found)
    }

    /// Installs Debian packages if we are root on a system that has them, and says whether it did.
    pub fn install(&self, packages: &[&str]) -> Result<bool> {
        let sh = &self.sh;
        let is_root = || cmd!(sh, "id -u").quiet().read().is_ok_and(|id| id == "0");
        if packages.is_empty() || which::which("apt-get").is_err() || !is_root() {
            return Ok(false);
        }
        if !self.has_package_lists.replace(true) {
            cmd!(sh, "apt-get update -qq").run()?;
        }
        let install = cmd!(sh, "apt-get install -qq --no-install-recommends {packages...}");
        install.env("DEBIAN_FRONTEND", "noninteractive").ignore_stdout().run()?;
        Ok(true)
    }

    /// The same, unless all of them are there.
    pub fn install_missing(&self, packages: &[&str]) -> Result<()> {
        let status = cmd!(self.sh, "dpkg --status {packages...}").quiet();
        if status.ignore_stdout().ignore_stderr().run().is_err() {
            self.install(packages)?;
        }
        Ok(())
    }

    /// Records that something could not be done here. With `CI` set, that is an error.
    pub fn skip(&self, what: &str) -> Result<()> {
        if env::var_os("CI").is_some() {
            bail!("cannot run {what}");
        }
        self.skipped.borrow_mut().push(what.into());
        Ok(())
    }

    pub fn skipped(&self) -> Vec<String> {
        self.skipped.borrow().clone()
    }

    /// Installs the locked npm packages of a folder, unless that was done since the lock changed.
    /// Gives the path of `npm`, or `None` if there is no Node.
    pub fn npm_packages(&self, folder: &str, purpose: &str) -> Result<Option<PathBuf>> {
        let Some(npm) = self.program("npm", &[], purpose)? else { return Ok(None) };
        let changed = |file| fs::metadata(self.root.join(folder).join(file))?.modified();
        if changed("node_modules/.package-lock.json").ok() < changed("package-lock.json").ok() {
            let _folder = self.sh.push_dir(folder);
            cmd!(self.sh, "{npm} ci --no-audit --no-fund --loglevel=error")
                .ignore_stdout()
                .run()?;
        }
        Ok(Some(npm))
    }
}
