//! Runs [`voxrt_fuzz::zips`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(zips);
