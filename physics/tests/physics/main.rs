//! The solver, tested through its public API.

mod bad_input;
mod collision_rules;
mod control_rules;
mod fast_moves;
mod faults;
mod fluid_rules;
mod hollow_blocks;
mod hosts;
mod lab;
mod measured;
mod offsets;
mod random;
mod rays;
mod released;
mod scenarios;
mod seeded;
