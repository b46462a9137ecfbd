//! Runs [`voxrt_fuzz::mcedit`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(mcedit);
