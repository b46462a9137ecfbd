//! Runs [`voxrt_fuzz::litematic`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(litematic);
