//! Turning and mirroring states.
//!
//! It goes by the game's words for directions, so it works for any pack that uses them. A direction
//! may be a value (`facing=north`), a part of one (`shape=ascending_north`) or a property's name
//! (`north=true`).

use super::{BlockId, BlockTable, PropertiesExt};
use crate::Axis;

/// The steps of the property `rotation` in a whole turn. 0 is south, and 4 west.
const ROTATION_STEPS: i32 = 16;

/// A turn or a mirror, as what it does to words.
struct Motion {
    /// Each word of a list becomes the next, and the last the first.
    cycles: &'static [&'static [&'static str]],
    rotation: fn(i32) -> i32,
    /// The flag that it flips.
    flips: &'static str,
}

const QUARTER_TURN: Motion = Motion {
    cycles: &[&["north", "east", "south", "west"], &["x", "z"]],
    rotation: |steps| steps + ROTATION_STEPS / 4,
    flips: "",
};

/// By [`Axis`].
const MIRRORS: [Motion; 3] = [
    Motion {
        cycles: &[&["west", "east"], &["left", "right"]],
        rotation: |steps| -steps,
        flips: "",
    },
    Motion {
        cycles: &[&["down", "up"], &["bottom", "top"], &["floor", "ceiling"], &["lower", "upper"]],
        rotation: |steps| steps,
        flips: "hanging",
    },
    Motion {
        cycles: &[&["north", "south"], &["left", "right"]],
        rotation: |steps| ROTATION_STEPS / 2 - steps,
        flips: "",
    },
];

impl Motion {
    fn word<'a>(&self, word: &'a str) -> &'a str {
        let next_in = |cycle: &&[&'static str]| {
            let position = cycle.iter().position(|known| *known == word)?;
            Some(cycle[(position + 1) % cycle.len()])
        };
        self.cycles.iter().find_map(next_in).unwrap_or(word)
    }

    /// What a property's value becomes, if the property can have that.
    fn value<'a>(&self, name: &str, value: &str, values: &'a [String]) -> Option<&'a String> {
        let known = |text: String| values.iter().find(|known| **known == text);
        if name == "rotation" {
            let steps: u8 = value.parse().ok()?;
            return known((self.rotation)(steps.into()).rem_euclid(ROTATION_STEPS).to_string());
        }
        if name == self.flips {
            return known((value == "false").to_string());
        }
        let Some((first, second)) = value.split_once('_') else {
            return known(self.word(value).into());
        };
        // A rail's two ends have one order: there is `south_east`, but no `east_south`.
        let [first, second] = [self.word(first), self.word(second)];
        known(format!("{first}_{second}")).or_else(|| known(format!("{second}_{first}")))
    }
}

impl BlockTable {
    /// A state turned about the upright axis, clockwise as seen from above: one quarter turn takes
    /// north to east.
    pub fn turned(&self, id: BlockId, quarter_turns: i32) -> BlockId {
        (0..quarter_turns.rem_euclid(4)).fold(id, |state, _| self.moved(state, &QUARTER_TURN))
    }

    /// A state's mirror image, in which the two ends of an axis have changed places. What the block
    /// has no state for stays as it is, as a torch does upside down.
    pub fn mirrored(&self, id: BlockId, axis: Axis) -> BlockId {
        self.moved(id, &MIRRORS[axis as usize])
    }

    fn moved(&self, id: BlockId, motion: &Motion) -> BlockId {
        let mut state = id;
        for (name, value) in self.properties(id) {
            let new_name = motion.word(name);
            let values = self.values(id, new_name);
            if let Some(new_value) = motion.value(name, value, values) {
                state = self.with_value(state, new_name, new_value);
            }
        }
        state
    }
}
