//! Plays scenarios and compares the body with what was recorded.

use std::fmt::{Debug, Display};
use std::sync::Arc;

use voxrt_core::{BlockBox, BlockTable, SectionMap};
use voxrt_physics::internal::BodyExt;
use voxrt_physics::{Body, PhysicsError, Scene};

use crate::error::Fallible;
use crate::{Cause, Checkpoint, Failure, ReplayError, Report, Scenario, Suite, Tick};

impl Suite {
    /// Plays every scenario under each of its rule sets, and compares with `==`.
    ///
    /// # Errors
    /// If [`Self::pack`] has been changed to one that does not load.
    pub fn run(&self) -> Result<Report, ReplayError> {
        let mut table = BlockTable::new();
        table.load_pack(&self.pack)?;
        let table = Arc::new(table);
        let mut report = Report { passed: 0, failures: self.unplayable.clone() };
        for scenario in &self.scenarios {
            match scenario.check(&table) {
                Ok(()) => report.passed += 1,
                Err(cause) => {
                    report.failures.push(Failure { scenario: scenario.id.clone(), cause })
                }
            }
        }
        Ok(report)
    }
}

fn unplayable(reason: impl Display) -> Cause {
    Cause::Unplayable(reason.to_string())
}

impl Scenario {
    fn check(&self, table: &Arc<BlockTable>) -> Result<(), Cause> {
        let map = self.build_world(table).map_err(unplayable)?;
        let scene = Scene::new(&map).with_fast_lava(self.fast_lava);
        for &rules in &self.rules {
            let mut body = self.start.with(|body| body.rules = rules).map_err(unplayable)?;
            for (number, tick) in (1..).zip(&self.ticks) {
                tick.play(&scene, &mut body)
                    .map_err(|error| unplayable(format_args!("on tick {number}, {error}")))?;
                for checkpoint in &tick.expected {
                    checkpoint.compare(&body)?;
                }
            }
        }
        Ok(())
    }

    fn build_world(&self, table: &Arc<BlockTable>) -> Fallible<SectionMap> {
        let mut map = SectionMap::new(table.clone());
        for fill in &self.fills {
            map.fill(BlockBox::new(fill.from, fill.to), table.id(&fill.block)?)?;
        }
        Ok(map)
    }
}

impl Tick {
    fn play(&self, scene: &Scene, body: &mut Body) -> Result<(), PhysicsError> {
        body.edit(|body| {
            body.velocity = self.set_velocity.unwrap_or(body.velocity);
            body.frozen_ticks = self.set_frozen_ticks.unwrap_or(body.frozen_ticks);
        })?;
        scene.step(body, &self.input)?;
        Ok(())
    }
}

impl Checkpoint {
    fn compare(&self, body: &Body) -> Result<(), Cause> {
        for (axis, field) in ["position.x", "position.y", "position.z"].into_iter().enumerate() {
            self.compare_field(body, field, self.position[axis], body.position[axis])?;
        }
        for (axis, field) in ["velocity.x", "velocity.y", "velocity.z"].into_iter().enumerate() {
            self.compare_field(body, field, self.velocity[axis], body.velocity[axis])?;
        }
        self.compare_field(body, "on_ground", self.on_ground, body.on_ground)?;
        self.compare_field(body, "sprinting", self.sprinting, body.sprinting)?;
        self.compare_field(body, "flying", self.flying, body.flying)?;
        self.compare_field(body, "gliding", self.gliding, body.gliding)?;
        self.compare_field(body, "pose", self.pose, body.pose)
    }

    fn compare_field<T: PartialEq + Debug>(
        &self,
        body: &Body,
        field: &'static str,
        expected: Option<T>,
        found: T,
    ) -> Result<(), Cause> {
        let text = |value: T| format!("{value:?}").to_lowercase();
        match expected {
            Some(expected) if expected != found => Err(Cause::Differs {
                rules: body.rules,
                tick: self.tick,
                field,
                expected: text(expected),
                found: text(found),
            }),
            _ => Ok(()),
        }
    }
}
