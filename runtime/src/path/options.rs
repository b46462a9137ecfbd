//! What a host may choose about a path.

use voxrt_core::{BlockId, BlockTable, EditError};

use crate::WorldError;
use crate::error::Result;

/// How a path is searched for, and what the body may do on it.
///
/// Budgets count *steps*. A step is about the work of looking at one place, and is the same on
/// every machine.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathOptions {
    /// How near to the goal is near enough, in blocks, up to 64. With 0, the default, the body
    /// stands in the goal's cell. For a goal that is a body it counts as at least 1.5.
    pub within: f64,
    /// The deepest drop onto ground, in blocks, up to 256. The default is 3, which does not hurt a
    /// player.
    pub max_drop: f64,
    /// The deepest drop into water, up to 256. The default is 16.
    pub max_dive: f64,
    /// Whether the body may sprint. By default it does.
    pub sprint: bool,
    /// Whether it may jump over gaps. By default it may.
    pub gaps: bool,
    /// Whether it may use the doors, gates and trapdoors that a hand opens. By default it may.
    pub doors: bool,
    /// How many times the usual it costs to be on or in a block, in any of its states. A weight is
    /// at least 0.01, and an infinite one forbids the block.
    pub weights: Vec<(BlockId, f64)>,
    /// The steps that `find_path` and each `search` may take. The default is the default `limit`.
    pub budget: u32,
    /// The steps that each `next_input` may search for, unless `budget` is less. The default is
    /// 2,000.
    pub tick_budget: u32,
    /// The steps after which a search gives up, which bounds its memory. The default is 1,000,000,
    /// and the most is 4,000,000.
    pub limit: u32,
}

const DEFAULT_LIMIT: u32 = 1_000_000;
const MAX_WEIGHTS: usize = 4096;

impl Default for PathOptions {
    fn default() -> Self {
        Self {
            within: 0.0,
            max_drop: 3.0,
            max_dive: 16.0,
            sprint: true,
            gaps: true,
            doors: true,
            weights: Vec::new(),
            budget: DEFAULT_LIMIT,
            tick_budget: 2000,
            limit: DEFAULT_LIMIT,
        }
    }
}

impl PathOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how near to the goal is near enough.
    pub fn within(self, within: f64) -> Self {
        Self { within, ..self }
    }

    /// Sets the deepest drop onto ground.
    pub fn max_drop(self, max_drop: f64) -> Self {
        Self { max_drop, ..self }
    }

    /// Sets the deepest drop into water.
    pub fn max_dive(self, max_dive: f64) -> Self {
        Self { max_dive, ..self }
    }

    /// Sets whether the body may sprint.
    pub fn sprint(self, sprint: bool) -> Self {
        Self { sprint, ..self }
    }

    /// Sets whether it may jump over gaps.
    pub fn gaps(self, gaps: bool) -> Self {
        Self { gaps, ..self }
    }

    /// Sets whether it may use doors, gates and trapdoors.
    pub fn doors(self, doors: bool) -> Self {
        Self { doors, ..self }
    }

    /// Adds the weight of a block. Of two for the same block, the later counts.
    pub fn weight(mut self, block: BlockId, weight: f64) -> Self {
        self.weights.push((block, weight));
        self
    }

    /// Sets the steps that `find_path` and each `search` may take.
    pub fn budget(self, budget: u32) -> Self {
        Self { budget, ..self }
    }

    /// Sets the steps that each `next_input` may search for.
    pub fn tick_budget(self, tick_budget: u32) -> Self {
        Self { tick_budget, ..self }
    }

    /// Sets the steps after which a search gives up.
    pub fn limit(self, limit: u32) -> Self {
        Self { limit, ..self }
    }

    pub(super) fn check(&self, table: &BlockTable) -> Result {
        check_range("within", self.within, 0.0, 64.0)?;
        check_range("max_drop", self.max_drop, 0.0, 256.0)?;
        check_range("max_dive", self.max_dive, 0.0, 256.0)?;
        check_range("budget", self.budget.into(), 1.0, u32::MAX.into())?;
        check_range("tick_budget", self.tick_budget.into(), 1.0, u32::MAX.into())?;
        check_range("limit", self.limit.into(), 1.0, 4_000_000.0)?;
        check_range("number of weights", self.weights.len() as f64, 0.0, MAX_WEIGHTS as f64)?;
        for &(block, weight) in &self.weights {
            if !table.contains(block) {
                return Err(EditError::NoSuchBlock(block).into());
            }
            check_range("weight", weight, 0.01, f64::INFINITY)?;
        }
        Ok(())
    }

    /// The weight of the block that a state belongs to.
    pub(super) fn weight_of(&self, table: &BlockTable, state: BlockId) -> f64 {
        if self.weights.is_empty() {
            return 1.0;
        }
        let own = table.block_name(state);
        let found = self.weights.iter().rfind(|&&(block, _)| table.block_name(block) == own);
        found.map_or(1.0, |&(_, weight)| weight)
    }

    /// Whether the host has given a state's block an infinite weight.
    pub(super) fn forbids(&self, table: &BlockTable, state: BlockId) -> bool {
        let forbids_any = self.weights.iter().any(|(_, weight)| weight.is_infinite());
        forbids_any && self.weight_of(table, state).is_infinite()
    }

    /// The least weight of any block.
    pub(super) fn least_weight(&self) -> f64 {
        self.weights.iter().fold(1.0, |least, &(_, weight)| weight.min(least))
    }
}

fn check_range(name: &'static str, value: f64, min: f64, max: f64) -> Result {
    let is_in_range = (min..=max).contains(&value);
    is_in_range.then_some(()).ok_or(WorldError::PathOption { name, value, min, max })
}
