//! `cargo xtask fuzz`: the targets in `fuzz/` under libFuzzer, on stable Rust.

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::tools::Tools;

/// What `cargo fuzz` passes when it is asked for no sanitiser, which would need nightly Rust.
const COVERAGE: &str = "--cfg=fuzzing -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=4 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table -Cllvm-args=-sanitizer-coverage-trace-compares";

/// An input fails if it takes a minute, or the process 2 GiB. The targets also cap Rust's heap.
const LIMITS: [&str; 2] = ["-timeout=60", "-rss_limit_mb=2048"];

pub fn run(tools: &Tools, only: &[String], seconds: u32, jobs: usize) -> Result<()> {
    let sh = &tools.sh;
    let files = sh.read_dir("fuzz/fuzz_targets")?;
    let all =
        Vec::from_iter(files.iter().flat_map(|file| Some(file.file_stem()?.to_str()?.into())));
    for name in only {
        ensure!(all.contains(name), "no target `{name}`; the targets are {}", all.join(", "));
    }
    cmd!(sh, "cargo test --package voxrt-fuzz --lib -- --ignored write_corpus").run()?;
    // Naming the target keeps the flags from build scripts.
    let build = cmd!(sh, "cargo build --profile fuzz --target host-tuple --package voxrt-fuzz");
    build.env("RUSTFLAGS", COVERAGE).run()?;
    let host = cmd!(sh, "rustc --print host-tuple").read()?;
    let (programs, folder) = (tools.target.join(host).join("fuzz"), tools.root.join("fuzz"));

    let mut failed = Vec::new();
    for names in if only.is_empty() { &all } else { only }.chunks(jobs.max(1)) {
        let mut running = Vec::new();
        for name in names {
            let log = sh.create_dir(folder.join("artifacts").join(name))?.join("log");
            let mut fuzzer = Command::new(programs.join(name));
            fuzzer.current_dir(&folder).arg(format!("corpus/{name}")).args(LIMITS);
            fuzzer.arg(format!("-artifact_prefix=artifacts/{name}/"));
            fuzzer.arg(format!("-max_total_time={seconds}")).stderr(File::create(&log)?);
            running.push((name, fuzzer.spawn()?, log));
        }
        for (name, mut fuzzer, log) in running {
            failed.extend((!fuzzer.wait()?.success()).then_some(&**name));
            let log = fs::read(log)?;
            println!(
                "{name}: {}",
                String::from_utf8_lossy(&log).lines().last().unwrap_or_default()
            );
        }
    }
    ensure!(
        failed.is_empty(),
        "{} found a fault: see fuzz/artifacts. Once it is mended, move the input to fuzz/kept/TARGET",
        failed.join(", ")
    );
    Ok(())
}
