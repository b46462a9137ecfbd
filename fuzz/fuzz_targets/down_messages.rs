//! Runs [`voxrt_fuzz::down_messages`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(down_messages);
