//! How a suite did.

use std::fmt;

use serde::Serialize;
use voxrt_physics::Rules;

/// How a suite did. It displays as `N passed, N failed`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The number of scenarios that held under each of their rule sets.
    pub passed: usize,
    /// One for each scenario that did not, or that could not be played.
    pub failures: Vec<Failure>,
}

/// A scenario that did not pass.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The scenario's name.
    pub scenario: String,
    /// Why it failed.
    pub cause: Cause,
}

/// Why a scenario failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Cause {
    /// The body left the recording. This is the first difference.
    #[non_exhaustive]
    Differs {
        /// The rule set under which it differed.
        rules: Rules,
        /// The tick, from 1.
        tick: usize,
        /// What differed, such as `position.y`.
        field: &'static str,
        /// What was recorded.
        expected: String,
        /// What the solver gave.
        found: String,
    },
    /// It is not in the format, is past a limit, or has a value that the solver refuses.
    Unplayable(String),
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failures.len())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scenario = &self.scenario;
        match &self.cause {
            Cause::Differs { rules, tick, field, expected, found } => {
                write!(
                    f,
                    "{scenario} ({rules}), tick {tick}: {field} is {found}, expected {expected}"
                )
            }
            Cause::Unplayable(reason) => write!(f, "{scenario} cannot be played: {reason}"),
        }
    }
}
