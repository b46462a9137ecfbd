//! Runs [`voxrt_fuzz::up_messages`] under libFuzzer.
#![cfg_attr(fuzzing, no_main)]

voxrt_fuzz::target!(up_messages);
