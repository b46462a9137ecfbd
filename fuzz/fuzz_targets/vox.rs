//! Runs [`voxrt_fuzz::vox`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(vox);
