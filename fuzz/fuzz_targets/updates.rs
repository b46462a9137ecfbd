//! Runs [`voxrt_fuzz::updates`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(updates);
