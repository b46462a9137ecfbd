//! A host for tests, and what it is tried with. The program `voxrt-trials` uses it with real processes.

pub mod level;
mod rig;
mod scene;
pub mod walk;

pub use rig::{Peer, Rig};
pub use scene::Scene;
