//! Runs [`voxrt_fuzz::structure_nbt`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(structure_nbt);
