//! The C library. It converts and never computes; `include/voxrt.h` is made from these sources.
//!
//! # Safety
//! Every export has the one contract at the top of the header: a pointer is null or valid for the
//! length given with it, and an owner is freed once. An export touches the caller's memory only
//! through the `boundary` module, which checks all that can be checked.

#![allow(non_camel_case_types, reason = "types are named as C sees them")]
#![allow(dead_code, reason = "most constants are only for the header")]
#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc, reason = "see the contract above")]
#![allow(clippy::unit_arg, reason = "an export that cannot fail ends with `Ok(its call)`")]
#![allow(clippy::too_many_arguments, reason = "an array is two or three arguments in C")]

mod boundary;

mod basics;

mod blocks;

mod world;

mod mesh;

mod physics;

mod terrain;

mod files;

mod saves;

mod net;
