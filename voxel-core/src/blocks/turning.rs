//! Turning and mirroring states.
//!
//! It goes by the game's words for directions, so it works for any pack that uses them. A direction
//! may be a value (`facing=north`), a part of one (`shape=ascending_north`) or a property's name
//! (`north=true`).

use super::{BlockError, BlockId, BlockTable, PropertiesExt};
use crate::Axis;

/// The steps of the property `rotation` in a whole turn. 0 is south, and 4 west.
const ROTATION_STEPS: i32 = 16;
/// The order in which a rail names its two ends: there is `south_east`, but no `east_south`.
const RAIL_ENDS: [&str; 4] = ["north", "south", "east", "west"];

/// A turn or a mirror.
#[derive(Clone, Copy)]
pub enum Motion {
    /// So many quarter turns, clockwise as seen from above.
    Turn(i32),
    /// The two ends of this axis change places.
    Mirror(Axis),
}

impl Motion {
    /// What it does to words, and how many times over.
    fn steps(self) -> (&'static Rewording, i32) {
        match self {
            Self::Turn(quarters) => (&QUARTER_TURN, quarters.rem_euclid(4)),
            Self::Mirror(axis) => (&MIRRORS[axis as usize], 1),
        }
    }
}

/// A quarter turn or a mirror, as what it does to words.
struct Rewording {
    /// Each word of a list becomes the next, and the last the first.
    cycles: &'static [&'static [&'static str]],
    rotation: fn(i32) -> i32,
    turns_upside_down: bool,
}

const QUARTER_TURN: Rewording = Rewording {
    cycles: &[&["north", "east", "south", "west"], &["x", "z"]],
    rotation: |steps| steps + ROTATION_STEPS / 4,
    turns_upside_down: false,
};

/// By [`Axis`].
const MIRRORS: [Rewording; 3] = [
    Rewording {
        cycles: &[&["west", "east"], &["left", "right"]],
        rotation: |steps| -steps,
        turns_upside_down: false,
    },
    Rewording {
        cycles: &[&["down", "up"], &["bottom", "top"], &["floor", "ceiling"], &["lower", "upper"]],
        rotation: |steps| steps,
        turns_upside_down: true,
    },
    Rewording {
        cycles: &[&["north", "south"], &["left", "right"]],
        rotation: |steps| ROTATION_STEPS / 2 - steps,
        turns_upside_down: false,
    },
];

impl Rewording {
    fn cycle_of(&self, word: &str) -> &'static [&'static str] {
        self.cycles.iter().find(|cycle| cycle.contains(&word)).map_or(&[], |cycle| cycle)
    }

    fn word<'a>(&self, word: &'a str) -> &'a str {
        let cycle = self.cycle_of(word);
        let position = cycle.iter().position(|known| *known == word);
        position.map_or(word, |position| cycle[(position + 1) % cycle.len()])
    }

    /// What a property's name becomes. A wall's `up` stays, since the wall has no `down`.
    fn name<'a>(&self, name: &'a str, properties: &[(&str, &str)]) -> &'a str {
        let is_present = |word: &&str| properties.iter().any(|(known, _)| known == word);
        if self.cycle_of(name).iter().all(is_present) { self.word(name) } else { name }
    }

    /// What a property's value becomes.
    fn value(&self, name: &str, value: &str) -> String {
        match (name, value.parse::<u8>(), value.split_once('_')) {
            ("rotation", Ok(steps @ ..16), _) => {
                (self.rotation)(steps.into()).rem_euclid(ROTATION_STEPS).to_string()
            }
            ("hanging", ..) if self.turns_upside_down => (value == "false").to_string(),
            // This tells how a side is joined, as in redstone's `north=up`.
            _ if RAIL_ENDS.contains(&name) => value.into(),
            (.., Some((first, second))) => self.pair(first, second).join("_"),
            _ => self.word(value).into(),
        }
    }

    fn pair<'a>(&self, first: &'a str, second: &'a str) -> [&'a str; 2] {
        if self.turns_upside_down {
            // A slope now rises the other way. A crafter's `north_up` has no `north_down`.
            let opposite = || QUARTER_TURN.word(QUARTER_TURN.word(second));
            return [self.word(first), if first == "ascending" { opposite() } else { second }];
        }
        let [first, second] = [self.word(first), self.word(second)];
        let rank = |end: &str| RAIL_ENDS.iter().position(|known| *known == end);
        match (rank(first), rank(second)) {
            (Some(one), Some(other)) if one > other => [second, first],
            _ => [first, second],
        }
    }
}

impl BlockTable {
    /// A state turned about the upright axis, clockwise as seen from above: one quarter turn takes
    /// north to east. A block that no pack has defined stays as it is, but turns as part of a clip.
    pub fn turned(&self, id: BlockId, quarter_turns: i32) -> BlockId {
        self.moved(id, Motion::Turn(quarter_turns))
    }

    /// A state's mirror image, in which the two ends of an axis have changed places. What the block
    /// has no state for stays as it is, as a torch does upside down.
    pub fn mirrored(&self, id: BlockId, axis: Axis) -> BlockId {
        self.moved(id, Motion::Mirror(axis))
    }

    fn moved(&self, id: BlockId, motion: Motion) -> BlockId {
        let (rewording, times) = motion.steps();
        (0..times).fold(id, |state, _| self.reworded(state, rewording))
    }

    fn reworded(&self, id: BlockId, rewording: &Rewording) -> BlockId {
        let properties = self.properties(id);
        let mut state = id;
        for (name, value) in &properties {
            let new_name = rewording.name(name, &properties);
            let new_value = rewording.value(name, value);
            state = self.with_value(state, new_name, &new_value);
            // A pack may name a rail's ends in the other order.
            if let Some((first, second)) = new_value.split_once('_')
                && !self.values(id, new_name).contains(&new_value)
            {
                state = self.with_value(state, new_name, &[second, first].join("_"));
            }
        }
        state
    }

    /// The name of a placeholder with every direction in it changed.
    fn reworded_name(&self, id: BlockId, rewording: &Rewording) -> String {
        let properties = self.properties(id);
        let mut text = [self.block_name(id), "["].concat();
        for (name, value) in &properties {
            let new_value = rewording.value(name, value);
            text += &[rewording.name(name, &properties), "=", &new_value, ","].concat();
        }
        text + "]"
    }
}

/// Turning blocks that no pack has defined.
#[easy_ext::ext(TurningExt)]
pub impl BlockTable {
    /// A state after a motion. For a placeholder that is another placeholder, which is added if it
    /// is new.
    fn resolve_moved(&mut self, id: BlockId, motion: Motion) -> Result<BlockId, BlockError> {
        if !self.is_placeholder(id) {
            return Ok(self.moved(id, motion));
        }
        let (rewording, times) = motion.steps();
        (0..times)
            .try_fold(id, |state, _| self.resolve_saved(&self.reworded_name(state, rewording)))
    }
}
