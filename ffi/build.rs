//! Names the shared library by the version of its ABI, so that a program finds one that fits it.

use std::env::var;

/// Rises when a program that was built for the last release would no longer link or run.
const ABI: &str = include_str!("packaging/abi-version.txt").trim_ascii();

fn main() {
    let is_unix = var("CARGO_CFG_UNIX").is_ok();
    if var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libvoxrt.{ABI}.dylib");
    } else if is_unix {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libvoxrt.so.{ABI}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
