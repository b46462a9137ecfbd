//! A process of a trial's own, which ends with it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Signal, kill_process};

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Process {
    child: Child,
    log: PathBuf,
}

impl Process {
    /// All that it prints goes to the log.
    pub fn start(command: &mut Command, log: &Path) -> Result<Self> {
        let file = File::create(log)?;
        command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file);
        let child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
        Ok(Self { child, log: log.into() })
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap_or_default()
    }

    /// Waits until it has printed something so many times.
    pub fn await_log(&self, text: &str, times: usize) -> Result<()> {
        let waited = wait_until(text, || self.log().matches(text).count() >= times);
        waited.with_context(|| self.log())
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    pub fn await_exit(&mut self) -> Result<ExitStatus> {
        wait_until("a process to end", || !self.is_running()).with_context(|| self.log())?;
        Ok(self.child.wait()?)
    }

    /// Returns once it stands still.
    pub fn stop(&self) -> Result<()> {
        self.signal(Signal::STOP)?;
        wait_until("a process to stop", || self.status("State").is_ok_and(|it| it.starts_with('T')))
    }

    /// Stops it between two of its steps, while it sleeps.
    pub fn stop_asleep(&self) -> Result<()> {
        let call = format!("/proc/{}/syscall", self.child.id());
        wait_until("a process to sleep", || {
            let sleeps = || self.status("State").is_ok_and(|state| state.starts_with('S'));
            // It has -1 there unless it was stopped in a system call.
            let is_in_call = || fs::read_to_string(&call).is_ok_and(|it| !it.starts_with("-1"));
            let is_caught = sleeps() && self.stop().is_ok() && is_in_call();
            if !is_caught {
                _ = self.signal(Signal::CONT);
            }
            is_caught
        })
    }

    pub fn signal(&self, signal: Signal) -> Result<()> {
        Ok(kill_process(Pid::from_child(&self.child), signal)?)
    }

    /// The bytes of it that are in memory, those of the mapping included.
    pub fn resident_bytes(&self) -> Result<u64> {
        Ok(self.status("VmRSS")?.trim_end_matches(" kB").parse::<u64>()? * 1024)
    }

    /// For how long its threads have run.
    pub fn cpu_time(&self) -> Result<Duration> {
        let mut nanos = 0;
        for thread in fs::read_dir(format!("/proc/{}/task", self.child.id()))? {
            let figures = fs::read_to_string(thread?.path().join("schedstat"))?;
            nanos += figures.split(' ').next().unwrap_or_default().parse::<u64>()?;
        }
        Ok(Duration::from_nanos(nanos))
    }

    fn status(&self, key: &str) -> Result<String> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let value = status.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(':'));
        Ok(value.with_context(|| format!("the process has no {key}"))?.trim().into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) -> Result<()> {
    let start = Instant::now();
    while !holds() {
        ensure!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        sleep(Duration::from_micros(200));
    }
    Ok(())
}
