//! Compiles the target that calls the C API, against the header that users get.

fn main() {
    cc::Build::new().file("src/c_calls.c").include("../ffi/include").compile("c_calls");
    println!("cargo::rerun-if-changed=src/c_calls.c");
    println!("cargo::rerun-if-changed=../ffi/include/voxrt.h");
}
