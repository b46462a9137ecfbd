//! Runs [`voxrt_fuzz::save_file`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(save_file);
