//! Runs [`voxrt_fuzz::edits`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(edits);
