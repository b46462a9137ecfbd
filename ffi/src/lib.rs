//! The boundary to other languages: `libvoxrt` for C, and built for WebAssembly, the npm package's
//! main module. It converts, and never computes.
//!
//! | Where | What |
//! |---|---|
//! | `../description` | Each type that crosses, once |
//! | `calls` | Each call, once, as safe Rust |
//! | `generated` | The exports, which `../generator` makes from those two |
//! | `boundary` | What the exports share: all that touches the caller's memory |
//!
//! # Safety
//! Every export has the one contract at the top of the header: a pointer is null or valid for the
//! length given with it, and an owner is freed once.

#![allow(non_camel_case_types, reason = "types are named as C sees them")]
#![allow(dead_code, reason = "each language has calls and constants that the other lacks")]
#![cfg_attr(target_family = "wasm", allow(unused_imports, reason = "as above"))]
#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc, reason = "see the contract above")]
#![allow(clippy::unit_arg, reason = "a call that cannot fail ends with `Ok(what it does)`")]
#![allow(clippy::too_many_arguments, reason = "an array is two or three arguments in C")]

mod boundary;
mod calls;

#[allow(unused, unreachable_patterns, clippy::all, clippy::undocumented_unsafe_blocks)]
mod generated {
    use std::ffi::{c_char, c_void};

    use crate::boundary::*;
    use crate::calls::*;

    include!(concat!(env!("OUT_DIR"), "/generated.rs"));
}
