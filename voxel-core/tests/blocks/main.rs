//! Tests of the block table and its packs.

mod builtin_parity;
mod packs;
mod properties;
