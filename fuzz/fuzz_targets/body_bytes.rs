//! Runs [`voxrt_fuzz::body_bytes`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(body_bytes);
