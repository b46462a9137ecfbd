//! Makes both sides of the boundary from its one description.
//!
//! ```text
//! ffi/description/*.rs ─┐           ┌─ Boundary::rust        the exports, and their structs
//!   the types           ├─ Boundary ┤                        (cbindgen makes voxrt.h from these)
//! ffi/src/calls/**.rs ──┘           └─ Boundary::javascript  checks, readers, writers and types
//!   the calls
//! ```
//!
//! `docs/contributing.md` says how to write a description and a call.

mod abi;
mod javascript;
mod layout;
mod model;
mod read;
mod rust;

pub use model::{Boundary, Language};
