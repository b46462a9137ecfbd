//! What voxrt is measured on and against. `docs/benchmarks.md` says how to run and extend it.
//!
//! This crate builds no peer. `benches/peers` fits them to the traits in [`rivals`], and runs
//! [`races::main`].

pub mod dam;
pub mod flood;
pub mod races;
pub mod rivals;
pub mod scenes;
pub mod trips;
