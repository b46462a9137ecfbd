//! Runs [`voxrt_fuzz::from_host`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(from_host);
