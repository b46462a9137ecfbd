//! Plays scenarios and compares the body with what was recorded.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use voxrt_core::{BlockBox, BlockTable, SectionMap};

use super::{Checkpoint, ReplayError, Scenario, Suite, Tick};
use crate::{Body, Rules, Scene};

/// How a suite did. It displays as `N passed, N failed`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The number of scenarios that held under each of their rule sets.
    pub passed: usize,
    /// One for each scenario that did not.
    pub failures: Vec<Failure>,
}

/// The first difference in a scenario.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The scenario's name.
    pub scenario: String,
    /// The rule set under which it differed.
    pub rules: Rules,
    /// The tick, from 1. It is 0 if the scenario could not be set up.
    pub tick: usize,
    /// What differed, such as `position.y`. It is `outcome` if a value was refused.
    pub field: &'static str,
    /// What was recorded.
    pub expected: String,
    /// What the solver gave.
    pub found: String,
}

/// A field, with its expected and its found value.
type Difference = (&'static str, String, String);

impl Suite {
    /// Plays every scenario under each of its rule sets, and compares with `==`.
    ///
    /// # Errors
    /// If [`Self::pack`] has been changed to one that does not load.
    pub fn run(&self) -> Result<Report, ReplayError> {
        let mut table = BlockTable::new();
        table.load_pack(&self.pack)?;
        let table = Arc::new(table);
        let failures: Vec<Failure> =
            self.scenarios.iter().filter_map(|scenario| scenario.check(&table).err()).collect();
        Ok(Report { passed: self.scenarios.len() - failures.len(), failures })
    }
}

impl Scenario {
    fn check(&self, table: &Arc<BlockTable>) -> Result<(), Failure> {
        let failure = |rules, tick, (field, expected, found): Difference| Failure {
            scenario: self.id.clone(),
            rules,
            tick,
            field,
            expected,
            found,
        };
        let map = self.world(table).map_err(|why| failure(self.start.rules, 0, refused(why)))?;
        let scene = Scene::new(&map).with_fast_lava(self.fast_lava);
        for &rules in &self.rules {
            let mut body = self.start;
            body.0.rules = rules;
            for (number, tick) in (1..).zip(&self.ticks) {
                tick.play(&scene, &mut body).map_err(|found| failure(rules, number, found))?;
            }
        }
        Ok(())
    }

    fn world(&self, table: &Arc<BlockTable>) -> Result<SectionMap, Box<dyn Error>> {
        let mut map = SectionMap::new(table.clone());
        for fill in &self.fills {
            map.fill(BlockBox::new(fill.from, fill.to), table.id(&fill.block)?)?;
        }
        Ok(map)
    }
}

impl Tick {
    fn play(&self, scene: &Scene, body: &mut Body) -> Result<(), Difference> {
        body.edit(|body| {
            body.velocity = self.set_velocity.unwrap_or(body.velocity);
            body.frozen_ticks = self.set_frozen_ticks.unwrap_or(body.frozen_ticks);
        })
        .and_then(|()| scene.step(body, &self.input))
        .map_err(refused)?;
        self.expected.iter().try_for_each(|checkpoint| checkpoint.compare(body))
    }
}

impl Checkpoint {
    fn compare(&self, body: &Body) -> Result<(), Difference> {
        for (axis, field) in ["position.x", "position.y", "position.z"].into_iter().enumerate() {
            compare(field, self.position[axis], body.position[axis])?;
        }
        for (axis, field) in ["velocity.x", "velocity.y", "velocity.z"].into_iter().enumerate() {
            compare(field, self.velocity[axis], body.velocity[axis])?;
        }
        compare("on_ground", self.on_ground, body.on_ground)?;
        compare("sprinting", self.sprinting, body.sprinting)?;
        compare("flying", self.flying, body.flying)?;
        compare("gliding", self.gliding, body.gliding)?;
        compare("pose", self.pose, body.pose)
    }
}

fn compare<T: PartialEq + fmt::Debug>(
    field: &'static str,
    expected: Option<T>,
    found: T,
) -> Result<(), Difference> {
    let text = |value: T| format!("{value:?}").to_lowercase();
    match expected {
        Some(expected) if expected != found => Err((field, text(expected), text(found))),
        _ => Ok(()),
    }
}

fn refused(why: impl fmt::Display) -> Difference {
    ("outcome", "no error".into(), format!("\"{why}\""))
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failures.len())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scenario, rules, tick, field, expected, found } = self;
        write!(f, "{scenario} ({rules}), tick {tick}: {field} is {found}, expected {expected}")
    }
}
