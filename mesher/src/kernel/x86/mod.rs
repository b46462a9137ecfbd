//! The steps that have a form of their own for AVX2 or AVX-512. Each gives its plain twin's bits.

mod geometry;
mod lines;
mod listing;
mod quads;

pub use lines::LineReader;
pub use quads::QuadList;
