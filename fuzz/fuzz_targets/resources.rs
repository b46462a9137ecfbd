//! Runs [`voxrt_fuzz::resources`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(resources);
