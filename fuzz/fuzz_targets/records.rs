//! Runs [`voxrt_fuzz::records`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(records);
