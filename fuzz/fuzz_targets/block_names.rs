//! Runs [`voxrt_fuzz::block_names`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(block_names);
