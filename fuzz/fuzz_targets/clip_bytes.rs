//! Runs [`voxrt_fuzz::clip_bytes`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(clip_bytes);
