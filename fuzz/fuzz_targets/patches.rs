//! Runs [`voxrt_fuzz::patches`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(patches);
