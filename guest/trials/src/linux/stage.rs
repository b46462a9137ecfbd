//! A bridge in a temporary folder, and ways to reach into it.

use std::cell::Cell;
use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;
use tempfile::TempDir;
use voxrt::bridge::HostOptions;
use voxrt_trials::{Peer, Rig};

use super::other_host::Part;
use super::process::Process;

const IN_MEMORY: &str = "/dev/shm";
const DIRECTORY: u64 = 256;

pub struct Stage {
    guest: PathBuf,
    /// For the bridge, in memory if there is room.
    shared: TempDir,
    /// For saves, packs and logs.
    pub folder: TempDir,
    processes: Cell<u32>,
}

impl Stage {
    pub fn on_disk(guest: &Path) -> Result<Self> {
        Self::with(guest, tempfile::tempdir()?)
    }

    pub fn in_memory(guest: &Path) -> Result<Self> {
        Self::with(guest, tempfile::tempdir_in(IN_MEMORY)?)
    }

    fn with(guest: &Path, shared: TempDir) -> Result<Self> {
        Ok(Self { guest: guest.into(), shared, folder: tempfile::tempdir()?, processes: 0.into() })
    }

    pub fn bridge(&self) -> &Path {
        self.shared.path()
    }

    /// A host in this process.
    pub fn rig(&self) -> Result<Rig> {
        Rig::open(self.bridge(), HostOptions::default(), Peer::Outside)
    }

    pub fn start_guest(&self, arguments: &[&str]) -> Result<Process> {
        let mut command = Command::new(&self.guest);
        command.arg("guest").arg("--bridge").arg(self.bridge()).args(arguments);
        self.start(command.arg("--saves").arg(self.folder.path()))
    }

    /// One that keeps its token in this stage's folder.
    pub fn start_remote_guest(&self, server: &str) -> Result<Process> {
        let mut command = Command::new(&self.guest);
        command.arg("guest").arg("--bridge").arg(self.bridge()).args(["--connect", server]);
        self.start(command.env("XDG_DATA_HOME", self.folder.path()))
    }

    /// The reference server, which lies beside the guest.
    pub fn start_server(&self, arguments: &[&str]) -> Result<Process> {
        let mut command = Command::new(self.guest.with_file_name("voxrt-server"));
        self.start(command.args(arguments).arg("--data").arg(self.folder.path()))
    }

    /// A host in another process.
    pub fn start_host(&self, part: Part) -> Result<Process> {
        let part = part.to_possible_value().context("no such part")?;
        let mut command = Command::new(std::env::current_exe()?);
        self.start(command.arg("host").arg(self.bridge()).arg(part.get_name()))
    }

    /// The file of the present mapping.
    pub fn mapping(&self) -> Result<MappingFile> {
        let name = fs::read_to_string(self.bridge().join("link"))?;
        Ok(MappingFile(File::options().read(true).write(true).open(self.bridge().join(name))?))
    }

    fn start(&self, command: &mut Command) -> Result<Process> {
        let number = self.processes.replace(self.processes.get() + 1);
        Process::start(command, &self.folder.path().join(format!("{number}.log")))
    }
}

/// A mapping, as a third process sees it.
pub struct MappingFile(pub File);

impl MappingFile {
    pub fn word(&self, offset: u64) -> Result<u32> {
        let mut bytes = [0; 4];
        self.0.read_exact_at(&mut bytes, offset)?;
        Ok(u32::from_le_bytes(bytes))
    }

    /// The offset and the size of a channel. Our host lists them in the order of their ids.
    pub fn channel(&self, id: u64) -> Result<(u64, u64)> {
        let entry = DIRECTORY + 16 * (id - 1);
        Ok((self.word(entry + 4)?.into(), self.word(entry + 8)?.into()))
    }
}
