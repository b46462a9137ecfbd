//! Runs [`voxrt_fuzz::from_guest`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(from_guest);
