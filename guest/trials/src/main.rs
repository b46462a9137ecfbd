//! The bridge's faults and its benchmark, with real processes. `cargo xtask bridge` runs this.

#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
fn main() -> anyhow::Result<()> {
    linux::main()
}

#[cfg(not(target_os = "linux"))]
fn main() -> anyhow::Result<()> {
    anyhow::bail!("the trials stop and measure processes as only Linux does")
}
