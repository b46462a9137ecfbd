//! A guest's process on Unix.

use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};

use super::GuestCommand;

#[derive(Debug)]
pub struct Process(Child);

impl Process {
    /// It gets none of the host's open files, and no signal that is meant for the host's group.
    pub fn start(guest: &GuestCommand, log: File) -> io::Result<Self> {
        let mut command = Command::new(&guest.program);
        command.args(&guest.arguments).process_group(0);
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        let keep_only_standard_files = || {
            close_fds::set_fds_cloexec(3, &[]);
            Ok(())
        };
        // SAFETY: that call is safe between a fork and an exec, as its crate documents.
        unsafe { command.pre_exec(keep_only_standard_files) };
        command.spawn().map(Self)
    }

    /// How it has ended, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        // This fails if the game collects all its children itself, and has collected this one.
        self.0.try_wait().unwrap_or(Some(ExitStatus::default()))
    }
}
