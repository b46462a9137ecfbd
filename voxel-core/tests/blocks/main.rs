//! Tests of the block table and its packs.

mod builtin_looks;
mod builtin_parity;
mod offsets;
mod packs;
mod properties;
mod sides;
mod unknown;
mod worn;
