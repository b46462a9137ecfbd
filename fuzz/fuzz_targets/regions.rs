//! Runs [`voxrt_fuzz::regions`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(regions);
