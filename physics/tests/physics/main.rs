//! The solver, tested through its public API.

mod scenarios;
