//! Runs [`voxrt_fuzz::schem`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(schem);
