//! Runs [`voxrt_fuzz::old_chunks`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(old_chunks);
