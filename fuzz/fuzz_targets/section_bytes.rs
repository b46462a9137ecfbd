//! Runs [`voxrt_fuzz::section_bytes`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(section_bytes);
