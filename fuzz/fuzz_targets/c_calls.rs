//! Runs [`voxrt_fuzz::c_calls`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(c_calls);
