//! Names the shared library by its major version, so that a program finds any later release.

use std::env::var;

fn main() {
    let major = env!("CARGO_PKG_VERSION_MAJOR");
    let is_unix = var("CARGO_CFG_UNIX").is_ok();
    if var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libvoxrt.{major}.dylib");
    } else if is_unix {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libvoxrt.so.{major}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
