//! Runs [`voxrt_fuzz::result_bytes`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(result_bytes);
