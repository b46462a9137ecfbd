//! Starting the guest, and starting it again when it has ended.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[cfg(unix)]
use super::process_unix::Process;
#[cfg(windows)]
use super::process_windows::Process;
use crate::link::HostSide;

const CHECK_INTERVAL: Duration = Duration::from_millis(100);
/// The wait before a guest is started again. It doubles each time that one ends within the longest.
const SHORTEST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// How to start a guest. `--bridge` and the bridge's folder are added to the arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuestCommand {
    /// Such as `voxrt`.
    pub program: PathBuf,
    /// Such as `guest`, `--resources` and a pack. No shell sees them.
    pub arguments: Vec<OsString>,
}

#[derive(Debug)]
pub struct Launcher {
    command: GuestCommand,
    process: Option<Process>,
    started: Option<Instant>,
    wait: Duration,
    next_check: Instant,
}

impl Launcher {
    pub fn new(mut command: GuestCommand, side: &HostSide) -> Self {
        command.arguments.extend(["--bridge".into(), side.path().into()]);
        Self {
            command,
            process: None,
            started: None,
            wait: SHORTEST_WAIT,
            next_check: Instant::now(),
        }
    }

    /// Starts a guest if none runs. The error is for the host's log.
    pub fn keep_running(&mut self, side: &HostSide) -> Result<(), String> {
        let now = Instant::now();
        if now < self.next_check {
            return Ok(());
        }
        self.next_check = now + CHECK_INTERVAL;
        if let Some(process) = &mut self.process {
            let Some(status) = process.exit_status() else { return Ok(()) };
            self.process = None;
            self.back_off(now);
            let log = side.log_path();
            return Err(format!("the guest has ended with {status}; see {}", log.display()));
        }
        if side.has_guest() {
            return Ok(());
        }
        self.started = Some(now);
        let process = side.open_log().and_then(|log| Process::start(&self.command, log));
        self.process = Some(process.map_err(|cause| {
            self.back_off(now);
            format!("cannot start {}: {cause}", self.command.program.display())
        })?);
        Ok(())
    }

    fn back_off(&mut self, now: Instant) {
        if self.started.is_some_and(|started| now - started > LONGEST_WAIT) {
            self.wait = SHORTEST_WAIT;
        }
        self.next_check = now + self.wait;
        self.wait = (2 * self.wait).min(LONGEST_WAIT);
    }
}
