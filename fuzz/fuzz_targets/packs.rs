//! Runs [`voxrt_fuzz::packs`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(packs);
