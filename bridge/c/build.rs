//! Names the shared library by the version of its ABI, so that a program finds one that fits it.

use std::env::{VarError, var};

/// Rises when a program that was built for the last release would no longer link or run.
const ABI: &str = include_str!("abi-version.txt").trim_ascii();

fn main() -> Result<(), VarError> {
    println!("cargo::rerun-if-changed=abi-version.txt");
    if var("CARGO_CFG_TARGET_VENDOR")? == "apple" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libvoxrt_host.{ABI}.dylib");
    } else if var("CARGO_CFG_UNIX").is_ok() {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libvoxrt_host.so.{ABI}");
    }
    Ok(())
}
