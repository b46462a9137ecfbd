//! Runs [`voxrt_fuzz::job_bytes`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(job_bytes);
